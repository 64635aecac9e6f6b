// Lamps, spots and suns.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class LightKindOfObject final : public PointKind<MapLight, &Map::lights> {
public:
    [[nodiscard]] std::string_view name() const override { return "Light"; }
    [[nodiscard]] Pixel color() const override { return 0xffe070; }
    [[nodiscard]] double radius() const override { return 10; }
    [[nodiscard]] double usual_height() const override { return 0.75; }

    [[nodiscard]] Influence influence(const Map& map, std::size_t index) const override {
        const MapLight& light = map.lights[index];
        return {light.kind == LightKind::sun ? 0 : light.radius,
                light.kind == LightKind::spot ? light.cone : 0, light.color};
    }

    /// A sun outlives the ground that it was shown on.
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
        FieldList<MapLight> list = fields_at(
            map, &Map::lights, std::move(indices), [](const MapLight& old, MapLight& light) {
                // A sun's size is in degrees, and a lamp's in units.
                const bool is_recast =
                    (old.kind == LightKind::sun) != (light.kind == LightKind::sun);
                light.size = is_recast ? std::nullopt : light.size;
                light.sector = light.sector ? light.sector : old.sector;
                light.picture = light.kind == LightKind::spot ? light.picture : "";
                light.paints = light.paints && !light.picture.empty();
            });
        list.add_choice("Kind", "light.kind", &MapLight::kind, light_kind_names);
        list.add("Colour", "light.color", &MapLight::color);
        list.add("Brightness", "light.brightness", &MapLight::brightness, brightness_range).step =
            0.1;
        if (has_lamp) {
            list.add("Radius", "light.radius", &MapLight::radius, extent_range).step = 16;
        }
        list.add("Size", "light.size", &MapLight::size, has_sun ? sun_size_range : light_size_range)
            .hint = has_sun ? "1 degree" : "6";
        list.add("At", "light.at", &MapLight::at, coordinate_range);
        if (has_lamp) {
            list.add("Height", "light.at.z", &MapLight::z, coordinate_range).hint =
                "3/4 of the way up";
        }
        list.add("Yaw", "light.yaw", &MapLight::yaw, coordinate_range).step = 15;
        if (has_spot || has_sun) {
            list.add("Pitch", "light.pitch", &MapLight::pitch, pitch_range).step = 5;
        }
        if (has_spot) {
            list.add("Cone", "light.cone", &MapLight::cone, cone_range).step = 5;
            list.add_material("Picture", "light.picture", &MapLight::picture, MaterialUse::picture)
                .hint = "none";
            list.add("Paints", "light.paints", &MapLight::paints);
        }
        list.add("Dynamic", "light.dynamic", &MapLight::dynamic);
        list.add("Shadows", "light.shadows", &MapLight::shadows);
        list.add_choice("Flicker", "light.flicker", &MapLight::flicker, flicker_names);
        list.add("On", "light.on", &MapLight::on);
        list.add("Trigger", "light.trigger", &MapLight::trigger, id_range).hint = "a sector";
        list.add_name("Tag", "light.tag", &MapLight::tag).hint = "for triggers";
        list.add("Spin", "light.spin", &MapLight::spin, spin_range).step = 10;
        if (has_lamp) {
            list.add("Orbit", "light.orbit", &MapLight::orbit, orbit_range).step = 8;
            list.add("Switch", "light.switch", &MapLight::has_switch);
            list.add("Bulb", "light.bulb", &MapLight::bulb, light_size_range);
            list.add("Sector", "light.sector", &MapLight::sector, id_range);
        }
        return std::move(list).fields();
    }
};

} // namespace

const ObjectKind& light_kind() {
    static const LightKindOfObject kind;
    return kind;
}

} // namespace lintel::edit
