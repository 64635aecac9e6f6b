// Reattaches outer faces, portals, doors and decals to pasted sectors, finding sides by position. A
// portal to a sector that was not copied is recreated if that end is free, as it is after a cut;
// otherwise it stays with the original.
#include "document/edits/border.hpp"

#include "document/edits/connect_flats.hpp"
#include "document/edits/solid_walls.hpp"
#include "map/flat_portals.hpp"
#include "map/placing.hpp"
#include "map/validate.hpp"

namespace lintel::edit {
namespace {

/// Welding moves a vertex by less than this.
constexpr double border_slack = 1.0 / 64;

class BorderJoiner {
public:
    BorderJoiner(Map& map, const Clip& clip, const std::map<SectorId, SectorId>& sector_ids,
                 Pasted& pasted)
        : map_(map), clip_(clip), sector_ids_(sector_ids), pasted_(pasted), plan_(map),
          border_(sides_near_paste()), tree_(segments_of_border()) {}

    void run() {
        add_faces();
        std::ranges::for_each(clip_.map.portals, [this](const MapPortal& portal) { add(portal); });
        for (const MapFlatPortal& portal : clip_.map.flat_portals) {
            add(portal);
        }
        exits_ = exits_of(map_, plan_.topology());
        std::ranges::for_each(clip_.map.doors, [this](const MapDoor& door) { add(door); });
        for (const MapShapedPortal& portal : clip_.map.shaped_portals) {
            add(portal);
        }
        for (MapDecal decal : clip_.map.decals) {
            decal.sector = sector_in_front(decal.at);
            decal.sector ? map_.decals.push_back(decal) : leave_out("decal");
        }
    }

private:
    [[nodiscard]] bool is_pasted(SideIndex side) const {
        return side != SideIndex::none && pasted_.sectors.contains(plan_.ref(side).sector);
    }

    [[nodiscard]] std::vector<SideIndex> sides_near_paste() const {
        std::vector<SideIndex> sides;
        for (const TopologySide& side : plan_.topology().sides()) {
            if (const SideIndex index = plan_.index_of(side);
                is_pasted(index) || is_pasted(plan_.back(index))) {
                sides.push_back(index);
            }
        }
        return sides;
    }

    [[nodiscard]] std::vector<Segment> segments_of_border() const {
        std::vector<Segment> segments(border_.size());
        std::ranges::transform(border_, segments.begin(),
                               [&](SideIndex side) { return plan_.side(side).segment; });
        return segments;
    }

    void leave_out(const std::string& kind) { ++pasted_.left_out[kind]; }

    /// The map's sides that a side of the clip, or an outer face, was split into.
    [[nodiscard]] std::vector<SideIndex> pieces_of(const SideRef& ref) const {
        const Segment whole = segment_of(clip_.map, ref.wall);
        std::vector<SideIndex> pieces;
        tree_.for_each_in(box_around(whole, border_slack), [&](std::size_t i) {
            const Segment piece = plan_.side(border_[i]).segment;
            if (is_pasted(border_[i]) == (ref.sector != surrounding_sector) &&
                dot(piece.b - piece.a, whole.b - whole.a) > 0 &&
                std::max(distance_to(whole, piece.a), distance_to(whole, piece.b)) < border_slack) {
                pieces.push_back(border_[i]);
            }
        });
        return pieces;
    }

    /// The map's side for `ref`; none if it is gone, or has changed.
    [[nodiscard]] SideIndex whole_side(const SideRef& ref) const {
        const auto far = clip_.far_sides.find(ref);
        if (far != clip_.far_sides.end()) {
            const SideIndex side = clip_.is_foreign ? SideIndex::none : plan_.topology().find(ref);
            const bool is_same = side != SideIndex::none && !is_pasted(side) &&
                                 plan_.side(side).segment.a == far->second.a &&
                                 plan_.side(side).segment.b == far->second.b;
            return is_same ? side : SideIndex::none;
        }
        const std::vector<SideIndex> pieces = pieces_of(ref);
        const bool is_whole = pieces.size() == 1 &&
                              length(segment_of(clip_.map, ref.wall)) <
                                  length(plan_.side(pieces[0]).segment) + portal_width_tolerance;
        return is_whole ? pieces[0] : SideIndex::none;
    }

    [[nodiscard]] std::optional<SectorId> sector_in_front(Vec2 at) const {
        std::optional<SectorId> sector;
        tree_.for_each_in(box_around(Segment{at, at}, spot_reach), [&](std::size_t i) {
            const MapSpot spot{plan_.ref(border_[i]).sector, at};
            if (!is_pasted(border_[i]) && side_at(plan_.topology(), spot) == border_[i]) {
                sector = spot.sector;
            }
        });
        return sector;
    }

    [[nodiscard]] MapSide style_for(SideIndex piece, MapSide face) const {
        const MapSector& sector = plan_.sector(plan_.side(piece).sector);
        // A texture starts at the left end, as seen from the sector, which is the side's end.
        const double shift =
            length(plan_.side(piece).segment.b - position_of(clip_.map, face.where.wall.to));
        const auto slide = [&](MapWallTexture& texture) {
            texture.offset.x =
                tidy(std::fmod(texture.offset.x + shift / sector.texture_scale, max_coordinate));
        };
        if (shift > border_slack) {
            std::ranges::for_each(face.parts, slide);
            if (!face.grate.material.empty()) {
                slide(face.grate);
            }
        }
        face.material = face.material == sector.material ? "" : face.material;
        face.fires = face.fires.empty() ? plan_.style(piece).fires : face.fires;
        face.where = plan_.ref(piece);
        return face;
    }

