// Works out planes from slope specials, slope things and vertex heights. Of each pair of thing
// types, the even one is for a floor and the odd one for a ceiling.
#include "doom/slopes.hpp"

#include "doom/cutting.hpp"

#include <algorithm>
#include <numbers>

namespace lintel {
namespace {

// In Hexen's numbering.
constexpr int plane_align = 181; // Floor, ceiling: 1 slopes the front, 2 the back.
constexpr int plane_copy = 118;  // Tags for the front's flats and the back's; bits for sharing.

// Eternity's, in Doom's numbering.
constexpr int first_doom_align = 386;
constexpr int first_doom_copy = 394; // The front's floor, its ceiling, and both.
constexpr int last_doom_copy = 396;

constexpr int vavoom_slope_thing = 1500;
constexpr int vertex_height_thing = 1504;
constexpr int line_slope_thing = 9500;
constexpr int tilt_thing = 9502;
constexpr int copy_plane_thing = 9510;

/// Which side's floor, and which side's ceiling, a line aligns: 1 for the front, 2 for the back.
std::array<int, 2> sides_to_align(const DoomMap& map, const Linedef& line) {
    constexpr std::array<std::array<int, 2>, 8> doom_forms{
        {{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}, {2, 2}, {2, 1}, {1, 2}}};
    if (map.specials == Specials::doom) {
        const bool aligns = line.special >= first_doom_align && line.special < first_doom_copy;
        return aligns ? doom_forms[slot(line.special - first_doom_align)] : std::array{0, 0};
    }
    if (line.special != plane_align) {
        return {};
    }
    // An old form gives the ceiling's choice in the first argument's next two bits.
    return {line.args[0] % 4, line.args[1] % 4 != 0 ? line.args[1] % 4 : line.args[0] / 4 % 4};
}

/// Plane_Copy's arguments; all 0 for any other line.
std::array<int, 5> planes_to_copy(const DoomMap& map, const Linedef& line) {
    if (map.specials == Specials::hexen) {
        return line.special == plane_copy ? line.args : std::array<int, 5>{};
    }
    const bool copies_both = line.special == last_doom_copy;
    return {copies_both || line.special == first_doom_copy ? line.id : 0,
            copies_both || line.special == first_doom_copy + 1 ? line.id : 0};
}

void align(DoomFlat& flat, double z_at_line, Segment line, std::span<const Vec2> corners) {
    const Vec2 normal = left_of(normalized(line.b - line.a));
    const auto offset_of = [&](Vec2 p) { return dot(p - line.a, normal); };
    const Vec2 farthest =
        std::ranges::max(corners, {}, [&](Vec2 p) { return std::abs(offset_of(p)); });
    if (std::abs(offset_of(farthest)) > 1.0 / 256) {
        flat.slope = normal * ((flat.z - z_at_line) / offset_of(farthest));
        flat.pivot = farthest;
    }
}

/// Both ends of each line of each sector.
std::vector<std::vector<Vec2>> corners_by_sector(const DoomMap& map) {
    std::vector<std::vector<Vec2>> corners(map.sectors.size());
    for (const Linedef& line : map.lines) {
        for (const int side : {line.front, line.back}) {
            if (side != no_sidedef) {
                std::vector<Vec2>& list = corners[slot(map.sector_of(side))];
                list.insert(list.end(), {map.segment_of(line).a, map.segment_of(line).b});
            }
        }
    }
    return corners;
}

class Sloper {
public:
    Sloper(DoomMap& map, const DoomExtensions& extensions, const Layout& layout,
           const Report& report)
        : map_(map), extensions_(extensions), layout_(layout), report_(report) {}

    void run() {
        for_each_thing({line_slope_thing, tilt_thing, vavoom_slope_thing},
                       [&](int thing, int sector) { slope_by_thing(thing, sector); });
        for_each_thing({copy_plane_thing}, [&](int thing, int sector) {
            copy_tagged(map_.things[slot(thing)].args[0], sector, flat_for(thing));
        });
        apply_vertex_heights();
        for (const Linedef& line : map_.lines) {
            copy_by_line(line);
        }
    }

private:
    using Heights = std::map<std::tuple<double, double, FlatSide>, double>;

    /// Many things that each name many lines would otherwise take quadratic time.
    static constexpr std::size_t most_line_slopes = max_doom_records;

    [[nodiscard]] int kind_of(int thing) const { return map_.things[slot(thing)].type / 2 * 2; }

    [[nodiscard]] FlatSide flat_for(int thing) const {
        return map_.things[slot(thing)].type % 2 == 0 ? FlatSide::floor : FlatSide::ceiling;
    }

