// The base of object kinds that are stored in a list of their own, each item with a sector, a
// position and a yaw.
#pragma once

#include "document/fields/field_list.hpp"
#include "document/objects/object_kind.hpp"

namespace lintel::edit {

template <class Point, std::vector<Point> Map::* list>
class PointKind : public ObjectKind {
public:
    [[nodiscard]] std::size_t count(const Map& map) const final { return (map.*list).size(); }

    [[nodiscard]] Placement placement(const Map& map, std::size_t index) const final {
        const Point& point = (map.*list)[index];
        return {point.sector, point.at, point.yaw};
    }

    void place(Map& map, std::size_t index, const Placement& placement) const final {
        Point& point = (map.*list)[index];
        std::tie(point.sector, point.at, point.yaw) =
            std::tie(placement.sector, placement.at, placement.yaw);
    }

    [[nodiscard]] std::optional<Placement3d> placement_3d(const Map& map,
                                                          std::size_t index) const final {
        Placement3d placement_3d;
        pair_up((map.*list)[index], placement_3d,
                [](const auto& own, auto& common, Range) { common = own; });
        return placement_3d;
    }

    void set_placement_3d(Map& map, std::size_t index,
                          const Placement3d& placement_3d) const final {
        pair_up((map.*list)[index], placement_3d,
                []<class Value>(Value& own, const Value& common, [[maybe_unused]] Range range) {
                    own = common;
                    if constexpr (std::is_same_v<Value, double>) {
                        own = std::clamp(own, range.low, range.high);
                    }
                });
    }

    [[nodiscard]] std::string_view group(const Map& map, std::size_t index) const final {
        return (map.*list)[index].editor_group;
    }

    void set_group(Map& map, std::size_t index, const std::string& name) const final {
        (map.*list)[index].editor_group = name;
    }

    void remove(Map& map, std::size_t index) const final {
        (map.*list).erase((map.*list).begin() + static_cast<std::ptrdiff_t>(index));
    }

    /// Removes each object that no longer has a sector under it.
    void settle(const Plan& before, Map& map, const Topology& topology) const override {
        std::vector<Point> kept;
        kept.reserve((map.*list).size());
        for (Point& point : map.*list) {
            if (find_ground(before, map, topology, point.sector, point.at)) {
                kept.push_back(std::move(point));
            }
        }
        map.*list = std::move(kept);
    }

protected:
    ~PointKind() = default;

    /// `amend` receives each object before and after a field changes it.
    FieldList<Point> fields_of(const Map& map, std::vector<std::size_t> indices,
                               void (*amend)(const Point&, Point&) = nullptr) const {
        FieldList<Point> fields =
            fields_at(map, list, std::move(indices), [amend](const Point& old, Point& point) {
                point.sector = point.sector ? point.sector : old.sector;
                if (amend != nullptr) {
                    amend(old, point);
                }
            });
        fields.imply("at.z",
                     [up = default_height_fraction()](const Map& edited, const Point& point) {
                         const MapSector& sector = sector_under(edited, point);
                         return std::lerp(height_at(edited, sector, sector.floor, point.at),
                                          height_at(edited, sector, sector.ceiling, point.at), up);
                     });
        return fields;
    }

    static const MapSector& sector_under(const Map& map, const Point& point) {
        const MapSector* const sector = point.sector ? find_sector(map, *point.sector) : nullptr;
        if (sector == nullptr) {
            throw Refusal("It is in no sector.");
        }
        return *sector;
    }

private:
    /// Visits each member that the point has in common with Placement3d: both values, and the
    /// range.
    static void pair_up(auto& point, auto& placement_3d, const auto& visit) {
        visit(point.z, placement_3d.z, coordinate_range);
        if constexpr (requires { point.pitch; }) {
            visit(point.pitch, placement_3d.pitch, pitch_range);
        }
        if constexpr (requires { point.roll; }) {
            visit(point.roll, placement_3d.roll, coordinate_range);
        }
        if constexpr (requires { point.scale; }) {
            visit(point.scale, placement_3d.size, scale_range);
        } else if constexpr (requires { point.radius; }) {
            visit(point.radius, placement_3d.size, extent_range);
        }
    }
};

} // namespace lintel::edit
