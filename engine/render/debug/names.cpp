// Finds names for objects and lights, which the renderer knows only by number.
#include "render/debug/names.hpp"

#include "core/text.hpp"
#include "map/validate.hpp"

namespace lintel {
namespace {

std::string shown_name(std::string_view name) {
    return printable(name.starts_with(stock_name("")) && !parse_color(name) ? name.substr(1)
                                                                            : name);
}

/// Its model's or sprite's name, in brackets.
std::string look_label(const LevelData& level, const Object& object) {
    const auto name_in = [](const auto& names, auto index) {
        const auto found =
            std::ranges::find_if(names, [&](const auto& entry) { return entry.second == index; });
        return found == names.end() ? "" : fmt::format(" ({})", shown_name(found->first));
    };
    return object.is_sprite() ? name_in(level.named_sprites, object.sprite)
                              : name_in(level.named_models, object.model);
}

/// From 1, or 0 if no item's member is the object.
template <class Item>
std::ptrdiff_t number_among(const std::vector<Item>& items, ObjectId Item::* member, ObjectId id) {
    const auto found = std::ranges::find(items, id, member);
    return found == items.end() ? 0 : found - items.begin() + 1;
}

} // namespace

int storey_number(const World& world, SectorIndex index) {
    int number = 0;
    for (index = world.sector(index).below; index != SectorIndex::none;
         index = world.sector(index).below) {
        ++number;
    }
    return number;
}

std::string_view name_of(Part part) {
    constexpr std::array names{"ceiling", "upper", "wall", "lower", "floor", "haze"};
    return names[slot(part)];
}

std::string_view material_name(const Scene& scene, const RecordedPiece& piece) {
    return piece.part == Part::fog ? "" : std::string_view(scene.materials[piece.material].name);
}

std::string material_name(const Scene& scene, MaterialIndex material) {
    return shown_name(scene.materials[material].name);
}

std::string material_name(const Scene& scene, const RecordedOverlay& overlay) {
    if (overlay.of.object == ObjectId::none) {
        return material_name(scene, scene.world.detail(overlay.of.grate).grate.material);
    }
    return overlay.part == nullptr
               ? ""
               : material_name(scene, scene.objects()[overlay.of.object].material.value_or(
                                          overlay.part->material));
}

std::string sector_label(const World& world, SectorIndex index) {
    const Sector& sector = world.sector(index);
    return fmt::format(
        "sector {}{}", number_of(sector.id),
        sector.top == sector.home ? "" : fmt::format(" (storey {})", storey_number(world, index)));
}

std::string light_label(const Scene& scene, LightIndex index) {
    const ActiveLight& lamp = scene.lighting->lamp(index);
    const LightEmitter& emitter = lamp.emitter;
    return fmt::format("light {}, a {} {}", number_of(index) + 1,
                       lamp.light.is_baked ? "baked" : "dynamic",
                       emitter.kind == LightKind::sun
                           ? "sun"
                           : fmt::format("{} light in {}", light_kind_names[slot(emitter.kind)],
                                         sector_label(scene.world, emitter.place.sector)));
}

std::string object_label(const Scene& scene, ObjectId id, SideIndex side) {
    const World& world = scene.world;
    if (id == ObjectId::none) {
        return fmt::format("the {} wall {}",
                           world.side(side).has_grate ? "grate on" : "rim of the doorway in",
                           to_string(world.detail(side).wall));
    }
    if (const auto door = number_among(world.level().doors, &DoorDefinition::object, id);
        door > 0) {
        return fmt::format("door {}", door);
    }
    if (const auto light = number_among(world.lights(), &Light::bulb, id); light > 0) {
        return fmt::format("the bulb of light {}", light);
    }
    const Object& object = scene.objects()[id];
    const std::string look = look_label(world.level(), object);
    if (const auto thing = number_among(world.level().things, &PlacedThing::object, id);
        thing > 0) {
        return fmt::format("thing {}{}", thing, look);
    }
    constexpr std::array by_role{"an actor",   "a slab",     "a door",
                                 "the player", "the weapon", "the player"};
    return by_role[slot(object.role)] + look;
}

} // namespace lintel
