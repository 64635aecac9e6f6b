// Assigns a Doom sector to each face, and closes gaps in sectors. Sidedefs vote for a face's
// sector, by length. Where they disagree, the map's nodes decide.
#include "doom/layout.hpp"

#include "core/segment_bvh.hpp"

#include <algorithm>

namespace lintel {
namespace {

using Votes = std::map<int, double>;

int winner_of(const Votes& votes) {
    return std::ranges::max_element(votes, {}, &Votes::value_type::second)->first;
}

Votes votes_for(const DoomMap& map, const Arrangement& plan, const Face& face) {
    // A line with one sector on both sides says little about what lies outside it.
    constexpr double self_referencing_weight = 1e-3;
    Votes votes;
    for (const HalfEdge half : face.half_edges()) {
        const Segment segment = segment_of(plan, half);
        const double weight = length(segment.b - segment.a);
        bool has_sidedef = false;
        for (const LineUse use : edge_of(plan, half).uses) {
            const int sector = map.sector_of(sidedef_of(map, use, half));
            const int behind = map.sector_of(sidedef_of(map, use, twin_of(half)));
            if (sector != Layout::the_void) {
                votes[sector] += weight * (sector == behind ? self_referencing_weight : 1);
                has_sidedef = true;
            }
        }
        if (!has_sidedef) {
            votes[Layout::the_void] += weight;
        }
    }
    return votes;
}

int choose_sector(const DoomMap& map, const DoomNodes& nodes, const Face& face, Arrangement& plan) {
    const Votes votes = votes_for(map, plan, face);
    int sector = winner_of(votes);
    if (votes.size() == 1) {
        return sector;
    }
    Votes by_nodes;
    for (const Vec2 p :
         sector == Layout::the_void ? std::vector<Vec2>{} : points_inside(plan, face)) {
        const std::optional<int> answer = nodes.sector_at(p);
        if (answer && votes.contains(*answer)) {
            ++by_nodes[*answer];
        }
    }
    sector = by_nodes.empty() ? sector : winner_of(by_nodes);

    const auto name_of = [](int index) {
        return index == Layout::the_void ? "the void" : fmt::format("sector {}", index);
    };
    std::string names;
    for (const auto& vote : votes) {
        names += (names.empty() ? "" : ", ") + name_of(vote.first);
    }
    const Vec2 corner = segment_of(plan, face.loops[0][0]).a;
    plan.repairs.push_back(
        fmt::format("the sides of the area at ({:.8g}, {:.8g}) name {}; made it {}, "
                    "as {}",
                    corner.x, corner.y, names, name_of(sector),
                    by_nodes.empty() ? "most of them say" : "the map's nodes do"));
    return sector;
}

void report_openings_onto_void(const DoomMap& map, Layout& layout) {
    for (int i = 0; i < 2 * count_of(layout.plan.edges); ++i) {
        const HalfEdge half{i};
        const LineUse use = edge_of(layout.plan, half).uses[0];
        if (sidedef_of(map, use, half) == no_sidedef ||
            layout.sector_left_of(half) != Layout::the_void) {
            continue;
        }
        const bool is_a_wall = layout.sector_left_of(twin_of(half)) != Layout::the_void;
        layout.plan.repairs.push_back(
            fmt::format("line {} has a side that faces the void; {}", use.line,
                        is_a_wall ? "made the line solid" : "left it out"));
    }
}

/// A vertex where a sector's boundary stops or starts.
struct LooseEnd {
    int surplus = 0; ///< Edges that arrive, less those that leave.
    int sidedef = 0;
};

using LooseEnds = std::map<int, LooseEnd>;

std::map<int, LooseEnds> ends_of_leaking_sectors(const DoomMap& map, const Layout& layout) {
    std::map<int, LooseEnds> ends;
    for (const bool is_counting : {false, true}) {
        for (int i = 0; i < 2 * count_of(layout.plan.edges); ++i) {
            const HalfEdge half{i};
            for (const LineUse use : edge_of(layout.plan, half).uses) {
                const int sidedef = sidedef_of(map, use, half);
                const int sector = map.sector_of(sidedef);
                if (is_counting && ends.contains(sector)) {
                    --ends[sector][start_of(layout.plan, half)].surplus;
                    LooseEnd& arrival = ends[sector][start_of(layout.plan, twin_of(half))];
                    arrival = {arrival.surplus + 1, sidedef};
                } else if (sidedef != no_sidedef &&
                           layout.sector_left_of(half) == Layout::the_void &&
                           layout.sector_left_of(twin_of(half)) == Layout::the_void) {
                    ends[sector];
                }
            }
        }
    }
    return ends;
}

} // namespace

std::vector<Vec2> points_inside(const Arrangement& plan, const Face& face) {
    constexpr int grid = 12;
    std::vector<Segment> border;
    for (const HalfEdge half : face.half_edges()) {
        border.push_back(segment_of(plan, half));
    }
    Box box = box_around(border[0]);
    for (const Segment& segment : border) {
        box = box_around(box, box_around(segment));
    }
    std::vector<Vec2> points;
    for (int row = 0; row < grid; ++row) {
        for (int column = 0; column < grid; ++column) {
            const Vec2 p{lerp(box.low, box.high, (column + 0.47) / grid).x,
                         lerp(box.low, box.high, (row + 0.53) / grid).y};
            int winding = 0;
            for (const Segment& segment : border) {
                winding += winding_contribution(segment, p);
            }
            if (winding > 0) {
                points.push_back(p);
            }
        }
    }
    return points;
}

std::optional<Layout> lay_out(const DoomMap& map, const DoomNodes& nodes,
                              std::span<const Vec2> cuts) {
    std::vector<std::optional<Segment>> lines;
    lines.reserve(map.lines.size());
    for (const Linedef& line : map.lines) {
        const bool has_side = line.front != no_sidedef || line.back != no_sidedef;
        lines.push_back(has_side ? std::optional(map.segment_of(line)) : std::nullopt);
    }
    std::optional<Arrangement> plan = arrange(lines, cuts);
    if (!plan) {
        return std::nullopt;
    }
    Layout layout{std::move(*plan), {}, {}};
    layout.faces = trace_faces(layout.plan);
    for (const Face& face : layout.faces.faces) {
        layout.sector_by_face.push_back(choose_sector(map, nodes, face, layout.plan));
    }
    report_openings_onto_void(map, layout);
    return layout;
}

std::vector<std::string> close_gaps(DoomMap& map, const Layout& layout) {
    constexpr std::size_t most_ends = 256; // With more, it is not a room with a few gaps.
    std::vector<std::string> repairs;
    for (auto& [sector, ends] : ends_of_leaking_sectors(map, layout)) {
        std::erase_if(ends, [](const auto& end) { return end.second.surplus == 0; });
        if (ends.size() > most_ends) {
            continue;
        }
        for (const auto& [vertex, stop] : ends) {
            const Vec2 from = layout.plan.vertices[slot(vertex)];
            const auto start = std::ranges::min_element(ends, {}, [&](const auto& end) {
                return std::pair(end.second.surplus >= 0,
                                 length(layout.plan.vertices[slot(end.first)] - from));
            });
            if (stop.surplus <= 0 || start->second.surplus >= 0) {
                continue;
            }
            ++start->second.surplus;
            const Vec2 to = layout.plan.vertices[slot(start->first)];
            map.vertices.insert(map.vertices.end(), {to, from});
            map.lines.push_back({.from = count_of(map.vertices) - 2,
                                 .to = count_of(map.vertices) - 1,
                                 .front = stop.sidedef});
            repairs.push_back(fmt::format(
                "sector {} is not closed; added a wall from ({:.8g}, {:.8g}) to ({:.8g}, {:.8g})",
                sector, from.x, from.y, to.x, to.y));
        }
    }
    return repairs;
}

} // namespace lintel
