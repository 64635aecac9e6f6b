// Implements the public Game interface by calling the game API, as a script would. What a script
// would get an error for gives false, none or nothing here.
#include "campaign/module.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "game/actors.hpp"

namespace lintel {
namespace {

const Data the_player{ThingHandle{1}};

Data data_of(const Pose& pose) {
    return Data::table({{"sector", pose.sector},
                        {"x", pose.x},
                        {"y", pose.y},
                        {"z", pose.z},
                        {"yaw", pose.yaw},
                        {"pitch", pose.pitch}});
}

std::optional<Pose> pose_in(const Data& data) {
    if (data["sector"].is_nil()) {
        return std::nullopt;
    }
    return Pose{static_cast<int>(data["sector"].integer),
                data["x"].number,
                data["y"].number,
                data["z"].number,
                wrap_degrees(data["yaw"].number),
                data["pitch"].number};
}

class Host final : public Game {
public:
    explicit Host(GameState& play) : play_(play), script_(*play.script) {}

    [[nodiscard]] int ticks() const override { return play_.ticks; }
    [[nodiscard]] std::string_view level() const override { return play_.level.name; }

    [[nodiscard]] bool is_held(Control control) const override {
        constexpr std::array names{"fire", "alt_fire", "use", "jump", "crouch", "run"};
        return slot(control) < names.size() && ask("input.held", {names[slot(control)]}).is_true();
    }

    [[nodiscard]] Pose eye() const override {
        return pose_in(script_.get(the_player, "eye")).value_or(Pose{});
    }

    bool teleport(const Pose& feet) override {
        const Data from = script_.get(the_player, "middle");
        if (!script_.invoke(the_player, "teleport", std::array{data_of(feet)}).is_true()) {
            return false;
        }
        script_.set(the_player, "pitch", feet.pitch);
        for (const Data& end : {from, script_.get(the_player, "middle")}) {
            tell("particles", {"glitter", end, 60, Data::table({{"scale", 2}})});
            tell("play_sound", {"teleport", end});
        }
        play_.last_tick = {viewpoint_of(play_.player), viewpoint_of(play_.player), {}};
        return true;
    }

    [[nodiscard]] double health() const override { return play_.player.health; }

    void set_health(double health) override {
        const double most = play_.player_actor().kind->health.value_or(full_health);
        script_.set(the_player, "health", std::clamp(health, 0.0, most));
    }

    [[nodiscard]] bool has_key(std::string_view name) const override {
        return ask("has_key", {std::string(name)}).is_true();
    }
    void give_key(std::string_view name) override { tell("give_key", {std::string(name)}); }

    [[nodiscard]] std::optional<Pose> marker(std::string_view name, int number) const override {
        const Data all = ask("markers", {std::string(name)});
        return slot(number) < all.items.size() ? pose_in(all.items[slot(number)]) : std::nullopt;
    }

    bool fire(std::string_view trigger) override {
        return ask("fire", {std::string(trigger)}).is_true();
    }

    [[nodiscard]] bool has_fired(std::string_view trigger) const override {
        return std::ranges::count(play_.events.fired, lowercase(trigger)) > 0;
    }

    [[nodiscard]] std::optional<Sighted> look(const Pose& from, double distance) const override {
        const Data hit =
            ask("trace",
                {data_of(from), Data::table({{"range", std::clamp(distance, 0.0, max_coordinate)},
                                             {"player", false}})});
        const std::optional<Pose> end = pose_in(hit);
        const ThingHandle thing = hit["actor"].thing();
        return end ? std::optional(Sighted{*end, !hit["surface"].is_nil(),
                                           is_spawned(thing) ? thing : ThingHandle::none})
                   : std::nullopt;
    }

    ThingHandle spawn(std::string_view what, const Pose& feet) override {
        const std::string name(what);
        const bool is_standard = name == "drone" || name == "explosive" || name == "health";
        const ThingHandle copy =
            is_standard ? ThingHandle::none : ask("spawn_scenery", {name, data_of(feet)}).thing();
        return copy != ThingHandle::none ? copy : ask("spawn", {name, data_of(feet)}).thing();
    }

    [[nodiscard]] std::optional<Pose> pose_of(ThingHandle thing) const override {
        return is_spawned(thing) ? pose_in(script_.get(thing, "pos")) : std::nullopt;
    }

    bool place(ThingHandle thing, const Pose& feet) override {
        if (!is_spawned(thing)) {
            return false;
        }
        return script_.get(thing, "physics").text == physics_names[slot(Physics::dynamic)]
                   ? script_.invoke(thing, "teleport", std::array{data_of(feet)}).is_true()
                   : script_.set(thing, "pos", data_of(feet));
    }

    void remove(ThingHandle thing) override {
        if (is_spawned(thing)) {
            script_.invoke(thing, "remove", {});
        }
    }

    bool explode(const Pose& at, double size) override {
        Data given = data_of(at);
        given.add("size", std::clamp(size, 1 / max_resize, max_resize));
        const Data pose = ask("pose", {given});
        if (!pose.is_nil()) {
            tell("raise", {"explode", pose, 1});
        }
        return !pose.is_nil();
    }

    void play_sound(std::string_view name, const std::optional<Pose>& at) override {
        tell("play_sound", {std::string(name), at ? data_of(*at) : Data()});
    }

    void say(std::string_view text) override { tell("say", {std::string(text)}); }
    void set_status(std::string_view text) override { tell("set_status", {std::string(text)}); }

    Data call(const Data& object, std::string_view name,
              const std::vector<Data>& arguments) override {
        return script_.invoke(object, name, arguments);
    }

    [[nodiscard]] Data get(const Data& object, std::string_view name) const override {
        return script_.get(object, name);
    }
    bool set(const Data& object, std::string_view name, const Data& value) override {
        return script_.set(object, name, value);
    }
    [[nodiscard]] std::string refusal() const override { return script_.refusal(); }

private:
    [[nodiscard]] Data ask(std::string_view name, std::initializer_list<Data> arguments) const {
        return script_.invoke({}, name, arguments);
    }

    void tell(std::string_view name, std::initializer_list<Data> arguments) const {
        script_.invoke({}, name, arguments);
    }

    /// Whether it was made during play, and is alive.
    [[nodiscard]] bool is_spawned(ThingHandle thing) const {
        const Actor* const actor = number_of(thing) > play_.first_spawned
                                       ? play_.actors.find(ActorId{number_of(thing) - 1})
                                       : nullptr;
        return actor != nullptr && !actor->is_dead;
    }

    GameState& play_;
    Script& script_;
};

} // namespace

void host_game(GameState& play, FunctionRef<void(Game&)> tick) {
    Host host(play);
    tick(host);
}

} // namespace lintel
