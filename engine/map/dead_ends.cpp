// Finds locks, triggers and exits that can never work. Each warning is certain: it does not depend
// on how well the map is played.
#include "map/dead_ends.hpp"

#include "core/text.hpp"
#include "map/checks.hpp"
#include "map/names.hpp"
#include "map/placing.hpp"
#include "map/reach.hpp"

namespace lintel {
namespace {

class DeadEndCheck {
public:
    DeadEndCheck(const Map& map, const Topology& topology, bool has_module)
        : map_(map), topology_(topology), has_module_(has_module), exits_(exits_of(map, topology)),
          reach_(has_module ? std::nullopt : reach_from_start(map, topology, exits_)) {
        for_each_firing(map, [&](const std::string& name) { fired_.insert(name); });
        for (const MapThing& thing : map.things) {
            if (!thing.key.empty()) {
                keys_.insert(thing.key);
            }
        }
        for (const MapTrigger& trigger : map.triggers) {
            if (target_kind_of(trigger.action) == TargetKind::sector && trigger.target.empty() &&
                trigger.on != Activation::start) {
                untargeted_.insert(trigger.name);
            }
            if (trigger.on == Activation::cross) {
                crossed_.insert(trigger.name);
            }
            if (trigger.action == TriggerAction::turn_on ||
                trigger.action == TriggerAction::toggle) {
                opened_.insert(trigger.target);
            }
        }
    }

    std::vector<Fault> run() && {
        check(map_.sides, Subject::side);
        check(map_.things, Subject::thing);
        check(map_.doors, Subject::door);
        check(map_.triggers, Subject::trigger);
        return std::move(faults_);
    }

private:
    template <class Object>
    void check(const std::vector<Object>& objects, Subject subject) {
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (std::string warning = warning_for(objects[i]); !warning.empty()) {
                faults_.push_back({FaultKind::bad_name,
                                   subject,
                                   i,
                                   objects[i].line,
                                   std::move(warning),
                                   {},
                                   Severity::warning});
            }
        }
    }

    [[nodiscard]] std::string warning_for(const MapSide& side) const {
        const SideIndex index = side.fires.empty() ? SideIndex::none : topology_.find(side.where);
        if (index == SideIndex::none) {
            return "";
        }
        const bool is_solid = exits_[slot(index)] == SideIndex::none;
        const std::string wall = fmt::format(
            "side: wall {} of sector {}", to_string(side.where.wall), number_of(side.where.sector));
        if (crossed_.contains(side.fires) && (is_solid || side.blocks)) {
            return fmt::format("{} cannot be crossed, so it never fires {}", wall,
                               quote(side.fires));
        }
        return is_solid && untargeted_.contains(side.fires)
                   ? fmt::format(
                         R"({} is solid, so {} has no sector to act on; give it a "target")", wall,
                         quote(side.fires))
                   : "";
    }

    [[nodiscard]] std::string warning_for(const MapThing& thing) const {
        return untargeted_.contains(thing.fires)
                   ? fmt::format(
                         R"(thing: it fires {}, which has no sector to act on; give that a "target")",
                         quote(thing.fires))
                   : "";
    }

    [[nodiscard]] std::string warning_for(const MapDoor& door) const {
        const bool needs_trigger =
            door.locked || (door.opens == DoorActivation::trigger && !door.trigger);
        if (needs_trigger && !has_module_ && door.open == 0 && !door.tag.empty() &&
            !opened_.contains(door.tag)) {
            return fmt::format("door: only a trigger can open it, and none opens {}",
                               quote(door.tag));
        }
        const std::string warning = key_warning(door.key);
        return warning.empty() ? "" : "door: " + warning;
    }

    [[nodiscard]] std::string warning_for(const MapTrigger& trigger) const {
        std::string warning = key_warning(trigger.key);
        for (const std::vector<std::string>& choices : trigger.keys) {
            const auto is_lacking = [&](const std::string& key) {
                return !key_warning(key).empty();
            };
            if (!choices.empty() && std::ranges::all_of(choices, is_lacking)) {
                warning = key_warning(choices.front());
            }
        }
        if (!has_module_ && trigger.on != Activation::start && !fired_.contains(trigger.name)) {
            const bool is_for_rules =
                map_.rules == Rules::doom && trigger.name.starts_with(last_death_prefix);
            warning = is_for_rules ? "" : "no side, sector or thing fires it";
        } else if (trigger.action == TriggerAction::exit && reach_ &&
                   !reach_->fired.contains(trigger.name)) {
            warning = "there is no way from the start to what fires it";
        }
        return warning.empty() ? "" : fmt::format("trigger {}: {}", quote(trigger.name), warning);
    }

    [[nodiscard]] std::string key_warning(const std::string& key) const {
        if (key.empty()) {
            return "";
        }
        if (keys_.contains(key)) {
            return reach_ && !reach_->keys.contains(key)
                       ? fmt::format("there is no way from the start to the key {}", quote(key))
                       : "";
        }
        const std::string hint = hint_among(key, keys_);
        return has_module_ && hint.empty()
                   ? ""
                   : fmt::format("no thing is the key {}{}", quote(key), hint);
    }

    const Map& map_;
    const Topology& topology_;
    bool has_module_;
    std::vector<SideIndex> exits_;
    std::optional<Reach> reach_;
    std::set<std::string_view> fired_;
    std::set<std::string_view> keys_;
    std::set<std::string_view> untargeted_; ///< Triggers that act on the sector behind their side.
    std::set<std::string_view> crossed_;
    std::set<std::string_view> opened_; ///< Tags.
    std::vector<Fault> faults_;
};

} // namespace

std::vector<Fault> find_dead_ends(const Map& map, const Topology& topology, bool has_module) {
    return DeadEndCheck(map, topology, has_module).run();
}

} // namespace lintel
