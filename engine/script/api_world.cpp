// Sectors, movers and doors.
#include "script/binding.hpp"

#include "core/text.hpp"
#include "game/machinery.hpp"
#include "game/neighbours.hpp"
#include "sim/doors.hpp"

namespace lintel {
namespace {

SectorIndex sector_with_id(const Call& call, int id) {
    const SectorIndex sector = call.world().find(SectorId{id});
    if (sector == SectorIndex::none) {
        throw ScriptFault(fmt::format("the map has no sector {}", id));
    }
    return sector;
}

SectorIndex own_sector(const Call& call) {
    return sector_with_id(call, call.argument(1, "self").handle(HandleType::sector));
}

DoorIndex door_with_id(const Call& call, int id) {
    if (slot(id) >= call.world().doors().size()) {
        throw ScriptFault("the map has no such door");
    }
    return DoorIndex{id};
}

Goal goal_in(const LuaValue& value) {
    return value.type() == LUA_TNUMBER
               ? Goal{.number = value.number()}
               : Goal{value.choice(goal_reference_names, GoalReference::start)};
}

/// A mover is a trigger's action with no trigger.
MapTrigger mover_in(const LuaValue& options) {
    options.allow_only({"ceiling", "to", "by", "speed", "wait", "back", "loop", "crush"});
    const LuaValue wait = options["wait"];
    return {.on = Activation::start,
            .action =
                options["ceiling"].flag_or(false) ? TriggerAction::ceiling : TriggerAction::floor,
            .to = goal_in(options["to"]),
            .by = options["by"].number_or(0),
            .speed = options["speed"].number_or(MapTrigger{}.speed, mover_speed_range),
            .wait = wait.exists() ? std::optional(wait.number(seconds_range)) : std::nullopt,
            .back = goal_in(options["back"]),
            .repeat = options["loop"].flag_or(false),
            .crush = options["crush"].flag_or(false)};
}

/// `target` is a tag or a sector.
int act_on(const Call& call, MapTrigger trigger, const LuaValue& target) {
    GameState& play = call.play();
    Activator cause;
    if (target.is_text()) {
        trigger.target = target.name();
        if (!play.logic.tags.contains(trigger.target)) {
            target.reject_unknown("tag", names_in(play.logic.tags));
        }
    } else {
        cause.sector = target.sector();
        if (trigger.action != TriggerAction::stop &&
            !play.logic.movable.contains(play.world.leader_of(cause.sector)) &&
            std::ranges::any_of(play.world.lights(), &Light::is_baked)) {
            throw ScriptFault("give the sector a tag, so that the lights near it are not baked");
        }
    }
    return push_flag(call.lua, run_action(play, trigger, cause));
}

int move_target(const Call& call) {
    return act_on(call, mover_in(call.argument(2, "options")), call.argument(1, "target"));
}

int stop_target(const Call& call) {
    return act_on(call, {.action = TriggerAction::stop}, call.argument(1, "target"));
}

/// Lists the handles of what has the tag.
template <auto list, HandleType type>
int list_tagged(const Call& call) {
    const auto tagged = call.play().logic.tags.find(call.argument(1, "tag").name());
    lua_newtable(call.lua);
    for (int i = 0; tagged != call.play().logic.tags.end() && i < count_of(tagged->second.*list);
         ++i) {
        const int index = static_cast<int>((tagged->second.*list)[slot(i)]);
        call.host.charge(5);
        call.host.push_handle(type, type == HandleType::sector
                                        ? number_of(call.world().sector(SectorIndex{index}).id)
                                        : index);
        lua_rawseti(call.lua, -2, i + 1);
    }
    return 1;
}

int find_sector(const Call& call) {
    call.host.push_handle(HandleType::sector,
                          number_of(call.world().sector(call.argument(1, "id").sector()).id));
    return 1;
}

int sector_has_tag(const Call& call) {
    return push_flag(call.lua,
                     std::ranges::count(call.play().level.map->sectors[slot(own_sector(call))].tags,
                                        call.argument(2, "tag").name()) > 0);
}

int list_sector_actors(const Call& call) {
    const std::vector<Actor*> actors = actors_in(call.play(), own_sector(call));
    call.host.charge(20 * std::ssize(actors));
    return push_actors(call.lua, actors);
}

/// `heading` is 1 to open it, -1 to shut it, and 0 to turn it round.
template <int heading>
int work_door(const Call& call) {
    const DoorIndex index = door_with_id(call, call.argument(1, "self").handle(HandleType::door));
    Door& door = call.world().door(index);
    if (heading == 0) {
        toggle_door(call.world(), index);
    } else {
        door.heading = heading;
        door.is_locked = door.is_locked && heading < 0;
    }
    return 0;
}

constexpr std::array functions_of_the_world{
    Function{"sector", find_sector},
    Function{"sectors", list_tagged<&Tagged::sectors, HandleType::sector>},
    Function{"doors", list_tagged<&Tagged::doors, HandleType::door>},
    Function{"lights", list_tagged<&Tagged::lights, HandleType::light>},
    Function{"emitters", list_tagged<&Tagged::emitters, HandleType::emitter>},
    Function{"move", move_target, 1000},
    Function{"stop", stop_target, 1000},
    Function{"Sector:move", move_target, 1000},
    Function{"Sector:stop", stop_target, 1000},
    Function{"Sector:actors", list_sector_actors},
    Function{"Sector:has_tag", sector_has_tag},
    Function{"Door:open", work_door<1>},
    Function{"Door:close", work_door<-1>},
    Function{"Door:toggle", work_door<0>},
};

} // namespace

std::span<const Function> world_functions() {
    return functions_of_the_world;
}

void add_world_properties(std::vector<Property>& properties) {
    properties.push_back(
        {"Sector.id", [](const Call& call, int id) { return push_tidy(call.lua, id); }});
    for (const FlatSide which : both_flats) {
        properties.push_back(
            {fmt::format("Sector.{}", flat_names[slot(which)]), [which](const Call& call, int id) {
                 return push_tidy(call.lua,
                                  call.world().outer_flat(sector_with_id(call, id), which).z);
             }});
    }
    properties.push_back(
        {"Sector.light",
         [](const Call& call, int id) {
             return push_tidy(
                 call.lua,
                 call.world().sector(call.world().sector(sector_with_id(call, id)).top).light);
         },
         [](const Call& call, int id, const LuaValue& value) {
             run_action(call.play(),
                        {.action = TriggerAction::light, .to = {.number = value.number()}},
                        {.sector = sector_with_id(call, id)});
         }});
    properties.push_back(
        {"Sector.moving", [](const Call& call, int id) {
             const SectorIndex leader = call.world().leader_of(sector_with_id(call, id));
             return push_flag(
                 call.lua,
                 std::ranges::any_of(call.play().machinery.movers.all(), [&](const auto& entry) {
                     return call.world().leader_of(std::get<SectorIndex>(entry.first)) == leader &&
                            !entry.second.is_stopped;
                 }));
         }});
    properties.push_back({"Door.fraction", [](const Call& call, int id) {
                              return push_tidy(call.lua,
                                               call.world().door(door_with_id(call, id)).open);
                          }});
    properties.push_back({"Door.heading", [](const Call& call, int id) {
                              return push_tidy(call.lua,
                                               call.world().door(door_with_id(call, id)).heading);
                          }});
    properties.push_back(
        {"Door.key", [](const Call& call, int id) {
             return push_name(call.lua, call.world().door_definition(door_with_id(call, id)).key);
         }});
    properties.push_back({"Door.locked",
                          [](const Call& call, int id) {
                              return push_flag(call.lua,
                                               call.world().door(door_with_id(call, id)).is_locked);
                          },
                          [](const Call& call, int id, const LuaValue& value) {
                              call.world().door(door_with_id(call, id)).is_locked = value.flag();
                          }});
}

} // namespace lintel
