// Splits portal lines into matching pieces and links them. Positions along a portal are measured
// from the source's start, and from the target's end.
#include "doom/portals.hpp"

#include "map/validate.hpp"

#include <algorithm>

namespace lintel {
namespace {

using Fronts = std::map<int, std::vector<HalfEdge>>;

/// The pieces of each portal line's front.
Fronts fronts_of(const Layout& layout, std::span<const LinePortal> portals) {
    Fronts fronts;
    for (const LinePortal& portal : portals) {
        fronts[portal.source];
        fronts[portal.target];
    }
    for (int i = 0; i < 2 * count_of(layout.plan.edges); ++i) {
        for (const LineUse use : edge_of(layout.plan, HalfEdge{i}).uses) {
            if (fronts.contains(use.line) && shows_front(use, HalfEdge{i}) &&
                layout.sector_left_of(HalfEdge{i}) != Layout::the_void) {
                fronts[use.line].push_back(HalfEdge{i});
            }
        }
    }
    return fronts;
}

/// The two lines, each from the end that the other is measured from.
std::pair<Segment, Segment> rulers_of(const DoomMap& doom, const LinePortal& portal) {
    const Segment source = doom.segment_of(doom.lines[slot(portal.source)]);
    const Segment target = doom.segment_of(doom.lines[slot(portal.target)]);
    if (portal.is_return) {
        return {{source.b, source.a}, target};
    }
    return {source, {target.b, target.a}};
}

Vec2 across(Vec2 p, Segment from, Segment to) {
    return to.a + normalized(to.b - to.a) * length(p - from.a);
}

double floor_step_of(const DoomMap& doom, const Layout& layout, HalfEdge a, HalfEdge b,
                     PortalAnchor anchor) {
    const auto rise = [&](DoomFlat DoomSector::* which) {
        const auto height = [&](HalfEdge half) {
            const DoomFlat& flat = doom.sectors[slot(layout.sector_left_of(half))].*which;
            const Segment side = segment_of(layout.plan, half);
            return flat.z + dot(flat.slope, lerp(side.a, side.b, 0.5) - flat.pivot);
        };
        return height(b) - height(a);
    };
    if (anchor == PortalAnchor::floor) {
        return 0;
    }
    return rise(&DoomSector::floor) -
           (anchor == PortalAnchor::ceiling ? rise(&DoomSector::ceiling) : 0);
}

struct Link {
    MapPortal portal;
    bool is_passable = true;
};

std::optional<MapPortal> portal_from(const DoomMap& doom, const Layout& layout, HalfEdge a,
                                     const LinePortal& portal, std::span<const HalfEdge> targets) {
    const auto [source, target] = rulers_of(doom, portal);
    const Segment entry = segment_of(layout.plan, a);
    for (const HalfEdge b : targets) {
        const Segment exit = segment_of(layout.plan, b);
        const double mismatch = length(across(entry.a, source, target) - exit.b) +
                                length(across(entry.b, source, target) - exit.a);
        if (mismatch < 4 * weld_distance && a != b) {
            const double difference = std::abs(length(entry.b - entry.a) - length(exit.b - exit.a));
            return MapPortal{side_ref_of(layout, a), side_ref_of(layout, b),
                             floor_step_of(doom, layout, a, b, portal.anchor), true,
                             difference > portal_width_tolerance};
        }
    }
    return std::nullopt;
}

} // namespace

SideRef side_ref_of(const Layout& layout, HalfEdge half) {
    return {SectorId{layout.faces.left_of(half) + 1},
            {VertexId{start_of(layout.plan, half) + 1},
             VertexId{start_of(layout.plan, twin_of(half)) + 1}}};
}

std::vector<Vec2> portal_cuts(const DoomMap& doom, const Layout& layout,
                              std::span<const LinePortal> portals) {
    const Fronts fronts = fronts_of(layout, portals);
    std::vector<Vec2> cuts;
    const auto copy_ends = [&](int line, Segment from, Segment to) {
        for (const HalfEdge half : fronts.at(line)) {
            for (const Vec2 end :
                 {segment_of(layout.plan, half).a, segment_of(layout.plan, half).b}) {
                const double along = length(end - from.a);
                if (along > weld_distance && along < length(to.b - to.a) - weld_distance) {
                    cuts.push_back(across(end, from, to));
                }
            }
        }
    };
    for (const LinePortal& portal : portals) {
        const auto [source, target] = rulers_of(doom, portal);
        copy_ends(portal.source, source, target);
        copy_ends(portal.target, target, source);
    }
    return cuts;
}

void add_portals(const DoomMap& doom, const Layout& layout, std::span<const LinePortal> portals,
                 Map& map, const Report& report) {
    const Fronts fronts = fronts_of(layout, portals);
    std::map<SideRef, Link> links;
    for (const LinePortal& portal : portals) {
        for (const HalfEdge a : fronts.at(portal.source)) {
            if (const auto found = portal_from(doom, layout, a, portal, fronts.at(portal.target))) {
                links.emplace(found->a, Link{*found, portal.is_passable});
            } else {
                report.note(0,
                            "{}: part of portal line {} has nothing opposite it on line {}; left "
                            "that part as it was",
                            doom.name, portal.source, portal.target);
            }
        }
    }
    for (MapSide& side : map.sides) {
        if (const auto link = links.find(side.where); link != links.end()) {
            side.solid.reset();
            side.blocks = !link->second.is_passable;
        }
    }
    for (const auto& [a, link] : links) {
        const auto back = links.find(link.portal.b);
        const bool is_mutual = back != links.end() && back->second.portal.b == a &&
                               back->second.portal.floor_step == -link.portal.floor_step;
        if (!is_mutual || a < link.portal.b) {
            map.portals.push_back(link.portal);
            map.portals.back().one_way = !is_mutual;
        }
    }
}

} // namespace lintel
