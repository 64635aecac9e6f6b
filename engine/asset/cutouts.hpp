// Built-in procedural textures for sprites, decals, grates and models. Most have transparency.
#pragma once

#include "asset/image.hpp"
#include "core/vec.hpp"

namespace lintel {

constexpr double cutout_texel_size = 0.25;

// These have several frames. A switch's second is what it shows once pressed.
constexpr std::string_view flame_sprite = "flame";
constexpr int flame_frames = 8;
constexpr std::string_view reel_picture = "reel";
constexpr int reel_frames = 24;
constexpr double reel_rate = 16;
constexpr std::string_view switch_picture = "switch";

/// A strip of wall, with a switch at the height of a hand.
constexpr std::string_view switch_strip_picture = "switch_strip";
constexpr Vec2 switch_strip_size{32, 256};

constexpr std::string_view bullet_hole_picture = "bullet_hole";
constexpr std::string_view scorch_picture = "scorch";
constexpr std::string_view halo_picture = "halo";

/// "flame", "flame_2" and so on.
std::string frame_name(std::string_view name, int frame);

/// The names of the built-in cut-outs. An animation is listed by its first frame only.
std::vector<std::string_view> cutout_names();

int frames_of_cutout(std::string_view name);

std::optional<Image> cutout_image(std::string_view name);

} // namespace lintel