    DoomFlat& flat(int sector, FlatSide which) {
        return flat_of(map_.sectors[slot(sector)], which);
    }

    template <class Visit>
    void for_each_thing(std::initializer_list<int> kinds, const Visit& visit) {
        for (int i = 0; i < count_of(map_.things); ++i) {
            if (std::ranges::count(kinds, kind_of(i)) == 0) {
                continue;
            }
            const FaceFinder& finder = finder_ ? *finder_ : finder_.emplace(layout_);
            const int face = finder.face_at(map_.things[slot(i)].at);
            if (face == Faces::outside) {
                report_.warn(0, "{}: slope thing {} is outside the map; left it out", map_.name, i);
            } else {
                visit(i, layout_.sector_by_face[slot(face)]);
            }
        }
    }

    void tilt(int sector, FlatSide which, Vec3 through, Vec2 slope) {
        if (std::abs(slope.x) <= slope_range.high && std::abs(slope.y) <= slope_range.high) {
            set_plane(flat(sector, which), slope, through.z - dot(slope, through.xy()));
        } else {
            report_.warn(0, "{}: the {} of sector {} would be upright; left it as it was",
                         map_.name, flat_names[slot(which)], sector);
        }
    }

    void pass_through(int sector, FlatSide which, const std::array<Vec3, 3>& points) {
        const Vec3 u = points[1] - points[0];
        const Vec3 v = points[2] - points[0];
        const double area = cross(u.xy(), v.xy());
        constexpr Vec2 upright{2 * slope_range.high, 0};
        tilt(sector, which, points[0],
             std::abs(area) < 1e-9 ? upright
                                   : Vec2{u.z * v.y - v.z * u.y, v.z * u.x - u.z * v.x} / area);
    }

    void slope_by_thing(int number, int sector) {
        const DoomThing& thing = map_.things[slot(number)];
        const FlatSide which = flat_for(number);
        const Vec3 point = with_z(thing.at, height_of(flat(sector, which), thing.at) + thing.lift);
        if (kind_of(number) == tilt_thing) {
            // The argument is the angle of the plane's normal over the horizon.
            constexpr double degree = std::numbers::pi / 180;
            const double fall = std::tan((90 - std::clamp(thing.args[0], 1, 179)) * degree);
            const Vec2 ahead{std::cos(thing.angle * degree), std::sin(thing.angle * degree)};
            tilt(sector, which, point, ahead * -fall);
        } else if (!(kind_of(number) == line_slope_thing
                         ? slope_from_lines(thing.args[0], which, point)
                         : slope_from_own_line(thing.id, sector, which, point))) {
            report_.warn(0, "{}: slope thing {} has no line to slope from; left it out", map_.name,
                         number);
        }
    }

    /// Each line with the id slopes the sector on the point's side of it.
    bool slope_from_lines(int id, FlatSide which, Vec3 point) {
        const std::span<const int> lines = extensions_.lines.with(id);
        line_slopes_ += lines.size();
        if (line_slopes_ > most_line_slopes) {
            return false;
        }
        for (const int number : lines) {
            const Linedef& line = map_.lines[slot(number)];
            const auto [a, b] = map_.segment_of(line);
            const int sector =
                map_.sector_of(side_of(a, b, point.xy()) <= 0 ? line.front : line.back);
            if (sector != Layout::the_void) {
                const DoomFlat& old = flat(sector, which);
                pass_through(sector, which,
                             {with_z(a, height_of(old, a)), with_z(b, height_of(old, b)), point});
            }
        }
        return !lines.empty();
    }

    /// Vavoom's form: the line is the sector's own, and has the thing's id as its first argument.
    bool slope_from_own_line(int id, int sector, FlatSide which, Vec3 point) {
        if (own_lines_.empty()) {
            for (const Linedef& line : map_.lines) {
                for (const int side : {line.front, line.back}) {
                    own_lines_.try_emplace({map_.sector_of(side), line.args[0]},
                                           map_.segment_of(line));
                }
            }
        }
        const auto found = own_lines_.find({sector, id});
        if (found != own_lines_.end()) {
            const double z = flat(sector, which).z;
            pass_through(sector, which,
                         {with_z(found->second.a, z), with_z(found->second.b, z), point});
        }
        return found != own_lines_.end();
    }

