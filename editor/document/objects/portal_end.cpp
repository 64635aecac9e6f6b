// The object kind for the ends of shaped portals.
#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/basics.hpp"
#include "document/fields/field_list.hpp"
#include "document/objects/object_kind.hpp"
#include "map/placing.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

template <class AnyMap>
auto& spot_of(AnyMap& map, std::size_t index) {
    auto& portal = map.shaped_portals[index / 2];
    return index % 2 == 0 ? portal.a : portal.b;
}

class ShapedPortalEnd final : public ObjectKind {
public:
    [[nodiscard]] std::string_view name() const override { return "Shaped portal"; }
    [[nodiscard]] Pixel color() const override { return 0xff6ec7; }
    [[nodiscard]] double radius() const override { return 8; }
    [[nodiscard]] std::size_t count(const Map& map) const override {
        return 2 * map.shaped_portals.size();
    }

    [[nodiscard]] Placement placement(const Map& map, std::size_t index) const override {
        const MapSpot& spot = spot_of(map, index);
        const MapSector* const sector = find_sector(map, spot.sector);
        const std::vector<TopologySide> sides =
            sector != nullptr ? trace_sides(map, *sector) : std::vector<TopologySide>{};
        const auto wall = std::ranges::min_element(sides, {}, [&](const TopologySide& side) {
            return distance_to(side.segment, spot.at);
        });
        return {spot.sector, spot.at,
                wall == sides.end() ? 0 : angle_of(left_of(wall->segment.b - wall->segment.a))};
    }

    void place(Map& map, std::size_t index, const Placement& placement) const override {
        MapSpot& spot = spot_of(map, index);
        spot = {placement.sector.value_or(spot.sector), placement.at, spot.lift};
    }

    [[nodiscard]] std::optional<double> height(const Map& map, std::size_t index) const override {
        const MapSpot& spot = spot_of(map, index);
        const MapSector* const sector = find_sector(map, spot.sector);
        if (sector == nullptr || trace_sides(map, *sector).empty()) {
            return std::nullopt;
        }
        return height_at(map, *sector, sector->floor, spot.at) + spot.lift;
    }

    /// The portal is erased later, by settle(), so that removing both its ends removes only one
    /// portal.
    void remove(Map& map, std::size_t index) const override {
        spot_of(map, index).sector = removed;
    }

    void settle(const Plan& before, Map& map, const Topology& topology) const override {
        for (std::size_t index = 0; index < count(map); ++index) {
            MapSpot& spot = spot_of(map, index);
            if (spot.sector == removed || side_at(topology, spot) != SideIndex::none ||
                side_at(before.topology(), spot) == SideIndex::none) {
                continue;
            }
            const SectorIndex home = new_home(before, spot.sector, map, topology, spot.at);
            if (home != SectorIndex::none) {
                spot.sector = map.sectors[slot(home)].id;
            }
            if (topology.find(spot.sector) == SectorIndex::none) {
                spot.sector = removed;
            }
        }
        std::erase_if(map.shaped_portals, [](const MapShapedPortal& portal) {
            return portal.a.sector == removed || portal.b.sector == removed;
        });
    }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        for (std::size_t& index : indices) {
            index /= 2;
        }
        indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
        FieldList<MapShapedPortal> list =
            fields_at(map, &Map::shaped_portals, std::move(indices),
                      [](const MapShapedPortal& old, MapShapedPortal& portal) {
                          if (portal.shape != old.shape) {
                              portal.outline.clear();
                          }
                          portal.shape =
                              portal.outline.empty() ? portal.shape : MapShapedPortal{}.shape;
                      });
        std::vector<Field> fields = list.add_rest().take();
        for (const auto& [end, name] :
             {std::pair(&MapShapedPortal::a, "a"), {&MapShapedPortal::b, "b"}}) {
            FieldList<MapSpot> spot = list.within(name, end);
            spot.leave_out({"sector"});
            for (Field& field : spot.add_rest().take()) {
                field.label = fmt::format("{} {}", uppercase(name), lowercase(field.label));
                fields.push_back(std::move(field));
            }
        }
        return fields;
    }

private:
    static constexpr SectorId removed{-1};
};

} // namespace

const ObjectKind& portal_end_kind() {
    static const ShapedPortalEnd kind;
    return kind;
}

} // namespace lintel::edit
