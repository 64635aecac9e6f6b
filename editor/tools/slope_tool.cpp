// The slope tool: a line across the selection, with a handle for the place and one for the height
// of each end.
#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/heights.hpp"
#include "tools/build_tool.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

class SlopeTool final : public BuildTool {
public:
    explicit SlopeTool(EditorContext& context)
        : BuildTool(context), sectors_(context.selection.sectors) {
        if (is_spent()) {
            context.accept("Select the sectors to slope first.");
            return;
        }
        const Box box = bounds_of(settled(), context.selection);
        const Vec2 size = box.high - box.low;
        const Vec2 half = size.x >= size.y ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2};
        incline_.line = {centre_of(box) - half, centre_of(box) + half};
        read_heights();
    }

    void move(const Pointer& pointer) override {
        const Incline old = incline_;
        if (held_ == Held::place_a || held_ == Held::place_b) {
            (held_ == Held::place_a ? incline_.line.a : incline_.line.b) =
                snapped(context(), pointer.at, pointer.shift);
        } else if (held_) {
            const double step = pointer.shift ? 1 : 8;
            const double points = (pointer.at.y - pressed_.y) / context().camera.units_in(1);
            (held_ == Held::height_a ? incline_.from : incline_.to) =
                std::round((pressed_height_ + points) / step) * step;
        }
        if (held_ &&
            (old.line != incline_.line || old.from != incline_.from || old.to != incline_.to)) {
            show();
        }
    }

    void press(const Pointer& pointer) override {
        const auto is_at = [&](Vec2 point) {
            return length(point - pointer.at) <= context().camera.units_in(1.5 * pick_distance);
        };
        pressed_ = pointer.at;
        before_ = incline_;
        if (is_at(knob_of(incline_.line.a)) || is_at(knob_of(incline_.line.b))) {
            held_ = is_at(knob_of(incline_.line.a)) ? Held::height_a : Held::height_b;
            pressed_height_ = held_ == Held::height_a ? incline_.from : incline_.to;
        } else {
            held_ = is_at(incline_.line.a) ? Held::place_a : Held::place_b;
            if (!is_at(incline_.line.a) && !is_at(incline_.line.b)) {
                incline_.line.a = snapped(context(), pointer.at, pointer.shift);
            }
        }
    }

    void release(const Pointer& pointer) override {
        if (std::exchange(held_, std::nullopt) && !(is_a_drag(pressed_, pointer.at) && finish())) {
            incline_ = before_;
            context().document.cancel();
        }
    }

    [[nodiscard]] bool is_busy() const override { return held_.has_value(); }

    [[nodiscard]] bool is_spent() const override {
        const Topology& topology = settled().topology();
        return sectors_.empty() || std::ranges::any_of(sectors_, [&](SectorId id) {
                   return topology.find(id) == SectorIndex::none ||
                          topology.sides_of(topology.find(id)).empty();
               });
    }

    void cancel() override {
        incline_ = std::exchange(held_, std::nullopt) ? before_ : incline_;
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        return "Drag a ring up or down for that end's height, or a square to move it. A drag "
               "elsewhere draws a new line.";
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        for (const auto& [label, what] : {std::pair("Floor", Sloped::floor),
                                          {"Ceiling", Sloped::ceiling},
                                          {"Slab", Sloped::slab}}) {
            const auto choose = [this, wanted = what] {
                what_ = wanted;
                read_heights();
            };
            options.push_back({label, choose, what_ == what});
        }
        const auto typed = [this](std::string label, double value, Range range,
                                  void (*set)(Incline&, double)) {
            return number(std::move(label), value, "", range,
                          [this, set](std::optional<double> number) {
                              const Incline old = incline_;
                              set(incline_, number.value_or(0));
                              incline_ = finish() ? incline_ : old;
                              forget();
                          });
        };
        options.push_back(
            typed("Angle", incline_.degrees(), {-85, 85}, [](Incline& incline, double degrees) {
                incline.to = incline.from + length(incline.line) * direction_of(degrees).y /
                                                direction_of(degrees).x;
            }));
        options.push_back(typed("Start", incline_.from, coordinate_range,
                                [](Incline& incline, double z) { incline.from = z; }));
        options.push_back(typed("End", incline_.to, coordinate_range,
                                [](Incline& incline, double z) { incline.to = z; }));
        const auto level = [this] {
            incline_.to = incline_.from;
            finish();
        };
        options.push_back({"Make level", level});
        return options;
    }

    void draw(Painter& painter) const override {
        painter.arrow(incline_.line, {colors::hovered, 2});

        for (const auto& [end, z] :
             {std::pair(incline_.line.a, incline_.from), {incline_.line.b, incline_.to}}) {
            painter.line({end, knob_of(end)}, {colors::hovered, 1, 0.7});
            painter.ring(knob_of(end), painter.camera().units_in(6), {colors::hovered, 2});
            painter.dot(end, 9, colors::hovered);
            painter.label(knob_of(end), format_length(z), colors::hovered, {0, -20});
        }
    }

private:
    enum class Held { place_a, place_b, height_a, height_b };

    [[nodiscard]] Vec2 knob_of(Vec2 end) const {
        return end + Vec2{0, context().camera.units_in(30)};
    }

    /// Starts from the slope that the first sector has.
    void read_heights() {
        const Map& map = settled().map();
        const MapSector& sector = *find_sector(map, *sectors_.begin());
        const MapFlat* const flat = sloped_flat(map, sector, what_);
        if (flat == nullptr) {
            context().accept("The selection has no slab.");
            return;
        }
        if (flat->slope != Vec2{}) {
            const Vec2 half = normalized(flat->slope) * (length(incline_.line) / 2);
            const Vec2 middle = lerp(incline_.line.a, incline_.line.b, 0.5);
            incline_.line = {middle - half, middle + half};
        }
        incline_.from = tidy(height_at(map, sector, *flat, incline_.line.a));
        incline_.to = tidy(height_at(map, sector, *flat, incline_.line.b));
    }

    Build build() override {
        return {"Slope " + counted(sectors_.size(), "sector"),
                bounds_of(settled(), {.sectors = sectors_}),
                [sectors = sectors_, what = what_, incline = incline_](Map& map) {
                    slope_sectors(map, sectors, what, incline);
                    return sectors;
                }};
    }

    std::set<SectorId> sectors_;
    Sloped what_ = Sloped::floor;
    Incline incline_;
    Incline before_;
    std::optional<Held> held_;
    Vec2 pressed_;
    double pressed_height_ = 0;
};

} // namespace

std::unique_ptr<Tool> make_slope_tool(EditorContext& context) {
    return std::make_unique<SlopeTool>(context);
}

} // namespace lintel::edit
