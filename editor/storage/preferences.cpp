// Reads and writes editor.toml.
#include "storage/preferences.hpp"

#include "core/data_text.hpp"
#include "core/file.hpp"
#include "core/toml_reader.hpp"
#include "core/toml_writer.hpp"
#include "core/utf8.hpp"
#include "os/folders.hpp"

#include <fmt/ranges.h>

#include <sstream>

namespace lintel::edit {
namespace {

constexpr int preferences_format = 1;
constexpr Range panel_range{40, 16384};

std::vector<std::string> texts_of(const Value& value) {
    std::vector<std::string> texts;
    for (const Value& item : value.is_text() ? std::vector{value} : value.list()) {
        if (const std::optional<std::string> text = item.text()) {
            texts.push_back(unescape_bytes(*text));
        }
    }
    return texts;
}

std::vector<std::string> escaped(std::vector<std::string> texts) {
    for (std::string& text : texts) {
        text = escape_bytes(text);
    }
    return texts;
}

void read_panels(TableReader& table, PanelSizes& panels) {
    set_if(panels.sidebar, table.optional("sidebar").number(panel_range));
    set_if(panels.lists, table.optional("lists").number(panel_range));
    set_if(panels.preview, table.optional("preview").number(panel_range));
    set_if(panels.has_sidebar_in_2d, table.optional("show_sidebar").flag());
    set_if(panels.has_sidebar_in_3d, table.optional("show_sidebar_in_3d").flag());
    set_if(panels.has_lists, table.optional("show_lists").flag());
    set_if(panels.has_preview, table.optional("show_preview").flag());
    panels.window = table.optional("window").pair({200, panel_range.high});
}

Table panels_table(const PanelSizes& panels) {
    Table table;
    table.set("sidebar", std::round(panels.sidebar));
    table.set("lists", std::round(panels.lists));
    table.set("preview", std::round(panels.preview));
    table.set("show_sidebar", panels.has_sidebar_in_2d);
    table.set("show_sidebar_in_3d", panels.has_sidebar_in_3d);
    table.set("show_lists", panels.has_lists);
    table.set("show_preview", panels.has_preview);
    table.set("window", panels.window);
    return table;
}

void read_preferences(TableReader& file, Preferences& preferences) {
    set_if(preferences.animates, file.optional("animate").flag());
    file.optional("panels").table(
        [&](TableReader& table) { read_panels(table, preferences.panels); });
    file.optional("keys").table([&](TableReader& table) {
        table.each_entry([&](std::string_view id, const Value& keys) {
            preferences.keys[std::string(id)] = fmt::format("{}", fmt::join(texts_of(keys), "|"));
        });
    });
    file.optional("recent").table([&](TableReader& table) {
        preferences.recent_materials = texts_of(table.optional("materials"));
        preferences.recent_things = texts_of(table.optional("things"));
        preferences.prefabs = texts_of(table.optional("prefabs"));
    });
    file.optional("wads").table([&](TableReader& table) {
        table.each_entry([&](std::string_view map, const Value& wads) {
            preferences.wads[unescape_bytes(std::string(map))] = texts_of(wads);
        });
    });
}

} // namespace

std::filesystem::path preferences_path() {
    return os::user_folder(os::UserFolder::settings) / "editor.toml";
}

Preferences load_preferences(const std::filesystem::path& path, const Report& report) {
    Preferences preferences;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return preferences;
    }
    if (const std::optional<std::string> text = read_file(path, mebibyte, report)) {
        TableReader::read_document(*text, preferences_format, report,
                                   [&](TableReader& file) { read_preferences(file, preferences); });
    }
    return preferences;
}

bool save_preferences(const std::filesystem::path& path, const Preferences& preferences,
                      const Report& report) {
    Table top;
    top.set("format", preferences_format);
    top.set("animate", preferences.animates);
    Table keys;
    for (const auto& [id, joined] : preferences.keys) {
        std::vector<std::string> each;
        std::istringstream stream(joined);
        for (std::string key; std::getline(stream, key, '|');) {
            each.push_back(key);
        }
        keys.set(toml_key(id), each);
    }
    Table recent;
    recent.set("materials", escaped(preferences.recent_materials));
    recent.set("things", escaped(preferences.recent_things));
    recent.set("prefabs", escaped(preferences.prefabs));
    Table wads;
    for (const auto& [map, files] : preferences.wads) {
        wads.set(quote(escape_bytes(map)), escaped(files));
    }
    const std::string text = top.as_lines() + panels_table(preferences.panels).under("[panels]") +
                             keys.under("[keys]") + recent.under("[recent]") + wads.under("[wads]");
    return make_folder(path.parent_path(), report) && write_file(path, text, report);
}

} // namespace lintel::edit
