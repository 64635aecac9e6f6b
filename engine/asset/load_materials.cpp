// Finds every material, model, sprite and sound that a map uses, and has it loaded.
#include "asset/load_materials.hpp"

#include "asset/builtin.hpp"
#include "asset/cutouts.hpp"
#include "asset/import/import_model.hpp"
#include "asset/load_model.hpp"
#include "asset/load_packed.hpp"
#include "asset/load_script_assets.hpp"
#include "asset/load_sounds.hpp"
#include "asset/material_loader.hpp"
#include "asset/models/door_models.hpp"
#include "asset/models/model_builder.hpp"
#include "asset/prism.hpp"
#include "asset/stock.hpp"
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
            loader_.use(sector.floor.material, sector.line, user);
            loader_.use(sector.ceiling.material, sector.line, user);
            loader_.use(sector.material, sector.line, user);
            if (sector.sky) {
                loader_.use(std::string(sky_material), sector.line, user);
                loader_.add_sky(*sector.sky, sector.line);
            }
            if (sector.floor.material == no_material || sector.ceiling.material == no_material) {
                report_.error(sector.line, "{}: only a wall can have the material {}", user,
                              quote(no_material));
            }
        }
        for (const MapSlab& slab : map_.slabs) {
            for (const std::string& name :
                 {slab.bottom.material, slab.top.material, slab.material}) {
                loader_.use(name, slab.line, "slab");
            }
        }
        for (const MapSide& side : map_.sides) {
            loader_.use(side.material, side.line, "side");
            loader_.use(side.grate.material, side.line, "side");
            for (const MapWallTexture& texture : side.parts) {
                loader_.use(texture.material, side.line, "side");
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
            loader_.use(light.bulb > 0 ? bulb_material(light) : "", light.line, "light");
            loader_.use_picture(light.picture, light.line, "light");
        }
        for (const MapDecal& decal : map_.decals) {
            loader_.use_picture(decal.material, decal.line, "decal");
        }
        for (const MapEmitter& emitter : map_.emitters) {
            loader_.use_picture(emitter.picture, emitter.line, "emitter");
        }
        stock_the_game();
        load_sounds(map_, source_, report_, materials_);
        return std::move(materials_);
    }

    void load_all_definitions() {
        for (const auto& [name, material] : map_.materials) {
            loader_.use(name, material.line, "materials");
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
            loader_.use_picture(need.name, need.line, "script");
        }
        return std::move(materials_);
    }

private:
    ModelPtr stock_model(std::string_view name) {
        std::optional<Model> model = builtin_model(name, stocker_);
        return model ? std::make_shared<Model>(std::move(*model)) : nullptr;
    }

    Sprite stock_sprite(std::string_view name, int frames, double rate) {
        Sprite sprite{{}, rate};
        for (int frame = 0; frame < frames; ++frame) {
            sprite.frames.push_back({loader_.stock(frame_name(name, frame))});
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
                animation.frames.push_back(loader_.stock(frame_name(name, frame)));
            }
            materials_.set_animation(loader_.stock(name), std::move(animation));
        }
        loader_.stock(halo_picture);
        loader_.stock(bullet_hole_picture);
        loader_.stock(scorch_picture);
    }

    /// Loads a model: one that the map defines, a file, or a built-in one.
    void use_model(const std::string& name, int line, std::string_view user) {
        if (name.empty() || materials_.model(name) || loader_.has_given_up() ||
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
                          map_.sprites.contains(key) || loader_.is_material(key)
                              ? R"(; for a picture, write "sprite" in place of "mesh")"
                              : suggestion(name, known));
        }
    }

    /// Loads a sprite: one that the map defines, the built-in flame, or a single material.
    void use_sprite(const std::string& name, int line) {
        if (name.empty() || materials_.sprite(name) || loader_.has_given_up()) {
            return;
        }
        Sprite sprite;
        const auto own = map_.sprites.find(name);
        if (own == map_.sprites.end() && name == flame_sprite && !map_.materials.contains(name)) {
            return materials_.add_sprite(name, stock_sprite(name, flame_frames, 12));
        }
        if (own == map_.sprites.end() && !loader_.is_material(name)) {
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
                loader_.use(view, from.line, user);
                views.push_back(materials_.find(view).value_or(loader_.stock("#ff00ff")));
            }
            if (!views.empty()) {
                sprite.frames.push_back(std::move(views));
            }
        }
        if (!sprite.frames.empty()) {
            materials_.add_sprite(name, std::move(sprite));
        }
    }

    void use_mask(const MapShapedPortal& portal) {
        if (loader_.is_material(portal.shape)) {
            return loader_.use(portal.shape, portal.line, "shaped portal");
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
        loader_.use(door.material, door.line, "door");
        loader_.use(door.trim, door.line, "door");
        use_model(door.style == DoorStyle::mesh ? door.mesh : "", door.line, "door");
        for (const std::string_view name : {door_glass, door_display, door_steel, door_core}) {
            loader_.stock(name);
        }
    }

    void use_prism(const MapThing& thing) {
        const std::string name = thing.prism.outline.empty() ? "" : mesh_of(thing, nullptr);
        if (name.empty() || materials_.model(name)) {
            return;
        }
        for (const std::string& material : thing.prism.materials) {
            material == no_material ? void() : loader_.use_picture(material, thing.line, "thing");
        }
        materials_.add_model(name, std::make_shared<Model>(prism_model(thing.prism, materials_)));
    }

    void use_for(const MapThing& thing) {
        use_sprite(thing.sprite, thing.line);
        loader_.use_picture(thing.material, thing.line, "thing");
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

    const Map& map_;
    const ImageSource& source_;
    const Report& report_;
    Materials materials_;
    MaterialLoader loader_{map_, source_, report_, materials_};
    std::set<std::string> tried_models_;
    std::function<MaterialIndex(std::string_view)> stocker_ = [this](std::string_view name) {
        return loader_.stock(name);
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
    Materials none;
    std::optional<Picture> picture =
        MaterialLoader(map, source, report, none)
            .find(name == sky_material ? map.sky.material : name, 0, "");
    return picture ? std::optional(std::move(picture->image)) : std::nullopt;
}

} // namespace lintel
