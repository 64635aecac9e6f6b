// Applies slope specials and finds line portals. Numbers and arguments are ZDoom's and Eternity's.
#include "doom/specials.hpp"

#include <algorithm>

namespace lintel {
namespace {

// In Hexen's numbering.
constexpr int line_horizon = 9;
constexpr int line_set_portal = 156;   // Target id, own id, type, height anchor.
constexpr int plane_align = 181;       // Floor, ceiling: 1 slopes the front, 2 the back.
constexpr int line_quick_portal = 301; // Pairs by id; the argument makes it visual only.

// In Doom's numbering.
constexpr int linked_portal = 376;
constexpr int linked_portal_anchor = 377;

void align(DoomFlat& flat, double z_at_line, Segment line, std::span<const Vec2> corners) {
    const Vec2 normal = left_of(normalized(line.b - line.a));
    const auto offset_of = [&](Vec2 p) { return dot(p - line.a, normal); };
    const Vec2 farthest =
        std::ranges::max(corners, {}, [&](Vec2 p) { return std::abs(offset_of(p)); });
    if (std::abs(offset_of(farthest)) > 1.0 / 256) {
        flat.slope = normal * ((flat.z - z_at_line) / offset_of(farthest));
        flat.pivot = farthest;
    }
}

bool can_be_portal(const DoomMap& map, const Linedef& line) {
    const Segment segment = map.segment_of(line);
    return line.front != no_sidedef && segment.a != segment.b;
}

std::vector<std::vector<Vec2>> corners_by_sector(const DoomMap& map) {
    std::vector<std::vector<Vec2>> corners(map.sectors.size());
    for (const Linedef& line : map.lines) {
        for (const int side : {line.front, line.back}) {
            if (side != no_sidedef) {
                std::vector<Vec2>& list = corners[slot(map.sector_of(side))];
                list.insert(list.end(), {map.segment_of(line).a, map.segment_of(line).b});
            }
        }
    }
    return corners;
}

} // namespace

void align_planes(DoomMap& map) {
    const std::vector<std::vector<Vec2>> corners = corners_by_sector(map);
    for (const Linedef& line : map.lines) {
        if (map.specials != Specials::hexen || line.special != plane_align ||
            line.back == no_sidedef || !can_be_portal(map, line)) {
            continue;
        }
        // An old form gives the ceiling's choice in the first argument's next two bits.
        const int floor_side = line.args[0] % 4;
        const int ceiling_side = line.args[1] % 4 != 0 ? line.args[1] % 4 : line.args[0] / 4 % 4;
        for (const auto& [side, flat] :
             {std::pair{floor_side, &DoomSector::floor}, {ceiling_side, &DoomSector::ceiling}}) {
            if (side == 1 || side == 2) {
                const std::size_t sloped = slot(map.sector_of(side == 1 ? line.front : line.back));
                const std::size_t model = slot(map.sector_of(side == 1 ? line.back : line.front));
                align(map.sectors[sloped].*flat, (map.sectors[model].*flat).z, map.segment_of(line),
                      corners[sloped]);
            }
        }
    }
}

bool is_horizon(const DoomMap& map, const Linedef& line) {
    return map.specials == Specials::hexen && line.special == line_horizon;
}

bool shapes_the_map(const DoomMap& map, const Linedef& line) {
    constexpr int line_set_identification = 121;
    constexpr std::array hexen{line_horizon, line_set_identification, line_set_portal, plane_align,
                               line_quick_portal};
    return map.specials == Specials::hexen
               ? std::ranges::count(hexen, line.special) > 0
               : line.special == linked_portal || line.special == linked_portal_anchor;
}

std::vector<LinePortal> find_line_portals(const DoomMap& map, const Report& report) {
    // Lines by id, and by id and special. Two of each are enough to find one that is not oneself.
    constexpr int any_special = -1;
    std::map<std::pair<int, int>, std::vector<int>> candidates;
    for (int i = 0; i < count_of(map.lines); ++i) {
        const Linedef& line = map.lines[slot(i)];
        if (line.id != 0 && can_be_portal(map, line)) {
            candidates[{line.id, any_special}].push_back(i);
            candidates[{line.id, line.special}].push_back(i);
        }
    }

    std::vector<LinePortal> portals;
    for (int i = 0; i < count_of(map.lines); ++i) {
        const Linedef& line = map.lines[slot(i)];
        const bool is_hexen = map.specials == Specials::hexen;
        LinePortal portal{.source = i};
        std::pair<int, int> wanted;
        if (is_hexen && line.special == line_set_portal && line.args[0] != 0) {
            wanted = {line.args[0], any_special};
            portal.is_passable = line.args[2] != 0;
            portal.anchor = static_cast<PortalAnchor>(std::clamp(line.args[3], 0, 2));
        } else if (is_hexen && line.special == line_quick_portal) {
            wanted = {line.id, line_quick_portal};
            portal.is_passable = line.args[0] == 0;
        } else if (!is_hexen &&
                   (line.special == linked_portal || line.special == linked_portal_anchor)) {
            wanted = {line.id,
                      line.special == linked_portal ? linked_portal_anchor : linked_portal};
        } else {
            continue;
        }
        const std::vector<int>& found = candidates[wanted];
        const auto target = std::ranges::find_if(found, [i](int other) { return other != i; });
        if (target == found.end() || !can_be_portal(map, line)) {
            report.warn(0,
                        "{}: line {} is a portal to id {}, which no other usable line has; left "
                        "it a wall",
                        map.name, i, wanted.first);
            continue;
        }
        portal.target = *target;
        const auto outward =
            std::ranges::lower_bound(portals, portal.target, {}, &LinePortal::source);
        portal.is_return =
            outward != portals.end() && outward->source == portal.target && outward->target == i;
        portals.push_back(portal);
    }
    return portals;
}

} // namespace lintel
