// Generates the built-in tiling textures. Each is a function from a point of the unit square to a
// colour and a height. The heights are lit from the upper left, which bevels every edge.
#include "asset/builtin.hpp"

#include "asset/cutouts.hpp"
#include "asset/noise.hpp"
#include "asset/parameter_textures.hpp"
#include "asset/sky.hpp"
#include "core/worker_pool.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

constexpr int tile_side = 256;

struct Sample {
    Pixel color = 0;
    double shade = 1;  ///< Multiplies the colour.
    double height = 0; ///< In texels.
};

/// The colours that set one material apart from others of its pattern.
struct Palette {
    Pixel main = 0;
    Pixel second = 0;
    Pixel joint = 0;
};

double grain(Vec2 p) {
    return noise(p, tile_side, tile_side, 1);
}

/// One brick, tile or plank of a grid.
struct Block {
    int column = 0;
    int row = 0;
    Vec2 inset;      ///< Texels to the nearest edge, across and down.
    double edge = 0; ///< The smaller of the two.
    double tone = 0;
};

/// Each row is shifted by `stagger` of a block more than the last.
Block block_at(Vec2 p, int across, int down, double stagger = 0) {
    Block block;
    const double y = fraction_of(p.y) * down;
    block.row = static_cast<int>(y);
    const double x = fraction_of(p.x + block.row * stagger / across) * across;
    block.column = static_cast<int>(x);
    block.inset = {(0.5 - std::abs(fraction_of(x) - 0.5)) * tile_side / across,
                   (0.5 - std::abs(fraction_of(y) - 0.5)) * tile_side / down};
    block.edge = std::min(block.inset.x, block.inset.y);
    block.tone = hash_noise(block.column, block.row, across + down);
    return block;
}

/// Sinks a joint `width` texels wide round a face whose border is `edge` texels away.
Sample jointed(Sample face, double edge, double width, Pixel joint) {
    const double on_face = smoothstep(width / 2 - 0.6, width / 2 + 0.6, edge);
    return {blend(joint, face.color, on_face),
            face.shade * (0.88 + 0.12 * smoothstep(0, width + 4, edge)),
            face.height + 1.2 * smoothstep(width / 2 - 0.5, width / 2 + 2, edge)};
}

double rivet(Vec2 inset, double from_edge) {
    return 1.6 * smoothstep(3.2, 0.8, length(inset - Vec2{from_edge, from_edge}));
}

Sample bricks(Vec2 p, Palette colors) {
    const Block brick = block_at(p, 8, 16, 0.5);
    const double wear = fractal(p, 32, 32, 3, 2);
    const double shade = 0.95 + 0.09 * wear + 0.05 * grain(p) + 0.08 * noise(p, 4, 4, 3);
    const Sample face{blend(colors.main, colors.second, brick.tone), shade, 0.5 * wear};
    return jointed(face, brick.edge + 0.5 * wear, 2.2, colors.joint);
}

Sample ashlar(Vec2 p, Palette colors) {
    const Block stone = block_at(p, 4, 8, 0.5);
    const double rough = fractal(p + Vec2{stone.tone, 0}, 16, 16, 4, 4);
    const Sample face{blend(colors.main, colors.second, stone.tone),
                      1 + 0.09 * rough + 0.03 * grain(p), 1.5 * rough};
    return jointed(face, stone.edge + 0.7 * noise(p, 32, 32, 5), 2, colors.joint);
}

Sample cobbles(Vec2 p, Palette colors) {
    constexpr int count = 9;
    const Cell cell = voronoi(p + Vec2{noise(p, 16, 16, 6), noise(p, 16, 16, 7)} * 0.006, count, 1);
    const double edge = cell.edge * tile_side / count;
    const double rough = fractal(p, 32, 32, 3, 8);
    const Sample face{blend(colors.main, colors.second, cell.tone), 1 + 0.08 * rough,
                      2.5 * smoothstep(0, 9, edge) + 0.5 * rough};
    return jointed(face, edge, 1.8, colors.joint);
}

Sample rock(Vec2 p, Palette colors) {
    const double rough = fractal(p, 6, 10, 5, 9);
    const Cell cell = voronoi(p + Vec2{fractal(p, 8, 8, 3, 10), rough} * 0.04, 4, 2);
    const double whole = smoothstep(0, 0.05, cell.edge);
    return {blend(colors.main, colors.second, 0.2 + 0.4 * cell.tone + 0.5 * rough),
            0.75 + 0.25 * whole + 0.04 * grain(p), 7 * rough + whole};
}

Sample plaster(Vec2 p, Palette colors) {
    return {blend(colors.main, colors.second, 0.5 + 0.6 * fractal(p, 4, 4, 4, 11)),
            1 + 0.012 * grain(p), 0.35 * fractal(p, 24, 24, 3, 12)};
}

