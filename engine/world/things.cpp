// Resolves a thing's look, size and collider from its own keys, its kind's, and its mesh.
#include "world/things.hpp"

#include "core/angle.hpp"

namespace lintel {
namespace {

/// Between the half-width and the half-diagonal, so that a box neither floats off a wall nor sinks
/// far into it.
double radius_of_look(const LevelData& level, const Object& object) {
    if (object.is_sprite()) {
        return level.sprite_of(object).size.x / 2;
    }
    double half_width = 0;
    double half_diagonal = 0;
    for (const Vec2 corner : level.model_of(object).footprint) {
        half_width = std::max({half_width, std::abs(corner.x), std::abs(corner.y)});
        half_diagonal = std::max(half_diagonal, length(corner));
    }
    return (half_width + half_diagonal) / 2;
}

void measure(const LevelData& level, const Object& object, bool has_altitude, ActorTraits& traits) {
    constexpr double unseen = 8;
    constexpr Range limits = number_traits[0].range;
    const Range heights = object.has_look() ? level.heights_of(object) : Range{0, 2 * unseen};
    traits.altitude = has_altitude ? traits.altitude : -std::min(heights.low, 0.0) * traits.scale;
    if (traits.radius == 0) {
        const double radius = object.has_look() ? radius_of_look(level, object) : unseen;
        traits.radius = std::clamp(radius * traits.scale, limits.low, limits.high);
    }
    if (traits.height == 0) {
        traits.height =
            std::clamp(traits.altitude + heights.high * traits.scale, limits.low, limits.high);
    }
}

} // namespace

std::vector<Vec2> octagon(double radius) {
    std::vector<Vec2> corners;
    for (int degrees = 0; degrees < 360; degrees += 45) {
        corners.push_back(direction_of(degrees) * radius);
    }
    return corners;
}

bool is_displaced(const LevelData& level, const Materials& materials, const Object& object) {
    return object.model != ModelIndex::none &&
           std::ranges::any_of(level.model_of(object).parts, [&](const MeshPart& part) {
               const std::optional<MaterialParameters>& parameters =
                   materials[object.material.value_or(part.material)].parameters;
               return parameters && !parameters->vertex_shader_name.empty();
           });
}

void fit_collider(const LevelData& level, Object& object, const ActorTraits& traits,
                  const ColliderShape& shape, double lift) {
    const Solidity if_solid = traits.stops_shots ? Solidity::solid : Solidity::obstacle;
    object.solidity = traits.is_solid ? if_solid : Solidity::sensor;
    object.cylinder.reset();
    object.footprint.clear();
    if (shape.is_round || !traits.is_solid || !object.has_look()) {
        object.cylinder = {traits.radius / traits.scale, -lift / traits.scale,
                           (traits.height - lift) / traits.scale,
                           traits.is_pushable || traits.physics != Physics::dynamic};
    } else if (shape.prism_radius || object.is_sprite()) {
        object.footprint =
            octagon(shape.prism_radius ? *shape.prism_radius : radius_of_look(level, object));
    } else {
        object.footprint = level.model_of(object).footprint;
    }
}

ThingForm form_of(const LevelData& level, const Materials& materials, const MapThing& thing,
                  const ActorKind* known, ModelIndex model) {
    static const ActorKind plain{.traits = {.physics = Physics::fixed}, .is_round = false};
    const ActorKind& kind = known != nullptr ? *known : plain;
    ThingForm form{{.yaw = thing.yaw,
                    .scale = thing.scale * kind.traits.scale,
                    .model = model,
                    .glows = thing.glows || kind.glows,
                    .casts_shadow = thing.shadow && kind.casts_shadow},
                   kind.traits,
                   {kind.is_round}};
    Object& object = form.object;
    object.is_hidden = kind.is_hidden;
    if (model != ModelIndex::none) {
        const bool has_own_look = !thing.mesh.empty() || !thing.material.empty();
        object.material = materials.find(has_own_look ? thing.material : kind.material);
        object.is_displaced = is_displaced(level, materials, object);
        object.clip = thing.animation.empty() ? level.first_clip(model)
                                              : level.find_clip(model, thing.animation);
    } else {
        object.sprite = level.find_sprite(sprite_of(thing, known));
    }

    // A sprite's radius grows with its scale, and a mesh's does not.
    if (thing.radius) {
        const double radius = object.is_sprite() ? *thing.radius : *thing.radius / thing.scale;
        form.shape.prism_radius = radius / kind.traits.scale;
        form.traits.radius = kind.is_round ? std::clamp(radius, number_traits[0].range.low,
                                                        number_traits[0].range.high)
                                           : kind.traits.radius;
    }
    const bool is_solid_sprite =
        thing.radius || (kind.traits.is_solid && thing.kind != scenery_kind);
    form.traits.is_solid =
        thing.solid.value_or(object.is_sprite() ? is_solid_sprite : kind.traits.is_solid);
    measure(level, object, kind.has_altitude, form.traits);
    if (form.traits.is_solid || is_actor(thing)) {
        fit_collider(level, object, form.traits, form.shape, form.traits.altitude);
    }
    return form;
}

} // namespace lintel
