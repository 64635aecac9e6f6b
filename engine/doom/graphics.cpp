// Decoders for Doom's picture formats. Gaps in a picture become transparent black.
#include "doom/graphics.hpp"

#include "doom/bytes.hpp"

#include <algorithm>
#include <set>

namespace lintel {
namespace {

constexpr std::size_t palette_bytes = 768;
constexpr std::size_t name_bytes = 8;

bool is_png(std::string_view data) {
    return data.starts_with("\x89PNG");
}

void paste(const Image& patch, int left, int top, Image& texture) {
    for (int y = std::max(0, top); y < std::min(texture.height, top + patch.height); ++y) {
        for (int x = std::max(0, left); x < std::min(texture.width, left + patch.width); ++x) {
            const Pixel pixel = patch.at(x - left, y - top);
            texture.at(x, y) = alpha_of(pixel) != 0 ? pixel : texture.at(x, y);
        }
    }
}

} // namespace

DoomGraphics::DoomGraphics(std::span<const Wad> wads) {
    for (unsigned i = 0; i < palette_.size(); ++i) {
        palette_[i] = opaque | rgb(i, i, i);
    }
    std::string_view patch_names;
    for (const Wad& wad : wads) {
        add_lumps(wad);
        ByteReader colors(find_lump(wad.lumps(), "PLAYPAL"));
        for (Pixel& color : std::span(palette_).first(colors.left() >= palette_bytes ? 256 : 0)) {
            color = opaque;
            for (const unsigned shift : {16U, 8U, 0U}) {
                color |= static_cast<Pixel>(colors.u8()) << shift;
            }
        }
        const std::string_view own_names = find_lump(wad.lumps(), "PNAMES");
        patch_names = own_names.empty() ? patch_names : own_names;
        add_composites(find_lump(wad.lumps(), "TEXTURE2"), patch_names);
        add_composites(find_lump(wad.lumps(), "TEXTURE1"), patch_names);
    }
}

std::vector<std::string> DoomGraphics::names(TextureUse use) const {
    std::set<std::string> all;
    for (const auto& entry : use == TextureUse::flat ? flats_ : whole_textures_) {
        all.insert(entry.first);
    }
    for (const auto& entry : composites_) {
        if (use == TextureUse::wall) {
            all.insert(entry.first);
        }
    }
    return {all.begin(), all.end()};
}

void DoomGraphics::add_lumps(const Wad& wad) {
    Directory* section = &patches_;
    bool is_in_sprites = false;
    for (const Lump& lump : wad.lumps()) {
        is_in_sprites = lump.name == "S_START" || lump.name == "SS_START" ||
                        (is_in_sprites && lump.name != "S_END" && lump.name != "SS_END");
        if (is_in_sprites && !lump.data.empty()) {
            // A second frame and rotation in the name are the same picture, mirrored.
            sprites_[lump.name.substr(0, 6)] = {lump.data, false};
            if (lump.name.size() == name_bytes) {
                sprites_[lump.name.substr(0, 4) + lump.name.substr(6)] = {lump.data, true};
            }
        }
        if (lump.name == "F_START" || lump.name == "FF_START") {
            section = &flats_;
        } else if (lump.name == "TX_START") {
            section = &whole_textures_;
        } else if (lump.name == "F_END" || lump.name == "FF_END" || lump.name == "TX_END") {
            section = &patches_;
        } else if (!lump.data.empty()) {
            (*section)[lump.name] = lump.data;
        }
    }
}

void DoomGraphics::add_composites(std::string_view lump, std::string_view patch_names) {
    ByteReader offsets(lump);
    const std::size_t count = offsets.u32();

    // Backward, because the first of two definitions in one lump is the one that Doom uses.
    for (std::size_t i = std::min(count, offsets.left() / 4); i > 0; --i) {
        ByteReader entry(lump, ByteReader(lump, 4 * i).u32());
        const std::string name = entry.name();
        composites_[name] = {entry.take(entry.left()), patch_names};
    }
}

bool DoomGraphics::spend(std::size_t pixels) {
    decoded_ += pixels;
    return !is_spent();
}

std::optional<Image> DoomGraphics::blank(int width, int height) {
    const bool is_sane = std::min(width, height) > 0 && std::max(width, height) <= max_image_side;
    return is_sane && spend(slot(width) * slot(height)) ? std::optional(Image(width, height))
                                                        : std::nullopt;
}

std::optional<Image> DoomGraphics::decode_png(std::string_view data) {
    std::string ignored;
    std::optional<Image> image =
        spend(data.size() / 8) ? decode_image(data, ignored) : std::nullopt;
    return image && spend(image->pixels.size()) ? std::move(image) : std::nullopt;
}

std::optional<Image> DoomGraphics::decode_patch(std::string_view data) {
    if (is_png(data)) {
        return decode_png(data);
    }
    constexpr int end_of_column = 0xff;
    ByteReader header(data);
    const int width = header.u16();
    const int height = header.u16();
    header.take(4); // Offsets, which only sprites use.
    std::optional<Image> patch =
        header.left() < 4 * slot(width) ? std::nullopt : blank(width, height);
    for (int x = 0; patch && x < width; ++x) {
        ByteReader column(data, header.u32());
        int painted = 0;
        int top = -1;
        for (int start = column.u8(); start != end_of_column && top < height; start = column.u8()) {
            // In a tall patch, a post that would start no lower than the last is relative to it.
            top = start <= top ? top + std::max(start, 1) : start;
            const int length = column.u8();
            column.take(1);
            for (int y = top; y < top + length; ++y) {
                const Pixel color = palette_[slot(column.u8())];
                if (y < height) {
                    patch->at(x, y) = color;
                }
            }
            column.take(1);
            if (column.overran()) {
                return std::nullopt;
            }
            painted += length;
        }
        if (!spend(slot(std::max(painted - height, 0)))) { // Posts may overlap.
            return std::nullopt;
        }
    }
    return patch;
}

std::optional<Image> DoomGraphics::find_wall(const std::string& name,
                                             std::vector<std::string>& lost_patches) {
    if (const auto whole = whole_textures_.find(name); whole != whole_textures_.end()) {
        return decode_patch(whole->second);
    }
    const auto composite = composites_.find(name);
    if (composite == composites_.end()) {
        return std::nullopt;
    }
    ByteReader in(composite->second.definition, 4);
    const int width = in.u16();
    const int height = in.u16();
    in.take(4);
    const int patch_count = in.u16();
    std::optional<Image> texture = in.overran() ? std::nullopt : blank(width, height);
    constexpr std::size_t lookup_cost = 64;
    for (int i = 0; texture && i < patch_count && in.left() > 0 && spend(lookup_cost); ++i) {
        const int left = in.i16();
        const int top = in.i16();
        const std::string patch_name =
            ByteReader(composite->second.patch_names, 4 + name_bytes * slot(in.u16())).name();
        in.take(4);
        const auto data = patches_.find(patch_name);
        if (const auto patch = data == patches_.end() ? std::nullopt : decode_patch(data->second)) {
            paste(*patch, left, top, *texture);
        } else {
            lost_patches.push_back(patch_name);
        }
    }
    return is_spent() ? std::nullopt : std::move(texture);
}

std::optional<Image> DoomGraphics::find_flat(const std::string& name) {
    const auto found = flats_.find(name);
    if (found == flats_.end()) {
        return std::nullopt;
    }
    const std::string_view data = found->second;
    if (is_png(data)) {
        return decode_png(data);
    }
    // Flats have no header: they are the largest square, of a power of two, that the bytes fill.
    int side = 1;
    while (slot(4 * side * side) <= data.size() && side < max_image_side) {
        side *= 2;
    }
    std::optional<Image> flat = blank(side, side);
    ByteReader in(data);
    for (Pixel& pixel : flat ? flat->pixels : std::span<Pixel>{}) {
        pixel = palette_[slot(in.u8())];
    }
    return flat;
}

std::optional<Image> DoomGraphics::find(const std::string& name, TextureUse use,
                                        std::vector<std::string>& lost_patches) {
    std::optional<Image> image = use == TextureUse::flat ? find_flat(name) : std::nullopt;
    if (!image) {
        image = find_wall(name, lost_patches);
    }
    return image || use == TextureUse::flat ? image : find_flat(name);
}

std::optional<Image> DoomGraphics::find_sprite(std::string_view sprite, char frame, int rotation) {
    const auto found = sprites_.find(fmt::format("{}{}{}", sprite, frame, rotation));
    const std::optional<Image> patch =
        found == sprites_.end() ? std::nullopt : decode_patch(found->second.data);
    if (!patch) {
        return std::nullopt;
    }
    ByteReader offsets(found->second.data, 4);
    const bool has_offsets = !is_png(found->second.data);
    const int left = has_offsets ? offsets.i16() : patch->width / 2;
    const int top = has_offsets ? offsets.i16() : patch->height;

    // Doom draws a sprite's feet over the floor. Here the floor would hide them, so it is lifted.
    const int half = std::max(left, patch->width - left);
    const int height = std::max(top, patch->height);
    std::optional<Image> image = blank(2 * half, height);
    if (!image) {
        return std::nullopt;
    }
    paste(*patch, half - left, 0, *image);
    for (int y = 0; y < height && found->second.is_mirrored; ++y) {
        std::ranges::reverse(std::span(image->canvas().row(y), slot(image->width)));
    }
    return image;
}

} // namespace lintel
