// The keys in force for one game: the player's own, and those of the game's actions, which come
// first.
#pragma once

#include "map/definitions.hpp"
#include "platform/controls.hpp"
#include "platform/settings.hpp"
#include "ui/theme.hpp"

namespace lintel {

struct ListedAction {
    std::string name;
    std::string label;
    std::vector<KeyName> keys;
};

enum class KeyList { player, debug };

class KeyMap {
public:
    /// `game` names the game in the settings, which it edits in place.
    KeyMap(Settings& settings, const Definitions& definitions, std::string game);

    [[nodiscard]] const Bindings& built_in() const { return built_in_; }
    [[nodiscard]] const GameBindings& own() const { return own_; }

    /// It leaves out the built-in actions that the game makes no use of.
    [[nodiscard]] std::vector<ListedAction> list(KeyList which) const;

    /// Each action's first key, on that device if it has one there. One that has none says so.
    [[nodiscard]] KeyHints hints(Device device = Device::keyboard) const;

    /// Those of the game's options that the player has switched on.
    [[nodiscard]] std::vector<std::string> options_on() const;

    // These change the settings, after which this map is out of date.
    void rebind(const std::string& action, const KeyName& key) const;
    void toggle_option(const std::string& name) const;
    void restore_defaults() const;

private:
    Settings& settings_;
    std::vector<ActionDefinition> actions_; ///< A copy, since a tick may replace the level.
    std::string game_;
    Bindings built_in_;
    GameBindings own_;
};

/// Reports an action whose name is taken, or whose keys cannot be bound.
void check_actions(const Definitions& definitions, const Report& report);

/// Lists the controller buttons among `keys`, or else the other keys.
std::string keys_text(const std::vector<KeyName>& keys, bool of_pad);

} // namespace lintel
