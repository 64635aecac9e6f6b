// Pans, zooms and frames the 2D view.
#include "views/camera.hpp"

#include "map/map.hpp"

#include <algorithm>

namespace lintel::edit {

Box Camera::in_view() const {
    return {to_map({1.0 * view.x, 1.0 * view.y + view.height}),
            to_map({1.0 * view.x + view.width, 1.0 * view.y})};
}

void Camera::pan(Vec2 pixels) {
    centre = {std::clamp(centre.x - pixels.x / zoom, -max_coordinate, max_coordinate),
              std::clamp(centre.y + pixels.y / zoom, -max_coordinate, max_coordinate)};
}

void Camera::zoom_at(Vec2 pixel, double factor) {
    const Vec2 anchor = to_map(pixel);
    zoom = std::clamp(zoom * factor, min_zoom, max_zoom);
    pan(pixel - to_screen(anchor));
}

void Camera::frame(const Box& box) {
    constexpr double view_fraction = 0.8;
    constexpr double least_extent = 256;
    if (box.low.x > box.high.x) {
        return;
    }
    const Vec2 size = box.high - box.low;
    zoom = std::clamp(view_fraction * std::min(view.width / std::max(size.x, least_extent),
                                               view.height / std::max(size.y, least_extent)),
                      min_zoom, max_zoom);
    pan(Vec2{view.x + view.width / 2.0, view.y + view.height / 2.0} - to_screen(centre_of(box)));
}

} // namespace lintel::edit
