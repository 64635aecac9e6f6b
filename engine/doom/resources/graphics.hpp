// Looks up a stack of resources' textures, flats and sprites by name, and composes their pictures.
#pragma once

#include "doom/resources/pictures.hpp"
#include "doom/resources/texture_definitions.hpp"

namespace lintel {

struct DoomTexture : DoomPicture {
    Vec2 size;          ///< In map units.
    Vec2 panning{1, 1}; ///< The map units for each of an offset's.
    std::vector<std::string> lost_patches;
    std::vector<std::string> unsupported; ///< Properties of its patches.
};

class DoomGraphics {
public:
    /// The resources must outlive this. Faults in their definitions are warnings.
    DoomGraphics(const Resources& resources, const Report& report);

    /// Nothing if no file has it, or if its data is broken. The name may be a file's whole path.
    [[nodiscard]] std::optional<DoomTexture> find(const std::string& name, TextureUse use);

    /// Nothing if its data is broken.
    std::optional<DoomTexture> load(const LumpEntry& lump);

    [[nodiscard]] bool has(const std::string& name, TextureUse use) const {
        return source_for(name, use) != nullptr;
    }

    /// Whether the name gives the same picture on a wall as on a flat.
    [[nodiscard]] bool is_shared(const std::string& name) const;

    /// Whether it stands for no texture, as the first in TEXTURE1 does.
    [[nodiscard]] bool is_null(const std::string& name) const;

    /// A frame's pictures: one, or eight from the front round. Each is the name of a sprite, and
    /// whether that is mirrored. None if there is no such frame.
    [[nodiscard]] std::vector<std::pair<std::string, bool>> views_of(std::string_view sprite,
                                                                     char frame) const;

    /// The textures or flats from one to another, in the order of their file. None if either is
    /// missing, or they are the wrong way round.
    [[nodiscard]] std::span<const std::string> range(const std::string& first,
                                                     const std::string& last, TextureUse use) const;

    /// The one that comes so many places after it; empty if there is none.
    [[nodiscard]] std::string after(const std::string& name, int places, TextureUse use) const;

    /// Every wall texture or every flat that a file from `first_file` on gives, in order.
    [[nodiscard]] std::vector<std::string> names(TextureUse use, int first_file) const;

    [[nodiscard]] PictureDecoder& decoder() { return decoder_; }

private:
    /// One of: a lump, a binary record, or a definition.
    struct Source {
        const LumpEntry* lump = nullptr; ///< For the last two, the one that they are in.
        std::optional<std::string_view> record;
        std::string_view patch_names;
        std::shared_ptr<const TextureDefinition> definition;
        bool is_null = false;
        std::size_t place = 0;       ///< In the shelf's order.
        std::size_t first_place = 0; ///< Of the first that had its name.
        std::shared_ptr<const Source>
            replaced; ///< For a definition, which may use that as a patch.
    };

    struct Shelf {
        std::unordered_map<std::string, Source> by_name;
        std::vector<std::string> order;
    };

    void add(const std::string& name, std::optional<TextureUse> use, const Source& source);
    void add_sprite(const std::string& name);
    void add_binary(const LumpEntry& lump);
    void add_text(const LumpEntry& lump, const Report& report);
    [[nodiscard]] const Source* source_for(const std::string& name, TextureUse use) const;
    std::optional<DoomTexture> load(const Source& source, int depth);
    std::optional<DoomTexture> compose(const TextureDefinition& definition, const Source* self,
                                       int depth);
    std::optional<DoomTexture> find_patch(const std::string& name, const Source* self, int depth);

    const Resources& resources_;
    PictureDecoder decoder_;
    std::array<Shelf, 3> shelves_; ///< By TextureUse.
    std::unordered_map<std::string, std::array<std::pair<std::string, bool>, 8>>
        frames_; ///< By sprite and frame.
};

} // namespace lintel
