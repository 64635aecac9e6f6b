// Explosion damage, knockback and effects. A blast affects everything in line of sight, through any
// portals.
#include "game/explosions.hpp"

#include "asset/cutouts.hpp"
#include "core/angle.hpp"
#include "game/props.hpp"
#include "sim/particles.hpp"
#include "world/bearings.hpp"
#include "world/decals.hpp"
#include "world/open_flats.hpp"
#include "world/waters.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr std::size_t max_flashes = 4;
constexpr int ticks_before_soot = 26;

void push(Body& body, const Bearing& bearing, double strength) {
    constexpr double speed = 620;
    const Vec3 apart = bearing.transform.vector(bearing.offset);
    const Vec3 away = apart == Vec3{} ? Vec3{} : normalized(apart);
    body.velocity = body.velocity + with_z(away.xy(), std::max(away.z, 0.0) / 2 + 0.35) *
                                        (speed * strength * body.size);
    body.on_ground = false;
}

/// Finds the props near a blast, by a BVH for each sector. No prop may move while it is in use.
class PropFinder {
public:
    explicit PropFinder(const GameState& play) {
        for (std::size_t i = 0; i < play.props.size(); ++i) {
            if (play.props[i].is_there()) {
                const Place place =
                    settle(play.world,
                           middle_of(play.world, play.world.object(play.props[i].object)))
                        .place;
                Listed& listed = by_sector_[place.sector];
                listed.props.push_back(i);
                listed.points.push_back({place.position.xy(), place.position.xy()});
            }
        }
    }

    /// The props' indices, in order. Some may be slightly outside the radius.
    std::set<std::size_t> within(std::span<const SectorImage> images, Vec2 centre, double radius) {
        std::set<std::size_t> found;
        for (const SectorImage& image : images) {
            if (const auto entry = by_sector_.find(image.sector); entry != by_sector_.end()) {
                Listed& listed = entry->second;
                const SegmentBvh& tree =
                    listed.tree ? *listed.tree : listed.tree.emplace(listed.points);
                const Vec2 at = image.transform.point(centre);
                tree.for_each_in(box_around({at, at}, radius * image.transform.scale),
                                 [&](std::size_t i) { found.insert(listed.props[i]); });
            }
        }
        return found;
    }

private:
    struct Listed {
        std::vector<std::size_t> props;
        std::vector<Segment> points;
        std::optional<SegmentBvh> tree;
    };

    std::unordered_map<SectorIndex, Listed> by_sector_;
};

void strike(GameState& play, const Explosion& blast, int times, PropFinder& props) {
    const World& world = play.world;
    const double radius = blast_radius * blast.size;
    const std::vector<SectorImage> near = sectors_near(world, blast.place, radius);
    const auto reach = [&](const Place& target, Body* body) {
        const std::optional<Bearing> bearing = bearing_of(world, blast.place, near, target, radius);
        const double strength = bearing ? (1 - length(bearing->offset) / radius) * times : 0;
        if (bearing && body != nullptr) {
            push(*body, *bearing, strength);
        }
        return strength * blast_damage;
    };
    play.hurt(reach(play.player.body.middle(), &play.player.body));
    for (const std::size_t index : props.within(near, blast.place.position.xy(), radius)) {
        if (Prop& prop = play.props[index]; prop.is_there()) {
            const bool moves = prop.kind == ThingKind::drone && !prop.is_fixed;
            if (const double harm = reach(middle_of(play.world, world.object(prop.object)),
                                          moves ? &prop.body : nullptr);
                harm > 0) {
                damage(play, prop, harm);
            }
        }
    }
}

/// Puts a scorch decal on the nearest surface that six rays find.
void scorch(GameState& play, const Explosion& blast) {
    constexpr double reach = 88;
    constexpr std::array<Vec2, 6> ray_angles{
        {{0, -90}, {0, 90}, {0, 0}, {90, 0}, {180, 0}, {270, 0}}};
    std::optional<Trace> nearest;
    for (const Vec2 angles : ray_angles) {
        const Trace ray = trace(play.world, blast.place,
                                direction_of(blast.yaw + angles.x, angles.y) * (reach * blast.size),
                                {.meets_objects = false});
        if (ray.hit && (!nearest || ray.fraction < nearest->fraction - 1e-6)) {
            nearest = ray;
        }
    }
    if (nearest && nearest->hit) {
        add_impact_decal(play, *nearest->hit, scorch_picture,
                         112 * blast.size * nearest->transform.scale);
    }
}

