// Asks Highway what the processor supports.
#include "core/simd.hpp"

#include "core/text.hpp"

#include <hwy/targets.h>

namespace lintel {

std::vector<InstructionSet> instruction_sets() {
    std::vector<InstructionSet> sets;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        sets.push_back(InstructionSet{target});
    }
    // Highway 1.0 does not count the NEON of a processor without AES.
    return sets.empty() ? std::vector{InstructionSet{HWY_STATIC_TARGET}} : sets;
}

std::string name_of(InstructionSet set) {
    return lowercase(hwy::TargetName(static_cast<std::int64_t>(set)));
}

std::optional<InstructionSet> find_instruction_set(std::string_view name) {
    const std::string wanted = lowercase(name);
    const std::vector<InstructionSet> sets = instruction_sets();
    if (wanted == "best") {
        return sets.front();
    }
    if (wanted == "baseline") {
        return sets.back();
    }
    for (const InstructionSet set : sets) {
        if (name_of(set) == wanted) {
            return set;
        }
    }
    return std::nullopt;
}

std::size_t dispatch_slot(InstructionSet set) {
    hwy::ChosenTarget chosen;
    chosen.Update(static_cast<std::int64_t>(set));
    // In a build for one instruction set, each table has a single entry.
#if (HWY_TARGETS & (HWY_TARGETS - 1)) == 0
    return 0;
#else
    return chosen.GetIndex();
#endif
}

} // namespace lintel
