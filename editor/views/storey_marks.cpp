// Hatches sectors that have slabs in one direction, and those with an open floor or ceiling in the
// other. Labels show only where the sector is large enough on the screen to hold them.
#include "views/storey_marks.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/connect_flats.hpp"
#include "document/edits/slabs.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

struct SectorNote {
    std::string text;
    Pixel color = 0;
};

void note_slabs(const Plan& plan, SectorIndex index, ShownLevel level,
                std::vector<SectorNote>& notes) {
    const std::span<const MapSlab* const> slabs = plan.storeys().slabs_in(index);
    const MapSlab* const underfoot =
        shown_storey(plan, index, middle_of(plan.topology().sides_of(index)), level).slab;
    if (level && underfoot != nullptr) {
        notes.push_back({"On slab " + format_length(underfoot->top.z), colors::slab});
    } else if (slabs.size() == 1) {
        notes.push_back({"Slab " + format_length(slabs.front()->top.z), colors::slab});
    } else if (!slabs.empty()) {
        notes.push_back({counted(slabs.size(), "slab"), colors::slab});
    }
}

void note_flat(const Map& map, const MapSector& sector, FlatSide flat,
               std::vector<SectorNote>& notes) {
    const std::string_view name = flat == FlatSide::floor ? "Floor" : "Ceiling";
    if (const MapFlatPortal* const portal = flat_portal_at(map, sector.id, flat)) {
        const FlatRef& far = portal->a.flat == flat ? portal->b : portal->a;
        const std::string place =
            far.sector == sector.id ? "itself" : std::to_string(number_of(far.sector));
        notes.push_back({fmt::format("{} {} {}", name,
                                     leads_from(*portal, {sector.id, flat}) ? "to" : "from", place),
                         colors::portal});
    } else if (sector.flat(flat).mirror) {
        notes.push_back({fmt::format("{} mirror", name), colors::mirror});
    }
}

/// The steepest of the sector's surfaces is marked. Returns its slope.
Vec2 note_slope(const Map& map, const MapSector& sector, std::vector<SectorNote>& notes) {
    std::pair<Vec2, std::string_view> steepest{sector.floor.slope, "Floor"};
    const auto consider = [&](Vec2 slope, std::string_view name) {
        steepest = dot(slope, slope) > dot(steepest.first, steepest.first) ? std::pair(slope, name)
                                                                           : steepest;
    };
    consider(sector.ceiling.slope, "Ceiling");
    for (const MapSlab& slab : slabs_of(map, sector.id)) {
        consider(slab.top.slope, "Slab");
    }
    if (steepest.first != Vec2{}) {
        notes.push_back({fmt::format("{} slopes {:.0f}°", steepest.second,
                                     angle_of({1, length(steepest.first)})),
                         colors::slope});
    }
    return steepest.first;
}

void note_shading(const Plan& plan, SectorIndex index, ShownLevel level, Shading shading,
                  std::vector<SectorNote>& notes) {
    const MapSector& sector = plan.sector(index);
    if (shading == Shading::light) {
        notes.push_back({std::to_string(sector.light), colors::wall});
    } else if (shading == Shading::height) {
        const MapSlab* const slab = shown_slab(plan, index, level);
        notes.push_back(
            {format_length(slab != nullptr ? slab->top.z : sector.floor.z), colors::wall});
    }
}

void draw_flat_link(Painter& painter, const Plan& plan, const Layers& layers,
                    const MapFlatPortal& portal) {
    const auto point_of = [&](const FlatRef& end) -> std::optional<Vec2> {
        const SectorIndex sector = plan.topology().find(end.sector);
        if (sector == SectorIndex::none || !layers.shows(plan.sector(sector)) ||
            plan.topology().sides_of(sector).empty()) {
            return std::nullopt;
        }
        return roomiest_point(plan.topology().sides_of(sector));
    };
    const std::optional<Vec2> from = point_of(portal.a);
    const std::optional<Vec2> to = point_of(portal.b);
    if (!from || !to || *from == *to) {
        return;
    }
    painter.dashes({*from, *to}, {colors::portal, 1, 0.65});
    if (portal.one_way) {
        const Vec2 half = normalized(*to - *from) * painter.camera().units_in(10);
        painter.arrow({lerp(*from, *to, 0.5) - half, lerp(*from, *to, 0.5) + half},
                      {colors::portal, 2.5});
    }
}

} // namespace

