// Checks trigger names, targets and goals. The faults are only warnings, since a trigger that does
// nothing is harmless, and the editor creates a name and its use one at a time.
#include "map/checks.hpp"

#include "core/text.hpp"
#include "map/flat_portals.hpp"
#include "map/names.hpp"

#include <set>

namespace lintel {
namespace {

using Names = std::set<std::string_view>;

/// By TargetKind.
constexpr std::array lacks_of_targets{"",
                                      "no sector or slab has the tag",
                                      "no door, light or emitter has the tag",
                                      "no marker has the name",
                                      "no camera has the name",
                                      "no thing has the tag"};

class ScriptCheck {
public:
    explicit ScriptCheck(const Inspection& inspection)
        : inspection_(inspection), map_(inspection.map) {
        for_each_target(
            map_, [&](TargetKind kind, const std::string& name) { targets_[kind].insert(name); });
        for (const MapTrigger& trigger : map_.triggers) {
            triggers_.insert(trigger.name);
        }
        for (const MapSector& sector : map_.sectors) {
            sector_tags_.insert(sector.tags.begin(), sector.tags.end());
        }
        for (const MapFlatPortal& portal : map_.flat_portals) {
            fix(portal.a);
            fix(portal.b);
        }
    }

    void run() {
        check_firings(map_.sides, Subject::side, "side");
        check_firings(map_.sectors, Subject::sector, "sector");
        check_firings(map_.slabs, Subject::slab, "slab");
        check_firings(map_.things, Subject::thing, "thing");
        check_things();
        check_references();
        for (std::size_t i = 0; i < map_.triggers.size(); ++i) {
            const MapTrigger& trigger = map_.triggers[i];
            for (const std::string& warning :
                 {target_warning(trigger), goal_warning(trigger), fixed_flat_warning(trigger)}) {
                if (!warning.empty()) {
                    warn(Subject::trigger, i, trigger.line,
                         fmt::format("trigger {}: {}", quote(trigger.name), warning));
                }
            }
        }
    }

private:
    void fix(const FlatRef& end) {
        if (const SectorIndex index = inspection_.topology.find(end.sector);
            index != SectorIndex::none) {
            for (const std::string& tag : map_.sectors[slot(index)].tags) {
                fixed_flats_.try_emplace({tag, end.flat}, &end);
            }
        }
    }

    [[nodiscard]] std::string fixed_flat_warning(const MapTrigger& trigger) const {
        if (trigger.action != TriggerAction::floor && trigger.action != TriggerAction::ceiling) {
            return "";
        }
        const auto fixed = fixed_flats_.find({trigger.target, trigger.action == TriggerAction::floor
                                                                  ? FlatSide::floor
                                                                  : FlatSide::ceiling});
        return fixed == fixed_flats_.end()
                   ? ""
                   : to_string(*fixed->second) + " is a portal, so it cannot move";
    }

    void warn(Subject subject, std::size_t position, int line, std::string text) {
        inspection_.faults.push_back(
            {FaultKind::bad_name, subject, position, line, std::move(text), {}, Severity::warning});
    }

    template <class Object>
    void check_firings(const std::vector<Object>& objects, Subject subject, std::string_view what) {
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (const std::string& name = objects[i].fires;
                !name.empty() && !triggers_.contains(name)) {
                warn(subject, i, objects[i].line,
                     fmt::format("{}: it fires {}, and no trigger has that name{}", what,
                                 quote(name), hint_among(name, triggers_)));
            }
        }
    }

    void check_things() {
        for (std::size_t i = 0; i < map_.things.size(); ++i) {
            const MapThing& thing = map_.things[i];

            if (!thing.key.empty() && thing.kind != key_kind && map_.script.empty() &&
                map_.rules != Rules::doom) {
                warn(Subject::thing, i, thing.line, R"(thing: only a key has a "key")");
            }
        }
    }

