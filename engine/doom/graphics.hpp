// Looks up and decodes Doom's pictures: the palette, patches, composite wall textures and flats.
#pragma once

#include "asset/image.hpp"
#include "doom/wad.hpp"

#include <array>
#include <unordered_map>

namespace lintel {

/// Walls and flats have separate names, but each falls back on the other's.
enum class TextureUse { wall, flat };

/// The decoding budget for one map. A small lump can expand to a huge picture, or use one patch
/// many times.
constexpr std::size_t max_decoded_pixels = std::size_t{1} << 29U;

class DoomGraphics {
public:
    /// Later WADs override earlier ones. They must outlive this.
    explicit DoomGraphics(std::span<const Wad> wads);

    /// Nothing if no WAD has it, or if its data is broken. `lost_patches` gains the names of any
    /// patches that a texture had to do without.
    [[nodiscard]] std::optional<Image> find(const std::string& name, TextureUse use,
                                            std::vector<std::string>& lost_patches);

    /// The picture of one frame from one side, padded so that the thing stands at the middle of its
    /// base. Rotation 0 is for a frame that looks the same from all sides.
    [[nodiscard]] std::optional<Image> find_sprite(std::string_view sprite, char frame,
                                                   int rotation);

    /// Every wall texture or every flat, in order.
    [[nodiscard]] std::vector<std::string> names(TextureUse use) const;

    /// Whether max_decoded_pixels has been passed. From then on nothing is found.
    [[nodiscard]] bool is_spent() const { return decoded_ > max_decoded_pixels; }

private:
    using Directory = std::unordered_map<std::string, std::string_view>;

    struct Composite {
        std::string_view definition;
        std::string_view patch_names; ///< The PNAMES lump that its patch numbers refer to.
    };

    void add_lumps(const Wad& wad);
    void add_composites(std::string_view lump, std::string_view patch_names);
    [[nodiscard]] std::optional<Image> find_wall(const std::string& name,
                                                 std::vector<std::string>& lost_patches);
    [[nodiscard]] std::optional<Image> find_flat(const std::string& name);
    [[nodiscard]] std::optional<Image> decode_patch(std::string_view data);
    [[nodiscard]] std::optional<Image> decode_png(std::string_view data);

    /// Charges pixels to the decoding budget. False if it is exceeded.
    [[nodiscard]] bool spend(std::size_t pixels);

    /// A blank image; nothing if the size is zero or too large.
    [[nodiscard]] std::optional<Image> blank(int width, int height);

    std::array<Pixel, 256> palette_{};
    std::size_t decoded_ = 0;
    Directory patches_;
    struct SpriteLump {
        std::string_view data;
        bool is_mirrored = false;
    };

    std::unordered_map<std::string, SpriteLump> sprites_; ///< By name, frame and rotation.
    Directory flats_;
    Directory whole_textures_; ///< Between TX_START and TX_END.
    std::unordered_map<std::string, Composite> composites_;
};

} // namespace lintel
