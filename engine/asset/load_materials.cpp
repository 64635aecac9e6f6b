// Loads every material, model, sprite and sound that a map uses. A material name is looked up among
// the map's own materials, then as a colour, then among the built-ins.
#include "asset/load_materials.hpp"

#include "asset/builtin.hpp"
#include "asset/cutouts.hpp"
#include "asset/draw_text.hpp"
#include "asset/import/import_model.hpp"
#include "asset/load_model.hpp"
#include "asset/load_packed.hpp"
#include "asset/load_parameters.hpp"
#include "asset/load_script_assets.hpp"
#include "asset/load_sounds.hpp"
#include "asset/models/door_models.hpp"
#include "asset/models/model_builder.hpp"
#include "asset/prism.hpp"
#include "asset/stock.hpp"
#include "core/file.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>
#include <functional>
#include <ranges>
#include <set>

namespace lintel {
namespace {

class Loader {
public:
    Loader(const Map& map, const ImageSource& source, const Report& report, Materials held)
        : map_(map), source_(source), report_(report), materials_(std::move(held)) {}

    Materials load() && {
        update_models({map_, source_, report_, stocker_}, materials_);
        for (const MapSector& sector : map_.sectors) {
            const std::string user = fmt::format("sector {}", number_of(sector.id));
            use(sector.floor.material, sector.line, user);
            use(sector.ceiling.material, sector.line, user);
            use(sector.material, sector.line, user);
            if (sector.sky) {
                use(std::string(sky_material), sector.line, user);
                add_sky(*sector.sky, sector.line);
            }
            if (sector.floor.material == no_material || sector.ceiling.material == no_material) {
                report_.error(sector.line, "{}: only a wall can have the material {}", user,
                              quote(no_material));
            }
        }
        for (const MapSlab& slab : map_.slabs) {
            for (const std::string& name :
                 {slab.bottom.material, slab.top.material, slab.material}) {
                use(name, slab.line, "slab");
            }
        }
        for (const MapSide& side : map_.sides) {
            use(side.material, side.line, "side");
            use(side.grate.material, side.line, "side");
            for (const MapWallTexture& texture : side.parts) {
                use(texture.material, side.line, "side");
            }
        }
        for (const MapShapedPortal& portal : map_.shaped_portals) {
            if (portal.outline.empty() && std::ranges::count(outline_names, portal.shape) == 0) {
                use_mask(portal);
            }
        }
        std::ranges::for_each(map_.doors, [this](const MapDoor& door) { use_for(door); });
        std::ranges::for_each(map_.things, [this](const MapThing& thing) { use_for(thing); });
        for (const MapLight& light : map_.lights) {
            use(light.bulb > 0 ? bulb_material(light) : "", light.line, "light");
            use_picture(light.picture, light.line, "light");
        }
        for (const MapDecal& decal : map_.decals) {
            use_picture(decal.material, decal.line, "decal");
        }
        for (const MapEmitter& emitter : map_.emitters) {
            use_picture(emitter.picture, emitter.line, "emitter");
        }
        stock_the_game();
        load_sounds(map_, source_, report_, materials_);
        return std::move(materials_);
    }

    void load_all_definitions() {
        for (const auto& [name, material] : map_.materials) {
            use(name, material.line, "materials");
        }
        for (const auto& [name, model] : map_.models) {
            use_model(name, model.line, "models");
        }
        for (const auto& [name, sprite] : map_.sprites) {
            use_sprite(name, sprite.line);
        }
    }

    Materials load(const AssetNeed& need) && {
        if (need.type == AssetNeed::Type::model) {
            use_model(need.name, need.line, "script");
        } else if (need.type == AssetNeed::Type::sprite) {
            use_sprite(need.name, need.line);
        } else {
            use_picture(need.name, need.line, "script");
        }
        return std::move(materials_);
    }

