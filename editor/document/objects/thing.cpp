// Meshes and sprites.
#include "core/text.hpp"
#include "document/fields/field_list.hpp"
#include "document/objects/object_kind.hpp"

namespace lintel::edit {
namespace {

constexpr std::array<std::string_view, 3> solidity_names{"as usual", "yes", "no"};

class Thing final : public ObjectKind {
public:
    [[nodiscard]] std::string_view name() const override { return "Thing"; }
    [[nodiscard]] Pixel color() const override { return 0xc8a0ff; }
    [[nodiscard]] double radius() const override { return 14; }
    [[nodiscard]] std::size_t count(const Map& map) const override { return map.things.size(); }

    [[nodiscard]] Placement placement(const Map& map, std::size_t index) const override {
        const MapThing& thing = map.things[index];
        return {thing.sector, thing.at, thing.yaw};
    }

    void place(Map& map, std::size_t index, const Placement& placement) const override {
        MapThing& thing = map.things[index];
        std::tie(thing.sector, thing.at, thing.yaw) =
            std::tie(placement.sector, placement.at, placement.yaw);
    }

    void remove(Map& map, std::size_t index) const override {
        map.things.erase(map.things.begin() + static_cast<std::ptrdiff_t>(index));
    }

    /// One whose ground has gone goes with it.
    void settle(const Plan& before, Map& map, const Topology& topology) const override {
        std::vector<MapThing> kept;
        kept.reserve(map.things.size());
        for (MapThing& thing : map.things) {
            if (find_ground(before, map, topology, thing.sector, thing.at)) {
                kept.push_back(std::move(thing));
            }
        }
        map.things = std::move(kept);
    }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapThing> list = fields_at(
            map, &Map::things, std::move(indices), [](const MapThing& old, MapThing& thing) {
                // It is one or the other, so giving either takes away the other.
                if (!thing.mesh.empty() && !thing.sprite.empty()) {
                    (old.mesh.empty() ? thing.sprite : thing.mesh).clear();
                    thing.animation.clear();
                }
                thing.sprite = lowercase(thing.sprite);
                thing.sector = thing.sector ? thing.sector : old.sector;
            });
        list.add("Mesh", "thing.mesh", &MapThing::mesh).hint = "a name or a file";
        list.add("Sprite", "thing.sprite", &MapThing::sprite).hint = "or a material";
        list.add("At", "thing.at", &MapThing::at, coordinate_range);
        list.add("Height", "thing.at.z", &MapThing::z, coordinate_range).hint = "on the floor";
        list.add("Yaw", "thing.yaw", &MapThing::yaw, coordinate_range).step = 15;
        list.add("Scale", "thing.scale", &MapThing::scale, scale_range);
        list.add("Animation", "thing.animation", &MapThing::animation).hint = "its first";
        list.add_choice("Solid", "thing.solid", &MapThing::solid, solidity_names,
                        {std::nullopt, true, false});
        list.add("Radius", "thing.radius", &MapThing::radius, extent_range).hint = "for a sprite";
        list.add("Glows", "thing.glows", &MapThing::glows);
        list.add("Shadow", "thing.shadow", &MapThing::shadow);
        list.add("Sector", "thing.sector", &MapThing::sector, id_range);
        return std::move(list).fields();
    }
};

} // namespace

const ObjectKind& thing_kind() {
    static const Thing kind;
    return kind;
}

} // namespace lintel::edit
