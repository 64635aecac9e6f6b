// Decodes Sector_Set3DFloor, and the lines of Doom Legacy and EDGE that stand for it in Doom's
// format.
#include "doom/extra_floors.hpp"

#include "doom/slopes.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr int sector_set_3d_floor = 160; // Tag, type, flags, alpha, high byte of the tag.

// Added to the type, whose lowest two bits are its kind.
constexpr unsigned has_line_id_bit = 8;
constexpr unsigned inverts_sight_or_shots_bits = 16 | 32;

constexpr unsigned no_light_flag = 1;
constexpr unsigned light_inside_flag = 2;
constexpr unsigned fog_flag = 4;
constexpr unsigned thin_flag = 8;
constexpr unsigned upper_texture_flag = 16;
constexpr unsigned lower_texture_flag = 32;
constexpr unsigned additive_flag = 64;
constexpr unsigned reset_light_flag = 1024;

struct FloorForm {
    int special = 0;
    unsigned type = 0;
    unsigned flags = 0;
    int alpha = 0;
    int tag = 0;
};

constexpr auto doom_floor_forms = std::to_array<FloorForm>({
    {281, 1, 0, 255},  {300, 1, 1, 127}, {301, 2, 2, 127}, {302, 3, 6, 127}, {303, 3, 0, 0},
    {304, 2, 2, 255},  {305, 3, 2, 0},   {306, 1, 0, 0},   {400, 1, 0, 255}, {401, 1, 16, 255},
    {402, 1, 32, 255}, {403, 2, 2, 255}, {404, 2, 2, 204}, {405, 2, 2, 153}, {406, 2, 2, 102},
    {407, 2, 2, 51},   {408, 2, 2, 0},   {413, 1, 8, 255}, {414, 1, 8, 204}, {415, 1, 8, 153},
    {416, 1, 8, 102},  {417, 1, 8, 51},
});

std::optional<FloorForm> floor_form_of(const DoomMap& map, const Linedef& line) {
    if (map.specials == Specials::doom) {
        const auto row = std::ranges::find(doom_floor_forms, line.special, &FloorForm::special);
        if (row == doom_floor_forms.end()) {
            return std::nullopt;
        }
        return FloorForm{row->special, row->type, row->flags, row->alpha, line.id};
    }
    if (line.special != sector_set_3d_floor) {
        return std::nullopt;
    }
    const auto type = static_cast<unsigned>(line.args[1]);
    const bool has_high_byte =
        (type & has_line_id_bit) == 0 && line.args[0] < 256 && line.args[4] > 0;
    return FloorForm{line.special, type & ~has_line_id_bit, static_cast<unsigned>(line.args[2]),
                     std::clamp(line.args[3], 0, 255),
                     line.args[0] + (has_high_byte ? line.args[4] % 256 * 256 : 0)};
}

void apply_floor_flags(unsigned flags, ExtraFloor& floor) {
    if ((flags & (no_light_flag | light_inside_flag)) != 0) {
        floor.light = (flags & reset_light_flag) != 0 ? ExtraFloor::LightBelow::sector
                                                      : ExtraFloor::LightBelow::unchanged;
    }
    floor.is_fog = (flags & fog_flag) != 0;
    if ((flags & thin_flag) != 0) {
        floor.bottom = floor.top;
        floor.can_follow = false;
    }
    if ((flags & (upper_texture_flag | lower_texture_flag)) != 0) {
        floor.edges = (flags & upper_texture_flag) != 0 ? WallPart::upper : WallPart::lower;
    }
    if ((flags & additive_flag) != 0) { // What is behind it always shows.
        floor.alpha = (floor.alpha + 1) / 2;
    }
}

ExtraFloor decode_floor(const DoomMap& map, int line, const FloorForm& form, const Report& report) {
    using enum ExtraFloor::Kind;
    constexpr std::array kinds{passable, solid, swimmable, passable};
    const int control = map.sector_of(map.lines[slot(line)].front);
    const DoomSector& model = map.sectors[slot(control)];
    ExtraFloor floor{line, control, kinds[form.type % 4], model.floor, model.ceiling, form.alpha};
    if (form.type == 0) { // Vavoom's control sectors are upside down.
        return {line, control, solid, model.ceiling, model.floor, 255, floor.light, false, false};
    }
    apply_floor_flags(form.flags, floor);
    if ((form.type & inverts_sight_or_shots_bits) != 0) {
        report.note(0, "{}: line {}: its 3D floor stops shots only if it stops bodies", map.name,
                    line);
    }
    if (floor.kind == passable && floor.light == ExtraFloor::LightBelow::control) {
        report.note(0, "{}: line {}: its 3D floor is not solid, so it leaves the light as it is",
                    map.name, line);
    }
    return floor;
}

/// Gathers the cuts of one face.
class CrossingCutter {
public:
    CrossingCutter(const FaceFinder& finder, const Layout& layout, int face,
                   std::vector<FaceCut>& cuts)
        : finder_(finder), face_(face), corners_(outline_of(layout, face)), cuts_(cuts) {}

