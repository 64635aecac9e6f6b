// What stands in a world besides its walls: objects, and the openings that are cut in sides.
#pragma once

#include "asset/models/door_models.hpp"

namespace lintel {

/// Sectors may overlap, so coordinates mean nothing without one.
struct Place {
    SectorIndex sector = SectorIndex::none;
    Vec3 position;

    friend bool operator==(const Place&, const Place&) = default;
};

enum class ObjectRole {
    thing,
    door,
    viewer, ///< The eye's own body, which it sees only by way of a portal or a mirror.
    held,   ///< In the eye's hand, and seen by it alone.
    watched ///< A body that the eye follows from outside. It fades as the eye comes near.
};

struct Object {
    Place place;
    double yaw = 0;
    double scale = 1;
    ObjectRole role = ObjectRole::thing;
    SectorIndex behind = SectorIndex::none; ///< For a door: what lights it when seen from its left.
    ModelPtr model;
    std::shared_ptr<const Sprite> sprite; ///< In place of a model.
    const Clip* clip = nullptr;           ///< One of the model's.
    std::optional<double>
        clip_time; ///< In the clip or the sprite. By default it loops by the world's clock.
    bool glows = false;
    bool casts_shadow = true;
    std::vector<Vec2>
        footprint; ///< In its own frame, convex and counter-clockwise. Empty if not solid.
    std::optional<Affine> local_transform;          ///< Turns a model within the frame. Shadows ignore it.
    bool rides = false;                    ///< On its sector's floor.
    std::optional<MaterialIndex> material; ///< In place of all its model's own.
    bool is_displaced = false;             ///< A vertex shader may move some of it.

    friend bool operator==(const Object&, const Object&) = default;

    /// At this time by the world's clock.
    [[nodiscard]] double clip_time_at(double seconds) const {
        if (sprite) {
            return clip_time.value_or(seconds);
        }
        const double lap = clip != nullptr ? clip->seconds : 0;
        return clip_time.value_or(lap > 0 ? std::fmod(seconds, lap) : 0);
    }

    [[nodiscard]] MaterialIndex material_of(const MeshPart& part) const {
        return material.value_or(part.material);
    }

    /// From its own frame to its sector's.
    [[nodiscard]] Transform frame() const;

    /// In its own frame.
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] Range heights() const {
        return model ? model->heights : Range{0, sprite->size.y};
    }
};

/// What lies left of each of these lines, in an object's own frame.
struct Region {
    std::array<Segment, 3> lines;
    int count = 0;

    friend bool operator==(const Region&, const Region&) = default;
};

/// The share of an object that one chain of portals leads to. A portal that can be seen from behind
/// needs the shares cut apart; elsewhere the sectors' own sides do that.
struct ClippedPart {
    Region within;
    std::vector<Region> without;

    friend bool operator==(const ClippedPart&, const ClippedPart&) = default;

    [[nodiscard]] bool is_cut() const { return within.count > 0 || !without.empty(); }
};

/// Says that an object reaches into a sector.
struct SectorLink {
    ObjectIndex object{};
    int clipped_part = 0;
    Transform frame; ///< From the object's own to this sector's.
};

/// The opening of a door, or a shaped portal.
struct Aperture {
    std::shared_ptr<const Shape> shape;
    Vec3 origin; ///< Of the shape, in the side's sector.
    Vec2 right;  ///< One unit of the shape's x.
    SideIndex host{};
    SideIndex through{}; ///< What one passes: for a door the host, and otherwise a side of its own.
    DoorIndex door = DoorIndex::none;
    ApertureIndex next = ApertureIndex::none; ///< On the same host.

    /// A shaped portal whose walls are cut has an aperture for each slice between the cuts. `shape`
    /// is then the slice, and this is the whole, in the same coordinates.
    std::shared_ptr<const Shape> sliced_from;

    [[nodiscard]] const Shape& whole() const { return sliced_from ? *sliced_from : *shape; }
    [[nodiscard]] double scale() const { return length(right); }
    [[nodiscard]] Vec2 point_at(double x) const { return origin.xy() + right * x; }
    [[nodiscard]] Segment sill() const {
        return {point_at(shape->bounds().low.x), point_at(shape->bounds().high.x)};
    }

    /// In the shape's terms.
    [[nodiscard]] Vec2 local(Vec3 p) const {
        return {dot(p.xy() - origin.xy(), right) / dot(right, right), (p.z - origin.z) / scale()};
    }

    /// The same opening, from the far side of a portal.
    [[nodiscard]] Aperture carried(const Transform& portal) const {
        return {shape, portal.point(origin), portal.vector(right)};
    }
};

struct Door {
    std::shared_ptr<const DoorModels> models;
    ObjectIndex object{};
    DoorActivation opens = DoorActivation::use;
    SectorIndex trigger = SectorIndex::none;
    double seconds = 1;
    double wait = 0;

    double open = 0; ///< From 0 to 1. World::set_open changes it.
    int heading = 0; ///< 1 while it opens, and -1 while it shuts.
    std::optional<int> ticks_to_shutting;
    bool is_locked = false;
    std::string key; ///< That a player needs, to use it.

    [[nodiscard]] bool hides() const { return open == 0 && models->is_opaque; }

    /// What the leaves leave free, in the doorway's shape's terms.
    [[nodiscard]] Box clear() const {
        return {lerp(models->clear_when_shut.low, models->clear_when_open.low, open),
                lerp(models->clear_when_shut.high, models->clear_when_open.high, open)};
    }
};

/// Where on a solid wall a shaped portal has the middle of its base.
struct Mount {
    SideIndex side{};
    Vec3 at;
    double scale = 1;
};

/// For closing a shaped portal again.
struct ShapedPortal {
    std::vector<ApertureIndex> apertures; ///< Of both ends.
};

} // namespace lintel
