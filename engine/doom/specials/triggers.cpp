// Wires each special to what sets it off. Line 12's triggers are called "line_12", and the sectors
// with tag 3 get the tag "tag_3".
#include "doom/specials/triggers.hpp"

#include "core/text.hpp"
#include "doom/light_things.hpp"
#include "doom/line_portals.hpp"
#include "doom/slopes.hpp"
#include "doom/specials/destinations.hpp"
#include "doom/specials/line_types.hpp"
#include "doom/specials/polyobjects.hpp"
#include "doom/specials/scrollers.hpp"
#include "doom/specials/sector_actions.hpp"
#include "doom/specials/sector_types.hpp"
#include "doom/specials/skies.hpp"
#include "doom/specials/transfers.hpp"

namespace lintel {
namespace {

class SpecialWirer {
public:
    explicit SpecialWirer(Conversion& conversion)
        : conversion_(conversion), doom_(conversion.doom), map_(conversion.map),
          destinations_(conversion), polyobjects_(conversion) {
        for (const MapThing& thing : map_.things) {
            keys_.insert(thing.key);
        }
    }

    /// False if Lintel lacks it.
    bool add_line(int number) {
        const Linedef& line = doom_.lines[slot(number)];
        if (shapes_the_map(doom_, line) || is_sky_transfer(doom_, line) ||
            polyobjects_.is_definition(line) || apply_transfer(conversion_, number)) {
            return true;
        }
        const std::optional<DoomLineType> type = type_of(line);
        std::optional<std::vector<MapTrigger>> triggers =
            type ? triggers_for(type->action, number) : std::nullopt;
        const std::optional<KeyNeeds> lock = keys_of_lock(line.activation.lock);
        if (!type || !triggers || !lock || line.activation.is_only_for_projectiles) {
            return false;
        }
        for (MapTrigger& trigger : *triggers) {
            trigger.keys.insert(trigger.keys.end(), lock->begin(), lock->end());
        }
        const std::string fault =
            triggers->empty() ? why_nothing(type->action) : wire(number, *type, *triggers);
        if (!fault.empty()) {
            conversion_.report.note(0, "{}: line {}: special {} does nothing, as in Doom: {}",
                                    doom_.name, number, line.special, fault);
        }
        return true;
    }

    /// A thing's special is set off when it is taken or destroyed.
    void add_thing(const ThingSpecial& special) {
        const std::string name = fmt::format("thing_{}", special.source);
        if (add_unwired(doom_.things[slot(special.source)], name)) {
            map_.things[special.thing].fires = name;
        }
    }

    /// ZDoom's thing 9998 has a special for a player who comes into its sector.
    void add_sector_action(const DoomThing& thing) {
        if (const MapSector* const home = thing.type == 9998 && thing.special != 0
                                              ? conversion_.home_of(thing.at)
                                              : nullptr) {
            const int sector = conversion_.source_of(*home);
            if (add_unwired(thing, fmt::format("sector_{}", sector))) {
                fire_from_sector(conversion_, sector);
            }
        }
    }

    /// What happens when the last of a kind dies. A map's own actions replace those for its name.
    void add_boss(const ActorKind& kind) {
        const std::optional<std::vector<BossAction>>& own = conversion_.info.boss_actions;
        std::vector<BossAction> actions = own.value_or(std::vector<BossAction>{});
        for (const auto& [map, special] : kind.doom.specials) {
            if (map.empty() || (!own && map == lowercase(doom_.name))) {
                actions.push_back({kind.doom.class_name, special[0], special[1]});
            }
        }
        for (const BossAction& action : actions) {
            const std::optional<DoomLineType> type = find_doom_type(action.special, action.tag);
            if (action.class_name == kind.doom.class_name &&
                !(type && add_unwired(type->action, std::string(last_death_prefix) + kind.name)
                              .has_value())) {
                count_lack(action.special, "boss");
            }
        }
    }

    void count_lack(int special, std::string_view owner) {
        const bool is_script = doom_.specials == Specials::hexen && is_script_special(special);
        conversion_.unsupported.add(is_script ? Lack::script : Lack::special,
                                    is_script ? "ACS"
                                              : fmt::format("{} special {}", owner, special));
    }

    void finish() { polyobjects_.finish(); }

private:
    /// From 99 on, Heretic's and Strife's lines are not Doom's.
    [[nodiscard]] std::optional<DoomLineType> type_of(const Linedef& line) const {
        if (doom_.specials == Specials::doom) {
            std::optional<DoomLineType> type = doom_.game.empty() || line.special < 99
                                                   ? find_doom_type(line.special, line.id)
                                                   : std::nullopt;
            if (type && line.is_secret) {
                type->activation.by_monsters[slot(Activation::use)] = false;
            }
            return type;
        }
        const std::optional<SpecialAction> action = find_hexen_action(line.special, line.args);
        return action ? std::optional(DoomLineType{*action, line.activation}) : std::nullopt;
    }

