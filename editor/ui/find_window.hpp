// The window of find and replace. It leaves the views free, to look at what it finds.
#pragma once

#include "document/edits/replace.hpp"
#include "ui/panels.hpp"

namespace lintel::edit {

class FindWindow {
public:
    void draw(Ui& ui);

private:
    void draw_replacement(Ui& ui);

    NameKind kind_ = NameKind::material;
    std::string from_;
    std::string to_;
    bool is_within_selection_ = false;
};

} // namespace lintel::edit