    void add_faces() {
        std::map<SideIndex, MapSide> styles;
        std::set<SideRef> sides;
        for (const MapSide& face : clip_.map.sides) {
            const std::vector<SideIndex> pieces = pieces_of(face.where);
            if (pieces.empty() && !face.fires.empty()) {
                leave_out("trigger");
            }
            for (const SideIndex piece : pieces) {
                styles[piece] = style_for(piece, face);
                sides.insert(plan_.ref(piece));
            }
        }
        restyle(map_, sides,
                [&](MapSide& side) { // On a damaged map, two sectors may claim one side.
                    if (const auto style = styles.find(plan_.topology().find(side.where));
                        style != styles.end()) {
                        side = style->second;
                    }
                });
    }

    [[nodiscard]] bool is_free_for_portal(SideIndex side) const {
        const MapPortal* const portal = plan_.portal(side);
        const bool leads_on =
            portal != nullptr && (!portal->one_way || plan_.topology().find(portal->a) == side);
        return !leads_on && !plan_.style(side).mirror && plan_.style(side).solid != true;
    }

    void add(MapPortal portal) {
        const SideIndex a = whole_side(portal.a);
        const SideIndex b = whole_side(portal.b);
        if (a == SideIndex::none || b == SideIndex::none || !is_free_for_portal(a) ||
            !(portal.one_way || is_free_for_portal(b))) {
            return leave_out("portal");
        }
        portal.a = plan_.ref(a);
        portal.b = plan_.ref(b);
        map_.portals.push_back(portal);
    }

    /// Renames a flat portal's end for the map. False if it has no place there.
    bool find_place(FlatRef& end) const {
        const auto own = sector_ids_.find(end.sector);
        if (own == sector_ids_.end()) {
            return !clip_.is_foreign && !pasted_.sectors.contains(end.sector);
        }
        end.sector = own->second;
        const SectorIndex sector = plan_.topology().find(end.sector);
        for (VertexId* const id : {&end.vertices.from, &end.vertices.to}) {
            const MapVertex* const vertex = clip_.map.vertices.find(*id);
            const std::optional<VertexId> pasted =
                vertex != nullptr && sector != SectorIndex::none
                    ? vertex_at(plan_.topology().sides_of(sector), vertex->at,
                                border_slack / outline_tolerance)
                    : std::nullopt;
            if (!pasted) {
                return false;
            }
            *id = *pasted;
        }
        return true;
    }

    void add(MapFlatPortal portal) {
        const auto is_taken = [&](const FlatRef& end) {
            return leads_from(portal, end) &&
                   (find_sector(map_, end.sector)->flat(end.flat).mirror ||
                    std::ranges::any_of(map_.flat_portals, [&](const MapFlatPortal& other) {
                        return leads_from(other, end);
                    }));
        };
        const bool has_place = find_place(portal.a) && find_place(portal.b) &&
                               join_flats(map_, plan_.topology(), portal).fault.empty() &&
                               !is_taken(portal.a) && !is_taken(portal.b);
        has_place ? map_.flat_portals.push_back(portal) : leave_out("portal");
    }

    void add(MapDoor door) {
        const SideIndex side = whole_side(door.where);
        const SideIndex exit = side == SideIndex::none ? side : exits_[slot(side)];
        const auto is_there = [&](const MapDoor& other) {
            const SideIndex its = plan_.topology().find(other.where);
            return other.lift == door.lift &&
                   (its == side || (its == exit && exits_[slot(exit)] == side));
        };
        if (exit == SideIndex::none || std::ranges::any_of(map_.doors, is_there) ||
            !std::ranges::binary_search(border_,
                                        clip_.far_sides.contains(door.where) ? exit : side)) {
            return leave_out("door");
        }
        door.where = plan_.ref(side);
        map_.doors.push_back(std::move(door));
    }

    /// False if the end has no place. With `must_be_free`, no other portal may have that very end.
    bool find_place(MapSpot& spot, Range extent, Range heights, bool must_be_free) const {
        const auto has_it = [&](const MapShapedPortal& other) {
            return other.a == spot || (other.b == spot && !other.one_way);
        };
        if (const auto own = sector_ids_.find(spot.sector); own != sector_ids_.end()) {
            spot.sector = own->second;
            return true;
        }
        if (spot.sector == surrounding_sector) {
            spot.sector = sector_in_front(spot.at).value_or(surrounding_sector);
        } else if (clip_.is_foreign) {
            return false;
        }
        const SideIndex side = side_at(plan_.topology(), spot);
        return side != SideIndex::none && is_on_solid_wall(plan_, side, spot, heights) &&
               fit_on(plan_.side(side).segment, spot.at, extent) &&
               !(must_be_free && std::ranges::any_of(map_.shaped_portals, has_it));
    }

    void add(MapShapedPortal portal) {
        const bool has_place =
            find_place(portal.a, extent_of(portal), heights_of(portal), true) &&
            find_place(portal.b, far_extent_of(portal),
                       Transform{.scale = portal.resize}.heights(heights_of(portal)),
                       !portal.one_way);
        has_place ? map_.shaped_portals.push_back(std::move(portal)) : leave_out("portal");
    }

    Map& map_;
    const Clip& clip_;
    const std::map<SectorId, SectorId>& sector_ids_;
    Pasted& pasted_;
    Plan plan_;                     ///< The map just after stamp().
    std::vector<SideIndex> border_; ///< The sides of the pasted sectors, and their backs. Sorted.
    SegmentBvh tree_;
    std::vector<SideIndex> exits_;
};

} // namespace

void join_border(Map& map, const Clip& clip, const std::map<SectorId, SectorId>& sector_ids,
                 Pasted& pasted) {
    BorderJoiner(map, clip, sector_ids, pasted).run();
}

} // namespace lintel::edit
