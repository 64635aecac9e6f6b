// Builds a World from a Map: resolves names, joins sides and works out texture mappings.
#include "world/compile.hpp"

#include "world/world.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"
#include "map/schema/write.hpp"
#include "world/joined_sectors.hpp"
#include "world/spawn.hpp"
#include "world/texture_mapping.hpp"

#include <bit>

namespace lintel {

namespace {

SectorIndex tagged_sector(const LevelData& level, const std::string& tag) {
    const auto found = level.first_tagged.find(tag);
    return found == level.first_tagged.end() ? SectorIndex::none : found->second;
}

/// Surfaces that are driven alike share a clock.
int clock_for(LevelData& level, const Map& map, const MapDrive& from) {
    const SectorIndex sector = tagged_sector(level, from.by);
    if (sector == SectorIndex::none) {
        return -1;
    }
    const Drive drive{sector, from.mode == DriveMode::position, from.rest,
                      map.sectors[slot(sector)].floor.z + map.sectors[slot(sector)].ceiling.z};
    const auto [entry, is_new] = level.drives.try_emplace(drive, count_of(level.drives));
    return entry->second;
}

Travellers stopped_by(const MapSide& side) {
    const auto bit_if = [](bool stops, Traveller traveller) {
        return stops ? bit_of(traveller) : 0U;
    };
    return static_cast<Travellers>(bit_if(side.blocks, Traveller::other) |
                                   bit_if(side.blocks || side.blocks_player, Traveller::player) |
                                   bit_if(side.blocks || side.blocks_drones, Traveller::drone) |
                                   bit_if(side.blocks_shots, Traveller::shot));
}

} // namespace

Flat compile_flat(const Map& map, const MapSector& sector, const MapFlat& from,
                  const Materials& materials, LevelData& level) {
    Flat flat;
    flat.height = {from.slope, from.z - dot(from.slope, pivot_of(map, sector, from))};
    flat.z = from.z;
    flat.material = materials.find(from.material).value_or(MaterialIndex{});
    flat.is_sky = materials.is_sky(flat.material);
    flat.has_parameters = materials[flat.material].parameters.has_value();
    flat.light = from.light;
    const Vec2 size = materials[flat.material].size;
    const Mapping mapping = mapping_of(sector, from, size);
    flat.u = mapping.u;
    flat.v = mapping.v;
    flat.scroll = {from.scroll.x / (size.x * from.scale.x),
                   from.scroll.y / (size.y * from.scale.y)};
    flat.light_from = tagged_sector(level, from.light_from);
    flat.clock = clock_for(level, map, from.drive);
    flat.carry = rotated(from.carry, direction_of(sector.north)) * sector.texture_scale;
    flat.friction = from.friction;
    flat.pace = from.pace;
    flat.appearance_hash = mix(mix(slot(flat.material), sector.fog.color),
                               std::uint64_t{sector.tint} << 32U | slot(flat.clock + 1));
    for (const double value : {flat.u.slope.x, flat.u.slope.y, flat.u.at_origin, flat.v.slope.x,
                               flat.v.slope.y, flat.v.at_origin, from.slope.x, from.slope.y,
                               sector.fog.distance, flat.scroll.x, flat.scroll.y}) {
        flat.appearance_hash = mix(flat.appearance_hash, std::bit_cast<std::uint64_t>(value));
    }
    return flat;
}

WaterIndex add_water(LevelData& level, const MapSector& sector,
                     const std::optional<WaterSettings>& settings) {
    if (!settings) {
        return WaterIndex::none;
    }
    Water water{*settings, mix(mix(settings->color, sector.fog.color), sector.tint)};
    for (const double value :
         {water.clarity, water.reflect, water.ripples, water.waves, sector.origin.x,
          sector.origin.y, sector.north, sector.texture_scale, sector.fog.distance}) {
        water.appearance_hash = mix(water.appearance_hash, std::bit_cast<std::uint64_t>(value));
    }
    level.waters.push_back(water);
    return WaterIndex{count_of(level.waters) - 1};
}

class WorldBuilder {
public:
    WorldBuilder(World& world, LevelData& level, const Map& map, const Materials& materials)
        : world_(world), level_(level), map_(map), materials_(materials), topology_(map) {}

