// Implements Script. The scripts are run twice: once as a level is loaded, for their definitions,
// and again, from the same text, for each game that is started in it.
#include "script/lua_script.hpp"

#include "core/text.hpp"
#include "doom/wad_pack.hpp"
#include "game/actors.hpp"
#include "save/save_error.hpp"
#include "script/binding.hpp"
#include "script/library.hpp"
#include "script/unused_names.hpp"

#include <utility>

namespace lintel {
namespace {

int reference_to_internal(const ScriptHost& host, const char* name) {
    host.push(host.internals);
    lua_getfield(host.lua(), -1, name);
    lua_remove(host.lua(), -2);
    return luaL_ref(host.lua(), LUA_REGISTRYINDEX);
}

void require_shipped(lua_State* lua, const char* name) {
    lua_getglobal(lua, "require");
    lua_pushstring(lua, name);
    lua_call(lua, 1, 0);
}

void run_prelude(ScriptHost& host) {
    lua_State* const lua = host.lua();
    lua_newtable(lua);
    luaL_getsubtable(lua, -1, "modules");
    open_library(lua, lua_gettop(lua));
    lua_pop(lua, 1);
    host.internals = luaL_ref(lua, LUA_REGISTRYINDEX);
    bind_api(host);

    // The player's table is there from the start, and has its kind's metatable once that is known.
    lua_newtable(lua);
    bind_kind(host, std::string(player_kind));
    host.push(host.api);
    host.push_handle(HandleType::actor, number_of(ActorId::player));
    lua_setfield(lua, -2, "player");

    host.load_shipped("prelude.lua");
    host.push(host.internals);
    lua_call(lua, 1, 0);
    host.vec_metatable = reference_to_internal(host, "Vec");
    host.pose_metatable = reference_to_internal(host, "Pose");
    host.raise = reference_to_internal(host, "raise");
}

void load_scripts(ScriptHost& host, Rules rules) {
    lua_State* const lua = host.lua();
    host.renew();
    host.run([&] {
        run_prelude(host);
        require_shipped(lua, "basics");
        if (rules != Rules::none) {
            require_shipped(lua, rules_names[slot(rules)].data());
        }
        if (!host.files.main.empty()) {
            host.load_main();
            lua_call(lua, 0, 0);
        }
        read_kinds(host);
        host.push_handle(HandleType::actor, number_of(ActorId::player));
        host.push(host.metatables[slot(HandleType::actor)]);
        lua_getfield(lua, -1, player_kind.data());
        lua_setmetatable(lua, -3);
    });
}

void push_argument(const ScriptHost& host, const Argument& argument) {
    lua_State* const lua = host.lua();
    if (const auto* const id = std::get_if<ActorId>(&argument)) {
        host.push_actor(*id);
    } else if (const auto* const whole = std::get_if<int>(&argument)) {
        lua_pushinteger(lua, *whole);
    } else if (const auto* const number = std::get_if<double>(&argument)) {
        push_tidy(lua, *number);
    } else if (const auto* const text = std::get_if<std::string_view>(&argument)) {
        text->empty() ? lua_pushnil(lua) : void(push_text(lua, *text));
    } else if (const auto* const pose = std::get_if<Viewpoint>(&argument)) {
        push_pose(lua, *pose);
    } else {
        push_impact(lua, std::get<Impact>(argument));
    }
}

class LuaScript final : public Script {
public:
    explicit LuaScript(GameState& play)
        : play_(play),
          host_({play.definitions.folder, play.definitions.main, play.definitions.sources}),
          lua_(host_.lua()) {
        host_.game = &play;
        host_.declared.pack = play.definitions.pack;
        load_scripts(host_, play.level.map->rules);
        host_.run([&] {
            lua_newtable(lua_);
            lua_pushglobaltable(lua_);
            lua_setfield(lua_, -2, "_G");
            host_.push(host_.internals);
            lua_setfield(lua_, -2, "engine");
            host_.push(host_.internals);
            lua_getfield(lua_, -1, "state");
            lua_setfield(lua_, -3, "lintel.state");
            lua_pop(lua_, 1);
            host_.heap.emplace(host_);
        });
        host_.is_loading = false;
    }

    void begin_tick() override {
        host_.renew();
        host_.run([&] { forget_cursors(lua_); });
    }

