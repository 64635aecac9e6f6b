// Draws the 2D view's lines, fills and floor textures on the CPU, into the window's canvas.
#include "views/painter.hpp"

#include "core/angle.hpp"
#include "views/icons.hpp"
#include "world/texture_mapping.hpp"
#include "world/world.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::edit {
namespace {

/// Keeps a line that lies exactly between two pixels on the same one, wherever the view has been.
constexpr double rounding_bias = 1.0 / 4096;

/// A texture coordinate in repeats, as a fraction of 2^32, so that it wraps by itself.
std::uint32_t wrapped(double repeats) {
    constexpr double whole = 4294967296.0;
    return static_cast<std::uint32_t>(
        static_cast<std::uint64_t>((repeats - std::floor(repeats)) * whole));
}

struct Ramp {
    std::uint32_t start = 0;
    std::uint32_t step = 0;
};

// Plain passes over a row, in 16-bit products, which the compiler turns into vector code.

void fetch_row(const Pixel* texels, Mipmap mipmap, Ramp u, Ramp v, std::span<Pixel> row) {
    const auto scaled = [](std::uint32_t fraction, std::uint16_t size) {
        return static_cast<std::uint16_t>(
            static_cast<std::uint16_t>(fraction >> 16U) * std::uint32_t{size} >> 16U);
    };
    for (Pixel& index : row) {
        index = scaled(v.start, mipmap.height) * std::uint32_t{mipmap.width} +
                scaled(u.start, mipmap.width);
        u.start += u.step;
        v.start += v.step;
    }
    for (Pixel& pixel : row) {
        pixel = texels[pixel];
    }
}

void dim(std::span<Pixel> row, std::uint16_t shade) {
    for (std::byte& channel : std::as_writable_bytes(row)) {
        channel = static_cast<std::byte>(
            static_cast<std::uint16_t>(static_cast<std::uint16_t>(channel) * shade) >> 8U);
    }
}

/// How bright a floor is drawn: dim enough for lines to stand out, and never black.
std::uint16_t shade_of(const MapSector& sector, const MapFlat& flat) {
    return static_cast<std::uint16_t>(56 +
                                      std::clamp(sector.light + flat.light, 0, max_light) * 2 / 5);
}

} // namespace

std::string format_length(double length) {
    return fmt::format("{}", std::round(length * 100) / 100 + 0.0);
}

Painter::Painter(const Canvas& canvas, const Camera& camera, const Materials& materials)
    : canvas_(canvas), camera_(camera), materials_(materials),
      corner_{camera.view.x - rounding_bias, camera.view.y - rounding_bias},
      in_view_(camera.in_view()), row_(slot(canvas.width)) {}

void Painter::fill_view(const Image& picture) {
    for (int y = 0; y < std::min(picture.height, canvas_.height); ++y) {
        std::copy_n(&picture.pixels[slot(y) * slot(picture.width)],
                    std::min(picture.width, canvas_.width), canvas_.row(y));
    }
}

void Painter::fill_view(Pixel color, double opacity) {
    fill_rect(canvas_, {0, 0, canvas_.width, canvas_.height}, color, opacity);
}

void Painter::rule(double spacing, Pixel color, double opacity) {
    const Vec2 first{std::floor(in_view_.low.x / spacing), std::floor(in_view_.low.y / spacing)};
    std::vector<int> columns;
    for (int i = 0; (first.x + i - 1) * spacing < in_view_.high.x; ++i) {
        if (const double x = on_canvas({(first.x + i) * spacing, 0}).x;
            x >= 0 && x < canvas_.width) {
            columns.push_back(static_cast<int>(x));
        }
    }
    const unsigned weight = weight_of(opacity);
    for (int y = 0; y < canvas_.height; ++y) {
        Pixel* const row = canvas_.row(y);
        for (const int x : columns) {
            row[x] = mixed(row[x], color, weight);
        }
    }
    for (int i = 0; (first.y + i - 1) * spacing < in_view_.high.y; ++i) {
        if (const double y = on_canvas({0, (first.y + i) * spacing}).y;
            y >= 0 && y < canvas_.height) {
            fill_rect(canvas_, {0, static_cast<int>(y), canvas_.width, 1}, color, opacity);
        }
    }
}

