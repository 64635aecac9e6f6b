// A sprite's frame is called "troo_a". With "_fuzz" after that it is a shadow, and with "_glass"
// translucent.
#include "doom/wad_pack.hpp"

#include "core/text.hpp"
#include "doom/bytes.hpp"
#include "doom/resources/dehacked.hpp"
#include "doom/resources/sound_lumps.hpp"

namespace lintel {
namespace {

constexpr std::size_t frame_name_letters = 6;

/// The music that belongs to no map.
constexpr auto music_of_screens = std::to_array<std::string_view>(
    {"D_INTRO", "D_INTER", "D_VICTOR", "D_BUNNY", "D_DM2TTL", "D_DM2INT", "D_READ_M", "D_EVIL"});

PackedPicture packed(DoomTexture texture) {
    const Vec2 origin{texture.left * texture.size.x / texture.image.width,
                      texture.top * texture.size.y / texture.image.height};
    return {std::move(texture.image), texture.size, origin};
}

/// Pads the picture so that its origin is in the middle across, and no lower than its bottom.
bool centre(DoomTexture& texture, PictureDecoder& decoder) {
    const Image& image = texture.image;
    std::optional<Image> padded =
        decoder.blank(2 * std::max(texture.left, image.width - texture.left),
                      std::max(texture.top, image.height));
    if (!padded) {
        return false;
    }
    const int left = padded->width / 2 - texture.left;
    for (int y = 0; y < image.height; ++y) {
        std::copy_n(&image.pixels[slot(y) * slot(image.width)], image.width, &padded->at(left, y));
    }
    texture.size = {texture.size.x * padded->width / image.width,
                    texture.size.y * padded->height / image.height};
    texture.left += left;
    texture.image = std::move(*padded);
    return true;
}

void apply_style(std::string_view style, Image& image) {
    std::uint32_t noise = 1;
    for (Pixel& pixel : style.empty() ? std::span<Pixel>() : std::span(image.pixels)) {
        noise = noise * 1664525 + 1013904223;
        const unsigned weight = style == "_fuzz" ? 50 + (noise >> 25U) : 180;
        pixel = (alpha_of(pixel) * weight / 255) << 24U | (style == "_fuzz" ? 0 : pixel & ~opaque);
    }
}

bool belongs_in_pack(const Resources& resources, const LumpEntry& lump) {
    constexpr std::array spaces{LumpSpace::global,   LumpSpace::sprites, LumpSpace::flats,
                                LumpSpace::graphics, LumpSpace::hires,   LumpSpace::sounds,
                                LumpSpace::music};
    if (std::ranges::count(spaces, lump.space) == 0 || lump.size == 0) {
        return false;
    }
    if (lump.name == "DEHACKED" || lump.name == "TEXTURES" || lump.name == "FREEDOOM") {
        return true;
    }
    if (resources.find(lump.name, {lump.space}) != &lump) {
        return false;
    }
    if (lump.space == LumpSpace::music || lump.name.starts_with("D_")) {
        return std::ranges::count(music_of_screens, lump.name) > 0;
    }
    if (lump.space != LumpSpace::global || lump.name == "PLAYPAL" || lump.name.starts_with("DS")) {
        return true;
    }
    const std::string head = resources.head(lump, 16);
    return is_image_file(head) || is_patch(head, lump.size);
}

} // namespace

WadPack::WadPack(OpenResources open)
    : open_(std::move(open)), graphics_(open_.resources, Report(ignored_, "")) {}

const LumpEntry* WadPack::find(PackedType type, const std::string& name) const {
    const Resources& resources = open_.resources;
    if (type == PackedType::map) {
        const LumpEntry* const map = resources.find(name, {LumpSpace::maps});
        return map != nullptr && map->file >= open_.first_with_maps ? map : nullptr;
    }
    const LumpSpace own = type == PackedType::sound ? LumpSpace::sounds : LumpSpace::music;
    const LumpEntry* const lump =
        type == PackedType::picture
            ? resources.find(name, {LumpSpace::global, LumpSpace::graphics, LumpSpace::flats})
            : resources.find(name, {LumpSpace::global, own});
    return lump != nullptr && lump->size > 0 ? lump : nullptr;
}

std::vector<std::pair<std::string, bool>> WadPack::lumps_of_frame(const std::string& name) const {
    const std::string upper = uppercase(name);
    const std::string style = name.substr(std::min(frame_name_letters, name.size()));
    const bool is_frame = name.size() >= frame_name_letters && name[4] == '_' &&
                          (style.empty() || style == "_fuzz" || style == "_glass");
    return is_frame ? graphics_.views_of(upper.substr(0, 4), upper[5])
                    : std::vector<std::pair<std::string, bool>>{};
}

bool WadPack::has(PackedType type, const std::string& name) const {
    const std::lock_guard lock(mutex_);
    const bool may_be_frame = type == PackedType::sprite || type == PackedType::picture;
    return (may_be_frame && !lumps_of_frame(name).empty()) ||
           (type != PackedType::sprite && find(type, name) != nullptr);
}

std::optional<PackedPicture> WadPack::picture(const std::string& name) const {
    const std::lock_guard lock(mutex_);
    graphics_.decoder().renew_budget();
    const std::vector<std::pair<std::string, bool>> lumps = lumps_of_frame(name);
    const LumpEntry* const lump = find(PackedType::picture, name);
    std::optional<DoomTexture> found;
    if (!lumps.empty()) {
        found = graphics_.find(lumps[0].first, TextureUse::sprite);
    } else if (lump != nullptr) {
        found = graphics_.load(*lump);
    }
    if (found && !lumps.empty() && lumps[0].second) {
        mirror(found->image);
    }
    return found ? std::optional(packed(std::move(*found))) : std::nullopt;
}

std::vector<PackedPicture> WadPack::views(const std::string& name) const {
    const std::lock_guard lock(mutex_);
    graphics_.decoder().renew_budget();
    std::vector<PackedPicture> all;
    for (const auto& [lump, is_mirrored] : lumps_of_frame(name)) {
        std::optional<DoomTexture> found = graphics_.find(lump, TextureUse::sprite);
        if (found && centre(*found, graphics_.decoder())) {
            is_mirrored ? mirror(found->image) : void();
            apply_style(std::string_view(name).substr(frame_name_letters), found->image);
            all.push_back(packed(std::move(*found)));
        }
    }
    return all;
}

std::string WadPack::file(PackedType type, const std::string& name) const {
    const std::lock_guard lock(mutex_);
    const std::string_view lump = open_.resources.data(find(type, name));
    return type == PackedType::sound ? usual_sound_file(lump) : usual_music_file(lump);
}

Data WadPack::patches() const {
    const std::lock_guard lock(mutex_);
    Data blocks = Data::list();
    for (const DehackedBlock& block : read_dehacked(open_.resources)) {
        Data values = Data::list();
        for (const auto& [key, value] : block.values) {
            values.items.push_back(Data::list({key, value}));
        }
        blocks.items.push_back(Data::table({{"kind", block.kind},
                                            {"number", block.number},
                                            {"is_in_iwad", open_.resources.is_iwad(block.file)}}));
        blocks.items.back().add("values", std::move(values));
    }
    return blocks;
}

std::string WadPack::bytes() const {
    constexpr std::size_t header_bytes = 12;
    const std::lock_guard lock(mutex_);
    const Resources& resources = open_.resources;
    std::map<std::string, std::vector<const LumpEntry*>> by_marker;
    for (const LumpEntry& lump : resources.entries()) {
        const std::map<LumpSpace, std::string> markers{
            {LumpSpace::sprites, "S"}, {LumpSpace::flats, "F"}, {LumpSpace::hires, "HI"}};
        if (belongs_in_pack(resources, lump)) {
            by_marker[markers.contains(lump.space) ? markers.at(lump.space) : ""].push_back(&lump);
        }
    }
    std::string data;
    std::string directory;
    const auto add = [&](std::string name, std::string_view lump) {
        name.resize(8);
        directory +=
            little_endian(header_bytes + data.size(), 4) + little_endian(lump.size(), 4) + name;
        data += lump;
    };
    for (const auto& [marker, lumps] : by_marker) {
        marker.empty() ? void() : add(marker + "_START", "");
        for (const LumpEntry* const lump : lumps) {
            add(lump->name, resources.data(lump));
        }
        marker.empty() ? void() : add(marker + "_END", "");
    }
    return "IWAD" + little_endian(directory.size() / 16, 4) +
           little_endian(header_bytes + data.size(), 4) + data + directory;
}

std::shared_ptr<const AssetPack> open_pack(const MapSettings& map, const ImageSource& source,
                                           const Report& report) {
    if (source.pack && map.wad == held_pack_name) {
        return source.pack;
    }
    const std::optional<std::filesystem::path> path =
        map.wad.empty() ? find_freedoom(map.name) : source.path_of(map.wad);
    if (map.wad.empty() && map.rules != Rules::doom) {
        return nullptr;
    }
    if (!path) {
        report.error(
            0,
            R"(Doom's rules need Freedoom to be installed, or a file such as wad = "doom2.wad")");
        return nullptr;
    }
    if (std::error_code ignored; !std::filesystem::is_regular_file(*path, ignored)) {
        report.error(0, "wad: cannot use {}: there is no such file", quote(path->generic_string()));
        return nullptr;
    }
    std::optional<OpenResources> open = open_resources(*path, {}, report.about(*path));
    if (!open) {
        return nullptr;
    }
    open->first_with_maps =
        open->resources.files(); // A sector file's game has no other maps there.
    return std::make_shared<WadPack>(std::move(*open));
}

} // namespace lintel
