// The door tool: a click on an opening or a portal adds a door, or selects the one that is there.
#include "document/edits/doors.hpp"
#include "tools/pick.hpp"
#include "tools/tool.hpp"

namespace lintel::edit {
namespace {

class DoorTool final : public Tool {
public:
    explicit DoorTool(EditorContext& context) : Tool(context) { context.select({}); }

    void move(const Pointer& pointer) override { pointer_ = pointer.at; }

    void press(const Pointer& /*pointer*/) override {
        const SideIndex side = hovered();
        if (side == SideIndex::none) {
            return context().select({});
        }
        const PlanPtr before = context().document.settled();
        const SideRef ref = before->ref(side);
        if (!doors_in(*before, {ref}, context().layers.level).empty() ||
            context().apply("Add a door", [&](Map& map) {
                add_door(map, *before, side, pattern_, context().layers.level);
            })) {
            const Segment wall = before->side(side).segment;
            context().select({.sides = {ref}});
            context().wanted_pose = pose_facing(*before, side, lerp(wall.a, wall.b, 0.5));
        }
    }

    [[nodiscard]] bool is_busy() const override { return false; }
    void cancel() override {}

    [[nodiscard]] std::string prompt() const override {
        return selected().empty()
                   ? "Click a wall between two sectors, or a portal, to hang a door in it."
                   : fmt::format(
                         "The inspector's Open slider works the door in the preview. {} removes "
                         "it.",
                         context().key(hotkey::remove));
    }

    std::vector<Option> options() override {
        const std::vector<std::size_t> doors = selected();
        const MapDoor& shown = doors.empty() ? pattern_ : plan().map().doors[doors.front()];
        std::vector<Option> options{{"Style"}};
        for (const DoorStyle style :
             {DoorStyle::split, DoorStyle::slide, DoorStyle::portcullis, DoorStyle::iris}) {
            options.push_back(option(door_style_names[slot(style)], shown.style == style,
                                     [style](MapDoor& door) { door.style = style; }));
        }
        options.push_back({"   Frame"});
        for (const std::string_view frame : outline_names) {
            options.push_back(option(frame, shown.frame == frame && shown.outline.empty(),
                                     [frame](MapDoor& door) {
                                         door.frame = frame;
                                         door.outline.clear();
                                     }));
        }
        options.push_back({"   Key"});
        for (const std::string_view key : {"", "red", "blue", "green", "yellow"}) {
            const std::string label(key.empty() ? "none" : key);
            options.push_back(option(
                label, shown.key == key, [key](MapDoor& door) { door.key = key; },
                "Set the door's key to " + label));
        }
        return options;
    }

    void draw(Painter& painter) const override {
        if (const SideIndex side = hovered(); side != SideIndex::none) {
            const bool can_hang = plan().is_opening(side) || plan().portal(side) != nullptr;
            painter.line(plan().side(side).segment,
                         {can_hang ? colors::door : colors::error, 3, 0.7});
        }
    }

private:
    [[nodiscard]] SideIndex hovered() const {
        const SideIndex side = pointer_ ? side_near(context(), *pointer_) : SideIndex::none;
        return side != SideIndex::none && length(plan().side(side).segment) > 0 ? side
                                                                                : SideIndex::none;
    }

    [[nodiscard]] std::vector<std::size_t> selected() const {
        return doors_in(plan(), context().selection.sides, context().layers.level);
    }

    /// An option that changes the selected door, and doors placed later.
    Option option(std::string_view label, bool is_on, const std::function<void(MapDoor&)>& change,
                  const std::string& action = "") {
        const auto act = [=, this] {
            change(pattern_);
            context().apply(action.empty() ? fmt::format("Make the door {}", label) : action,
                            [&](Map& map) {
                                for (const std::size_t door : selected()) {
                                    change(map.doors[door]);
                                }
                            });
        };
        return {std::string(label), act, is_on};
    }

    std::optional<Vec2> pointer_;
    MapDoor pattern_;
};

} // namespace

std::unique_ptr<Tool> make_door_tool(EditorContext& context) {
    return std::make_unique<DoorTool>(context);
}

} // namespace lintel::edit
