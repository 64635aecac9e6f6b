// Writes a sketch's records. Each line has sidedefs of its own.
#include "support/doom_sketch.hpp"

namespace lintel::test {
namespace {

int whole(double value) {
    return static_cast<int>(std::lround(value));
}

std::string bytes_of(int special, const std::array<int, 5>& args) {
    std::string bytes(1, static_cast<char>(special));
    for (const int argument : args) {
        bytes += static_cast<char>(argument);
    }
    return bytes;
}

} // namespace

void DoomSketch::add_loop(const std::vector<Vec2>& clockwise) {
    for (std::size_t i = 0; i < clockwise.size(); ++i) {
        const Vec2 from = clockwise[i];
        const Vec2 to = clockwise[(i + 1) % clockwise.size()];
        const auto shared = std::ranges::find_if(
            lines, [&](const Line& other) { return other.from == to && other.to == from; });
        shared != lines.end() ? void(shared->back = count_of(rooms) - 1)
                              : lines.push_back({from, to, count_of(rooms) - 1});
    }
}

DoomSketch::Room& DoomSketch::room(Vec2 low, Vec2 high, const Room& look) {
    rooms.push_back(look);
    add_loop({low, {low.x, high.y}, high, {high.x, low.y}});
    return rooms.back();
}

DoomSketch::Line& DoomSketch::line(Vec2 from, Vec2 to) {
    for (Line& other : lines) {
        if (other.from == to && other.to == from && other.back >= 0) {
            std::swap(other.from, other.to);
            std::swap(other.front, other.back);
        }
        if (other.from == from && other.to == to) {
            return other;
        }
    }
    throw std::runtime_error("the sketch has no such line");
}

DoomSketch::Line& DoomSketch::control(int special, int tag, Vec2 vector, const Room& look) {
    const Vec2 start{-1024.0 * ++controls_, -1024};
    rooms.push_back(look);
    add_loop({start, start + vector, start - left_of(vector)});
    Line& made = line(start, start + vector);
    made.special = special;
    made.tag = made.args[0] = tag;
    return made;
}

Lumps DoomSketch::lumps(const std::string& name) const {
    std::vector<Vec2> corners;
    std::string vertices;
    const auto vertex = [&](Vec2 at) {
        if (std::ranges::count(corners, at) == 0) {
            corners.push_back(at);
            vertices += shorts({whole(at.x), whole(at.y)});
        }
        return static_cast<int>(std::ranges::find(corners, at) - corners.begin());
    };
    std::string sides;
    std::string linedefs;
    int side_count = 0;
    for (const Line& each : lines) {
        const std::string usual = each.back < 0 ? each.upper : "-";
        const auto side = [&](int sector) {
            sides += shorts({whole(each.offset.x), whole(each.offset.y)}) +
                     padded_name(each.upper) + padded_name(each.lower) +
                     padded_name(each.middle.empty() ? usual : each.middle) + shorts({sector});
            return side_count++;
        };
        linedefs +=
            shorts({vertex(each.from), vertex(each.to), each.flags + (each.back < 0 ? 1 : 4)});
        linedefs += is_hexen ? bytes_of(each.special, each.args) : shorts({each.special, each.tag});
        linedefs += shorts({side(each.front), each.back < 0 ? -1 : side(each.back)});
    }
    std::string sectors;
    for (const Room& each : rooms) {
        sectors += shorts({each.floor, each.ceiling}) + padded_name(each.floor_texture) +
                   padded_name(each.ceiling_texture) + shorts({each.light, each.special, each.tag});
    }
    std::string placed;
    for (const Thing& thing : things) {
        const std::string place = shorts({whole(thing.at.x), whole(thing.at.y)});
        placed += is_hexen ? shorts({thing.id}) + place +
                                 shorts({thing.lift, thing.angle, thing.type, thing.flags}) +
                                 bytes_of(thing.special, thing.args)
                           : place + shorts({thing.angle, thing.type, thing.flags % 256});
    }
    Lumps made{{name, ""},          {"THINGS", placed},     {"LINEDEFS", linedefs},
               {"SIDEDEFS", sides}, {"VERTEXES", vertices}, {"SECTORS", sectors}};
    made.insert(made.end(), is_hexen ? 1 : 0,
                {"BEHAVIOR", std::string("ACS") + shorts({0x800, 0, 0, 0, 0, 0}) + '\0'});
    return made;
}

MapSource import_over_freedoom(const Lumps& lumps) {
    const Log log;
    OpenResources open{.first_with_maps = 1};
    if (!open.resources.add(freedoom("freedoom2"), log.report) ||
        !open.resources.add_bytes(wad_bytes(lumps), log.report)) {
        throw std::runtime_error(log.text());
    }
    return source_of(need(import_doom_map(std::move(open), log.report)));
}

} // namespace lintel::test
