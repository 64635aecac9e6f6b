// Spawns a map's shaped portals, doors, things, lights, decals and emitters. Openings are made
// before objects, because objects reach through them.
#include "world/spawn.hpp"

#include "asset/cutouts.hpp"
#include "asset/models/builder.hpp"
#include "asset/models/door_models.hpp"
#include "core/angle.hpp"
#include "core/text.hpp"
#include "map/placing.hpp"
#include "map/storeys.hpp"
#include "world/decals.hpp"
#include "world/things.hpp"
#include "world/tiers.hpp"

namespace lintel {
namespace {

/// The shape of a mask texture. Its opaque texels are open or, if it has no holes, its bright ones.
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
    MeshBuilder builder(*bulb);
    builder.style.material = material;
    builder.lathe(profile, 12);
    bulb->measure();
    return bulb;
}

} // namespace

class Spawner {
public:
    Spawner(World& world, LevelData& level, const Map& map, const Topology& topology,
            const Materials& materials)
        : world_(world), level_(level), map_(map), topology_(topology), materials_(materials),
          storeys_(map, topology) {}

    void add(const MapShapedPortal& portal) {
        const Outline outline =
            portal.outline.empty() ? outline_named(portal.shape, portal.size) : portal.outline;
        const Material& mask = materials_[materials_.find(portal.shape).value_or(MaterialIndex{})];
        const Shape shape =
            outline.empty() ? shape_of(materials_, mask, portal.size) : Shape(outline);
        if (shape.layers() > 0) {
            world_.open_portal(
                shape, mount_of(portal.a, extent_of(portal), heights_of(portal), 1),
                mount_of(portal.b, far_extent_of(portal), heights_of(portal), portal.resize),
                portal.one_way);
        }
    }

    /// A door's details are scaled by its sector's texture scale.
    void add(const MapDoor& from) {
        const SideIndex host = tier_of(from);
        const Side& side = world_.side(host);
        const double scale = world_.sector(side.sector).scale;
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
        const DoorIndex index{count_of(world_.state_.doors)};
        const Aperture front{Shape(outline), with_z(middle, base), right * scale, host, host,
                             index};
        frame(front);
        const Transform& through = world_.portal_of(side).transform;
        const double lintel = std::min(here.ceiling, there.ceiling);
        if (const Side& behind = tier_at(world_, world_.side(side.leads_to),
                                         through.point(with_z(middle, (base + lintel) / 2)));
            behind.leads_to == world_.listed_side(side)) {
            Aperture back = front.carried(through);
            back.host = back.through = world_.index_of(behind);
            back.door = index;
            frame(back);
        }
        DoorDefinition& door = level_.doors.emplace_back(look_of(from, outline));
        door.object = world_.add_object({{side.sector, front.origin},
                                         angle_of(right),
                                         scale,
                                         ObjectRole::door,
                                         world_.beyond(side),
                                         door.shut_model});
        door.opens = from.opens;
        door.trigger = from.trigger ? world_.find(*from.trigger) : SectorIndex::none;
        door.seconds = from.seconds;
        door.wait = from.wait;
        door.key = from.key;
        world_.state_.doors.push_back({.is_locked = from.locked});
        world_.set_open(index, from.open);
    }

    void add(const MapThing& thing) {
        const ModelIndex model = model_of(thing);
        ThingForm form = form_of(level_, materials_, thing, kind_of(thing), model);
        Object& object = form.object;
        const bool hangs = !thing.z && kind_of(thing) != nullptr && kind_of(thing)->hangs;
        const bool stands = !hangs && stands_on_floor(world_, topology_, thing);
        object.place = place_of(world_, topology_, thing, hangs ? 1 : 0);
        object.place.position.z -=
            hangs ? (form.traits.height - form.traits.altitude) * thing.scale : 0;
        object.place.position.z += stands ? form.traits.altitude * thing.scale : 0;
        object.rides = stands && form.traits.physics == Physics::fixed;
        const bool is_there = object.has_look() || is_actor(thing);
        level_.things.push_back(
            {is_there ? world_.add_object(object) : ObjectId::none, model, stands});
    }

