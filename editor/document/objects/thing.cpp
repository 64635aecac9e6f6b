// Meshes and sprites, and what they are to the game.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class Thing final : public PointKind<MapThing, &Map::things> {
public:
    [[nodiscard]] std::string_view name() const override { return "Thing"; }
    [[nodiscard]] Pixel color() const override { return 0xc8a0ff; }
    [[nodiscard]] double radius() const override { return 14; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        constexpr std::array<std::string_view, 3> solidity_names{"as usual", "yes", "no"};
        FieldList<MapThing> list =
            fields_of(map, std::move(indices), [](const MapThing& old, MapThing& thing) {
                // It is one or the other, so giving either takes away the other.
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
        list.add("Mesh", "thing.mesh", &MapThing::mesh).hint = "a name or a file";
        list.add_name("Sprite", "thing.sprite", &MapThing::sprite).hint = "or a material";
        list.add_material("Material", "thing.material", &MapThing::material, MaterialUse::picture)
            .hint = "its mesh's";
        list.add_choice("Kind", "thing.kind", &MapThing::kind, thing_kind_names);
        list.add("Health", "thing.health", &MapThing::health, health_range).hint = "its kind's";
        list.add_name("Key", "thing.key", &MapThing::key).hint = "it is none";
        add_place(list, "thing", "on the floor");
        list.add("Pitch", "thing.pitch", &MapThing::pitch, pitch_range).step = 15;
        list.add("Roll", "thing.roll", &MapThing::roll, coordinate_range).step = 15;
        list.add("Scale", "thing.scale", &MapThing::scale, scale_range);
        list.add("Animation", "thing.animation", &MapThing::animation).hint = "its first";
        list.add_choice("Solid", "thing.solid", &MapThing::solid, solidity_names,
                        {std::nullopt, true, false});
        list.add("Radius", "thing.radius", &MapThing::radius, extent_range).hint = "for a sprite";
        list.add("Glows", "thing.glows", &MapThing::glows);
        list.add("Shadow", "thing.shadow", &MapThing::shadow);
        return std::move(list).fields();
    }
};

} // namespace

const ObjectKind& thing_kind() {
    static const Thing kind;
    return kind;
}

} // namespace lintel::edit