Sample concrete(Vec2 p, Palette colors) {
    const Block slab = block_at(p, 1, 2);
    Sample face = plaster(p, colors);
    face.shade += 0.035 * grain(p) + 0.04 * fractal(p, 24, 2, 3, 13);
    const double tie = rivet(block_at(p, 4, 4).inset, 32);
    face.height -= tie;
    face.shade -= 0.2 * tie;
    return jointed(face, slab.edge, 1.4, colors.joint);
}

Sample veined(Vec2 p, Pixel stone, Pixel vein) {
    const double wave = fraction_of(2 * (p.x + p.y) + 1.1 * fractal(p, 4, 4, 5, 14));
    const double strength = smoothstep(0.09, 0, std::abs(wave - 0.5));
    return {blend(stone, vein, 0.14 + 0.45 * strength + 0.25 * fractal(p, 6, 6, 4, 15)), 1, 0};
}

Sample marble(Vec2 p, Palette colors) {
    const Block slab = block_at(p, 2, 2);
    const Sample face = veined(p + Vec2{slab.tone, 0}, colors.main, colors.second);
    return jointed(face, slab.edge, 1, colors.joint);
}

Sample chequers(Vec2 p, Palette colors) {
    const Block slab = block_at(p, 4, 4);
    const Pixel stone = (slab.column + slab.row) % 2 == 0 ? colors.main : colors.second;
    return jointed(veined(p + Vec2{slab.tone, 0}, stone, colors.joint), slab.edge, 1, colors.joint);
}

template <int Count>
Sample tiles(Vec2 p, Palette colors) {
    const Block tile = block_at(p, Count, Count);
    const double glaze = fractal(p + Vec2{tile.tone, 0}, 12, 12, 4, 16);
    const Sample face{blend(colors.main, colors.second, tile.tone),
                      1 + 0.05 * glaze + 0.015 * grain(p), 0.4 * glaze};
    return jointed(face, tile.edge, 1.8, colors.joint);
}

Sample plates(Vec2 p, Palette colors) {
    const Block plate = block_at(p, 2, 2);
    const double brushed = fractal(p, 2, 128, 2, 17);
    const Sample face{
        blend(colors.main, colors.second, 0.5 * plate.tone + 0.4 * noise(p, 4, 4, 18)),
        1 + 0.045 * brushed, rivet(plate.inset, 9)};
    return jointed(face, plate.edge, 2, colors.joint);
}

Sample rust(Vec2 p, Palette colors) {
    Sample plate = plates(p, {colors.main, colors.main, colors.joint});
    const double decay = smoothstep(-0.3, 0.35, fractal(p, 8, 4, 5, 19));
    plate.color = blend(plate.color, colors.second, 0.85 * decay);
    plate.shade += decay * (0.14 * fractal(p, 32, 32, 3, 20) + 0.05 * grain(p));
    return plate;
}

Sample tread(Vec2 p, Palette colors) {
    constexpr int count = 16;
    const Block cell = block_at(p, count, count);
    const double x = fraction_of(p.x * count) - 0.5;
    const double y =
        (fraction_of(p.y * count) - 0.5) * ((cell.column + cell.row) % 2 == 0 ? 1 : -1);
    const double ridge = smoothstep(1, 0.55, length(Vec2{(x + y) * 1.3, (x - y) * 4.5}));
    return {blend(colors.main, colors.second, 0.3 + 0.4 * ridge + 0.4 * fractal(p, 4, 4, 4, 21)),
            1 + 0.02 * grain(p), 1.1 * ridge};
}

Sample panels(Vec2 p, Palette colors) {
    const Block panel = block_at(p, 2, 2);
    const double recess = smoothstep(13, 16, panel.edge);
    const bool is_vent = panel.column == 1 && panel.row == 0 && panel.edge > 36;
    const double slot = is_vent ? smoothstep(2.4, 1.2, block_at(p, 1, 32).inset.y) : 0;
    const Sample face{blend(blend(colors.main, colors.second, recess), colors.joint, slot),
                      1 + 0.035 * fractal(p, 6, 3, 4, 22),
                      0.7 * rivet(panel.inset, 8) - 1.5 * recess - slot};
    return jointed(face, panel.edge, 2, colors.joint);
}

Sample lamps(Vec2 p, Palette colors) {
    const Block panel = block_at(p, 2, 2);
    const double lit = smoothstep(38, 40, panel.edge);
    const double glow = 0.3 * smoothstep(10, 40, panel.edge);
    const Sample face{blend(colors.main, colors.second, std::max(lit, glow)),
                      1 + 0.02 * fractal(p, 8, 8, 3, 23), smoothstep(33, 36, panel.edge) - lit};
    return jointed(face, panel.edge, 2, colors.joint);
}

