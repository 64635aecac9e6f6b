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
            side.grate_is_solid = false;
        }
    });
    return {"Grate", grate.add_rest().take(), !is_in_sight};
}

FieldGroup portal_group(const Map& map, const std::vector<std::size_t>& portals) {
    FieldList<MapPortal> list =
        fields_at(map, &Map::portals, portals, [](const MapPortal&, MapPortal&) {});
    const MapPortal& first = map.portals[portals.front()];
    return {portals.size() == 1 ? fmt::format("Portal from sector {} to {}",
                                              number_of(first.a.sector), number_of(first.b.sector))
                                : counted(portals.size(), "portal"),
            list.add_rest().take()};
}

/// The doors or the portals of one side, which are on different storeys, are edited one by one.
/// Those of several sides are edited together.
void add_linked_groups(
    const std::vector<std::size_t>& positions, bool are_apart,
    FunctionRef<std::vector<FieldGroup>(const std::vector<std::size_t>&)> inspect_some,
    std::vector<FieldGroup>& groups) {
    const std::size_t batches =
        are_apart ? positions.size() : std::min<std::size_t>(positions.size(), 1);
    for (std::size_t i = 0; i < batches; ++i) {
        for (FieldGroup& group : inspect_some(are_apart ? std::vector{positions[i]} : positions)) {
            if (i > 0) {
                group.title += fmt::format(" ({})", i + 1);
                for (Field& field : group.fields) {
                    field.key.insert(field.key.find('.'), fmt::format(".{}", i + 1));
                }
            }
            groups.push_back(std::move(group));
        }
    }
}

} // namespace

std::vector<FieldGroup> inspect_sides(const Plan& plan, const std::set<SideRef>& sides) {
    std::vector<const MapSide*> styles;
    std::set<std::size_t> portals;
    bool has_solid = false;
    for (const SideRef& side : sides) {
        const SideIndex index = plan.topology().find(side);
        styles.push_back(&plan.style(index));
        if (plan.portal(index) != nullptr) {
            portals.insert(slot(plan.portal(index) - plan.map().portals.data()));
            for (const PortalEnd& end : plan.storeys().portals_on(index)) {
                portals.insert(slot(end.portal - plan.map().portals.data()));
            }
        }
        has_solid = has_solid || (plan.portal(index) == nullptr && !plan.is_opening(index));
    }
    FieldList<MapSide> all(
        styles,
        [sides](Map& map, FunctionRef<void(MapSide&)> visit) { restyle(map, sides, visit); },
        "side.");
    all.leave_out({"sector", "fires"});
    all.add_all({"blocks_player", "blocks_drones", "blocks_shots", "blocks_noise", "passes_use",
                 "drive", "drive_mode", "drive_rest"});
    std::vector<Field> details = all.take();
    Field& material = all.add("material");
    material.cells[0].set = [sides, set = material.cells[0].set](Map& map,
                                                                 const std::string& text) {
        if (!trimmed(text).empty()) {
            reveal_side_material(map, sides);
        }
        set(map, text);
    };

    std::vector<FieldGroup> groups;
    add_linked_groups(
        doors_in(plan, sides), sides.size() == 1,
        [&](const std::vector<std::size_t>& some) { return inspect_doors(plan.map(), some); },
        groups);
    add_linked_groups(
        {portals.begin(), portals.end()}, sides.size() == 1,
        [&](const std::vector<std::size_t>& some) {
            return std::vector{portal_group(plan.map(), some)};
        },
        groups);
    groups.push_back({sides.size() == 1
                          ? fmt::format("Side of sector {}", number_of(sides.begin()->sector))
                          : counted(sides.size(), "side"),
                      all.add_rest().take()});
    std::ranges::move(inspect_firing(plan.map(), "side.fires", all), std::back_inserter(groups));
    for (const WallPart part : {WallPart::upper, WallPart::middle, WallPart::lower}) {
        groups.push_back(part_group(all, part, has_solid == (part == WallPart::middle)));
    }
    groups.push_back(grate_group(all, !styles.front()->grate.material.empty()));
    groups.push_back({"More about the side", std::move(details), true});
    return groups;
}

} // namespace lintel::edit
