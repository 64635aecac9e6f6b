// Gives each piece of a sector its slabs. A swimmable 3D floor becomes water on whatever it rests
// on, and one that cannot be water becomes a slab that is not solid.
#include "doom/slabs.hpp"

#include "doom/convert.hpp"
#include "doom/slopes.hpp"

#include <algorithm>
#include <set>

namespace lintel {
namespace {

class SlabMaker {
public:
    SlabMaker(const DoomMap& doom, const Layout& layout, TextureImporter& textures, Map& map,
              const Report& report)
        : doom_(doom), layout_(layout), textures_(textures), map_(map), report_(report) {}

    SlabSources run(const ExtraFloors& extra) && {
        for (MapSector& sector : map_.sectors) {
            face_ = number_of(sector.id) - 1;
            const auto found = extra.by_sector.find(layout_.sector_by_face[slot(face_)]);
            if (found == extra.by_sector.end()) {
                continue;
            }
            if (map_.slabs.size() + found->second.size() > max_imported_slabs) {
                report_.warn(0, "{}: its 3D floors pass the limit of {}; left out the rest",
                             doom_.name, max_imported_slabs);
                break;
            }
            fill(sector, extra, found->second);
        }
        return std::move(sources_);
    }

private:
    static constexpr double slack = 1.0 / 128;

    void fill(MapSector& sector, const ExtraFloors& extra, std::span<const int> indices) {
        corners_ = outline_of(layout_, face_);
        surrounding_.clear();
        supports_.clear();
        for (const int index : indices) {
            if (extra.floors[slot(index)].kind != ExtraFloor::Kind::swimmable) {
                add_slab(sector, extra.floors[slot(index)]);
            }
        }
        // Each entry becomes the highest slab that starts no higher than itself.
        for (auto entry = supports_.begin(), below = entry; entry != supports_.end();
             below = entry++) {
            entry->second = std::max(entry->second, below->second);
        }
        for (const int index : indices) {
            const ExtraFloor& floor = extra.floors[slot(index)];
            if (floor.kind == ExtraFloor::Kind::swimmable && !add_water(sector, floor)) {
                if (dry_lines_.insert(floor.line).second) {
                    report_.warn(0,
                                 "{}: line {}: its water slopes or has air under it; made it a "
                                 "slab that is not solid",
                                 doom_.name, floor.line);
                }
                add_slab(sector, floor);
            }
        }
    }

    /// The texture that covers most of that part of the walls which face the piece from outside.
    const std::string& surrounding_texture(WallPart part) {
        const auto [entry, is_new] = surrounding_.try_emplace(part, no_texture);
        if (!is_new) {
            return entry->second;
        }
        std::map<std::string, double> lengths;
        for (const HalfEdge half : layout_.faces.faces[slot(face_)].half_edges()) {
            const int side = sidedef_of(doom_, edge_of(layout_.plan, half).uses[0], twin_of(half));
            if (side != no_sidedef) {
                lengths[doom_.sides[slot(side)].parts[slot(part)].texture] +=
                    length(segment_of(layout_.plan, half));
            }
        }
        lengths[std::string(no_texture)] = 0;
        return entry->second = std::ranges::max_element(lengths, {}, [](const auto& each) {
                                   return each.second;
                               })->first;
    }

    std::string edge_material(const ExtraFloor& floor, const MapSlab& slab) {
        const Sidedef& side = doom_.sides[slot(doom_.lines[slot(floor.line)].front)];
        const std::string& texture = floor.edges == WallPart::middle
                                         ? side.parts[slot(WallPart::middle)].texture
                                         : surrounding_texture(floor.edges);
        if (texture == no_texture) {
            return slab.top.material;
        }
        return textures_.material_for(texture,
                                      texture == sky_flat ? TextureUse::flat : TextureUse::wall);
    }

    void dress(const ExtraFloor& floor, MapSlab& slab) {
        const bool is_plain = floor.is_fog || floor.alpha == 0;
        const auto face = [&](const DoomFlat& from) {
            return is_plain ? convert_flat(from, "") : convert_flat(from, textures_);
        };
        slab.bottom = face(floor.bottom);
        slab.top = face(floor.top);
        if (is_plain) {
            slab.material = slab.bottom.material = slab.top.material =
                textures_.plain(doom_.sectors[slot(floor.control)].fade_color, floor.alpha);
            return;
        }
        slab.material = edge_material(floor, slab);
        const std::array materials{&slab.material, &slab.bottom.material, &slab.top.material};
        for (std::string* const material : materials) {
            // Only an opaque, solid slab can show the sky.
            const bool is_hidden = *material == sky_material && (floor.alpha < 255 || !slab.solid);
            *material =
                is_hidden ? textures_.plain(0, 0) : textures_.translucent(*material, floor.alpha);
        }
    }

