// The floors that one size of walker can reach, with the walls round them and the gates between
// them. Heights are settled as it is built, so paths are searched in plan.
#pragma once

#include "sim/body.hpp"
#include "world/bearings.hpp"

#include <map>

namespace lintel {

/// Lengths are for size 1.
struct Walker {
    double radius = 0;
    double height = 0;
    double step = 0;
    double drop = 0; ///< The furthest that it will jump down.
    bool opens_doors = false;

    friend auto operator<=>(const Walker&, const Walker&) = default;
};

/// A floor, ceiling or slab that a walker can count on moving: it never stops, or the walker can
/// fire its trigger.
struct Lift {
    Range z;                          ///< That it moves between, as a Flat has it.
    std::string trigger;              ///< Empty if it never stops.
    SideIndex side = SideIndex::none; ///< That fires the trigger, or else the sector that does.
    SectorIndex sector = SectorIndex::none;
};

struct Lifts {
    std::map<std::pair<SectorIndex, FlatSide>, Lift> of_sectors;
    std::map<SlabIndex, Lift> of_slabs; ///< Their heights are those of the slabs' tops.

    /// Null if the storey's flat has none.
    [[nodiscard]] const Lift* find(const World& world, SectorIndex storey, FlatSide which) const;
};

/// An edge that a walker cannot cross. Its ground is on its left. A post has no length.
struct NavWall : Segment {
    ObjectId thing = ObjectId::none;

    friend bool operator==(const NavWall&, const NavWall&) = default;
};

/// An edge that leads to another ground. Its own is on its left.
struct NavGate : Segment {
    int to = 0;
    Transform transform;
    SideIndex side = SideIndex::none; ///< That a body passes through. None if it is turned round.
    Transform to_side;                ///< Up the shaft, to that side's sector.
    Clearance frame;                  ///< An aperture's sill and head.
    DoorIndex door = DoorIndex::none;
    bool may_be_shut = false; ///< By a door or a lift.
    bool is_one_way = false;
    bool has_posts = false; ///< It is a portal that stands free.
};

/// A storey's floor, for a walker of one size.
struct Ground {
    SectorIndex sector{};
    int size_step = 0;
    double size = 1;
    std::vector<NavWall> walls;
    std::vector<NavGate> gates;
    std::vector<NavGate> entries; ///< The gates that lead here, turned round.
};

struct GroundPoint {
    int ground = 0;
    Vec2 at;
    Transform transform; ///< From the coordinates of wherever it was reached from.
};

/// What it holds depends only on the world as it is, and never on what was asked before. So a saved
/// game, which has none, goes on as it would have.
class NavMesh {
public:
    NavMesh(const World& world, const Lifts& lifts, const Walker& walker)
        : world_(world), lifts_(lifts), walker_(walker) {}

    [[nodiscard]] const Walker& walker() const { return walker_; }
    [[nodiscard]] const Ground& ground(int index) const { return grounds_[slot(index)]; }
    [[nodiscard]] int count() const { return count_of(grounds_); }

    [[nodiscard]] bool has_portals() const {
        return world_.state().portals.size() > 1 + world_.state().free_portals.size();
    }

    /// The grounds, in an order that does not depend on when each was added.
    [[nodiscard]] std::vector<int> in_order() const;

    [[nodiscard]] bool contains(int index, Vec2 p) const {
        return lintel::contains(world_, ground(index).sector, p);
    }

    /// Grows whenever a ground is added or changed.
    [[nodiscard]] int revision() const { return revision_; }

    /// Follows changes to the world.
    void update();

    /// The ground under a body. It is added, with all that it leads to, if it is new. Nothing over
    /// a bottomless pit.
    std::optional<GroundPoint> enter(const Body& body);

    /// The ground under a place, for each size that the walker can have there.
    [[nodiscard]] std::vector<GroundPoint> grounds_under(const Place& place) const;

    /// Whether a walker could go through now, without waiting.
    [[nodiscard]] bool is_open_now(const Ground& from, const NavGate& gate) const;

    /// What a walker that waits at the gate should set off. Null if there is nothing.
    [[nodiscard]] const Lift* lift_for(const Ground& from, const NavGate& gate) const;

private:
    enum class Timing { now, in_time };

    [[nodiscard]] Hull hull_for(double size) const;
    [[nodiscard]] bool can_count_on(DoorIndex index) const;
    [[nodiscard]] bool fits(const Ground& from, const NavGate& gate, SectorIndex far,
                            Timing timing) const;
    int ground_for(SectorIndex sector, double size);
    void add_gate(Ground& ground, NavGate gate);
    void add_gates(Ground& ground, const Side& own, const Side& tier, const Transform& to_side);
    void add_side(Ground& ground, const Side& side);
    void add_things(Ground& ground) const;
    bool survey(int index);
    void survey_new_grounds();
    void link_grounds();

    const World& world_;
    const Lifts& lifts_;
    Walker walker_;
    std::vector<Ground> grounds_;
    std::map<std::pair<SectorIndex, int>, int> by_sector_; ///< And by size step.
    int surveyed_ = 0;
    int revision_ = 0;
    std::uint64_t world_revision_ = 0;
    std::vector<bool> usable_doors_;
};

} // namespace lintel
