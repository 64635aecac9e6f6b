// Makes a material's picture, frames and parameters from its definition.
#include "asset/material_loader.hpp"

#include "asset/builtin.hpp"
#include "asset/draw_text.hpp"
#include "asset/load_parameters.hpp"
#include "core/file.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lintel {

void MaterialLoader::use(const std::string& name, int line, std::string_view user) {
    std::vector<std::string> fresh;
    const auto index_of = [&](const std::string& other, int at, std::string_view by) {
        if (other.empty() || other == no_material) {
            return std::optional<MaterialIndex>();
        }
        if (!materials_.find(other) && tried_.insert(other).second) {
            add(other, at, by);
            fresh.push_back(other);
        }
        return materials_.find(other);
    };
    index_of(name, line, user);
    while (!fresh.empty()) {
        const std::string next = std::move(fresh.back());
        fresh.pop_back();
        const std::optional<MaterialIndex> index = materials_.find(next);
        const MapMaterial own = definition_of(next);
        const std::string by = "material " + quote(next);
        if (!index) {
            continue;
        }
        MaterialAnimation animation{frames_of(*index, own), own.rate,
                                    index_of(own.pressed, own.line, by)};
        for (const std::string& frame : own.frames) {
            animation.frames.push_back(index_of(frame, own.line, by).value_or(*index));
        }
        materials_.set_animation(*index, std::move(animation));
    }
}

void MaterialLoader::use_picture(const std::string& name, int line, std::string_view user) {
    if (name == no_material || name == sky_material) {
        report_.error(line, "{}: it cannot be {}", user, quote(name));
    }
    use(name, line, user);
}

void MaterialLoader::add_sky(const MapSky& sky, int line) {
    if (has_given_up() || materials_.sky_picture(sky.material, sky.horizon) ||
        !tried_skies_.emplace(sky.material, sky.horizon).second) {
        return;
    }
    const std::optional<Picture> picture = find(sky.material, line, "sky");
    if (picture && !materials_.add_sky(sky.material, sky.horizon, picture->image)) {
        report_overflow(sky.material, line, "sky");
    }
}

MaterialIndex MaterialLoader::stock(std::string_view name) {
    const std::string key = stock_name(name);
    std::optional<MaterialIndex> index = materials_.find(key);
    if (std::optional<Picture> picture = index ? std::nullopt : stock_.find(name)) {
        const auto find_stock = [this](const std::string& other) { return stock_.find(other); };
        std::optional<MaterialParameters> parameters;
        load_parameters({map_, key, stock_definition(name), find_stock, report_}, *picture,
                        materials_, parameters);
        index = add_with_parameters(key, std::move(*picture), std::move(parameters));
    }
    return index.value_or(MaterialIndex{});
}

std::optional<Picture> MaterialLoader::find(const std::string& name, int line,
                                            std::string_view user) {
    const auto defined = map_.materials.find(name);
    if (defined != map_.materials.end()) {
        return make(name, defined->second);
    }
    std::optional<Picture> picture = stock_.find(name);
    if (!picture) {
        report_.error(line, "{}: unknown material {}{}", user, quote(name), advice_on(name));
    }
    return picture;
}

bool MaterialLoader::is_material(const std::string& name) {
    return materials_.find(name) || map_.materials.contains(name) || name == sky_material ||
           stock_.find(name);
}

bool MaterialLoader::has_given_up() const {
    return (materials_.has_overflowed() || report_.is_full()) && report_.has_errors();
}

MapMaterial MaterialLoader::definition_of(const std::string& name) const {
    if (const auto own = map_.materials.find(name); own != map_.materials.end()) {
        return own->second;
    }
    return stock_definition(name);
}

std::vector<MaterialIndex> MaterialLoader::frames_of(MaterialIndex index, MapMaterial material) {
    const std::string name = materials_[index].name;
    const std::vector<std::string> files = source_.sequence_of(material.image);
    std::vector frames(files.empty() && material.frames.empty() ? 0 : 1, index);
    for (std::size_t i = 1; i < files.size(); ++i) {
        material.image = files[i];
        std::optional<Picture> picture = make(name, material);
        if (!picture) {
            break;
        }
        const std::optional<MaterialIndex> frame =
            materials_.add(fmt::format("#frame {} of {}", i, name), std::move(picture->image),
                           picture->texel_size, picture->stretch);
        if (!frame) {
            report_.error(material.line,
                          "material {}: its frames take the map past its limit of {} texels",
                          quote(name), max_texels);
            break;
        }
        frames.push_back(*frame);
    }
    return frames;
}

