// Openings are made before objects, because objects reach through them.
#include "world/spawn.hpp"

#include "asset/models/builder.hpp"
#include "core/angle.hpp"
#include "core/text.hpp"
#include "map/placing.hpp"
#include "world/decals.hpp"

namespace lintel {
namespace {

/// Opaque texels are open or, in a picture without holes, bright ones.
Shape shape_of(const Materials& materials, const Material& mask, Vec2 size) {
    constexpr int finest = 512;
    const Mipmap grid = *std::ranges::find_if(
        mask.mipmaps, [](Mipmap level) { return std::max(level.width, level.height) <= finest; });
    const std::span<const Pixel> texels = materials.texels().subspan(grid.first);
    return {grid.width, grid.height, size, [&](int x, int y) {
                const Pixel texel = texels[slot(y * grid.width + x)];
                return (mask.coverage == Coverage::solid ? green_of(texel) : alpha_of(texel)) >=
                       128;
            }};
}

ModelPtr make_bulb(double radius, MaterialIndex material) {
    std::vector<Vec2> profile;
    for (int degrees = -90; degrees <= 90; degrees += 30) {
        profile.push_back(direction_of(degrees) * radius);
    }
    const auto bulb = std::make_shared<Model>();
    MeshBuilder shop(*bulb);
    shop.style.material = material;
    shop.lathe(profile, 12);
    bulb->measure();
    return bulb;
}

} // namespace

std::vector<Vec2> octagon(double radius) {
    std::vector<Vec2> corners;
    for (int degrees = 0; degrees < 360; degrees += 45) {
        corners.push_back(direction_of(degrees) * radius);
    }
    return corners;
}

class Spawner {
public:
    Spawner(World& world, const Map& map, const Topology& topology, const Materials& materials)
        : world_(world), map_(map), topology_(topology), materials_(materials) {}

    void add(const MapShapedPortal& portal) {
        const Outline outline =
            portal.outline.empty() ? outline_named(portal.shape, portal.size) : portal.outline;
        const Material& mask = materials_[materials_.find(portal.shape).value_or(MaterialIndex{})];
        const auto shape = std::make_shared<Shape>(
            outline.empty() ? shape_of(materials_, mask, portal.size) : Shape(outline));
        if (shape->layers() > 0) {
            world_.open_portal(shape, mount_of(portal.a, extent_of(portal), 1),
                               mount_of(portal.b, far_extent_of(portal), portal.resize),
                               portal.one_way);
        }
    }

    /// Its details are as large as its sector's textures.
    void add(const MapDoor& from) {
        const SideIndex host = topology_.find(from.where);
        const Side& side = world_.side(host);
        const double scale = map_.sectors[slot(side.sector)].texture_scale;
        const Vec2 right = normalized(side.a - side.b);
        const Vec2 middle = lerp(side.a, side.b, 0.5) + right * from.offset;
        const Clearance here = clearance_at(world_, side.sector, middle);
        const Clearance there = clearance_beyond(world_, side, middle);
        const double base = std::max(here.floor, there.floor);
        const Vec2 size{
            from.width.value_or(length(side) - 2 * std::abs(from.offset)),
            from.height.value_or(std::max(std::min(here.ceiling, there.ceiling) - base, scale))};

        Outline outline = from.outline.empty() ? outline_named(from.frame, size) : from.outline;
        for (Vec2& point : outline) {
            point = point / scale;
        }
        if (signed_area(outline) < 0) {
            std::ranges::reverse(outline);
        }
        const DoorIndex index{count_of(world_.doors_)};
        const Aperture front{std::make_shared<Shape>(outline),
                             with_z(middle, base),
                             right * scale,
                             host,
                             host,
                             index};
        frame(front);
        if (world_.side(side.leads_to).leads_to == host) {
            Aperture back = front.carried(world_.portal_of(side).transform);
            back.host = back.through = side.leads_to;
            back.door = index;
            frame(back);
        }
        const std::shared_ptr<const DoorModels> models = models_for(from, outline);
        const Object leaves{
            {side.sector, front.origin},    angle_of(right), scale, ObjectRole::door, world_.beyond(side),
            ModelPtr(models, &models->shut)};
        world_.doors_.push_back(
            {.models = models,
             .object = world_.add_object(leaves),
             .opens = from.opens,
             .trigger = from.trigger ? world_.find(*from.trigger) : SectorIndex::none,
             .seconds = from.seconds,
             .wait = from.wait,
             .is_locked = from.locked,
             .key = from.key});
        world_.set_open(index, from.open);
    }

