// One finding for each model. The dialog of skipped edits has the details.
#include "checks/finding.hpp"

#include "asset/models/mend.hpp"
#include "core/text.hpp"

namespace lintel::edit {

std::vector<Finding> check_mesh_edits(const Evidence& evidence) {
    std::vector<Finding> findings;
    const std::vector<MapThing>& things = evidence.plan.map().things;
    for (const auto& [name, origin] : evidence.materials.origins) {
        if (origin->skips.empty()) {
            continue;
        }
        Finding& finding = findings.emplace_back(
            Finding{.text = fmt::format("model {}: {} skipped", quote(name),
                                        counted(origin->skips.size(), "edit")),
                    .is_skipped_edit = true});
        for (std::size_t i = 0; i < things.size(); ++i) {
            if (things[i].mesh == name) {
                finding.culprits.things.insert({&thing_kind(), i});
            }
        }
    }
    return findings;
}

} // namespace lintel::edit
