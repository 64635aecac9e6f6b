// Grades, slopes and roofs sectors.
#include "document/edits/heights.hpp"

#include "core/angle.hpp"
#include "document/edits/connect_flats.hpp"
#include "document/edits/slabs.hpp"
#include "map/storeys.hpp"

namespace lintel::edit {
namespace {

constexpr double roof_thickness = 8;

double clamped_height(double z) {
    return std::clamp(tidy(z), -max_coordinate, max_coordinate);
}

/// For each of the sectors that can be reached from `first` through the others, the fewest walls
/// to cross.
std::map<SectorId, int> crossings_from(const Plan& plan, const std::set<SectorId>& sectors,
                                       SectorId first,
                                       FunctionRef<bool(SectorId, SectorId)> may_cross) {
    std::map<SectorId, int> crossings{{first, 0}};
    std::vector<SectorId> reached{first};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const SectorId from = reached[next];
        for (const TopologySide& side : plan.topology().sides_of(plan.topology().find(from))) {
            const SideIndex back = plan.back(plan.index_of(side));
            const SectorId id = back == SideIndex::none ? from : plan.ref(back).sector;
            if (sectors.contains(id) && may_cross(from, id) &&
                crossings.emplace(id, crossings.at(from) + 1).second) {
                reached.push_back(id);
            }
        }
    }
    return crossings;
}

void require_room(const Map& map, const MapSector& sector) {
    for (const TopologySide& side : trace_sides(map, sector)) {
        if (height_at(map, sector, sector.floor, side.segment.a) >
            height_at(map, sector, sector.ceiling, side.segment.a) + 1.0 / 16) {
            throw Refusal("That would push a floor through its ceiling.");
        }
    }
}

void lay_on(MapFlat& flat, Vec2 pivot, double z, Vec2 slope) {
    if (std::max(std::abs(slope.x), std::abs(slope.y)) > slope_range.high) {
        throw Refusal("That would make a slope too steep.");
    }
    flat.z = clamped_height(z);
    flat.slope = {tidy(slope.x) + 0.0, tidy(slope.y) + 0.0};
    flat.pivot = flat.slope == Vec2{} ? std::nullopt : std::optional(tidy(pivot));
}

/// The stretches of an endless line that are inside the sector.
std::vector<Segment> chords_of(const Map& map, const MapSector& sector, Segment line) {
    const std::vector<TopologySide> sides = trace_sides(map, sector);
    const Vec2 ahead = normalized(line.b - line.a);
    std::vector<double> stops;
    for (const TopologySide& side : sides) {
        const double a = cross(ahead, side.segment.a - line.a);
        const double b = cross(ahead, side.segment.b - line.a);
        if (!side.is_free_standing() && (a > 0) != (b > 0)) {
            stops.push_back(dot(ahead, lerp(side.segment.a, side.segment.b, a / (a - b)) - line.a));
        }
    }
    std::ranges::sort(stops);
    std::vector<Segment> chords;
    for (std::size_t i = 1; i < stops.size(); i += 2) {
        if (stops[i] - stops[i - 1] > 1.0 / 16) {
            chords.push_back(
                {tidy(line.a + ahead * stops[i - 1]), tidy(line.a + ahead * stops[i])});
        }
    }
    return chords;
}

/// Adds the new pieces to `sectors`.
void cut_across(Map& map, std::set<SectorId>& sectors, Segment line) {
    std::map<std::string, std::vector<Segment>> by_layer;
    for (const SectorId id : sectors) {
        const MapSector& sector = sector_in(map, id);
        std::ranges::copy(chords_of(map, sector, line), std::back_inserter(by_layer[sector.layer]));
    }
    std::set<SectorId> old;
    std::ranges::transform(map.sectors, std::inserter(old, old.end()), &MapSector::id);
    for (const auto& [layer, lines] : by_layer) {
        if (!lines.empty()) {
            cut_along(map, layer, lines);
        }
    }
    for (const MapSector& sector : map.sectors) {
        if (!old.contains(sector.id)) {
            sectors.insert(sector.id);
        }
    }
}

/// The top of a wall: its highest slab's, or else its floor.
MapFlat& uppermost_floor(Map& map, MapSector& sector) {
    MapFlat* top = &sector.floor;
    for (MapSlab& slab : slabs_of(map, sector.id)) {
        top = slab.solid && slab.top.z > top->z ? &slab.top : top;
    }
    return *top;
}

double default_eaves(Map& map, const std::set<SectorId>& sectors) {
    constexpr double least_height = 96;
    double eaves = -max_coordinate;
    double ground = max_coordinate;
    for (const SectorId id : sectors) {
        MapSector& sector = sector_in(map, id);
        const bool is_outdoors = sector.ceiling.material == sky_material;
        eaves = std::max(eaves, is_outdoors ? uppermost_floor(map, sector).z : sector.ceiling.z);
        ground = std::min(ground, sector.floor.z);
    }
    return std::max(eaves, ground + least_height);
}

} // namespace

