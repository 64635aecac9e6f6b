// The emitter tool: places emitters of particles and of sound.
#include "tools/placing_tool.hpp"

namespace lintel::edit {
namespace {

class EmitterTool final : public PlacingTool {
public:
    explicit EmitterTool(EditorContext& context) : PlacingTool(context, emitter_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return fmt::format(
            "Click to place it. The 3D view shows it at one moment; {} shows it moving.",
            context().key(hotkey::play));
    }

    std::vector<Option> options() override {
        MapEmitter& emitter = context().emitter;
        std::vector<Option> options;
        const auto offer = [&](std::string_view label, Effect effect, const std::string& sound) {
            const auto choose = [&emitter, effect, sound] {
                emitter = {.effect = effect, .style = effect_styles[slot(effect)], .sound = sound};
            };
            options.push_back(
                {std::string(label), choose, emitter.effect == effect && emitter.sound == sound});
        };
        for (const Effect effect :
             {Effect::fire, Effect::smoke, Effect::sparks, Effect::dust, Effect::glitter}) {
            offer(effect_names[slot(effect)], effect, effect == Effect::fire ? "fire" : "");
        }
        offer("hum", Effect::none, "hum");
        offer("wind", Effect::none, "wind");
        return options;
    }

private:
    [[nodiscard]] double& yaw() const override { return context().emitter.yaw; }
    [[nodiscard]] std::string name() const override { return "an emitter"; }
    void add(Map& map) const override { map.emitters.push_back(context().emitter); }
};

} // namespace

std::unique_ptr<Tool> make_emitter_tool(EditorContext& context) {
    return std::make_unique<EmitterTool>(context);
}

} // namespace lintel::edit
