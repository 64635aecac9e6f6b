// The 2D view's camera. Screen positions are in the window's pixels, with y downward.
#pragma once

#include "asset/draw.hpp"
#include "core/segment_bvh.hpp"

namespace lintel::edit {

constexpr double min_zoom = 1.0 / 4096;
constexpr double max_zoom = 256;

struct Camera {
    Vec2 centre;                ///< The map's point at the middle of the window.
    double zoom = 1;            ///< Pixels for each unit.
    double pen = 1;             ///< Pixels for each of the interface's points: the display's scale.
    Vec2 window{1280, 800};     ///< Its size.
    Rect view{0, 0, 1280, 800}; ///< The part that no panel covers.

    [[nodiscard]] Vec2 to_screen(Vec2 p) const {
        return window / 2 + Vec2{p.x - centre.x, centre.y - p.y} * zoom;
    }
    [[nodiscard]] Vec2 to_map(Vec2 pixel) const {
        return centre + Vec2{pixel.x - window.x / 2, window.y / 2 - pixel.y} / zoom;
    }

    /// How much of the map a distance on the screen covers.
    [[nodiscard]] double units_in(double points) const { return points * pen / zoom; }

    [[nodiscard]] Box in_view() const;

    /// The map follows the pointer, which has moved this far.
    void pan(Vec2 pixels);

    /// The map's point under `pixel` stays there.
    void zoom_at(Vec2 pixel, double factor);

    /// Shows the box with some room round it.
    void frame(const Box& box);
};

} // namespace lintel::edit
