// Describes the player and the actors. Each is saved as its differences from a new one of its kind,
// so a change to the kind's definition reaches those that play has not changed.
#include "save/snapshot.hpp"

#include "core/text.hpp"
#include "game/actors.hpp"

namespace lintel {
namespace {

void describe_body(Archive& archive, Body& body) {
    archive.field("feet", body.feet);
    archive.field("velocity", body.velocity, {-1e15, 1e15});
    archive.field("drift", body.drift, {-1e15, 1e15});

    archive.field("yaw", body.yaw);
    archive.field("size", body.size, saved_sizes);
    archive.field("on_ground", body.on_ground);
    archive.field("stroke", body.stroke, {-max_actor_speed, max_actor_speed});
    require_in_save(length(body.velocity) + length(body.drift) <= 4 * max_actor_speed * body.size,
                    "a velocity");
}

void describe_traits(Archive& archive, ActorTraits& traits) {
    for (const NumberTrait& trait : number_traits) {
        archive.field(trait.name, traits.*trait.member, trait.range);
    }
    for (const FlagTrait& trait : flag_traits) {
        archive.field(trait.name, traits.*trait.member);
    }
    archive.choice("physics", traits.physics, physics_names);
    archive.choice("touches", traits.touches, touches_names);
}

void describe_look(Archive& archive, Object& look) {
    archive.field("mesh", look.model);
    archive.field("sprite", look.sprite);
    look.sprite = look.model != ModelIndex::none ? SpriteIndex::none : look.sprite;
    archive.field("material", look.material);
    archive.field("glows", look.glows);
    archive.field("casts_shadow", look.casts_shadow);
    archive.field("is_hidden", look.is_hidden);
    archive.field("rides", look.rides);
    archive.clip("clip", look.model, look.clip);
    archive.field("clip_time", look.clip_time, Range{0, saved_coordinates.high});
    archive.clip("fading_clip", look.model, look.fading.clip);
    archive.field("fading_time", look.fading.time);
    archive.field("fading_weight", look.fading.weight, fraction_range);
}

void describe_course(Archive& archive, Course& course) {
    archive.field("target", course.target);
    archive.field("target_jumps", course.target_jumps);
    archive.field("goal", course.goal, Archive::Need::may_be_none);
    archive.field("expires", course.expires);
    archive.field("has_way", course.has_way);
    archive.field("end", course.end, {-1e18, 1e18});
    archive.field("rest", course.rest, {0, 1e18});
    archive.field("to_target", course.to_target);
    archive.field("sidesteps", course.sidesteps);
}

void describe_animation(Archive& archive, Animation& animation) {
    archive.field("name", animation.name);
    archive.field("time", animation.time, {0, saved_coordinates.high});
    archive.field("speed", animation.speed, rate_range);
    archive.field("loops", animation.loops);
    archive.field("has_finished", animation.has_finished);
    archive.field("fade_rate", animation.fade_rate, {0, 1e300});
}

/// All but the body, which a new actor does not have.
void describe_actor(Archive& archive, Actor& actor, Object& look) {
    describe_traits(archive, actor.traits);
    describe_look(archive, look);
    archive.field("is_asleep", actor.is_asleep);
    archive.field("is_resting", actor.is_resting);
    archive.field("is_dead", actor.is_dead);
    archive.field("is_walking", actor.is_walking);
    archive.field("is_blocked", actor.is_blocked);
    archive.field("spin", actor.spin);
    archive.field("sag", actor.sag, {-24, 4});
    archive.field("pitch", actor.pitch);
    archive.field("roll", actor.roll);
    archive.field("travel", actor.travel);
    archive.field("jumps", actor.jumps);
    archive.field("motion", actor.motion, {-1e15, 1e15});
    archive.field("turn", actor.turn);
    archive.field("moved_at", actor.moved_at, {-1, saved_counts.high});
    archive.table("course", [&](Archive& inner) { describe_course(inner, actor.course); });
    archive.field("beacon", actor.beacon, Archive::Need::may_be_none);
    archive.field("beacon_expires", actor.beacon_expires);
    actor.beacon_expires = actor.beacon.sector == SectorIndex::none ? 0 : actor.beacon_expires;
    archive.table("animation", actor.animation, describe_animation);
    archive.field("health", actor.health, actor_health_range);
    archive.field("carrier", actor.carrier);
    archive.field("load", actor.load);
    archive.field("carried_size", actor.carried_size, saved_sizes);
    archive.field("ignored", actor.ignored);
    archive.field("fires", actor.fires);
    archive.field("tag", actor.tag);
}

/// Writes the fields that `describe` gives other values than `describe_blank` does.
void put_differences(Archive& archive, const LoadedLevel& level,
                     FunctionRef<void(Archive&)> describe,
                     FunctionRef<void(Archive&)> describe_blank) {
    std::array<Data, 2> tables{Data::table(), Data::table()};
    Archive own = Archive::writing(tables[0], level);
    Archive blank = Archive::writing(tables[1], level);
    describe(own);
    describe_blank(blank);
    for (std::size_t i = 0; i < tables[0].items.size(); ++i) {
        if (tables[0].items[i] != tables[1].items[i]) {
            archive.put(tables[0].names[i], std::move(tables[0].items[i]));
        }
    }
}

void write_actor(Archive& archive, GameState& play, Actor& actor) {
    archive.put("id", number_of(actor.id));
    archive.put("kind", actor.kind->name);
    archive.put("thing", actor.thing);
    describe_body(archive, play.body_of(actor));
    Object look = play.world.object(actor.object);
    archive.field("shown_z", look.place.position.z);
    std::pair<Actor, Object> blank = blank_actor(play, *actor.kind, actor.thing);
    put_differences(
        archive, play.level, [&](Archive& own) { describe_actor(own, actor, look); },
        [&](Archive& other) { describe_actor(other, blank.first, blank.second); });
}

/// Null if the scripts no longer define its kind.
Actor* find_or_add_actor(Archive& archive, GameState& play, ActorId id, bool is_lenient) {
    if (number_of(id) < play.first_spawned) {
        return play.actors.find(id);
    }
    const std::string& name = archive.get("kind").text;
    const auto kind = play.definitions.kinds.find(name);
    if (kind == play.definitions.kinds.end() && !is_lenient) {
        throw SaveError(fmt::format(
            "it has an actor of the kind {}, which the scripts no longer define", quote(name)));
    }
    int thing = -1;
    archive.field("thing", thing, {-1, count_of(play.level.map->things) - 1.0});
    Place feet;
    archive.field("feet", feet);
    play.next_actor = number_of(id);
    return kind == play.definitions.kinds.end() ? nullptr
                                                : &add_actor(play, kind->second, {feet}, thing);
}

/// An actor's object can be made only once all that it refers to are there.
struct ReadActor {
    Actor* actor = nullptr;
    Object look;
    double shown_z = 0;
};

void finish_actor(GameState& play, ReadActor& read) {
    Actor& actor = *read.actor;
    const Actor* const carrier = play.actors.find(actor.carrier);
    const Actor* const load = play.actors.find(actor.load);
    actor.carrier =
        carrier != nullptr && carrier->load == actor.id && !actor.is_player() && carrier != &actor
            ? actor.carrier
            : ActorId::none;
    actor.load =
        load != nullptr && load->carrier == actor.id && !load->is_player() && load != &actor
            ? actor.load
            : ActorId::none;
    const bool was_resting = actor.is_resting;
    reshape_actor(play, actor, std::move(read.look));
    actor.is_resting = was_resting;

    // Only rounding can part it from its body, unless its kind has another altitude now.
    const Object& object = play.world.object(actor.object);
    if (std::abs(object.place.position.z - read.shown_z) < 1e-3 * object.scale) {
        play.world.move_object(
            actor.object, {object.place.sector, with_z(object.place.position.xy(), read.shown_z)},
            object.yaw, object.scale);
    }
}

void read_actors(Archive& archive, GameState& play, bool is_lenient) {
    std::vector<ReadActor> read;
    ActorId last = ActorId::none;
    archive.tables("actors", 0, [&](Archive& inner, std::size_t count) {
        ActorId id = ActorId::none;
        inner.field("id", id);
        require_in_save(std::exchange(last, id) < id && count < max_actors &&
                            (count > 0 || id == ActorId::player),
                        "the actors");
        if (Actor* const actor = find_or_add_actor(inner, play, id, is_lenient)) {
            ReadActor& entry = read.emplace_back(
                ReadActor{actor, blank_actor(play, *actor->kind, actor->thing).second});
            describe_body(inner, play.body_of(*actor));
            inner.field("shown_z", entry.shown_z);
            describe_actor(inner, *actor, entry.look);
        }
    });
    require_in_save(!read.empty(), "the actors");
    play.actors.for_each([&](Actor& actor) {
        if (!std::ranges::binary_search(read, actor.id, {},
                                        [](const ReadActor& entry) { return entry.actor->id; })) {
            remove_actor(play, actor);
        }
    });
    for (ReadActor& entry : read) {
        finish_actor(play, entry);
    }
    play.next_actor = std::max(number_of(last) + 1, play.first_spawned);
    archive.field("next_actor", play.next_actor, {1.0 * play.next_actor, saved_counts.high});
}

void describe_gait(Archive& archive, Gait& gait) {
    for (const GaitNumber& number : gait_numbers) {
        archive.field(number.name, gait.*number.member, number.range);
    }
    archive.field("steers", gait.steers);
}

void describe_player(Archive& archive, GameState& play) {
    Player& player = play.player;
    archive.field("pitch", player.pitch, {-90, 90});
    archive.field("height", player.body.height, {0.05, number_traits[1].range.high});
    archive.field("eye", player.eye_height);
    archive.field("walked", player.walked, {0, 1e15});
    archive.field("has_flashlight_on", player.has_flashlight_on);
    archive.field("health", player.health, {0, actor_health_range.high});
    std::vector<std::string> keys(player.keys.begin(), player.keys.end());
    archive.field("keys", keys);
    player.keys = {keys.begin(), keys.end()};
    for (const InputButton& button : input_buttons) {
        archive.field(button.name, player.last_input.*button.member);
    }
    archive.field("actions", player.last_input.actions);
    if (archive.is_reading()) {
        return describe_gait(archive, player.gait);
    }
    Gait first = gait_of(*play.player_actor().kind);
    put_differences(
        archive, play.level, [&](Archive& own) { describe_gait(own, player.gait); },
        [&](Archive& blank) { describe_gait(blank, first); });
}

} // namespace

void describe_actors(Archive& archive, GameState& play, bool is_lenient) {
    archive.table("player", [&](Archive& inner) { describe_player(inner, play); });
    if (archive.is_reading()) {
        read_actors(archive, play, is_lenient);
    } else {
        std::vector<Actor*> actors;
        play.actors.for_each([&](Actor& actor) { actors.push_back(&actor); });
        archive.tables("actors", actors,
                       [&](Archive& inner, Actor* actor) { write_actor(inner, play, *actor); });
        archive.field("next_actor", play.next_actor);
    }
    std::vector<ActorId> touching(play.touching.begin(), play.touching.end());
    archive.tables("touching", touching,
                   [](Archive& inner, ActorId& id) { inner.field("id", id); });
    play.touching = {touching.begin(), touching.end()};
}

} // namespace lintel
