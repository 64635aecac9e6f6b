// The object kind for things: meshes and sprites, with their roles in the game.
#include "document/objects/point_kind.hpp"
#include <fmt/format.h>

namespace lintel::edit {
namespace {

class Thing final : public PointKind<MapThing, &Map::things> {
public:
    [[nodiscard]] std::string_view name() const override { return "Thing"; }
    [[nodiscard]] Pixel color() const override { return 0xc8a0ff; }
    [[nodiscard]] double radius() const override { return 14; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        const double health = traits_of(map.things[indices.front()].kind).health;
        const bool is_one_health = std::ranges::all_of(indices, [&](std::size_t index) {
            return traits_of(map.things[index].kind).health == health;
        });
        FieldList<MapThing> list =
            fields_of(map, std::move(indices), [](const MapThing& old, MapThing& thing) {
                // A thing is a mesh or a sprite, so setting either clears the other.
                if (!thing.mesh.empty() && !thing.sprite.empty()) {
                    (old.mesh.empty() ? thing.sprite : thing.mesh).clear();
                    thing.animation.clear();
                }
                // Only a key has a key's name, and it must have one.
                thing.kind =
                    thing.key != old.key && !thing.key.empty() ? ThingKind::key : thing.kind;
                if (thing.kind != ThingKind::key || thing.key.empty()) {
                    thing.key = thing.kind == ThingKind::key ? key_looks.front().name : "";
                }
            });
        list.add_all({"mesh", "sprite", "material", "kind"});
        list.imply("health", [](const Map& /*edited*/, const MapThing& thing) {
            return traits_of(thing.kind).health;
        });
        if (Field& field = list.add("health"); is_one_health) {
            field.hint = health > 0 ? fmt::format("Default ({})", health) : "None";
        }
        list.add_all({"key", "at", "at.z", "sector"});
        list.leave_out({"fires"});
        return list.add_rest().take();
    }
};

} // namespace

const ObjectKind& thing_kind() {
    static const Thing kind;
    return kind;
}

} // namespace lintel::edit