void Painter::line(Segment segment, Pen pen) {
    // On pixel centres, a line along the grid is sharp.
    const auto sharp = [&](Vec2 p) {
        const Vec2 pixel = on_canvas(p);
        return Vec2{std::floor(pixel.x) + 0.5, std::floor(pixel.y) + 0.5};
    };
    draw_line(canvas_, {sharp(segment.a), sharp(segment.b)}, pen.width * camera_.pen, pen.color,
              pen.opacity);
}

void Painter::dashes(Segment segment, Pen pen) {
    // Only the stretch that may be in view is walked.
    const double dash = camera_.units_in(6);
    const double total = length(segment);
    const double middle = nearest_fraction(segment, centre_of(in_view_)) * total;
    const double reach = length(in_view_.high - in_view_.low) / 2;
    const double first = std::floor(std::max(middle - reach, 0.0) / (2 * dash));
    for (int i = 0; (first + i) * 2 * dash < std::min(middle + reach, total); ++i) {
        const double start = (first + i) * 2 * dash;
        line({lerp(segment.a, segment.b, start / total),
              lerp(segment.a, segment.b, std::min(start + dash, total) / total)},
             pen);
    }
}

void Painter::arrow(Segment segment, Pen pen) {
    line(segment, pen);
    if (segment.a != segment.b) {
        const Vec2 back =
            normalized(segment.a - segment.b) * std::min(camera_.units_in(7), length(segment) / 2);
        line({segment.b, segment.b + back + left_of(back) * 0.6}, pen);
        line({segment.b, segment.b + back - left_of(back) * 0.6}, pen);
    }
}

void Painter::box(const Box& box, Pen pen) {
    for (const Vec2 corner : {Vec2{box.low.x, box.high.y}, Vec2{box.high.x, box.low.y}}) {
        line({box.low, corner}, pen);
        line({box.high, corner}, pen);
    }
}

void Painter::ring(Vec2 centre, double radius_in_units, Pen pen) {
    constexpr int step = 15;
    const auto rim = [&](int degrees) {
        return on_canvas(centre + direction_of(degrees) * radius_in_units);
    };
    for (int degrees = 0; degrees < 360; degrees += step) {
        draw_line(canvas_, {rim(degrees), rim(degrees + step)}, pen.width * camera_.pen, pen.color,
                  pen.opacity);
    }
}

void Painter::dot(Vec2 at, double size, Pixel color) {
    if (meet(box_around({at, at}, camera_.units_in(size)), in_view_)) {
        const int half = static_cast<int>(size * camera_.pen / 2);
        const Vec2 pixel = on_canvas(at);
        fill_rect(canvas_,
                  {static_cast<int>(std::floor(pixel.x)) - half,
                   static_cast<int>(std::floor(pixel.y)) - half, 2 * half + 1, 2 * half + 1},
                  color);
    }
}

Box Painter::square_at(Vec2 at, double size) const {
    const Vec2 pixel = on_canvas(at);
    const Vec2 middle{std::floor(pixel.x) + 0.5, std::floor(pixel.y) + 0.5};
    return box_around({middle, middle}, size * camera_.pen / 2);
}

void Painter::disc(Vec2 at, double radius, Pixel color, double opacity) {
    fill_box(canvas_, square_at(at, 2 * radius), radius * camera_.pen, color, opacity);
}

void Painter::icon(Vec2 at, double size, std::string_view name, Pen pen) {
    draw_icon(canvas_, square_at(at, size), name, pen.color, pen.opacity);
}

void Painter::picture(Vec2 at, double size, std::span<const Image> mipmaps, double opacity) {
    const auto fitting = std::ranges::find_if(
        mipmaps, [&](const Image& image) { return image.width < 1.5 * size * camera_.pen; });
    const Image& image = fitting == mipmaps.end() ? mipmaps.back() : *fitting;
    draw_picture(canvas_, square_at(at, size), {image.pixels.data(), image.width, image.height},
                 {.opacity = opacity});
}

void Painter::normal(Segment side, double size, Pen pen) {
    if (side.a != side.b) {
        const Vec2 middle = lerp(side.a, side.b, 0.5);
        const double reach = std::min(camera_.units_in(size), length(side) / 2);
        line({middle, middle + left_of(normalized(side.b - side.a)) * reach}, pen);
    }
}