    static std::string why_nothing(const SpecialAction& action) {
        if (action.aim == Aim::teleport || action.aim == Aim::line_teleport) {
            return "it has no destination";
        }
        if (action.aim == Aim::polyobject) {
            return fmt::format("there is no polyobject {}", action.id);
        }
        if (action.aim == Aim::door || action.is_manual) {
            return "no sector is behind it";
        }
        return action.tag == 0
                   ? "it has no tag"
                   : fmt::format("no sector that it can work has its tag, {}", action.tag);
    }

    [[nodiscard]] std::string exit_of(const SpecialAction& action) const {
        const MapInfo& info = conversion_.info;
        if (action.aim == Aim::numbered_exit) {
            return info.numbered.contains(action.id) ? info.numbered.at(action.id) : "";
        }
        return action.aim == Aim::exit ? info.next : info.secret_next;
    }

    /// Nothing if Lintel lacks what it would act on.
    std::optional<std::vector<MapTrigger>> triggers_for(const SpecialAction& action, int line) {
        if (!action.lack.empty()) {
            conversion_.unsupported.add(Lack::feature, std::string(action.lack));
        }
        const auto as_list = [](const std::optional<MapTrigger>& trigger) {
            return trigger ? std::vector{*trigger} : std::vector<MapTrigger>{};
        };
        MapTrigger trigger = action.trigger;
        switch (action.aim) {
        case Aim::activator:
            return std::vector{trigger};
        case Aim::teleport:
            return as_list(destinations_.to_thing(action, line));
        case Aim::line_teleport:
            return as_list(destinations_.to_line(action, line));
        case Aim::camera:
            return as_list(destinations_.to_camera(action));
        case Aim::polyobject:
            return polyobjects_.triggers_for(action);
        case Aim::exit:
        case Aim::secret_exit:
        case Aim::numbered_exit:
            trigger.target = lowercase(exit_of(action));
            return std::vector{trigger};
        case Aim::light_things:
            trigger.target = tag_of_lights(action.id);
            return names_only_lights(action.id) ? std::optional(std::vector{trigger})
                                                : std::nullopt;
        default:
            return triggers_for_sectors(conversion_, action,
                                        line < 0 ? no_sector
                                                 : doom_.sector_of(doom_.lines[slot(line)].back));
        }
    }

    bool names_only_lights(int id) {
        const std::span<const int> things = conversion_.things_with(id);
        return !things.empty() && std::ranges::all_of(things, [&](int thing) {
            return is_light_thing(doom_.things[slot(thing)]);
        });
    }

    /// Keys that the map lacks are left out of a choice, so that the player is not told to find
    /// them.
    void add_trigger(MapTrigger trigger) {
        trigger.crush = trigger.crush || trigger.action == TriggerAction::teleport;

        for (std::vector<std::string>& choices : trigger.keys) {
            const auto lacking = std::ranges::stable_partition(
                choices, [&](const std::string& key) { return keys_.contains(key); });
            choices.resize(std::max<std::size_t>(choices.size() - lacking.size(), 1));
        }
        if (trigger.keys.size() == 1 && trigger.keys[0].size() == 1) {
            trigger.key = std::exchange(trigger.keys, {})[0][0];
        }
        conversion_.add_trigger(std::move(trigger));
    }

    bool add_unwired(const DoomThing& thing, const std::string& name) {
        const std::optional<SpecialAction> action = find_hexen_action(thing.special, thing.args);
        const std::optional<bool> is_added = action ? add_unwired(*action, name) : std::nullopt;
        if (!is_added) {
            count_lack(thing.special, "thing");
        }
        return is_added.value_or(false);
    }

    /// Whether it has anything to act on. Nothing if Lintel lacks that.
    std::optional<bool> add_unwired(const SpecialAction& action, const std::string& name) {
        const std::optional<std::vector<MapTrigger>> triggers = triggers_for(action, -1);
        if (!triggers) {
            return std::nullopt;
        }
        for (MapTrigger trigger : *triggers) {
            trigger.name = name;
            trigger.on = Activation::cross;
            add_trigger(std::move(trigger));
        }
        return !triggers->empty();
    }

