// Objects that stand at a point: what thing mode selects. A kind is one file, listed in
// object_kinds.cpp; picking, drawing, dragging, deleting and the inspector follow from it.
#pragma once

#include "document/fields/field.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

struct Placement {
    std::optional<SectorId> sector; ///< Nothing where the map leaves it to the position.
    Vec2 at;
    double yaw = 0;
};

/// What else the 3D view can change. A kind passes over what it lacks.
struct Posture {
    std::optional<double> z; ///< Nothing at its usual height.
    double pitch = 0;
    double roll = 0;
    double size = 1;
};

/// How far round it an object has an effect.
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
    [[nodiscard]] virtual std::optional<Posture> posture(const Map& /*map*/,
                                                         std::size_t /*index*/) const {
        return std::nullopt;
    }
    virtual void set_posture(Map& /*map*/, std::size_t /*index*/,
                             const Posture& /*posture*/) const {}

    /// As a share of the way from the floor to the ceiling.
    [[nodiscard]] virtual double usual_height() const { return 0; }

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
        return std::pair(a.kind->name(), a.index) <=> std::pair(b.kind->name(), b.index);
    }
};

std::span<const ObjectKind* const> object_kinds();

/// Every object of every kind.
std::vector<ObjectRef> objects_in(const Map& map);

/// The sector that the placement names or lies in; none if there is no such sector.
SectorIndex sector_under(const Topology& topology, const Placement& placement);

/// Of the sectors that hold the point, one on the layer that `old` had in `before`; or none.
SectorIndex new_home(const Plan& before, std::optional<SectorId> old, const Map& map,
                     const Topology& topology, Vec2 at);

/// Gives an object that is no longer in its sector the one that it is in. False if an edit has
/// taken its ground away.
bool find_ground(const Plan& before, const Map& map, const Topology& topology,
                 std::optional<SectorId>& sector, Vec2 at);

const ObjectKind& start_kind();
const ObjectKind& thing_kind();
const ObjectKind& light_kind();
const ObjectKind& decal_kind();
const ObjectKind& emitter_kind();
const ObjectKind& camera_kind();
const ObjectKind& marker_kind();

/// Each portal is two of these: its a, and then its b.
const ObjectKind& portal_end_kind();

} // namespace lintel::edit
