// The plan's lowest layer: floors, the grid, walls and vertices. It is kept as a picture. A pan
// scrolls that, and an edit redraws only the part that it has changed.
#pragma once

#include "document/excerpt.hpp"
#include "views/layers.hpp"
#include "views/painter.hpp"

namespace lintel::edit {

/// What the floors are coloured by.
enum class Shading : std::uint8_t { materials, height, light };

/// The map that the plan shows: a whole one, with a part replaced during a gesture.
struct ShownPlan {
    PlanPtr whole;
    std::optional<Sketch> sketch;
};

struct ShownSector {
    const Plan* plan = nullptr;
    SectorIndex index{};
    SectorId id{};
};

/// Those whose bounds meet the box, by id.
std::vector<ShownSector> sectors_shown(const ShownPlan& shown, const Layers& layers,
                                       const Box& box);

struct GroundStyle {
    Layers layers;
    double grid = 32;
    bool has_bold_vertices = false;
    Shading shading = Shading::materials;
    std::pair<double, double> heights; ///< The lowest floor and the highest, when shading by those.
    std::shared_ptr<const Materials> materials;

    friend bool operator==(const GroundStyle&, const GroundStyle&) = default;
};

/// The floor that the plan shows in a sector: its own, or a slab's top.
const MapSlab* shown_slab(const Plan& plan, SectorIndex sector, ShownLevel level);

/// From blue at 0 to red at 1.
Pixel height_color(double fraction);

class PlanGround {
public:
    /// Fills the painter's view.
    void draw(Painter& painter, const ShownPlan& shown, const GroundStyle& style);

    /// How many pixels the last call drew afresh.
    [[nodiscard]] std::size_t pixels_drawn() const { return pixels_drawn_; }

private:
    void scroll(int right, int down);
    void redraw(Rect rect);

    Image image_;
    Camera camera_;
    ShownPlan shown_;
    GroundStyle style_;
    std::size_t pixels_drawn_ = 0;
};

/// `to_sectors` takes the view's coordinates to the sectors'.
void draw_floors(Painter& painter, const Plan& plan, std::span<const SectorIndex> sectors,
                 const Transform& to_sectors, double opacity);

} // namespace lintel::edit