    void add(const MapThing& thing) {
        const bool is_pickup = thing.kind >= ThingKind::health;
        const bool is_target = thing.kind == ThingKind::drone || thing.kind == ThingKind::explosive;
        world_.things_.push_back(ObjectIndex::none);
        Object object{.place = place_of(world_, topology_, thing),
                      .yaw = thing.yaw,
                      .scale = thing.scale,
                      .model = model_of(thing),
                      .sprite = materials_.sprite(thing.sprite),
                      .glows = thing.glows,
                      .casts_shadow = thing.shadow,
                      .rides = !thing.z && thing.kind != ThingKind::drone};
        if (thing.kind == ThingKind::drone && !thing.z) {
            object.place.position.z += drone_altitude * thing.scale;
        }
        if (object.model) {
            const Model& model = *object.model;
            object.material = materials_.find(thing.material);
            object.is_displaced = std::ranges::any_of(model.parts, [&](const MeshPart& part) {
                const std::optional<MaterialParameters>& parameters = materials_[object.material_of(part)].parameters;
                return parameters && !parameters->vertex_shader_name.empty();
            });
            object.place.position.z -=
                thing.z || is_pickup ? 0 : std::min(model.heights.low, 0.0) * thing.scale;
            object.clip = thing.animation.empty() && !model.clips.empty()
                              ? model.clips.data()
                              : model.find_clip(thing.animation);
            if (thing.solid.value_or(!is_pickup)) {
                object.footprint =
                    thing.radius ? octagon(*thing.radius / thing.scale) : model.footprint;
            }
        } else if (!object.sprite) {
            return; // Only the editor shows a map with a mesh missing.
        } else if (thing.solid.value_or(thing.radius || is_target)) {
            object.footprint = octagon(thing.radius.value_or(object.sprite->size.x / 2));
        }
        world_.things_.back() = world_.add_object(object);
    }

    /// One for a wall goes on the nearest side of its sector that is not all opening.
    void add(const MapDecal& from) {
        const MaterialIndex material = materials_.find(from.material).value_or(MaterialIndex{});
        const Vec2 size = materials_[material].size;
        Decal decal{place_within(world_, topology_, from, 0.5),
                    {},
                    from.yaw,
                    size * (from.size.value_or(size.x) / size.x),
                    material};
        const Sector& sector = world_.sector(decal.place.sector);
        Vec3& at = decal.place.position;
        if (from.on == DecalSurface::wall) {
            const Side& side = nearest_wall(decal.place);
            at = with_z(nearest_point(side, from.at), at.z);
            decal.normal = with_z(left_of(normalized(side.b - side.a)), 0);
        } else {
            const double way = from.on == DecalSurface::floor ? 1 : -1;
            const Plane& plane = (way > 0 ? sector.floor : sector.ceiling).height;
            at.z = plane.at(from.at);
            decal.normal = normalized(with_z(-plane.slope, 1)) * way;
            decal.roll -= way * angle_of(sector.east);
        }
        bool is_over_budget = false;
        world_.decals.add(project_decal(world_, decal, &is_over_budget), true);
        if (is_over_budget) {
            world_.decals.over_budget.push_back(slot(&from - map_.decals.data()));
        }
    }

    void add(const MapEmitter& from) {
        Particles& particles = world_.particles;
        particles.emitters.push_back(
            {{place_within(world_, topology_, from), direction_of(from.yaw, from.pitch),
              direction_of(from.yaw), from.scale},
             StyleIndex{count_of(particles.styles)},
             from.on,
             !from.z,
             from.sound,
             from.volume});
        particles.styles.push_back(from.style);
    }

    void add(const MapLight& from) {
        const Vec3 color{1.0 * red_of(from.color), 1.0 * green_of(from.color),
                         1.0 * blue_of(from.color)};
        const bool is_sun = from.kind == LightKind::sun;
        Light light{.emitter = emitter_of(from),
                    .color = color * (from.brightness / 255),
                    .is_baked = !from.dynamic && from.spin == 0 && from.picture.empty(),
                    .casts_shadows = from.shadows,
                    .is_on = from.on && !from.trigger,
                    .has_switch = from.has_switch,
                    .flicker = from.flicker,
                    .trigger = from.trigger ? world_.find(*from.trigger) : SectorIndex::none,
                    .spin = from.spin,
                    .orbit = is_sun ? 0 : from.orbit,
                    .picture = materials_.find(from.picture),
                    .paints = from.paints};
        if (from.bulb > 0 && !is_sun) {
            const std::optional<MaterialIndex> material = materials_.find(bulb_material(from));
            light.bulb = world_.add_object(
                {.place = light.emitter.place,
                 .model = make_bulb(from.bulb, material.value_or(MaterialIndex{})),
                 .casts_shadow = false});
        }
        world_.lights.push_back(light);
    }

private:
    /// Things that are tilted alike share a copy of their model.
    ModelPtr model_of(const MapThing& thing) {
        ModelPtr upright = materials_.model(thing.shown_mesh());
        if (!upright || (thing.pitch == 0 && thing.roll == 0)) {
            return upright;
        }
        ModelPtr& model = tilted_models_[{upright, thing.pitch, thing.roll}];
        model = model ? model
                      : std::make_shared<Model>(
                            tilted(*upright, Attitude{0, thing.pitch, thing.roll}.affine()));
        return model;
    }

