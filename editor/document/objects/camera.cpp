// The points of scripted cameras.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class CameraKind final : public PointKind<MapCamera, &Map::cameras> {
public:
    [[nodiscard]] std::string_view name() const override { return "Camera"; }
    [[nodiscard]] Pixel color() const override { return 0x70d8ff; }
    [[nodiscard]] double radius() const override { return 9; }
    [[nodiscard]] double usual_height() const override { return 0.5; }

    [[nodiscard]] Influence influence(const Map& map, std::size_t index) const override {
        return {96, map.cameras[index].fov.value_or(90), color()};
    }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapCamera> list = fields_of(map, std::move(indices));
        list.add_name("Path", "camera.name", &MapCamera::name, MapCamera{}.name);
        list.add("Seconds", "camera.seconds", &MapCamera::seconds, seconds_range).step = 0.5;
        add_place(list, "camera", "half-way up");
        list.add("Pitch", "camera.pitch", &MapCamera::pitch, pitch_range).step = 5;
        list.add("Field of view", "camera.fov", &MapCamera::fov, fov_range).hint = "the player's";
        return std::move(list).fields();
    }
};

} // namespace

const ObjectKind& camera_kind() {
    static const CameraKind kind;
    return kind;
}

} // namespace lintel::edit
