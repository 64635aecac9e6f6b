// Music is only opened here, to find faults early; it is read as it plays.
#include "asset/load_script_assets.hpp"

#include "asset/builtin.hpp"
#include "asset/load_materials.hpp"
#include "asset/load_packed.hpp"
#include "asset/load_sounds.hpp"
#include "asset/sound_stream.hpp"
#include "core/text.hpp"

namespace lintel {
namespace {

constexpr std::size_t max_font_bytes = 64 * mebibyte;

void load_font(const AssetNeed& need, const std::filesystem::path& path, const Report& report,
               Materials& materials) {
    std::string cause = "there is no such file";
    FontPtr font;
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        font = Font::from_bytes(read_file(path, max_font_bytes, report).value_or(""), cause);
    }
    if (font) {
        materials.fonts[need.name] = font;
    } else {
        report.error(need.line, "font {}: cannot use {}: {}", quote(need.name),
                     quote(path.generic_string()), cause);
    }
}

void load_music(const AssetNeed& need, const std::filesystem::path& path, const Report& report,
                Materials& materials) {
    if (std::string cause; SoundStream::open({path}, cause)) {
        materials.music[need.name] = {path};
    } else {
        report.error(need.line, "music {}: cannot use {}: {}", quote(need.name),
                     quote(path.generic_string()), cause);
    }
}

bool is_the_maps(const MapSettings& map, const AssetNeed& need) {
    const std::string name = lowercase(need.name);
    return (need.type == AssetNeed::Type::material && map.materials.contains(name)) ||
           (need.type == AssetNeed::Type::model && map.models.contains(name)) ||
           (need.type == AssetNeed::Type::sprite && map.sprites.contains(name)) ||
           (need.type == AssetNeed::Type::sound && map.sounds.contains(name));
}

/// False if it is not in the scripts' pack, or if something else has that name first.
bool load_from_pack(const MapSettings& merged, const AssetNeed& need, const Report& report,
                    Materials& materials) {
    const Definitions& definitions = *materials.definitions;
    const std::string& name = need.name;
    if (need.type == AssetNeed::Type::material) {
        return !merged.materials.contains(name) && std::ranges::count(builtin_names(), name) == 0 &&
               load_packed(PackedType::picture, name, name, report, materials);
    }
    if (need.type == AssetNeed::Type::music) {
        return load_packed(PackedType::music, name, lowercase(definitions.music.at(name)), report,
                           materials);
    }
    if (need.type == AssetNeed::Type::sound) {
        return !merged.sounds.contains(name) &&
               load_packed(PackedType::sound, name,
                           lowercase(definitions.assets.sounds.at(name).file), report, materials);
    }
    return need.type == AssetNeed::Type::sprite && !merged.sprites.contains(name) &&
           !merged.materials.contains(name) &&
           load_packed(PackedType::sprite, name, name, report, materials);
}

} // namespace

Materials load_script_assets(const Map& map, const ImageSource& images, const Report& report,
                             Materials materials) {
    const std::shared_ptr<const Definitions> definitions = materials.definitions;
    const ImageSource elsewhere{definitions->folder};
    const ImageSource& source =
        definitions->main.empty() || definitions->folder == images.folder ? images : elsewhere;
    Map merged(static_cast<const MapSettings&>(map));
    merged.mesh_edits = map.mesh_edits;
    merged.materials.insert(definitions->assets.materials.begin(),
                            definitions->assets.materials.end());
    merged.models.insert(definitions->assets.models.begin(), definitions->assets.models.end());
    merged.sprites.insert(definitions->assets.sprites.begin(), definitions->assets.sprites.end());
    std::set<std::string_view> kinds{""};
    for (const MapThing& thing : map.things) {
        kinds.insert(thing.kind);
    }
    for (const AssetNeed& need : definitions->needs) {
        if ((map.script.empty() && !kinds.contains(need.only_for)) ||
            (definitions->pack && load_from_pack(merged, need, report, materials))) {
            continue;
        }
        const Report at_need = is_the_maps(map, need) ? report : report.about(need.file);
        const bool is_font = need.type == AssetNeed::Type::font;
        if (is_font || need.type == AssetNeed::Type::music) {
            const std::filesystem::path path =
                source.path_of((is_font ? definitions->fonts : definitions->music).at(need.name));
            materials.files.insert(path);
            (is_font ? load_font : load_music)(need, path, at_need, materials);
        } else if (need.type != AssetNeed::Type::sound) {
            materials = with_asset(merged, source, at_need, std::move(materials), need);
        } else if (!is_the_maps(map, need)) {
            Map one;
            one.sounds[need.name] = definitions->assets.sounds.at(need.name);
            load_sounds(one, source, at_need, materials);
        }
    }
    return materials;
}

} // namespace lintel
