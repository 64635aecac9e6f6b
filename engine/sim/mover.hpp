// One journey out, and perhaps back: the timing that floors, ceilings, slabs and things share.
#pragma once

#include "map/map_script.hpp"

namespace lintel {

/// When a mover that is started again turns round.
enum class Reversal : std::uint8_t { none, if_returning, any };

/// Its distances are from where it was when it was started, in its leader's units.
struct Mover {
    std::optional<double> wait; ///< From here to `change_damage`, they are as a trigger's.
    bool repeats = false;
    bool crushes = false;
    double speed = 0;
    double to = 0;
    double back = 0;
    std::optional<double> back_speed;
    double crush_damage = MapTrigger{}.crush_damage;
    double crush_pace = MapTrigger{}.crush_pace;
    bool reverses = false;
    DamageChange change_damage{};
    SectorIndex model = SectorIndex::none; ///< Whose flat it copies when it arrives.
    std::string sounds;                    ///< As a trigger's.

    double at = 0;
    bool is_instant = false; ///< Its first leg takes no time.
    bool is_returning = false;
    int ticks_to_wait = 0;
    bool is_under_way = false;
    bool is_crushing = false;
    bool is_stopped = false;
    bool is_done = false;

    /// Each has its size relative to the first.
    using Slabs = std::vector<std::pair<SlabIndex, double>>;
    Slabs slabs; ///< Empty unless it moves those.

    [[nodiscard]] double left() const { return (is_returning ? back : to) - at; }

    [[nodiscard]] bool has_work() const;

    /// Counts off a tick of its wait. True if it is to move in this one.
    bool takes_turn();

    /// How far it would go in this tick.
    [[nodiscard]] double step() const;

    /// After a body has stopped it.
    void meet_body();

    /// After it has reached one end of its travel.
    void arrive();

    /// For a mover that is started while it is busy. False if that changes nothing.
    bool restart(Reversal reversal);

private:
    void turn_round();
};

/// `scale` multiplies the trigger's speeds.
Mover mover_for(const MapTrigger& trigger, double to, double back, double scale);

} // namespace lintel
