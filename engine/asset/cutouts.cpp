// Generates the built-in textures for sprites, decals, grates and models. Each is a function from a
// point, in map units from the bottom left, to a colour with alpha.
#include "asset/cutouts.hpp"

#include "asset/cookies.hpp"
#include "asset/noise.hpp"
#include "asset/particle_pictures.hpp"
#include "core/angle.hpp"
#include "core/worker_pool.hpp"

#include <array>

#include <tuple>

namespace lintel {
namespace {

Pixel solid(Pixel color, double shade) {
    return opaque | (shade < 1 ? blend(0, color, shade) : blend(color, 0xffffff, shade - 1));
}

double from_nearest(double at, double pitch) {
    return (fraction_of(at / pitch) - 0.5) * pitch;
}

Pixel paint_bars(Vec2 p, int /*frame*/) {
    const double rail = from_nearest(p.y, 32);
    const double bar = from_nearest(p.x, 8);
    const double wear = 0.1 * noise(p / 32, 16, 16, 4);
    if (std::abs(rail) < 1.5) {
        return solid(0x565a63, (length(Vec2{bar, rail}) < 0.9 ? 1.25 : 0.9) + rail * 0.12 + wear);
    }
    return std::abs(bar) < 1 ? solid(0x4a4e57, 0.95 - bar * 0.25 + wear) : 0;
}

Pixel paint_lattice(Vec2 p, int /*frame*/) {
    const double over = from_nearest(p.x + p.y, 16);
    const double under = from_nearest(p.x - p.y, 16);
    const double grain = 0.1 * noise(p / 32, 24, 24, 5);
    if (std::abs(over) < 2) {
        return solid(0xa87c48, 1 + over * 0.05 + grain);
    }
    return std::abs(under) < 2
               ? solid(0xa87c48, 0.55 + 0.3 * smoothstep(2, 5, std::abs(over)) + grain)
               : 0;
}

Pixel paint_glass(Vec2 p, int /*frame*/) {
    const double streak = smoothstep(7, 1, std::abs(from_nearest(p.x + p.y, 32)));
    return static_cast<unsigned>(64 + 28 * streak) << 24U | blend(0x8cc8e0, 0xe8f6ff, streak);
}

/// A trace over a grid. It tiles sideways, so that it can scroll.
Pixel paint_display(Vec2 p, int /*frame*/) {
    const double trace = 8 + 3 * direction_of(p.x * 22.5).y + 2.2 * direction_of(p.x * 56.25).x;
    const bool is_grid =
        std::abs(from_nearest(p.x, 4)) > 1.5 || std::abs(from_nearest(p.y, 4)) > 1.5;
    return opaque | blend(is_grid ? 0x0d3a2c : 0x06201a, 0x7dffc0,
                          smoothstep(1.5, 0.3, std::abs(p.y - trace)));
}

Pixel paint_crate(Vec2 p, int /*frame*/) {
    const Vec2 inset{16 - std::abs(p.x - 16), 16 - std::abs(p.y - 16)};
    const double edge = std::min(inset.x, inset.y);
    const double brace = std::abs(p.x - p.y);
    const bool is_upright = edge > 4 || inset.x < inset.y;
    const double grain = 0.09 * (is_upright ? noise(p / 32, 32, 3, 6) : noise(p / 32, 3, 32, 7));
    if (edge < 4) {
        const bool is_nail = length(inset - Vec2{2, 2}) < 0.7;
        return solid(0xb98a52, (is_nail ? 0.4 : 1) * (edge < 0.5 ? 0.8 : 1) + grain);
    }
    if (brace < 3) {
        return solid(0xb0814a, (edge < 4.5 ? 0.6 : 0.97) + grain);
    }
    const double shadow = 0.62 + 0.38 * smoothstep(0, 2, std::min(edge - 4, brace - 3));
    return solid(0x9c7040, shadow * (std::abs(from_nearest(p.x - 4, 6)) > 2.6 ? 0.6 : 1) + grain);
}

/// Arching fronds, each a row of leaflets.
Pixel paint_fern(Vec2 p, int /*frame*/) {
    constexpr int fronds = 11;
    constexpr int leaflets = 14;
    Pixel color = 0;
    for (int frond = 0; frond < fronds; ++frond) {
        const double lean = (frond * 4 % fronds) * 2.0 / (fronds - 1) - 1;
        const double height = 36 - 13 * lean * lean - 3 * hash_noise(frond, 0, 8);
        const auto stem = [&](double t) {
            return Vec2{24 + 21 * lean * t * (0.4 + 0.6 * t),
                        height * t * (1 + std::abs(lean) * (1 - t) * 1.2 - 0.25 * lean * lean)};
        };
        for (int leaflet = 0; leaflet < leaflets; ++leaflet) {
            const double t = (leaflet + 0.5) / leaflets;
            const Vec2 root = stem(t);
            if (length(p - root) > 6) {
                continue;
            }
            const Vec2 along = normalized(stem(t + 0.01) - root);
            const Vec2 local{dot(p - root, along), std::abs(cross(along, p - root))};
            const double reach = 15 * t * (1.06 - t);
            const bool is_leaflet =
                std::abs(local.x - local.y * 0.5) < 1.0 * (1 - local.y / reach) + 0.2 &&
                local.y < reach;
            if (is_leaflet || (local.y < 0.35 && std::abs(local.x) < 2.2)) {
                color = solid(blend(0x2f7a34, 0x7cb848, t), 0.55 + 0.045 * frond);
            }
        }
    }
    return color;
}

Pixel paint_flame(Vec2 p, int frame) {
    const double rise = p.y / 32;
    const double lick = fractal({p.x / 20, rise - 1.0 * frame / flame_frames}, 3, 3, 2, 9);
    const double across =
        std::abs(p.x - 10 + 3.5 * lick * rise) / (7.5 * std::sqrt(std::min(rise * 6, 1.0)) + 0.01);
    const double heat = 0.95 - across * across * 0.8 - rise * (1.05 + 0.5 * lick);
    if (heat < 0.04) {
        return 0;
    }
    return opaque | (heat < 0.35 ? blend(0xd8401a, 0xffa028, heat / 0.35)
                                 : blend(0xffa028, 0xfff4c0, (heat - 0.35) / 0.4));
}

/// A dark pit in a ragged ring of chipped surface.
Pixel paint_bullet_hole(Vec2 p, int /*frame*/) {
    const Vec2 from_middle = p / 4 - Vec2{1, 1};
    const double reach = length(from_middle);
    const double ragged = reach * (1 + 0.3 * noise(from_middle / (reach * 4), 9, 9, 11));
    const Pixel color = blend(0x08080a, 0x4a4642, smoothstep(0.2, 0.5, ragged));
    return with_alpha(color, smoothstep(0.8, 0.25, ragged) * 1.1);
}

/// Soot, in streaks from the middle.
Pixel paint_scorch(Vec2 p, int /*frame*/) {
    const Vec2 from_middle = p / 16 - Vec2{1, 1};
    const double reach = length(from_middle);
    const double streak = fractal(from_middle / (reach * 4), 14, 14, 2, 12);
    const double blotch = fractal(p / 32, 8, 8, 3, 13);
    return with_alpha(0x100c0a, smoothstep(0.78 + 0.2 * streak, 0.1, reach) *
                                    (0.95 + 0.3 * blotch) * smoothstep(1, 0.85, reach));
}

/// A lever on a plate, under a lamp that goes from red to green.
Pixel paint_switch(Vec2 p, int frame) {
    const Vec2 from_middle{std::abs(p.x - 16), std::abs(p.y - 16)};
    const double wear = 0.06 * noise(p / 32, 12, 12, 14);
    const double lamp = length(p - Vec2{16, 25});
    const double knob = p.y - (frame == 0 ? 8 : 17);
    if (lamp < 2.2) {
        return solid(frame == 0 ? 0xf03828 : 0x40f070, 1.5 - 0.35 * lamp);
    }
    if (from_middle.x < 5 && std::abs(knob) < 1.6) {
        return solid(0xc8ccd2, 0.9 + 0.2 * knob);
    }
    if (lamp < 3 || (from_middle.x < 1.5 && p.y > 6 && p.y < 19)) {
        return solid(0x14161a, 1);
    }
    const double inset = std::min(9 - from_middle.x, 14 - from_middle.y);
    return inset > 0 ? solid(0x58606c, (inset < 0.7 ? 1.2 : 1) + wear)
                     : solid(0x343a44, (inset > -0.7 ? 0.5 : 1) + wear);
}

/// The switch on a riveted plate, with a pipe that runs up from it.
Pixel paint_switch_strip(Vec2 p, int frame) {
    constexpr double sill = 28;
    if (p.y >= sill + 1 && p.y < sill + 31 && std::abs(p.x - 16) < 10) {
        return paint_switch({p.x, p.y - sill}, frame);
    }
    const double wear = 0.06 * noise(p / 32, 12, 12, 14);
    const double aside = std::abs(p.x - 16);
    const bool has_pipe = p.y > sill + 30;
    if (has_pipe && aside < 2.6 && std::abs(from_nearest(p.y, 32)) < 1.2) {
        return solid(0x9aa0a8, 1 + wear);
    }
    if (has_pipe && aside < 1.6) {
        return solid(0x7c848f, 1 - 0.2 * (p.x - 16) + wear);
    }
    if (length(Vec2{aside - 13, from_nearest(p.y, 16)}) < 0.9) {
        return solid(0x8a929c, 1 + 0.3 * from_nearest(p.y, 16));
    }
    const bool is_shaded = aside > 15.2 || (has_pipe && p.x > 16 && aside < 2.8);
    return solid(0x343a44, (is_shaded ? 0.6 : 1) + wear);
}

/// `half` is half of the picture's width.
template <Pixel (*paint)(Vec2, double), int half, int frames>
Pixel paint_particle(Vec2 p, int frame) {
    return paint(p / half - Vec2{1, 1}, (frame + 0.5) / frames);
}

struct Cutout {
    std::string_view name;
    Vec2 size;
    Pixel (*paint)(Vec2, int frame);
    int frames = 1;
};

constexpr std::array cutouts{
    Cutout{"bars", {32, 32}, paint_bars},
    Cutout{"lattice", {32, 32}, paint_lattice},
    Cutout{"glass", {32, 32}, paint_glass},
    Cutout{"display", {32, 16}, paint_display},
    Cutout{"crate", {32, 32}, paint_crate},
    Cutout{"fern", {48, 40}, paint_fern},
    Cutout{flame_sprite, {20, 32}, paint_flame, flame_frames},
    Cutout{bullet_hole_picture, {8, 8}, paint_bullet_hole},
    Cutout{scorch_picture, {32, 32}, paint_scorch},
    Cutout{switch_picture, {32, 32}, paint_switch, 2},
    Cutout{switch_strip_picture, switch_strip_size, paint_switch_strip, 2},
    Cutout{"blast", {24, 24}, paint_particle<paint_blast, 12, 6>, 6},
    Cutout{"puff", {16, 16}, paint_particle<paint_puff, 8, 4>, 4},
    Cutout{"tongue", {16, 16}, paint_particle<paint_tongue, 8, 6>, 6},
    Cutout{"chip", {16, 16}, paint_particle<paint_chip, 8, 1>},
    Cutout{halo_picture, {16, 16}, paint_particle<paint_halo, 8, 1>},
    Cutout{"chrome", {1, 1}, [](Vec2, int) { return opaque | 0xc8ccd4; }},
    Cutout{"crystal", {1, 1}, [](Vec2, int) { return Pixel{0x38b8e4f0}; }},
    Cutout{"plasma", {1, 1}, [](Vec2, int) { return opaque | 0x9048b0; }},
    Cutout{"banner", {56, 36}, paint_banner},
    Cutout{"studio", {64, 64}, paint_studio},
    Cutout{"blinds", {96, 96}, paint_blinds},
    Cutout{"stained_glass", {96, 96}, paint_stained_glass},
    Cutout{"emblem", {96, 96}, paint_emblem},
    Cutout{reel_picture, {64, 48}, paint_reel, reel_frames},
};

} // namespace

std::vector<std::string_view> cutout_names() {
    std::vector<std::string_view> names(cutouts.size());
    std::ranges::transform(cutouts, names.begin(), &Cutout::name);
    return names;
}

std::string frame_name(std::string_view name, int frame) {
    return frame == 0 ? std::string(name) : fmt::format("{}_{}", name, frame + 1);
}

int frames_of_cutout(std::string_view name) {
    const auto cutout = std::ranges::find(cutouts, name, &Cutout::name);
    return cutout == cutouts.end() ? 0 : cutout->frames;
}

std::optional<Image> cutout_image(std::string_view name) {
    const Cutout* cutout = nullptr;
    int frame = 0;
    for (const Cutout& other : cutouts) {
        for (int i = 0; i < other.frames && name.starts_with(other.name); ++i) {
            if (name == frame_name(other.name, i)) {
                std::tie(cutout, frame) = std::pair(&other, i);
            }
        }
    }
    if (cutout == nullptr) {
        return std::nullopt;
    }
    Image image(static_cast<int>(cutout->size.x / cutout_texel_size),
                static_cast<int>(cutout->size.y / cutout_texel_size));
    in_parallel(image.height, [&](int y) {
        for (int x = 0; x < image.width; ++x) {
            image.at(x, y) =
                cutout->paint(Vec2{x + 0.5, image.height - y - 0.5} * cutout_texel_size, frame);
        }
    });
    return image;
}

} // namespace lintel
