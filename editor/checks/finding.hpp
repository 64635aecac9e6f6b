// What a check has to say. A check is one file, declared here and listed in analysis.cpp.
#pragma once

#include "asset/load_materials.hpp"
#include "document/selection.hpp"
#include "level/level_checks.hpp"

#include <functional>

namespace lintel::edit {

struct Fix {
    std::string label;
    std::function<void(Map&)> edit; ///< For the very map that was checked.
};

struct Finding {
    Severity severity = Severity::warning;
    std::string text;
    Selection culprits; ///< What to select and zoom to; empty if it has no place.
    std::vector<Fix> fixes;
    bool is_seam = false; ///< It may well be meant.
    bool is_skipped_edit = false;
    bool is_from_loading = false; ///< Of a material, a model or a sound.
};

struct Evidence {
    const Plan& plan;
    std::span<const Message> material_errors; ///< From loading them.
    const Materials& materials;
    LevelFacts level;
};

/// With its file's name, if it is about another file than the map.
inline std::string text_of(const Message& message) {
    const std::string name = std::filesystem::path(message.file).filename();
    return name.empty() ? message.text : fmt::format("{}: {}", name, message.text);
}

/// With what to select for each, and its fixes.
std::vector<Finding> findings_of(const Plan& plan, std::span<const Fault> faults);

/// The validators of `lintel check`.
std::vector<Finding> check_validity(const Evidence& evidence);

/// Materials that are unknown, or whose images cannot be read.
std::vector<Finding> check_materials(const Evidence& evidence);

/// Edits to a model that no longer find what they were made for.
std::vector<Finding> check_mesh_edits(const Evidence& evidence);

/// What would give a portal away: a material, a light or a clearance that differs across it.
std::vector<Finding> check_seams(const Evidence& evidence);

} // namespace lintel::edit
