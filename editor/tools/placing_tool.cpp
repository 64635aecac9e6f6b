// Places and turns a new object. Objects snap to half the grid, so that they can stand in the
// middle of its squares.
#include "tools/placing_tool.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/slabs.hpp"
#include "tools/pick.hpp"

#include <utility>

namespace lintel::edit {

void PlacingTool::move(const Pointer& pointer) {
    constexpr double angle_step = 15;
    if (!pressed_) {
        at_ = rounded_to(pointer.at, snaps() ? snap_step(context(), pointer.shift) / 2 : 0.5);
    } else if (at_ && is_a_drag(*pressed_, pointer.at)) {
        yaw() = wrap_degrees(std::round(angle_of(pointer.at - *at_) / angle_step) * angle_step);
    }
}

void PlacingTool::press(const Pointer& pointer) {
    pressed_ = pointer.is_double ? std::nullopt : std::optional(pointer.at);
}

void PlacingTool::release(const Pointer& /*pointer*/) {
    if (!std::exchange(pressed_, std::nullopt) || !at_) {
        return;
    }
    const SectorIndex sector = sector_at(context(), *at_);
    if (sector == SectorIndex::none) {
        context().accept(fmt::format("A {} must stand in a sector.", lowercase(kind_.name())));
        return;
    }
    const Placement placement{plan().sector(sector).id, *at_, yaw()};
    const Storey storey = shown_storey(plan(), sector, *at_, context().layers.level);
    const ObjectRef placed{&kind_, kind_.count(plan().map())};
    if (context().apply("Place " + name(), [&](Map& map) {
            add(map);
            kind_.place(map, placed.index, placement);
            if (storey.number > 0) {
                put_on_storey(map, placed, storey);
            }
        })) {
        context().select({.things = {placed}});
    }
}

void PlacingTool::draw(Painter& painter) const {
    if (at_) {
        painter.ring(*at_, kind_.radius(), {colors::hovered, 2});
        painter.arrow({*at_, *at_ + direction_of(yaw()) * (2 * kind_.radius())},
                      {colors::hovered, 2});
    }
}

} // namespace lintel::edit
