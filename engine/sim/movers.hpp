// Moving floors, ceilings and slabs: lifts, crushers, stairs and Doom-style doors.
#pragma once

#include "map/map_script.hpp"
#include "sim/body.hpp"
#include "sim/goals.hpp"
#include "sim/mover.hpp"

#include <map>
#include <tuple>

namespace lintel {

struct MoverEvent {
    enum class Kind { set_off, moving, arrived };

    Kind kind{};
    SectorIndex sector{};
    TriggerAction plane{};
    std::string sounds;
    bool is_upward = false;
    SectorIndex model = SectorIndex::none; ///< The sector whose flat it now copies.
    DamageChange change_damage{};
};

/// A body that a mover is crushing.
struct Crushed {
    Body* body = nullptr;
    bool has_no_room = false; ///< Its free height is zero.
    double damage = 0;        ///< Each second.
};

class Movers {
public:
    struct Order {
        Transform frame; ///< Takes the trigger's heights and lengths to the sector's.
        Reversal reversal = Reversal::none;
        SectorIndex model =
            SectorIndex::none; ///< Whose flat it is to copy at the end, if that is known.
    };

    /// False if there is nothing to do, or that plane is busy.
    bool start(const World& world, SectorIndex sector, const MapTrigger& trigger,
               const Order& order);

    /// The same for slabs, which move as one. The goal is measured from the first, and each has its
    /// size relative to that.
    using Slabs = Mover::Slabs;
    bool start(const World& world, Slabs slabs, const MapTrigger& trigger);

    /// Pauses the movers of the sector or the slab until they are started again. False if none was
    /// moving.
    bool stop(const World& world, SectorIndex sector, TriggerAction how = TriggerAction::stop);
    bool stop(const World& world, SlabIndex first);

    /// One tick. Bodies ride on floors, and on the things and bodies that floors carry.
    std::vector<Crushed> advance(World& world, std::span<Body* const> bodies,
                                 std::vector<MoverEvent>& events);

    /// The leader of a group and which plane; or a slab's sector, `floor` and the slab.
    using Key = std::tuple<SectorIndex, TriggerAction, SlabIndex>;

    /// Those that are moving, waiting or paused.
    std::map<Key, Mover>& all() { return movers_; }
    [[nodiscard]] const std::map<Key, Mover>& all() const { return movers_; }

private:
    bool add(const Key& key, Mover mover);
    bool pause(const Key& key);

    std::map<Key, Mover> movers_;
};

} // namespace lintel
