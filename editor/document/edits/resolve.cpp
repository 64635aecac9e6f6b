// Repairs a layer's geometry in two steps. Stitching puts one vertex wherever walls meet. Face
// assignment then decides which sector owns each face, and reshapes those whose sides have changed.
#include "document/edits/resolve.hpp"

#include "document/edits/cover.hpp"
#include "document/edits/reshape.hpp"
#include "document/edits/split.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

/// Each round of stitching may cut the far side of a portal, which may need stitching in turn.
constexpr int most_rounds = 8;

Rank rank_of(const LayerChange& change, SectorId id) {
    const auto found = change.ranks.find(id);
    return found == change.ranks.end() ? Rank::still : found->second;
}

std::vector<SectorId> sectors_in_reach(const Map& map, const LayerChange& change) {
    const Box reach = box_around({change.reach.low, change.reach.high}, weld_distance);
    std::vector<SectorId> near;
    for (const MapSector& sector : map.sectors) {
        Box box = empty_box;
        for (const VertexId id : sector.outline) {
            const MapVertex* const vertex = map.vertices.find(id);
            box = vertex != nullptr ? box_around(box, vertex->at) : box;
        }
        // A path can close off ground between sectors that are far from it.
        const bool is_near =
            meet(box, reach) || change.kind == Lines::path || change.ranks.contains(sector.id);
        if (sector.layer == change.layer && is_near && (near.empty() || near.back() != sector.id)) {
            near.push_back(sector.id);
        }
    }
    return near;
}