    void check_references() {
        std::set<std::pair<std::string_view, std::string_view>> told;
        for_each_reference(map_, [&](TargetKind kind, const std::string& name, std::string_view key,
                                     int line) {
            const Names& known = kind == TargetKind::sector ? sector_tags_ : targets_[kind];
            if (kind != TargetKind::none && !known.contains(name) &&
                told.emplace(key, name).second) {
                inspection_.faults.push_back(
                    {.kind = FaultKind::bad_name,
                     .line = line,
                     .text = fmt::format("{}: {} {}{}", key,
                                         kind == TargetKind::sector ? "no sector has the tag"
                                                                    : lacks_of_targets[slot(kind)],
                                         quote(name), hint_among(name, known)),
                     .severity = Severity::warning});
            }
        });
        std::set<SectorId> stacked;
        for (const MapSlab& slab : map_.slabs) {
            stacked.insert(slab.sector);
        }
        for (const MapFlatPortal& portal : map_.flat_portals) {
            stacked.insert({portal.a.sector, portal.b.sector});
        }
        for (std::size_t i = 0; i < map_.sectors.size(); ++i) {
            const MapSector& sector = map_.sectors[i];
            if (!(sector.heights_from.empty() && sector.drawn_as.empty()) &&
                stacked.contains(sector.id)) {
                warn(Subject::sector, i, sector.line,
                     fmt::format("sector {}: it has slabs or a portal in a flat, so it is drawn at "
                                 "its own heights",
                                 number_of(sector.id)));
            }
        }
    }

    std::string target_warning(const MapTrigger& trigger) {
        const TargetKind kind = target_kind_of(trigger.action);
        if (trigger.target.empty()) {
            const bool needs_one = kind == TargetKind::device || kind == TargetKind::marker ||
                                   kind == TargetKind::thing ||
                                   (kind == TargetKind::sector && trigger.on == Activation::start);
            return needs_one ? R"(it needs a "target")" : "";
        }
        if (trigger.action == TriggerAction::none) {
            return R"(it has a "target", but no "action")";
        }
        if ((trigger.action == TriggerAction::light || trigger.action == TriggerAction::flicker) &&
            !sector_tags_.contains(trigger.target) && targets_[kind].contains(trigger.target)) {
            return fmt::format("only slabs have the tag {}, and their light cannot change",
                               quote(trigger.target));
        }
        return kind == TargetKind::none || targets_[kind].contains(trigger.target)
                   ? ""
                   : fmt::format("{} {}{}", lacks_of_targets[slot(kind)], quote(trigger.target),
                                 hint_among(trigger.target, targets_[kind]));
    }

    static std::string goal_warning(const MapTrigger& trigger) {
        const bool is_light = trigger.action == TriggerAction::light;
        if (trigger.action == TriggerAction::move && trigger.vector == Vec2{} &&
            trigger.vector_z.value_or(0) == 0) {
            return R"(it needs a "vector")";
        }
        if (!is_light && !moves_flats(trigger.action)) {
            return "";
        }
        for (const GoalReference reference : {trigger.to.reference, trigger.back.reference}) {
            if (reference != GoalReference::start &&
                is_light != (quantity_of(reference) == TriggerAction::light)) {
                return fmt::format("{} is not a {}", quote(goal_reference_names[slot(reference)]),
                                   is_light ? "light level" : "height");
            }
        }
        return trigger.to == Goal{} && trigger.by == 0 && trigger.direction == MoverDirection::any
                   ? R"(it needs a "to" or a "by")"
                   : "";
    }

    const Inspection& inspection_;
    const Map& map_;
    Names triggers_;
    Names sector_tags_;
    std::map<std::pair<std::string_view, FlatSide>, const FlatRef*> fixed_flats_; ///< By tag.
    std::map<TargetKind, Names> targets_;
};

} // namespace

std::string hint_among(std::string_view name, const Names& known) {
    constexpr std::size_t most_to_compare = 256;
    return known.size() > most_to_compare
               ? ""
               : suggestion(name, std::vector<std::string_view>(known.begin(), known.end()));
}

void check_script(const Inspection& inspection) {
    ScriptCheck(inspection).run();
}

} // namespace lintel
