// Lists and imports a WAD's textures. A flat with the name of a wall texture gets "_" after it, as
// it does in an imported map.
#include "doom/texture_pack.hpp"

#include "core/text.hpp"
#include "doom/textures.hpp"

namespace lintel {

std::optional<TexturePack> TexturePack::load(const std::filesystem::path& path,
                                             const WadChoice& base, bool offers_iwad,
                                             const Report& report) {
    std::optional<Wad> own = Wad::load(path, report);
    if (!own) {
        return std::nullopt;
    }
    const std::filesystem::path iwad = base.iwad.empty() && !own->is_iwad()
                                           ? find_freedoom(uppercase(base.map)).value_or("")
                                           : base.iwad;
    std::vector<Wad> wads{std::move(*own)};
    if (std::optional<Wad> under = iwad.empty() ? std::nullopt : Wad::load(iwad, report)) {
        wads.insert(wads.begin(), std::move(*under));
    }

    TexturePack pack(std::move(wads));
    const DoomGraphics offered(std::span(pack.wads_).last(offers_iwad ? pack.wads_.size() : 1));
    for (const TextureUse use : {TextureUse::wall, TextureUse::flat}) {
        for (const std::string& texture : offered.names(use)) {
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
    if (graphics_.is_spent()) { // Its budget is for one map, and a pack is browsed again and again.
        graphics_ = DoomGraphics(wads_);
    }
    const Entry& entry = entries_.at(name);
    std::vector<std::string> lost_patches;
    return graphics_.find(entry.texture, entry.use, lost_patches);
}

ImportedMap TexturePack::import(const std::string& name, const Report& report) const {
    const Entry& entry = entries_.at(name);
    ImportedMap result;
    result.map.name = name;
    DoomGraphics graphics(wads_);
    TextureImporter importer(graphics, result, report);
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
