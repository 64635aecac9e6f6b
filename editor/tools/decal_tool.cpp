// The decal tool: places decals.
#include "asset/cutouts.hpp"
#include "tools/placing_tool.hpp"

namespace lintel::edit {
namespace {

class DecalTool final : public PlacingTool {
public:
    explicit DecalTool(EditorContext& context) : PlacingTool(context, decal_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return "Click by a wall, or on a floor. The inspector has every other material.";
    }

    std::vector<Option> options() override {
        MapDecal& decal = context().decal;
        std::vector<Option> options{{"On"}};
        for (std::size_t i = 0; i < decal_surface_names.size(); ++i) {
            const auto on = static_cast<DecalSurface>(i);
            options.push_back({std::string(decal_surface_names[i]), [&decal, on] { decal.on = on; },
                               decal.on == on});
        }
        options.push_back({"  Material"});
        for (const std::string& material :
             {std::string(scorch_picture), std::string(bullet_hole_picture), context().material}) {
            options.push_back({material, [&decal, material] { decal.material = material; },
                               decal.material == material});
        }
        return options;
    }

private:
    [[nodiscard]] double& yaw() const override { return context().decal.yaw; }
    [[nodiscard]] std::string name() const override { return "a decal"; }
    [[nodiscard]] bool snaps() const override { return context().decal.on != DecalSurface::wall; }
    void add(Map& map) const override { map.decals.push_back(context().decal); }
};

} // namespace

std::unique_ptr<Tool> make_decal_tool(EditorContext& context) {
    return std::make_unique<DecalTool>(context);
}

} // namespace lintel::edit
