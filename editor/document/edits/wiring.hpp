// Wiring: aims triggers at what the user points at, and builds switches and lifts.
#pragma once

#include "document/edits/basics.hpp"
#include "document/selection.hpp"
#include "map/names.hpp"

namespace lintel::edit {

/// Something that a trigger can work. Exactly one member is set.
struct WireTarget {
    std::set<SectorId> sectors;
    std::optional<std::size_t> door;
    std::optional<ObjectRef> object; ///< A light, an emitter, a marker or a camera.

    [[nodiscard]] TargetKind kind() const;
};

/// TargetKind::none for an object that no trigger can work.
TargetKind target_kind_of(ObjectRef object);

/// Gives the target a tag if it has none, and makes that the trigger's target. If the trigger's
/// action cannot work such a thing, it gets one that can.
void aim_trigger(Map& map, MapTrigger& trigger, const WireTarget& target);

/// Cuts a strip out of the side, as near to `near` as fits, and makes it a switch that fires the
/// trigger, which is added under a name of its own. `floor` is where its user stands.
SideRef add_switch(Map& map, const SideRef& side, Vec2 near, double step, double floor,
                   MapTrigger trigger);

/// The trigger that a switch should have for this target. A sector becomes a lift: it rests level
/// with the highest floor beside it, and comes down when it is called or stepped on.
MapTrigger trigger_for(Map& map, const WireTarget& target);

} // namespace lintel::edit
