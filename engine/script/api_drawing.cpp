// lintel.draw: adds shapes, images and text to the overlay.
#include "script/binding.hpp"

namespace lintel {
namespace {

constexpr std::size_t max_overlay_shapes = 10'000;
constexpr Range screen_points{-65536, 65536};
constexpr Range screen_lengths{0, 65536};

/// Reads what all shapes have.
OverlayShape shape_in(const Call& call, OverlayShape::Kind kind, const LuaValue& options) {
    if (!call.host.is_drawing) {
        throw ScriptFault(R"(it draws only in lintel.on("draw", function() ... end))");
    }
    OverlayShape shape{kind, options["anchor"].choice(screen_anchor_names, ScreenAnchor::top_left)};
    shape.align = options["align"].choice(screen_anchor_names, shape.anchor);
    shape.at = {options["x"].number_or(0, screen_points), options["y"].number_or(0, screen_points)};
    shape.color =
        options["color"].color_or(kind == OverlayShape::Kind::image ? 0xffffff : text_color);
    shape.opacity = std::clamp(options["opacity"].number_or(1, all_heights), 0.0, 1.0);
    return shape;
}

int add_shape(const Call& call, OverlayShape shape) {
    std::vector<OverlayShape>& overlay = call.play().overlay;
    if (overlay.size() >= max_overlay_shapes) {
        throw ScriptFault(fmt::format("the screen has its limit of {} shapes", max_overlay_shapes));
    }
    overlay.push_back(std::move(shape));
    return 0;
}

/// A bar whose value has gone below zero is empty, and not an error.
double length_in(const LuaValue& value) {
    return std::max(value.number(screen_points), 0.0);
}

int draw_rect(const Call& call) {
    const LuaValue options = call.argument(1, "options");
    options.allow_only(
        {"x", "y", "anchor", "align", "color", "opacity", "width", "height", "radius"});
    OverlayShape shape = shape_in(call, OverlayShape::Kind::box, options);
    shape.size = {length_in(options["width"]), length_in(options["height"])};
    shape.radius = options["radius"].number_or(0, screen_lengths);
    return shape.size.x > 0 && shape.size.y > 0 ? add_shape(call, std::move(shape)) : 0;
}

int draw_circle(const Call& call) {
    const LuaValue options = call.argument(1, "options");
    options.allow_only({"x", "y", "anchor", "color", "opacity", "radius"});
    OverlayShape shape = shape_in(call, OverlayShape::Kind::box, options);
    shape.align = ScreenAnchor::center;
    shape.radius = length_in(options["radius"]);
    shape.size = {2 * shape.radius, 2 * shape.radius};
    return add_shape(call, std::move(shape));
}

template <OverlayShape::Kind kind>
int draw_points(const Call& call) {
    const LuaValue points = call.argument(1, "points");
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"x", "y", "anchor", "color", "opacity", "thickness"});
    OverlayShape shape = shape_in(call, kind, options);
    shape.thickness = options["thickness"].number_or(2, screen_lengths);
    const int count = points.count();
    if (count % 2 != 0 || points.item(1).type() == LUA_TTABLE) {
        points.reject("must have an x and a y for each point, as in { 0, 0, 100, 50 }");
    }
    call.host.charge(std::int64_t{50} * count);
    for (int i = 1; i < count; i += 2) {
        shape.points.push_back(
            {points.item(i).number(screen_points), points.item(i + 1).number(screen_points)});
        lua_pop(call.lua, 2);
    }
    return add_shape(call, std::move(shape));
}