    void add_slab(const MapSector& sector, const ExtraFloor& floor) {
        const bool is_solid = floor.kind == ExtraFloor::Kind::solid;
        const Range thickness = gap_between(floor.bottom, floor.top, corners_);
        const bool is_inside_out = thickness.low < -slack && thickness.high < -thickness.low;
        if (is_inside_out || (!is_solid && floor.alpha == 0)) {
            return;
        }
        MapSlab slab{.sector = sector.id, .solid = is_solid};
        dress(floor, slab);
        const auto height = [&](const MapFlat& flat, Vec2 p) {
            return height_at(map_, sector, flat, p);
        };
        double overlap = 0; // What a cut's rounding, or a limit, has left of a crossing.
        for (const Vec2 corner : corners_) {
            overlap = std::max(overlap, height(slab.bottom, corner) - height(slab.top, corner));
        }
        slab.bottom.z -= overlap > slack ? overlap : 0;
        if (slab.bottom.z < -max_coordinate) {
            slab.bottom = slab.top;
        }
        if (is_solid && floor.light != ExtraFloor::LightBelow::unchanged) {
            slab.light = floor.light == ExtraFloor::LightBelow::sector
                             ? sector.light
                             : std::clamp(doom_.sectors[slot(floor.control)].light, 0, max_light);
        }
        if (is_solid) {
            const Vec2 middle = centre_of(box_of(corners_));
            const Support own{height(slab.top, middle), map_.slabs.size()};
            Support& support = supports_.emplace(height(slab.bottom, middle), own).first->second;
            support = std::max(support, own);
        }
        map_.slabs.push_back(std::move(slab));
        sources_.push_back(&floor);
    }

    WaterSettings water_of(const ExtraFloor& floor) {
        constexpr Range clarities{24, 256};
        WaterSettings water{.z = floor.top.z};
        const Pixel fade = doom_.sectors[slot(floor.control)].fade_color;
        water.color =
            fade != 0 ? fade : textures_.color_of(floor.top.mapping.texture).value_or(water.color);
        water.clarity = std::round(clarities.high - clarities.size() * floor.alpha / 255);
        return water;
    }

    /// False if it cannot be water.
    bool add_water(MapSector& sector, const ExtraFloor& floor) {
        constexpr double most_air = 16; // Less than this under it is filled too.
        if (floor.top.slope != Vec2{}) {
            return false;
        }
        const DoomSector& own = doom_.sectors[slot(layout_.sector_by_face[slot(face_)])];
        const double bottom = height_of(floor.bottom, centre_of(box_of(corners_)));
        const DoomFlat* bed = &own.floor;
        std::optional<WaterSettings>* water = &sector.water;
        if (const auto above = supports_.upper_bound(bottom + slack); above != supports_.begin()) {
            const std::size_t slab = std::prev(above)->second.second;
            if (gap_between(own.floor, sources_[slab]->top, corners_).high > 0) {
                bed = &sources_[slab]->top;
                water = &map_.slabs[slab].water;
            }
        }
        const bool is_on_water = *water && (*water)->z + most_air > bottom;
        if (!is_on_water && gap_between(*bed, floor.bottom, corners_).low >= most_air) {
            return false;
        }
        const bool is_buried = gap_between(*bed, floor.top, corners_).high <= 0;
        if (!is_buried && (!*water || (*water)->z < floor.top.z)) {
            *water = water_of(floor);
        }
        return true;
    }

    using Support = std::pair<double, std::size_t>; ///< A solid slab's top, and its index.

    const DoomMap& doom_;
    const Layout& layout_;
    TextureImporter& textures_;
    Map& map_;
    const Report& report_;
    SlabSources sources_;
    std::set<int> dry_lines_;

    // Of the piece that is being filled.
    int face_ = 0;
    std::vector<Vec2> corners_;
    std::map<WallPart, std::string> surrounding_;
    std::map<double, Support> supports_; ///< By the heights of their bottoms.
};

/// A piece of each Doom sector that a trigger can move.
std::map<int, SectorId> moving_sectors(const DoomMap& doom, const Layout& layout, const Map& map) {
    std::set<std::string> tags;
    std::set<std::string> by_hand;
    for (const MapTrigger& trigger : map.triggers) {
        if (moves_flats(trigger.action)) {
            trigger.target.empty() ? by_hand.insert(trigger.name) : tags.insert(trigger.target);
        }
    }
    std::set<int> doors;
    for (std::size_t i = 0; i < doom.lines.size(); ++i) {
        if (doom.lines[i].special != 0 && by_hand.contains(fmt::format("line_{}", i))) {
            doors.insert(doom.sector_of(doom.lines[i].back));
        }
    }
    std::map<int, SectorId> moving;
    for (const MapSector& sector : map.sectors) {
        const int number = layout.sector_by_face[slot(number_of(sector.id) - 1)];
        if (doors.contains(number) || std::ranges::any_of(sector.tags, [&](const std::string& tag) {
                return tags.contains(tag);
            })) {
            moving.emplace(number, sector.id);
        }
    }
    return moving;
}

} // namespace

SlabSources add_slabs(const DoomMap& doom, const Layout& layout, const ExtraFloors& extra,
                      TextureImporter& textures, Map& map, const Report& report) {
    return SlabMaker(doom, layout, textures, map, report).run(extra);
}

void follow_control_sectors(const DoomMap& doom, const Layout& layout, const ExtraFloors& extra,
                            const SlabSources& sources, Map& map, const Report& report) {
    if (extra.floors.empty()) {
        return;
    }
    const std::map<int, SectorId> moving = moving_sectors(doom, layout, map);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const auto control = moving.find(sources[i]->control);
        if (control != moving.end() && sources[i]->can_follow) {
            map.slabs[i].follows = control->second;
        }
    }
    for (const ExtraFloor& floor : extra.floors) {
        if (moving.contains(floor.control) &&
            (!floor.can_follow || floor.kind == ExtraFloor::Kind::swimmable)) {
            report.warn(0,
                        "{}: line {}: its 3D floor is water, a sheet or upside down, so it stays "
                        "still when sector {} moves",
                        doom.name, floor.line, floor.control);
        }
    }
}

} // namespace lintel