ParticleSource source_of(const Explosion& blast) {
    return {blast.place, {0, 0, 1}, direction_of(blast.yaw), blast.size};
}

void detonate(GameState& play, Explosion& blast) {
    const ParticleSource source = source_of(blast);
    emit(play.world, source, style_of(Effect::debris), 48);
    emit(play.world, source, style_of(Effect::sparks), 70);
    emit(play.world, source, style_of(Effect::fireball), 12);
    play.world.remove_object(blast.object);
    flash(play, blast.place, 420 * blast.size, {3, 1.9, 0.8}, 24);
    scorch(play, blast);
    play.sound("explosion", blast.place, 1.6);
}

} // namespace

void flash(GameState& play, const Place& place, double radius, Vec3 color, int ticks) {
    std::vector<Flash>& flashes = play.flashes;
    if (flashes.size() < max_flashes && std::ranges::count(flashes, 0, &Flash::ticks_left) == 0) {
        flashes.push_back({LightIndex{count_of(play.world.lights())}});
        play.world.lights().emplace_back();
    }
    Flash& dimmest = *std::ranges::min_element(flashes, {}, &Flash::ticks_left);
    dimmest.ticks_left = ticks;
    play.world.lights()[slot(dimmest.light)] = {
        .emitter = {.place = place, .radius = radius, .size = radius / 64},
        .color = color,
        .casts_shadows = false};
}

void fade_flashes(GameState& play) {
    for (Flash& one : play.flashes) {
        if (one.ticks_left > 0) {
            Light& light = play.world.lights()[slot(one.light)];
            light.color = light.color * (1 - 1.0 / one.ticks_left);
            light.is_on = --one.ticks_left > 0;
        }
    }
}

void add_impact_decal(GameState& play, const Hit& hit, std::string_view picture, double width) {
    constexpr double golden_angle = 137.5;
    const std::optional<MaterialIndex> material = play.level.materials.find(stock_name(picture));
    if (material && hit.object == ObjectId::none && !is_on_sky(play.world, hit)) {
        const Decal decal{hit.place,
                          hit.normal,
                          wrap_degrees(golden_angle * play.ticks),
                          {width, width},
                          *material};
        play.world.decals().add(project_decal(play.world, decal), false);
    }
}

ParticleSource particle_source_at(const Hit& hit, Vec2 ahead, double scale) {
    const bool is_upright = std::abs(hit.normal.z) < 0.5;
    return {hit.place, hit.normal, is_upright ? normalized(hit.normal.xy()) : ahead, scale};
}

void splash(GameState& play, const Place& from, Vec3 motion, Vec2 ahead, double scale, int drops) {
    if (const std::optional<Waterline> met = find_waterline(play.world, from, motion)) {
        const ParticleSource source{met->place,
                                    {0, 0, 1},
                                    normalized(met->transform.vector(ahead)),
                                    scale * met->transform.scale};
        emit(play.world, source, style_of(Effect::splash), drops);
        play.sound("splash", met->place, std::min(drops / 40.0, 1.0));
    }
}

void advance_explosions(GameState& play) {
    const std::map<std::string_view, int> detonations =
        std::exchange(play.machinery.detonations, {});
    std::optional<PropFinder> props;

    // A detonation may add more explosions.
    for (Explosion& blast : std::exchange(play.explosions, {})) {
        if (blast.ticks == 0) {
            detonate(play, blast);
            strike(play, blast, blast.marker.empty() ? 1 : detonations.at(blast.marker),
                   props ? *props : props.emplace(play));
        }
        if (blast.ticks++ < ticks_before_soot) {
            play.explosions.push_back(blast);
        } else {
            emit(play.world, source_of(blast), style_of(Effect::soot), 7);
        }
    }
}

} // namespace lintel
