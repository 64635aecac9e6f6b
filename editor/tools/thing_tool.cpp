// The thing tool: places actors, meshes and sprites.
#include "asset/cutouts.hpp"
#include "asset/models/builtin_models.hpp"
#include "tools/placing_tool.hpp"

namespace lintel::edit {
namespace {

class ThingTool final : public PlacingTool {
public:
    explicit ThingTool(EditorContext& context) : PlacingTool(context, thing_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return "Click to place it, or drag to turn it too. Tools > Add a model brings in a file.";
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        const auto offer = [&](std::string MapThing::* kind, std::string_view name) {
            const auto choose = [this, kind, name = std::string(name)] {
                context().thing = {.yaw = context().thing.yaw, .glows = name == flame_sprite};
                context().thing.*kind = name;
            };
            options.push_back({std::string(name), choose, context().thing.*kind == name});
        };
        for (const auto& entry : context().analysis->materials->definitions->kinds) {
            const auto choose = [this, kind = entry.first] {
                context().thing = {
                    .yaw = context().thing.yaw, .kind = kind, .key = kind == key_kind ? "red" : ""};
            };
            if (entry.second.is_placeable && entry.first != scenery_kind) {
                options.push_back({entry.first, choose, context().thing.kind == entry.first});
            }
        }
        for (const std::string_view name : builtin_model_names()) {
            offer(&MapThing::mesh, name);
        }
        offer(&MapThing::sprite, "fern");
        offer(&MapThing::sprite, flame_sprite);
        for (const auto& entry : plan().map().models) {
            offer(&MapThing::mesh, entry.first);
        }
        for (const auto& entry : plan().map().sprites) {
            offer(&MapThing::sprite, entry.first);
        }
        return options;
    }

private:
    [[nodiscard]] double& yaw() const override { return context().thing.yaw; }
    [[nodiscard]] std::string name() const override {
        const MapThing& thing = context().thing;
        return thing.kind != scenery_kind ? thing.kind : thing.mesh + thing.sprite;
    }
    void add(Map& map) const override { map.things.push_back(context().thing); }
};

} // namespace

std::unique_ptr<Tool> make_thing_tool(EditorContext& context) {
    return std::make_unique<ThingTool>(context);
}

} // namespace lintel::edit
