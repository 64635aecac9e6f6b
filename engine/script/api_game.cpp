// The course of the game: input, keys, triggers, levels, checkpoints, menus, cameras and the log.
#include "script/binding.hpp"

#include "core/text.hpp"
#include "game/triggers.hpp"

namespace lintel {
namespace {

int add_to_log(const Call& call) {
    const LuaValue name = call.argument(1, "name");
    call.host.log(name.shown(), call.count > 1 ? call.argument(2, "value").data() : Data(true));
    return 0;
}

int print_line(const Call& call) {
    std::string line;
    for (int i = 1; i <= call.count; ++i) {
        line.append(i > 1 ? "\t" : "").append(call.argument(i, "text").shown());
    }
    if (call.host.game != nullptr) {
        call.host.game->events.printed.push_back(std::move(line));
    }
    return 0;
}

bool is_down(const Call& call, const Input& input) {
    const LuaValue action = call.argument(1, "action");
    const std::string name = action.name();
    const auto button = std::ranges::find(input_buttons, name, &InputButton::name);
    if (button != input_buttons.end()) {
        return input.*button->member;
    }
    const std::vector<ActionDefinition>& actions = call.play().definitions.actions;
    if (std::ranges::count(actions, name, &ActionDefinition::name) == 0) {
        std::vector<std::string_view> known(input_buttons.size() + actions.size());
        std::ranges::transform(
            actions, std::ranges::transform(input_buttons, known.begin(), &InputButton::name).out,
            [](const ActionDefinition& other) { return std::string_view(other.name); });
        action.reject_unknown("action", known, "declare it with lintel.action");
    }
    return std::ranges::count(input.actions, name) > 0;
}

int read_axes(const Call& call) {
    const Input& input = call.play().player.last_input;
    return push_number(call.lua, input.forward) + push_number(call.lua, input.strafe);
}

int list_keys(const Call& call) {
    const std::set<std::string>& keys = call.play().player.keys;
    return push_data(call.lua, Data::list({keys.begin(), keys.end()}));
}

int give_key(const Call& call) {
    constexpr std::size_t most_keys = 4096;
    if (call.play().player.keys.size() >= most_keys) {
        throw ScriptFault(fmt::format("the player has the limit of {} keys", most_keys));
    }
    call.play().player.keys.insert(lowercase(call.argument(1, "name").shown()));
    return 0;
}

int fire_trigger(const Call& call) {
    GameState& play = call.play();
    const LuaValue name = call.argument(1, "name");
    const LuaValue by = call.argument(2, "by");
    if (!name.name().empty() && play.logic.triggers_named(name.name()).empty()) {
        name.reject_unknown("trigger", names_in(play.logic.triggers_by_name));
    }
    call.host.charge(200 * std::ssize(play.logic.triggers_named(name.name())));
    return push_flag(call.lua, fire(play, name.name(), std::nullopt,
                                    {by.exists() ? by.actor_id() : ActorId::player}));
}

int open_menu(const Call& call) {
    GameState& play = call.play();
    const LuaValue options = call.argument(1, "options");
    GameMenu menu{options["dialogue"].flag_or(false),
                  options["title"].exists() ? options["title"].shown() : "",
                  options["text"].exists() ? options["text"].shown() : "",
                  {},
                  play.next_handle++};
    const LuaValue items = options["items"];
    for (int i = 1; i <= items.count(); ++i) {
        menu.items.push_back(items.item(i).shown());
        lua_pop(call.lua, 1);
    }
    if (menu.items.empty()) {
        items.reject("must have at least one item");
    }
    play.menu = std::move(menu);
    return 0;
}

int choose_camera(const Call& call) {
    GameState& play = call.play();
    const LuaValue camera = call.argument(1, "camera");
    const LuaValue fov = call.argument(2, "fov");
    CameraCue cue{.start = play.ticks,
                  .fov = fov.exists() ? std::optional(fov.number(fov_range)) : std::nullopt};
    if (!camera.is_text()) {
        cue.fixed = camera.exists() ? std::optional(camera.eye()) : std::nullopt;
    } else if (std::ranges::count(rig_names, camera.name()) > 0) {
        cue.rig = camera.choice(rig_names, Rig::first);
    } else if (play.logic.cameras.contains(camera.name())) {
        cue.path = camera.name();
        cue.rig = play.camera.rig;
    } else {
        std::vector<std::string_view> known = names_in(play.logic.cameras);
        known.insert(known.end(), rig_names.begin(), rig_names.end());
        camera.reject_unknown("camera", known);
    }
    play.camera = std::move(cue);
    return 0;
}

int hold_view_model(const Call& call) {
    const LuaValue mesh = call.argument(1, "mesh");
    const LuaValue options = call.argument(2, "options");
    options.allow_only({"clip", "time", "offset", "yaw", "pitch"});
    ViewModel held;
    if (mesh.exists()) {
        const LuaValue clip = options["clip"];
        const LuaValue offset = options["offset"];
        held.model = model_named(call, mesh);
        held = {held.model,
                clip.exists() ? call.world().level().find_clip(held.model, clip.text())
                              : ClipIndex::none,
                options["time"].number_or(0),
                offset.exists() ? offset.vector(view_model_range) : Vec3{13, -5, -6.4},
                options["yaw"].number_or(0),
                options["pitch"].number_or(0)};
    }
    call.play().view_model = held;
    return 0;
}

int read_level(const Call& call) {
    const LoadedLevel& level = call.play().level;
    const std::vector<MapTrigger>& triggers = level.logic.triggers;
    int secrets = 0;
    int found = 0;
    call.host.charge(std::ssize(triggers));
    for (std::size_t i = 0; i < triggers.size(); ++i) {
        secrets += triggers[i].action == TriggerAction::secret ? 1 : 0;
        found += triggers[i].action == TriggerAction::secret && call.play().machinery.is_spent[i]
                     ? 1
                     : 0;
    }
    return push_data(call.lua, Data::table({{"name", level.name},
                                            {"title", level.title()},
                                            {"music", level.materials.music.contains(map_music)
                                                          ? Data(std::string(map_music))
                                                          : Data()},
                                            {"skill", level.choice.skill},
                                            {"monsters", level.choice.has_monsters},
                                            {"portal_gun", level.start.portal_gun ||
                                                               level.choice.gives_portal_gun},
                                            {"secrets", secrets},
                                            {"secrets_found", found}}));
}

constexpr std::array functions_of_the_game{
    Function{"log", add_to_log, 100},
    Function{"engine.print", print_line, 1000},
    Function{"ticks", [](const Call& call) { return push_tidy(call.lua, call.play().ticks); }, 1},
    Function{"level", read_level},
    Function{"input.held",
             [](const Call& call) {
                 return push_flag(call.lua, is_down(call, call.play().player.last_input));
             }},
    Function{"input.pressed",
             [](const Call& call) {
                 return push_flag(call.lua, is_down(call, call.play().player.last_input) &&
                                                !is_down(call, call.play().earlier_input));
             }},
    Function{"input.axes", read_axes},
    Function{"keys", list_keys, 100},
    Function{"has_key",
             [](const Call& call) {
                 return push_flag(
                     call.lua, call.play().player.keys.contains(call.argument(1, "name").name()));
             }},
    Function{"give_key", give_key},
    Function{"take_key",
             [](const Call& call) {
                 return push_flag(
                     call.lua, call.play().player.keys.erase(call.argument(1, "name").name()) > 0);
             }},
    Function{"fire", fire_trigger},
    Function{"has_trigger",
             [](const Call& call) {
                 return push_flag(
                     call.lua,
                     !call.play().logic.triggers_named(call.argument(1, "name").name()).empty());
             }},
    Function{"pause",
             [](const Call& call) {
                 call.play().is_paused = call.argument(1, "is_paused").flag();
                 return 0;
             }},
    Function{"set_extra_light",
             [](const Call& call) {
                 call.play().extra_light = call.argument(1, "light").integer(light_range);
                 return 0;
             }},
    Function{"say",
             [](const Call& call) {
                 call.play().say(call.argument(1, "text").shown());
                 return 0;
             }},
    Function{"message",
             [](const Call& call) {
                 return push_name(call.lua, call.play().hud_message.ticks_left > 0
                                                ? call.play().hud_message.text
                                                : std::string());
             }},
    Function{"set_status",
             [](const Call& call) {
                 const LuaValue text = call.argument(1, "text");
                 call.play().status = text.exists() ? text.shown() : "";
                 return 0;
             }},
    Function{"status", [](const Call& call) { return push_name(call.lua, call.play().status); }},
    Function{"exit",
             [](const Call& call) {
                 call.play().events.exit = call.argument(1, "map").text_or("");
                 return 0;
             }},
    Function{"restart",
             [](const Call& call) {
                 call.play().events.restarts = true;
                 return 0;
             }},
    Function{"checkpoint",
             [](const Call& call) {
                 call.play().events.is_checkpoint = true;
                 return 0;
             }},
    Function{"report_hit",
             [](const Call& call) {
                 call.play().events.hit = call.argument(1, "at").pose().eye;
                 return 0;
             }},
    Function{"engine.menu", open_menu, 200},
    Function{"in_menu",
             [](const Call& call) { return push_flag(call.lua, call.play().menu.has_value()); }},
    Function{"camera", choose_camera},
    Function{"in_cutscene",
             [](const Call& call) { return push_flag(call.lua, is_in_cutscene(call.play())); }},
    Function{"view_model", hold_view_model},
};

} // namespace

std::span<const Function> game_functions() {
    return functions_of_the_game;
}

} // namespace lintel