int draw_image(const Call& call) {
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"x", "y", "anchor", "align", "color", "opacity", "width", "height",
                        "smooth", "first_person"});
    OverlayShape shape = shape_in(call, OverlayShape::Kind::image, options);
    shape.material = material_named(call, call.argument(1, "material"));
    const Mipmap own = call.play().level.materials[shape.material].mipmaps[0];
    const double aspect = 1.0 * own.width / own.height;
    const double width = options["width"].number_or(
        options["height"].number_or(own.height, screen_lengths) * aspect, screen_lengths);
    shape.size = {width, options["height"].number_or(width / aspect, screen_lengths)};
    shape.is_for_first_person = options["first_person"].flag_or(false);
    shape.is_smooth = options["smooth"].flag_or(true);
    return add_shape(call, std::move(shape));
}

int measure_image(const Call& call) {
    const Material& material =
        call.play().level.materials[material_named(call, call.argument(1, "material"))];
    return push_tidy(call.lua, material.size.x) + push_tidy(call.lua, material.size.y) +
           push_tidy(call.lua, material.origin.x) + push_tidy(call.lua, material.origin.y);
}

TextStyle text_style_in(const Call& call, const LuaValue& options) {
    options.allow_only({"x", "y", "anchor", "align", "color", "opacity", "size", "font", "bold",
                        "width", "panel"});
    const GameState& play = call.play();
    TextStyle style{options["size"].number_or(18, {1, 400})};
    const LuaValue font = options["font"];
    const auto own =
        play.level.materials.fonts.find(font.exists() ? font.name() : play.definitions.game.font);
    if (font.exists() && own == play.level.materials.fonts.end()) {
        font.reject_unknown("font", names_in(play.level.materials.fonts),
                            R"(declare it in lintel.assets{ fonts = { name = "file.ttf" } })");
    }
    style.font = options["bold"].flag_or(false) ? &Font::bold() : &Font::regular();
    style.font = own != play.level.materials.fonts.end() ? own->second.get() : style.font;
    return style;
}

int draw_words_for(const Call& call) {
    const LuaValue options = call.argument(2, "options");
    const TextStyle style = text_style_in(call, options);
    OverlayShape shape = shape_in(call, OverlayShape::Kind::text, options);
    shape.text = call.argument(1, "text").shown();
    shape.font = style.font;
    shape.thickness = style.size;
    shape.size.x = options["width"].number_or(0, screen_lengths);
    if (const LuaValue panel = options["panel"]; panel.is_text() || panel.flag_or(false)) {
        shape.panel = panel.is_text() ? panel.color_or(0) : panel_color;
    }
    call.host.charge(50 * std::ssize(shape.text));
    return add_shape(call, std::move(shape));
}

int measure_words(const Call& call) {
    const LuaValue options = call.argument(2, "options");
    const TextStyle style = text_style_in(call, options);
    const std::string text = call.argument(1, "text").shown();
    call.host.charge(20 * std::ssize(text));
    const Vec2 size = text_size(
        wrapped(text, style, options["width"].number_or(all_heights.high, screen_lengths)), style);
    return push_number(call.lua, size.x) + push_number(call.lua, size.y);
}

int draw_tint_for(const Call& call) {
    const LuaValue options = call.argument(1, "options");
    options.allow_only({"color", "opacity", "edge", "negative"});
    OverlayShape shape = shape_in(call, OverlayShape::Kind::tint, options);
    shape.is_negative = options["negative"].flag_or(false);
    shape.radius = options["edge"].number_or(0, screen_lengths);
    return add_shape(call, std::move(shape));
}

constexpr std::array functions_of_drawing{
    Function{"draw.rect", draw_rect, 100},
    Function{"draw.circle", draw_circle, 100},
    Function{"draw.line", draw_points<OverlayShape::Kind::line>, 100},
    Function{"draw.polygon", draw_points<OverlayShape::Kind::polygon>, 100},
    Function{"draw.image", draw_image, 100},
    Function{"draw.size", measure_image},
    Function{"draw.text", draw_words_for, 100},
    Function{"draw.measure", measure_words, 100},
    Function{"draw.tint", draw_tint_for, 100'000},
};

} // namespace

std::span<const Function> drawing_functions() {
    return functions_of_drawing;
}

} // namespace lintel
