// Each icon is a few strokes on a grid of 20 by 20, with y downward. "|" parts them. A stroke is a
// list of points; "o" before it makes it a circle (x, y, radius), and "f" a filled polygon.
#include "views/icons.hpp"

#include "asset/draw.hpp"
#include "core/angle.hpp"

#include <map>
#include <sstream>

namespace lintel::edit {
namespace {

using IconSource = std::pair<std::string_view, std::string_view>;

constexpr std::array icon_sources{
    IconSource{"vertices",
               "4 15 10 5 16 13|f2 13 6 13 6 17 2 17|f8 3 12 3 12 7 8 7|f14 11 18 11 18 15 14 15"},
    IconSource{"walls", "3 16 17 4|10 10 13.5 14|f2 15 4 15 4 17 2 17|f16 3 18 3 18 5 16 5"},
    IconSource{"sectors", "f3 5 12 3 17 9 14 17 4 15"},
    IconSource{"things", "o10 10 7|6.5 10 13.5 10|11 7.5 13.5 10 11 12.5"},
    IconSource{"lines", "3 17 4 12.5 14 2.5 17.5 6 7.5 16 3 17|12 4.5 15.5 8"},
    IconSource{"rectangle", "3 5 17 5 17 15 3 15 3 5"},
    IconSource{"ellipse", "o10 10 7"},
    IconSource{"arc", "3 15 3.9 10.5 6.5 7.2 10 6 13.5 7.2 16.1 10.5 17 15|f1.5 14 4.5 14 4.5 17 "
                      "1.5 17|f15.5 14 18.5 14 18.5 17 15.5 17"},
    IconSource{"curve", "2 15 3.5 9 5.5 6 8 6.5 10 10 12 13.5 14.5 14 16.5 11 18 5"},
    IconSource{"stairs", "2 17 2 13 7 13 7 8.5 12 8.5 12 4 18 4 18 17 2 17"},
    IconSource{"arch", "2.5 17.5 2.5 2.5 17.5 2.5 17.5 17.5 14 17.5 14 10 12.8 7.2 10 6 7.2 7.2 6 "
                       "10 6 17.5 2.5 17.5"},
    IconSource{"inset", "2.5 2.5 17.5 2.5 17.5 17.5 2.5 17.5 2.5 2.5|7 7 13 7 13 13 7 13 7 7"},
    IconSource{"slope", "2 16 18 16 18 5 2 16"},
    IconSource{"roof", "1.5 11 10 3 18.5 11|4.5 9 4.5 17 15.5 17 15.5 9"},
    IconSource{"gradient", "f2 14 5 14 5 17 2 17|f6.5 10.5 9.5 10.5 9.5 17 6.5 17|f11 7 14 7 14 17 "
                           "11 17|f15.5 3 18.5 3 18.5 17 15.5 17"},
    IconSource{"portal",
               "3 3 3 17|17 3 17 17|6 10 14 10|11.5 7.5 14 10 11.5 12.5|8.5 7.5 6 10 8.5 12.5"},
    IconSource{"shaped portal", "10 2 13.2 3.6 15 7.5 15 12.5 13.2 16.4 10 18 6.8 16.4 5 12.5 5 "
                                "7.5 6.8 3.6 10 2|10 7 11.5 10 10 13 8.5 10 10 7"},
    IconSource{"door", "5 17.5 5 2.5 15 2.5 15 17.5|2 17.5 18 17.5|f11 9.5 13 9.5 13 11.5 11 11.5"},
    IconSource{"switch",
               "5 2.5 15 2.5 15 17.5 5 17.5 5 2.5|10 7 10 14|f7.5 5.5 12.5 5.5 12.5 9 7.5 9"},
    IconSource{"thing", "10 2 17 6 17 14 10 18 3 14 3 6 10 2|3 6 10 10 17 6|10 10 10 18"},
    IconSource{"light", "o10 8 5.5|7.5 15.5 12.5 15.5|8.5 18 11.5 18"},
    IconSource{"decal", "3 3 17 3 17 11 11 17 3 17 3 3|17 11 11 11 11 17"},
    IconSource{"emitter", "10 17 10 9|7.5 17 4.5 10.5|12.5 17 15.5 10.5|o10 4 1|o3 6 1|o17 6 1"},
    IconSource{"camera", "2 6 13 6 13 15 2 15 2 6|13 9.5 18 6.5 18 14.5 13 11.5"},
    IconSource{"marker", "5 18 5 3|f5 3 17 6.5 5 11"},
    IconSource{"start", "o10 4.5 2.3|10 7.5 10 12.5|5.5 9.5 14.5 9.5|6.5 18 10 12.5 13.5 18"},
    IconSource{"transform", "3 8 12 8 12 17 3 17 3 8|9 3 17 3 17 11|17 3 12 8"},
    IconSource{"unfold", "2 5 7 3 13 5 18 3 18 15 13 17 7 15 2 17 2 5|7 3 7 15|13 5 13 17"},
    IconSource{"section",
               "4 3 16 3 16 7|4 7 4 3|4 13 4 17 16 17 16 13|1 10 5 10|8 10 12 10|15 10 19 10"},
    IconSource{
        "materials",
        "2 4 18 4 18 16 2 16 2 4|2 8 18 8|2 12 18 12|10 4 10 8|6 8 6 12|14 8 14 12|10 12 10 16"},
    IconSource{"heights", "1.5 16 7 5 11 12 13.5 9 18.5 16 1.5 16"},
    IconSource{"brightness", "o10 10 7|f10 3 13.5 3.9 16.1 6.5 17 10 16.1 13.5 13.5 16.1 10 17"},
    IconSource{"3d", "1.5 10 5 6 10 4.5 15 6 18.5 10 15 14 10 15.5 5 14 1.5 10|o10 10 2.3"},
    IconSource{"play", "f5 3 17 10 5 17"},
    IconSource{"search", "o8.5 8.5 5.5|12.5 12.5 17.5 17.5"},
    IconSource{"lock",
               "f4.5 9 15.5 9 15.5 17.5 4.5 17.5|6.5 9 6.5 5.5 8 3.4 10 3 12 3.4 13.5 5.5 13.5 9"},
    IconSource{"list", "5 8 10 13 15 8"},
    IconSource{"target", "o10 10 5|10 1.5 10 7|10 13 10 18.5|1.5 10 7 10|13 10 18.5 10"},
    IconSource{"error", "o10 10 7.5|7 7 13 13|13 7 7 13"},
    IconSource{"warning", "10 2.5 18.5 17 1.5 17 10 2.5|10 8 10 11.5|10 14.3 10 14.4"},
    IconSource{"prefab",
               "3 11 9 11 9 17 3 17 3 11|11 11 17 11 17 17 11 17 11 11|7 3 13 3 13 9 7 9 7 3"},
};

struct IconStroke {
    std::vector<Vec2> points;
    bool is_filled = false;
};

IconStroke parse_stroke(const std::string& text) {
    const bool has_mark = text[0] == 'o' || text[0] == 'f';
    std::istringstream numbers(text.substr(has_mark ? 1 : 0));
    IconStroke stroke{{}, text[0] == 'f'};
    if (Vec2 centre; text[0] == 'o') {
        double radius = 0;
        numbers >> centre.x >> centre.y >> radius;
        for (int degrees = 0; degrees <= 360; degrees += 20) {
            stroke.points.push_back(centre + direction_of(degrees) * radius);
        }
    }
    for (Vec2 point; numbers >> point.x >> point.y;) {
        stroke.points.push_back(point);
    }
    return stroke;
}

const std::map<std::string_view, std::vector<IconStroke>>& icons() {
    static const auto parsed = [] {
        std::map<std::string_view, std::vector<IconStroke>> all;
        for (const auto& [name, source] : icon_sources) {
            std::istringstream strokes{std::string(source)};
            for (std::string text; std::getline(strokes, text, '|');) {
                all[name].push_back(parse_stroke(text));
            }
        }
        return all;
    }();
    return parsed;
}

} // namespace

bool has_icon(std::string_view name) {
    return icons().contains(name);
}

void draw_icon(const Canvas& canvas, const Box& box, std::string_view name, Pixel color,
               double opacity) {
    const double unit = (box.high.x - box.low.x) / 20;
    for (const IconStroke& stroke : icons().at(name)) {
        std::vector<Vec2> points = stroke.points;
        for (Vec2& point : points) {
            point = box.low + point * unit;
        }
        if (stroke.is_filled) {
            fill_polygon(canvas, points, color, opacity);
            points.push_back(points.front());
        }
        for (std::size_t i = 1; i < points.size(); ++i) {
            draw_line(canvas, {points[i - 1], points[i]}, (stroke.is_filled ? 0.6 : 1.5) * unit,
                      color, opacity);
        }
    }
}

} // namespace lintel::edit