std::vector<Segment> outline_in_plan(const Plan& plan, SectorIndex sector) {
    const std::span<const TopologySide> sides = plan.topology().sides_of(sector);
    std::vector<Segment> outline(sides.size());
    std::ranges::transform(sides, outline.begin(), &TopologySide::segment);
    return outline;
}

void hatch_storeys(Painter& painter, const Plan& plan, SectorIndex index, bool is_active) {
    const MapSector& sector = plan.sector(index);
    std::vector<SectorNote> notes;
    note_flat(plan.map(), sector, FlatSide::ceiling, notes);
    note_flat(plan.map(), sector, FlatSide::floor, notes);
    if (!slabs_of(plan.map(), sector.id).empty()) {
        notes.push_back({"", colors::slab});
    }
    for (const SectorNote& note : notes) {
        painter.hatch(outline_in_plan(plan, index), note.color, is_active ? 0.55 : 0.2,
                      note.color == colors::slab ? 1 : -1);
    }
}

void label_sector(Painter& painter, const Plan& plan, SectorIndex index, const Layers& layers,
                  Shading shading) {
    constexpr double line_height = 19;
    const MapSector& sector = plan.sector(index);
    const Vec2 size =
        (plan.bounds(index).high - plan.bounds(index).low) / painter.camera().units_in(1);
    if (std::min(size.x, size.y) < 14 || sector.layer != layers.active) {
        return;
    }
    std::vector<SectorNote> notes;
    note_shading(plan, index, layers.level, shading, notes);
    const std::size_t brief = notes.size();
    note_flat(plan.map(), sector, FlatSide::ceiling, notes);
    if (!slabs_of(plan.map(), sector.id).empty()) {
        note_slabs(plan, index, layers.level, notes);
    }
    note_flat(plan.map(), sector, FlatSide::floor, notes);
    const Vec2 slope = note_slope(plan.map(), sector, notes);
    if (notes.empty()) {
        return;
    }

    // A ring or an L has much less room than its bounds.
    const std::span<const TopologySide> sides = plan.topology().sides_of(index);
    const Vec2 middle = roomiest_point(sides);
    double room = max_coordinate;
    for (const TopologySide& side : sides) {
        room = std::min(room, distance_to(side.segment, middle) / painter.camera().units_in(1));
    }
    if (size.x < 60 || 2 * room < line_height * count_of(notes) + 6) {
        notes.resize(room > 9 && size.x > 28 ? brief : 0);
    }
    for (int i = 0; i < count_of(notes); ++i) {
        painter.label(middle, notes[slot(i)].text, notes[slot(i)].color,
                      {0, (i - (count_of(notes) - 1) / 2.0) * line_height});
    }
    if (slope != Vec2{} && room > 4) {
        const Vec2 below{
            0,
            notes.empty() ? 0 : painter.camera().units_in(line_height * count_of(notes) / 2 + 14)};
        const Vec2 half = normalized(slope) * painter.camera().units_in(std::min(room, 12.0));
        painter.arrow({middle - below - half, middle - below + half}, {colors::slope, 1.5});
    }
}

void draw_flat_links(Painter& painter, const Plan& plan, const Layers& layers) {
    for (const MapFlatPortal& portal : plan.map().flat_portals) {
        draw_flat_link(painter, plan, layers, portal);
    }
    if (layers.level) {
        const Box view = painter.camera().in_view();
        painter.label({centre_of(view).x, view.high.y - painter.camera().units_in(16)},
                      "Storey: " + level_name(layers.level), colors::slab);
    }
}

} // namespace lintel::edit
