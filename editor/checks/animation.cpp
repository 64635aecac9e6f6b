// Advances a world with no game in it, so nothing is fired and nobody walks.
#include "checks/animation.hpp"

#include "game/machinery.hpp"
#include "game/sector_lights.hpp"
#include "map/map.hpp"
#include "map/uses.hpp"
#include "sim/particles.hpp"
#include "world/lights.hpp"

#include <unordered_set>

namespace lintel::edit {

bool is_animated(const Map& map, const World& world, const Materials& materials) {
    const auto sector_moves = [](const MapSector& sector) {
        return sector.floor.scroll != Vec2{} || sector.ceiling.scroll != Vec2{} ||
               sector.flicker.kind != Flicker::none;
    };
    const auto thing_moves = [&](const auto& thing) {
        const Object* const object =
            thing.object == ObjectId::none ? nullptr : &world.object(thing.object);
        return object != nullptr &&
               (object->clip != ClipIndex::none || object->is_displaced ||
                (object->is_sprite() && world.level().sprite_of(*object).frames.size() > 1));
    };
    if (world.has_water() || !map.emitters.empty() ||
        std::ranges::any_of(map.sectors, sector_moves) ||
        std::ranges::any_of(world.level().things, thing_moves) ||
        std::ranges::any_of(map.sides, [](const MapSide& side) { return side.scroll != Vec2{}; }) ||
        std::ranges::any_of(map.slabs,
                            [](const MapSlab& slab) {
                                return slab.top.scroll != Vec2{} || slab.bottom.scroll != Vec2{};
                            }) ||
        std::ranges::any_of(map.lights,
                            [](const MapLight& light) {
                                return light.flicker != Flicker::none || light.spin != 0;
                            }) ||
        std::ranges::any_of(map.doors, &MapDoor::display)) {
        return true;
    }
    std::unordered_set<std::string_view> used;
    for_each_material(map, [&](const std::string& name) { used.insert(name); });
    return std::ranges::any_of(used, [&](std::string_view name) {
        const std::optional<MaterialIndex> index = materials.find(name);
        return index &&
               (!materials[*index].animation.frames.empty() ||
                (materials[*index].parameters && materials[*index].parameters->shader != nullptr));
    });
}

void animate_world(World& world, const MapLogic& logic, double seconds, int ticks) {
    world.seconds() = seconds;
    for (int tick = 0; tick < ticks; ++tick) {
        advance_particles(world);
    }
    flicker_sectors(world, logic.flickers);
    show_bulbs(world);
}

} // namespace lintel::edit
