// Builds an arch from narrow sectors, each with a ceiling or a slab that slopes along the curve.
#include "document/edits/arches.hpp"

#include "core/angle.hpp"
#include "document/edits/connect.hpp"
#include "document/edits/curves.hpp"
#include "document/edits/draw.hpp"
#include "document/edits/heights.hpp"
#include "document/edits/slabs.hpp"

namespace lintel::edit {
namespace {

constexpr double thickest_wall = 256;
constexpr double niche_depth = 8;

/// Points of the curve: how far across, from 0 to 1, and how high.
std::vector<Vec2> profile_of(const Arch& arch) {
    constexpr int half_strips = 4;
    if (arch.shape == ArchShape::flat) {
        return {{0, arch.heights.high}, {1, arch.heights.high}};
    }
    const bool is_round = arch.shape == ArchShape::round;
    const Vec2 crown = direction_of(is_round ? 90 : 60);
    const double radius = is_round ? 0.5 : 1;
    const double curved = std::min(radius * crown.y * length(arch.span), arch.heights.size());
    std::vector<Vec2> profile(2 * half_strips + 1);
    for (int i = 0; i <= half_strips; ++i) {
        const Vec2 on_circle = direction_of(angle_of(crown) * i / half_strips);
        const Vec2 point{radius * (1 - on_circle.x),
                         arch.heights.high - curved * (1 - on_circle.y / crown.y)};
        profile[slot(i)] = point;
        profile[slot(2 * half_strips - i)] = {1 - point.x, point.y};
    }
    return profile;
}

struct ArchStrip {
    std::vector<Vec2> outline;
    MapFlat soffit;
};

std::vector<ArchStrip> strips_of(const Arch& arch) {
    const std::vector<Vec2> profile = profile_of(arch);
    const Vec2 ahead = normalized(arch.span.b - arch.span.a);
    const Vec2 deep = left_of(ahead) * -arch.depth;
    const auto point_at = [&](std::size_t i) {
        const bool is_end = i == 0 || i + 1 == profile.size();
        const double along = profile[i].x * length(arch.span);
        return arch.span.a + ahead * (is_end ? along : std::round(along * 16) / 16);
    };
    std::vector<ArchStrip> strips;
    for (std::size_t i = 1; i < profile.size(); ++i) {
        const Vec2 a = point_at(i - 1);
        const Vec2 b = point_at(i);
        const Vec2 slope = ahead * ((profile[i].y - profile[i - 1].y) / length(b - a));
        MapFlat soffit{.z = tidy(profile[i - 1].y),
                       .slope = {tidy(slope.x) + 0.0, tidy(slope.y) + 0.0}};
        soffit.pivot = soffit.slope == Vec2{} ? std::nullopt : std::optional(tidy(a));
        strips.push_back({{tidy(a), tidy(a + deep), tidy(b + deep), tidy(b), tidy(a)}, soffit});
    }
    return strips;
}

/// Takes the space between `sill` and `soffit` out of the sector's floor, slabs and ceiling.
void carve(Map& map, SectorId id, const MapFlat& sill, const MapFlat& soffit, double crown) {
    MapSector& sector = sector_in(map, id);
    pin_slopes(map, sector);
    pin_slab_slopes(map, sector);
    const Vec2 middle = middle_of(trace_sides(map, sector));
    const auto height_of = [&](const MapFlat& flat) {
        return height_at(map, sector, flat, middle);
    };
    std::vector<MapSlab> slabs;
    if (height_of(sector.floor) > crown) {
        slabs.push_back({.sector = id, .bottom = soffit, .top = sector.floor});
    }
    for (const MapSlab& slab : slabs_of(map, id)) {
        if (!slab.solid || height_of(slab.top) <= sill.z || height_of(slab.bottom) >= crown) {
            slabs.push_back(slab);
            continue;
        }
        if (height_of(slab.bottom) < sill.z) {
            slabs.emplace_back(slab).top = sill;
        }
        if (height_of(slab.top) > crown) {
            slabs.emplace_back(slab).bottom = soffit;
        }
    }
    if (height_of(sector.floor) > sill.z) {
        sector.floor = sill;
    }
    if (sector.ceiling.material == sky_material) {
        make_headroom(sector, crown);
    } else if (height_of(sector.ceiling) < crown) {
        if (height_of(sector.ceiling) < sill.z) {
            slabs.push_back({.sector = id, .bottom = sector.ceiling, .top = sill});
        }
        sector.ceiling = soffit;
    }
    std::erase_if(map.slabs, [&](const MapSlab& slab) { return slab.sector == id; });
    for (MapSlab& slab : slabs) {
        insert_slab(map, std::move(slab));
    }
}

/// Draws the strips, and visits their sectors, each with its strip's soffit.
std::set<SectorId> draw_strips(Map& map, const std::string& layer, const Arch& arch,
                               FunctionRef<void(MapSector&, const MapFlat&)> visit) {
    if (length(arch.span) < 8 || arch.heights.size() < 8) {
        throw Refusal("An arch must be at least 8 wide and 8 high.");
    }
    const std::vector<ArchStrip> strips = strips_of(arch);
    std::vector<std::vector<Vec2>> outlines;
    std::ranges::transform(strips, std::back_inserter(outlines), &ArchStrip::outline);
    draw_loops(map, layer, outlines);
    std::set<SectorId> made;
    for (const ArchStrip& strip : strips) {
        for (const SectorId id : sectors_inside(map, layer, strip.outline)) {
            MapFlat soffit = strip.soffit;
            MapSector& sector = sector_in(map, id);
            soffit.material =
                sector.material == no_material ? sector.floor.material : sector.material;
            visit(sector, soffit);
            made.insert(id);
        }
    }
    return made;
}

/// The storey that is open at this height, if any.
std::optional<Storey> open_storey(const Plan& plan, SectorIndex sector, Vec2 at, double z) {
    for (const Storey& storey : storeys_in(plan, sector, at)) {
        if (storey.heights.low <= z && z < storey.heights.high) {
            return storey;
        }
    }
    return std::nullopt;
}

struct FarRoom {
    double distance = 0;
    Storey storey;
};

/// The first sector that a line into the wall finds open at z.
std::optional<FarRoom> room_behind(const Plan& plan, const std::string& layer, Vec2 from,
                                   Vec2 inward, double z) {
    const Segment probe{from - inward, from + inward * thickest_wall};
    std::optional<FarRoom> nearest;
    for (int i = 0; i < count_of(plan.map().sectors); ++i) {
        const SectorIndex index{i};
        if (!meet(plan.bounds(index), box_around(probe)) || plan.sector(index).layer != layer) {
            continue;
        }
        for (const TopologySide& side : plan.topology().sides_of(index)) {
            const auto [a, b] = side.segment;
            const double entering = cross(b - a, inward);
            if (entering <= 0 || meeting_of(probe, side.segment) == Meeting::apart) {
                continue;
            }
            const double distance = cross(b - a, a - from) / entering;
            const std::optional<Storey> storey =
                open_storey(plan, index, from + inward * (distance + 1.0 / 16), z);
            if (storey && distance > -0.5 && (!nearest || distance < nearest->distance)) {
                nearest = {distance, *storey};
            }
        }
    }
    return nearest;
}

} // namespace

std::vector<Vec2> Arch::outline() const {
    const Vec2 deep = left_of(normalized(span.b - span.a)) * -depth;
    return {span.a, span.a + deep, span.b + deep, span.b, span.a};
}

Arch arch_through(const Plan& plan, SideIndex side, Vec2 near, double step, ShownLevel level,
                  const ArchStyle& style) {
    const TopologySide& wall = plan.side(side);
    const MapSector& room = plan.sector(wall.sector);
    if (plan.portal(side) != nullptr || length(wall.segment) < 8) {
        throw Refusal("An arch needs a plain wall, at least 8 wide.");
    }
    // Other arches cut a wall into pieces, so a short piece does not limit the width.
    const Vec2 ahead = normalized(wall.segment.b - wall.segment.a);
    const Vec2 centre = nearest_point(wall.segment, near);
    const Segment span =
        length(wall.segment) >= style.width
            ? opening_in(wall.segment, style.width, near, step)
            : Segment{centre - ahead * (style.width / 2), centre + ahead * (style.width / 2)};
    const Vec2 middle = lerp(span.a, span.b, 0.5);
    const Storey storey = shown_storey(plan, wall.sector, middle, level);
    const double floor = std::max(storey.heights.low, level.value_or(ground_level));
    const double waist = floor + style.sill + std::min(style.height / 2, 32.0);
    const std::optional<FarRoom> far =
        room_behind(plan, room.layer, middle + ahead / 64, -left_of(ahead), waist);
    if (far && far->distance < 0.5) {
        throw Refusal("That is open already. Drag along it to build an arch over it.");
    }
    const double sill =
        std::max(storey.heights.low, far ? far->storey.heights.low : floor) + style.sill;
    return {span,
            far ? tidy(far->distance) : niche_depth,
            style.shape,
            {sill, sill + style.height},
            style.sill > 0 ? "" : room.floor.material,
            !far};
}

std::set<SectorId> cut_arch(Map& map, const std::string& layer, const Arch& arch) {
    const Topology before(map);
    const std::vector<MapSector> old = map.sectors;
    return draw_strips(map, layer, arch, [&](MapSector& sector, const MapFlat& soffit) {
        const MapFlat sill{arch.heights.low,
                           arch.floor_material.empty() ? soffit.material : arch.floor_material};
        const std::vector<SectorIndex> under =
            before.sectors_at(roomiest_point(trace_sides(map, sector)));
        const bool was_void = std::ranges::none_of(
            under, [&](SectorIndex index) { return old[slot(index)].layer == layer; });
        const bool is_shut = sector.floor.z >= sector.ceiling.z &&
                             sector.ceiling.material != sky_material &&
                             slabs_of(map, sector.id).empty();
        if (was_void || is_shut) {
            sector.floor = sill;
            sector.ceiling = soffit;
        } else {
            carve(map, sector.id, sill, soffit, arch.heights.high);
        }
    });
}

std::set<SectorId> span_arch(Map& map, const std::string& layer, const Arch& arch) {
    constexpr double over_the_crown = 16;
    return draw_strips(map, layer, arch, [&](MapSector& sector, const MapFlat& soffit) {
        const double top = arch.heights.high + over_the_crown;
        if (sector.ceiling.material == sky_material || !slabs_of(map, sector.id).empty()) {
            make_headroom(sector, top);
            insert_slab(map,
                        {.sector = sector.id, .bottom = soffit, .top = {top, soffit.material}});
        } else {
            sector.ceiling = soffit;
        }
    });
}

} // namespace lintel::edit
