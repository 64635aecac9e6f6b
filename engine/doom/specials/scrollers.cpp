// Boom measures these by the line itself: a 32nd of its length each tic for a scroller, and a 128th
// for a wind. ZDoom's arguments come to the same.
#include "doom/specials/scrollers.hpp"

#include "core/angle.hpp"
#include "doom/specials/sector_types.hpp"
#include "doom/things.hpp"

namespace lintel {
namespace {

/// What a body keeps of its speed in a tic on an ordinary floor.
constexpr double ordinary_friction = 0.90625;

enum class Scrolled : std::uint8_t {
    ceiling,
    floor,
    carry,
    floor_and_carry,
    walls_along,
    walls,
    own_wall
};

struct Scroller {
    Scrolled what{};
    Vec2 step; ///< In a tic.
    int tag = 0;
    std::optional<DriveMode> mode; ///< If its line's front sector drives it.
};

Vec2 vector_of(const DoomMap& doom, const Linedef& line) {
    const Segment segment = doom.segment_of(line);
    return segment.b - segment.a;
}

/// Doom's estimate of a length.
double rough_length(Vec2 v) {
    return std::abs(v.x) + std::abs(v.y) - std::min(std::abs(v.x), std::abs(v.y)) / 2;
}

std::optional<Scroller> doom_scroller(const Linedef& line, Vec2 along, Vec2 offsets) {
    const int special = line.special;
    const std::array<std::pair<int, std::optional<DriveMode>>, 3> families{
        {{250, std::nullopt}, {245, DriveMode::position}, {214, DriveMode::speed}}};
    for (std::size_t i = 0; i < families.size(); ++i) {
        const auto [first, mode] = families[i];
        if (special >= first && special <= first + number_of(Scrolled::walls_along)) {
            return Scroller{static_cast<Scrolled>(special - first), along / 32, line.id, mode};
        }
        if (special == 1024 + static_cast<int>(i)) { // MBF21's.
            return Scroller{Scrolled::walls, offsets / 8, line.id, mode};
        }
    }
    if (special == 48 || special == 85) {
        return Scroller{Scrolled::own_wall, {special == 48 ? 1.0 : -1.0, 0}};
    }
    return special == 255 ? std::optional(Scroller{Scrolled::own_wall, offsets}) : std::nullopt;
}

std::optional<Scroller> hexen_scroller(const Linedef& line, Vec2 along, Vec2 offsets) {
    const auto [first, second, third, fourth, fifth] = line.args;
    std::optional<DriveMode> mode;
    if (has_bit(second, 0) || has_bit(second, 1)) {
        mode = has_bit(second, 1) ? DriveMode::speed : DriveMode::position;
    }
    const Vec2 step = (has_bit(second, 2) ? along : Vec2{fourth - 128.0, fifth - 128.0}) / 32;
    constexpr std::array<Vec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    switch (line.special) {
    case 100: // Scroll_Texture_Left, Right, Up and Down
    case 101:
    case 102:
    case 103:
        return Scroller{Scrolled::own_wall, ways[slot(line.special - 100)] * (first / 64.0)};
    case 221: // Scroll_Texture_Both. With an id, it waits to be set off.
        return first == 0
                   ? std::optional(Scroller{Scrolled::own_wall,
                                            Vec2{1.0 * second - third, 1.0 * fifth - fourth} / 64})
                   : std::nullopt;
    case 222: // Scroll_Texture_Model
        return Scroller{Scrolled::walls_along, along / 32, first, mode};
    case 223: // Scroll_Floor
        return Scroller{static_cast<Scrolled>(1 + std::clamp(third, 0, 2)), step, first, mode};
    case 224: // Scroll_Ceiling
        return Scroller{Scrolled::ceiling, step, first, mode};
    case 225: // Scroll_Texture_Offsets
        return Scroller{Scrolled::own_wall, offsets};
    default:
        return std::nullopt;
    }
}

/// Doom stops a body that is slower than this each tic, so a slower belt never gets it going.
Vec2 carry_of(Vec2 step) {
    constexpr double stopping_speed = 1.0 / 16;
    const Vec2 thrust = step * (1 - ordinary_friction);
    return std::max(std::abs(thrust.x), std::abs(thrust.y)) < stopping_speed ? thrust : step;
}

class ScrollerMaker {
public:
    ScrollerMaker(Conversion& conversion, int line, const Scroller& scroller)
        : conversion_(conversion), line_(line), scroller_(scroller) {
        const int control = conversion.doom.sector_of(conversion.doom.lines[slot(line)].front);
        if (scroller.mode) {
            drive_ = {conversion.own_tag(control), *scroller.mode};
        }
    }