    void build() {
        level_.falloff = map_.falloff;
        level_.filter = map_.filter;
        level_.add_named_assets(materials_);
        world_.state_.portals_into.resize(map_.sectors.size());
        for (int i = 0; i < count_of(map_.sectors); ++i) {
            for (const std::string& tag : map_.sectors[slot(i)].tags) {
                level_.first_tagged.try_emplace(tag, SectorIndex{i});
            }
        }
        sky_for(map_.sky);
        for (const MapSector& sector : map_.sectors) {
            add_sector(sector);
        }
        const MapSide plain;
        std::vector<const MapSide*> styles(topology_.sides().size(), &plain);
        for (const MapSide& side : map_.sides) {
            styles[slot(topology_.find(side.where))] = &side;
        }
        for (std::size_t i = 0; i < styles.size(); ++i) {
            add_side(topology_.sides()[i], *styles[i]);
        }
        add_side_trees();
        for (const MapPortal& portal : map_.portals) {
            add_portal(portal);
        }
        for (std::size_t i = 0; i < styles.size(); ++i) {
            texture_side(static_cast<SideIndex>(i), *styles[i]);
        }
        compile_storeys(world_, level_, map_, topology_, materials_);
        scale_groups();
        link_drawn_sectors();
        place_sky_views();
        world_.state_.clocks.resize(level_.drives.size());
        for (int i = 0; i < count_of(world_.sides()); ++i) {
            hang_grate(SideIndex{i}, styles);
        }
        spawn_contents(world_, level_, map_, topology_, materials_);
    }

private:
    [[nodiscard]] MaterialIndex material_named(std::string_view name) const {
        return materials_.find(name).value_or(MaterialIndex{});
    }

    void add_sector(const MapSector& from) {
        const SectorIndex index{count_of(world_.state_.sectors)};
        world_.state_.sectors.push_back(
            {.id = from.id,
             .first_side = topology_.first_side_of(index),
             .side_count = count_of(topology_.sides_of(index)),
             .light = from.light,
             .water = add_water(level_, from, from.water),
             .floor = compile_flat(map_, from, from.floor, materials_, level_),
             .ceiling = compile_flat(map_, from, from.ceiling, materials_, level_),
             .fog = from.fog,
             .east = direction_of(from.north),
             .origin = from.origin,
             .scale = from.texture_scale,
             .home = index,
             .top = index,
             .tint = from.tint,
             .sky = from.sky ? sky_for(*from.sky) : 0});
        level_.sectors_by_id.emplace(from.id, index);
        level_.next_in_group.push_back(index);
        level_.leaders.push_back(index);
        if (from.group) {
            const SectorIndex first = first_in_group_.emplace(*from.group, index).first->second;
            level_.leaders.back() = first;
            std::swap(level_.next_in_group[slot(first)], level_.next_in_group[slot(index)]);
        }
    }

    int sky_for(MapSky sky) {
        sky.line = 0;
        const auto [entry, is_new] =
            skies_.try_emplace(write_table(schema_of<MapSky>(), &sky), count_of(level_.skies));
        if (is_new) {
            const std::optional<SkyPicture> picture =
                materials_.sky_picture(sky.material, sky.horizon);
            level_.skies.push_back(
                {picture.value_or(SkyPicture{}), sky.repeat, sky.turn, sky.drift});
            sky_markers_.push_back(sky.view);
        }
        return entry->second;
    }

    void place_sky_views() {
        for (std::size_t i = 0; i < sky_markers_.size(); ++i) {
            const auto marker =
                sky_markers_[i].empty()
                    ? map_.markers.end()
                    : std::ranges::find(map_.markers, sky_markers_[i], &MapMarker::name);
            if (marker != map_.markers.end()) {
                const Place place = place_within(world_, topology_, *marker);
                level_.skies[i].view = {place, marker->yaw, 0, world_.sector(place.sector).scale};
            }
        }
    }

    /// The sweep crosses a sector with storeys or open flats in a way of its own, at its real
    /// heights.
    void link_drawn_sectors() {
        for (std::size_t i = 0; i < map_.sectors.size(); ++i) {
            const MapSector& from = map_.sectors[i];
            Sector& sector = world_.state_.sectors[i];
            if (sector.home == sector.top && sector.floor.leads_to == SectorIndex::none &&
                sector.ceiling.leads_to == SectorIndex::none) {
                sector.takes_look = !from.drawn_as.empty();
                sector.has_own_ceiling = from.own_ceiling && !sector.takes_look;
                sector.drawn_as =
                    tagged_sector(level_, sector.takes_look ? from.drawn_as : from.heights_from);
            }
        }
    }

    /// Doom's way to tell walls apart without lights: those that run north are brighter.
    [[nodiscard]] int contrast_of(const TopologySide& side) const {
        constexpr double parallel = 1e-6;
        const Vec2 along = normalized(side.segment.b - side.segment.a);
        const Vec2 east = world_.sector(side.sector).east;
        if (std::abs(dot(along, east)) < parallel) {
            return map_.contrast;
        }
        return std::abs(cross(along, east)) < parallel ? -map_.contrast : 0;
    }

    void add_side(const TopologySide& from, const MapSide& style) {
        const SideIndex index{count_of(world_.state_.sides)};
        Side side;
        static_cast<Segment&>(side) = from.segment;
        side.sector = from.sector;
        side.blocks = stopped_by(style);
        world_.state_.sides.push_back(side);

        SideDetail detail;
        detail.wall = from.wall;
        detail.home = index;
        detail.back = topology_.find(from.wall.reversed());
        const bool solid = style.solid.value_or(from.is_free_standing());
        detail.opens_to_back = detail.back != SideIndex::none && !solid;
        detail.light = style.light + contrast_of(from);
        detail.scroll = style.scroll * map_.sectors[slot(from.sector)].texture_scale;
        detail.clock = clock_for(level_, map_, style.drive);
        level_.side_details.push_back(detail);

        world_.clear_portal(index);
        if (style.mirror) {
            world_.set_portal(index, index, {reflection_in(side.a, side.b), true});
        }
    }

