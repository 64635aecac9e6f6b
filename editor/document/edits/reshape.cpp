// Traces sectors' loops from sets of sides. Sides are linked by vertex id, so sectors that only
// touch in the plane stay apart.
#include "document/edits/reshape.hpp"

#include "document/edits/slabs.hpp"
#include "map/faces.hpp"
#include "map/uses.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

struct Piece {
    Loop outline;
    std::vector<Loop> holes;
    std::vector<Wall> walls;
    double area = 0;
};

/// Largest first.
std::vector<Piece> trace_pieces(const Map& map, const std::set<Wall>& sides) {
    Arrangement graph;
    std::vector<VertexId> ids;
    std::map<VertexId, int> numbers;
    const auto number = [&](VertexId id) {
        const auto [entry, is_new] = numbers.emplace(id, count_of(ids));
        if (is_new) {
            ids.push_back(id);
            graph.vertices.push_back(position_of(map, id));
        }
        return entry->second;
    };
    for (const Wall side : sides) {
        if (side == undirected(side) || !sides.contains(side.reversed())) {
            graph.edges.push_back({number(side.from), number(side.to), {}});
        }
    }
    const auto wall_of = [&](HalfEdge half) {
        return Wall{ids[slot(start_of(graph, half))], ids[slot(start_of(graph, twin_of(half)))]};
    };

    std::vector<Piece> pieces;
    for (const Face& face : trace_faces(graph).faces) {
        if (!sides.contains(wall_of(face.loops[0][0]))) {
            continue; // The inside of a hole.
        }
        Piece& piece = pieces.emplace_back();
        for (const std::vector<HalfEdge>& halves : face.loops) {
            Loop& loop = piece.outline.empty() ? piece.outline : piece.holes.emplace_back();
            for (const HalfEdge half : halves) {
                const Segment segment = segment_of(graph, half);
                loop.push_back(wall_of(half).from);
                piece.area += cross(segment.a, segment.b) / 2;
            }
        }
        std::ranges::transform(face.loose, std::back_inserter(piece.walls), wall_of);
    }
    std::ranges::stable_sort(pieces, std::greater{}, &Piece::area);
    return pieces;
}

class Reshaper {
public:
    Reshaper(Map& map, const Shapes& shapes) : map_(map), shapes_(shapes) {}

    std::set<SectorId> run() && {
        direct_links();
        for (const auto& [id, sides] : shapes_) {
            replace(sector_in(map_, id), trace_pieces(map_, sides));
        }
        std::erase_if(map_.sectors, [&](const MapSector& sector) {
            return shapes_.contains(sector.id) && !pieces_.contains(sector.id);
        });
        rehome(map_.sides, {&MapSide::where});
        rehome(map_.portals, {&MapPortal::a, &MapPortal::b});
        rehome(map_.doors, {&MapDoor::where});
        return std::move(pieces_);
    }

private:
    struct Owner {
        SectorId was{};
        SectorId is{};
    };

    void direct_links() {
        SideFinder finder(map_);
        for_each_side_ref(map_, [&](SideRef& ref) {
            ref = shapes_.contains(ref.sector) ? finder.find(ref).value_or(ref) : ref;
        });
    }

    void replace(MapSector old, const std::vector<Piece>& pieces) {
        pin_slopes(map_, old);
        pin_slab_slopes(map_, old);
        for (const Piece& piece : pieces) {
            MapSector sector = old;
            sector.outline = piece.outline;
            sector.holes = piece.holes;
            sector.walls = piece.walls;
            if (&piece == pieces.data()) {
                sector_in(map_, old.id) = sector;
            } else {
                sector.id = add_sector(map_, sector);
                inherit(old.id, sector.id);
            }
            pieces_.insert(sector.id);
            for (const TopologySide& side : trace_sides(map_, sector)) {
                owners_[side.wall] = {old.id, sector.id};
            }
        }
    }

    /// Copies a sector's slabs and flat portals to a piece of it. The portals do not fit yet:
    /// refit_flat_portals() cuts their far ends to match.
    void inherit(SectorId whole, SectorId piece) {
        const std::span<const MapSlab> slabs = slabs_of(map_, whole);
        for (MapSlab slab : std::vector(slabs.begin(), slabs.end())) {
            slab.sector = piece;
            insert_slab(map_, std::move(slab));
        }
        for (const auto end : {&MapFlatPortal::a, &MapFlatPortal::b}) {
            for (std::size_t i = map_.flat_portals.size(); i-- > 0;) {
                if (MapFlatPortal portal = map_.flat_portals[i]; (portal.*end).sector == whole) {
                    (portal.*end).sector = piece;
                    map_.flat_portals.push_back(portal);
                }
            }
        }
    }

    /// A side that passes to another sector keeps its style or portal, unless that sector already
    /// had the same side, with one of its own.
    template <class Link>
    void rehome(std::vector<Link>& links, std::initializer_list<SideRef Link::*> ends) const {
        std::set<Wall> taken;
        for (const bool is_own_turn : {true, false}) {
            for (Link& link : links) {
                for (const auto end : ends) {
                    SideRef& ref = link.*end;
                    const auto owner =
                        shapes_.contains(ref.sector) ? owners_.find(ref.wall) : owners_.end();
                    if (owner == owners_.end()) {
                        continue;
                    }
                    if (is_own_turn && owner->second.was == ref.sector) {
                        taken.insert(ref.wall);
                        ref.sector = owner->second.is;
                    } else if (!is_own_turn && !taken.contains(ref.wall)) {
                        ref.sector = owner->second.is;
                    }
                }
            }
        }
    }

    Map& map_;
    const Shapes& shapes_;
    std::set<SectorId> pieces_;
    std::map<Wall, Owner> owners_;
};

} // namespace

std::set<SectorId> reshape(Map& map, const Shapes& shapes) {
    return shapes.empty() ? std::set<SectorId>{} : Reshaper(map, shapes).run();
}

} // namespace lintel::edit
