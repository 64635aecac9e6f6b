// Reads and writes export.toml. No path in it may lead out of its folder.
#include "export/manifest.hpp"

#include "core/file.hpp"
#include "core/toml_reader.hpp"
#include "core/toml_writer.hpp"
#include "core/utf8.hpp"

namespace lintel {
namespace {

constexpr int manifest_format = 1;

bool stays_inside(const std::filesystem::path& path) {
    return !path.has_root_path() && std::ranges::count(path, std::filesystem::path("..")) == 0;
}

std::filesystem::path path_in(const Value& value) {
    const std::filesystem::path path = unescape_bytes(value.text().value_or(""));
    if (!stays_inside(path)) {
        value.reject("must be inside the export's folder");
    }
    return path;
}

} // namespace

bool is_export(const std::filesystem::path& folder) {
    std::error_code ignored;
    return !folder.empty() && std::filesystem::is_regular_file(folder / manifest_name, ignored);
}

std::optional<ExportManifest> read_manifest(const std::filesystem::path& folder,
                                            const Report& report) {
    const std::filesystem::path path = folder / manifest_name;
    const Report own = report.about(path);
    const std::optional<std::string> text = read_file(path, 256 * mebibyte, own);
    ExportManifest manifest;
    const auto read = [&](TableReader& table) {
        const Value id = table.required("id");
        manifest.id = id.text().value_or("");
        if (manifest.id.find_first_of("/\\") != std::string::npos || manifest.id == "..") {
            id.reject("must be a name, and not a path");
        }
        manifest.map = path_in(table.required("map"));
        set_if(manifest.wad.map, table.optional("wad_map").text());
        manifest.wad.iwad = path_in(table.optional("iwad"));
        if (const Value files = table.optional("files"); files.exists()) {
            std::ranges::transform(files.list(), std::back_inserter(manifest.wad.files), path_in);
        }
        manifest.module = path_in(table.optional("module"));
        set_if(manifest.wad.game.skill, table.optional("skill").integer(skill_range));
        set_if(manifest.wad.game.has_monsters, table.optional("monsters").flag());
        set_if(manifest.wad.game.gives_portal_gun, table.optional("portal_gun").flag());
        table.optional("contents").table([&](TableReader& contents) {
            contents.each_entry([&](std::string_view name, const Value& hash) {
                manifest.contents[unescape_bytes(name)] = hash.text().value_or("");
                if (!stays_inside(name)) {
                    hash.reject("must be inside the export's folder");
                }
            });
        });
    };
    const bool is_read = text && TableReader::read_document(*text, manifest_format, own, read);
    return is_read && !report.has_errors() ? std::optional(std::move(manifest)) : std::nullopt;
}

std::string format_manifest(const ExportManifest& manifest) {
    const auto name_of = [](const std::filesystem::path& path) {
        return escape_bytes(path.generic_string());
    };
    std::vector<std::string> files(manifest.wad.files.size());
    std::ranges::transform(manifest.wad.files, files.begin(), name_of);
    Table top;
    top.set("format", manifest_format);
    top.set("id", manifest.id);
    top.set("map", name_of(manifest.map));
    top.set_unless("wad_map", manifest.wad.map, "");
    top.set_unless("iwad", name_of(manifest.wad.iwad), "");
    top.set_unless("files", files, {});
    top.set_unless("module", name_of(manifest.module), "");
    top.set_unless("skill", manifest.wad.game.skill, GameChoice{}.skill);
    top.set_unless("monsters", manifest.wad.game.has_monsters, true);
    top.set_unless("portal_gun", manifest.wad.game.gives_portal_gun, false);
    Table contents;
    for (const auto& [name, hash] : manifest.contents) {
        contents.set(quote(escape_bytes(name)), hash);
    }
    return top.as_lines() + contents.under("[contents]");
}

} // namespace lintel