void set_floor_keeping_courses(Map& map, SectorId sector, double z) {
    MapSector& own = sector_in(map, sector);
    const double rise = (clamped_height(z) - own.floor.z) / own.texture_scale;
    own.floor.z = clamped_height(z);
    std::set<SideRef> sides;
    for (const TopologySide& side : trace_sides(map, own)) {
        sides.insert({sector, side.wall});
    }
    restyle(map, sides, [&](MapSide& side) {
        for (MapWallTexture& texture : side.parts) {
            if (texture.anchor == Anchor::floor) {
                texture.offset.y = tidy(std::fmod(texture.offset.y - rise, max_coordinate)) + 0.0;
            }
        }
    });
}

void make_headroom(MapSector& sector, double z) {
    if (sector.ceiling.z < z) {
        sector.ceiling.z = clamped_height(z);
    }
}

double graded_value(const MapSector& sector, Graded what) {
    if (what == Graded::light) {
        return sector.light;
    }
    return what == Graded::floor ? sector.floor.z : sector.ceiling.z;
}

std::map<SectorId, double> fractions_between(const Plan& plan, const std::set<SectorId>& sectors,
                                             SectorId first, SectorId last) {
    // The ends of a spiral touch each other and its post, so the way that one walks is tried first.
    constexpr double highest_step = 24;
    bool is_walked = true;
    const auto may_cross = [&](SectorId a, SectorId b) {
        const double step =
            find_sector(plan.map(), a)->floor.z - find_sector(plan.map(), b)->floor.z;
        return !is_walked ||
               (std::abs(step) <= highest_step && std::minmax(a, b) != std::minmax(first, last));
    };
    is_walked = crossings_from(plan, sectors, first, may_cross).contains(last);
    const std::map<SectorId, int> from_first = crossings_from(plan, sectors, first, may_cross);
    const std::map<SectorId, int> from_last = crossings_from(plan, sectors, last, may_cross);
    const auto middle = [&](SectorId id) {
        return centre_of(plan.bounds(plan.topology().find(id)));
    };
    std::map<SectorId, double> fractions;
    for (const SectorId id : sectors) {
        if (first != last && from_first.contains(last) && from_first.contains(id) &&
            from_last.contains(id)) {
            const int whole = from_first.at(last);
            fractions[id] = (from_first.at(id) - from_last.at(id) + whole) / (2.0 * whole);
        } else {
            fractions[id] = middle(first) == middle(last)
                                ? 0
                                : nearest_fraction({middle(first), middle(last)}, middle(id));
        }
    }
    return fractions;
}

void apply_gradient(Map& map, const std::map<SectorId, double>& fractions, Graded what,
                    Range ends) {
    for (const auto& [id, fraction] : fractions) {
        const double exact = std::lerp(ends.low, ends.high, fraction);
        const double value = fraction > 0 && fraction < 1 ? std::round(exact) : exact;
        if (what == Graded::floor) {
            set_floor_keeping_courses(map, id, value);
        } else if (what == Graded::ceiling) {
            sector_in(map, id).ceiling.z = clamped_height(value);
        } else {
            sector_in(map, id).light =
                static_cast<int>(std::clamp(value, light_range.low, light_range.high));
        }
        if (const MapSector& sector = sector_in(map, id);
            what != Graded::light && sector.ceiling.z < sector.floor.z) {
            throw Refusal("That would push a floor through its ceiling.");
        }
    }
}

