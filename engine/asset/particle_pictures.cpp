// Smoke and fire are noise inside a soft outline. With age the noise drifts, and eats the shape
// away. Clear texels keep their colour, so that no edge darkens.
#include "asset/particle_pictures.hpp"

#include "asset/noise.hpp"
#include "core/angle.hpp"

namespace lintel {
namespace {

/// Nothing may reach the picture's border.
double within_border(Vec2 p) {
    return smoothstep(0.98, 0.75, length(p));
}

/// Rounded lumps with creases between them, from about 0 to 1.
double billows(Vec2 p, int seed) {
    return 1.1 * std::abs(noise(p, 6, 6, seed)) + 0.55 * std::abs(noise(p, 12, 12, seed + 1)) +
           0.25 * std::abs(noise(p, 24, 24, seed + 2));
}

} // namespace

Pixel paint_puff(Vec2 p, double age) {
    const double lumps = billows(p / (4.2 + 1.6 * age) + Vec2{0.1 * age, 0}, 40);
    const double density = 0.62 - dot(p, p) + 0.55 * lumps - 0.3 * age;
    return with_alpha(blend(0xa8a8a8, 0xffffff, 0.2 + lumps),
                      smoothstep(0, 0.95, density) * within_border(p));
}

Pixel paint_tongue(Vec2 p, double age) {
    const double rise = (p.y + 1) / 2;
    const double lick = fractal({p.x / 3, rise / 2 - 0.45 * age}, 5, 4, 3, 43);
    const double across = (p.x + 0.75 * lick * rise) / (0.62 - 0.45 * rise);
    const double heat =
        (1 - across * across) * smoothstep(0, 0.3, rise) - 0.55 * rise + 0.45 * lick - 0.3 * age;
    return with_alpha(blend(0xff7840, 0xffffff, heat * 1.4),
                      smoothstep(0, 0.55, heat) * smoothstep(1, 0.8, std::abs(p.y)));
}

Pixel paint_blast(Vec2 p, double age) {
    const double lumps = billows(p / (3 + 1.5 * age) + Vec2{0, -0.08 * age}, 15);
    const double density = 0.5 - dot(p, p) + 0.6 * lumps - 0.5 * age * age;
    const double heat = 0.45 * density + 0.7 * lumps + 0.08 - 0.6 * age;
    const Pixel color = heat < 0.45 ? blend(0xc83008, 0xff8c1c, heat / 0.45)
                                    : blend(0xff8c1c, 0xfff0b8, (heat - 0.45) / 0.55);
    return with_alpha(color, smoothstep(0, 0.45, density) * within_border(p));
}

/// A splinter with two facets.
Pixel paint_chip(Vec2 p, double /*age*/) {
    constexpr std::array<Vec2, 5> sides{
        {{20, 0.4}, {115, 0.75}, {170, 0.45}, {235, 0.5}, {310, 0.7}}};
    double room = 1;
    for (const Vec2 side : sides) {
        room = std::min(room, side.y - dot(p, direction_of(side.x)));
    }
    return with_alpha(p.x + 0.4 * p.y > 0 ? 0xffffff : 0x989898, smoothstep(-0.04, 0.04, room));
}

Pixel paint_halo(Vec2 p, double /*age*/) {
    const double square = dot(p, p);
    const double fall = std::max(1 - square / 0.96, 0.0);
    return with_alpha(0xffffff, 1.5 * fall * fall / (1 + 34 * square));
}

} // namespace lintel
