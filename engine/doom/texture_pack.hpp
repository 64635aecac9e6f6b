// The wall textures and flats of a WAD or a PK3, to be imported one at a time and without a map.
#pragma once

#include "doom/import.hpp"
#include "doom/resources/animations.hpp"

namespace lintel {

class TexturePack {
public:
    struct Entry {
        std::string texture; ///< As the file spells it.
        TextureUse use{};
    };

    /// It takes the palette and the patches that it lacks from `base`'s files, or else from
    /// Freedoom. With `offers_all`, their own textures are in the pack too.
    static std::optional<TexturePack> load(const std::filesystem::path& path, const WadChoice& base,
                                           bool offers_all, const Report& report);

    /// By the names that their materials get.
    [[nodiscard]] const std::map<std::string, Entry>& entries() const { return entries_; }

    /// Nothing if its data is broken.
    [[nodiscard]] std::optional<Image> picture(const std::string& name);

    /// The material of that name, with the other frames of an animation or a switch.
    [[nodiscard]] ImportedMap import(const std::string& name, const Report& report) const;

private:
    struct Files {
        Files(Resources opened, const Report& report)
            : resources(std::move(opened)), graphics(resources, report),
              animations(resources, graphics, report) {}

        Resources resources;
        DoomGraphics graphics;
        DoomAnimations animations;
    };

    std::unique_ptr<Files> files_;
    std::map<std::string, Entry> entries_;
};

} // namespace lintel
