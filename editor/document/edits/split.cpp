// Splits walls and merges vertices. A cut spreads through portals until every pair of joined sides
// is cut alike.
#include "document/edits/split.hpp"

#include "asset/builtin.hpp"
#include "document/edits/slabs.hpp"
#include "map/uses.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

/// Cuts this near are the same cut, as seen from the two sides of a portal.
constexpr double same_cut = 1.0 / 4096;

/// How far a texture can shift along a wall and look the same; nothing if that depends on its
/// image.
std::optional<double> repeat_of(const Map& map, const std::string& material) {
    if (material.starts_with('#') || material == sky_material || material == no_material) {
        return 0;
    }
    const auto own = map.materials.find(material);
    if (own == map.materials.end()) {
        return builtin_repeat;
    }
    return own->second.image.empty() ? std::optional(builtin_repeat * own->second.scale)
                                     : std::nullopt;
}

/// Keeps a limited portal's opening in place, though the floor that it is measured from has risen.
void keep_opening(MapPortal& portal, double rise) {
    if (portal.lift != 0) {
        portal.lift = tidy(portal.lift - rise);
    } else if (portal.height) {
        portal.height =
            std::clamp(tidy(*portal.height - rise), extent_range.low, extent_range.high);
    }
}

class Splitter {
public:
    explicit Splitter(Map& map) : map_(map), finder_(map) {}

    void run(std::span<const Cut> cuts) {
        for (const Cut& cut : cuts) {
            add(cut.wall, position_of(map_, cut.vertex), cut.vertex);
        }
        spread();
        if (std::ranges::any_of(map_.doors,
                                [&](const MapDoor& door) { return is_cut(door.where.wall); })) {
            throw Refusal("That would split a wall that has a door in it.");
        }
        split_portals();
        split_styles();
        for (MapSector& sector : map_.sectors) {
            split_loops(sector);
        }
    }

private:
    void add(Wall wall, Vec2 at, std::optional<VertexId> vertex) {
        std::vector<VertexId>& cuts = cuts_[undirected(wall)];
        const auto is_same = [&](VertexId other) {
            return vertex ? other == vertex : length(position_of(map_, other) - at) < same_cut;
        };
        if (std::ranges::none_of(cuts, is_same)) {
            cuts.push_back(vertex ? *vertex : add_vertex(map_, at));
            fresh_.push_back({undirected(wall), cuts.back()});
        }
    }

    void spread() {
        std::multimap<Wall, std::pair<Wall, Wall>> joined;
        for (const MapPortal& portal : map_.portals) {
            const std::optional<SideRef> a = finder_.find(portal.a);
            const std::optional<SideRef> b = finder_.find(portal.b);
            if (a && b) {
                joined.emplace(undirected(a->wall), std::pair(a->wall, b->wall));
                joined.emplace(undirected(b->wall), std::pair(b->wall, a->wall));
            }
        }
        while (!fresh_.empty()) {
            const Cut cut = fresh_.back();
            fresh_.pop_back();
            const auto [first, end] = joined.equal_range(cut.wall);
            for (auto entry = first; entry != end; ++entry) {
                const auto [here, there] = entry->second;
                const double fraction =
                    nearest_fraction(segment_of(map_, here), position_of(map_, cut.vertex));
                const Segment far = segment_of(map_, there);
                add(there, lerp(far.b, far.a, fraction), std::nullopt);
            }
        }
    }

    /// The walls that `wall` was split into, in order from its start.
    [[nodiscard]] std::vector<Wall> pieces_of(Wall wall) const {
        const auto found = cuts_.find(undirected(wall));
        if (found == cuts_.end()) {
            return {wall};
        }
        std::vector<VertexId> stops = found->second;
        std::ranges::sort(stops, {}, [&](VertexId id) {
            return nearest_fraction(segment_of(map_, wall), position_of(map_, id));
        });
        stops.push_back(wall.to);
        std::vector<Wall> pieces;
        pieces.reserve(stops.size());
        for (const VertexId stop : stops) {
            pieces.push_back({pieces.empty() ? wall.from : pieces.back().to, stop});
        }
        return pieces;
    }

    [[nodiscard]] bool is_cut(Wall wall) const { return cuts_.contains(undirected(wall)); }

    [[nodiscard]] double floor_under(const SideRef& side) const {
        const Segment segment = segment_of(map_, side.wall);
        const MapSector& sector = sector_in(map_, side.sector);
        return height_at(map_, sector, sector.floor, lerp(segment.a, segment.b, 0.5));
    }

    void split_portals() {
        std::vector<MapPortal> result;
        for (const MapPortal& portal : map_.portals) {
            const std::optional<SideRef> a = finder_.find(portal.a);
            const std::optional<SideRef> b = finder_.find(portal.b);
            if (!a || !b || !is_cut(a->wall)) {
                result.push_back(portal);
                continue;
            }
            const std::vector<Wall> entries = pieces_of(a->wall);
            const std::vector<Wall> exits = pieces_of(b->wall.reversed());
            if (entries.size() != exits.size()) {
                throw Refusal("That would cut a portal into slivers.");
            }
            const double scale =
                length(segment_of(map_, b->wall)) / length(segment_of(map_, a->wall));
            for (std::size_t i = 0; i < entries.size(); ++i) {
                MapPortal& piece = result.emplace_back(portal);
                piece.a = {a->sector, entries[i]};
                piece.b = {b->sector, exits[i].reversed()};

                // Floors are matched at midpoints, which on a slope are now at other heights.
                const double rise = (floor_under(piece.b) - floor_under(*b)) / scale -
                                    (floor_under(piece.a) - floor_under(*a));
                piece.floor_step = tidy(portal.floor_step + rise);
                keep_opening(piece, floor_under(piece.a) - floor_under(*a));
            }
        }
        map_.portals = std::move(result);
    }