    std::optional<Picture> find(const std::string& name, int line, std::string_view user) {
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

private:
    /// Whether loading has already failed and hit a limit, so that going on would only waste time.
    [[nodiscard]] bool has_given_up() const {
        return (materials_.has_overflowed() || report_.is_full()) && report_.has_errors();
    }

    /// Loads a built-in material under its stock_name(), which no material of the map can shadow.
    MaterialIndex stock(std::string_view name) {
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

    ModelPtr stock_model(std::string_view name) {
        std::optional<Model> model = builtin_model(name, stocker_);
        return model ? std::make_shared<Model>(std::move(*model)) : nullptr;
    }

    Sprite stock_sprite(std::string_view name, int frames, double rate) {
        Sprite sprite{{}, rate};
        for (int frame = 0; frame < frames; ++frame) {
            sprite.frames.push_back({stock(frame_name(name, frame))});
        }
        return sprite;
    }

    /// Loads the built-in assets that the game may need in any map.
    void stock_the_game() {
        if (materials_.model(std::string(player_stand_in))) {
            return;
        }
        materials_.add_model(std::string(player_stand_in), stock_model(player_model));
        materials_.add_model(std::string(armed_stand_in), stock_model(armed_player_model));
        for (const std::string_view name : std::span(particle_look_names).subspan(1)) {
            MaterialAnimation animation;
            for (int frame = 0; frame < frames_of_cutout(name); ++frame) {
                animation.frames.push_back(stock(frame_name(name, frame)));
            }
            materials_.set_animation(stock(name), std::move(animation));
        }
        stock(halo_picture);
        stock(bullet_hole_picture);
        stock(scorch_picture);
    }

    /// Loads a model: one that the map defines, a file, or a built-in one.
    void use_model(const std::string& name, int line, std::string_view user) {
        if (name.empty() || materials_.model(name) || has_given_up() ||
            !tried_models_.insert(name).second) {
            return;
        }
        const std::string key = lowercase(name);
        const ModelJob job{map_, source_, report_, stocker_};
        if (const auto own = map_.models.find(key); own != map_.models.end()) {
            load_model(job, name, own->second, own->second.line, "model " + quote(key), materials_);
        } else if (const std::optional<std::array<Vec3, 2>> corners = corners_of_box_mesh(name)) {
            materials_.add_model(name, std::make_shared<Model>(box_model(*corners, stocker_)));
        } else if (name.find('.') != std::string::npos) {
            load_model(job, name, {name}, line, user, materials_);
        } else if (ModelPtr model = stock_model(key)) {
            materials_.add_model(name, std::move(model));
        } else {
            std::vector<std::string_view> known = builtin_model_names();
            std::ranges::copy(std::views::keys(map_.models), std::back_inserter(known));
            report_.error(line, "{}: unknown mesh {}{}", user, quote(name),
                          map_.sprites.contains(key) || is_material(key)
                              ? R"(; for a picture, write "sprite" in place of "mesh")"
                              : suggestion(name, known));
        }
    }

    /// Loads a sprite: one that the map defines, the built-in flame, or a single material.
    void use_sprite(const std::string& name, int line) {
        if (name.empty() || materials_.sprite(name) || has_given_up()) {
            return;
        }
        Sprite sprite;
        const auto own = map_.sprites.find(name);
        if (own == map_.sprites.end() && name == flame_sprite && !map_.materials.contains(name)) {
            return materials_.add_sprite(name, stock_sprite(name, flame_frames, 12));
        }
        if (own == map_.sprites.end() && !is_material(name)) {
            if (load_packed(PackedType::sprite, name, name, report_, materials_)) {
                return;
            }
            const auto names = std::views::keys(map_.sprites);
            const std::string hint =
                suggestion(name, std::vector<std::string_view>(names.begin(), names.end()));
            if (!hint.empty()) {
                return report_.error(line, "thing: unknown sprite {}{}", quote(name), hint);
            }
        }
        const MapSprite from =
            own != map_.sprites.end() ? own->second : MapSprite{{{name}}, 0, line};
        const std::string user = own != map_.sprites.end() ? "sprite " + quote(name) : "thing";
        sprite.rate = from.rate;
        for (const std::vector<std::string>& frame : from.frames) {
            std::vector<MaterialIndex> views;
            for (const std::string& view : frame) {
                use(view, from.line, user);
                views.push_back(materials_.find(view).value_or(stock("#ff00ff")));
            }
            if (!views.empty()) {
                sprite.frames.push_back(std::move(views));
            }
        }
        if (!sprite.frames.empty()) {
            materials_.add_sprite(name, std::move(sprite));
        }
    }

    [[nodiscard]] bool is_material(const std::string& name) {
        return materials_.find(name) || map_.materials.contains(name) || name == sky_material ||
               stock_.find(name);
    }

    void use_mask(const MapShapedPortal& portal) {
        if (is_material(portal.shape)) {
            return use(portal.shape, portal.line, "shaped portal");
        }
        report_.error(
            portal.line,
            "shaped portal: unknown shape {}; it is one of {}, a list of points, or a material",
            quote(portal.shape), fmt::format("{}", fmt::join(outline_names, ", ")));
    }

    void use_for(const MapDoor& door) {
        if (door.material == no_material || door.material == sky_material ||
            door.trim == sky_material) {
            report_.error(door.line, "door: its leaves cannot be {}, and no part of it can be {}",
                          quote(no_material), quote(sky_material));
        }
        use(door.material, door.line, "door");
        use(door.trim, door.line, "door");
        use_model(door.style == DoorStyle::mesh ? door.mesh : "", door.line, "door");
        for (const std::string_view name : {door_glass, door_display, door_steel, door_core}) {
            stock(name);
        }
    }

    void use_prism(const MapThing& thing) {
        const std::string name = thing.prism.outline.empty() ? "" : mesh_of(thing, nullptr);
        if (name.empty() || materials_.model(name)) {
            return;
        }
        for (const std::string& material : thing.prism.materials) {
            material == no_material ? void() : use_picture(material, thing.line, "thing");
        }
        materials_.add_model(name, std::make_shared<Model>(prism_model(thing.prism, materials_)));
    }

    void use_for(const MapThing& thing) {
        use_sprite(thing.sprite, thing.line);
        use_picture(thing.material, thing.line, "thing");
        use_model(thing.mesh, thing.line, "thing");
        use_prism(thing);
        const Definitions* const definitions = materials_.definitions.get();
        if (definitions != nullptr) {
            definitions->check(thing, report_);
        }
        const std::string mesh =
            mesh_of(thing, definitions != nullptr ? definitions->kind_of(thing) : nullptr);
        const ModelPtr model = materials_.model(mesh);
        if (model && !thing.animation.empty() && lowercase(thing.animation) != no_animation &&
            model->find_clip(thing.animation) == nullptr) {
            std::string names;
            for (const Clip& clip : model->clips) {
                names += fmt::format(" {}", quote(clip.name));
            }
            report_.error(thing.line, "thing: mesh {} has no animation {}; it has{}", quote(mesh),
                          quote(thing.animation), names.empty() ? " none" : names);
        }
    }

    /// As use(), but the sky and no_material are errors.
    void use_picture(const std::string& name, int line, std::string_view user) {
        if (name == no_material || name == sky_material) {
            report_.error(line, "{}: it cannot be {}", user, quote(name));
        }
        use(name, line, user);
    }

    /// Loads a material, and those that it refers to as animation frames or as its pressed state.
    void use(const std::string& name, int line, std::string_view user) {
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

    [[nodiscard]] MapMaterial definition_of(const std::string& name) const {
        if (const auto own = map_.materials.find(name); own != map_.materials.end()) {
            return own->second;
        }
        return stock_definition(name);
    }

    /// The material and the rest of its image sequence; empty if it has no frames of any kind.
    std::vector<MaterialIndex> frames_of(MaterialIndex index, MapMaterial material) {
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

    std::optional<MaterialIndex> add_with_parameters(const std::string& name, Picture picture,
                                                     std::optional<MaterialParameters> parameters) {
        const std::optional<MaterialIndex> index =
            materials_.add(name, std::move(picture.image), picture.texel_size, picture.stretch);
        if (index && parameters) {
            materials_.set_parameters(*index, std::move(*parameters));
        }
        return index;
    }

    /// A faulty name is reported at its first use only.
    void add(const std::string& name, int line, std::string_view user) {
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
        if (!picture || !load_parameters({map_, name, own, find_other, report_}, *picture,
                                         materials_, parameters)) {
            return;
        }
        if (const auto index =
                add_with_parameters(name, std::move(*picture), std::move(parameters))) {
            materials_.set_drop(*index, own.drop);
        } else {
            report_overflow(name, line, user);
        }
    }

    void add_sky(const MapSky& sky, int line) {
        if (has_given_up() || materials_.sky_picture(sky.material, sky.horizon) ||
            !tried_skies_.emplace(sky.material, sky.horizon).second) {
            return;
        }
        const std::optional<Picture> picture = find(sky.material, line, "sky");
        if (picture && !materials_.add_sky(sky.material, sky.horizon, picture->image)) {
            report_overflow(sky.material, line, "sky");
        }
    }

    void report_overflow(const std::string& name, int line, std::string_view user) const {
        report_.error(line, "{}: material {} takes the map past its limit of {} texels", user,
                      quote(name), max_texels);
    }

    [[nodiscard]] std::string advice_on(const std::string& name) const {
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

    std::optional<Picture> make(const std::string& name, const MapMaterial& material) {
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

    std::optional<Picture> read(const std::string& name, const MapMaterial& material) {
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
                material.line, "material {}: cannot use {}: {}", quote(name), quote(path.string()),
                reel.empty() && material.image.find('#') != std::string::npos
                    ? cause +
                          "; in a film's name each # is one digit, and the first frame is 0 or 1"
                    : cause);
            return std::nullopt;
        }
        return Picture{std::move(*image), 1};
    }

    const Map& map_;
    const ImageSource& source_;
    const Report& report_;
    Materials materials_;
    StockPictures stock_;
    std::set<std::string> tried_;
    std::set<std::string> tried_models_;
    std::set<std::pair<std::string, std::optional<double>>> tried_skies_;
    std::function<MaterialIndex(std::string_view)> stocker_ = [this](std::string_view name) {
        return stock(name);
    };
};

} // namespace

Materials load_materials(const Map& map, const ImageSource& source, const Report& report,
                         Materials held) {
    if (held.definitions) {
        held = load_script_assets(map, source, report, std::move(held));
    }
    return Loader(map, source, report, std::move(held)).load();
}

void check_unused_assets(const Map& map, const ImageSource& source, const Materials& loaded,
                         const Report& report) {
    std::vector<Message> messages;
    const Report trial(messages, "");
    Loader(map, source, trial, loaded).load_all_definitions();
    for (const Message& message : messages) {
        if (message.severity == Severity::error) {
            (message.file.empty() ? report : report.about(message.file))
                .add(Severity::warning, message.line, message.text + " (nothing uses it)");
        }
    }
}

Materials with_asset(const Map& map, const ImageSource& source, const Report& report,
                     Materials held, const AssetNeed& need) {
    return Loader(map, source, report, std::move(held)).load(need);
}

void warn_of_missing_shaders(const Materials& materials, const Report& report) {
    for (const Material& material : materials.all()) {
        if (!material.parameters) {
            continue;
        }
        const MaterialParameters& parameters = *material.parameters;
        const auto warn = [&](const std::string& name, bool is_bound, std::string_view kind) {
            if (!name.empty() && !is_bound) {
                report.warn(
                    parameters.line,
                    "material {}: there is no {} {}, so it is drawn without; --game names a module "
                    "that has one. Built in are shader = \"plasma\" and vertex_shader = \"flag\"",
                    quote(material.name), kind, quote(name));
            }
        };
        warn(parameters.shader_name, parameters.shader != nullptr, "surface shader");
        warn(parameters.vertex_shader_name, parameters.vertex_shader != nullptr, "vertex shader");
    }
}

std::optional<Image> picture_of(const Map& map, const ImageSource& source,
                                const std::string& name) {
    std::vector<Message> ignored;
    const Report report(ignored, "");
    std::optional<Picture> picture =
        Loader(map, source, report, {}).find(name == sky_material ? map.sky.material : name, 0, "");
    return picture ? std::optional(std::move(picture->image)) : std::nullopt;
}

} // namespace lintel
