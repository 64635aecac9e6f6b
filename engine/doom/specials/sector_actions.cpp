// Which sectors make a stair or a donut is settled here, once. Their heights are measured when the
// trigger fires.
#include "doom/specials/sector_actions.hpp"

#include "doom/specials/sector_types.hpp"

namespace lintel {
namespace {

class SectorActor {
public:
    SectorActor(Conversion& conversion, const SpecialAction& action)
        : conversion_(conversion), doom_(conversion.doom), action_(action) {}

    void act_on(int sector) {
        switch (action_.aim) {
        case Aim::stairs:
            return add_stairs(sector);
        case Aim::donut:
            return add_donut(sector);
        case Aim::by_texture:
            return add_by_texture(sector);
        case Aim::toggle:
            return add_toggle(sector);
        case Aim::pillar:
            return add_pillar(sector);
        default:
            add(settled(action_.trigger, sector), sector);
            action_.other ? add(*action_.other, sector) : void();
        }
    }

    /// The trigger, with what Doom would choose for this sector where Lintel's rule might differ.
    MapTrigger settled(MapTrigger trigger, int sector) {
        if (trigger.flicker.kind == Flicker::strobe && !trigger.flicker.dim &&
            darkest_around(conversion_, sector) >= at(sector).light) {
            trigger.flicker.dim = 0;
        }
        const bool is_lift = trigger.action == TriggerAction::floor && trigger.wait &&
                             trigger.to.reference == GoalReference::lowest_ceiling;
        if (is_lift && std::ranges::all_of(neighbours_of(sector), [&](int other) {
                return at(other).ceiling.z > at(sector).floor.z;
            })) {
            trigger.to = {};
        }
        if (const int model =
                trigger.change == Change::from_goal ? disputed_model(trigger, sector) : no_sector;
            model != no_sector) {
            trigger.from = conversion_.own_tag(model);
            trigger.to = {trigger.action == TriggerAction::floor ? GoalReference::floor
                                                                 : GoalReference::ceiling};
            trigger.by = 0;
        }
        return trigger;
    }

    std::vector<MapTrigger> triggers;

private:
    [[nodiscard]] const DoomSector& at(int sector) const { return doom_.sectors[slot(sector)]; }

    [[nodiscard]] int beyond(const Linedef& line, int sector) const {
        return doom_.sector_of(doom_.sector_of(line.front) == sector ? line.back : line.front);
    }

    /// In the order of their lines.
    [[nodiscard]] std::vector<int> neighbours_of(int sector) const {
        std::vector<int> neighbours;
        for (const Linedef* const line : conversion_.lines_of(sector)) {
            neighbours.insert(neighbours.end(), beyond(*line, sector) != sector ? 1 : 0,
                              beyond(*line, sector));
        }
        return neighbours;
    }

    /// The first neighbour at the goal's height, if another there looks different; or no_sector.
    [[nodiscard]] int disputed_model(const MapTrigger& trigger, int sector) const {
        const auto flat_of = [&](int number) -> const DoomFlat& {
            return trigger.action == TriggerAction::floor ? at(number).floor : at(number).ceiling;
        };
        const GoalReference reference = trigger.to.reference;
        const std::vector<int> neighbours = neighbours_of(sector);
        const double own = flat_of(sector).z;
        bool has_goal = reference == GoalReference::start;
        double goal = own + trigger.by;
        for (const int other :
             quantity_of(reference) == trigger.action ? neighbours : std::vector<int>{}) {
            const double z = flat_of(other).z;
            const bool is_next_up =
                reference == GoalReference::next_floor || reference == GoalReference::next_ceiling;
            const bool is_next_down = reference == GoalReference::next_floor_down ||
                                      reference == GoalReference::next_ceiling_down;
            const bool wants_most = is_next_down || reference == GoalReference::highest_floor ||
                                    reference == GoalReference::highest_ceiling;
            if ((!is_next_up || z > own) && (!is_next_down || z < own) &&
                (!has_goal || (z > goal) == wants_most)) {
                has_goal = true;
                goal = z;
            }
        }
        const auto is_there = [&](int other) { return has_goal && flat_of(other).z == goal; };
        const auto first = std::ranges::find_if(neighbours, is_there);
        const auto differs = [&](int other) {
            return is_there(other) &&
                   (flat_of(other).mapping.texture != flat_of(*first).mapping.texture ||
                    at(other).special != at(*first).special);
        };
        const bool would_rise = reference == GoalReference::lowest_floor && goal > own;
        return first != neighbours.end() && !would_rise && !conversion_.pieces_of(*first).empty() &&
                       std::ranges::any_of(neighbours, differs)
                   ? *first
                   : no_sector;
    }

    void add(MapTrigger trigger, int sector) {
        if (!conversion_.pieces_of(sector).empty()) {
            trigger.target = conversion_.own_tag(sector);
            trigger.by = std::clamp(trigger.by, -max_coordinate, max_coordinate);
            triggers.push_back(std::move(trigger));
        }
    }

    /// Doom's next step lies behind a line that faces the last, and has the same floor texture.
    [[nodiscard]] int step_after(int step, int first, int count) const {
        constexpr int first_mark = 26;
        const StairRule& rule = action_.stairs;
        for (const Linedef* const line : conversion_.lines_of(step)) {
            const int next = beyond(*line, step);
            const bool is_marked =
                stair_mark_of(doom_, at(next)) ==
                first_mark + (count + (stair_mark_of(doom_, at(first)) == first_mark ? 0 : 1)) % 2;
            const bool follows = doom_.sector_of(line->front) == step &&
                                 (rule.ignores_texture || at(next).floor.mapping.texture ==
                                                              at(first).floor.mapping.texture);
            if (!built_.contains(next) && (rule.is_by_marks ? is_marked : follows)) {
                return next;
            }
        }
        return no_sector;
    }

