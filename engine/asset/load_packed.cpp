// A pack's pictures need no definitions, so they go straight into the level's materials.
#include "asset/load_packed.hpp"

#include "core/text.hpp"
#include "map/definitions.hpp"

namespace lintel {
namespace {

PackedPicture blank_picture() {
    return {Image(1, 1), {1, 1}, {0, 1}};
}

std::optional<MaterialIndex> add_picture(const std::string& name, PackedPicture picture,
                                         const Report& report, Materials& materials) {
    const Vec2 texel{picture.size.x / picture.image.width, picture.size.y / picture.image.height};
    const bool had_overflowed = materials.has_overflowed();
    const std::optional<MaterialIndex> index =
        materials.add(name, std::move(picture.image), texel.x, texel.y / texel.x);
    if (index) {
        materials.set_origin(*index, picture.origin);
    } else if (!had_overflowed) {
        report.error(0, "the WAD's pictures take the map past its limit of {} texels", max_texels);
    }
    return index;
}

// Each of these gives false if the asset is damaged.

bool load_packed_picture(const AssetPack& pack, const std::string& name, const Report& report,
                         Materials& materials) {
    if (materials.find(name) || materials.has_overflowed()) {
        return true;
    }
    std::optional<PackedPicture> picture = pack.picture(name);
    const bool is_whole = picture.has_value();
    add_picture(name, std::move(picture).value_or(blank_picture()), report, materials);
    return is_whole;
}

bool load_packed_sprite(const AssetPack& pack, const std::string& name, const Report& report,
                        Materials& materials) {
    if (materials.sprite(name) || materials.has_overflowed()) {
        return true;
    }
    std::vector<PackedPicture> views = pack.views(name);
    const bool is_whole = !views.empty();
    views.resize(std::max<std::size_t>(views.size(), 1), blank_picture());
    std::vector<MaterialIndex> frame;
    for (PackedPicture& view : views) {
        const double drop = std::min(view.size.y - view.origin.y, extent_range.high);
        const std::optional<MaterialIndex> index = add_picture(
            fmt::format("#view {} of {}", frame.size(), name), std::move(view), report, materials);
        if (!index) {
            return true;
        }
        materials.set_drop(frame.emplace_back(*index), drop);
    }
    materials.add_sprite(name, {{std::move(frame)}});
    return is_whole;
}

bool load_packed_sound(const AssetPack& pack, const std::string& name, const std::string& source,
                       Materials& materials) {
    if (materials.sounds.contains(name)) {
        return true;
    }
    std::size_t samples = 0;
    for (const auto& entry : materials.sounds) {
        samples += entry.second->samples.size();
    }
    std::string cause;
    std::optional<Sound> sound = samples < max_map_samples
                                     ? decode_sound(pack.file(PackedType::sound, source), cause)
                                     : std::nullopt;
    const bool is_whole = sound.has_value();
    materials.sounds[name] =
        std::make_shared<Sound>(std::move(sound).value_or(Sound({0}, sample_rate)));
    return is_whole;
}

bool load_packed_music(const AssetPack& pack, const std::string& name, const std::string& source,
                       Materials& materials) {
    if (materials.music.contains(name)) {
        return true;
    }
    const MusicFile file{source,
                         std::make_shared<std::string>(pack.file(PackedType::music, source))};
    std::string cause;
    const bool is_whole = SoundStream::open(file, cause).has_value();
    materials.music[name] = is_whole ? file : MusicFile{};
    return is_whole;
}

} // namespace

bool load_packed(PackedType type, const std::string& name, const std::string& source,
                 const Report& report, Materials& materials) {
    const AssetPack* const pack =
        materials.definitions ? materials.definitions->pack.get() : nullptr;
    if (pack == nullptr || !pack->has(type, source)) {
        return false;
    }
    bool is_whole = false;
    if (type == PackedType::picture || type == PackedType::sprite) {
        is_whole = (type == PackedType::picture ? load_packed_picture : load_packed_sprite)(
            *pack, name, report, materials);
    } else {
        is_whole = (type == PackedType::sound ? load_packed_sound
                                              : load_packed_music)(*pack, name, source, materials);
    }
    if (!is_whole) {
        report.warn(0,
                    "the WAD's {} {} is damaged, or of a format that is not supported; left it out",
                    packed_type_names[slot(type)], quote(source));
    }
    return true;
}

} // namespace lintel
