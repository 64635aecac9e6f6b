// Scales an overlay's shapes to the canvas, and draws them in order.
#include "ui/overlay.hpp"

namespace lintel {
namespace {

Vec2 fractions_of(ScreenAnchor anchor) {
    const int number = number_of(anchor == ScreenAnchor::aim ? ScreenAnchor::center : anchor);
    const int row = number / 3;
    return {number % 3 / 2.0, row / 2.0};
}

Box box_at(Vec2 at, Vec2 size, ScreenAnchor align) {
    const Vec2 pivot = fractions_of(align);
    const Vec2 corner = at - Vec2{size.x * pivot.x, size.y * pivot.y};
    return {corner, corner + size};
}

/// Colours the whole canvas or, with a width, only its edges, fading inward.
void draw_tint(const Canvas& canvas, int width, Pixel color, double opacity) {
    width = std::min({width, canvas.width / 2, canvas.height / 2});
    if (width <= 0) {
        return fill_rect(canvas, {0, 0, canvas.width, canvas.height}, color, opacity);
    }
    std::vector<unsigned> weights(slot(width));
    for (int inset = 0; inset < width; ++inset) {
        const double fraction = 1 - 1.0 * inset / width;
        weights[slot(inset)] = weight_of(opacity * fraction * fraction);
    }
    for (int y = 0; y < canvas.height; ++y) {
        const int inset = std::min({y, canvas.height - 1 - y, width});
        Pixel* const row = canvas.row(y);
        for (int x = 0; x < inset; ++x) {
            row[x] = mixed(row[x], color, weights[slot(x)]);
            row[canvas.width - 1 - x] = mixed(row[canvas.width - 1 - x], color, weights[slot(x)]);
        }
        for (int x = inset; inset < width && x < canvas.width - inset; ++x) {
            row[x] = mixed(row[x], color, weights[slot(inset)]);
        }
    }
}

void make_negative(const Canvas& canvas, double opacity) {
    const unsigned weight = weight_of(opacity);
    for (int y = 0; y < canvas.height; ++y) {
        for (Pixel& pixel : std::span(canvas.row(y), slot(canvas.width))) {
            const unsigned grey =
                255 - (77 * red_of(pixel) + 150 * green_of(pixel) + 29 * blue_of(pixel)) / 256;
            pixel = mixed(pixel, rgb(grey, grey, grey), weight);
        }
    }
}

void draw_words(const Canvas& canvas, const OverlayShape& shape, Vec2 at, const KeyHints& hints) {
    const double point = point_size(canvas);
    const TextStyle style{shape.thickness * point,     shape.color, shape.font, shape.opacity,
                          fractions_of(shape.align).x, !shape.panel};
    const Vec2 pad = shape.panel ? Vec2{0.7, 0.35} * style.size : Vec2{};
    const double width = shape.size.x > 0 ? shape.size.x * point : all_heights.high;
    const std::string lines = wrapped(with_key_hints(shape.text, hints), style, width);
    const Box box = box_at(at, text_size(lines, style) + pad * 2, shape.align);
    if (shape.panel) {
        fill_box(canvas, box, style.size / 4, *shape.panel, panel_opacity * shape.opacity);
    }
    draw_text(canvas, box.low + pad, lines, style);
}

void draw_shape(const Canvas& canvas, const OverlayShape& shape, Vec2 at,
                const OverlayContext& context) {
    const double point = point_size(canvas);
    const Box box = box_at(at, shape.size * point, shape.align);
    std::vector<Vec2> points(shape.points.size());
    std::ranges::transform(shape.points, points.begin(), [&](Vec2 p) { return at + p * point; });
    switch (shape.kind) {
    case OverlayShape::Kind::box:
        return fill_box(canvas, box, shape.radius * point, shape.color, shape.opacity);
    case OverlayShape::Kind::line:
        for (std::size_t i = 1; i < points.size(); ++i) {
            draw_line(canvas, {points[i - 1], points[i]}, shape.thickness * point, shape.color,
                      shape.opacity);
        }
        return;
    case OverlayShape::Kind::polygon:
        return fill_polygon(canvas, points, shape.color, shape.opacity);
    case OverlayShape::Kind::image:
        return draw_picture(canvas, box,
                            picture_for(context.materials,
                                        context.materials.shown(shape.material, context.seconds),
                                        shape.size.x * point),
                            {shape.color, shape.opacity, shape.is_smooth});
    case OverlayShape::Kind::text:
        return draw_words(canvas, shape, at, context.hints);
    case OverlayShape::Kind::tint:
        if (shape.is_negative) {
            return make_negative(canvas, shape.opacity);
        }
        return draw_tint(canvas, static_cast<int>(shape.radius * point), shape.color,
                         shape.opacity);
    }
}

} // namespace

PictureView picture_for(const Materials& materials, const Material& material, double width) {
    std::size_t level = 0;
    while (level + 1 < material.mipmaps.size() && material.mipmaps[level + 1].width >= width) {
        ++level;
    }
    const Mipmap mipmap = material.mipmaps[level];
    return {&materials.texels()[mipmap.first], mipmap.width, mipmap.height};
}

void draw_overlay(const Canvas& canvas, std::span<const OverlayShape> shapes,
                  const OverlayContext& context) {
    for (const OverlayShape& shape : shapes) {
        const Vec2 fractions = fractions_of(shape.anchor);
        const std::optional<Vec2> origin =
            shape.anchor == ScreenAnchor::aim
                ? context.aim
                : Vec2{canvas.width * fractions.x, canvas.height * fractions.y};
        if (origin && (context.is_first_person || !shape.is_for_first_person)) {
            draw_shape(canvas, shape, *origin + shape.at * point_size(canvas), context);
        }
    }
}

} // namespace lintel