    void add_stairs(int first) {
        int count = 0;
        for (int step = first; step != no_sector && built_.insert(step).second;
             step = step_after(step, first, count)) {
            MapTrigger trigger = action_.trigger;
            trigger.by *= ++count;
            trigger.speed = std::min(trigger.speed * (action_.stairs.is_in_step ? count : 1),
                                     mover_speed_range.high);
            trigger.exclusive = true;
            trigger.from = conversion_.own_tag(first);
            trigger.turns = action_.stairs.alternates ? Turns::odd : Turns::all;
            add(trigger, step);
            if (action_.stairs.alternates) {
                trigger.turns = Turns::even;
                trigger.by = -trigger.by;
                trigger.direction = trigger.direction == MoverDirection::up ? MoverDirection::down
                                                                            : MoverDirection::up;
                add(trigger, step);
            }
        }
    }

    /// A pillar and the pool round it both come level with the floor beyond.
    void add_donut(int pillar) {
        const std::vector<int> around = neighbours_of(pillar);
        const int pool = around.empty() ? no_sector : around.front();
        for (const Linedef* const line :
             pool == no_sector ? std::span<const Linedef* const>{} : conversion_.lines_of(pool)) {
            if (const int rim = beyond(*line, pool); rim != pillar && rim != pool &&
                                                     action_.other &&
                                                     !conversion_.pieces_of(rim).empty()) {
                MapTrigger lowering = action_.trigger;
                MapTrigger raising =
                    changing(*action_.other, Change::from_goal, DamageChange::clear);
                lowering.from = raising.from = conversion_.own_tag(rim);
                add(lowering, pillar);
                return add(raising, pool);
            }
        }
    }

    void add_by_texture(int sector) {
        const WallPart part =
            action_.trigger.action == TriggerAction::floor ? WallPart::lower : WallPart::upper;
        double least = 32000;
        for (const Linedef* const line : conversion_.lines_of(sector)) {
            for (const int side : {line->front, line->back}) {
                const std::string& texture = doom_.sides[slot(side)].parts[slot(part)].texture;
                least =
                    std::min(least, texture == no_texture
                                        ? least
                                        : conversion_.textures.height_of(texture).value_or(least));
            }
        }
        MapTrigger trigger = action_.trigger;
        trigger.by *= least;
        add(trigger, sector);
    }

    void add_toggle(int sector) {
        MapTrigger trigger = crushing(
            flat_motion(TriggerAction::floor, MoverDirection::down, GoalReference::ceiling, 0, 1),
            10, 0);
        trigger.turns = Turns::odd;
        add(trigger, sector);
        trigger = flat_motion(TriggerAction::floor, MoverDirection::up, GoalReference::start, 0, 1);
        trigger.to.number = at(sector).floor.z;
        trigger.turns = Turns::even;
        add(trigger, sector);
    }

    /// The one that has further to go has the full speed.
    void add_pillar(int sector) {
        const double gap = std::max(at(sector).ceiling.z - at(sector).floor.z, 1.0);
        const double rise = action_.trigger.by > 0 ? std::min(action_.trigger.by, gap) : gap / 2;
        for (const auto& [flat, distance] : {std::pair(TriggerAction::floor, rise),
                                             std::pair(TriggerAction::ceiling, gap - rise)}) {
            MapTrigger trigger = action_.trigger;
            trigger.action = flat;
            trigger.direction = MoverDirection::any;
            trigger.to.number =
                std::clamp(at(sector).floor.z + rise, -max_coordinate, max_coordinate);
            trigger.by = 0;
            trigger.speed = std::max(trigger.speed * distance / std::max(rise, gap - rise),
                                     mover_speed_range.low);
            add(trigger, sector);
        }
    }

    Conversion& conversion_;
    const DoomMap& doom_;
    const SpecialAction& action_;
    std::set<int> built_;
};

} // namespace

std::vector<MapTrigger> triggers_for_sectors(Conversion& conversion, const SpecialAction& action,
                                             int behind) {
    if (action.aim == Aim::door) {
        return behind == no_sector ? std::vector<MapTrigger>{} : std::vector{action.trigger};
    }
    std::vector<int> sectors{behind};
    if (!action.is_manual) {
        const std::span<const int> tagged = conversion.sectors_with(action.tag);
        sectors.assign(tagged.begin(), tagged.end());
    }
    std::erase_if(sectors, [&](int sector) { return conversion.pieces_of(sector).empty(); });
    SectorActor actor(conversion, action);
    const auto is_usual = [&](int sector) {
        return actor.settled(action.trigger, sector) == action.trigger;
    };
    if (action.aim == Aim::tagged && !action.is_manual && !sectors.empty() &&
        std::ranges::all_of(sectors, is_usual)) {
        std::vector triggers{action.trigger};
        triggers.insert(triggers.end(), action.other ? 1 : 0, action.other.value_or(MapTrigger{}));
        for (MapTrigger& trigger : triggers) {
            trigger.target = conversion.shared_tag(action.tag);
        }
        return triggers;
    }
    for (const int sector : sectors) {
        actor.act_on(sector);
    }
    return std::move(actor.triggers);
}

} // namespace lintel
