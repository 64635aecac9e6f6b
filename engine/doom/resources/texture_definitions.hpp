// Textures that are made of patches, as TEXTURE1, TEXTURE2 and TEXTURES define them.
#pragma once

#include "core/color.hpp"
#include "core/vec.hpp"
#include "doom/resources/resources.hpp"
#include "doom/unsupported.hpp"

namespace lintel {

/// Walls and flats have separate names, but each falls back on the other's.
enum class TextureUse : std::uint8_t { wall, flat, sprite };

struct TexturePatch {
    std::string name;
    int x = 0;
    int y = 0;
    bool flips_x = false;
    bool flips_y = false;
    int quarter_turns = 0; ///< Clockwise.
    bool uses_offsets = false;
    double alpha = 1;
    std::optional<Pixel> tint;
    std::vector<std::string> unsupported; ///< The names of its properties that Lintel lacks.
};

struct TextureDefinition {
    std::string name;
    std::optional<TextureUse> use; ///< Nothing for both walls and flats.
    int width = 0;
    int height = 0;
    Vec2 scale{1, 1};               ///< Texels for each map unit.
    bool has_world_panning = false; ///< Offsets are in map units, and not in texels.
    bool is_null = false;           ///< It is never drawn.
    Vec2 origin;                    ///< Of a sprite.
    std::vector<TexturePatch> patches;
};

/// The name and the rest of the record of each texture in TEXTURE1 or TEXTURE2, in order.
std::vector<std::pair<std::string, std::string_view>> list_textures(std::string_view lump);

/// One of those records. `patch_names` is the PNAMES lump.
TextureDefinition read_texture(std::string_view record, std::string_view patch_names);

/// A TEXTURES lump, with those that it includes. What cannot be understood gets a warning.
std::vector<TextureDefinition> read_textures_lump(const Resources& resources, const LumpEntry& lump,
                                                  const Report& report);

} // namespace lintel
