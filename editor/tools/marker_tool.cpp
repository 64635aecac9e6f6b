// The marker tool: places markers.
#include "core/text.hpp"
#include "document/fields/codec.hpp"
#include "tools/placing_tool.hpp"

namespace lintel::edit {
namespace {

class MarkerTool final : public PlacingTool {
public:
    explicit MarkerTool(EditorContext& context) : PlacingTool(context, marker_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return "Click to place it, or drag to turn it too. Teleports and explosions go by its "
               "name.";
    }

    std::vector<Option> options() override {
        std::string& chosen = context().marker.name;
        std::vector<Option> options{{"Name: " + chosen}};
        options.push_back({.label = "another name", .take = [&chosen](const std::string& text) {
                               chosen = trimmed(text).empty() ? chosen : lowercase(trimmed(text));
                           }});
        return options;
    }

private:
    [[nodiscard]] double& yaw() const override { return context().marker.yaw; }
    [[nodiscard]] std::string name() const override { return "a marker"; }
    void add(Map& map) const override { map.markers.push_back(context().marker); }
};

} // namespace

std::unique_ptr<Tool> make_marker_tool(EditorContext& context) {
    return std::make_unique<MarkerTool>(context);
}

} // namespace lintel::edit
