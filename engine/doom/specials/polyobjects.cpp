// A polyobject's lines are drawn elsewhere in the map, round an anchor, and move to a start spot
// when it loads. The angle of each of those things is its number. One that is not convex becomes
// several things, since a body meets only convex ones exactly.
#include "doom/specials/polyobjects.hpp"

#include "core/shape.hpp"
#include "doom/cutting.hpp"

namespace lintel {
namespace {

constexpr int start_line = 1;
constexpr int explicit_line = 5;

std::string tag_of_polyobject(int number) {
    return fmt::format("polyobject_{}", number);
}

bool is_convex_outline(const Outline& outline) {
    const double winding = signed_area(outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 b = outline[(i + 1) % outline.size()];
        if (cross(b - outline[i], outline[(i + 2) % outline.size()] - b) * winding < 0) {
            return false;
        }
    }
    return true;
}

/// Lines that make no loop become thin walls.
std::vector<Outline> convex_parts_of(std::span<const Segment> walls) {
    constexpr double half_thickness = 1.0 / 8;
    Outline outline;
    bool is_loop = true;
    for (std::size_t i = 0; i < walls.size(); ++i) {
        outline.push_back(walls[i].a);
        is_loop = is_loop && walls[i].b == walls[(i + 1) % walls.size()].a;
    }
    if (is_loop && is_simple(outline)) {
        const Shape shape(outline);
        return is_convex_outline(outline)
                   ? std::vector<Outline>{outline}
                   : std::vector(shape.convex_pieces().begin(), shape.convex_pieces().end());
    }
    std::vector<Outline> parts;
    for (const Segment& wall : walls) {
        const Vec2 aside =
            wall.a == wall.b ? Vec2{} : left_of(normalized(wall.b - wall.a)) * half_thickness;
        parts.push_back({wall.a - aside, wall.b - aside, wall.b + aside, wall.a + aside});
    }
    return parts;
}

} // namespace

Polyobjects::Polyobjects(Conversion& conversion) : conversion_(conversion) {
    const DoomMap& doom = conversion.doom;
    if (doom.specials != Specials::hexen) {
        return;
    }
    find_lines();
    const int anchor_type = doom.game == "Hexen" ? 3000 : 9300;
    std::map<int, const DoomThing*> anchors;
    for (const DoomThing& thing : doom.things) {
        if (thing.type == anchor_type || thing.type == 9300) {
            anchors.try_emplace(static_cast<int>(thing.angle), &thing);
        }
    }
    for (const DoomThing& spot : doom.things) {
        const int kind =
            spot.type >= 9300 ? spot.type - 9300 : std::max(spot.type, 0) - anchor_type;
        const int number = static_cast<int>(spot.angle);
        const auto found = by_number_.find(number);
        if (kind >= 1 && kind <= 3 && found != by_number_.end() && anchors.contains(number) &&
            found->second.things.empty()) {
            found->second.crushes = kind >= 2;
            place(number, found->second, *anchors.at(number), spot);
        }
    }
    for (const auto& [number, polyobject] : by_number_) {
        if (polyobject.things.empty()) {
            conversion.report.warn(0,
                                   "{}: polyobject {} lacks an anchor, a start spot inside the "
                                   "map, or a texture; left it out",
                                   doom.name, number);
        }
        for (const int line : polyobject.lines) {
            by_line_[line] = &polyobject;
        }
    }
}

void Polyobjects::find_lines() {
    const DoomMap& doom = conversion_.doom;
    std::map<std::pair<double, double>, int> starting_at;
    std::map<std::pair<int, int>, int> listed; // By polyobject and order.
    for (int i = 0; i < count_of(doom.lines); ++i) {
        const Linedef& line = doom.lines[slot(i)];
        if (line.front != no_sidedef) {
            starting_at.try_emplace({doom.segment_of(line).a.x, doom.segment_of(line).a.y}, i);
        }
        if (line.special == explicit_line && line.front != no_sidedef) {
            listed.try_emplace({line.args[0], line.args[1]}, i);
        }
    }
    for (int i = 0; i < count_of(doom.lines); ++i) {
        const Linedef& first = doom.lines[slot(i)];
        if (first.special != start_line || first.front == no_sidedef ||
            by_number_.contains(first.args[0])) {
            continue;
        }
        Polyobject& polyobject = by_number_[first.args[0]] = {{i}, first.args[1]};
        for (Vec2 end = doom.segment_of(first).b; end != doom.segment_of(first).a &&
                                                  starting_at.contains({end.x, end.y}) &&
                                                  polyobject.lines.size() < max_outline_points;) {
            polyobject.lines.push_back(starting_at.at({end.x, end.y}));
            end = doom.segment_of(doom.lines[slot(polyobject.lines.back())]).b;
        }
    }
    for (const auto& [key, line] : listed) {
        Polyobject& polyobject = by_number_[key.first];
        polyobject.mirror =
            polyobject.lines.empty() ? doom.lines[slot(line)].args[2] : polyobject.mirror;
        polyobject.lines.insert(polyobject.lines.end(),
                                polyobject.lines.size() < max_outline_points ? 1 : 0, line);
    }
}

void Polyobjects::place(int number, Polyobject& polyobject, const DoomThing& anchor,
                        const DoomThing& spot) {
    const DoomMap& doom = conversion_.doom;
    const MapSector* const home = conversion_.home_of(spot.at);
    std::vector<Segment> walls;
    for (const int line : polyobject.lines) {
        const Segment segment = doom.segment_of(doom.lines[slot(line)]);
        walls.push_back({segment.a - anchor.at, segment.b - anchor.at});
    }
    const auto is_far = [](const Segment& wall) {
        return std::max(length(wall.a), length(wall.b)) > extent_range.high / 4;
    };
    if (home == nullptr || std::ranges::any_of(walls, is_far)) {
        return;
    }
    const double height = std::clamp(home->ceiling.z - home->floor.z, 1.0, extent_range.high / 2);
    for (Outline& outline : convex_parts_of(walls)) {
        MapPrism prism{std::move(outline), height};
        for (std::size_t i = 0; i < prism.outline.size(); ++i) {
            const Vec2 corner = prism.outline[i];
            const Vec2 middle = lerp(corner, prism.outline[(i + 1) % prism.outline.size()], 0.5);
            const auto wall = std::ranges::min_element(
                walls, {}, [&](const Segment& other) { return distance_to(other, middle); });
            const Linedef& line = doom.lines[slot(polyobject.lines[slot(wall - walls.begin())])];
            const DoomWallTexture& texture =
                doom.sides[slot(line.front)].parts[slot(WallPart::middle)];
            const bool shows = distance_to(*wall, middle) < 0.5 && texture.texture != no_texture;
            prism.materials.push_back(
                shows ? conversion_.textures.translucent(
                            conversion_.textures.material_for(texture.texture, TextureUse::wall),
                            line.alpha)
                      : std::string(no_material));
            const auto within = [](double offset) {
                return std::fmod(offset, extent_range.high / 4);
            };
            prism.offsets.push_back(
                {within(texture.offset.x + length(corner - wall->a)),
                 within(texture.offset.y) - (line.lower_unpegged ? height : 0)});
        }
        if (is_simple(prism.outline) &&
            slot(std::ranges::count(prism.materials, no_material)) < prism.materials.size()) {
            polyobject.things.push_back(conversion_.map.things.size());
            conversion_.map.things.push_back({.sector = home->id,
                                              .at = spot.at,
                                              .z = home->floor.z,
                                              .tag = tag_of_polyobject(number),
                                              .prism = std::move(prism)});
        }
    }
}

bool Polyobjects::is_definition(const Linedef& line) const {
    return conversion_.doom.specials == Specials::hexen &&
           (line.special == start_line || line.special == explicit_line);
}

std::span<const std::size_t> Polyobjects::things_of_line(int line) const {
    const auto found = by_line_.find(line);
    return found == by_line_.end() ? std::span<const std::size_t>{} : found->second->things;
}

std::vector<MapTrigger> Polyobjects::triggers_for(const SpecialAction& action) {
    constexpr std::size_t most_mirrors = 64;
    std::vector<MapTrigger> triggers;
    std::set<int> seen;
    MapTrigger trigger = action.trigger;
    for (auto found = by_number_.find(action.id);
         found != by_number_.end() && seen.insert(found->first).second &&
         seen.size() <= most_mirrors;
         found = found->second.mirror != 0 ? by_number_.find(found->second.mirror)
                                           : by_number_.end()) {
        Polyobject& polyobject = found->second;
        polyobject.turns = polyobject.turns || trigger.action == TriggerAction::turn;
        polyobject.slide = polyobject.slide == Vec2{} ? trigger.vector : polyobject.slide;
        trigger.target = tag_of_polyobject(found->first);
        trigger.crush = polyobject.crushes && moves_things(trigger.action);
        triggers.insert(triggers.end(), polyobject.things.empty() ? 0 : 1, trigger);
        trigger.by = -trigger.by;
        trigger.vector = -trigger.vector;
    }
    return triggers;
}

/// A thing stops when its origin meets a wall. So one that only slides has its origin at its tail,
/// and can go into a wall as far as it is long.
void Polyobjects::finish() {
    for (const auto& [number, polyobject] : by_number_) {
        for (const std::size_t index : polyobject.turns || polyobject.slide == Vec2{}
                                           ? std::span<const std::size_t>{}
                                           : polyobject.things) {
            MapThing& thing = conversion_.map.things[index];
            Outline& outline = thing.prism.outline;
            const Vec2 way = normalized(polyobject.slide);
            const Vec2 middle = centre_of(box_of(outline));
            const Vec2 tail =
                std::ranges::min(outline, {}, [&](Vec2 corner) { return dot(corner, way); });
            const Vec2 origin = middle + way * (dot(tail - middle, way) + 1.0 / 8);
            if (const MapSector* const home = conversion_.home_of(thing.at + origin);
                home != nullptr && home->ceiling.z > home->floor.z) {
                thing.sector = home->id;
                thing.at = thing.at + origin;
                std::ranges::for_each(outline, [&](Vec2& corner) { corner = corner - origin; });
            }
        }
    }
}

} // namespace lintel
