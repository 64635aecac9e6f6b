// The object kind for lights: lamps, spots and suns.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class LightKindOfObject final : public PointKind<MapLight, &Map::lights> {
public:
    [[nodiscard]] std::string_view name() const override { return "Light"; }
    [[nodiscard]] Pixel color() const override { return 0xffe070; }
    [[nodiscard]] double radius() const override { return 10; }
    [[nodiscard]] double default_height_fraction() const override { return 0.75; }

    [[nodiscard]] Influence influence(const Map& map, std::size_t index) const override {
        const MapLight& light = map.lights[index];
        return {light.kind == LightKind::sun ? 0 : light.radius,
                light.kind == LightKind::spot ? light.cone : 0, light.color};
    }

    /// Unlike other lights, a sun is kept when the sector under it is removed.
    void settle(const Plan& before, Map& map, const Topology& topology) const override {
        std::vector<MapLight> kept;
        for (MapLight light : map.lights) {
            const bool has_ground = find_ground(before, map, topology, light.sector, light.at);
            light.sector = has_ground ? light.sector : std::nullopt;
            if (has_ground || light.kind == LightKind::sun) {
                kept.push_back(light);
            }
        }
        map.lights = std::move(kept);
    }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        const auto any_is = [&](LightKind kind) {
            return std::ranges::any_of(indices,
                                       [&](std::size_t i) { return map.lights[i].kind == kind; });
        };
        const bool has_spot = any_is(LightKind::spot);
        const bool has_lamp = has_spot || any_is(LightKind::point);
        const bool has_sun = any_is(LightKind::sun);
        FieldList<MapLight> list =
            fields_of(map, std::move(indices), [](const MapLight& old, MapLight& light) {
                // A sun's size is in degrees, and a lamp's in units.
                const bool is_recast =
                    (old.kind == LightKind::sun) != (light.kind == LightKind::sun);
                light.size = is_recast ? std::nullopt : light.size;
                light.picture = light.kind == LightKind::spot ? light.picture : "";
                light.paints = light.paints && !light.picture.empty();
            });
        list.imply("size", [](const Map& edited, const MapLight& light) {
            return light.kind == LightKind::sun
                       ? default_sun_size
                       : default_lamp_size * sector_under(edited, light).texture_scale;
        });
        list.add_all({"kind", "color", "brightness"});
        list.add_if(has_lamp, {"radius"});
        list.add("size", has_sun ? sun_size_range : light_size_range);
        list.add("at");
        list.add_if(has_lamp, {"at.z"});
        list.add("yaw");
        list.add_if(has_spot || has_sun, {"pitch"});
        list.add_if(has_spot, {"cone", "picture", "paints"});
        list.add_all({"dynamic", "shadows", "flicker", "on", "trigger", "tag", "spin"});
        list.add_if(has_lamp, {"orbit", "switch", "bulb", "halo", "sector"});
        return list.add_rest().take();
    }
};

} // namespace

const ObjectKind& light_kind() {
    static const LightKindOfObject kind;
    return kind;
}

} // namespace lintel::edit