std::optional<MaterialIndex>
MaterialLoader::add_with_parameters(const std::string& name, Picture picture,
                                    std::optional<MaterialParameters> parameters) {
    const std::optional<MaterialIndex> index =
        materials_.add(name, std::move(picture.image), picture.texel_size, picture.stretch);
    if (index && parameters) {
        materials_.set_parameters(*index, std::move(*parameters));
    }
    return index;
}

void MaterialLoader::add(const std::string& name, int line, std::string_view user) {
    if (has_given_up()) {
        return;
    }
    if (name == sky_material) {
        return add_sky(map_.sky, map_.sky.line);
    }
    std::optional<Picture> picture = find(name, line, user);
    const MapMaterial own = definition_of(name);
    const auto find_other = [&](const std::string& other) {
        return find(other, own.line, "material " + quote(name));
    };
    std::optional<MaterialParameters> parameters;
    if (!picture || !load_parameters({map_, name, own, find_other, report_}, *picture, materials_,
                                     parameters)) {
        return;
    }
    if (const auto index = add_with_parameters(name, std::move(*picture), std::move(parameters))) {
        materials_.set_drop(*index, own.drop);
    } else {
        report_overflow(name, line, user);
    }
}

void MaterialLoader::report_overflow(const std::string& name, int line,
                                     std::string_view user) const {
    report_.error(line, "{}: material {} takes the map past its limit of {} texels", user,
                  quote(name), max_texels);
}

std::string MaterialLoader::advice_on(const std::string& name) const {
    if (name.starts_with('#')) {
        return "; a colour is written as \"#rrggbb\"";
    }
    if (name.ends_with(".png") || name.ends_with(".jpg")) {
        return fmt::format("; give the image a name under [materials], as in mine = {}",
                           quote(name));
    }
    std::vector<std::string_view> known = builtin_names();
    known.push_back(sky_material);
    for (const auto& entry : map_.materials) {
        known.emplace_back(entry.first);
    }
    return suggestion(name, known);
}

std::optional<Picture> MaterialLoader::make(const std::string& name, const MapMaterial& material) {
    std::optional<Picture> picture =
        material.image.empty() ? stock_.find(material.base) : read(name, material);
    if (!picture) {
        if (!material.base.empty()) {
            report_.error(material.line, "material {}: unknown base {}{}", quote(name),
                          quote(material.base), suggestion(material.base, builtin_names()));
        }
        return std::nullopt;
    }
    if (material.tint || material.opacity < 1) {
        const auto alpha = static_cast<unsigned>(std::lround(255 * material.opacity));
        multiply(picture->image, alpha << 24U | material.tint.value_or(~opaque));
    }
    if (!material.text.empty()) {
        picture = sign(picture->image, material.text);
        if (const std::string missing = missing_letters(material.text, Font::bold());
            !missing.empty()) {
            report_.warn(material.line, "material {}: the font of signs lacks {}", quote(name),
                         quote(missing));
        }
    }
    picture->texel_size *= material.scale;
    picture->stretch = material.stretch;
    return picture;
}

std::optional<Picture> MaterialLoader::read(const std::string& name, const MapMaterial& material) {
    const auto held = source_.held.find(material.image);
    if (held != source_.held.end()) {
        return Picture{held->second, 1};
    }
    const std::vector<std::string> reel = source_.sequence_of(material.image);
    const std::filesystem::path path =
        source_.path_of(reel.empty() ? material.image : reel.front());
    materials_.files.insert(path);
    std::string cause;
    std::optional<Image> image = read_image(path, cause);
    if (!image) {
        report_.error(
            material.line, "material {}: cannot use {}: {}", quote(name),
            quote(path.generic_string()),
            reel.empty() && material.image.find('#') != std::string::npos
                ? cause + "; in a film's name each # is one digit, and the first frame is 0 or 1"
                : cause);
        return std::nullopt;
    }
    return Picture{std::move(*image), 1};
}

} // namespace lintel
