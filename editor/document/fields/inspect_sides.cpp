// The inspector's fields for [[side]], and for the portals on the sides.
#include "core/text.hpp"
#include "document/edits/connect.hpp"
#include "document/edits/doors.hpp"
#include "document/edits/wall_parts.hpp"
#include "document/fields/field_list.hpp"
#include "document/fields/inspect.hpp"
#include "document/fields/inspect_triggers.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

FieldGroup part_group(const FieldList<MapSide>& sides, WallPart part, bool is_in_sight) {
    constexpr std::array titles{"Upper part", "Middle part", "Lower part"};
    FieldList<MapWallTexture> texture =
        sides.within(wall_part_names[slot(part)],
                     [part](auto& side) -> auto& { return side.parts[slot(part)]; });
    return {titles[slot(part)], texture.add_rest().take(), !is_in_sight};
}

FieldGroup grate_group(const FieldList<MapSide>& sides, bool is_in_sight) {
    FieldList<MapSide> grate(sides.objects(), sides.each(), "side.grate.", grate_schema());
    grate.then([](MapSide& side) {
        if (side.grate.material.empty()) {
            side.grate = {};
            side.grate_repeats = true;
        }
    });
    return {"Grate", grate.add_rest().take(), !is_in_sight};
}

FieldGroup portal_group(const std::set<const MapPortal*>& portals) {
    std::vector<SideRef> entries;
    entries.reserve(portals.size());
    for (const MapPortal* const portal : portals) {
        entries.push_back(portal->a);
    }
    FieldList<MapPortal> list(
        {portals.begin(), portals.end()},
        [entries](Map& map, FunctionRef<void(MapPortal&)> visit) {
            for (const SideRef& entry : entries) {
                visit(portal_from(map, entry));
            }
        },
        "portal.");
    const MapPortal& first = **portals.begin();
    return {portals.size() == 1 ? fmt::format("Portal from sector {} to {}",
                                              number_of(first.a.sector), number_of(first.b.sector))
                                : counted(portals.size(), "portal"),
            list.add_rest().take()};
}

} // namespace

std::vector<FieldGroup> inspect_sides(const Plan& plan, const std::set<SideRef>& sides) {
    std::vector<const MapSide*> styles;
    std::set<const MapPortal*> portals;
    bool has_solid = false;
    for (const SideRef& side : sides) {
        const SideIndex index = plan.topology().find(side);
        styles.push_back(&plan.style(index));
        if (plan.portal(index) != nullptr) {
            portals.insert(plan.portal(index));
        }
        has_solid = has_solid || (plan.portal(index) == nullptr && !plan.is_opening(index));
    }
    FieldList<MapSide> all(
        styles,
        [sides](Map& map, FunctionRef<void(MapSide&)> visit) { restyle(map, sides, visit); },
        "side.");
    all.leave_out({"sector", "fires"});
    Field& material = all.add("material");
    material.cells[0].set = [sides, set = material.cells[0].set](Map& map,
                                                                 const std::string& text) {
        if (!trimmed(text).empty()) {
            reveal_side_material(map, sides);
        }
        set(map, text);
    };

    std::vector<FieldGroup> groups = inspect_doors(plan.map(), doors_in(plan, sides));
    if (!portals.empty()) {
        groups.push_back(portal_group(portals));
    }
    groups.push_back({sides.size() == 1
                          ? fmt::format("Side of sector {}", number_of(sides.begin()->sector))
                          : counted(sides.size(), "side"),
                      all.add_rest().take()});
    std::ranges::move(inspect_firing(plan.map(), "side.fires", all), std::back_inserter(groups));
    for (const WallPart part : {WallPart::upper, WallPart::middle, WallPart::lower}) {
        groups.push_back(part_group(all, part, has_solid == (part == WallPart::middle)));
    }
    groups.push_back(grate_group(all, !styles.front()->grate.material.empty()));
    return groups;
}

} // namespace lintel::edit
