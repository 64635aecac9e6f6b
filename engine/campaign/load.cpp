// The scripts' top levels run before any asset is loaded, since they name some of the assets.
#include "campaign/load.hpp"

#include "asset/file_copier.hpp"
#include "asset/load_materials.hpp"
#include "asset/load_script_assets.hpp"
#include "doom/wad_pack.hpp"
#include "map/validate.hpp"
#include "script/lua_script.hpp"

namespace lintel {
namespace {

Materials load_assets(const MapSource& source, const std::optional<std::filesystem::path>& scripts,
                      const Report& report, Materials held) {
    validate(source.map, report);
    const bool has_been_run =
        source.rules && source.map.rules == Rules::doom && source.map.script.empty();
    held.definitions =
        has_been_run ? source.rules
                     : read_definitions(source.map, source.images, report, held.files, scripts);
    return load_materials(source.map, source.images, report, std::move(held));
}

} // namespace

std::optional<ImportedMap> import_doom_map(OpenResources open, const Report& report) {
    const auto pack = std::make_shared<const WadPack>(std::move(open));
    FileSet none;
    const std::shared_ptr<const Definitions> rules =
        read_definitions(Map({.wad = std::string(held_pack_name), .rules = Rules::doom}),
                         {.pack = pack}, report, none);
    std::optional<ImportedMap> imported = convert_doom_map(pack->files(), *rules, report);
    if (imported && imported->map.rules == Rules::doom) {
        imported->files.pack = pack;
        imported->rules = rules;
    }
    return imported;
}

std::optional<ImportedMap> import_doom_map(const std::filesystem::path& path,
                                           const WadChoice& choice, const Report& report) {
    std::optional<OpenResources> open = open_resources(path, choice, report);
    std::optional<ImportedMap> imported =
        open ? import_doom_map(std::move(*open), report) : std::nullopt;
    if (imported) {
        imported->unsupported.tell(imported->map.name, choice.most_named, report);
    }
    return imported;
}

MapSource source_of(ImportedMap imported) {
    return {std::move(imported.map), std::move(imported.files), imported, {}, imported.rules};
}

std::optional<MapSource> read_map_source(const std::filesystem::path& path, const WadChoice& wad,
                                         const Report& report) {
    std::optional<MapSource> source;
    if (!is_wad_path(path)) {
        source = read_sector_file(path, report);
    } else if (std::optional<ImportedMap> imported = import_doom_map(path, wad, report)) {
        source = source_of(std::move(*imported));
    }
    if (source) {
        source->choice = wad.game;
    }
    return source;
}

std::optional<LoadedLevel> compile_level(const MapSource& source, const Report& report,
                                         Materials held) {
    return assemble_level(source.map, load_assets(source, {}, report, std::move(held)), report,
                          source.choice);
}

std::optional<LoadedLevel> load_level(const MapAddress& address, const Report& report,
                                      FileSet* files) {
    std::optional<MapSource> source = read_map_source(address.path, address.wad, report);
    if (!source) {
        return std::nullopt;
    }
    Materials materials = load_assets(*source, address.scripts, report, {});
    if (files != nullptr) {
        files->insert(materials.files.begin(), materials.files.end());
    }
    std::optional<LoadedLevel> level =
        assemble_level(std::move(source->map), std::move(materials), report, source->choice);
    if (level && level->name.empty()) {
        level->name = address.path.stem().string();
    }
    return level;
}

FileSet files_of_script(const Map& map, const std::filesystem::path& folder, const Report& report) {
    std::vector<Message> messages;
    const Report own(messages, "");
    FileSet files;
    Materials materials;
    materials.definitions = read_definitions(map, {folder}, own, files);
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return lowercase(file.extension().string()) != ".lua" ||
               !name_inside("." / folder, link_target(file));
    });
    materials = load_script_assets(map, {folder, {}}, own, std::move(materials));
    if (const auto error = std::ranges::find(messages, Severity::error, &Message::severity);
        error != messages.end()) {
        report.about(error->file)
            .warn(error->line, "the script's images, models and sounds were not copied: {}",
                  error->text);
    } else {
        files.merge(materials.files);
    }
    std::erase_if(files, [](const std::filesystem::path& file) {
        std::error_code ignored;
        return !std::filesystem::is_regular_file(file, ignored);
    });
    return files;
}

} // namespace lintel
