// The object kind for markers: named places for teleports, explosions and game modules.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class MarkerKind final : public PointKind<MapMarker, &Map::markers> {
public:
    [[nodiscard]] std::string_view name() const override { return "Marker"; }
    [[nodiscard]] Pixel color() const override { return 0xa0e060; }
    [[nodiscard]] double radius() const override { return 10; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapMarker> list = fields_of(map, std::move(indices));
        list.add_all({"name", "at", "at.z"});
        return list.add_rest().take();
    }
};

} // namespace

const ObjectKind& marker_kind() {
    static const MarkerKind kind;
    return kind;
}

} // namespace lintel::edit
