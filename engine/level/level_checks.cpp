// Runs the level checks, and checks that each exit's next map exists.
#include "level/level_checks.hpp"

#include "asset/load_materials.hpp"
#include "map/dead_ends.hpp"
#include "map/named_files.hpp"

namespace lintel {
namespace {

void check_exits(const Map& map, const std::filesystem::path& folder, std::vector<Fault>& faults) {
    for (std::size_t i = 0; i < map.triggers.size(); ++i) {
        const MapTrigger& trigger = map.triggers[i];
        if (trigger.action != TriggerAction::exit || trigger.target.empty()) {
            continue;
        }
        const std::filesystem::path next = ImageSource{folder}.path_of(exit_file(trigger.target));
        if (std::error_code ignored; !std::filesystem::is_regular_file(next, ignored)) {
            faults.push_back({FaultKind::bad_name,
                              Subject::trigger,
                              i,
                              trigger.line,
                              fmt::format("trigger {}: there is no {} to exit to",
                                          quote(trigger.name), quote(next.generic_string())),
                              {},
                              Severity::warning});
        }
    }
}

} // namespace

std::vector<Fault> find_level_faults(const LevelFacts& level) {
    std::vector<Fault> faults =
        find_dead_ends(level.map, level.topology, level.has_module || !level.map.script.empty());
    if (level.folder) {
        check_exits(level.map, *level.folder, faults);
    }
    std::vector<Message> messages;
    if (level.materials != nullptr) {
        warn_of_missing_shaders(*level.materials, Report(messages, ""));
    }
    for (Message& message : messages) {
        faults.push_back({.kind = FaultKind::bad_name,
                          .line = message.line,
                          .text = std::move(message.text),
                          .severity = message.severity});
    }
    return faults;
}

} // namespace lintel
