// Computes the winding numbers of a planar arrangement's faces. They are propagated from face to
// face across edges, so no point-in-polygon test is needed.
#include "document/edits/cover.hpp"

namespace lintel::edit {

Cover::Cover(const Map& map, std::span<const SectorId> sectors, std::span<const Segment> loose) {
    for (const SectorId id : sectors) {
        const MapSector* const sector = find_sector(map, id);
        for (const TopologySide& side :
             sector != nullptr ? trace_sides(map, *sector) : std::vector<TopologySide>{}) {
            lines_.push_back({side.segment, id, side.wall, side.is_free_standing()});
        }
    }
    for (const Segment& segment : loose) {
        lines_.push_back({segment});
    }
    std::vector<std::optional<Segment>> segments;
    segments.reserve(lines_.size());
    for (const CoverLine& line : lines_) {
        segments.emplace_back(line.segment);
    }
    std::optional<Arrangement> graph = arrange(segments, {}, Repairs::skip);
    if (!graph) {
        throw Refusal("Those lines are too tangled to sort out.");
    }
    graph_ = std::move(*graph);
    faces_ = trace_faces(graph_);
    wind();
}

void Cover::wind() {
    std::vector<std::vector<HalfEdge>> borders(faces_.faces.size() + 1);
    for (int half = 0; half < 2 * count_of(graph_.edges); ++half) {
        borders[slot(faces_.left_of(HalfEdge{half}) + 1)].push_back(HalfEdge{half});
    }
    windings_.resize(borders.size());
    std::vector<bool> is_known(borders.size());
    is_known[0] = true;
    for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
        const std::size_t here = waiting.back();
        waiting.pop_back();
        for (const HalfEdge half : borders[here]) {
            const std::size_t there = slot(faces_.left_of(twin_of(half)) + 1);
            if (is_known[there]) {
                continue;
            }
            is_known[there] = true;
            waiting.push_back(there);
            Windings& beyond = windings_[there] = windings_[here];
            for (const LineUse use : edge_of(graph_, half).uses) {
                const std::optional<SectorId> sector = line(use).sector;
                int& winding = sector ? beyond.sectors[*sector] : beyond.loose;
                winding += use.forward == runs_with_edge(half) ? -1 : 1;
            }
            std::erase_if(beyond.sectors, [](const auto& entry) { return entry.second == 0; });
        }
    }
}

std::optional<VertexId> Cover::end_at(const CoverLine& line, int vertex) const {
    const Vec2 point = graph_.vertices[slot(vertex)];
    const double from_start = length(line.segment.a - point);
    const double from_end = length(line.segment.b - point);
    if (std::min(from_start, from_end) > weld_distance) {
        return std::nullopt;
    }
    return from_start <= from_end ? line.wall.from : line.wall.to;
}

} // namespace lintel::edit