    void adopt(Actor& actor, const MapThing& thing) override {
        host_.run([&] {
            host_.push_actor(actor.id);
            const auto set = [&](const std::string& name, const Data& value) {
                push_text(lua_, name);
                push_data(lua_, value);
                lua_rawset(lua_, -3);
            };
            for (const auto& [name, value] : thing.fields) {
                set(name, actor.kind->find_field(name) != nullptr ? value : Data());
            }
            if (!thing.key.empty()) {
                set("key", thing.key);
            }
            note_callbacks(lua_, actor);
        });
    }

    void forget(ActorId id) override {
        host_.run([&] { host_.forget_handle(HandleType::actor, number_of(id)); });
    }

    Reply call(const Actor& actor, Callback callback, Arguments arguments) override {
        Reply reply;
        if (actor.has(callback) && !actor.is_removed && !host_.error()) {
            const bool is_fine = host_.run([&] {
                host_.push_handle(HandleType::actor, number_of(actor.id));
                if (lua_getfield(lua_, -1, callback_names[slot(callback)]) == LUA_TFUNCTION) {
                    lua_insert(lua_, -2);
                    reply = finish_call(arguments);
                }
            });
            if (!is_fine && !std::exchange(has_named_culprit_, true)) {
                host_.add_to_error(fmt::format(" (in {} of {} {})", callback_names[slot(callback)],
                                               actor.kind->name, number_of(actor.id)));
            }
        }
        return reply;
    }

    Reply raise(std::string_view event, Arguments arguments) override {
        Reply reply;
        const bool was_drawing =
            std::exchange(host_.is_drawing, host_.is_drawing || event == "draw");
        host_.run([&] {
            host_.push(host_.raise);
            push_text(lua_, event);
            reply = finish_call(arguments);
        });
        host_.is_drawing = was_drawing;
        return reply;
    }

    Data invoke(const Data& object, std::string_view name,
                std::span<const Data> arguments) override {
        Data result;
        refusal_ = host_.attempt([&] {
            push_member(object, name);
            const int function = lua_gettop(lua_);
            if (!object.is_nil()) {
                push_data(lua_, object);
            }
            for (const Data& argument : arguments) {
                push_data(lua_, argument);
            }
            lua_call(lua_, lua_gettop(lua_) - function, 1);
            result = LuaValue(lua_, function, name).data();
        });
        return result;
    }

    Data get(const Data& object, std::string_view name) override {
        Data result;
        refusal_ = host_.attempt([&] {
            push_member(object, name);
            result = LuaValue(lua_, lua_gettop(lua_), name).data();
        });
        return result;
    }

    bool set(const Data& object, std::string_view name, const Data& value) override {
        refusal_ = host_.attempt([&] {
            const std::size_t dot = name.rfind('.');
            push_member(object, name.substr(0, dot == std::string_view::npos ? 0 : dot));
            push_data(lua_, value);
            lua_setfield(lua_, -2, std::string(name.substr(dot + 1)).c_str());
        });
        return !refusal_;
    }

    [[nodiscard]] std::string refusal() const override { return refusal_.value_or(""); }

    Data save(const Report& report) override {
        Data saved;
        inspect(report, [&](Heap& heap) { saved = heap.save_changes(report); });
        if (saved.type == Data::Type::table) {
            saved.add("random", static_cast<std::int64_t>(host_.random_state));
        }
        return saved;
    }

    void restore(const Data& saved, bool is_lenient) override {
        require_in_save(saved.type == Data::Type::table, "the scripts' state");
        host_.random_state = static_cast<std::uint64_t>(saved["random"].integer);
        change([&](Heap& heap) {
            // The map's actors were given tables as the level was set up, and have their own saved.
            play_.actors.for_each([&](const Actor& actor) {
                if (!actor.is_player()) {
                    host_.forget_handle(HandleType::actor, number_of(actor.id));
                }
            });
            heap.restore_changes(saved, is_lenient);
        });
    }

    Data pack(const Report& report) override {
        Data packed;
        inspect(report, [&](Heap& heap) {
            lua_newtable(lua_);
            host_.push(host_.internals);
            lua_getfield(lua_, -1, "state");
            lua_rawseti(lua_, -3, 1);
            lua_pop(lua_, 1);
            host_.push_handle(HandleType::actor, number_of(ActorId::player));
            lua_rawseti(lua_, -2, 2);
            packed = heap.pack(report);
        });
        return packed;
    }

    void unpack(const Data& packed) override {
        change([&](Heap& heap) { heap.unpack(packed); });
    }

