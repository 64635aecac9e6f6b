// Gives each Doom texture that a map uses a material and an image file name.
#pragma once

#include "doom/import.hpp"
#include "doom/resources/animations.hpp"
#include "doom/resources/graphics.hpp"

namespace lintel {

constexpr std::string_view sky_flat = "F_SKY1";

/// A texture's name as a material: safe both as a TOML key and as a file name.
std::string plain_name(std::string_view texture);

class TextureImporter {
public:
    TextureImporter(DoomGraphics& graphics, const DoomAnimations& animations, ImportedMap& result,
                    const Report& report)
        : graphics_(graphics), animations_(animations), result_(result), report_(report) {}

    /// The material's name. A texture that no WAD has gets a placeholder and one warning.
    const std::string& material_for(const std::string& texture, TextureUse use);

    [[nodiscard]] bool is_null(const std::string& texture) const {
        return graphics_.is_null(texture);
    }

    /// The map units for each of an offset's, on a wall with that material.
    [[nodiscard]] Vec2 panning_of(const std::string& material) const;

    /// In map units. Nothing if no file has it.
    std::optional<double> height_of(const std::string& texture);

    /// A sky of that texture, with `row` at eye level; by default, where Doom has it. Nothing, and
    /// a warning, if no file has it.
    std::optional<MapSky> sky_for(const std::string& texture, bool is_mirrored = true,
                                  std::optional<double> row = {});

    /// A material like that one, with an alpha from 0 to 255.
    std::string translucent(const std::string& material, int alpha);

    /// A material of one colour.
    std::string plain(Pixel color, int alpha);

    /// The mean colour of a flat; nothing if no WAD has it.
    std::optional<Pixel> color_of(const std::string& flat);

    /// Call it after the last material is added: links animations and switches to their other
    /// frames.
    void link_animations();

    /// False, with an error, if the pictures have passed a limit.
    [[nodiscard]] bool check_limits() const;

private:
    /// As material_for(), but empty if no WAD has the texture.
    std::string material_if_any(const std::string& texture, TextureUse use);
    void link(const std::string& texture, TextureUse use, const std::string& name);
    [[nodiscard]] std::string free_name(const std::string& texture) const;
    std::string define(const std::string& texture, std::optional<Image> image, Vec2 size = {});

    DoomGraphics& graphics_;
    const DoomAnimations& animations_;
    ImportedMap& result_;
    const Report& report_;
    std::map<std::pair<std::string, TextureUse>, std::string> materials_;
    std::map<std::pair<std::string, int>, std::string> translucent_; ///< By material and alpha.
    std::map<Pixel, std::string> plain_;
    std::map<std::string, std::optional<Pixel>> colors_;
    std::map<std::string, Vec2> pannings_; ///< By material, where they are not 1.
    std::map<std::string, std::optional<double>> heights_;
    std::map<std::tuple<std::string, bool, std::optional<double>>, std::optional<MapSky>> skies_;
    std::vector<std::pair<std::string, TextureUse>> unlinked_;
    std::size_t texels_ = 0;
};

} // namespace lintel
