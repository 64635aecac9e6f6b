// The limits that hold for every map, world and frame.
#pragma once

#include "core/vec.hpp"

namespace lintel {

constexpr int ticks_per_second = 60;
constexpr double tick_seconds = 1.0 / ticks_per_second;

constexpr double max_coordinate = 1'000'000;
constexpr double max_resize = 64; ///< The most that a portal, or any run of them, resizes a body.
constexpr int max_light = 255;
constexpr int max_frame_side = 16384; ///< In pixels.
constexpr double min_fov = 1;
constexpr double max_fov = 175;
constexpr Range fov_range{min_fov, max_fov};
constexpr Range brightness_setting_range{0.5, 2};
constexpr Range fraction_range{0, 1};

} // namespace lintel