double Incline::degrees() const {
    return std::copysign(angle_of({length(line), std::abs(to - from)}), to - from);
}

const MapFlat* sloped_flat(const Map& map, const MapSector& sector, Sloped what) {
    if (what != Sloped::slab) {
        return what == Sloped::floor ? &sector.floor : &sector.ceiling;
    }
    const std::span<const MapSlab> slabs = slabs_of(map, sector.id);
    return slabs.empty() ? nullptr : &std::ranges::max_element(slabs, {}, [](const MapSlab& slab) {
                                          return slab.top.z;
                                      })->top;
}

void slope_sectors(Map& map, const std::set<SectorId>& sectors, Sloped what,
                   const Incline& incline) {
    const Vec2 along = incline.line.b - incline.line.a;
    if (along == Vec2{}) {
        throw Refusal("A slope needs two points.");
    }
    const Vec2 slope = along * ((incline.to - incline.from) / dot(along, along));
    for (const SectorId id : sectors) {
        MapSector& sector = sector_in(map, id);
        const MapFlat* const flat = sloped_flat(map, sector, what);
        if (flat == nullptr) {
            throw Refusal(fmt::format("Sector {} has no slab.", number_of(id)));
        }
        if (what != Sloped::slab) {
            lay_on(what == Sloped::floor ? sector.floor : sector.ceiling, incline.line.a,
                   incline.from, slope);
            require_room(map, sector);
        }
        for (MapSlab& slab : slabs_of(map, id)) {
            if (&slab.top == flat) {
                lay_on(slab.bottom, incline.line.a, incline.from - (slab.top.z - slab.bottom.z),
                       slope);
                lay_on(slab.top, incline.line.a, incline.from, slope);
            }
        }
    }
}

std::set<SectorId> add_roof(Map& map, std::set<SectorId> sectors, const Roof& roof) {
    constexpr double sky_room = 32;
    if (sectors.empty() || roof.ridge.a == roof.ridge.b) {
        throw Refusal("A roof needs some sectors, and a line for its ridge.");
    }
    const double eaves = roof.eaves ? *roof.eaves : default_eaves(map, sectors);
    cut_across(map, sectors, roof.ridge);

    const Vec2 aside = left_of(normalized(roof.ridge.b - roof.ridge.a));
    double reach = 0;
    for (const SectorId id : sectors) {
        for (const TopologySide& side : trace_sides(map, sector_in(map, id))) {
            reach = std::max(reach, std::abs(dot(aside, side.segment.a - roof.ridge.a)));
        }
    }
    const double pitch = direction_of(roof.degrees).y / direction_of(roof.degrees).x;
    for (const SectorId id : sectors) {
        MapSector& sector = sector_in(map, id);
        const Vec2 down =
            aside *
            std::copysign(1.0, dot(aside, roomiest_point(trace_sides(map, sector)) - roof.ridge.a));
        const auto lay = [&](MapFlat& flat, double above) {
            lay_on(flat, roof.ridge.a + down * reach, eaves + above, down * -pitch);
        };
        if (sector.ceiling.material != sky_material) {
            lay(sector.ceiling, 0);
            continue;
        }
        if (MapFlat& top = uppermost_floor(map, sector); top.z == eaves) {
            lay(top, 0);
        }
        make_headroom(sector, std::ceil(eaves + pitch * reach) + roof_thickness + sky_room);
        MapSlab slab{
            .sector = id, .bottom = {0, "wood"}, .top = {0, "terracotta"}, .material = "wood_dark"};
        lay(slab.bottom, 0);
        lay(slab.top, roof_thickness);
        insert_slab(map, std::move(slab));
    }
    return sectors;
}

} // namespace lintel::edit