    void add_side_trees() {
        constexpr int most_sides_to_scan = 48;
        for (int i = 0; i < count_of(world_.state_.sectors); ++i) {
            const std::span<const Side> sides = world_.sides_of(SectorIndex{i});
            if (count_of(sides) > most_sides_to_scan) {
                world_.state_.sectors[slot(i)].side_tree = count_of(level_.side_trees);
                level_.side_trees.emplace_back(std::vector<Segment>(sides.begin(), sides.end()));
            }
        }
    }

    /// One of limited height is left for compile_storeys().
    void add_portal(const MapPortal& portal) {
        if (portal.is_limited()) {
            return;
        }
        const SideIndex a = topology_.find(portal.a);
        const SideIndex b = topology_.find(portal.b);
        world_.connect(a, b, portal.floor_step);
        if (!portal.one_way) {
            world_.set_portal(b, a, {inverse(world_.portal_of(world_.side(a)).transform), false});
        }
    }

    /// Finds each sector's scale within its group. Portals that are not meant to scale may differ
    /// slightly in width, which must not make the group's floors drift apart.
    void scale_groups() {
        constexpr double hair = 1e-4;
        level_.scales_in_group.assign(map_.sectors.size(), 1);
        for (const auto& [group, leader] : first_in_group_) {
            std::vector<SectorIndex> members;
            world_.for_each_in_group(leader,
                                     [&](SectorIndex member) { members.push_back(member); });
            for (const auto& [member, frame] : frames_among(world_, members)) {
                level_.scales_in_group[slot(member)] =
                    std::abs(frame.scale - 1) > hair ? frame.scale : 1;
            }
        }
    }

    void texture_side(SideIndex index, const MapSide& style) {
        const Side& side = world_.side(index);
        const MapSector& sector = map_.sectors[slot(side.sector)];
        const Sector& facing = world_.sector(side.is_open() ? world_.beyond(side) : side.sector);
        const std::string& default_name = style.material.empty() ? sector.material : style.material;
        for (const WallPart part : {WallPart::upper, WallPart::middle, WallPart::lower}) {
            const MapWallTexture& from = style.parts[slot(part)];
            const std::string& name = from.material.empty() ? default_name : from.material;
            const Flat& flat = part == WallPart::upper ? facing.ceiling : facing.floor;

            WallTexture& texture = level_.side_details[slot(index)].parts[slot(part)];
            texture.is_left_out = name == no_material;
            texture.material = texture.is_left_out ? flat.material : material_named(name);
            texture.is_sky = materials_.is_sky(texture.material);
            texture.anchor = from.anchor;
            texture.offset = from.offset * sector.texture_scale;
            const Vec2 size = materials_[texture.material].size * sector.texture_scale;
            texture.repeats_per_unit = {1 / (size.x * from.scale.x), 1 / (size.y * from.scale.y)};
        }
    }

    /// A side without a grate of its own shows that of the side that it leads out of.
    void hang_grate(SideIndex index, std::span<const MapSide* const> styles) {
        Side& side = world_.state_.sides[slot(index)];
        if (!side.is_open()) {
            return;
        }
        const MapSide& own = *styles[slot(world_.home_of(index))];
        const MapSide& style =
            own.grate.material.empty() ? *styles[slot(world_.home_of(side.leads_to))] : own;
        side.has_solid_grate =
            style.grate_is_solid || styles[slot(world_.home_of(side.leads_to))]->grate_is_solid;
        if (style.grate.material.empty() || style.grate.material == no_material) {
            return;
        }
        const double scale = world_.sector(side.sector).scale;
        const MaterialIndex material = material_named(style.grate.material);
        const Vec2 size = materials_[material].size * scale;
        const Vec2 rate{1 / (size.x * style.grate.scale.x), 1 / (size.y * style.grate.scale.y)};
        level_.side_details[slot(index)].grate = {
            {material, style.grate.anchor, false, style.grate.offset * scale, rate},
            style.grate_repeats};
        side.has_grate = true;
    }

    World& world_;
    LevelData& level_; ///< The world's own, which nothing else has seen yet.
    const Map& map_;
    const Materials& materials_;
    Topology topology_;
    std::unordered_map<GroupId, SectorIndex> first_in_group_;
    std::map<std::string, int> skies_; ///< By their keys, as text.
    std::vector<std::string> sky_markers_;
};

World::World(const Map& map, const Materials& materials) {
    const auto level = std::make_shared<LevelData>();
    level_ = level;
    WorldBuilder(*this, *level, map, materials).build();
}

} // namespace lintel