    [[nodiscard]] const Side& nearest_wall(const Place& place) const {
        const Vec3 at = place.position;
        return *std::ranges::min_element(world_.sides_of(place.sector), {}, [&](const Side& side) {
            const Vec2 nearest = nearest_point(side, at.xy());
            const Clearance gap = side.is_open() && side.aperture == ApertureIndex::none
                                      ? clearance_beyond(world_, side, nearest)
                                      : Clearance{};
            const bool faces_away = side_of(side.a, side.b, at.xy()) < 0;
            return std::pair(gap.floor < at.z && at.z < gap.ceiling,
                             length(nearest - at.xy()) + (faces_away ? 1e-4 : 0));
        });
    }

    [[nodiscard]] LightEmitter emitter_of(const MapLight& light) const {
        if (light.kind == LightKind::sun) {
            const Vec2 spread = direction_of(light.size.value_or(1));
            return {.kind = light.kind,
                    .yaw = light.yaw,
                    .pitch = light.pitch,
                    .size = spread.y / spread.x};
        }
        const SectorIndex index =
            light.sector ? world_.find(*light.sector) : topology_.sectors_at(light.at).front();
        const Sector& sector = world_.sector(index);
        const Clearance room = clearance_at(world_, index, light.at);

        // From exactly on a flat, it would light none of it.
        const double margin = std::min(sector.scale, room.height() / 2);
        const double wanted = light.z.value_or(room.floor + room.height() * 0.75);
        const double z = sector.ceiling.is_sky ? wanted : std::min(wanted, room.ceiling - margin);
        return {light.kind,   {index, with_z(light.at, std::max(z, room.floor + margin))},
                light.yaw,    light.pitch,
                light.radius, light.size.value_or(6 * sector.scale),
                light.cone};
    }

    [[nodiscard]] Mount mount_of(const MapSpot& spot, Range extent, double scale) const {
        const SideIndex host = side_at(topology_, spot);
        const Side& side = world_.side(host);
        const Vec2 at = fit_on(side, spot.at, extent).value_or(spot.at);
        return {host, with_z(at, clearance_at(world_, side.sector, at).floor + spot.lift), scale};
    }

    /// The wall round a doorway is the side's middle, which an opening may have left out.
    void frame(const Aperture& aperture) {
        world_.attach(aperture);
        WallTexture& middle = world_.details_[slot(aperture.host)].parts[slot(WallPart::middle)];
        if (middle.is_left_out) {
            const MapSector& sector = map_.sectors[slot(world_.side(aperture.host).sector)];
            middle = {materials_.find(sector.material).value_or(middle.material)};
            const Vec2 size = materials_[middle.material].size * sector.texture_scale;
            middle.repeats_per_unit = {1 / size.x, 1 / size.y};
        }
    }

    /// Doors that look alike share their models.
    std::shared_ptr<const DoorModels> models_for(const MapDoor& door, const Outline& outline) {
        std::string look = fmt::format("{} {} {} {} {} {} {}", number_of(door.style),
                                       quote(door.mesh), quote(door.material), quote(door.trim),
                                       door.handle, door.window, door.display);
        for (const Vec2 point : outline) {
            look += fmt::format(" {} {}", point.x, point.y);
        }
        look += door.travel ? fmt::format(" by {} {}", door.travel->x, door.travel->y) : "";
        std::shared_ptr<const DoorModels>& models = door_models_[look];
        if (!models) {
            MapDoor drawn = door;
            drawn.style = door.style == DoorStyle::mesh && !materials_.model(door.mesh)
                              ? DoorStyle::slide
                              : door.style;
            models = std::make_shared<DoorModels>(make_door_models(drawn, outline, materials_));
        }
        return models;
    }

    World& world_;
    const Map& map_;
    const Topology& topology_;
    const Materials& materials_;
    std::map<std::string, std::shared_ptr<const DoorModels>> door_models_;
    std::map<std::tuple<ModelPtr, double, double>, ModelPtr> tilted_models_;
};

void spawn_contents(World& world, const Map& map, const Topology& topology, const Materials& materials) {
    Spawner spawner(world, map, topology, materials);
    const auto add = [&](const auto& object) { spawner.add(object); };
    std::ranges::for_each(map.shaped_portals, add);
    std::ranges::for_each(map.doors, add);
    std::ranges::for_each(map.things, add);
    std::ranges::for_each(map.lights, add);
    std::ranges::for_each(map.decals, add);
    std::ranges::for_each(map.emitters, add);
    show_bulbs(world);
}

} // namespace lintel
