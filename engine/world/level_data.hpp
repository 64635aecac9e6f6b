// All of a compiled map that never changes. Any number of worlds can share one.
#pragma once

#include "asset/materials.hpp"
#include "common/particle_styles.hpp"
#include "core/segment_bvh.hpp"
#include "world/apertures.hpp"
#include "world/particles.hpp"
#include "world/place.hpp"
#include "world/sectors.hpp"

#include <cassert>
#include <unordered_map>

namespace lintel {

/// What was made for one of the map's things.
struct PlacedThing {
    ObjectId object =
        ObjectId::none; ///< None only in the editor, for scenery whose mesh is missing.
    ModelIndex model = ModelIndex::none;
    bool stands = false; ///< On a floor.
};

struct Sky {
    SkyPicture picture;
    int repeat = 1; ///< Copies of the picture in a full turn.
    double turn = 0;
    double drift = 0;
    std::optional<Viewpoint> view; ///< Of a skybox.
};

/// A clock that goes by how far a sector has moved.
struct Drive {
    SectorIndex sector{};
    bool follows_position = false;
    double rest = 0;
    double start = 0; ///< The sum of that sector's two heights.

    friend auto operator<=>(const Drive&, const Drive&) = default;
};

struct LevelData {
    Falloff falloff{};
    Filter filter{};
    std::unordered_map<SectorId, SectorIndex> sectors_by_id;
    std::vector<SideDetail> side_details; ///< By side, as they are at the start.
    std::vector<SegmentBvh> side_trees;
    std::vector<Water> waters;
    std::vector<Sky> skies;      ///< The map's own is the first.
    std::map<Drive, int> drives; ///< Each has the index of its clock.
    std::map<std::string, SectorIndex> first_tagged;

    std::vector<SlabDefinition> slabs; ///< In the map's order.
    std::unordered_map<SectorIndex, Stack> stacks;
    std::multimap<SectorIndex, SlabIndex> followers; ///< By the sector that moves them.
    /// For each flat portal's end: by side, the far sector's sides that lie along it.
    std::vector<std::vector<std::vector<int>>> side_matches;
    bool has_open_flats = false;

    // By the map's sector. A group is a set of sectors that move together; a lone sector is a group
    // of one.
    std::vector<SectorIndex> next_in_group; ///< A ring through the group's members.
    std::vector<SectorIndex> leaders;
    std::vector<double> scales_in_group;

    std::vector<DoorDefinition> doors;
    std::vector<PlacedThing> things; ///< In the map's order.
    std::vector<ParticleStyle> particle_styles{effect_styles.begin(), effect_styles.end()};
    std::vector<std::optional<MaterialIndex>> particle_pictures; ///< By style. Nothing for a disc.
    std::optional<MaterialIndex> halo_picture;
    std::map<std::string, StyleIndex, std::less<>>
        effects; ///< The built-in ones, and the scripts'.

    std::vector<ModelPtr> models;
    std::vector<SpritePtr> sprites;
    std::map<std::string, ModelIndex> named_models;
    std::map<std::string, SpriteIndex> named_sprites;

    ModelIndex add_model(ModelPtr model);

    /// Adds each model and sprite of `materials` whose name it does not have yet.
    void add_named_assets(const Materials& materials);

    /// These give none for a name that it does not have.
    [[nodiscard]] ModelIndex find_model(const std::string& name) const;
    [[nodiscard]] SpriteIndex find_sprite(const std::string& name) const;
    [[nodiscard]] ClipIndex find_clip(ModelIndex model, std::string_view name) const;

    /// None if the model has no clips.
    [[nodiscard]] ClipIndex first_clip(ModelIndex model) const;

    /// The object must have one.
    [[nodiscard]] const Model& model_of(const Object& object) const {
        assert(object.model != ModelIndex::none);
        return *models[slot(object.model)];
    }

    /// The object must have one.
    [[nodiscard]] const Sprite& sprite_of(const Object& object) const {
        assert(object.is_sprite());
        return *sprites[slot(object.sprite)];
    }

    /// Null if it plays none.
    [[nodiscard]] const Clip* clip_of(const Object& object) const {
        return object.clip == ClipIndex::none ? nullptr
                                              : &model_of(object).clips[slot(object.clip)];
    }

    /// In the object's own frame, in any pose.
    [[nodiscard]] Bounds bounds_of(const Object& object) const;

    /// In the object's own frame, at rest.
    [[nodiscard]] Range heights_of(const Object& object) const {
        return object.is_sprite() ? Range{0, sprite_of(object).size.y} : model_of(object).heights;
    }
};

} // namespace lintel
