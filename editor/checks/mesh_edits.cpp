// The mesh edit check: finds the things that each skipped edit was meant for.
#include "checks/finding.hpp"

#include "asset/load_model.hpp"

namespace lintel::edit {

std::vector<Finding> check_mesh_edits(const CheckInput& input) {
    std::vector<Message> messages;
    warn_of_skipped_edits(input.materials, Report(messages, ""));
    std::map<std::string, Selection> users; // By file of edits.
    const std::vector<MapThing>& things = input.plan.map().things;
    for (std::size_t i = 0; i < things.size() && !messages.empty(); ++i) {
        const auto origin = input.materials.origins.find(things[i].mesh);
        if (origin != input.materials.origins.end()) {
            users[origin->second->edits_path.string()].things.insert({&thing_kind(), i});
        }
    }
    std::vector<Finding> findings;
    findings.reserve(messages.size());
    for (const Message& message : messages) {
        findings.push_back(
            {.text = text_of(message), .culprits = users[message.file], .is_skipped_edit = true});
    }
    return findings;
}

} // namespace lintel::edit
