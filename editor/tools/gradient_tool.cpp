// The gradient tool: a drag from one selected sector to another grades those between them.
#include "core/text.hpp"
#include "document/edits/heights.hpp"
#include "tools/build_tool.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

class GradientTool final : public BuildTool {
public:
    explicit GradientTool(EditorContext& context)
        : BuildTool(context), sectors_(context.selection.sectors) {
        if (sectors_.size() < 2) {
            context.accept("Select a row of sectors first.");
        }
    }

    void move(const Pointer& pointer) override {
        line_.b = is_dragging_ ? pointer.at : line_.b;
        if (const SectorId near = nearest_to(pointer.at);
            is_dragging_ && std::exchange(last_, near) != near) {
            show();
        }
    }

    void press(const Pointer& pointer) override {
        forget();
        is_dragging_ = !is_spent();
        first_ = last_ = nearest_to(pointer.at);
        line_ = {pointer.at, pointer.at};
    }

    void release(const Pointer& /*pointer*/) override {
        if (std::exchange(is_dragging_, false)) {
            finish();
        }
    }

    bool choose_next() override {
        choose(static_cast<Graded>((slot(what_) + 1) % graded_names.size()));
        revise();
        return true;
    }

    [[nodiscard]] bool is_busy() const override { return is_dragging_; }

    [[nodiscard]] bool is_spent() const override {
        return sectors_.size() < 2 ||
               std::ranges::any_of(
                   sectors_,
                   [&](SectorId id) { return find_sector(settled().map(), id) == nullptr; });
    }

    void cancel() override {
        is_dragging_ = false;
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        return "Drag from the first sector to the last. Those two keep their values, unless you "
               "type From and To.";
    }

    std::vector<Option> options() override {
        std::vector<Option> options;
        for (std::size_t i = 0; i < graded_names.size(); ++i) {
            const auto what = static_cast<Graded>(i);
            options.push_back(
                choice(graded_names[i], what_ == what, [this, what] { choose(what); }));
        }
        const Range range = what_ == Graded::light ? light_range : coordinate_range;
        const auto end = [&](std::string label, std::optional<double>& value) {
            return number(std::move(label), value, "As it is", range,
                          [this, &value](std::optional<double> typed) {
                              value = typed;
                              if (!can_revise() &&
                                  first_ !=
                                      last_) { // The drag changed nothing, as its ends were alike.
                                  finish();
                              }
                          });
        };
        options.insert(options.end(), {end("From", from_), end("To", to_)});
        return options;
    }

    void draw(Painter& painter) const override {
        if (is_dragging_) {
            painter.arrow(line_, {colors::hovered, 2});
        }
        for (const SectorId id : sectors_) {
            const SectorIndex index = plan().topology().find(id);
            if (index != SectorIndex::none &&
                plan().bounds(index).high.x - plan().bounds(index).low.x >
                    painter.camera().units_in(24)) {
                painter.label(centre_of(plan().bounds(index)),
                              format_length(graded_value(plan().sector(index), what_)),
                              colors::hovered, {0, -19});
            }
        }
    }

private:
    static constexpr std::array graded_names{"Floor", "Ceiling", "Light"};

    void choose(Graded what) {
        what_ = what;
        from_.reset();
        to_.reset();
    }

    [[nodiscard]] SectorId nearest_to(Vec2 at) const {
        const auto distance = [&](SectorId id) {
            const SectorIndex index = settled().topology().find(id);
            return holds(settled().topology().sides_of(index), at)
                       ? 0
                       : length(centre_of(settled().bounds(index)) - at);
        };
        return is_spent() ? SectorId{} : std::ranges::min(sectors_, {}, distance);
    }

    Build build() override {
        if (first_ == last_ || is_spent()) {
            throw Refusal("Drag from one selected sector to another.");
        }
        const Range ends{from_.value_or(graded_value(*find_sector(settled().map(), first_), what_)),
                         to_.value_or(graded_value(*find_sector(settled().map(), last_), what_))};
        return {fmt::format("Grade the {} of {}", lowercase(graded_names[slot(what_)]),
                            counted(sectors_.size(), "sector")),
                bounds_of(settled(), {.sectors = sectors_}),
                [sectors = sectors_,
                 fractions = fractions_between(settled(), sectors_, first_, last_), what = what_,
                 ends](Map& map) {
                    apply_gradient(map, fractions, what, ends);
                    return sectors;
                }};
    }

    std::set<SectorId> sectors_;
    Graded what_ = Graded::floor;
    SectorId first_{};
    SectorId last_{};
    std::optional<double> from_;
    std::optional<double> to_;
    Segment line_;
    bool is_dragging_ = false;
};

} // namespace

std::unique_ptr<Tool> make_gradient_tool(EditorContext& context) {
    return std::make_unique<GradientTool>(context);
}

} // namespace lintel::edit
