// A stack of WADs, as the pack that a game's sprites, pictures, sounds and music come from.
#pragma once

#include "asset/asset_pack.hpp"
#include "doom/import.hpp"
#include "doom/resources/graphics.hpp"

#include <mutex>

namespace lintel {

class WadPack final : public AssetPack {
public:
    explicit WadPack(OpenResources open);

    /// Not for use once another thread may have the pack.
    [[nodiscard]] const OpenResources& files() const { return open_; }

    [[nodiscard]] bool has(PackedType type, const std::string& name) const override;
    [[nodiscard]] std::optional<PackedPicture> picture(const std::string& name) const override;
    [[nodiscard]] std::vector<PackedPicture> views(const std::string& name) const override;
    [[nodiscard]] std::string file(PackedType type, const std::string& name) const override;
    [[nodiscard]] Data patches() const override;
    [[nodiscard]] std::vector<std::filesystem::path> sources() const override {
        return open_.paths;
    }
    [[nodiscard]] std::string bytes() const override;

private:
    [[nodiscard]] const LumpEntry* find(PackedType type, const std::string& name) const;

    /// For a name such as "troo_a": its lumps, and whether each is mirrored.
    [[nodiscard]] std::vector<std::pair<std::string, bool>>
    lumps_of_frame(const std::string& name) const;

    OpenResources open_;
    std::vector<Message> ignored_; ///< The importer tells of faults in definitions.
    mutable DoomGraphics graphics_;
    mutable std::mutex mutex_;
};

/// The pack that a sector file's `wad` names, or Freedoom for a map with Doom's rules. Null if it
/// needs none, and after an error.
std::shared_ptr<const AssetPack> open_pack(const MapSettings& map, const ImageSource& source,
                                           const Report& report);

} // namespace lintel
