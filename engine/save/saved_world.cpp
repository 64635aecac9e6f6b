// Describes what has changed in a level's architecture. It is read into a fresh world by that
// world's own operations, so even a damaged file cannot leave the parts inconsistent.
#include "save/snapshot.hpp"

#include "game/machinery.hpp"
#include "game/portals.hpp"
#include "world/flood.hpp"

namespace lintel {
namespace {

Vec2 saved_heights_of(const Flat& flat) {
    return {flat.height.at_origin, flat.z};
}

/// A flat only ever moves straight up or down.
void describe_heights(Archive& archive, std::string_view name, const Flat& flat, Vec2& heights) {
    heights = saved_heights_of(flat);
    archive.field(name, heights, {-1e12, 1e12});
    require_in_save(std::abs(heights.y) < saved_coordinates.high &&
                        std::abs(heights.x - heights.y - (flat.height.at_origin - flat.z)) < 0.01,
                    name);
}

/// The light that set_light() has given the sector.
int light_of(const World& world, const WorldState& state, SectorIndex sector) {
    return state.sectors[slot(world.sector(sector).top)].light;
}

void describe_sectors(Archive& archive, World& world, const WorldState& fresh) {
    std::vector<SectorIndex> moved;
    std::vector<SectorIndex> relit;
    for (int i = 0; i < count_of(world.level().leaders) && !archive.is_reading(); ++i) {
        const SectorIndex sector{i};
        const std::size_t top = slot(world.sector(sector).top);
        if (saved_heights_of(fresh.sectors[slot(i)].floor) !=
                saved_heights_of(world.sector(sector).floor) ||
            saved_heights_of(fresh.sectors[top].ceiling) !=
                saved_heights_of(world.sectors()[top].ceiling)) {
            moved.push_back(sector);
        }
        if (light_of(world, fresh, sector) != light_of(world, world.state(), sector)) {
            relit.push_back(sector);
        }
    }
    archive.tables("sectors", moved, [&](Archive& inner, SectorIndex& sector) {
        inner.field("sector", sector);
        for (const FlatSide which : both_flats) {
            Vec2 heights;
            describe_heights(inner, flat_names[slot(which)], world.outer_flat(sector, which),
                             heights);
            if (inner.is_reading() && world.can_move(sector, which)) {
                world.put_back(world.home_of(sector), which, heights);
            }
        }
    });
    archive.tables("sector_lights", relit, [&](Archive& inner, SectorIndex& sector) {
        inner.field("sector", sector);
        int light = light_of(world, world.state(), sector);
        inner.field("light", light, light_range);
        if (inner.is_reading()) {
            world.set_light(sector, light);
        }
    });
}

void describe_slabs(Archive& archive, World& world, const WorldState& fresh) {
    std::vector<SlabIndex> moved;
    for (int i = 0; i < count_of(fresh.slabs) && !archive.is_reading(); ++i) {
        const Slab& now = world.slab(SlabIndex{i});
        if (saved_heights_of(now.bottom) != saved_heights_of(fresh.slabs[slot(i)].bottom) ||
            saved_heights_of(now.top) != saved_heights_of(fresh.slabs[slot(i)].top)) {
            moved.push_back(SlabIndex{i});
        }
    }
    archive.tables("slabs", moved, [&](Archive& inner, SlabIndex& slab) {
        inner.index("slab", slab, world.level().slabs.size());
        Vec2 bottom;
        Vec2 top;
        describe_heights(inner, "bottom", world.slab(slab).bottom, bottom);
        describe_heights(inner, "top", world.slab(slab).top, top);
        if (inner.is_reading()) {
            world.put_back(slab, bottom, top);
        }
    });
}

/// Scenery and slabs' meshes rise by many small steps, whose rounding is a part of the picture.
void describe_riders(Archive& archive, World& world, const WorldState& fresh) {
    std::vector<ObjectId> objects(world.level().things.size());
    std::ranges::transform(world.level().things, objects.begin(), &PlacedThing::object);
    std::ranges::transform(world.level().slabs, std::back_inserter(objects),
                           &SlabDefinition::object);
    const auto is_scenery = [&](ObjectId id) {
        return world.objects().contains(id) && world.object(id).actor == ActorId::none;
    };
    std::vector<std::size_t> moved;
    for (std::size_t i = 0; i < objects.size() && !archive.is_reading(); ++i) {
        if (is_scenery(objects[i]) &&
            world.object(objects[i]).place != fresh.objects[objects[i]].place) {
            moved.push_back(i);
        }
    }
    archive.tables("riders", moved, [&](Archive& inner, std::size_t& index) {
        inner.index("number", index, objects.size());
        require_in_save(is_scenery(objects[index]), "a thing");
        Object object = world.object(objects[index]);
        inner.field("z", object.place.position.z);
        world.set_object(objects[index], object);
    });
}

void describe_switches(Archive& archive, World& world) {
    std::vector<std::pair<SideIndex, WallPart>> pressed;
    for (int i = 0; i < count_of(world.level().side_details) && !archive.is_reading(); ++i) {
        for (std::size_t part = 0; part < wall_part_names.size(); ++part) {
            if (world.home_of(SideIndex{i}) == SideIndex{i} &&
                world.detail(SideIndex{i}).parts[part].material !=
                    world.level().side_details[slot(i)].parts[part].material) {
                pressed.emplace_back(SideIndex{i}, static_cast<WallPart>(part));
            }
        }
    }
    archive.tables("switches", pressed, [&](Archive& inner, std::pair<SideIndex, WallPart>& entry) {
        inner.field("side", entry.first);
        inner.choice("part", entry.second, wall_part_names);
        MaterialIndex material = world.detail(entry.first).parts[slot(entry.second)].material;
        inner.field("material", material);
        if (inner.is_reading()) {
            world.set_material(entry.first, entry.second, material);
        }
    });
}

void describe_doors(Archive& archive, World& world) {
    archive.tables("doors", world.doors().size(), [&](Archive& inner, std::size_t i) {
        require_in_save(i < world.doors().size(), "a door");
        const auto index = static_cast<DoorIndex>(i);
        Door& door = world.door(index);
        double open = door.open;
        inner.field("open", open, fraction_range);
        inner.field("heading", door.heading, {-1, 1});
        inner.field("ticks_to_shutting", door.ticks_to_shutting,
                    Range{-saved_counts.high, saved_counts.high});
        inner.field("is_locked", door.is_locked);
        world.set_open(index, open);
    });
}

void describe_stretch(Archive& archive, const Mount& mount, WallStretch& stretch) {
    archive.field("side", stretch.side);
    archive.field("transform", stretch.transform);
    archive.field("from", stretch.along.low);
    archive.field("to", stretch.along.high);
    const World& world = archive.world();
    const Side& side = world.side(stretch.side);
    const Side& first = world.side(mount.side);
    const Vec2 start =
        stretch.transform.point(mount.at.xy() + normalized(first.b - first.a) * stretch.along.low);
    require_in_save(world.doorway_in(side) == nullptr && stretch.along.size() > 0 &&
                        length(start - side.a) < mount.scale * stretch.transform.scale &&
                        stretch.transform.scale <= max_resize &&
                        stretch.transform.scale >= 1 / max_resize,
                    "a portal");
}

void describe_portals(Archive& archive, GameState& play) {
    World& world = play.world;
    std::vector<SideIndex> rejoined(play.rejoined.begin(), play.rejoined.end());
    archive.tables("rejoined", rejoined, [&](Archive& inner, SideIndex& side) {
        inner.field("side", side);
        const bool has_portal = world.side(side).portal != PortalIndex::none;
        SideIndex to = has_portal ? world.side(side).leads_to : SideIndex::none;
        double rise = world.portal_of(world.side(side)).transform.offset.z;
        inner.field("to", to, Archive::Need::may_be_none);
        inner.field("rise", rise);
        if (inner.is_reading()) {
            require_in_save(fault_of_joining(world, side, to).empty(), "a portal");
            rejoin(play, side, to, rise);
        }
    });
    archive.entries("portals", play.portals, [&](Archive& inner, int& handle, OpenPortal& portal) {
        inner.field("handle", handle);
        inner.field("shape", portal.shape);
        inner.field("size", portal.size, extent_range);
        inner.field("is_one_way", portal.is_one_way);
        for (std::size_t i = 0; i < portal.ends.size(); ++i) {
            inner.table(i == 0 ? "a" : "b", [&](Archive& end) {
                end.field("side", portal.ends[i].side);
                end.field("at", portal.ends[i].at);
                end.field("scale", portal.ends[i].scale, saved_sizes);
                end.tables("wall", portal.made.walls[i], [&](Archive& part, WallStretch& stretch) {
                    describe_stretch(part, portal.ends[i], stretch);
                });
                require_in_save(!portal.made.walls[i].empty() &&
                                    count_of(portal.made.walls[i]) <= flood_budget,
                                "a portal");
            });
        }
        if (inner.is_reading()) {
            require_in_save(fault_of_portal(world, portal).empty(), "a portal");
            make_portal(world, portal);
        }
    });
}

} // namespace

void describe_world(Archive& archive, GameState& play, const WorldState& fresh) {
    World& world = play.world;
    archive.field("seconds", world.seconds(), {0, saved_coordinates.high});
    archive.tables("clocks", world.clocks().size(), [&](Archive& inner, std::size_t i) {
        require_in_save(i < world.clocks().size(), "a clock");
        inner.field("seconds", world.clocks()[i].seconds, {-1e15, 1e15});
    });
    std::vector<FlatChange> changes = play.machinery.flat_changes;
    archive.tables("floor_changes", changes, [&](Archive& inner, FlatChange& change) {
        inner.field("sector", change.sector);
        inner.field("model", change.model);
        inner.choice("flat", change.flat, flat_names);
        inner.choice("damage", change.damage, damage_change_names);
        if (inner.is_reading()) {
            change_flat(play, change);
        }
    });
    describe_sectors(archive, world, fresh);
    describe_slabs(archive, world, fresh);
    describe_riders(archive, world, fresh);
    describe_switches(archive, world);
    describe_doors(archive, world);
    describe_portals(archive, play);
}

} // namespace lintel