    /// A wall decal goes on the nearest side of its sector that is not all opening.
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
            const double sign = from.on == DecalSurface::floor ? 1 : -1;
            const Plane& plane = (sign > 0 ? sector.floor : sector.ceiling).height;
            at.z = plane.at(from.at);
            decal.normal = normalized(with_z(-plane.slope, 1)) * sign;
            decal.roll -= sign * angle_of(sector.east);
        }
        bool is_over_budget = false;
        world_.decals().add(project_decal(world_, decal, &is_over_budget), true);
        if (is_over_budget) {
            world_.decals().over_budget.push_back(slot(&from - map_.decals.data()));
        }
    }

    void add(const MapEmitter& from) {
        Particles& particles = world_.particles();
        particles.emitters.push_back(
            {{place_within(world_, topology_, from), direction_of(from.yaw, from.pitch),
              direction_of(from.yaw), from.scale},
             add_style(from),
             from.on,
             stands_on_floor(world_, topology_, from),
             from.sound,
             from.volume});
    }

    void add_effects() {
        for (const ParticleStyle& style : effect_styles) {
            level_.particle_pictures.push_back(picture_of(style.look));
        }
        level_.halo_picture = materials_.find(stock_name(halo_picture));
        for (std::size_t i = 1; i < effect_names.size(); ++i) {
            level_.effects[std::string(effect_names[i])] = StyleIndex{static_cast<int>(i)};
        }
        if (materials_.definitions) {
            for (const auto& [name, effect] : materials_.definitions->effects) {
                level_.effects[name] = add_style(effect);
            }
        }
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
                    .halo = halo_of(from),
                    .picture = materials_.find(from.picture),
                    .paints = from.paints};
        if (from.bulb > 0 && !is_sun) {
            const std::optional<MaterialIndex> material = materials_.find(bulb_material(from));
            light.bulb = world_.add_object({.place = light.emitter.place,
                                            .model = level_.add_model(make_bulb(
                                                from.bulb, material.value_or(MaterialIndex{}))),
                                            .casts_shadow = false});
        }
        world_.lights().push_back(light);
    }

