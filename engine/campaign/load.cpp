// The scripts' top levels run before any asset is loaded, since they name some of the assets.
#include "campaign/load.hpp"

#include "asset/file_copier.hpp"
#include "asset/load_materials.hpp"
#include "asset/load_script_assets.hpp"
#include "map/validate.hpp"
#include "script/lua_script.hpp"

namespace lintel {
namespace {

Materials load_assets(const MapSource& source, const std::filesystem::path& scripts,
                      const Report& report, Materials held) {
    validate(source.map, report);
    held.definitions = read_definitions(source.map, scripts, report, held.files);
    return load_materials(source.map, source.images, report, std::move(held));
}

} // namespace

std::optional<LoadedLevel> compile_level(const MapSource& source, const Report& report,
                                         Materials held) {
    return assemble_level(at_skill(source.map, source.skill),
                          load_assets(source, source.images.folder, report, std::move(held)),
                          report);
}

std::optional<LoadedLevel> load_level(const MapAddress& address, const Report& report,
                                      FileSet* files) {
    std::optional<MapSource> source = read_map_source(address.path, address.wad, report);
    if (!source) {
        return std::nullopt;
    }
    Materials materials =
        load_assets(*source, address.scripts.value_or(source->images.folder), report, {});
    if (files != nullptr) {
        files->insert(materials.files.begin(), materials.files.end());
    }
    std::optional<LoadedLevel> level = assemble_level(
        at_skill(std::move(source->map), source->skill), std::move(materials), report);
    if (level && level->name.empty()) {
        level->name = address.path.stem();
    }
    return level;
}

FileSet files_of_script(const Map& map, const std::filesystem::path& folder, const Report& report) {
    std::vector<Message> messages;
    const Report own(messages, "");
    FileSet files;
    Materials materials;
    materials.definitions = read_definitions(map, folder, own, files);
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
