// Opens shaped portals on walls, and joins whole sides. A mount is a pose at the middle of a
// portal's base, which faces out of its wall.
#include "script/binding.hpp"

#include "core/angle.hpp"
#include "game/portals.hpp"
#include "map/validate.hpp"
#include "sim/wall_mounts.hpp"

namespace lintel {
namespace {

Vec2 portal_size_in(const LuaValue& options) {
    return {options["width"].number_or(64, extent_range),
            options["height"].number_or(96, extent_range)};
}

/// Nothing if there is no wall behind the point that is `rise` of its own units over the pose.
std::optional<Mount> mount_in(const Call& call, const LuaValue& value, double rise) {
    const World& world = call.world();
    const Viewpoint pose = value.pose(LuaValue::Heights::as_given);
    const LuaValue normal = value["normal"];
    const Vec3 probe = pose.eye.position + Vec3{0, 0, rise * pose.size};
    const SideIndex side =
        wall_under(world, {storey_at(world, pose.eye.sector, probe.xy(), probe.z), probe},
                   normal.exists() ? normal.vector().xy() : direction_of(pose.yaw), pose.size);
    return side != SideIndex::none ? std::optional(Mount{side, pose.eye.position, pose.size})
                                   : std::nullopt;
}

int fit_portal(const Call& call) {
    const World& world = call.world();
    const LuaValue hit = call.argument(1, "hit");
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"width", "height", "avoid"});
    const Vec2 size = portal_size_in(options);
    const std::optional<Mount> aimed =
        hit["surface"].name() == "wall" ? mount_in(call, hit, 0) : std::nullopt;
    const std::optional<Mount> mount = aimed ? mount_near(world, *aimed, size) : std::nullopt;
    const std::optional<Mount> other =
        options["avoid"].exists() ? mount_in(call, options["avoid"], size.y / 2) : std::nullopt;
    if (!mount || !is_clear_of_apertures(world, *mount, size) ||
        (other && !are_apart(world, *mount, *other, size))) {
        return 0;
    }
    const Side& side = world.side(mount->side);
    return push_pose(call.lua, {{side.sector, mount->at},
                                angle_of(left_of(normalized(side.b - side.a))),
                                0,
                                mount->scale});
}

int is_on_a_wall(const Call& call) {
    return push_flag(
        call.lua, mount_in(call, call.argument(1, "mount"), call.argument(2, "rise").number_or(0))
                      .has_value());
}

int open_shaped_portal(const Call& call) {
    GameState& play = call.play();
    const LuaValue options = call.argument(3, "options");
    options.allow_only({"width", "height", "shape", "one_way"});
    const Vec2 size = portal_size_in(options);
    const std::optional<Mount> a = mount_in(call, call.argument(1, "a"), size.y / 2);
    const std::optional<Mount> b = mount_in(call, call.argument(2, "b"), size.y / 2);
    OpenPortal portal{options["shape"].text_or("oval"),
                      size,
                      {a.value_or(Mount{}), b.value_or(Mount{})},
                      options["one_way"].flag_or(false)};
    if (play.portals.size() >= max_open_portals) {
        throw ScriptFault(
            fmt::format("the scripts have their limit of {} open portals", max_open_portals));
    }
    const auto has_room = [&](const Mount& mount) {
        return spans_wall(play.world, mount, size) &&
               is_clear_of_apertures(play.world, mount, size);
    };
    if (!a || !b || !has_room(*a) || !has_room(*b) || !are_apart(play.world, *a, *b, size)) {
        return 0;
    }
    if (const std::string fault = fault_of_portal(play.world, portal); !fault.empty()) {
        throw ScriptFault(fault);
    }
    make_portal(play.world, play.portals[play.next_handle] = std::move(portal));
    call.host.push_handle(HandleType::portal, play.next_handle++);
    return 1;
}

int close_shaped_portal(const Call& call) {
    GameState& play = call.play();
    if (const auto portal =
            play.portals.extract(call.argument(1, "self").handle(HandleType::portal))) {
        play.world.close_portal(portal.mapped().made);
    }
    return 0;
}

int portal_holds(const Call& call) {
    const GameState& play = call.play();
    const auto portal = play.portals.find(call.argument(1, "self").handle(HandleType::portal));
    const Actor* const actor = call.argument(2, "actor").actor();
    return push_flag(call.lua,
                     portal != play.portals.end() && actor != nullptr &&
                         stands_in(play.world, play.body_of(*actor), portal->second.made));
}

/// As in a sector file: { sector = 1, wall = { 5, 6 } }.
SideIndex side_in(const Call& call, const LuaValue& value) {
    const World& world = call.world();
    const SectorIndex sector = value["sector"].sector();
    const LuaValue ends = value["wall"];
    const Wall wall{VertexId{ends.item(1).integer(id_range)},
                    VertexId{ends.item(2).integer(id_range)}};
    for (const Side& side : world.sides_of(sector)) {
        const Wall own = world.detail(world.index_of(side)).wall;
        if (own == wall || (own == Wall{wall.to, wall.from} && !world.is_free_standing(side))) {
            return world.index_of(side);
        }
    }
    throw ScriptFault(fmt::format("sector {} has no wall {}", number_of(world.sector(sector).id),
                                  to_string(wall)));
}

void check_joining(const World& world, SideIndex side, SideIndex to) {
    if (const std::string fault = fault_of_joining(world, side, to); !fault.empty()) {
        throw ScriptFault(fault);
    }
}

/// The side's old partner would otherwise lead one way into it.
void part_sides(GameState& play, SideIndex index) {
    const Side side = play.world.side(index);
    if (side.portal != PortalIndex::none && play.world.side(side.leads_to).leads_to == index) {
        rejoin(play, side.leads_to, SideIndex::none);
    }
    rejoin(play, index, SideIndex::none);
}

int connect_sides(const Call& call) {
    GameState& play = call.play();
    const SideIndex a = side_in(call, call.argument(1, "a"));
    const SideIndex b = side_in(call, call.argument(2, "b"));
    const LuaValue options = call.argument(3, "options");
    options.allow_only({"one_way"});
    const bool is_one_way = options["one_way"].flag_or(false);
    check_joining(play.world, a, b);
    part_sides(play, a);
    if (!is_one_way) {
        part_sides(play, b);
        rejoin(play, b, a);
    }
    rejoin(play, a, b);
    return 0;
}

int disconnect_side(const Call& call) {
    const SideIndex side = side_in(call, call.argument(1, "side"));
    check_joining(call.world(), side,
                  call.world().side(side).portal != PortalIndex::none
                      ? call.world().side(side).leads_to
                      : SideIndex::none);
    part_sides(call.play(), side);
    return 0;
}

constexpr std::array functions_of_portals{
    Function{"fit_portal", fit_portal, 2000},
    Function{"is_on_wall", is_on_a_wall, 100},
    Function{"open_portal", open_shaped_portal, 20000},
    Function{"Portal:close", close_shaped_portal, 5000},
    Function{"Portal:holds", portal_holds, 500},
    Function{"connect", connect_sides, 20000},
    Function{"disconnect", disconnect_side, 10000},
};

} // namespace

std::span<const Function> portal_functions() {
    return functions_of_portals;
}

} // namespace lintel
