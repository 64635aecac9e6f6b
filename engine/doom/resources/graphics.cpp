// Whatever comes later takes a name over, whether it is a lump or a definition. Within one file,
// TEXTURE1 comes first, then lumps, then TEXTURES; and a picture in `hires` replaces any of them.
#include "doom/resources/graphics.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace lintel {
namespace {

constexpr std::size_t texture_name_letters = 8;

Image turned(const Image& image, const TexturePatch& patch) {
    const bool is_sideways = patch.quarter_turns % 2 != 0;
    Image result(is_sideways ? image.height : image.width,
                 is_sideways ? image.width : image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int u = patch.flips_x ? image.width - 1 - x : x;
            const int v = patch.flips_y ? image.height - 1 - y : y;
            const std::array<std::array<int, 2>, 4> places{
                {{u, v},
                 {image.height - 1 - v, u},
                 {image.width - 1 - u, image.height - 1 - v},
                 {v, image.width - 1 - u}}};
            result.at(places[slot(patch.quarter_turns)][0], places[slot(patch.quarter_turns)][1]) =
                image.at(x, y);
        }
    }
    return result;
}

Pixel laid_over(Pixel top, Pixel under, double opacity) {
    const double alpha = alpha_of(top) / 255.0 * opacity;
    const double total = alpha + alpha_of(under) / 255.0 * (1 - alpha);
    return total == 0 ? 0
                      : static_cast<Pixel>(std::lround(total * 255)) << 24U |
                            (blend(under, top, alpha / total) & ~opaque);
}

void paste(DoomPicture picture, const TexturePatch& patch, Image& texture) {
    Image& image = picture.image;
    if (patch.flips_x || patch.flips_y || patch.quarter_turns != 0) {
        image = turned(image, patch);
    }
    if (patch.tint && alpha_of(*patch.tint) == 0) {
        multiply(image, opaque | *patch.tint);
    } else if (patch.tint) {
        for (Pixel& pixel : image.pixels) {
            pixel = (pixel & opaque) |
                    (blend(pixel, *patch.tint, alpha_of(*patch.tint) / 255.0) & ~opaque);
        }
    }
    const int left = patch.x - (patch.uses_offsets ? picture.left : 0);
    const int top = patch.y - (patch.uses_offsets ? picture.top : 0);
    for (int y = std::max(0, top); y < std::min(texture.height, top + image.height); ++y) {
        for (int x = std::max(0, left); x < std::min(texture.width, left + image.width); ++x) {
            const Pixel pixel = image.at(x - left, y - top);
            if (alpha_of(pixel) != 0) {
                texture.at(x, y) = alpha_of(pixel) == 255 && patch.alpha == 1
                                       ? pixel
                                       : laid_over(pixel, texture.at(x, y), patch.alpha);
            }
        }
    }
}

/// Within one file.
int rank_of(const LumpEntry& lump) {
    if (lump.space != LumpSpace::global) {
        return 2;
    }
    constexpr std::array<std::string_view, 4> names{"TEXTURE1", "TEXTURE2", "", "TEXTURES"};
    return static_cast<int>(std::ranges::find(names, lump.name) - names.begin());
}

} // namespace

DoomGraphics::DoomGraphics(const Resources& resources, const Report& report)
    : resources_(resources), decoder_(resources.data(resources.find("PLAYPAL"))) {
    std::vector<const LumpEntry*> lumps;
    for (const LumpEntry& lump : resources.entries()) {
        const bool is_picture = lump.space == LumpSpace::flats ||
                                lump.space == LumpSpace::textures ||
                                lump.space == LumpSpace::sprites;
        if (lump.size > 0 &&
            (is_picture || (lump.space == LumpSpace::global && lump.name.starts_with("TEXTURE")))) {
            lumps.push_back(&lump);
        }
    }
    std::ranges::stable_sort(
        lumps, {}, [](const LumpEntry* lump) { return std::pair(lump->source, rank_of(*lump)); });
    for (const LumpEntry* const lump : lumps) {
        if (lump->space == LumpSpace::textures) {
            add(lump->name, std::nullopt, {lump});
        } else if (lump->space != LumpSpace::global) {
            add(lump->name, lump->space == LumpSpace::flats ? TextureUse::flat : TextureUse::sprite,
                {lump});
        } else if (lump->name == "TEXTURES") {
            add_text(*lump, report);
        } else if (lump->name == "TEXTURE1" || lump->name == "TEXTURE2") {
            add_binary(*lump);
        }
    }
}

void DoomGraphics::add(const std::string& name, std::optional<TextureUse> use,
                       const Source& source) {
    if (!use) {
        add(name, TextureUse::wall, source);
        return add(name, TextureUse::flat, source);
    }
    Shelf& shelf = shelves_[slot(*use)];
    for (const std::string& key : {name, name.substr(0, texture_name_letters)}) {
        const auto [entry, is_new] = shelf.by_name.try_emplace(key);
        const std::size_t first_place = is_new ? shelf.order.size() : entry->second.first_place;
        Source earlier = std::exchange(entry->second, source);
        if (!is_new && source.definition && earlier.definition != source.definition) {
            earlier.replaced.reset();
            entry->second.replaced = std::make_shared<const Source>(std::move(earlier));
        } else if (source.definition) {
            entry->second.replaced = std::move(earlier.replaced);
        }
        entry->second.place = shelf.order.size();
        entry->second.first_place = first_place;
    }
    shelf.order.push_back(name);
    if (use == TextureUse::sprite) {
        add_sprite(name);
    }
}

