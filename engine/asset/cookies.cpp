// Generates the built-in light cookies, decals and other procedural pictures in cookies.hpp. Their
// edges are soft, since they are seen much magnified.
#include "asset/cookies.hpp"

#include "asset/cutouts.hpp"
#include "asset/noise.hpp"
#include "core/angle.hpp"
#include "core/ids.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lintel {
namespace {

/// A soft edge from a signed distance, `room`: 1 well inside and 0 outside.
double inside(double room, double softness = 0.25) {
    return smoothstep(-softness, softness, room);
}

/// Signed distance, positive inside, to a gateway of two posts and a lintel, about 2 across.
double room_in_gateway(Vec2 p) {
    const double post =
        std::min(0.17 - std::abs(std::abs(p.x) - 0.52), 0.72 - std::abs(p.y + 0.18));
    const double beam = std::min(0.95 - std::abs(p.x), 0.15 - std::abs(p.y - 0.74));
    return std::max(post, beam);
}

} // namespace

Pixel paint_banner(Vec2 p, int /*frame*/) {
    const Pixel field = blend(0xb42a30, 0xe8b84a, inside(2 - std::abs(std::abs(p.y - 18) - 14)));
    return opaque | blend(field, 0xf6eedc, inside(9 * room_in_gateway((p - Vec2{28, 18}) / 9)));
}

/// A sphere map of a dim room, with a warm floor and tall windows.
Pixel paint_studio(Vec2 p, int /*frame*/) {
    const Vec2 at = (p - Vec2{32, 32}) / 32;
    const double facing = std::sqrt(std::max(1 - dot(at, at), 0.0));
    const Vec3 ray{2 * facing * at.x, 1 - 2 * facing * facing, 2 * facing * at.y};
    const Pixel floor = blend(0x6a5440, 0x1e1a18, smoothstep(0, -0.8, ray.z));
    const Pixel above = blend(0x46566e, 0xc8d8f0, smoothstep(0, 0.95, ray.z));
    const double across = std::abs(fraction_of(angle_of(ray.xy()) / 72 + 0.2) - 0.5);
    const double window = inside(0.17 - across, 0.02) *
                          inside(0.22 - std::abs(ray.z - 0.36), 0.02) *
                          inside(across - 0.012, 0.01);
    return opaque | blend(blend(floor, above, inside(ray.z, 0.02)), 0xffffff, window);
}

Pixel paint_blinds(Vec2 p, int /*frame*/) {
    const Vec2 at{std::abs(p.x - 48), std::abs(p.y - 48)};
    const double slat = inside(2.3 - std::abs(fraction_of(p.y / 8) - 0.5) * 8, 0.8);
    const double frame = inside(std::min({38 - at.x, 46 - at.y, at.x - 1.5}), 0.9);
    return opaque |
           blend(0, 0xffffff, slat * frame * (1 - 0.6 * inside(0.3 - std::abs(at.x - 26), 0.6)));
}

/// A rose window.
Pixel paint_stained_glass(Vec2 p, int /*frame*/) {
    constexpr std::array<Pixel, 6> colors{0xffd040, 0xf03838, 0x3c78ff,
                                          0x38c868, 0xc050e0, 0xff9030};
    constexpr std::array<int, 4> panes{1, 6, 12, 24};
    constexpr double ring_width = 11.5;
    const Vec2 at = p - Vec2{48, 48};
    const double radius = length(at);
    const auto ring = slot(radius / ring_width);
    if (ring >= panes.size()) {
        return opaque;
    }
    const double turn = (angle_of(at) / 360 + 1) * panes[ring];
    const double to_rim = (0.5 - std::abs(fraction_of(radius / ring_width) - 0.5)) * ring_width;
    const double to_spoke = (0.5 - std::abs(fraction_of(turn) - 0.5)) * 6.28 * radius / panes[ring];
    // The panes' corners are rounded.
    const double room = ring == 0 ? ring_width - radius
                                  : to_rim * to_spoke / (length(Vec2{to_rim, to_spoke}) + 1e-9);
    const Pixel color =
        colors[(2 * ring + slot(turn) % (ring == 0 ? 1 : 2) + colors.size() - (ring == 0 ? 0 : 1)) %
               colors.size()];
    return opaque |
           blend(0, color, inside(room - 0.8, 0.55) * (0.88 + 0.12 * noise(p / 96, 18, 18, 33)));
}

/// A decal that looks sprayed through a stencil.
Pixel paint_emblem(Vec2 p, int /*frame*/) {
    const Vec2 at = p - Vec2{48, 48};
    const double room = std::max(26 * room_in_gateway(at / 26), 3.5 - std::abs(length(at) - 42));
    const double cover = inside(room, 0.5) * (0.9 + 0.1 * noise(p / 96, 60, 60, 34));
    return static_cast<unsigned>(255 * cover) << 24U | 0xf0b020;
}

/// A ball that bounces down a row of gateways, on worn film.
Pixel paint_reel(Vec2 p, int frame) {
    const double phase = 1.0 * frame / reel_frames;
    const Vec2 at = p - Vec2{32, 26};
    double light = 0.86 - 0.3 * inside(-at.y, 0.4);
    for (int gate = 5; gate >= 0; --gate) {
        const double size = 34 / (gate + 1.02 - phase);
        const double shade = 0.1 + 0.13 * (gate + 1 - phase);
        light += (shade - light) * inside(size * room_in_gateway(at / size));
    }
    static const std::array hops = [] {
        std::array<double, reel_frames> made{};
        for (int i = 0; i < reel_frames; ++i) {
            made[slot(i)] = std::abs(direction_of(360 * (1.0 * i / reel_frames)).y);
        }
        return made;
    }();
    const double hop = hops[slot(frame)];
    light *= 1 - 0.5 * inside(1 - length(Vec2{at.x / (6 - 2 * hop), (at.y + 19) / 1.4}), 0.3);
    const Vec2 from_ball = at - Vec2{0, 17 * hop - 14};
    light += (1 - 0.05 * length(from_ball - Vec2{-2, 2}) - light) * inside(5 - length(from_ball));
    light *= 0.95 + 0.05 * hash_noise(frame, 0, 35) -
             0.25 * inside(0.1 - std::abs(p.x - 200 * hash_noise(frame, 1, 35)));
    const double gate = inside(std::min(31 - std::abs(p.x - 32), 23 - std::abs(p.y - 24)), 0.7);
    return opaque | blend(0, 0xfff0d8, light * gate);
}

} // namespace lintel
