// A key that a game's action has is taken from the built-in actions, for that game alone.
#include "key_map.hpp"

#include "core/text.hpp"
#include "platform/menu_keys.hpp"
#include "sim/player.hpp"

namespace lintel {
namespace {

/// These do nothing unless a script gives them a meaning.
constexpr std::array scripted_actions{Action::fire, Action::alt_fire, Action::weapon,
                                      Action::flashlight};

/// The labels in tools/ports/web/index.html, by the controller's button that each stands in for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> touch_buttons{
    {{"Pad Right Trigger", "Fire"},
     {"Pad Left Trigger", "Alt"},
     {"Pad A", "Jump"},
     {"Pad B", "Crouch"},
     {"Pad X", "Use"},
     {"Pad Y", "Swap"}}};

std::string hint_for(const std::vector<KeyName>& keys, Device device) {
    const KeyName key = std::ranges::min(keys, {}, [&](const KeyName& each) {
        return is_pad_key(each) == (device == Device::keyboard);
    });
    for (const auto& [button, label] : touch_buttons) {
        if (device == Device::touch && key == button) {
            return std::string(label);
        }
    }
    return std::string(key_cap(key));
}

constexpr std::array debug_actions{Action::slow_motion, Action::statistics, Action::vsync,
                                   Action::buffers};

std::optional<Action> built_in_action(std::string_view name) {
    const auto position =
        std::ranges::find(action_infos, name, &ActionInfo::key) - action_infos.begin();
    return position < count_of(action_infos) ? std::optional(static_cast<Action>(position))
                                             : std::nullopt;
}

std::vector<KeyName> default_keys(const ActionDefinition& action) {
    std::vector<KeyName> keys;
    for (const std::string& name : action.keys) {
        if (const std::optional<KeyName> key = find_key(name)) {
            keys.push_back(*key);
        }
    }
    return keys;
}

} // namespace

KeyMap::KeyMap(Settings& settings, const Definitions& definitions, std::string game)
    : settings_(settings), actions_(definitions.actions), game_(std::move(game)),
      built_in_(settings.keys) {
    const auto chosen = settings.game_keys.find(game_);
    for (const ActionDefinition& action : definitions.actions) {
        if (built_in_action(action.name) || action.is_option) {
            continue;
        }
        const bool is_chosen =
            chosen != settings.game_keys.end() && chosen->second.contains(action.name);
        own_[action.name] = is_chosen ? chosen->second.at(action.name) : default_keys(action);
        for (const KeyName& key : own_[action.name]) {
            unbind(built_in_, key);
        }
    }
}

std::vector<ListedAction> KeyMap::list(KeyList which) const {
    std::vector<ListedAction> listed;
    for (std::size_t i = 0; i < action_infos.size(); ++i) {
        const auto action = static_cast<Action>(i);
        const auto declared =
            std::ranges::find(actions_, action_infos[i].key, &ActionDefinition::name);
        const bool is_declared = declared != actions_.end();
        if ((std::ranges::count(debug_actions, action) > 0) == (which == KeyList::debug) &&
            (is_declared || std::ranges::count(scripted_actions, action) == 0)) {
            const bool has_label = is_declared && declared->label != declared->name;
            listed.push_back({std::string(action_infos[i].key),
                              has_label ? declared->label : std::string(action_infos[i].label),
                              built_in_[i]});
        }
        for (const ActionDefinition& own : actions_) {
            if (action == scripted_actions.back() && which == KeyList::player &&
                own_.contains(own.name)) {
                listed.push_back({own.name, own.label, own_.at(own.name)});
            }
        }
    }
    return listed;
}

KeyHints KeyMap::hints(Device device) const {
    KeyHints hints;
    const auto add = [&](std::string_view name, std::string_view label,
                         const std::vector<KeyName>& keys) {
        hints[std::string(name)] =
            keys.empty() ? fmt::format("[{}: no key]", label) : hint_for(keys, device);
    };
    for (std::size_t i = 0; i < action_infos.size(); ++i) {
        add(action_infos[i].key, action_infos[i].label, built_in_[i]);
    }
    for (const auto& [name, keys] : own_) {
        add(name, name, keys);
    }
    return hints;
}

void KeyMap::rebind(const std::string& action, const KeyName& key) const {
    for (auto [name, keys] : own_) {
        if (std::erase(keys, key) > 0 || name == action) {
            if (name == action) {
                replace_key(keys, key);
            }
            settings_.game_keys[game_][name] = keys;
        }
    }
    if (const std::optional<Action> built_in = built_in_action(action)) {
        lintel::rebind(settings_.keys, *built_in, key);
    }
}

std::vector<std::string> KeyMap::options_on() const {
    const auto chosen = settings_.game_options.find(game_);
    std::vector<std::string> names;
    for (const ActionDefinition& action : actions_) {
        if (action.is_option && chosen != settings_.game_options.end() &&
            std::ranges::count(chosen->second, action.name) > 0) {
            names.push_back(action.name);
        }
    }
    return names;
}

void KeyMap::toggle_option(const std::string& name) const {
    if (std::vector<std::string>& names = settings_.game_options[game_];
        std::erase(names, name) == 0) {
        names.push_back(name);
    }
}

void KeyMap::restore_defaults() const {
    settings_.keys = default_bindings();
    settings_.game_keys.erase(game_);
}

void check_actions(const Definitions& definitions, const Report& report) {
    for (const ActionDefinition& action : definitions.actions) {
        const Report at = report.about(action.file);
        if (built_in_action(action.name) &&
            std::ranges::count(input_buttons, action.name, &InputButton::name) == 0) {
            at.error(action.line,
                     "lintel.action: {} is one of the engine's own; call it something else",
                     quote(action.name));
        }
        for (const std::string& name : action.keys) {
            const std::optional<KeyName> key = find_key(name);
            if (!key || std::ranges::count(menu_keys, *key) > 0) {
                at.error(
                    action.line, "lintel.action: {} {}", quote(name),
                    key ? "opens the menu"
                        : R"(is not the name of a key, such as "R", "Left Shift", "Mouse Right" or "Pad Y")");
            }
        }
    }
}

std::string keys_text(const std::vector<KeyName>& keys, bool of_pad) {
    std::string text;
    for (const KeyName& key : keys) {
        if (is_pad_key(key) == of_pad) {
            text.append(text.empty() ? "" : ", ").append(of_pad ? key.substr(4) : key);
        }
    }
    return text;
}

} // namespace lintel