/// A second frame and rotation in the name are the same picture, mirrored. Rotation 0 is all eight.
void DoomGraphics::add_sprite(const std::string& name) {
    for (std::size_t at = 4; at + 1 < std::min(name.size(), texture_name_letters); at += 2) {
        const int rotation = name[at + 1] - '0';
        if (rotation < 0 || rotation > 8) {
            continue;
        }
        auto& views = frames_[name.substr(0, 4) + name[at]];
        const std::pair view(name, at > 4);
        rotation == 0 ? views.fill(view) : void(views[slot(rotation - 1)] = view);
    }
}

void DoomGraphics::add_binary(const LumpEntry& lump) {
    const std::vector<const LumpEntry*> tables = resources_.all("PNAMES");
    const auto later = std::ranges::upper_bound(tables, lump.source, {}, &LumpEntry::source);
    const LumpEntry* const table = later != tables.begin() ? later[-1] : resources_.find("PNAMES");
    std::set<std::string_view> seen; // Doom uses the first of two definitions in one lump.
    const auto textures = list_textures(resources_.data(&lump));
    for (const auto& [name, record] : decoder_.spend(64 * textures.size())
                                          ? std::span(textures)
                                          : std::span(textures).first(0)) {
        const bool is_null = seen.empty() && lump.name == "TEXTURE1";
        if (seen.insert(name).second) {
            add(name, TextureUse::wall, {&lump, record, resources_.data(table), nullptr, is_null});
        }
    }
}

void DoomGraphics::add_text(const LumpEntry& lump, const Report& report) {
    for (TextureDefinition& read : read_textures_lump(resources_, lump, report)) {
        const auto definition = std::make_shared<const TextureDefinition>(std::move(read));
        add(definition->name, definition->use,
            {.lump = &lump, .definition = definition, .is_null = definition->is_null});
    }
}

const DoomGraphics::Source* DoomGraphics::source_for(const std::string& name,
                                                     TextureUse use) const {
    const auto on = [&](TextureUse shelf) -> const Source* {
        const auto found = shelves_[slot(shelf)].by_name.find(name);
        return found == shelves_[slot(shelf)].by_name.end() ? nullptr : &found->second;
    };
    const Source* const own = on(use);
    return own != nullptr || use == TextureUse::sprite
               ? own
               : on(use == TextureUse::wall ? TextureUse::flat : TextureUse::wall);
}

bool DoomGraphics::is_shared(const std::string& name) const {
    const Source* const wall = source_for(name, TextureUse::wall);
    return wall != nullptr && wall->lump == source_for(name, TextureUse::flat)->lump;
}

bool DoomGraphics::is_null(const std::string& name) const {
    const Source* const source = source_for(name, TextureUse::wall);
    return source != nullptr && source->is_null;
}

std::optional<DoomTexture> DoomGraphics::load(const LumpEntry& lump) {
    constexpr std::size_t flat_bytes = 4096;
    const bool may_be_flat = lump.space == LumpSpace::flats || lump.space == LumpSpace::textures ||
                             (lump.space == LumpSpace::global && lump.size == flat_bytes);
    std::optional<DoomPicture> picture =
        decoder_.is_spent() ? std::nullopt : decoder_.decode(resources_.data(&lump), may_be_flat);
    if (!picture) {
        return std::nullopt;
    }
    const Vec2 size{1.0 * picture->image.width, 1.0 * picture->image.height};
    // ZDoom takes a flat of these sizes for a finer picture of an ordinary one.
    const bool is_fine =
        lump.space == LumpSpace::flats && (size == Vec2{128, 128} || size == Vec2{256, 256});
    return DoomTexture{std::move(*picture), is_fine ? Vec2{64, 64} : size};
}

std::optional<DoomTexture> DoomGraphics::load(const Source& source, int depth) {
    if (source.definition) {
        return compose(*source.definition, &source, depth);
    }
    return source.record ? compose(read_texture(*source.record, source.patch_names), &source, depth)
                         : load(*source.lump);
}

std::optional<DoomTexture> DoomGraphics::find_patch(const std::string& name, const Source* self,
                                                    int depth) {
    constexpr int deepest = 8;
    const LumpEntry* lump =
        resources_.find_file(name, {LumpSpace::patches, LumpSpace::global, LumpSpace::graphics});
    const Source* const other = lump == nullptr ? source_for(name, TextureUse::wall) : nullptr;
    const bool is_self =
        other != nullptr &&
        (other == self || (other->definition && other->definition == self->definition));
    if (other != nullptr && !is_self && depth < deepest) {
        return load(*other, depth + 1);
    }
    if (is_self && other->replaced && depth < deepest) {
        return load(*other->replaced, depth + 1);
    }
    lump = lump != nullptr ? lump
                           : resources_.find(name, {LumpSpace::textures, LumpSpace::flats,
                                                    LumpSpace::sprites, LumpSpace::hires});
    return lump != nullptr ? load(*lump) : std::nullopt;
}

