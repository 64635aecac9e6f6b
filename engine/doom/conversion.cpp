// Indexes a converted map by Doom's numbers.
#include "doom/conversion.hpp"

namespace lintel {
namespace {

std::vector<Segment> extents_of(const Map& map, const Topology& topology) {
    std::vector<Segment> extents;
    extents.reserve(map.sectors.size());
    for (int i = 0; i < count_of(map.sectors); ++i) {
        Box box = empty_box;
        for (const TopologySide& side : topology.sides_of(SectorIndex{i})) {
            box = box_around(box, side.segment.a);
        }
        extents.push_back({box.low, box.high});
    }
    return extents;
}

} // namespace

Conversion::Conversion(const ConversionSources& sources, const Topology& topology)
    : ConversionSources(sources), topology_(topology), extents_(extents_of(map, topology)),
      pieces_(doom.sectors.size()), lines_of_(doom.sectors.size()) {
    if (!map.slabs.empty()) {
        storeys_.emplace(map, topology);
    }
    for (const MapSlab& slab : map.slabs) {
        stacked_.insert(slab.sector);
    }
    for (const MapFlatPortal& portal : map.flat_portals) {
        stacked_.insert({portal.a.sector, portal.b.sector});
    }
    for (MapSector& sector : map.sectors) {
        pieces_[slot(source_of(sector))].push_back(&sector);
    }
    for (const Linedef& line : doom.lines) {
        if (line.front != no_sidedef && line.back != no_sidedef) {
            lines_of_[slot(doom.sector_of(line.front))].push_back(&line);
            lines_of_[slot(doom.sector_of(line.back))].push_back(&line);
        }
    }
}

std::span<MapSector* const> Conversion::pieces_of(int sector) const {
    return sector == no_sector ? std::span<MapSector* const>{} : pieces_[slot(sector)];
}

std::span<const int> Conversion::charged(std::span<const int> numbers) {
    steps_ += steps_ <= max_tag_steps ? numbers.size() : 0;
    return steps_ <= max_tag_steps ? numbers : numbers.first(0);
}

void Conversion::for_each_piece(int tag, FunctionRef<void(MapSector&)> visit) {
    if (tag == 0 && untagged_.empty()) {
        for (int i = 0; i < count_of(doom.sectors); ++i) {
            untagged_.insert(untagged_.end(), doom.sectors[slot(i)].tag == 0 ? 1 : 0, i);
        }
    }
    for (const int sector : tag == 0 ? charged(untagged_) : sectors_with(tag)) {
        steps_ += pieces_of(sector).size();
        for (MapSector* const piece : pieces_of(sector)) {
            visit(*piece);
        }
    }
}

void Conversion::for_each_side(int line, bool is_front, FunctionRef<void(MapSide&)> visit) {
    for (const std::size_t side :
         is_front ? line_sides[slot(line)].front : line_sides[slot(line)].back) {
        visit(map.sides[side]);
    }
}

void Conversion::add_tag(int sector, const std::string& tag) const {
    for (MapSector* const piece : pieces_of(sector)) {
        piece->tags.push_back(tag);
    }
}

std::string Conversion::own_tag(int sector) {
    std::string tag = fmt::format("sector_{}", sector);
    if (tags_.insert(tag).second) {
        add_tag(sector, tag);
    }
    return tag;
}

std::string Conversion::shared_tag(int tag) {
    std::string name = fmt::format("tag_{}", tag);
    for (const int sector :
         tags_.insert(name).second ? sectors_with(tag) : std::span<const int>{}) {
        add_tag(sector, name);
    }
    return name;
}

MapSector* Conversion::home_of(Vec2 at) const {
    MapSector* home = nullptr;
    extents_.for_each_in({at, at}, [&](std::size_t i) {
        MapSector& sector = map.sectors[i];
        const bool is_higher = home == nullptr || std::pair(sector.floor.z, sector.id) >
                                                      std::pair(home->floor.z, home->id);
        home = is_higher && holds(topology_.sides_of(static_cast<SectorIndex>(i)), at) ? &sector
                                                                                       : home;
    });
    return home;
}

double Conversion::height_of(const DoomThing& thing, const MapSector& home) const {
    const double floor = height_at(map, home, home.floor, thing.at);
    const double room = std::max(height_at(map, home, home.ceiling, thing.at) - floor, 0.0);
    return std::clamp(floor + std::clamp(thing.lift, 0.0, room), -max_coordinate, max_coordinate);
}

std::optional<double> Conversion::footing_of(const DoomThing& thing, const MapSector& home,
                                             double tall) const {
    const auto sector = static_cast<SectorIndex>(&home - map.sectors.data());
    if (!storeys_ || storeys_->slabs_in(sector).empty()) {
        return std::nullopt;
    }
    std::optional<double> rest;
    for (const Range room : storeys_->rooms_at(sector, thing.at)) {
        if (room.size() >= tall) {
            rest = std::clamp(room.low, -max_coordinate, max_coordinate);
            if (height_of(thing, home) < room.high) {
                break;
            }
        }
    }
    return rest;
}

std::string Conversion::add_marker(MapMarker marker) {
    std::string name = marker.name;
    if (markers_.insert(name).second) {
        map.markers.push_back(std::move(marker));
    }
    return name;
}

void Conversion::add_trigger(MapTrigger trigger) {
    if (map.triggers.size() < max_imported_triggers) {
        map.triggers.push_back(std::move(trigger));
    } else {
        steps_ = max_tag_steps + 1;
    }
}

bool Conversion::check_limits() const {
    if (steps_ > max_tag_steps) {
        report.error(0,
                     "{}: its specials pass the limit of {} triggers, or of {} uses of a tagged "
                     "sector, line or thing",
                     doom.name, max_imported_triggers, max_tag_steps);
    }
    return steps_ <= max_tag_steps;
}

} // namespace lintel
