// The object kind for emitters of particles and of ambient sound.
#include "document/objects/point_kind.hpp"

namespace lintel::edit {
namespace {

class EmitterKind final : public PointKind<MapEmitter, &Map::emitters> {
public:
    [[nodiscard]] std::string_view name() const override { return "Emitter"; }
    [[nodiscard]] Pixel color() const override { return 0xff8850; }
    [[nodiscard]] double radius() const override { return 8; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        FieldList<MapEmitter> list =
            fields_of(map, std::move(indices), [](const MapEmitter& old, MapEmitter& emitter) {
                if (emitter.effect != old.effect) {
                    follow_defaults(schema_of<MapEmitter>(), &old, &emitter);
                }
            });
        list.add_all({"effect", "sound", "volume", "on", "tag", "at", "at.z"});
        std::vector<Field> fields = list.add_rest().take();
        for (Field& field : fields) {
            if (field.key == "emitter.opacity" || field.key == "emitter.bounce") {
                field.kind = FieldKind::fraction;
            }
        }
        return fields;
    }
};

} // namespace

const ObjectKind& emitter_kind() {
    static const EmitterKind kind;
    return kind;
}

} // namespace lintel::edit
