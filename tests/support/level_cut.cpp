// Does by rote what a designer would do in an editor.
#include "support/level_cut.hpp"

#include "map/uses.hpp"
#include "map/validate.hpp"
#include "support/support.hpp"

namespace lintel::test {
namespace {

constexpr int upper_ids_from = 1'000'000;

template <class Id>
Id upper_id(Id id) {
    return Id{number_of(id) + upper_ids_from};
}

class LevelCutter {
public:
    LevelCutter(const Map& whole, double z) : whole_(whole), topology_(whole), z_(z), cut_{whole} {}

    LevelCut cut() && {
        Map& map = cut_.map;
        map.start = {};
        map.sides.clear();
        for (const auto& [id, vertex] : whole_.vertices) {
            map.vertices[upper_id(id)] = vertex;
        }
        for (int i = 0; i < count_of(whole_.sectors); ++i) {
            cut_.is_upper.push_back(whole_.sectors[slot(i)].floor.z >= z_);
            cut_.whole.push_back(SectorIndex{i});
        }
        for (int i = 0; i < count_of(whole_.sectors); ++i) {
            divide(SectorIndex{i});
        }
        for (MapSlab& slab : map.slabs) {
            slab.sector = part_with(slab.sector, slab.top.z);
        }
        const auto place = [&](auto& point) {
            point.sector =
                point.sector && point.z ? part_with(*point.sector, *point.z) : point.sector;
        };
        for_each_point_list([&](auto list, auto...) { std::ranges::for_each(map.*list, place); });
        std::ranges::for_each(map.lights, place);
        return std::move(cut_);
    }

private:
    [[nodiscard]] bool is_divided(const MapSector& sector) const {
        return sector.floor.z < z_ && z_ < sector.ceiling.z;
    }

    [[nodiscard]] SectorId part_with(SectorId id, double z) const {
        return is_divided(whole_.sectors[slot(topology_.find(id))]) && z > z_ ? upper_id(id) : id;
    }

    void divide(SectorIndex index) {
        const MapSector& sector = whole_.sectors[slot(index)];
        MapSector upper = sector;
        for_each_vertex(upper, [](VertexId& id) { id = upper_id(id); });
        if (cut_.is_upper[slot(index)]) {
            cut_.map.sectors[slot(index)] = upper;
            return style_sides(index, upper, true);
        }
        style_sides(index, sector, false);
        if (!is_divided(sector)) {
            return;
        }
        upper.id = upper_id(sector.id);
        cut_.map.sectors[slot(index)].ceiling = upper.floor = {z_, "#ff00ff"};
        cut_.map.sectors.push_back(upper);
        cut_.is_upper.push_back(true);
        cut_.whole.push_back(index);
        style_sides(index, upper, true);
        cut_.map.flat_portals.push_back(
            {{upper.id, FlatSide::floor, {upper.outline[0], upper.outline[1]}},
             {sector.id, FlatSide::ceiling, {sector.outline[0], sector.outline[1]}}});
    }

    /// Wall textures hang from the floor, which an upper part has at another height.
    void style_sides(SectorIndex index, const MapSector& part, bool is_upper) {
        const MapSector& sector = whole_.sectors[slot(index)];
        for (const TopologySide& side : topology_.sides_of(index)) {
            const auto styled = std::ranges::find_if(whole_.sides, [&](const MapSide& other) {
                return topology_.find(other.where) == topology_.find(side.wall);
            });
            MapSide style = styled != whole_.sides.end() ? *styled : MapSide{};
            style.where = {part.id, is_upper
                                        ? Wall{upper_id(side.wall.from), upper_id(side.wall.to)}
                                        : side.wall};
            for (MapWallTexture& texture : style.parts) {
                texture.offset.y += sector.floor.z - part.floor.z;
            }
            cut_.map.sides.push_back(style);
        }
    }

    const Map& whole_;
    Topology topology_;
    double z_;
    LevelCut cut_;
};

} // namespace

LevelCut cut_along_level(const Map& whole, double z) {
    return LevelCutter(whole, z).cut();
}

} // namespace lintel::test