    void run() {
        const Vec2 step = scroller_.step;
        if (scroller_.what == Scrolled::own_wall) {
            return scroll_wall(line_, step);
        }
        if (scroller_.what < Scrolled::walls_along) {
            return conversion_.for_each_piece(scroller_.tag,
                                              [&](MapSector& piece) { scroll_flat(piece); });
        }
        for (const int other : conversion_.lines_with(scroller_.tag)) {
            const Vec2 along = vector_of(conversion_.doom, conversion_.doom.lines[slot(other)]);
            if (other != line_ && along != Vec2{}) {
                scroll_wall(other,
                            scroller_.what == Scrolled::walls
                                ? step
                                : Vec2{-dot(step, along), -cross(step, along)} / length(along));
            }
        }
    }

private:
    [[nodiscard]] Vec2 each_second(Vec2 step) const {
        const Vec2 rate = step * (scroller_.mode == DriveMode::position ? 1 : tics_a_second);
        return {std::clamp(rate.x, -1e5, 1e5), std::clamp(rate.y, -1e5, 1e5)};
    }

    /// Makes the surface's drive this scroller's. What it did steadily becomes the drive's `rest`,
    /// where that is in line with `added`. False if its old motion must go.
    bool take_over(MapDrive& drive, Vec2 old, Vec2 added) {
        if (drive.by == drive_.by && drive.mode == drive_.mode && drive.rest == 0) {
            return true;
        }
        const bool is_in_line =
            drive.by.empty() && added != Vec2{} && std::abs(cross(old, added)) < 1e-6;
        if (old != Vec2{} && !is_in_line) {
            conversion_.unsupported.add(Lack::feature,
                                        "scrollers with different controls on one surface");
        }
        drive = drive_;
        drive.rest = is_in_line ? std::clamp(dot(old, added) / dot(added, added), -max_coordinate,
                                             max_coordinate)
                                : 0;
        return false;
    }

    static void add_to(Vec2& rate, Vec2 more, bool keeps_old) {
        const Vec2 sum = (keeps_old ? rate : Vec2{}) + more;
        rate = {std::clamp(sum.x, -max_coordinate, max_coordinate),
                std::clamp(sum.y, -max_coordinate, max_coordinate)};
    }

    void scroll_wall(int line, Vec2 step) {
        conversion_.for_each_side(line, true, [&](MapSide& side) {
            add_to(side.scroll, each_second(step),
                   take_over(side.drive, side.scroll, each_second(step)));
        });
    }

    void scroll_flat(MapSector& piece) {
        const Vec2 step = scroller_.step;
        const bool carries = scroller_.what >= Scrolled::carry;
        MapFlat& flat = scroller_.what == Scrolled::ceiling ? piece.ceiling : piece.floor;
        const Vec2 scroll =
            scroller_.what == Scrolled::carry ? Vec2{} : each_second({-step.x, step.y});
        const Vec2 carry = carries ? each_second(scroller_.mode ? step : carry_of(step)) : Vec2{};
        const bool keeps_old = carries ? take_over(flat.drive, flat.carry, carry)
                                       : take_over(flat.drive, flat.scroll, scroll);
        add_to(flat.scroll, scroll, keeps_old);
        add_to(flat.carry, carry, keeps_old);
        piece.group = carries ? GroupId{conversion_.source_of(piece)} : piece.group;
    }

