// The colours and helpers that the game's built-in models share.
#pragma once

#include "asset/models/model_builder.hpp"

namespace lintel {

constexpr std::string_view gunmetal = "#5a6270";
constexpr std::string_view black_metal = "#2a2d34";
constexpr std::string_view enamel = "#e6e9ee";
constexpr std::string_view portal_blue = "#48b0ff";
constexpr std::string_view portal_orange = "#ff9a28";

/// Lays a lathe's axis along x.
constexpr Affine lying(Vec3 offset) {
    return {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, offset};
}

inline void use_glowing(ModelBuilder& builder, std::string_view color) {
    builder.use(color);
    builder.style.glows = true;
}

inline void use_plain(ModelBuilder& builder, std::string_view color) {
    builder.use(color);
    builder.style.glows = false;
}

// These add a gun, with the middle of its grip at the origin.
void add_portal_gun(ModelBuilder& builder, double size);
void add_shotgun(ModelBuilder& builder);

/// Pickups, drones and drums.
std::span<const Design> game_designs();

/// Held weapons, and the portal gun's ovals.
std::span<const Design> weapon_designs();

std::span<const Design> creature_designs();

} // namespace lintel
