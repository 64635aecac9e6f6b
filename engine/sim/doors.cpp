// Opens and shuts doors. A flood from each body finds the doorways that it is near, or in, from
// either side.
#include "sim/doors.hpp"

#include "core/angle.hpp"
#include "world/flood.hpp"
#include "world/passage.hpp"
#include "world/tiers.hpp"
#include "world/walk.hpp"

namespace lintel {
namespace {

struct Proximity {
    bool is_approached = false;
    bool is_blocked = false;
};

void note_doorways(const World& world, const DoorVisitor& visitor,
                   std::vector<Proximity>& proximity) {
    const Body& body = *visitor.body;
    const Vec3 feet = body.feet.position;
    flood(world, body.middle(), {approach_distance * body.size}, [&](const Sighting& seen) {
        const Side& side = world.side(seen.side);
        const Aperture* const doorway = world.doorway_in(side);
        if (doorway == nullptr) {
            const bool is_buried = seen.aperture != nullptr && is_shut(world, side);
            return is_buried || world.portal_of(side).is_mirror ? Flow::stop : Flow::pass;
        }
        const double distance = distance_to(doorway->sill(), seen.transform.point(feet.xy())) /
                                (seen.transform.scale * body.size);
        if (distance <= approach_distance) {
            Proximity& noted = proximity[slot(doorway->door)];
            noted.is_approached = noted.is_approached || visitor.opens_doors;
            noted.is_blocked = noted.is_blocked || distance < body.radius * 0.999;
        }
        return world.door(doorway->door).open > 0 ? Flow::pass_doorway : Flow::stop;
    });
}

void advance_door(World& world, DoorIndex index, bool is_called, bool is_blocked) {
    Door& door = world.door(index);
    const DoorDefinition& definition = world.door_definition(index);
    if ((is_called && !door.is_locked) || (is_blocked && door.heading < 0)) {
        door.heading = 1;
    } else if (door.ticks_to_shutting && --*door.ticks_to_shutting <= 0 && !is_blocked) {
        door.heading = -1;
    }
    if (door.heading == 0) {
        return;
    }
    door.ticks_to_shutting.reset();
    const double open =
        door.open + door.heading / std::max(definition.seconds * ticks_per_second, 1.0);
    constexpr double rounding = 1e-9;
    const bool has_arrived = door.heading > 0 ? open > 1 - rounding : open < rounding;
    world.set_open(index, has_arrived ? std::max(door.heading, 0) : open);
    if (has_arrived) {
        if (door.heading > 0 && definition.wait > 0) {
            door.ticks_to_shutting = static_cast<int>(definition.wait * ticks_per_second);
        }
        door.heading = 0;
    }
}

} // namespace

DoorIndex door_ahead(const World& world, const Body& body) {
    const Vec2 from = body.feet.position.xy();
    Walk walk(world, body.feet.sector, from,
              from + direction_of(body.yaw) * (use_reach * body.size));
    for (int crossed = 0; walk.exit() != nullptr && crossed < flood_budget; ++crossed) {
        walk.settle(body.middle().position.z);
        if (walk.exit() == nullptr) {
            break;
        }
        const Vec3 waist =
            with_z(walk.point_at(walk.leaves()), walk.transform().height(body.middle().position.z));
        const Side& side = tier_at(world, *walk.exit(), waist);
        if (const Aperture* const doorway = world.doorway_in(side)) {
            const double reach = body.radius * body.size * walk.transform().scale;
            const bool is_faced =
                distance_to(doorway->sill(), walk.point_at(walk.leaves())) <= reach;
            return is_faced ? doorway->door : DoorIndex::none;
        }
        const Side* const through = side_through(world, side, waist, {});
        if (through == nullptr || is_shut(world, *through)) {
            break;
        }
        walk.divert(*through);
        walk.cross();
    }
    return DoorIndex::none;
}

void toggle_door(World& world, DoorIndex index) {
    Door& door = world.door(index);
    if (!door.is_locked) {
        door.heading = door.heading > 0 || (door.heading == 0 && door.open == 1) ? -1 : 1;
    }
}

bool watches_bodies(const World& world, DoorIndex index) {
    const Door& door = world.door(index);
    return world.door_definition(index).opens == DoorActivation::approach || door.heading < 0 ||
           door.ticks_to_shutting.value_or(2) <= 1;
}

std::vector<DoorIndex> advance_doors(World& world, std::span<const DoorVisitor> visitors,
                                     const std::set<std::string>& keys,
                                     FunctionRef<bool(SectorIndex)> is_occupied) {
    std::vector<DoorIndex> set_off;
    std::vector<Proximity> proximity(world.doors().size());
    for (const DoorVisitor& visitor : visitors) {
        note_doorways(world, visitor, proximity);
    }
    for (int i = 0; i < count_of(proximity); ++i) {
        const Door& door = world.door(DoorIndex{i});
        const DoorDefinition& definition = world.door_definition(DoorIndex{i});
        const bool is_approached =
            definition.opens == DoorActivation::approach && proximity[slot(i)].is_approached;
        const bool is_triggered =
            definition.trigger != SectorIndex::none && is_occupied(definition.trigger);
        const double was_open = door.open;
        advance_door(world, DoorIndex{i},
                     (is_approached || is_triggered) &&
                         (definition.key.empty() || keys.contains(definition.key)),
                     proximity[slot(i)].is_blocked);
        if (door.open != was_open && (was_open == 0 || was_open == 1)) {
            set_off.push_back(DoorIndex{i});
        }
    }
    return set_off;
}

} // namespace lintel