std::optional<DoomTexture> DoomGraphics::compose(const TextureDefinition& definition,
                                                 const Source* self, int depth) {
    constexpr std::size_t lookup_cost = 64;
    std::optional<Image> image = decoder_.spend(lookup_cost * definition.patches.size())
                                     ? decoder_.blank(definition.width, definition.height)
                                     : std::nullopt;
    if (!image) {
        return std::nullopt;
    }
    const Vec2 texel{1 / definition.scale.x, 1 / definition.scale.y};
    DoomTexture texture{{std::move(*image), static_cast<int>(definition.origin.x),
                         static_cast<int>(definition.origin.y)},
                        {definition.width * texel.x, definition.height * texel.y},
                        definition.has_world_panning ? Vec2{1, 1} : texel};
    for (const TexturePatch& patch : definition.patches) {
        if (std::optional<DoomTexture> picture = find_patch(patch.name, self, depth)) {
            paste(std::move(*picture), patch, texture.image);
        } else {
            texture.lost_patches.push_back(patch.name);
        }
        texture.unsupported.insert(texture.unsupported.end(), patch.unsupported.begin(),
                                   patch.unsupported.end());
    }
    return decoder_.is_spent() ? std::nullopt : std::optional(std::move(texture));
}

std::optional<DoomTexture> DoomGraphics::find(const std::string& name, TextureUse use) {
    const Source* const source = source_for(name, use);
    if (source == nullptr) {
        // ZDoom lets a map name any picture at all.
        const LumpEntry* const lump =
            resources_.find_file(name, {LumpSpace::hires, LumpSpace::patches, LumpSpace::graphics,
                                        LumpSpace::sprites, LumpSpace::global});
        return lump != nullptr && use != TextureUse::sprite ? load(*lump) : std::nullopt;
    }
    std::optional<DoomTexture> texture = load(*source, 0);
    const LumpEntry* const finer = resources_.find(name, {LumpSpace::hires});
    std::optional<DoomTexture> replacement =
        texture && finer != nullptr && finer->source >= source->lump->source ? load(*finer)
                                                                             : std::nullopt;
    if (texture && replacement) {
        texture->left = texture->left * replacement->image.width / texture->image.width;
        texture->top = texture->top * replacement->image.height / texture->image.height;
        texture->image = std::move(replacement->image);
        texture->lost_patches.clear();
    }
    return texture;
}

std::vector<std::pair<std::string, bool>> DoomGraphics::views_of(std::string_view sprite,
                                                                 char frame) const {
    const auto found = frames_.find(std::string(sprite) + frame);
    if (found == frames_.end()) {
        return {};
    }
    std::vector views(found->second.begin(), found->second.end());
    const auto any =
        *std::ranges::find_if(views, [](const auto& view) { return !view.first.empty(); });
    std::ranges::replace(views, std::pair(std::string(), false), any);
    views.resize(slot(std::ranges::count(views, any)) == views.size() ? 1 : views.size());
    return views;
}

std::span<const std::string> DoomGraphics::range(const std::string& first, const std::string& last,
                                                 TextureUse use) const {
    const Shelf& shelf = shelves_[slot(use)];
    const auto from = shelf.by_name.find(first);
    const auto to = shelf.by_name.find(last);
    if (from == shelf.by_name.end() || to == shelf.by_name.end()) {
        return {};
    }
    // A file that replaces only one end leaves the range as it was.
    const bool is_one_file = from->second.lump->source == to->second.lump->source;
    const std::size_t start = is_one_file ? from->second.place : from->second.first_place;
    const std::size_t end = is_one_file ? to->second.place : to->second.first_place;
    return std::span(shelf.order).subspan(start, end >= start ? end - start + 1 : 0);
}

std::string DoomGraphics::after(const std::string& name, int places, TextureUse use) const {
    const Shelf& shelf = shelves_[slot(use)];
    const auto found = shelf.by_name.find(name);
    const bool is_there = found != shelf.by_name.end() && places >= 0 &&
                          found->second.place + slot(places) < shelf.order.size();
    return is_there ? shelf.order[found->second.place + slot(places)] : "";
}

std::vector<std::string> DoomGraphics::names(TextureUse use, int first_file) const {
    std::set<std::string> all;
    for (const std::string& name : shelves_[slot(use)].order) {
        const Source& source = shelves_[slot(use)].by_name.at(name);
        const bool is_also_wall = use == TextureUse::flat &&
                                  source.lump->space != LumpSpace::flats &&
                                  (!source.definition || !source.definition->use);
        if (source.lump->file >= first_file && !source.is_null && !is_also_wall) {
            all.insert(name);
        }
    }
    return {all.begin(), all.end()};
}

} // namespace lintel
