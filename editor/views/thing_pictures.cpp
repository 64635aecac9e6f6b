// Draws each thing alone in a large room, and cuts it out by its depth.
#include "views/thing_pictures.hpp"

#include "asset/load_materials.hpp"
#include "core/angle.hpp"
#include "core/data_text.hpp"
#include "map/definitions.hpp"
#include "render/renderer.hpp"
#include "world/things.hpp"

#include <ranges>

namespace lintel::edit {
namespace {

constexpr int picture_side = 128;
constexpr double studio_size = 262144;

std::string look_key(const MapThing& thing) {
    std::string key = thing.kind + '\n' + mesh_of(thing, nullptr) + '\n' + thing.sprite + '\n' +
                      thing.material + '\n' + thing.key;
    for (const auto& entry : thing.fields) {
        key += '\n' + toml_of(entry.second);
    }
    return key;
}

Map studio_for(const Map& settings) {
    Map map = settings;
    map.falloff = Falloff::soft;
    MapSector room{.id = SectorId{1},
                   .floor = {-studio_size, "#000000"},
                   .ceiling = {studio_size, "#000000"},
                   .material = "#000000",
                   .light = max_light};
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        room.outline.push_back(VertexId{count_of(room.outline) + 1});
        map.vertices[room.outline.back()] = {corner * studio_size};
    }
    map.sectors = {room};
    map.start = {room.id, Vec2{}};
    return map;
}

std::vector<Vec2> footprint_of(const LevelData& level, const Object& object) {
    std::vector<Vec2> corners = object.footprint;
    if (object.cylinder || object.is_sprite()) {
        const double radius =
            object.cylinder ? object.cylinder->radius : level.sprite_of(object).size.x / 2;
        corners = corners.empty() ? std::vector<Vec2>(16) : corners;
        for (std::size_t i = 0; object.footprint.empty() && i < corners.size(); ++i) {
            corners[i] = direction_of(22.5 * static_cast<double>(i)) * radius;
        }
    } else if (corners.empty() && object.has_look()) {
        corners = level.model_of(object).footprint;
    }
    for (Vec2& corner : corners) {
        corner = corner * object.scale;
    }
    return corners;
}

/// Crops to what is opaque, and scales that to fill a square.
Image fitted(const Image& image) {
    Box box = empty_box;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            box = alpha_of(image.at(x, y)) > 0 ? box_around(box, Vec2{1.0 * x, 1.0 * y}) : box;
        }
    }
    if (box.low.x > box.high.x) {
        return {};
    }
    Image square(2 * picture_side, 2 * picture_side);
    const double step =
        (std::max(box.high.x - box.low.x, box.high.y - box.low.y) + 3) / square.width;
    for (int y = 0; y < square.height; ++y) {
        for (int x = 0; x < square.width; ++x) {
            const Vec2 at = centre_of(box) + Vec2{0.5, 0.5} +
                            Vec2{x + 0.5 - picture_side, y + 0.5 - picture_side} * step;
            const bool is_inside =
                at.x >= 0 && at.y >= 0 && at.x < image.width && at.y < image.height;
            square.at(x, y) =
                is_inside ? image.at(static_cast<int>(at.x), static_cast<int>(at.y)) : 0;
        }
    }
    return halved(square);
}

