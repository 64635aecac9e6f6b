// Makes the object that shows a thing or an actor, and gives it its collider.
#pragma once

#include "map/definitions.hpp"
#include "world/level_data.hpp"

namespace lintel {

/// What others meet, besides an actor's traits.
struct ColliderShape {
    bool is_round = true;
    std::optional<double> prism_radius; ///< In place of the mesh's own footprint.
};

/// A thing with its kind's defaults filled in.
struct ThingForm {
    Object object; ///< It has no place yet.
    ActorTraits traits;
    ColliderShape shape;
};

/// Whether the game makes an actor of it.
inline bool is_actor(const MapThing& thing) {
    return thing.kind != scenery_kind || !thing.tag.empty() || !thing.fires.empty();
}

/// `known` is the thing's kind, or null. `model` is its mesh, tilted as it says, or none.
ThingForm form_of(const LevelData& level, const Materials& materials, const MapThing& thing,
                  const ActorKind* known, ModelIndex model);

/// Sets the object's footprint or cylinder. Its origin is `lift` over the feet, for size 1.
void fit_collider(const LevelData& level, Object& object, const ActorTraits& traits,
                  const ColliderShape& shape, double lift);

/// Whether a vertex shader may move some of the object's model.
bool is_displaced(const LevelData& level, const Materials& materials, const Object& object);

/// An octagonal collision footprint.
std::vector<Vec2> octagon(double radius);

} // namespace lintel
