// What a game draws over the picture: a list of shapes that its scripts make once in each tick, and
// that any frame of any size can then show.
#pragma once

#include "asset/materials.hpp"
#include "ui/theme.hpp"

namespace lintel {

/// The point of the screen that a shape is placed from. `aim` is where a shot would land.
enum class ScreenAnchor : std::uint8_t {
    top_left,
    top,
    top_right,
    left,
    center,
    right,
    bottom_left,
    bottom,
    bottom_right,
    aim
};
constexpr std::array<std::string_view, 10> screen_anchor_names{
    "top_left", "top",         "top_right", "left",         "center",
    "right",    "bottom_left", "bottom",    "bottom_right", "aim"};

/// Lengths are in points, with y downward.
struct OverlayShape {
    enum class Kind : std::uint8_t { box, line, polygon, image, text, tint };

    Kind kind{};
    ScreenAnchor anchor{};
    ScreenAnchor align{}; ///< The point of a box, an image or a text that is put `at`.
    Vec2 at;
    Vec2 size;                ///< For text, x is the width that it wraps at, or 0.
    std::vector<Vec2> points; ///< Of a line or a polygon, from `at`.
    double thickness = 1;     ///< Of a line, and the size of text.
    double radius = 0;        ///< Of a box's corners, and how far in from the edges a tint goes.
    Pixel color = 0xffffff;
    double opacity = 1;
    std::string text;
    const Font* font = nullptr;
    std::optional<Pixel> panel; ///< Behind text.
    MaterialIndex material{};
    bool is_smooth = true;
    bool is_for_first_person = false;
    bool is_negative = false; ///< A tint that inverts the picture, in greys.
};

struct OverlayContext {
    const Materials& materials;
    double seconds = 0; ///< For animated materials.
    std::optional<Vec2>
        aim; ///< In pixels. Without it, shapes that are anchored there are left out.
    const KeyHints& hints;
    bool is_first_person = true;
};

void draw_overlay(const Canvas& canvas, std::span<const OverlayShape> shapes,
                  const OverlayContext& context);

/// One of a material's mipmaps, which suits that width in pixels.
PictureView picture_for(const Materials& materials, const Material& material, double width);

} // namespace lintel
