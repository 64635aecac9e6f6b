// The wall textures and flats of a WAD, to be imported one at a time and without a map.
#pragma once

#include "doom/graphics.hpp"
#include "doom/import.hpp"

namespace lintel {

class TexturePack {
public:
    struct Entry {
        std::string texture; ///< As the WAD spells it.
        TextureUse use{};
    };

    /// A PWAD takes the palette and the patches that it lacks from `iwad`, or else from Freedoom.
    /// With `offers_iwad`, that IWAD's own textures are in the pack too.
    static std::optional<TexturePack> load(const std::filesystem::path& path, const WadChoice& base,
                                           bool offers_iwad, const Report& report);

    /// By the names that their materials get.
    [[nodiscard]] const std::map<std::string, Entry>& entries() const { return entries_; }

    /// Nothing if its data is broken.
    [[nodiscard]] std::optional<Image> picture(const std::string& name);

    /// The material of that name, with the other frames of an animation or a switch.
    [[nodiscard]] ImportedMap import(const std::string& name, const Report& report) const;

private:
    explicit TexturePack(std::vector<Wad> wads) : wads_(std::move(wads)), graphics_(wads_) {}

    std::vector<Wad> wads_;
    DoomGraphics graphics_;
    std::map<std::string, Entry> entries_;
};

} // namespace lintel