ThingPicture picture_in(const Map& studio, const Materials& materials, FrameRenderer& renderer) {
    constexpr double fov = 20;
    const World world(studio, materials);
    const ObjectId id = world.level().things.front().object;
    if (id == ObjectId::none) {
        return {};
    }
    const Object& object = world.object(id);
    ThingPicture picture{{}, footprint_of(world.level(), object)};
    if (!object.is_shown()) {
        return picture;
    }
    const Bounds bounds = world.level().bounds_of(object);
    const double radius =
        std::clamp(length(bounds.high - bounds.low) * object.scale / 2, 1.0 / 16, studio_size / 16);
    const Vec3 middle = object.frame().point((bounds.low + bounds.high) * 0.5);
    const Viewpoint aim{
        {}, object.is_sprite() ? 180.0 : 215.0, object.is_sprite() ? 0.0 : -25.0, radius / 8};
    Viewpoint view = aim;
    view.eye = {SectorIndex{0},
                middle - direction_of(aim.yaw, aim.pitch) * (radius / direction_of(fov / 2).y)};

    Image image(3 * picture_side, 3 * picture_side);
    std::vector<float> depths(image.pixels.size());
    renderer.draw({world, materials, view, {fov}}, {image.canvas(), depths.data()});
    for (std::size_t i = 0; i < depths.size(); ++i) {
        image.pixels[i] = depths[i] * view.size < 8 * radius ? image.pixels[i] | opaque : 0;
    }
    for (Image level = fitted(image); level.width >= 16; level = halved(level)) {
        picture.mipmaps.push_back(level);
    }
    return picture;
}

bool is_loaded(const MapThing& thing, const Materials& materials) {
    const ActorKind* const kind = materials.definitions->kind_of(thing);
    return (materials.model(mesh_of(thing, kind)) || materials.sprite(sprite_of(thing, kind))) &&
           (thing.material.empty() || materials.find(thing.material));
}

} // namespace

std::shared_ptr<const ThingPicture> ThingPictures::find(const MapThing& thing) {
    const std::string key = look_key(thing);
    if (!current_.contains(key)) {
        wanted_.try_emplace(key, MapThing{.sector = SectorId{1},
                                          .z = 0,
                                          .mesh = thing.mesh,
                                          .sprite = thing.sprite,
                                          .kind = thing.kind,
                                          .key = thing.key,
                                          .material = thing.material,
                                          .fields = thing.fields,
                                          .prism = thing.prism});
    }
    const auto found = pictures_.find(key);
    return found == pictures_.end() ? nullptr : found->second;
}

void ThingPictures::update(const AnalysisPtr& analysis, const ImagesPtr& images, int generation) {
    const Map& map = analysis->plan->map();
    if (const std::shared_ptr<const Materials> old = std::exchange(materials_, analysis->materials);
        old != materials_) {
        if (generation != generation_ ||
            std::tie(map.materials, map.models, map.sprites, map.script, map.rules, map.wad,
                     map.mesh_edits) !=
                std::tie(settings_.materials, settings_.models, settings_.sprites, settings_.script,
                         settings_.rules, settings_.wad, settings_.mesh_edits)) {
            current_.clear();
        }
        static_cast<MapSettings&>(settings_) = map;
        settings_.mesh_edits = map.mesh_edits;
        generation_ = generation;
    }
    const std::lock_guard lock(mutex_);
    for (auto& [key, picture] : std::exchange(finished_, {})) {
        pictures_[key] = std::move(picture);
    }
    if (wanted_.empty() || std::exchange(is_working_, true)) {
        return;
    }
    std::ranges::copy(std::views::keys(wanted_), std::inserter(current_, current_.end()));
    background_.submit([this, wanted = std::exchange(wanted_, {}), studio = studio_for(settings_),
                        loaded = materials_, images]() mutable {
        Pictures drawn;
        try {
            std::ranges::copy_if(std::views::values(wanted), std::back_inserter(studio.things),
                                 [&](const MapThing& thing) { return !is_loaded(thing, *loaded); });
            if (std::vector<Message> ignored; !studio.things.empty()) {
                loaded = std::make_shared<Materials>(
                    load_materials(studio, *images, Report(ignored, ""), *loaded));
            }
            FrameRenderer renderer(1);
            for (const auto& [key, thing] : wanted) {
                studio.things = {thing};
                drawn[key] = std::make_shared<ThingPicture>(picture_in(studio, *loaded, renderer));
            }
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
            // Out of memory. Those things keep their plain icon.
        }
        {
            const std::lock_guard done(mutex_);
            finished_ = std::move(drawn);
            is_working_ = false;
        }
        if (wake_) {
            wake_();
        }
    });
}

} // namespace lintel::edit
