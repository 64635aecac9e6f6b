// The panels beside the views, in two sets of tabs.
#pragma once

#include "ui/panels.hpp"

namespace lintel::edit {

class Sidebar {
public:
    void draw(Ui& ui, Rect place);

private:
    void draw_inspector(Ui& ui);

    // The inspector's fields, and what they were made from.
    std::vector<FieldGroup> groups_;
    PlanPtr plan_;
    Selection selection_;
    std::shared_ptr<const Definitions> definitions_;
};

} // namespace lintel::edit