/// For each vertex of the graph, whether the changed lines meet something there.
std::vector<bool> find_junctions(const Cover& cover, const LayerChange& change) {
    const std::size_t count = cover.graph().vertices.size();
    std::vector<bool> is_disturbed(count);
    std::vector<bool> has_other(count, change.kind != Lines::moved);
    for (const ArrangedEdge& edge : cover.graph().edges) {
        for (const LineUse use : edge.uses) {
            const std::optional<SectorId> sector = cover.line(use).sector;
            if (!sector || rank_of(change, *sector) != Rank::carried) {
                std::vector<bool>& marks = sector ? has_other : is_disturbed;
                marks[slot(edge.from)] = true;
                marks[slot(edge.to)] = true;
            }
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        is_disturbed[i] = is_disturbed[i] && has_other[i];
    }
    return is_disturbed;
}

struct Junction {
    std::set<VertexId> vertices;
    std::set<Wall> passing;
};

/// By vertex of the graph.
std::map<int, Junction> gather_junctions(const Cover& cover, const LayerChange& change) {
    const std::vector<bool> is_junction = find_junctions(cover, change);
    std::map<int, Junction> junctions;
    for (const ArrangedEdge& edge : cover.graph().edges) {
        for (const LineUse use : edge.uses) {
            const CoverLine& line = cover.line(use);
            for (const int vertex : {edge.from, edge.to}) {
                if (!line.sector || !is_junction[slot(vertex)]) {
                    continue;
                }
                if (const std::optional<VertexId> end = cover.end_at(line, vertex)) {
                    junctions[vertex].vertices.insert(*end);
                } else {
                    junctions[vertex].passing.insert(undirected(line.wall));
                }
            }
        }
    }
    return junctions;
}

/// False if there was nothing to do.
bool stitch(Map& map, const Cover& cover, const LayerChange& change) {
    const std::map<int, Junction> junctions = gather_junctions(cover, change);
    std::map<VertexId, VertexId> keepers;
    for (const auto& [vertex, junction] : junctions) {
        for (const VertexId id : junction.vertices) {
            if (id != *junction.vertices.begin()) {
                keepers[id] = *junction.vertices.begin();
            }
        }
    }
    const auto kept = [&](VertexId id) { return keepers.contains(id) ? keepers.at(id) : id; };
    std::vector<Cut> cuts;
    for (const auto& [vertex, junction] : junctions) {
        const VertexId id = junction.vertices.empty()
                                ? add_vertex(map, cover.graph().vertices[slot(vertex)])
                                : *junction.vertices.begin();
        for (const Wall wall : junction.passing) {
            cuts.push_back({{kept(wall.from), kept(wall.to)}, id});
        }
    }
    merge_vertices(map, keepers);
    split_walls(map, cuts);
    return !keepers.empty() || !cuts.empty();
}

class FaceAssigner {
public:
    FaceAssigner(Map& map, const Cover& cover, const LayerChange& change)
        : map_(map), cover_(cover), graph_(cover.graph()), change_(change),
          holders_(cover.faces().faces.size() + 1), ids_(graph_.vertices.size()) {}

    std::set<SectorId> run() && {
        for (int face = 0; face < count_of(cover_.faces().faces); ++face) {
            holders_[slot(face + 1)] = holders_of(cover_.windings(face));
        }
        const std::optional<SectorId> fresh = claim_empty_ground();
        note_present_sides();
        for (int half = 0; half < 2 * count_of(graph_.edges); ++half) {
            for (const SectorId sector : holders(HalfEdge{half})) {
                offer(HalfEdge{half}, sector);
            }
        }
        // Sectors that moved are always listed, so that they can inherit sides that they cover.
        const bool has_changed = shapes_ != present_;
        std::erase_if(shapes_, [&](const auto& shape) {
            return shape.second == present_[shape.first] && !parted_.contains(shape.first) &&
                   !(has_changed && change_.ranks.contains(shape.first));
        });
        std::set<SectorId> made = reshape(map_, shapes_);
        std::erase_if(made, [&](SectorId id) { return id != fresh && shapes_.contains(id); });
        return made;
    }

private:
    [[nodiscard]] std::vector<SectorId> holders_of(const Windings& windings) const {
        std::vector<SectorId> holders;
        Rank best = Rank::still;
        bool is_pillar = false;
        for (const auto& [sector, winding] : windings.sectors) {
            const Rank rank = rank_of(change_, sector);
            is_pillar = is_pillar || (winding < 0 && change_.carries_pillars);
            if (winding > 0 && rank > best) {
                holders = {sector};
                best = rank;
            } else if (winding > 0 && rank == best && rank != Rank::stretched) {
                holders.push_back(sector); // If these overlap, they did before.
            }
        }
        return is_pillar && best == Rank::still ? std::vector<SectorId>{} : holders;
    }

    [[nodiscard]] const std::vector<SectorId>& holders(HalfEdge half) const {
        return holders_[slot(cover_.faces().left_of(half) + 1)];
    }

    [[nodiscard]] bool is_drawn(HalfEdge half) const {
        return change_.kind != Lines::moved &&
               std::ranges::any_of(edge_of(graph_, half).uses,
                                   [&](LineUse use) { return !cover_.line(use).sector; });
    }

    [[nodiscard]] bool parts_faces(HalfEdge half) const {
        return cover_.faces().left_of(half) != cover_.faces().left_of(twin_of(half));
    }

    [[nodiscard]] double area_of(int face) const {
        double twice = 0;
        for (const HalfEdge half : cover_.faces().faces[slot(face)].half_edges()) {
            twice += cross(segment_of(graph_, half).a, segment_of(graph_, half).b);
        }
        return twice / 2;
    }

    [[nodiscard]] std::set<int> empty_faces_drawn() const {
        std::set<int> faces;
        for (int number = 0; number < 2 * count_of(graph_.edges); ++number) {
            const HalfEdge half{number};
            const int face = cover_.faces().left_of(half);
            if (!holders(half).empty() || !is_drawn(half)) {
                continue;
            }
            const bool is_cut_off = holders(twin_of(half)).empty() && parts_faces(half);
            if (change_.kind == Lines::path ? is_cut_off : cover_.windings(face).loose != 0) {
                faces.insert(face);
            }
        }
        // A path does not fill the area that it cuts from: the outside, or most of a courtyard.
        if (faces.erase(Faces::outside) == 0 && change_.kind == Lines::path && !faces.empty()) {
            faces.erase(std::ranges::max(faces, {}, [&](int face) { return area_of(face); }));
        }
        return faces;
    }

    /// Gives the faces to one new sector, which looks like a neighbour if it has one.
    std::optional<SectorId> claim_empty_ground() {
        const std::set<int> faces = empty_faces_drawn();
        if (faces.empty()) {
            return std::nullopt;
        }
        MapSector model = plain_sector();
        double longest_border = 0;
        for (const int face : faces) {
            for (const HalfEdge half : cover_.faces().faces[slot(face)].half_edges()) {
                const double border = length(segment_of(graph_, half));
                if (!holders(twin_of(half)).empty() && border > longest_border) {
                    model = sector_in(map_, holders(twin_of(half)).front());
                    longest_border = border;
                }
            }
        }
        pin_slopes(map_, model);
        model.outline.clear();
        model.holes.clear();
        model.walls.clear();
        model.group.reset();
        model.editor_group.clear();
        model.layer = change_.layer;
        const SectorId id = add_sector(map_, std::move(model));
        for (const int face : faces) {
            holders_[slot(face + 1)] = {id};
        }
        return id;
    }

    void note_present_sides() {
        for (const ArrangedEdge& edge : graph_.edges) {
            for (const LineUse use : edge.uses) {
                const CoverLine& line = cover_.line(use);
                if (!line.sector) {
                    continue;
                }
                present_[*line.sector].insert(line.wall);
                shapes_.try_emplace(*line.sector);
                for (const int vertex : {edge.from, edge.to}) {
                    if (const std::optional<VertexId> end = cover_.end_at(line, vertex)) {
                        ids_[slot(vertex)] = end;
                    }
                }
            }
        }
    }

    VertexId id_at(int vertex) {
        std::optional<VertexId>& id = ids_[slot(vertex)];
        if (!id) {
            id = add_vertex(map_, graph_.vertices[slot(vertex)]);
        }
        return *id;
    }

    /// Makes the half-edge a side of the sector on its left, if it bounds or divides that.
    void offer(HalfEdge half, SectorId sector) {
        bool is_side = is_drawn(half) || std::ranges::count(holders(twin_of(half)), sector) == 0;
        std::optional<Wall> wall;
        for (const LineUse use : edge_of(graph_, half).uses) {
            const CoverLine& line = cover_.line(use);
            if (!line.sector) {
                continue;
            }
            // A free-standing wall that is dragged into a sector is adopted; one that is covered
            // by a sector is buried.
            is_side = is_side || (line.stands_free &&
                                  (line.sector == sector ||
                                   rank_of(change_, *line.sector) > rank_of(change_, sector)));
            if (line.stands_free && line.sector == sector && parts_faces(half) &&
                (is_drawn(half) || rank_of(change_, sector) == Rank::stretched)) {
                parted_.insert(sector);
            }
            if (line.sector == sector || !wall) {
                wall = use.forward == runs_with_edge(half) ? line.wall : line.wall.reversed();
            }
        }
        if (is_side) {
            shapes_[sector].insert(
                wall ? *wall
                     : Wall{id_at(start_of(graph_, half)), id_at(start_of(graph_, twin_of(half)))});
        }
    }

    Map& map_;
    const Cover& cover_;
    const Arrangement& graph_;
    const LayerChange& change_;
    std::vector<std::vector<SectorId>> holders_; ///< By face, the outside first.
    std::vector<std::optional<VertexId>> ids_;   ///< By vertex of the graph.
    Shapes present_;
    Shapes shapes_;
    std::set<SectorId> parted_; ///< Sectors now divided by a free-standing wall of their own.
};

} // namespace

std::set<SectorId> resolve(Map& map, const LayerChange& change) {
    const std::vector<SectorId> near = sectors_in_reach(map, change);
    const auto is_carried = [&](SectorId id) { return rank_of(change, id) == Rank::carried; };
    if (change.kind == Lines::moved && std::ranges::all_of(near, is_carried)) {
        return {};
    }
    for (int round = 0; round < most_rounds; ++round) {
        const Cover cover(map, near, change.lines);
        if (!stitch(map, cover, change)) {
            return FaceAssigner(map, cover, change).run();
        }
    }
    throw Refusal("Those lines are too tangled to sort out.");
}

} // namespace lintel::edit