Sample stripes(Vec2 p, Palette colors) {
    const double stripe = smoothstep(0.24, 0.26, std::abs(fraction_of(4 * (p.x + p.y)) - 0.5));
    const double scuff = smoothstep(0.4, 0.7, fractal(p, 16, 16, 4, 24));
    return {blend(blend(colors.main, colors.second, stripe), colors.joint, 0.6 * scuff),
            1 + 0.04 * grain(p), -0.3 * scuff};
}

Sample timber(Vec2 p, double tone, Palette colors) {
    const Vec2 shifted = p + Vec2{tone, 3 * tone};
    const double ring = std::abs(fraction_of(5 * fractal(shifted, 2, 12, 2, 25)) - 0.5);
    const double fibre = fractal(shifted, 8, 128, 2, 26);
    return {blend(colors.main, colors.second, 0.6 * tone + 0.6 * ring), 1 + 0.07 * fibre,
            0.1 * fibre};
}

Sample planks(Vec2 p, Palette colors) {
    const Block plank = block_at(p, 1, 16, 0.375);
    return jointed(timber(p, plank.tone, colors), plank.edge, 1, colors.joint);
}

Sample parquet(Vec2 p, Palette colors) {
    const Block square = block_at(p, 4, 4);
    const Vec2 turned = (square.column + square.row) % 2 == 0 ? p : Vec2{p.y, p.x};
    const Block strip = block_at(turned, 4, 16);
    return jointed(timber(turned, strip.tone, colors), strip.edge, 0.8, colors.joint);
}

Sample carpet(Vec2 p, Palette colors) {
    const Vec2 inset = block_at(p, 4, 4).inset;
    const double diamond = inset.x + inset.y;
    const double line = smoothstep(2.2, 1, std::abs(diamond - 32));
    const double dot = smoothstep(25, 27, std::abs(diamond - 32));
    const Pixel ground = diamond > 32 ? colors.main : colors.joint;
    return {blend(ground, colors.second, 0.7 * std::max(line, dot)), 1 + 0.08 * grain(p), 0};
}

Sample grass(Vec2 p, Palette colors) {
    const double blades = fractal(p, 96, 64, 2, 27);
    return {blend(colors.main, colors.second, 0.5 + 0.45 * fractal(p, 8, 8, 3, 28) + 0.4 * blades),
            1 + 0.08 * grain(p), 0.5 * blades};
}

Sample sand(Vec2 p, Palette colors) {
    const double ripple = std::abs(fraction_of(10 * p.y + 1.2 * fractal(p, 4, 4, 3, 29)) - 0.5);
    return {blend(colors.main, colors.second, 0.5 + 0.6 * fractal(p, 6, 6, 3, 30)),
            1 + 0.045 * grain(p), 1.3 * smoothstep(0, 0.5, ripple)};
}

/// Bright seams between dark cells: caustics on water, or cracks in cooling lava.
Sample seams(Vec2 p, Palette colors) {
    const double waves = fractal(p, 6, 6, 3, 31);
    const Cell cell = voronoi(p + Vec2{waves, fractal(p, 6, 6, 3, 32)} * 0.05, 6, 3);
    const Pixel body = blend(colors.main, colors.second, smoothstep(0.22, 0, cell.edge));
    return {blend(body, colors.joint, smoothstep(0.04, 0, cell.edge)), 1 + 0.12 * waves, 0};
}

Sample placeholder(Vec2 p, Palette colors) {
    const Block square = block_at(p, 8, 8);
    return {(square.column + square.row) % 2 == 0 ? colors.main : colors.second, 1, 0};
}

struct Recipe {
    std::string_view name;
    Sample (*pattern)(Vec2, Palette);
    Palette colors;
};

