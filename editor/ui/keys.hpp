// The window of keys, in which each can be changed, and of mouse controls.
#pragma once

#include "ui/panels.hpp"

namespace lintel::edit {

class KeyList {
public:
    void draw(Ui& ui);

    /// Gives the key to the command that is waiting for one. False if none is.
    bool take(Ui& ui, const std::string& chord);

private:
    void draw_commands(Ui& ui);
    void draw_command(Ui& ui, const Command& command);

    std::string search_;
    const Command* waiting_ = nullptr;
};

} // namespace lintel::edit
