// The camera tool: places the points of a scripted camera's path.
#include "core/text.hpp"
#include "document/fields/codec.hpp"
#include "tools/placing_tool.hpp"

namespace lintel::edit {
namespace {

class CameraTool final : public PlacingTool {
public:
    explicit CameraTool(EditorContext& context) : PlacingTool(context, camera_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return "Click to add a point to the path, or drag to aim it too. One point alone is a "
               "fixed shot.";
    }

    std::vector<Option> options() override {
        constexpr std::size_t most_offered = 8;
        std::string& path = context().camera_point.name;
        std::set<std::string> names{path};
        for (const MapCamera& camera : plan().map().cameras) {
            names.insert(names.size() < most_offered ? camera.name : path);
        }
        std::vector<Option> options{{"Path"}};
        for (const std::string& name : names) {
            options.push_back({name, [&path, name] { path = name; }, path == name});
        }
        options.push_back({.label = "a new path's name", .take = [&path](const std::string& text) {
                               path = trimmed(text).empty() ? path : lowercase(trimmed(text));
                           }});
        return options;
    }

private:
    [[nodiscard]] double& yaw() const override { return context().camera_point.yaw; }
    [[nodiscard]] std::string name() const override { return "a camera"; }
    void add(Map& map) const override { map.cameras.push_back(context().camera_point); }
};

} // namespace

std::unique_ptr<Tool> make_camera_tool(EditorContext& context) {
    return std::make_unique<CameraTool>(context);
}

} // namespace lintel::edit