    Conversion& conversion_;
    int line_;
    Scroller scroller_;
    MapDrive drive_;
};

/// A puller is the thing 5002, and a pusher 5001.
void add_pusher(Conversion& conversion, const DoomThing& source, double size) {
    constexpr int pusher = 5001;
    const MapSector* const home = source.type == pusher || source.type == pusher + 1
                                      ? conversion.home_of(source.at)
                                      : nullptr;
    if (home != nullptr && size > 0 &&
        has_push(conversion.doom, conversion.doom.sectors[slot(conversion.source_of(*home))])) {
        size = std::min(size, 4096.0);
        const double strength = size / 32 * tics_a_second * tics_a_second;
        MapThing thing{
            .sector = home->id,
            .at = source.at,
            .kind = "pusher",
            .fields = {{"range", Data(2 * size)},
                       {"strength", Data(source.type == pusher ? strength : -strength)}}};
        copy_skills(source, thing);
        conversion.map.things.push_back(std::move(thing));
    }
}

enum class Force : std::uint8_t { friction, wind, current, point, none };

Force force_of(const DoomMap& doom, const Linedef& line) {
    constexpr std::array dooms{223, 224, 225, 226};
    constexpr std::array hexens{219, 218, 220, 227};
    const auto& numbers = doom.specials == Specials::hexen ? hexens : dooms;
    return static_cast<Force>(std::ranges::find(numbers, line.special) - numbers.begin());
}

/// `pushers` has the first such thing in each sector.
void add_pushers(Conversion& conversion, const Linedef& line, double size,
                 const std::map<int, int>& pushers) {
    const DoomMap& doom = conversion.doom;
    const bool is_hexen = doom.specials == Specials::hexen;
    if (is_hexen && line.args[0] == 0) {
        for (const int thing : conversion.things_with(line.args[1])) {
            add_pusher(conversion, doom.things[slot(thing)], size);
        }
    }
    for (const int sector : conversion.sectors_with(is_hexen ? line.args[0] : line.id)) {
        if (pushers.contains(sector)) {
            add_pusher(conversion, doom.things[slot(pushers.at(sector))], size);
        }
    }
}

void add_force(Conversion& conversion, const Linedef& line, Force force,
               const std::map<int, int>& pushers) {
    const DoomMap& doom = conversion.doom;
    const bool is_hexen = doom.specials == Specials::hexen;
    const int tag = is_hexen ? line.args[0] : line.id;
    const bool uses_line =
        !is_hexen || (force == Force::friction ? line.args[1] == 0 : line.args[3] != 0);
    const double amount = std::clamp(line.args[force == Force::point ? 2 : 1], 0, 4096);
    const Vec2 vector =
        uses_line ? vector_of(doom, line) : direction_of(line.args[2] % 256 * 360.0 / 256) * amount;
    const double size = uses_line ? std::floor(rough_length(vector)) : amount;
    if (force == Force::point) {
        return add_pushers(conversion, line, size, pushers);
    }
    const Vec2 thrust = vector * (std::min(size, 4096.0) / std::max(size, 1.0)) / 128;
    conversion.for_each_piece(tag, [&](MapSector& piece) {
        const DoomSector& sector = doom.sectors[slot(conversion.source_of(piece))];
        if (force == Force::friction && (is_hexen || has_friction(doom, sector))) {
            set_friction(piece.floor, (std::floor(0x1eb8 * size / 0x80) + 0xd000) / 0x10000);
        } else if (force != Force::friction && has_push(doom, sector)) {
            piece.current = top_speed_of(force == Force::wind ? thrust / 2 : thrust);
            piece.group = GroupId{conversion.source_of(piece)}; // Two that are stood on both count.
            piece.wind = force == Force::wind ? thrust * tics_a_second * tics_a_second : piece.wind;
        }
    });
}

} // namespace

Vec2 top_speed_of(Vec2 thrust) {
    return thrust * (tics_a_second / (1 - ordinary_friction));
}

/// Boom gives a player less grip on ice, and far less in mud until the player has gathered speed.
void set_friction(MapFlat& floor, double kept) {
    constexpr double ordinary_grip = 2048;
    constexpr double running_thrust = 50;
    constexpr std::array speeds_that_double_it{15000, 30000, 60000};
    kept = std::clamp(kept, 0.0, 0.999);
    const double fixed = kept * 0x10000;
    double grip = std::max(kept > ordinary_friction ? (0x10092 - fixed) * 0x70 / 0x158
                                                    : (fixed - 0xdb34) * 10 / 128,
                           32.0);
    for (const int speed : speeds_that_double_it) {
        grip *=
            kept < ordinary_friction && running_thrust * grip * kept / (1 - kept) > speed ? 2 : 1;
    }
    const double friction = (1 - kept) / (1 - ordinary_friction);
    if (std::abs(friction - 1) > 1.0 / 256) {
        floor.friction = std::round(friction * 1e4) / 1e4;
        floor.pace =
            std::min(std::round(grip / ordinary_grip / friction * 1e4) / 1e4, friction_range.high);
    }
}

std::set<int> add_scrollers(Conversion& conversion) {
    const DoomMap& doom = conversion.doom;
    std::map<int, int> pushers;
    for (int i = 0; i < count_of(doom.things); ++i) {
        const DoomThing& thing = doom.things[slot(i)];
        if (const MapSector* const home =
                thing.type == 5001 || thing.type == 5002 ? conversion.home_of(thing.at) : nullptr) {
            pushers.try_emplace(conversion.source_of(*home), i);
        }
    }
    std::set<int> lines;
    std::vector<std::pair<int, Scroller>> scrollers;
    for (int i = 0; i < count_of(doom.lines); ++i) {
        const Linedef& line = doom.lines[slot(i)];
        if (line.special == 0 || line.front == no_sidedef) {
            continue;
        }
        const Vec2 offsets = doom.sides[slot(line.front)].parts[slot(WallPart::middle)].offset;
        const auto find_scroller =
            doom.specials == Specials::hexen ? hexen_scroller : doom_scroller;
        if (const std::optional<Scroller> scroller =
                find_scroller(line, vector_of(doom, line), {-offsets.x, offsets.y})) {
            scrollers.emplace_back(i, *scroller);
            lines.insert(i);
        } else if (const Force force = force_of(doom, line); force != Force::none) {
            add_force(conversion, line, force, pushers);
            lines.insert(i);
        }
    }
    std::ranges::stable_partition(scrollers, [](const auto& entry) { return !entry.second.mode; });
    for (const auto& [line, scroller] : scrollers) {
        ScrollerMaker(conversion, line, scroller).run();
    }
    return lines;
}

} // namespace lintel
