// The fields of [[side]], and of the portals on the sides.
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

constexpr std::array<std::string_view, 3> solid_names{"as usual", "solid", "open"};

FieldGroup part_group(const FieldList<MapSide>& sides, WallPart part, bool is_in_sight) {
    const std::string key = fmt::format("side.{}", wall_part_names[slot(part)]);
    FieldList<MapWallTexture> paint =
        sides.within([part](auto& side) -> auto& { return side.parts[slot(part)]; });
    paint.then([](const MapWallTexture& changed) { check_scale(changed.scale); });
    paint
        .add_material("Material", key + ".material", &MapWallTexture::material,
                      MaterialUse::override)
        .hint = "the side's";
    paint.add("Offset", key + ".offset", &MapWallTexture::offset, coordinate_range);
    paint.add("Scale", key + ".scale", &MapWallTexture::scale, flipping_scale_range);
    paint.add_choice("Anchor", key + ".anchor", &MapWallTexture::anchor, anchor_names);
    constexpr std::array titles{"Upper part", "Middle part", "Lower part"};
    return {titles[slot(part)], std::move(paint).fields(), !is_in_sight};
}

FieldGroup grate_group(FieldList<MapSide> sides, bool is_in_sight) {
    sides.then([](MapSide& side) {
        check_scale(side.grate.scale);
        if (side.grate.material.empty()) {
            side.grate = {};
            side.grate_repeats = true;
        }
    });
    FieldList<MapWallTexture> paint = sides.within(&MapSide::grate);
    paint
        .add_material("Material", "side.grate.material", &MapWallTexture::material,
                      MaterialUse::override)
        .hint = "none";
    paint.add("Offset", "side.grate.offset", &MapWallTexture::offset, coordinate_range);
    paint.add("Scale", "side.grate.scale", &MapWallTexture::scale, flipping_scale_range);
    paint.add_choice("Anchor", "side.grate.anchor", &MapWallTexture::anchor, anchor_names);
    std::vector<Field> fields = std::move(paint).fields();
    fields.push_back(sides.add("Repeat", "side.grate.repeat", &MapSide::grate_repeats));
    return {"Grate", std::move(fields), !is_in_sight};
}

FieldGroup portal_group(const std::set<const MapPortal*>& portals) {
    std::vector<SideRef> entries;
    entries.reserve(portals.size());
    for (const MapPortal* const portal : portals) {
        entries.push_back(portal->a);
    }
    FieldList<MapPortal> list({portals.begin(), portals.end()},
                              [entries](Map& map, FunctionRef<void(MapPortal&)> visit) {
                                  for (const SideRef& entry : entries) {
                                      visit(portal_from(map, entry));
                                  }
                              });
    list.add("Floor step", "portal.floor_step", &MapPortal::floor_step, coordinate_range).step = 8;
    list.add("One way", "portal.one_way", &MapPortal::one_way);
    list.add("Scale", "portal.scale", &MapPortal::scale);
    const MapPortal& first = **portals.begin();
    return {portals.size() == 1 ? fmt::format("Portal from sector {} to {}",
                                              number_of(first.a.sector), number_of(first.b.sector))
                                : counted(portals.size(), "portal"),
            std::move(list).fields()};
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
    const FieldList<MapSide> all(styles, [sides](Map& map, FunctionRef<void(MapSide&)> visit) {
        restyle(map, sides, visit);
    });

    FieldList<MapSide> basics = all;
    Field& material =
        basics.add_material("Material", "side.material", &MapSide::material, MaterialUse::override);
    material.hint = "the sector's";
    material.cells[0].set = [sides, set = material.cells[0].set](Map& map,
                                                                 const std::string& text) {
        if (!trimmed(text).empty()) {
            reveal_side_material(map, sides);
        }
        set(map, text);
    };
    basics.add("Light", "side.light", &MapSide::light, light_change_range).step = 8;
    basics.add_choice("Wall", "side.solid", &MapSide::solid, solid_names,
                      {std::nullopt, true, false});
    basics.add("Blocks", "side.blocks", &MapSide::blocks);
    basics.add("Mirror", "side.mirror", &MapSide::mirror);
    basics.add("Scroll", "side.scroll", &MapSide::scroll, coordinate_range);

    std::vector<FieldGroup> groups = inspect_doors(plan.map(), doors_in(plan, sides));
    if (!portals.empty()) {
        groups.push_back(portal_group(portals));
    }
    groups.push_back({sides.size() == 1
                          ? fmt::format("Side of sector {}", number_of(sides.begin()->sector))
                          : counted(sides.size(), "side"),
                      std::move(basics).fields()});
    std::ranges::move(inspect_firing(plan.map(), "side.fires", all), std::back_inserter(groups));
    for (const WallPart part : {WallPart::upper, WallPart::middle, WallPart::lower}) {
        groups.push_back(part_group(all, part, has_solid == (part == WallPart::middle)));
    }
    groups.push_back(grate_group(all, !styles.front()->grate.material.empty()));
    return groups;
}

} // namespace lintel::edit
