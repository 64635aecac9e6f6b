// An inspector field: one map key, shown as text for the selected objects and set from typed text.
#pragma once

#include "map/map.hpp"

#include <functional>

namespace lintel::edit {

/// Chooses the widget. Every kind is read and written as text.
enum class FieldKind { text, number, material, color, flag, choice, fraction, button };

/// Names that a text field can be chosen from, as well as typed. `sectors` and `devices` are their
/// tags.
enum class NameList {
    none,
    keys,
    tags,
    triggers,
    sounds,
    meshes,
    sprites,
    maps,
    sectors,
    devices,
    markers,
    cameras,
    things,
    groups
};

struct Cell {
    std::optional<std::string> text; ///< Nothing where the selected objects differ.

    /// An edit, which refuses text that the key cannot hold. A number may be given as "++8",
    /// "--8" or "*2", to change each object's own.
    std::function<void(Map&, const std::string&)> set;
};

struct Field {
    std::string label;
    std::string key; ///< As in a sector file: "floor.z".
    FieldKind kind = FieldKind::text;
    std::vector<Cell> cells; ///< One, or two for a pair.
    std::vector<std::string> choices;
    double step = 0;  ///< Above 0, a number gets buttons.
    std::string hint; ///< What an empty cell means.
    std::string help; ///< For its tooltip.
    NameList names = NameList::none;
    std::optional<std::size_t> aims; ///< The trigger whose target it is, which a click can pick.

    /// Its label, with what it belongs to: "door width".
    [[nodiscard]] std::string title() const;

    /// "Set door width to 64"
    [[nodiscard]] std::string name_of_change(std::size_t cell, const std::string& text) const;
};

struct FieldGroup {
    std::string title;
    std::vector<Field> fields;
    bool is_minor = false; ///< Starts folded.
};

} // namespace lintel::edit
