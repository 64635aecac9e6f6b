// What the map could use but does not have yet: the textures of WADs, and prefab files.
#pragma once

#include "app/files.hpp"
#include "doom/texture_pack.hpp"

namespace lintel::edit {

class Library {
public:
    Library(EditorContext& context, Files& files) : context_(context), files_(files) {}

    /// Call when another map is opened. It is offered its own WAD, and those that were added to it.
    void reset();

    /// Call after any input. A map that is saved under a new name keeps its WADs.
    void update();

    /// Offers the WAD's textures. Returns how many it has.
    std::optional<std::size_t> add_wad(const std::filesystem::path& path, const Report& report);

    [[nodiscard]] Catalog materials();
    [[nodiscard]] Catalog things() const;

    /// Nothing unless a WAD offers it, and the map has no material of that name.
    [[nodiscard]] std::optional<Image> picture(const std::string& name);

    /// If a WAD offers that material, adds it to the map, as an action.
    void provide(const std::string& name);

    /// For its thumbnail. Nothing if it cannot be read.
    [[nodiscard]] std::optional<Clip> peek_prefab(const CatalogEntry& entry) const;

    /// Makes the prefab the next to be placed. If the map has copies of it, it is one more of
    /// those.
    bool choose_prefab(const CatalogEntry& entry);

    /// Saves the selection as a prefab, of which it becomes a linked copy.
    void save_selection(const std::filesystem::path& path);

private:
    struct Pack {
        std::filesystem::path path;
        WadChoice base;
        bool is_the_maps = false; ///< Its IWAD's textures are offered too.
        std::optional<TexturePack> textures;
        bool is_read = false;
    };

    /// Reads those that have not been read.
    std::span<Pack> packs();
    TexturePack* pack_offering(const std::string& name);
    [[nodiscard]] std::optional<Clip> copy_in_map(const std::string& link) const;

    EditorContext& context_;
    Files& files_;
    std::vector<Pack> packs_;
    std::filesystem::path known_as_;
};

} // namespace lintel::edit