    void add_styles(const MapSector& sector, const MapSide& style, Wall wall) {
        const std::string& inherited = style.material.empty() ? sector.material : style.material;
        for (const Wall piece : pieces_of(wall)) {
            MapSide shifted = style;
            shifted.where = {sector.id, piece};

            // A texture starts at the left end, as seen from the sector, which is the side's end.
            const double shift =
                length(segment_of(map_, {piece.to, wall.to})) / sector.texture_scale;
            if (!shifted.grate.material.empty()) {
                shifted.grate.offset.x =
                    tidy(std::fmod(shifted.grate.offset.x + shift, max_coordinate));
            }
            for (MapWallTexture& texture : shifted.parts) {
                const auto repeat =
                    repeat_of(map_, texture.material.empty() ? inherited : texture.material);
                if (repeat != 0.0 && shift > 0) {
                    const double offset = tidy(texture.offset.x + shift);
                    const double period = repeat ? *repeat * texture.scale.x : max_coordinate;
                    texture.offset.x = tidy(std::fmod(offset, period));
                }
            }
            if (shifted != MapSide{shifted.where}) {
                map_.sides.push_back(std::move(shifted));
            }
        }
    }

    void split_styles() {
        std::map<SideRef, MapSide> styles;
        std::erase_if(map_.sides, [&](const MapSide& style) {
            const auto side = is_cut(style.where.wall) ? finder_.find(style.where) : std::nullopt;
            if (side) {
                styles[*side] = style;
            }
            return side.has_value();
        });
        std::set<VertexId> ends;
        for (const auto& entry : cuts_) {
            ends.insert(entry.first.from);
        }
        for (const MapSector& sector : map_.sectors) {
            bool is_near = false;
            for_each_vertex(sector, [&](VertexId id) { is_near = is_near || ends.contains(id); });
            for (const TopologySide& side :
                 is_near ? trace_sides(map_, sector) : std::vector<TopologySide>{}) {
                if (is_cut(side.wall)) {
                    add_styles(sector, styles[{sector.id, side.wall}], side.wall);
                }
            }
        }
    }

    void split_loop(Loop& loop) const {
        for (std::size_t i = loop.size(); i-- > 0;) {
            const Wall wall{loop[i], i + 1 < loop.size() ? loop[i + 1] : loop.front()};
            if (!is_cut(wall)) {
                continue;
            }
            const std::vector<Wall> pieces = pieces_of(wall);
            for (std::size_t piece = 1; piece < pieces.size(); ++piece) {
                loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(i + piece),
                            pieces[piece].from);
            }
        }
    }

    void split_loops(MapSector& sector) const {
        split_loop(sector.outline);
        for (Loop& hole : sector.holes) {
            split_loop(hole);
        }
        std::vector<Wall> walls;
        for (const Wall wall : sector.walls) {
            std::ranges::copy(pieces_of(wall), std::back_inserter(walls));
        }
        sector.walls = std::move(walls);
    }

    Map& map_;
    SideFinder finder_;
    std::map<Wall, std::vector<VertexId>> cuts_; ///< By undirected wall.
    std::vector<Cut> fresh_;                     ///< Cuts not yet spread through portals.
};

void drop_repeats(Loop& loop) {
    loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
    if (loop.size() > 1 && loop.front() == loop.back()) {
        loop.pop_back();
    }
}

/// False if nothing is left of the sector.
bool merge_within(Map& map, MapSector& sector, const std::map<VertexId, VertexId>& keepers) {
    bool is_touched = false;
    for_each_vertex(sector, [&](VertexId id) { is_touched = is_touched || keepers.contains(id); });
    if (!is_touched) {
        return true;
    }
    pin_slopes(map, sector);
    pin_slab_slopes(map, sector);
    for_each_vertex(sector, [&](VertexId& id) { id = keepers.contains(id) ? keepers.at(id) : id; });
    drop_repeats(sector.outline);
    for (Loop& hole : sector.holes) {
        drop_repeats(hole);
    }
    std::erase_if(sector.holes, [](const Loop& hole) { return hole.size() < 3; });
    std::erase_if(sector.walls, [](Wall wall) { return wall.from == wall.to; });
    return sector.outline.size() >= 3;
}

} // namespace

void split_walls(Map& map, std::span<const Cut> cuts) {
    if (!cuts.empty()) {
        Splitter(map).run(cuts);
    }
}

VertexId split_wall(Map& map, Wall wall, Vec2 at) {
    constexpr double shortest_piece = 1.0 / 64;
    const Segment segment = segment_of(map, wall);
    const Vec2 point = nearest_point(segment, at);
    if (std::min(length(point - segment.a), length(point - segment.b)) < shortest_piece) {
        throw Refusal("There is a vertex there already.");
    }
    const Cut cut{wall, add_vertex(map, point)};
    split_walls(map, {&cut, 1});
    return cut.vertex;
}

void merge_vertices(Map& map, const std::map<VertexId, VertexId>& keepers) {
    if (keepers.empty()) {
        return;
    }
    for (std::size_t i = map.sectors.size(); i-- > 0;) {
        if (!merge_within(map, map.sectors[i], keepers)) {
            map.sectors.erase(map.sectors.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    for_each_side_ref(map, [&](SideRef& ref) {
        for (VertexId* const end : {&ref.wall.from, &ref.wall.to}) {
            *end = keepers.contains(*end) ? keepers.at(*end) : *end;
        }
    });
}

} // namespace lintel::edit