constexpr std::array recipes{
    Recipe{"brick", bricks, {0xb0603f, 0x82402f, 0xa69c8c}},
    Recipe{"brick_dark", bricks, {0x5a5560, 0x3e3a45, 0x27252a}},
    Recipe{"brick_pale", bricks, {0xece6da, 0xd2c9b8, 0xaaa396}},
    Recipe{"stone", ashlar, {0xa3a39e, 0x7f8284, 0x4c4b48}},
    Recipe{"sandstone", ashlar, {0xe0c598, 0xc6a370, 0x8c7350}},
    Recipe{"cobble", cobbles, {0x9a958c, 0x6e6f73, 0x3d3933}},
    Recipe{"rock", rock, {0x958876, 0x625a52}},
    Recipe{"plaster", plaster, {0xf2eee6, 0xe2dcd0}},
    Recipe{"concrete", concrete, {0xb2b1ac, 0x9a9a98, 0x6a6a68}},
    Recipe{"marble", marble, {0xf0eeea, 0x8f949e, 0xa5a5a5}},
    Recipe{"obsidian", marble, {0x0c0c12, 0x34344a, 0x050508}},
    Recipe{"checker", chequers, {0xeee9de, 0x2a2d34, 0x80807e}},
    Recipe{"tile", tiles<4>, {0xd2c8b4, 0xbcb09a, 0x746c60}},
    Recipe{"tile_blue", tiles<16>, {0x4c9cc0, 0x2c6c9c, 0xc4d0d2}},
    Recipe{"terracotta", tiles<8>, {0xc47a4c, 0xa55c38, 0x6e5544}},
    Recipe{"slate", tiles<2>, {0x5d6670, 0x495059, 0x25282c}},
    Recipe{"metal", plates, {0xa4acb4, 0x7c858f, 0x2e3236}},
    Recipe{"rust", rust, {0x77797a, 0x8e4c28, 0x2c2420}},
    Recipe{"tread", tread, {0x62686e, 0x9aa0a6}},
    Recipe{"panel", panels, {0xd0d5da, 0xb4bcc4, 0x3a4048}},
    Recipe{"panel_dark", panels, {0x4e5866, 0x3a434f, 0x14171c}},
    Recipe{"lights", lamps, {0x9c9c9a, 0xfffbea, 0x555555}},
    Recipe{"hazard", stripes, {0xe8b820, 0x26241f, 0x6c6a62}},
    Recipe{"wood", planks, {0xb88450, 0x80522c, 0x38220f}},
    Recipe{"wood_dark", planks, {0x6c452a, 0x422818, 0x1a0f08}},
    Recipe{"parquet", parquet, {0xcc9a5c, 0x94602f, 0x4a2e16}},
    Recipe{"carpet", carpet, {0x8e2228, 0xd2a050, 0x741a22}},
    Recipe{"grass", grass, {0x42692c, 0x7c9c46}},
    Recipe{"sand", sand, {0xe2cb9a, 0xcdb27e}},
    Recipe{"water", seams, {0x1c6088, 0x3c94b4, 0x84c8d8}},
    Recipe{"lava", seams, {0x301410, 0xd8400c, 0xffc840}},
    Recipe{placeholder_material, placeholder, {0xb048b0, 0x403048}},
};

std::vector<Sample> samples_of(const Recipe& recipe) {
    std::vector<Sample> samples(slot(tile_side) * tile_side);
    in_parallel(tile_side, [&](int y) {
        for (int x = 0; x < tile_side; ++x) {
            samples[slot(y * tile_side + x)] =
                recipe.pattern(Vec2{x + 0.5, y + 0.5} / tile_side, recipe.colors);
        }
    });
    return samples;
}

Image paint(const Recipe& recipe) {
    const std::vector<Sample> samples = samples_of(recipe);
    const auto at = [&](int x, int y) -> const Sample& {
        return samples[slot((y + tile_side) % tile_side * tile_side + (x + tile_side) % tile_side)];
    };
    Image image(tile_side, tile_side);
    for (int y = 0; y < tile_side; ++y) {
        for (int x = 0; x < tile_side; ++x) {
            const double rise_across = at(x + 1, y).height - at(x - 1, y).height;
            const double rise_down = at(x, y + 1).height - at(x, y - 1).height;
            const double light = at(x, y).shade * (1 + 0.09 * rise_across + 0.15 * rise_down);
            const auto lit = [light](unsigned channel) {
                return static_cast<unsigned>(std::clamp(channel * light, 0.0, 255.0));
            };
            const Pixel color = at(x, y).color;
            image.at(x, y) =
                opaque | rgb(lit(red_of(color)), lit(green_of(color)), lit(blue_of(color)));
        }
    }
    return image;
}

} // namespace

std::vector<std::string_view> builtin_names() {
    std::vector<std::string_view> names(recipes.size());
    std::ranges::transform(recipes, names.begin(), &Recipe::name);
    std::ranges::copy(cutout_names(), std::back_inserter(names));
    std::ranges::copy(builtin_sky_names(), std::back_inserter(names));
    return names;
}

std::optional<Image> builtin_normals(std::string_view name) {
    const auto recipe = std::ranges::find(recipes, name, &Recipe::name);
    if (recipe == recipes.end()) {
        return std::nullopt;
    }
    std::vector<double> heights;
    std::ranges::transform(samples_of(*recipe), std::back_inserter(heights), &Sample::height);
    return normals_of(heights, tile_side, tile_side);
}

std::optional<Image> builtin_image(std::string_view name) {
    const auto recipe = std::ranges::find(recipes, name, &Recipe::name);
    if (recipe != recipes.end()) {
        return paint(*recipe);
    }
    std::optional<Image> cutout = cutout_image(name);
    return cutout ? std::move(cutout) : builtin_sky(name);
}

} // namespace lintel
