// Looks up a level's models and sprites, and measures the objects that use them.
#include "world/level_data.hpp"
#include "asset/shaders/displace.hpp"

namespace lintel {

ModelIndex LevelData::add_model(ModelPtr model) {
    models.push_back(std::move(model));
    return ModelIndex{count_of(models) - 1};
}

void LevelData::add_named_assets(const Materials& materials) {
    for (const auto& [name, model] : materials.models()) {
        if (model && !named_models.contains(name)) {
            named_models[name] = add_model(model);
        }
    }
    for (const auto& [name, sprite] : materials.sprites()) {
        if (named_sprites.try_emplace(name, SpriteIndex{count_of(sprites)}).second) {
            sprites.push_back(sprite);
        }
    }
}

ModelIndex LevelData::find_model(const std::string& name) const {
    const auto found = named_models.find(name);
    return found == named_models.end() ? ModelIndex::none : found->second;
}

SpriteIndex LevelData::find_sprite(const std::string& name) const {
    const auto found = named_sprites.find(name);
    return found == named_sprites.end() ? SpriteIndex::none : found->second;
}

ClipIndex LevelData::find_clip(ModelIndex model, std::string_view name) const {
    const Model& own = *models[slot(model)];
    const Clip* const clip = own.find_clip(name);
    return clip == nullptr ? ClipIndex::none : static_cast<ClipIndex>(clip - own.clips.data());
}

ClipIndex LevelData::first_clip(ModelIndex model) const {
    return models[slot(model)]->clips.empty() ? ClipIndex::none : ClipIndex{0};
}

Bounds LevelData::bounds_of(const Object& object) const {
    if (object.is_sprite()) {
        const Vec2 size = sprite_of(object).size;
        return {{-size.x / 2, -size.x / 2, -sprite_of(object).drop},
                {size.x / 2, size.x / 2, size.y}};
    }
    const Bounds& bounds = model_of(object).bounds;
    if (object.is_displaced) {
        const Vec3 margin = Vec3{1, 1, 1} * (most_displacement * length(bounds.high - bounds.low));
        return {bounds.low - margin, bounds.high + margin};
    }
    if (!object.local_transform) {
        return bounds;
    }
    Bounds turned;
    for (const Vec2 corner : bounds.corners()) {
        turned.add(object.local_transform->point(with_z(corner, bounds.low.z)));
        turned.add(object.local_transform->point(with_z(corner, bounds.high.z)));
    }
    return turned;
}

} // namespace lintel