    /// The `fires` of each side or thing that sets the line off.
    std::vector<std::string*> firings_of(int number, const DoomLineType& type) {
        std::vector<std::string*> firings;
        for (const std::size_t thing : polyobjects_.things_of_line(number)) {
            firings.push_back(&map_.things[thing].fires);
        }
        if (!firings.empty()) {
            return firings;
        }
        const LineActivation& activation = type.activation;
        const auto is_by = [&](Activation kind) {
            return activation.by_player[slot(kind)] || activation.by_monsters[slot(kind)];
        };
        const bool is_teleport = type.action.trigger.action == TriggerAction::teleport;
        const bool has_back = activation.is_used_from_back ||
                              ((is_by(Activation::cross) || is_by(Activation::shoot)) &&
                               !activation.is_front_only && !is_teleport);
        const auto add = [&](MapSide& side) {
            side.passes_use = doom_.lines[slot(number)].passes_use && is_by(Activation::use);
            firings.push_back(&side.fires);
        };
        conversion_.for_each_side(number, true, add);
        has_back ? conversion_.for_each_side(number, false, add) : void();
        return firings;
    }

    /// Returns why it does nothing; empty if it does something.
    std::string wire(int number, const DoomLineType& type, std::span<const MapTrigger> triggers) {
        const LineActivation& activation = type.activation;
        if (activation.by_player == std::array<bool, 6>{} &&
            activation.by_monsters == activation.by_player) {
            return "nothing sets it off";
        }
        const std::vector<std::string*> firings = firings_of(number, type);
        if (firings.empty()) {
            return "no sector lies in front of it";
        }
        // Lines that lie on one another fire together, and so do those of one polyobject.
        const std::string name =
            firings.front()->empty() ? fmt::format("line_{}", number) : *firings.front();
        const bool is_polyobject = !polyobjects_.things_of_line(number).empty();
        const Linedef& line = doom_.lines[slot(number)];
        if (is_polyobject && !wired_.emplace(name, line.special, line.args).second) {
            return "";
        }
        for (std::size_t kind = 0; kind < activation.by_player.size(); ++kind) {
            const Who others = activation.by_player[kind] ? Who::anyone : Who::drones;
            for (MapTrigger trigger : activation.by_player[kind] || activation.by_monsters[kind]
                                          ? triggers
                                          : triggers.first(0)) {
                trigger.name = name;
                trigger.on = static_cast<Activation>(kind);
                trigger.who = activation.by_monsters[kind] ? others : Who::player;
                trigger.once = !activation.repeats;
                const bool needs_target =
                    type.action.aim == Aim::door && (trigger.on != Activation::use ||
                                                     activation.is_used_from_back || is_polyobject);
                trigger.target =
                    needs_target ? conversion_.own_tag(doom_.sector_of(line.back)) : trigger.target;
                add_trigger(std::move(trigger));
            }
        }
        for (std::string* const fires : firings) {
            *fires = name;
        }
        return "";
    }

    Conversion& conversion_;
    const DoomMap& doom_;
    Map& map_;
    Destinations destinations_;
    Polyobjects polyobjects_;
    std::set<std::string> keys_;
    std::set<std::tuple<std::string, int, std::array<int, 5>>> wired_;
};

} // namespace

SpecialCounts add_specials(Conversion& conversion, std::span<const ThingSpecial> things,
                           const Definitions& rules) {
    const DoomMap& doom = conversion.doom;
    add_sector_types(conversion);
    const std::set<int> scrollers = add_scrollers(conversion);
    add_skies(conversion);
    SpecialWirer wirer(conversion);
    SpecialCounts counts;
    for (int i = 0; i < count_of(doom.lines); ++i) {
        const Linedef& line = doom.lines[slot(i)];
        if (line.special == 0 || is_slope_line(doom, line)) {
            continue;
        }
        ++counts.total;
        if (scrollers.contains(i) || wirer.add_line(i)) {
            ++counts.working;
        } else {
            counts.scripts +=
                doom.specials == Specials::hexen && is_script_special(line.special) ? 1 : 0;
            wirer.count_lack(line.special, "line");
        }
    }
    for (const ThingSpecial& special : things) {
        wirer.add_thing(special);
    }
    for (const DoomThing& thing : doom.things) {
        wirer.add_sector_action(thing);
    }
    std::set<std::string> kinds;
    for (const MapThing& thing : conversion.map.things) {
        if (const ActorKind* const kind = rules.kind_of(thing);
            kind != nullptr && kinds.insert(thing.kind).second) {
            wirer.add_boss(*kind);
        }
    }
    wirer.finish();
    return counts;
}

} // namespace lintel
