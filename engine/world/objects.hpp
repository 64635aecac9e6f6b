// Objects: the meshes and sprites that stand in a world, and their links to the sectors that they
// reach into.
#pragma once

#include "core/affine.hpp"
#include "core/geometry.hpp"
#include "core/transform.hpp"
#include "world/place.hpp"

#include <array>
#include <optional>
#include <vector>

namespace lintel {

enum class ObjectRole {
    thing,
    slab,
    door,
    viewer, ///< The eye's own body, which it sees only by way of a portal or a mirror.
    held,   ///< In the eye's hand, and seen by it alone.
    watched ///< A body that the eye follows from outside. It fades as the eye comes near.
};

/// What an object's collider stops.
enum class Solidity : std::uint8_t {
    solid,
    player,   ///< Only the hulls and rays that ask to meet the player.
    obstacle, ///< Bodies, but no ray and no missile.
    sensor    ///< Nothing, but it can be touched.
};

/// A round collider, in its object's own frame.
struct Cylinder {
    double radius = 0;
    double bottom = 0;
    double top = 0;
    bool is_step = true; ///< A walker steps up onto it, if it is low enough.

    friend bool operator==(const Cylinder&, const Cylinder&) = default;
};

/// The clip that an object was playing before its present one, and which still shows in part.
struct FadingClip {
    ClipIndex clip = ClipIndex::none;
    double time = 0;
    double weight = 0; ///< From 0 to 1.

    friend bool operator==(const FadingClip&, const FadingClip&) = default;
};

struct Object {
    Place place;
    double yaw = 0;
    double scale = 1;
    ObjectRole role = ObjectRole::thing;
    SectorIndex behind = SectorIndex::none; ///< For a door: what lights it when seen from its left.
    ModelIndex model = ModelIndex::none;
    SpriteIndex sprite = SpriteIndex::none; ///< In place of a model.
    ClipIndex clip = ClipIndex::none;       ///< One of the model's.

    /// In the clip or the sprite's frames. By default it loops by the world's clock.
    std::optional<double> clip_time;
    bool glows = false;
    bool casts_shadow = true;
    std::vector<Vec2>
        footprint; ///< In its own frame, convex and counter-clockwise. Empty if not solid.
    std::optional<Affine> local_transform; ///< Turns a model within the frame.
    bool rides = false;                    ///< On its sector's floor.
    std::optional<MaterialIndex> material; ///< In place of all its model's own.
    bool is_displaced = false;             ///< A vertex shader may move some of it.
    FadingClip fading;
    std::optional<Cylinder> cylinder; ///< In place of a footprint.
    Solidity solidity = Solidity::solid;
    bool is_hidden = false;
    ActorId actor = ActorId::none; ///< The one that it shows.

    friend bool operator==(const Object&, const Object&) = default;

    [[nodiscard]] bool is_sprite() const { return sprite != SpriteIndex::none; }
    [[nodiscard]] bool has_look() const { return is_sprite() || model != ModelIndex::none; }
    [[nodiscard]] bool is_shown() const { return has_look() && !is_hidden; }

    /// Whether it is a part of the level's architecture, which shows even when things do not.
    [[nodiscard]] bool is_fixture() const {
        return role == ObjectRole::slab || role == ObjectRole::door;
    }

    /// From its own frame to its sector's.
    [[nodiscard]] Transform frame() const;
};

/// What lies left of each of these lines, in an object's own frame.
struct Region {
    std::array<Segment, 3> lines;
    int count = 0;

    friend bool operator==(const Region&, const Region&) = default;
};

/// The part of an object that one portal path leads to. A portal that can be seen from behind needs
/// the parts clipped apart; elsewhere the sectors' own sides do that.
struct ClippedPart {
    Region within;
    std::vector<Region> without;

    friend bool operator==(const ClippedPart&, const ClippedPart&) = default;

    [[nodiscard]] bool is_cut() const { return within.count > 0 || !without.empty(); }
};

/// Says that an object reaches into a sector.
struct SectorLink {
    ObjectId object{};
    /// How many objects were added before it. Ids are reused, so a sector's links are ordered by
    /// this, which a saved game can reproduce.
    std::uint64_t serial = 0;
    int clipped_part = 0;
    Transform frame; ///< From the object's own to this sector's.
};

} // namespace lintel
