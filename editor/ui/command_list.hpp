// The searchable list of all that can be done now: commands, the tool's options, and the fields of
// the inspector.
#pragma once

#include "ui/panels.hpp"

namespace lintel::edit {

class CommandList {
public:
    /// `chord` is the key that was just pressed, if any. True while it is open.
    bool draw(Ui& ui, std::string_view chord);

private:
    struct Item {
        std::string label;
        std::string note; ///< Its key, or where it is.
        bool is_enabled = true;
        Step act;
        std::string_view help; ///< Searched too.
    };

    void gather(Ui& ui);
    void add_fields(Ui& ui, std::span<const FieldGroup> groups, Panel panel);
    [[nodiscard]] std::vector<const Item*> found(Ui& ui);

    std::vector<Item> items_;
    Item sector_;
    std::string search_;
    int chosen_ = 0;
};

} // namespace lintel::edit