    void apply_vertex_heights() {
        Heights heights;
        for (const VertexHeight& vertex : extensions_.vertex_heights) {
            heights[{vertex.at.x, vertex.at.y, vertex.flat}] = vertex.z;
        }
        for (int i = 0; i < count_of(map_.things); ++i) {
            if (const DoomThing& thing = map_.things[slot(i)]; kind_of(i) == vertex_height_thing) {
                heights[{thing.at.x, thing.at.y, flat_for(i)}] = thing.lift;
            }
        }
        if (heights.empty()) {
            return;
        }
        const std::vector<std::vector<Vec2>> ends = corners_by_sector(map_);
        for (int sector = 0; sector < count_of(ends); ++sector) {
            constexpr std::size_t ends_of_a_triangle = 6;
            if (ends[slot(sector)].size() == ends_of_a_triangle) {
                for (const FlatSide which : both_flats) {
                    slope_triangle(sector, which, ends[slot(sector)], heights);
                }
            }
        }
    }

    /// A corner without a height of its own is at the flat's.
    void slope_triangle(int sector, FlatSide which, std::span<const Vec2> ends,
                        const Heights& heights) {
        std::vector<Vec3> corners;
        bool has_height = false;
        for (const Vec2 end : ends) {
            if (std::ranges::none_of(corners, [&](Vec3 corner) { return corner.xy() == end; })) {
                const auto found = heights.find({end.x, end.y, which});
                has_height = has_height || found != heights.end();
                corners.push_back(
                    with_z(end, found != heights.end() ? found->second : flat(sector, which).z));
            }
        }
        if (has_height && corners.size() == 3) {
            pass_through(sector, which, {corners[0], corners[1], corners[2]});
        }
    }

    void copy(int from, int to, FlatSide which) {
        if (from != Layout::the_void && to != Layout::the_void && from != to) {
            const DoomFlat& model = flat(from, which);
            tilt(to, which, with_z(model.pivot, model.z), model.slope);
        }
    }

    void copy_tagged(int tag, int to, FlatSide which) {
        const std::span<const int> models = extensions_.sectors.with(tag);
        if (!models.empty()) {
            copy(models.front(), to, which);
        } else {
            report_.warn(0, "{}: no sector has the tag {}, from which a plane is to be copied",
                         map_.name, tag);
        }
    }

    void copy_by_line(const Linedef& line) {
        const std::array<int, 5> arguments = planes_to_copy(map_, line);
        const std::array sectors{map_.sector_of(line.front), map_.sector_of(line.back)};
        for (std::size_t i = 0; i < 4; ++i) {
            if (arguments[i] != 0) {
                copy_tagged(arguments[i], sectors[i / 2], both_flats[i % 2]);
            }
        }
        for (const FlatSide which : both_flats) {
            const int share = (which == FlatSide::floor ? arguments[4] : arguments[4] / 4) % 4;
            if (share == 1 || share == 2) {
                copy(sectors[slot(share - 1)], sectors[slot(2 - share)], which);
            }
        }
    }

    DoomMap& map_;
    const DoomExtensions& extensions_;
    const Layout& layout_;
    const Report& report_;
    std::optional<FaceFinder> finder_;
    std::map<std::pair<int, int>, Segment> own_lines_; ///< By sector and first argument.
    std::size_t line_slopes_ = 0;
};

} // namespace

void set_plane(DoomFlat& flat, Vec2 slope, double at_origin) {
    const double steepness = dot(slope, slope);
    flat.slope = slope;
    if (std::abs(flat.z - at_origin) < std::sqrt(steepness) * max_coordinate / 2) {
        flat.pivot = slope * ((flat.z - at_origin) / steepness);
    } else {
        flat.pivot = {};
        flat.z = std::clamp(at_origin, -max_coordinate, max_coordinate);
    }
}

void align_planes(DoomMap& map) {
    std::vector<std::vector<Vec2>> corners;
    for (const Linedef& line : map.lines) {
        const std::array<int, 2> sides = sides_to_align(map, line);
        for (const FlatSide which : both_flats) {
            const int side = sides[slot(which)];
            if ((side != 1 && side != 2) || line.front == no_sidedef || line.back == no_sidedef ||
                length(map.segment_of(line)) == 0) {
                continue;
            }
            if (corners.empty()) {
                corners = corners_by_sector(map);
            }
            const std::array sectors{slot(map.sector_of(line.front)),
                                     slot(map.sector_of(line.back))};
            const std::size_t sloped = sectors[slot(side - 1)];
            align(flat_of(map.sectors[sloped], which),
                  flat_of(map.sectors[sectors[slot(2 - side)]], which).z, map.segment_of(line),
                  corners[sloped]);
        }
    }
}

void apply_slopes(DoomMap& map, const DoomExtensions& extensions, const Layout& layout,
                  const Report& report) {
    Sloper(map, extensions, layout, report).run();
}

bool is_slope_line(const DoomMap& map, const Linedef& line) {
    return map.specials == Specials::hexen
               ? line.special == plane_align || line.special == plane_copy
               : line.special >= first_doom_align && line.special <= last_doom_copy;
}

} // namespace lintel
