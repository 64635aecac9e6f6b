// A file of many assets, which scripts and things take by name: a WAD. doom/ implements it.
#pragma once

#include "asset/image.hpp"
#include "core/vec.hpp"

#include <filesystem>
#include <lintel/data.hpp>

namespace lintel {

enum class PackedType : std::uint8_t { picture, sprite, sound, music, map };
constexpr std::array<std::string_view, 5> packed_type_names{"picture", "sprite", "sound", "music",
                                                            "map"};

struct PackedPicture {
    Image image;
    Vec2 size;   ///< In map units, as is the origin.
    Vec2 origin; ///< From its top left corner.
};

/// What a map calls the pack that it was imported with, until that is saved as a file.
constexpr std::string_view held_pack_name = "assets.wad";

/// Names are in lower case. Any thread may use it.
class AssetPack {
public:
    virtual ~AssetPack() = default;

    [[nodiscard]] virtual bool has(PackedType type, const std::string& name) const = 0;

    /// Nothing if it is damaged.
    [[nodiscard]] virtual std::optional<PackedPicture> picture(const std::string& name) const = 0;

    /// One frame of a sprite, from the front round, each with its origin in the middle across. None
    /// if it is damaged.
    [[nodiscard]] virtual std::vector<PackedPicture> views(const std::string& name) const = 0;

    /// A sound or a piece of music, as a file of a usual format.
    [[nodiscard]] virtual std::string file(PackedType type, const std::string& name) const = 0;

    /// As lintel.wad.patches() gives them.
    [[nodiscard]] virtual Data patches() const = 0;

    /// The files that it was read from.
    [[nodiscard]] virtual std::vector<std::filesystem::path> sources() const = 0;

    /// One file with all of the above, but for maps and their music.
    [[nodiscard]] virtual std::string bytes() const = 0;
};

} // namespace lintel
