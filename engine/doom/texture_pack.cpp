// Lists and imports a WAD's textures. A flat with the name of a wall texture gets "_" after it, as
// it does in an imported map.
#include "doom/texture_pack.hpp"

#include "core/text.hpp"
#include "doom/textures.hpp"
#include "map/uses.hpp"

namespace lintel {

std::optional<TexturePack> TexturePack::load(const std::filesystem::path& path,
                                             const WadChoice& base, bool offers_all,
                                             const Report& report) {
    std::optional<OpenResources> open = open_resources(path, base, report);
    if (!open) {
        return std::nullopt;
    }
    TexturePack pack;
    pack.files_ = std::make_unique<Files>(std::move(open->resources), report);
    for (const TextureUse use : {TextureUse::wall, TextureUse::flat}) {
        for (const std::string& texture : pack.files_->graphics.names(
                 use, offers_all ? 0 : pack.files_->resources.files() - 1)) {
            std::string name = plain_name(texture);
            while (pack.entries_.contains(name) || name.empty() || name == sky_material ||
                   name == no_material) {
                name += '_';
            }
            if (texture != sky_flat) {
                pack.entries_[name] = {texture, use};
            }
        }
    }
    return pack;
}

std::optional<Image> TexturePack::picture(const std::string& name) {
    files_->graphics.decoder()
        .renew_budget(); // That is for one map, and a pack is browsed again and again.
    const Entry& entry = entries_.at(name);
    std::optional<DoomTexture> texture = files_->graphics.find(entry.texture, entry.use);
    return texture ? std::optional(std::move(texture->image)) : std::nullopt;
}

ImportedMap TexturePack::import(const std::string& name, const Report& report) const {
    const Entry& entry = entries_.at(name);
    ImportedMap result;
    result.map.name = name;
    files_->graphics.decoder().renew_budget();
    TextureImporter importer(files_->graphics, files_->animations, result, report);
    const std::string given = importer.material_for(entry.texture, entry.use);
    importer.link_animations();
    if (given != name && result.map.materials.contains(given)) {
        result.map.materials[name] = result.map.materials.extract(given).mapped();
        for_each_material(result.map,
                          [&](std::string& used) { used = used == given ? name : used; });
    }
    return result;
}

} // namespace lintel