private:
    [[nodiscard]] const ActorKind* kind_of(const MapThing& thing) const {
        return materials_.definitions ? materials_.definitions->kind_of(thing) : nullptr;
    }

    StyleIndex add_style(const MapEmitter& from) {
        level_.particle_styles.push_back(from.style);
        level_.particle_pictures.push_back(from.picture.empty() ? picture_of(from.style.look)
                                                                : materials_.find(from.picture));
        return StyleIndex{count_of(level_.particle_styles) - 1};
    }

    [[nodiscard]] std::optional<MaterialIndex> picture_of(ParticleLook look) const {
        return materials_.find(stock_name(particle_look_names[slot(look)]));
    }

    /// Things that are tilted alike share a copy of their model.
    ModelIndex model_of(const MapThing& thing) {
        const ModelIndex upright = level_.find_model(mesh_of(thing, kind_of(thing)));
        if (upright == ModelIndex::none || (thing.pitch == 0 && thing.roll == 0)) {
            return upright;
        }
        const auto [entry, is_new] = tilted_models_.try_emplace({upright, thing.pitch, thing.roll});
        if (is_new) {
            entry->second = level_.add_model(std::make_shared<Model>(tilted(
                *level_.models[slot(upright)], Attitude{0, thing.pitch, thing.roll}.affine())));
        }
        return entry->second;
    }

    [[nodiscard]] const Side& nearest_wall(const Place& place) const {
        const Vec3 at = place.position;
        return *std::ranges::min_element(world_.sides_of(place.sector), {}, [&](const Side& side) {
            const Vec2 nearest = nearest_point(side, at.xy());
            const Side& tier = tier_at(world_, side, with_z(nearest, at.z));
            const Clearance gap = tier.is_open() && tier.aperture == ApertureIndex::none
                                      ? clearance_beyond(world_, tier, nearest)
                                      : Clearance{};
            const bool faces_away = side_of(side.a, side.b, at.xy()) < 0;
            return std::pair(gap.floor < at.z && at.z < gap.ceiling,
                             length(nearest - at.xy()) + (faces_away ? 1e-4 : 0));
        });
    }

    [[nodiscard]] LightEmitter emitter_of(const MapLight& light) const {
        if (light.kind == LightKind::sun) {
            const Vec2 spread = direction_of(light.size.value_or(default_sun_size));
            return {.kind = light.kind,
                    .yaw = light.yaw,
                    .pitch = light.pitch,
                    .size = spread.y / spread.x};
        }
        const SectorIndex index = place_of(world_, topology_, light).sector;
        const Sector& sector = world_.sector(index);
        const Clearance room = clearance_at(world_, index, light.at);

        // A light exactly on a flat would light none of it.
        const double margin = std::min(sector.scale, room.height() / 2);
        const double wanted = light.z.value_or(room.floor + room.height() * 0.75);
        const auto clear_of = [&](const Flat& flat) {
            return flat.is_open() ? margin / 1024 : margin;
        };
        const double z = sector.ceiling.is_sky
                             ? wanted
                             : std::min(wanted, room.ceiling - clear_of(sector.ceiling));
        return {light.kind,
                {index, with_z(light.at, std::max(z, room.floor + clear_of(sector.floor)))},
                light.yaw,
                light.pitch,
                light.radius,
                light.size.value_or(default_lamp_size * sector.scale),
                light.cone};
    }

    /// The tier of one of the map's sides, on whichever storey, that has the point.
    [[nodiscard]] SideIndex tier_with(SideIndex home, Vec3 p) const {
        const SectorIndex storey = storey_at(world_, world_.side(home).sector, p.xy(), p.z);
        const Side& listed = world_.sides_of(storey)[slot(world_.number_in_sector(home))];
        return world_.index_of(tier_at(world_, listed, p));
    }

    /// A door may stand in an opening that has no height yet.
    [[nodiscard]] SideIndex tier_of(const MapDoor& door) const {
        const SideIndex home = topology_.find(door.where);
        const Side& side = world_.side(home);
        if (const std::optional<MapOpening> opening = storeys_.opening_of(door)) {
            return tier_with(home, with_z(lerp(side.a, side.b, 0.5),
                                          (opening->heights.low + opening->heights.high) / 2));
        }
        SideIndex first_open = SideIndex::none;
        world_.for_each_storey(side.sector, [&](SectorIndex storey) {
            world_.for_each_tier(world_.sides_of(storey)[slot(world_.number_in_sector(home))],
                                 [&](const Side& tier) {
                                     if (first_open == SideIndex::none && tier.is_open()) {
                                         first_open = world_.index_of(tier);
                                     }
                                 });
        });
        return first_open;
    }

    [[nodiscard]] Mount mount_of(const MapSpot& spot, Range extent, Range heights,
                                 double scale) const {
        const SideIndex home = side_at(topology_, spot);
        const Side& side = world_.side(home);
        const Vec2 at = fit_on(side, spot.at, extent).value_or(spot.at);
        const double base = clearance_at(world_, side.sector, at).floor + spot.lift;
        return {tier_with(home, with_z(at, base + (heights.low + heights.high) / 2 * scale)),
                with_z(at, base), scale};
    }

    /// The wall round a doorway is the side's middle, which an opening may have left out.
    void frame(const Aperture& aperture) {
        world_.attach(aperture);
        WallTexture& middle =
            level_.side_details[slot(aperture.host)].parts[slot(WallPart::middle)];
        if (middle.is_left_out) {
            const MapSector& sector =
                map_.sectors[slot(world_.home_of(world_.side(aperture.host).sector))];
            middle = {materials_.find(sector.material).value_or(middle.material)};
            const Vec2 size = materials_[middle.material].size * sector.texture_scale;
            middle.repeats_per_unit = {1 / size.x, 1 / size.y};
        }
    }

    /// Returns a definition with the door's shape and models. Doors that look alike share those.
    const DoorDefinition& look_of(const MapDoor& door, const Outline& outline) {
        std::string look = fmt::format("{} {} {} {} {} {} {}", number_of(door.style),
                                       quote(door.mesh), quote(door.material), quote(door.trim),
                                       door.handle, door.window, door.display);
        for (const Vec2 point : outline) {
            look += fmt::format(" {} {}", point.x, point.y);
        }
        look += door.travel ? fmt::format(" by {} {}", door.travel->x, door.travel->y) : "";
        DoorDefinition& definition = door_looks_[look];
        if (!definition.shape) {
            MapDoor drawn = door;
            drawn.style = door.style == DoorStyle::mesh && !materials_.model(door.mesh)
                              ? DoorStyle::slide
                              : door.style;
            DoorModels models = make_door_models(drawn, outline, materials_);
            const auto add_model = [&](Model& model) {
                return level_.add_model(std::make_shared<Model>(std::move(model)));
            };
            definition = {std::make_shared<Shape>(outline),
                          add_model(models.shut),
                          add_model(models.moving),
                          add_model(models.open),
                          models.is_opaque,
                          models.clear_when_shut,
                          models.clear_when_open};
        }
        return definition;
    }

    World& world_;
    LevelData& level_;
    const Map& map_;
    const Topology& topology_;
    const Materials& materials_;
    Storeys storeys_;
    std::map<std::string, DoorDefinition> door_looks_;
    std::map<std::tuple<ModelIndex, double, double>, ModelIndex> tilted_models_;
};

void spawn_contents(World& world, LevelData& level, const Map& map, const Topology& topology,
                    const Materials& materials) {
    Spawner spawner(world, level, map, topology, materials);
    const auto add = [&](const auto& object) { spawner.add(object); };
    std::ranges::for_each(map.shaped_portals, add);
    std::ranges::for_each(map.doors, add);
    std::ranges::for_each(map.things, add);
    std::ranges::for_each(map.lights, add);
    std::ranges::for_each(map.decals, add);
    spawner.add_effects();
    std::ranges::for_each(map.emitters, add);
    show_bulbs(world);
}

} // namespace lintel
