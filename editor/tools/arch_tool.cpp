// The arch tool: a click cuts a doorway or a window through a wall, and a drag builds an arch over
// open ground.
#include "document/edits/draw.hpp"
#include "tools/build_tool.hpp"
#include "tools/hotkeys.hpp"
#include "tools/pick.hpp"

namespace lintel::edit {
namespace {

constexpr ArchStyle usual_doorway{ArchShape::round, 64, 96, 0};
constexpr ArchStyle usual_window{ArchShape::round, 48, 64, 32};
constexpr ArchStyle usual_square_doorway{ArchShape::flat, 64, 96, 0};

class ArchTool final : public BuildTool {
public:
    explicit ArchTool(EditorContext& context) : BuildTool(context), style_(context.arch) {}

    void move(const Pointer& pointer) override {
        pointer_ = pointer;
        if (!press_ || !is_a_drag(press_->at, pointer.at)) {
            return;
        }
        const Segment span{snapped(context(), press_->at, press_->shift),
                           snapped(context(), pointer.at, pointer.shift)};
        if (std::exchange(span_, span) != span) {
            show();
        }
    }

    void press(const Pointer& pointer) override {
        forget();
        span_.reset();
        press_ = pointer.is_double ? std::nullopt : std::optional(pointer);
    }

    void release(const Pointer& /*pointer*/) override {
        if (const std::optional<Pointer> press = std::exchange(press_, std::nullopt)) {
            clicked_ = *press;
            if (finish() && is_niche_) {
                context().say("There is no room behind that wall, so this is a niche.");
            }
        }
    }

    bool choose_next() override {
        if (style_.sill > 0) {
            style_ = usual_square_doorway;
        } else {
            style_ = style_.shape == ArchShape::flat ? usual_doorway : usual_window;
        }
        forget();
        return true;
    }

    [[nodiscard]] bool is_busy() const override { return press_.has_value(); }

    void cancel() override {
        press_.reset();
        context().document.cancel();
    }

    [[nodiscard]] std::string prompt() const override {
        return fmt::format("Click a wall to cut a {} through it, or drag to span open ground. {} "
                           "picks the next kind.",
                           style_.sill > 0 ? "window" : "doorway", context().key(hotkey::arch));
    }

    std::vector<Option> options() override {
        const auto preset = [this](std::string label, bool is_on, ArchStyle style) {
            return choice(std::move(label), is_on, [this, style] {
                style_ = {style_.shape, style.width, style.height, style.sill};
            });
        };
        std::vector options{preset("Doorway", style_.sill == 0, usual_doorway),
                            preset("Window", style_.sill > 0, usual_window), Option{"  Top"}};
        for (const auto& [label, shape] : {std::pair("Round", ArchShape::round),
                                           {"Pointed", ArchShape::pointed},
                                           {"Flat", ArchShape::flat}}) {
            options.push_back(choice(label, style_.shape == shape,
                                     [this, wanted = shape] { style_.shape = wanted; }));
        }
        const auto size = [this](std::string label, double ArchStyle::* member, double least) {
            return number(std::move(label), style_.*member, "", {least, 4096},
                          [this, member](std::optional<double> typed) {
                              style_.*member = typed.value_or(usual_doorway.*member);
                          });
        };
        options.insert(options.end(),
                       {size("Width", &ArchStyle::width, 8), size("Height", &ArchStyle::height, 8),
                        size("Sill", &ArchStyle::sill, 0)});
        return options;
    }

    void draw(Painter& painter) const override {
        if (!pointer_ || press_) {
            return;
        }
        try {
            const Arch arch = arch_at(*pointer_);
            const std::vector<Vec2> outline = arch.outline();
            for (std::size_t i = 1; i < outline.size(); ++i) {
                painter.line({outline[i - 1], outline[i]}, {colors::hovered, 2});
            }
            painter.label(lerp(outline[0], outline[2], 0.5),
                          fmt::format("{} to {}", format_length(arch.heights.low),
                                      format_length(arch.heights.high)),
                          colors::hovered, {0, -30});
        } catch (const Refusal&) {
            painter.dot(snapped(context(), pointer_->at, pointer_->shift), 7, colors::hovered);
        }
    }

private:
    /// A thick wall has two faces near the pointer, and only the one that a room looks at will do.
    [[nodiscard]] Arch arch_at(const Pointer& pointer) const {
        const SideIndex side = facing_side_near(context(), pointer.at);
        if (side == SideIndex::none) {
            throw Refusal("Click a wall, or drag across open ground.");
        }
        return arch_through(settled(), side, pointer.at, snap_step(context(), pointer.shift) / 4,
                            context().layers.level, style_);
    }

    [[nodiscard]] Arch arch_over(Segment span) const {
        constexpr double depth = 16;
        const Vec2 middle = lerp(span.a, span.b, 0.5);
        const SectorIndex sector =
            sector_on_layer(settled().map(), settled().topology(), context().layers.active, middle);
        if (sector == SectorIndex::none || span.a == span.b) {
            throw Refusal("Drag across a sector, from one foot of the arch to the other.");
        }
        const Range room = shown_storey(settled(), sector, middle, context().layers.level).heights;
        const double wanted = std::max(style_.height, 56 + length(span) / 2);
        const bool is_outdoors = settled().sector(sector).ceiling.material == sky_material;
        const Vec2 forward = left_of(normalized(span.b - span.a)) * (depth / 2);
        return {
            {span.a + forward, span.b + forward},
            depth,
            style_.shape,
            {room.low + 40, room.low + (is_outdoors ? wanted : std::min(wanted, room.size() - 8))}};
    }

    Build build() override {
        const Arch arch = span_ ? arch_over(*span_) : arch_at(clicked_);
        is_niche_ = arch.is_niche;
        const std::string name = style_.sill > 0 ? "Cut a window" : "Cut a doorway";
        const SectorIndex room =
            span_ ? SectorIndex::none
                  : settled().side(facing_side_near(context(), clicked_.at)).sector;
        return {span_ ? "Build an arch" : name, reach_of(arch.outline()),
                [arch, make = span_ ? span_arch : cut_arch,
                 layer = span_ ? context().layers.active : settled().sector(room).layer](Map& map) {
                    return make(map, layer, arch);
                }};
    }

    ArchStyle& style_;
    std::optional<Pointer> pointer_;
    std::optional<Pointer> press_;
    Pointer clicked_;
    std::optional<Segment> span_;
    bool is_niche_ = false;
};

} // namespace

std::unique_ptr<Tool> make_arch_tool(EditorContext& context) {
    return std::make_unique<ArchTool>(context);
}

} // namespace lintel::edit
