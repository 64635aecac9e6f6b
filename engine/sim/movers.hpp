// Moving floors, ceilings and slabs: lifts, crushers, stairs and Doom-style doors.
#pragma once

#include "map/map_script.hpp"
#include "sim/body.hpp"

#include <map>
#include <tuple>

namespace lintel {

/// How far a floor, a ceiling or a light level is from a goal.
struct GoalDistance {
    double change = 0;
    SectorIndex model = SectorIndex::none; ///< The neighbour that decided it.
};

/// For a trigger whose action is a floor, a ceiling or a light. The neighbours are those of the
/// sector's whole group, as they look through any portals. With a slab, the distance is from its
/// top in place of the floor, or from its bottom in place of the ceiling.
GoalDistance distance_to_goal(const World& world, SectorIndex sector, TriggerAction action,
                              const Goal& goal, SlabIndex slab = SlabIndex::none);

struct MoverEvent {
    enum class Kind { set_off, moving, arrived };

    Kind kind{};
    SectorIndex sector{};
    TriggerAction plane{};
    SectorIndex model = SectorIndex::none; ///< The sector whose floor it now copies.
};

/// A body that a mover is crushing.
struct Crushed {
    Body* body = nullptr;
    bool has_no_room = false; ///< Its free height is zero.
};

class Movers {
public:
    /// False if there is nothing to do, or that plane is busy. With `may_reverse`, a busy one that
    /// would go back turns round. `frame` takes the trigger's heights and lengths to the sector's.
    bool start(const World& world, SectorIndex sector, const MapTrigger& trigger,
               const Transform& frame, bool may_reverse);

    /// The same for slabs, which move as one. The goal is measured from the first, and each has its
    /// size relative to that.
    using Slabs = std::vector<std::pair<SlabIndex, double>>;
    bool start(const World& world, Slabs slabs, const MapTrigger& trigger);

    /// Pauses the movers of the sector or the slab until they are started again. False if none was
    /// moving.
    bool stop(const World& world, SectorIndex sector);
    bool stop(const World& world, SlabIndex first);

    /// One tick. Bodies ride on floors, and on the things and bodies that floors carry.
    std::vector<Crushed> advance(World& world, std::span<Body* const> bodies,
                                 std::vector<MoverEvent>& events);

    /// Its heights are rises from where it was when it was started, in its leader's units.
    struct Mover {
        std::optional<double> wait; ///< These three are as a trigger's.
        bool repeats = false;
        bool crushes = false;
        double speed = 0;
        double to = 0;
        double back = 0;
        SectorIndex model = SectorIndex::none;

        double at = 0;
        bool is_returning = false;
        int ticks_to_wait = 0;
        bool is_under_way = false;
        bool is_crushing = false;
        bool is_stopped = false;
        bool is_done = false;
        Slabs slabs; ///< Empty for a floor or a ceiling.

        [[nodiscard]] double left() const { return (is_returning ? back : to) - at; }

        /// How far it would go in this tick.
        [[nodiscard]] double step() const;

        void turn_round();

        /// After it has reached one end of its travel.
        void arrive();
    };

    /// The leader of a group and which plane; or a slab's sector, `floor` and the slab.
    using Key = std::tuple<SectorIndex, TriggerAction, SlabIndex>;

    /// Those that are moving, waiting or paused.
    std::map<Key, Mover>& all() { return movers_; }
    [[nodiscard]] const std::map<Key, Mover>& all() const { return movers_; }

private:
    /// For a mover that is started while it is busy.
    static bool restart(Mover& mover, bool may_reverse);
    bool add(const Key& key, Mover mover);
    bool pause(const Key& key);

    std::map<Key, Mover> movers_;
};

} // namespace lintel
