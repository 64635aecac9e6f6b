// The object kind for things: meshes and sprites, with their roles in the game.
#include "document/fields/inspect_actors.hpp"
#include "document/objects/point_kind.hpp"

#include "core/text.hpp"

#include <fmt/ranges.h>

namespace lintel::edit {
namespace {

void keep_thing_whole(const MapThing& old, MapThing& thing) {
    // A thing is a mesh or a sprite, so setting either clears the other.
    if (!thing.mesh.empty() && !thing.sprite.empty()) {
        (old.mesh.empty() ? thing.sprite : thing.mesh).clear();
        thing.animation.clear();
    }
    if (!thing.prism.outline.empty() && old.prism.outline.empty()) {
        thing.mesh = thing.sprite = thing.animation = "";
        thing.prism.materials.resize(std::max<std::size_t>(thing.prism.materials.size(), 1),
                                     "brick");
    } else if (thing.prism.outline.empty() || !thing.mesh.empty() || !thing.sprite.empty()) {
        thing.prism = {};
    }
    // Only a key has a key's name, and it must have one.
    thing.kind = thing.key != old.key && !thing.key.empty() ? std::string(key_kind) : thing.kind;
    if (thing.kind == key_kind ? thing.key.empty() : thing.kind != old.kind) {
        thing.key = thing.kind == key_kind ? "red" : "";
    }
    if (thing.kind != old.kind) {
        thing.fields.clear();
    }
}

void offer_only(Field& field, std::vector<std::string> choices) {
    field.kind = FieldKind::choice;
    field.choices = std::move(choices);
    field.cells.front().set = [set = field.cells.front().set,
                               choices = field.choices](Map& map, const std::string& text) {
        if (std::ranges::count(choices, lowercase(trimmed(text))) == 0) {
            throw Refusal(fmt::format("It must be one of {}.", fmt::join(choices, ", ")));
        }
        set(map, text);
    };
}

class Thing final : public PointKind<MapThing, &Map::things> {
public:
    [[nodiscard]] std::string_view name() const override { return "Thing"; }
    [[nodiscard]] Pixel color() const override { return 0xc8a0ff; }
    [[nodiscard]] double radius() const override { return 14; }

    [[nodiscard]] std::vector<Field> fields(const Map& map,
                                            std::vector<std::size_t> indices) const override {
        return fields_for(map, std::move(indices), standard_definitions());
    }

    [[nodiscard]] std::vector<Field> fields_for(const Map& map, std::vector<std::size_t> indices,
                                                const Definitions& definitions) const {
        std::map<std::string, double> healths;
        std::vector<std::string> kinds;
        for (const auto& [name, kind] : definitions.kinds) {
            healths[name] = kind.health.value_or(0);
            kinds.insert(name == scenery_kind ? kinds.begin() : kinds.end(),
                         kind.is_placeable ? 1 : 0, name);
        }
        const auto health_of = [healths](const MapThing& thing) {
            return healths.contains(thing.kind) ? healths.at(thing.kind) : 0;
        };
        const double health = health_of(map.things[indices.front()]);
        const bool is_one_health = std::ranges::all_of(
            indices, [&](std::size_t index) { return health_of(map.things[index]) == health; });
        FieldList<MapThing> list = fields_of(map, std::move(indices), keep_thing_whole);
        list.add_all({"mesh", "sprite", "material"});
        offer_only(list.add("kind"), std::move(kinds));
        list.imply("health", [health_of](const Map& /*edited*/, const MapThing& thing) {
            return health_of(thing);
        });
        if (Field& field = list.add("health"); is_one_health) {
            field.hint = health > 0 ? fmt::format("Default ({})", health) : "None";
        }
        list.add_all({"key", "at", "at.z", "sector"});
        list.leave_out({"fires"});
        std::vector<Field> fields = list.add_rest().take();
        FieldList<MapPrism> prism = list.within("prism", &MapThing::prism);
        prism.add("outline").label = "Prism";
        prism.add_if(!list.objects().front()->prism.outline.empty(),
                     {"height", "material", "offsets"});
        append(fields, prism.take());
        return fields;
    }
};

} // namespace

std::vector<Field> fields_of_things(const Map& map, std::vector<std::size_t> indices,
                                    const Definitions& definitions) {
    return static_cast<const Thing&>(thing_kind()).fields_for(map, std::move(indices), definitions);
}

const ObjectKind& thing_kind() {
    static const Thing kind;
    return kind;
}

} // namespace lintel::edit
