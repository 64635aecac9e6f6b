// Loads and saves the settings file. Every setting and every action is written, so that the file
// shows what can be changed.
#include "platform/settings.hpp"

#include "common/limits.hpp"
#include "core/data_text.hpp"
#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "core/toml_writer.hpp"
#include "os/folders.hpp"

namespace lintel {
namespace {

std::vector<KeyName> read_keys(const Value& value) {
    std::vector<KeyName> keys;
    for (const Value& item : value.is_text() ? std::vector{value} : value.list()) {
        const std::optional<std::string> name = item.text();
        const std::optional<KeyName> key = name ? find_key(*name) : std::nullopt;
        if (key && std::ranges::count(menu_keys, *key) == 0) {
            keys.push_back(*key);
        } else if (name) {
            item.reject(fmt::format("has {}, which {}", quote(*name),
                                    key ? "opens the menu" : "is not the name of a key"));
        }
    }
    return keys;
}

/// A key that the file gives to one action is taken from any that has it only by default.
void read_bindings(TableReader& table, Bindings& bindings) {
    Bindings given;
    for (std::size_t action = 0; action < given.size(); ++action) {
        if (const Value value = table.optional(action_infos[action].key); value.exists()) {
            given[action] = read_keys(value);
            bindings[action].clear();
        }
    }
    for (const std::vector<KeyName>& keys : given) {
        for (std::vector<KeyName>& defaults : bindings) {
            std::erase_if(defaults,
                          [&](const KeyName& key) { return std::ranges::count(keys, key) > 0; });
        }
    }
    for (std::size_t action = 0; action < given.size(); ++action) {
        bindings[action].insert(bindings[action].end(), given[action].begin(), given[action].end());
    }
}

GameBindings read_game_bindings(const Value& value) {
    GameBindings bindings;
    value.table([&](TableReader& table) {
        table.each_entry([&](std::string_view action, const Value& keys) {
            bindings[std::string(action)] = read_keys(keys);
        });
    });
    return bindings;
}

void read_render_scale(const Value& value, std::optional<double>& scale) {
    if (!value.is_text()) {
        const std::optional<double> number = value.number(render_scale_range);
        scale = number ? number : scale;
    } else if (lowercase(value.text().value_or("")) == automatic_scale) {
        scale.reset();
    } else {
        value.reject(fmt::format("must be {} or a number from {} to {}", quote(automatic_scale),
                                 render_scale_range.low, render_scale_range.high));
    }
}

} // namespace

std::filesystem::path settings_path() {
    return os::user_folder(os::UserFolder::settings) / "settings.toml";
}

Settings load_settings(const std::filesystem::path& path, const Report& report) {
    Settings settings;
    std::error_code ignored;
    const std::optional<std::string> text =
        std::filesystem::exists(path, ignored) ? read_file(path, mebibyte, report) : std::nullopt;
    if (!text) {
        return settings;
    }
    TableReader::read_document(*text, settings_format, report.about(path), [&](TableReader& file) {
        const auto keep = [](auto& setting, const auto& value) {
            setting = value.value_or(setting);
        };
        keep(settings.volume, file.optional("volume").number(fraction_range));
        keep(settings.music_volume, file.optional("music_volume").number(fraction_range));
        keep(settings.effects_volume, file.optional("effects_volume").number(fraction_range));
        keep(settings.sensitivity, file.optional("sensitivity").number(sensitivity_range));
        keep(settings.invert, file.optional("invert").flag());
        keep(settings.fov, file.optional("fov").number(fov_range));
        keep(settings.camera, file.optional("camera").choice<Rig>(rig_names));
        keep(settings.shadows, file.optional("shadows").choice<Shadows>(shadows_names));
        keep(settings.bilinear, file.optional("bilinear").flag());
        keep(settings.fullscreen, file.optional("fullscreen").flag());
        keep(settings.vsync, file.optional("vsync").flag());
        keep(settings.brightness, file.optional("brightness").number(brightness_setting_range));
        keep(settings.antialias, file.optional("antialias").flag());
        read_render_scale(file.optional("render_scale"), settings.render_scale);
        file.optional("keys").table(
            [&](TableReader& table) { read_bindings(table, settings.keys); });
        file.optional("game_options").table([&](TableReader& games) {
            games.each_entry([&](std::string_view game, const Value& value) {
                for (const Value& option : value.list()) {
                    settings.game_options[std::string(game)].push_back(option.text().value_or(""));
                }
            });
        });
        file.optional("game_keys").table([&](TableReader& games) {
            games.each_entry([&](std::string_view game, const Value& value) {
                settings.game_keys[std::string(game)] = read_game_bindings(value);
            });
        });
    });
    return settings;
}

bool save_settings(const std::filesystem::path& path, const Settings& settings,
                   const Report& report) {
    Table top;
    top.set("format", settings_format);
    top.set("volume", settings.volume);
    top.set("music_volume", settings.music_volume);
    top.set("effects_volume", settings.effects_volume);
    top.set("sensitivity", settings.sensitivity);
    top.set("invert", settings.invert);
    top.set("fov", settings.fov);
    top.choose("camera", settings.camera, rig_names, std::nullopt);
    top.choose("shadows", settings.shadows, shadows_names, std::nullopt);
    top.set("bilinear", settings.bilinear);
    top.set("fullscreen", settings.fullscreen);
    top.set("vsync", settings.vsync);
    top.set("brightness", settings.brightness);
    top.set("antialias", settings.antialias);
    settings.render_scale ? top.set("render_scale", *settings.render_scale)
                          : top.set("render_scale", std::string(automatic_scale));
    Table keys;
    for (std::size_t action = 0; action < settings.keys.size(); ++action) {
        keys.set(action_infos[action].key, settings.keys[action]);
    }
    std::string text = top.as_lines() + keys.under("[keys]");
    Table options;
    for (const auto& [game, names] : settings.game_options) {
        options.set(toml_key(game), names);
    }
    text += settings.game_options.empty() ? "" : options.under("[game_options]");
    for (const auto& [game, bindings] : settings.game_keys) {
        Table own;
        for (const auto& [action, its_keys] : bindings) {
            own.set(toml_key(action), its_keys);
        }
        text += own.under(fmt::format("[game_keys.{}]", toml_key(game)));
    }
    return make_folder(path.parent_path(), report) && write_file(path, text, report);
}

} // namespace lintel
