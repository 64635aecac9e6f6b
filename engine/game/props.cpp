// Spawns, damages and picks up props. A destroyed prop explodes a few ticks later, so that a row of
// drums makes a chain reaction.
#include "game/props.hpp"

#include "game/triggers.hpp"
#include "world/bearings.hpp"

namespace lintel {
namespace {

/// Applies a pickup. False if the player has no use for it.
bool take(GameState& play, const Prop& prop) {
    Player& player = play.player;
    switch (prop.kind) {
    case ThingKind::health: {
        const double before = player.health;
        player.health = std::min(before + prop.health.value_or(0), full_health);
        return player.health > before;
    }
    case ThingKind::key:
        player.keys.insert(prop.key);
        play.say(fmt::format("You have the {} key", prop.key));
        return true;
    case ThingKind::portal_gun:
        player.has_portal_gun = true;
        player.weapon = Weapon::portal_gun;
        play.weapons.ticks_since_drawn = 0;
        play.say("You have the portal gun");
        return true;
    case ThingKind::scenery:
    case ThingKind::drone:
    case ThingKind::explosive:
        break;
    }
    return false;
}

} // namespace

void add_prop(GameState& play, const PropRule& rule) {
    constexpr double drone_radius = 14;
    Prop& prop = play.props.emplace_back(Prop{rule});
    prop.health = rule.health.value_or(traits_of(rule.kind).health);
    const Object& object = play.world.object(rule.object);
    prop.body = {.feet = {object.place.sector,
                          object.place.position - Vec3{0, 0, drone_altitude * object.scale}},
                 .yaw = object.yaw,
                 .size = object.scale,
                 .radius = drone_radius,
                 .height = player_height,
                 .step = player_step,
                 .self = rule.object};
}

Place middle_of(const World& world, const Object& object) {
    const Range heights = world.level().heights_of(object);
    return {object.place.sector,
            object.place.position + Vec3{0, 0, (heights.low + heights.high) / 2 * object.scale}};
}

std::vector<Body*> bodies_of(GameState& play) {
    std::vector<Body*> bodies{&play.player.body};
    for (Prop& prop : play.props) {
        if (prop.kind == ThingKind::drone && prop.is_there() && !prop.is_fixed) {
            bodies.push_back(&prop.body);
        }
    }
    return bodies;
}

void damage(GameState& play, ObjectId object, double amount) {
    if (const auto prop = std::ranges::find(play.props, object, &Prop::object);
        prop != play.props.end()) {
        damage(play, *prop, amount);
    }
}

void damage(GameState& play, Prop& prop, double amount) {
    constexpr int fuse_ticks = 4;
    if (!prop.is_there() || !traits_of(prop.kind).is_destructible) {
        return;
    }
    prop.is_alert = true;
    prop.health = prop.health.value_or(0) - amount;
    if (prop.health <= 0) {
        const Object& shown = play.world.object(prop.object);
        const double size = shown.scale * (prop.kind == ThingKind::drone ? 0.6 : 1);
        play.explosions.push_back(
            {middle_of(play.world, shown), shown.yaw, size, -fuse_ticks, prop.object});
        prop.object = ObjectId::none;
        fire(play, prop.fires, std::nullopt);
    }
}

void take_pickups(GameState& play) {
    constexpr double reach = 20; // Beyond the body.
    const Body& body = play.player.body;
    const double radius = (body.radius + reach) * body.size;
    const double half_height = (body.height / 2 + reach) * body.size;
    const auto is_pickup = [](const Prop& prop) {
        return traits_of(prop.kind).is_pickup && prop.is_there();
    };
    if (!play.player.is_alive() || std::ranges::none_of(play.props, is_pickup)) {
        return;
    }
    const std::vector<SectorImage> near = sectors_near(play.world, body.middle(), radius);
    for (Prop& prop : play.props) {
        const std::optional<Bearing> bearing =
            is_pickup(prop) ? bearing_of(play.world, body.middle(), near,
                                         middle_of(play.world, play.world.object(prop.object)),
                                         radius + half_height)
                            : std::nullopt;
        if (bearing && length(bearing->offset.xy()) < radius &&
            std::abs(bearing->offset.z) < half_height && take(play, prop)) {
            play.world.remove_object(prop.object);
            play.sound("pickup");
            fire(play, prop.fires, std::nullopt);
        }
    }
}

} // namespace lintel
