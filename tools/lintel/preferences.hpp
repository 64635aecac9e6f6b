// The settings in force while playing: the saved ones, overridden by the command line.
#pragma once

#include "commands.hpp"
#include "platform/settings.hpp"

namespace lintel {

class Preferences {
public:
    explicit Preferences(const Options& options);

    Settings now;

    /// Stores what the player has changed, and not what only the command line has. A file with a
    /// fault is never written over.
    void save();

    /// Why the file could not be read or written. They have been printed.
    [[nodiscard]] const std::vector<Message>& errors() const { return errors_; }

private:
    std::vector<Message> errors_;
    Settings saved_;
    Settings at_last_save_;
    bool is_faulty_ = false;
};

} // namespace lintel
