// The thing tool: places actors, meshes and sprites.
#include "document/edits/replace.hpp"
#include "tools/catalog.hpp"
#include "tools/hotkeys.hpp"
#include "tools/placing_tool.hpp"
#include "views/plan_view.hpp"

namespace lintel::edit {
namespace {

class ThingTool final : public PlacingTool {
public:
    explicit ThingTool(EditorContext& context) : PlacingTool(context, thing_kind()) {}

    [[nodiscard]] std::string prompt() const override {
        return fmt::format("Click to place {}, or drag to turn it too.", name());
    }

    bool choose_next() override { return context().wants_things = true; }

    /// The recent things, and then the first others.
    std::vector<Option> options() override {
        constexpr std::size_t most_offered = 7;
        const Catalog catalog =
            thing_catalog(plan().map(), *context().analysis->materials->definitions);
        if (names_.empty()) { // They keep their places while the tool lasts.
            names_ = context().preferences.recent_things;
            std::ranges::transform(catalog, std::back_inserter(names_), &CatalogEntry::name);
        }
        std::vector<Option> options{{fmt::format("Browse... ({})", context().key(hotkey::things)),
                                     [this] { choose_next(); }}};
        for (const std::string& name : names_) {
            const auto entry = std::ranges::find(catalog, name, &CatalogEntry::name);
            if (entry != catalog.end() && entry->thing && options.size() <= most_offered &&
                std::ranges::count(options, name, &Option::label) == 0) {
                const MapThing thing = entry->thing.value_or(MapThing{});
                const MapThing& now = context().thing;
                options.push_back({name,
                                   [this, chosen = *entry] { context().choose_thing(chosen); },
                                   std::tie(now.kind, now.mesh, now.sprite, now.key) ==
                                       std::tie(thing.kind, thing.mesh, thing.sprite, thing.key)});
            }
        }
        return options;
    }

    void draw(Painter& painter) const override {
        if (const std::optional<Vec2> at = spot()) {
            Map map;
            map.things = {context().thing};
            draw_object(painter, map, {&thing_kind(), 0}, {colors::hovered, 2, 0.85}, *at);
        }
    }

private:
    [[nodiscard]] double& yaw() const override { return context().thing.yaw; }
    [[nodiscard]] std::string name() const override { return label_of(context().thing); }
    void add(Map& map) const override { map.things.push_back(context().thing); }

    std::vector<std::string> names_;
};

} // namespace

std::unique_ptr<Tool> make_thing_tool(EditorContext& context) {
    return std::make_unique<ThingTool>(context);
}

} // namespace lintel::edit
