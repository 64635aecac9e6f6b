// The error that stops a saved game from being loaded.
#pragma once

#include <stdexcept>
#include <string>

namespace lintel {

/// Its text follows "cannot be loaded: ".
class SaveError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void require_in_save(bool is_sound, std::string_view what) {
    if (!is_sound) {
        throw SaveError("it is damaged, in " + std::string(what));
    }
}

} // namespace lintel
