// The interface to point objects, which thing mode selects. A kind is one file, listed in
// object_kinds.cpp; picking, drawing, dragging, deleting and the inspector all work through it.
#pragma once

#include "document/fields/field.hpp"
#include "document/plan.hpp"
#include <set>

namespace lintel::edit {

struct Placement {
    std::optional<SectorId> sector; ///< Nothing if the map infers it from the position.
    Vec2 at;
    double yaw = 0;
};

/// What the 3D view can change besides the Placement. A kind ignores the members that it lacks.
struct Placement3d {
    std::optional<double> z; ///< Nothing at its default height.
    double pitch = 0;
    double roll = 0;
    double size = 1;
};

/// The area round an object that it affects.
struct Influence {
    double radius = 0; ///< 0 for none.
    double cone = 0;   ///< Degrees across, about its yaw; 0 for all round.
    Pixel color = 0;
};

class ObjectKind {
public:
    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual Pixel color() const = 0;
    [[nodiscard]] virtual double radius() const = 0;

    [[nodiscard]] virtual std::size_t count(const Map& map) const = 0;
    [[nodiscard]] virtual Placement placement(const Map& map, std::size_t index) const = 0;
    [[nodiscard]] virtual Influence influence(const Map& /*map*/, std::size_t /*index*/) const {
        return {};
    }
    virtual void place(Map& map, std::size_t index, const Placement& placement) const = 0;

    /// Nothing for a kind that is not handled in 3D.
    [[nodiscard]] virtual std::optional<Placement3d> placement_3d(const Map& /*map*/,
                                                                  std::size_t /*index*/) const {
        return std::nullopt;
    }
    virtual void set_placement_3d(Map& /*map*/, std::size_t /*index*/,
                                  const Placement3d& /*placement_3d*/) const {}

    /// What picks its storey. Nothing on the lowest, at its default height.
    [[nodiscard]] virtual std::optional<double> height(const Map& map, std::size_t index) const {
        return placement_3d(map, index).value_or(Placement3d{}).z;
    }

    /// The height of an object without a z: 0 at the floor, 1 at the ceiling.
    [[nodiscard]] virtual double default_height_fraction() const { return 0; }

    /// Its `editor_group`. Some kinds cannot be in one.
    [[nodiscard]] virtual std::string_view group(const Map& /*map*/, std::size_t /*index*/) const {
        return {};
    }
    virtual void set_group(Map& /*map*/, std::size_t /*index*/, const std::string& /*name*/) const {
    }

    virtual void remove(Map& map, std::size_t index) const = 0;

    /// Runs after every edit, to keep the objects inside sectors.
    virtual void settle(const Plan& before, Map& map, const Topology& topology) const = 0;

    [[nodiscard]] virtual std::vector<Field> fields(const Map& map,
                                                    std::vector<std::size_t> indices) const = 0;

protected:
    ~ObjectKind() = default;
};

struct ObjectRef {
    const ObjectKind* kind = nullptr;
    std::size_t index = 0;

    friend bool operator==(const ObjectRef&, const ObjectRef&) = default;
    friend auto operator<=>(const ObjectRef& a, const ObjectRef& b) {
        return a.kind == b.kind ? a.index <=> b.index : a.kind->name() <=> b.kind->name();
    }
};

std::span<const ObjectKind* const> object_kinds();

/// Every object of every kind.
std::vector<ObjectRef> objects_in(const Map& map);

/// The sector that the placement names or lies in; none if there is no such sector.
SectorIndex sector_under(const Topology& topology, const Placement& placement);

bool stands_in(const Plan& plan, ObjectRef object, const std::set<SectorId>& sectors);

/// Of the sectors that hold the point, one on the layer that `old` had in `before`; or none.
SectorIndex new_home(const Plan& before, std::optional<SectorId> old, const Map& map,
                     const Topology& topology, Vec2 at);

/// Updates `sector` for an object that is no longer inside it. False if an edit has left no sector
/// under the object.
bool find_ground(const Plan& before, const Map& map, const Topology& topology,
                 std::optional<SectorId>& sector, Vec2 at);

const ObjectKind& start_kind();
const ObjectKind& thing_kind();
const ObjectKind& light_kind();
const ObjectKind& decal_kind();
const ObjectKind& emitter_kind();
const ObjectKind& camera_kind();
const ObjectKind& marker_kind();

/// Each shaped portal is two objects of this kind: its end a, and then its end b.
const ObjectKind& portal_end_kind();

/// `visit(list, kind)`, for the kinds that are stored in a list of their own.
template <class Visit>
void for_each_object_kind(const Visit& visit) {
    visit(&Map::things, thing_kind());
    visit(&Map::lights, light_kind());
    visit(&Map::decals, decal_kind());
    visit(&Map::emitters, emitter_kind());
    visit(&Map::cameras, camera_kind());
    visit(&Map::markers, marker_kind());
}

} // namespace lintel::edit