void Painter::fill(std::span<const Segment> outline, FunctionRef<void(int, int, int)> span) {
    edges_.clear();
    for (const Segment& edge : outline) {
        edges_.push_back({on_canvas(edge.a), on_canvas(edge.b)});
    }
    scanner_.scan(edges_, canvas_.width, canvas_.height, span);
}

void Painter::tint(std::span<const Segment> outline, Pixel color, double opacity) {
    fill(outline, [&](int y, int from, int to) {
        fill_rect(canvas_, {from, y, to - from, 1}, color, opacity);
    });
}

void Painter::hatch(std::span<const Segment> outline, Pixel color, double opacity, int slant) {
    const int spacing = std::max(static_cast<int>(12 * camera_.pen), 2);
    const unsigned weight = weight_of(opacity);

    // The stripes are fixed to the map, so that they pan with it.
    const Vec2 origin = on_canvas({});
    const int phase =
        static_cast<int>(std::fmod(std::floor(origin.x) + slant * std::floor(origin.y), spacing));
    fill(outline, [&](int y, int from, int to) {
        Pixel* const row = canvas_.row(y);
        for (int x = from + (spacing - (from + slant * y - phase) % spacing) % spacing; x < to;
             x += spacing) {
            row[x] = mixed(row[x], color, weight);
        }
    });
}

void Painter::floor(std::span<const Segment> outline, const MapSector& sector, const MapFlat& flat,
                    const Transform& to_sector, double opacity) {
    const std::optional<MaterialIndex> index = materials_.find(flat.material);
    if (!index) {
        tint(outline, colors::opening, opacity / 4);
        return;
    }
    const Material& material = materials_[*index];
    const auto [u, v] = mapping_of(sector, flat, material.size);
    const Vec2 rightward = to_sector.vector(Vec2{1 / camera_.zoom, 0});
    const Vec2 downward = to_sector.vector(Vec2{0, -1 / camera_.zoom});
    const Vec2 first_pixel = to_sector.point(camera_.to_map(corner_ + Vec2{0.5, 0.5}));

    const double texels_in_pixel =
        length(rightward) * std::max(length(u.slope) * material.mipmaps[0].width,
                                     length(v.slope) * material.mipmaps[0].height);
    const Mipmap mipmap =
        material.mipmaps[slot(std::clamp(std::ilogb(texels_in_pixel * 1.5), 0, mip_levels - 1))];
    const Pixel* const texels = materials_.texels().data() + mipmap.first;
    const std::uint32_t u_step = wrapped(lintel::dot(u.slope, rightward));
    const std::uint32_t v_step = wrapped(lintel::dot(v.slope, rightward));
    const std::uint16_t shade = shade_of(sector, flat);
    const unsigned weight = weight_of(opacity);
    const Canvas canvas = canvas_;

    fill(outline, [=, this](int y, int from, int to) {
        const Vec2 start = first_pixel + rightward * from + downward * y;
        const std::span<Pixel> under(canvas.row(y) + from, slot(to - from));
        const std::span<Pixel> row =
            weight == full_weight ? under : std::span(row_).first(under.size());
        fetch_row(texels, mipmap, {wrapped(u.at(start)), u_step}, {wrapped(v.at(start)), v_step},
                  row);
        dim(row, shade);
        for (Pixel& pixel : row) {
            pixel += 0x1a1a1a; // So that the darkest floor is told from the void.
        }
        if (weight != full_weight) {
            std::ranges::transform(under, row, under.begin(),
                                   [=](Pixel a, Pixel b) { return mixed(a, b, weight); });
        }
    });
}

void Painter::label(Vec2 at, std::string text, Pixel color, Vec2 shift) {
    if (holds(in_view_, at)) {
        labels_.push_back({camera_.to_screen(at) + shift * camera_.pen, std::move(text), color});
    }
}

void Painter::measure(Segment segment, Pixel color, const std::string& more) {
    constexpr double least_room = 24;
    if (length(segment) > camera_.units_in(least_room)) {
        const Vec2 left = left_of(normalized(segment.b - segment.a));
        std::string text = format_length(length(segment)) + more;
        const Vec2 shift{left.x * (12 + 4.0 * count_of(text)), left.y * -16};
        label(lerp(segment.a, segment.b, 0.5), std::move(text), color, shift);
    }
}

} // namespace lintel::edit