    void add(const DoomSector& sector, std::span<const ExtraFloor* const> floors) {
        for (std::size_t i = 0; i < floors.size(); ++i) {
            const ExtraFloor& floor = *floors[i];
            add(floor.bottom, floor.top);
            if (floor.kind != ExtraFloor::Kind::solid) {
                continue;
            }
            add(sector.floor, floor.top);
            add(floor.bottom, sector.ceiling);
            for (const ExtraFloor* const other : floors.first(i)) {
                if (other->kind == ExtraFloor::Kind::solid) {
                    add(other->top, floor.top);
                    add(other->bottom, floor.bottom);
                }
            }
        }
    }

private:
    void add(const DoomFlat& a, const DoomFlat& b) {
        constexpr double slack = 1.0 / 128;
        const Vec2 rise = b.slope - a.slope;
        const Range gap = rise == Vec2{} ? Range{} : gap_between(a, b, corners_);
        if (!(gap.low < -slack && gap.high > slack)) {
            return;
        }
        const Box box = box_of(corners_);
        const Vec2 centre = centre_of(box);
        const Vec2 middle =
            centre - rise * ((height_of(b, centre) - height_of(a, centre)) / dot(rise, rise));
        const Vec2 reach = left_of(normalized(rise)) * (length(box.high - box.low) / 2 + 1);
        for (const FaceCut& cut : finder_.stretches_of({middle - reach, middle + reach})) {
            if (cut.face == face_) {
                cuts_.push_back(cut);
            }
        }
    }

    const FaceFinder& finder_;
    int face_;
    std::vector<Vec2> corners_;
    std::vector<FaceCut>& cuts_;
};

} // namespace

bool is_extra_floor_line(const DoomMap& map, const Linedef& line) {
    return floor_form_of(map, line).has_value();
}

ExtraFloors find_extra_floors(const DoomMap& map, const DoomExtensions& extensions,
                              const Report& report) {
    ExtraFloors extra;
    std::size_t count = 0;
    for (int i = 0; i < count_of(map.lines); ++i) {
        const Linedef& line = map.lines[slot(i)];
        const std::optional<FloorForm> form =
            line.special == 0 ? std::nullopt : floor_form_of(map, line);
        if (!form || line.front == no_sidedef) {
            continue;
        }
        const std::span<const int> sectors = extensions.sectors.with(form->tag);
        if (sectors.empty()) {
            report.note(0, "{}: line {} is a 3D floor for the tag {}, which no sector has",
                        map.name, i, form->tag);
            continue;
        }
        count += sectors.size();
        if (count > max_imported_slabs) {
            report.warn(0, "{}: its 3D floors pass the limit of {}; left out those from line {} on",
                        map.name, max_imported_slabs, i);
            break;
        }
        ExtraFloor floor = decode_floor(map, i, *form, report);
        if (floor.top.slope == Vec2{} && floor.bottom.slope == Vec2{} &&
            floor.top.z < floor.bottom.z) {
            report.note(0, "{}: line {}: its 3D floor has its top under its bottom; swapped them",
                        map.name, i);
            std::swap(floor.top, floor.bottom);
            floor.can_follow = false;
        }
        for (const int sector : sectors) {
            extra.by_sector[sector].push_back(count_of(extra.floors));
        }
        extra.floors.push_back(std::move(floor));
    }
    for (auto& [sector, floors] : extra.by_sector) {
        if (floors.size() > max_floors_in_a_sector) {
            report.warn(0,
                        "{}: sector {} has more 3D floors than the limit of {}; left out the rest",
                        map.name, sector, max_floors_in_a_sector);
            floors.resize(max_floors_in_a_sector);
        }
    }
    return extra;
}

Range gap_between(const DoomFlat& lower, const DoomFlat& upper, std::span<const Vec2> corners) {
    Range gap{all_heights.high, all_heights.low};
    for (const Vec2 corner : corners) {
        const double here = height_of(upper, corner) - height_of(lower, corner);
        gap = {std::min(gap.low, here), std::max(gap.high, here)};
    }
    return gap;
}

std::vector<FaceCut> crossing_cuts(const DoomMap& map, const Layout& layout,
                                   const ExtraFloors& extra) {
    // Pieces grow as the fourth power of the planes that cross. What is left uncut gets a warning
    // when the map is checked.
    constexpr std::size_t most_floors = 64;
    constexpr std::size_t most_cuts_of_a_face = 64;
    std::vector<FaceCut> cuts;
    if (extra.floors.empty()) {
        return cuts;
    }
    const FaceFinder finder(layout);
    for (int face = 0; face < count_of(layout.sector_by_face); ++face) {
        const auto found = extra.by_sector.find(layout.sector_by_face[slot(face)]);
        if (found == extra.by_sector.end() || found->second.size() > most_floors) {
            continue;
        }
        std::vector<const ExtraFloor*> floors(found->second.size());
        std::ranges::transform(found->second, floors.begin(),
                               [&](int index) { return &extra.floors[slot(index)]; });
        const std::size_t before = cuts.size();
        CrossingCutter(finder, layout, face, cuts).add(map.sectors[slot(found->first)], floors);
        const std::size_t sides = layout.faces.faces[slot(face)].half_edges().size();
        if (cuts.size() - before > most_cuts_of_a_face + sides) {
            cuts.resize(before);
        }
    }
    return cuts;
}

} // namespace lintel
