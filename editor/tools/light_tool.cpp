// The light tool: places lights from a few presets.
#include "tools/placing_tool.hpp"

namespace lintel::edit {
namespace {

struct LightRecipe {
    std::string_view name;
    MapLight light;
};

std::span<const LightRecipe> light_recipes() {
    static const std::array recipes{
        LightRecipe{"lamp", {.color = 0xffe8c8}},
        LightRecipe{"spot",
                    {.kind = LightKind::spot, .radius = 600, .color = 0xfff4e0, .brightness = 1.5}},
        LightRecipe{"sun", {.kind = LightKind::sun, .color = 0xfff2d8}},
        LightRecipe{"flame", {.radius = 256, .color = 0xff9040, .flicker = Flicker::flame}},
        LightRecipe{"circling lamp", {.color = 0x80b0ff, .bulb = 3, .spin = 45, .orbit = 48}},
        LightRecipe{"projector",
                    {.kind = LightKind::spot,
                     .radius = 800,
                     .brightness = 1.5,
                     .pitch = -20,
                     .cone = 40,
                     .picture = "stained_glass"}},
        LightRecipe{"projected decal",
                    {.kind = LightKind::spot,
                     .pitch = -20,
                     .cone = 40,
                     .shadows = false,
                     .picture = "emblem",
                     .paints = true}},
    };
    return recipes;
}

class LightTool final : public PlacingTool {
public:
    explicit LightTool(EditorContext& context) : PlacingTool(context, light_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return "Click to place it, or drag to aim it too. Lamps add to a sector's own light, so "
               "turn that down.";
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        for (std::size_t i = 0; i < light_recipes().size(); ++i) {
            options.push_back({std::string(light_recipes()[i].name),
                               [this, i] { context().light_recipe = i; },
                               context().light_recipe == i});
        }
        return options;
    }

private:
    [[nodiscard]] const LightRecipe& recipe() const {
        return light_recipes()[context().light_recipe];
    }
    [[nodiscard]] double& yaw() const override { return context().light_yaw; }
    [[nodiscard]] std::string name() const override { return std::string(recipe().name); }
    void add(Map& map) const override { map.lights.push_back(recipe().light); }
};

} // namespace

std::unique_ptr<Tool> make_light_tool(EditorContext& context) {
    return std::make_unique<LightTool>(context);
}

} // namespace lintel::edit