    [[nodiscard]] const std::optional<Message>& error() const override { return host_.error(); }

private:
    /// The function and its first argument are on the stack.
    Reply finish_call(Arguments arguments) {
        for (const Argument& argument : arguments) {
            push_argument(host_, argument);
        }
        lua_call(lua_, 1 + count_of(arguments), 1);
        const bool is_number =
            lua_type(lua_, -1) == LUA_TNUMBER && !std::isnan(lua_tonumber(lua_, -1));
        return {lua_toboolean(lua_, -1) != 0,
                is_number ? std::optional(lua_tonumber(lua_, -1)) : std::nullopt};
    }

    /// `path` may have dots, and may be empty for the object itself.
    void push_member(const Data& object, std::string_view path) {
        object.is_nil() ? host_.push(host_.api) : static_cast<void>(push_data(lua_, object));
        for (std::size_t start = 0; start < path.size();) {
            const std::size_t end = std::min(path.find('.', start), path.size());
            lua_getfield(lua_, -1, std::string(path.substr(start, end - start)).c_str());
            lua_remove(lua_, -2);
            start = end + 1;
        }
    }

    /// It works even after an error, so that mending a script loses nothing.
    void inspect(const Report& report, FunctionRef<void(Heap&)> work) {
        const std::optional<std::string> failure =
            host_.heap ? host_.attempt_regardless([&] { work(*host_.heap); })
                       : "the scripts have not loaded";
        if (failure) {
            report.error(0, "the scripts' state cannot be saved: {}", *failure);
        }
    }

    /// Lua would swallow a SaveError, so it is carried round.
    void change(FunctionRef<void(Heap&)> work) {
        std::optional<std::string> damage;
        const std::optional<std::string> failure = host_.attempt([&] {
            try {
                work(host_.heap.value());
                play_.actors.for_each([&](Actor& actor) {
                    host_.push_actor(actor.id);
                    note_callbacks(lua_, actor);
                    lua_pop(lua_, 1);
                });
            } catch (const SaveError& error) {
                damage = error.what();
            }
        });
        if (damage || failure) {
            throw SaveError(damage ? *damage : "the scripts have failed: " + failure.value_or(""));
        }
    }

    GameState& play_;
    ScriptHost host_;
    lua_State* lua_;
    std::optional<std::string> refusal_;
    bool has_named_culprit_ = false;
};

/// A title's music and font are known only once all the scripts have run.
void check_game_info(const Definitions& declared, const Report& report) {
    const GameInfo& game = declared.game;
    const auto check = [&](std::string_view what, const std::string& name, bool is_known) {
        if (!name.empty() && !is_known) {
            report.about(game.file).error(game.line, "lintel.game: there is no {} {}", what,
                                          quote(name));
        }
    };
    check("music", game.music, declared.music.contains(game.music));
    check("font", game.font, declared.fonts.contains(game.font));
}

} // namespace

std::shared_ptr<const Definitions>
read_definitions(const Map& map, const ImageSource& source, const Report& report, FileSet& files,
                 const std::optional<std::filesystem::path>& scripts) {
    const std::filesystem::path folder = scripts.value_or(source.folder);
    const std::shared_ptr<const AssetPack> pack = open_pack(map, source, report);
    if (!map.wad.empty() && !source.holds(map.wad)) {
        files.insert(source.path_of(map.wad));
    }
    std::string main = map.script;
    std::ranges::replace(main, '\\', '/');
    ScriptHost host({folder, main, {}, true});
    host.declared.pack = pack;
    load_scripts(host, map.rules);
    files.insert(host.files.tried.begin(), host.files.tried.end());
    if (const std::optional<Message>& error = host.error()) {
        report.about(error->file).add(Severity::error, error->line, error->text);
        ScriptHost bare({folder});
        bare.declared.pack = pack;
        load_scripts(bare, map.rules);
        bare.declared.is_incomplete = true;
        return std::make_shared<const Definitions>(std::move(bare.declared));
    }
    warn_of_unused_names(host, report);
    host.declared.sources = std::move(host.files.sources);
    host.declared.folder = folder;
    host.declared.main = main;
    check_game_info(host.declared, report);
    return std::make_shared<const Definitions>(std::move(host.declared));
}

void attach_script(GameState& play) {
    play.script = std::make_unique<LuaScript>(play);
    play.actors.for_each([&](Actor& actor) {
        play.script->adopt(actor, actor.thing >= 0 ? play.level.map->things[slot(actor.thing)]
                                                   : thing_of_kind(*actor.kind));
    });
}

} // namespace lintel
