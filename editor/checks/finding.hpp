// The map checks and the problems that they report, with quick fixes. A check is one file, declared
// here and listed in analysis.cpp.
#pragma once

#include "asset/load_materials.hpp"
#include "document/selection.hpp"
#include "level/level_checks.hpp"

#include <functional>

namespace lintel::edit {

struct Fix {
    std::string label;
    std::function<void(Map&)> edit; ///< Valid only for the exact map that was checked.
};

struct Finding {
    Severity severity = Severity::warning;
    std::string text;
    Selection culprits; ///< What to select and zoom to; empty if it has no place.
    std::vector<Fix> fixes;
    bool is_seam = false; ///< A visible seam at a portal. It is only a note if it is plainly meant.
    bool is_skipped_edit = false;
    bool is_from_loading = false; ///< A material, a model or a sound had a loading problem.
};

struct CheckInput {
    const Plan& plan;
    std::span<const Message> material_errors; ///< From loading them.
    const Materials& materials;
    LevelFacts level;
};

/// The message's text, after its file's name if it is about a file other than the map.
inline std::string text_of(const Message& message) {
    const std::string name = std::filesystem::path(message.file).filename().string();
    return name.empty() ? message.text : fmt::format("{}: {}", name, message.text);
}

/// Turns the engine's faults into findings, each with a selection and quick fixes.
std::vector<Finding> findings_of(const Plan& plan, std::span<const Fault> faults);

/// The validators of `lintel check`.
std::vector<Finding> check_validity(const CheckInput& input);

/// Materials that are unknown, or whose images cannot be read.
std::vector<Finding> check_materials(const CheckInput& input);

/// Mesh edits whose targets are no longer in the model.
std::vector<Finding> check_mesh_edits(const CheckInput& input);

/// Seams that would reveal a portal: a material, a light or a clearance that differs across it.
std::vector<Finding> check_seams(const CheckInput& input);

} // namespace lintel::edit
