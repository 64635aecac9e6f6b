// What scripts declare as they load: kinds of actor, assets, actions, and the game's title.
#include "script/binding.hpp"

#include "asset/asset_pack.hpp"
#include "core/data_text.hpp"
#include "core/text.hpp"
#include "core/utf8.hpp"
#include "map/sector_file.hpp"

namespace lintel {
namespace {

Definitions& declarations_of(const Call& call) {
    if (!call.host.is_loading) {
        throw ScriptFault("it must be called at the top of a script, before the level starts");
    }
    return call.host.declared;
}

void add_need(ScriptHost& host, AssetNeed::Type type, const std::string& name) {
    const SourceLine where = host.running_line();
    host.declared.needs.push_back({type, name, where.file, where.line});
}

/// Gives the definition what it lacks of another table, but for `placeable`.
void inherit(lua_State* lua, const LuaValue& heir, const LuaValue& base) {
    base.for_each_entry([&](const LuaValue& key, const LuaValue& value) {
        lua_pushvalue(lua, key.index());
        if (lua_rawget(lua, heir.index()) == LUA_TNIL &&
            !(key.is_text() && key.text() == "placeable")) {
            lua_pushvalue(lua, key.index());
            lua_pushvalue(lua, value.index());
            lua_rawset(lua, heir.index());
        }
    });
}

void note_own_name(const Call& call, const LuaValue& name, const std::string& kind) {
    constexpr std::size_t most_names = 10'000;
    if (call.host.game == nullptr && !call.host.files.sources.empty() &&
        call.host.own_names.size() < most_names) {
        call.host.own_names.push_back({name.shown(), kind, call.host.running_line()});
    }
}

int note_event(const Call& call) {
    note_own_name(call, call.argument(1, "event"), "");
    return 0;
}

int define_actor(const Call& call) {
    declarations_of(call);
    const std::string name = lowercase(call.argument(1, "name").text());
    const LuaValue definition = call.argument(2, "definition");
    if (name.empty() || name.find('\0') != std::string::npos || definition.type() != LUA_TTABLE) {
        throw ScriptFault(
            R"(it takes a name and a table, as in lintel.actor("rat", { mesh = "rat" }))");
    }
    definition.for_each_entry([&](const LuaValue& key, const LuaValue&) {
        if (key.is_text()) {
            note_own_name(call, key, name);
        }
    });
    call.host.push(call.host.api);
    const LuaValue kinds = LuaValue(call.lua, lua_gettop(call.lua), "lintel")["kinds"];
    if (const LuaValue base_name = definition["base"]; base_name.exists()) {
        const LuaValue base = kinds[base_name.name().c_str()];
        if (!base.exists()) {
            base_name.reject_unknown(
                "kind", names_in(call.host.kind_lines),
                R"(define it first, or require the part of the rules that does, such as "standard.pickups")");
        }
        if (const LuaValue fields = definition["fields"]; fields.type() == LUA_TTABLE) {
            inherit(call.lua, fields, base["fields"]);
        }
        inherit(call.lua, definition, base);
    }
    lua_pushvalue(call.lua, definition.index());
    lua_setfield(call.lua, kinds.index(), name.c_str());
    call.host.kind_lines[name] = call.host.running_line();
    lua_settop(call.lua, 2);
    return 1;
}

/// Reads one definition as a sector file's, so that the two have the same keys and checks.
Map parse_as_map(const std::string& section, const Data& value) {
    std::vector<Message> messages;
    std::optional<Map> map =
        parse_map(fmt::format("format = 1\nstart.at = [0, 0]\nvertices = {{}}\n{} = {}\n", section,
                              toml_of(value)),
                  Report(messages, ""));
    if (!map || !messages.empty()) {
        throw ScriptFault(messages.front().text);
    }
    return std::move(*map);
}

template <class Asset>
void declare_assets(const Call& call, const char* section, AssetNeed::Type type,
                    std::map<std::string, Asset> MapSettings::* list) {
    call.argument(1, "assets")[section].for_each_entry([&](const LuaValue& key,
                                                           const LuaValue& value) {
        call.host.charge(500);
        if (key.is_text()) {
            Asset asset = (parse_as_map(section, Data::table({{key.text(), value.data()}})).*list)
                              .begin()
                              ->second;
            asset.line = call.host.running_line().line;
            (call.host.declared.assets.*list)[key.name()] = std::move(asset);
        } else if (type == AssetNeed::Type::sound) {
            const AssetPack* const pack = call.host.declared.pack.get();
            if (pack == nullptr || !pack->has(PackedType::sound, value.name())) {
                value.reject(R"(need names, as in { squeak = "squeak.wav" })");
            }
            call.host.declared.assets.sounds[value.name()] = {value.name()};
        }
        const bool is_a_file = !key.is_text() && type == AssetNeed::Type::model &&
                               value.text().find('.') != std::string::npos;
        add_need(call.host, type, is_a_file ? value.text() : (key.is_text() ? key : value).name());
    });
}

void declare_files(const Call& call, const char* section, AssetNeed::Type type,
                   std::map<std::string, std::string>& files) {
    call.argument(1, "assets")[section].for_each_entry(
        [&](const LuaValue& key, const LuaValue& value) {
            if (!key.is_text()) {
                value.reject(R"(need names, as in { name = "file" })");
            }
            files[key.name()] = value.text();
            add_need(call.host, type, key.name());
        });
}

int define_assets(const Call& call) {
    Definitions& declared = declarations_of(call);
    const LuaValue assets = call.argument(1, "assets");
    assets.allow_only(
        {"materials", "models", "sprites", "sounds", "music", "fonts", "effects", "only_for"});
    const std::size_t earlier = declared.needs.size();
    declare_assets(call, "materials", AssetNeed::Type::material, &MapSettings::materials);
    declare_assets(call, "models", AssetNeed::Type::model, &MapSettings::models);
    declare_assets(call, "sprites", AssetNeed::Type::sprite, &MapSettings::sprites);
    declare_assets(call, "sounds", AssetNeed::Type::sound, &MapSettings::sounds);
    declare_files(call, "music", AssetNeed::Type::music, declared.music);
    declare_files(call, "fonts", AssetNeed::Type::font, declared.fonts);
    assets["effects"].for_each_entry([&](const LuaValue& key, const LuaValue& value) {
        Data emitter = value.data();
        if (emitter.type != Data::Type::table || !key.is_text()) {
            value.reject("must be a named table with the keys of an emitter");
        }
        emitter.add("at", Data::list({0, 0}));
        const MapEmitter& effect = declared.effects[key.name()] =
            parse_as_map("emitter", Data::list({emitter})).emitters.at(0);
        if (!effect.picture.empty()) {
            add_need(call.host, AssetNeed::Type::material, effect.picture);
        }
    });
    const std::string only_for = assets["only_for"].name();
    for (AssetNeed& need : std::span(declared.needs).subspan(earlier)) {
        need.only_for = only_for;
    }
    return 0;
}

int note_unsupported(const Call& call) {
    constexpr std::size_t most_features = 1000;
    constexpr std::size_t longest = 80;
    std::map<std::string, std::size_t>& features = declarations_of(call).unsupported;
    const std::string name = as_utf8(call.argument(1, "feature").shown().substr(0, longest));
    ++features[features.size() < most_features || features.contains(name) ? name : "more besides"];
    return 0;
}

template <bool is_option>
int define_action(const Call& call) {
    std::vector<ActionDefinition>& actions = declarations_of(call).actions;
    const LuaValue options = call.argument(2, "options");
    is_option ? options.allow_only({"label"}) : options.allow_only({"label", "keys"});
    const SourceLine where = call.host.running_line();
    ActionDefinition action{
        call.argument(1, "name").name(), "", {}, where.file, where.line, is_option};
    if (action.name.empty() || toml_key(action.name) != action.name) {
        call.argument(1, "name").reject("must be made of letters, digits and _");
    }
    action.label = options["label"].exists() ? options["label"].shown() : action.name;
    const LuaValue keys = options["keys"];
    for (int i = 1; keys.exists() && i <= (keys.is_text() ? 1 : keys.count()); ++i) {
        action.keys.push_back((keys.is_text() ? keys : keys.item(i)).text());
    }
    if (keys.exists() && std::ranges::count(input_buttons, action.name, &InputButton::name) > 0) {
        keys.reject("cannot be given for a built-in action, which has the player's own");
    }
    if (is_option && std::ranges::count(input_buttons, action.name, &InputButton::name) > 0) {
        call.argument(1, "name").reject("is a built-in action's; call it something else");
    }
    const auto old = std::ranges::find(actions, action.name, &ActionDefinition::name);
    (old != actions.end() ? *old : actions.emplace_back()) = std::move(action);
    return 0;
}

void read_new_game_choices(const LuaValue& options, GameInfo& game) {
    if (const LuaValue skills = options["skills"]; skills.exists()) {
        if (skills.count() > skill_range.high) {
            skills.reject("must be at most five names");
        }
        game.skills.clear();
        skills.for_each_entry(
            [&](const LuaValue&, const LuaValue& name) { game.skills.push_back(name.shown()); });
    }
    if (const LuaValue episodes = options["episodes"]; episodes.exists()) {
        game.episodes.clear();
        episodes.for_each_entry([&](const LuaValue&, const LuaValue& episode) {
            episode.allow_only({"title", "map"});
            game.episodes.push_back({episode["title"].shown(), episode["map"].text()});
        });
    }
}

int define_game(const Call& call) {
    GameInfo& game = declarations_of(call).game;
    const LuaValue options = call.argument(1, "options");
    options.allow_only(
        {"id", "title", "subtitle", "image", "music", "camera", "font", "skills", "episodes"});
    read_new_game_choices(options, game);
    for (const auto& [key, text] :
         {std::pair{"title", &game.title}, {"subtitle", &game.subtitle}}) {
        *text = options[key].exists() ? options[key].shown() : *text;
    }
    for (const auto& [key, name] : {std::pair{"id", &game.id},
                                    {"image", &game.image},
                                    {"music", &game.music},
                                    {"camera", &game.camera},
                                    {"font", &game.font}}) {
        *name = options[key].exists() ? options[key].name() : *name;
    }
    const SourceLine where = call.host.running_line();
    std::tie(game.file, game.line) = std::tie(where.file, where.line);
    if (!game.id.empty() && (toml_key(game.id) != game.id || game.id.size() > 100)) {
        options["id"].reject("must be up to 100 letters, digits, - and _");
    }
    if (!game.image.empty()) {
        add_need(call.host, AssetNeed::Type::material, game.image);
    }
    return 0;
}

constexpr std::array functions_of_definitions{
    Function{"actor", define_actor, 200},
    Function{"assets", define_assets, 200},
    Function{"action", define_action<false>, 200},
    Function{"option", define_action<true>, 200},
    Function{"unsupported", note_unsupported},
    Function{"game", define_game, 200},
    Function{"engine.note_event", note_event},
    Function{"engine.is_loading",
             [](const Call& call) { return push_flag(call.lua, call.host.is_loading); }},
    Function{"engine.is_named",
             [](const Call& call) {
                 return push_flag(call.lua, !call.host.heap || call.host.heap->is_named(1));
             }},
};

} // namespace

std::span<const Function> definition_functions() {
    return functions_of_definitions;
}

} // namespace lintel
