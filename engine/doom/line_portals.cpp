// Finds horizons and line portals. Numbers and arguments are ZDoom's and Eternity's.
#include "doom/line_portals.hpp"

#include "doom/extra_floors.hpp"
#include "doom/sector_portals.hpp"

#include <algorithm>

namespace lintel {
namespace {

// In Hexen's numbering.
constexpr int line_horizon = 9;
constexpr int line_set_portal = 156;   // Target id, own id, type, height anchor.
constexpr int linked_by_id = 4;        // Its type for two lines with one id, as in Eternity.
constexpr int line_quick_portal = 301; // Pairs by id; the argument makes it visual only.

// In Doom's numbering.
constexpr int linked_portal = 376;
constexpr int linked_portal_anchor = 377;
constexpr std::array doom_horizons{337, 450};

bool can_be_portal(const DoomMap& map, const Linedef& line) {
    const Segment segment = map.segment_of(line);
    return line.front != no_sidedef && segment.a != segment.b;
}

} // namespace

bool is_horizon(const DoomMap& map, const Linedef& line) {
    return map.specials == Specials::hexen ? line.special == line_horizon
                                           : std::ranges::count(doom_horizons, line.special) > 0;
}

bool shapes_the_map(const DoomMap& map, const Linedef& line) {
    constexpr int line_set_identification = 121;
    constexpr std::array hexen{line_set_identification, line_set_portal, line_quick_portal};
    if (is_horizon(map, line) || is_extra_floor_line(map, line) ||
        is_sector_portal_line(map, line)) {
        return true;
    }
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
        if (is_hexen && line.special == line_set_portal && line.args[2] == linked_by_id) {
            wanted = {line.id, line_set_portal};
        } else if (is_hexen && line.special == line_set_portal && line.args[0] != 0) {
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
