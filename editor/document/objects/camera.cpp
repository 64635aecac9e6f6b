// The object kind for the points of scripted cameras' paths.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class CameraKind final : public PointKind<MapCamera, &Map::cameras> {
public:
    [[nodiscard]] std::string_view name() const override { return "Camera"; }
    [[nodiscard]] Pixel color() const override { return 0x70d8ff; }
    [[nodiscard]] double radius() const override { return 9; }
    [[nodiscard]] double default_height_fraction() const override { return 0.5; }

    [[nodiscard]] Influence influence(const Map& map, std::size_t index) const override {
        return {96, map.cameras[index].fov.value_or(90), color()};
    }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapCamera> list = fields_of(map, std::move(indices));
        list.add_all({"name", "seconds", "at", "at.z"});
        return list.add_rest().take();
    }
};

} // namespace

const ObjectKind& camera_kind() {
    static const CameraKind kind;
    return kind;
}

} // namespace lintel::edit
