// The object kind for decals: pictures on walls, floors and ceilings.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class DecalKind final : public PointKind<MapDecal, &Map::decals> {
public:
    [[nodiscard]] std::string_view name() const override { return "Decal"; }
    [[nodiscard]] Pixel color() const override { return 0xe0a070; }
    [[nodiscard]] double radius() const override { return 7; }
    [[nodiscard]] double default_height_fraction() const override { return 0.5; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapDecal> list = fields_of(map, std::move(indices));
        list.add_all({"material", "on", "size", "at", "at.z"});
        return list.add_rest().take();
    }
};

} // namespace

const ObjectKind& decal_kind() {
    static const DecalKind kind;
    return kind;
}

} // namespace lintel::edit
