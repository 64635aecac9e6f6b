// A silent teleport starts from a marker on its own line, so that a body keeps its bearing and its
// speed relative to that line.
#include "doom/specials/destinations.hpp"

#include "core/angle.hpp"

namespace lintel {
namespace {

constexpr int floor_destination = 14;

/// The two others keep their height.
bool is_destination(const DoomThing& thing) {
    return thing.type == floor_destination || thing.type == 9043 || thing.type == 9044;
}

/// The way that a body goes when it crosses the line from the front.
double crossing_yaw(const DoomMap& doom, int line) {
    const Segment segment = doom.segment_of(doom.lines[slot(line)]);
    return angle_of(left_of(segment.b - segment.a));
}

} // namespace

Destinations::Destinations(Conversion& conversion) : conversion_(conversion) {
    for (int i = 0; i < count_of(conversion.doom.things); ++i) {
        const DoomThing& thing = conversion.doom.things[slot(i)];
        if (const MapSector* const home =
                is_destination(thing) ? conversion.home_of(thing.at) : nullptr) {
            first_in_sector_.try_emplace(conversion.source_of(*home), i);
        }
    }
}

/// -1 if there is none. With an id, any thing will do where none is a destination.
int Destinations::find_thing(const SpecialAction& action) {
    const std::span<const int> sectors = conversion_.sectors_with(action.tag);
    if (action.id == 0) {
        const auto found = std::ranges::find_if(
            sectors, [&](int sector) { return first_in_sector_.contains(sector); });
        return found == sectors.end() ? -1 : first_in_sector_.at(*found);
    }
    int best = -1;
    for (const int number : conversion_.things_with(action.id)) {
        const DoomThing& thing = conversion_.doom.things[slot(number)];
        const MapSector* const home = conversion_.home_of(thing.at);
        if (home != nullptr && (action.tag == 0 || std::ranges::binary_search(
                                                       sectors, conversion_.source_of(*home)))) {
            if (is_destination(thing)) {
                return number;
            }
            best = best < 0 ? number : best;
        }
    }
    return best;
}

std::optional<std::string> Destinations::marker_on(int line, bool is_front, double yaw,
                                                   std::string name) {
    constexpr double gap = 1.0 / 8;
    const Segment segment = conversion_.doom.segment_of(conversion_.doom.lines[slot(line)]);
    const Vec2 at = lerp(segment.a, segment.b, 0.5) +
                    direction_of(crossing_yaw(conversion_.doom, line)) * (is_front ? -gap : gap);
    const MapSector* const home = segment.a != segment.b ? conversion_.home_of(at) : nullptr;
    return home == nullptr ? std::nullopt
                           : std::optional(conversion_.add_marker({.sector = home->id,
                                                                   .at = at,
                                                                   .yaw = wrap_degrees(yaw),
                                                                   .name = std::move(name)}));
}

std::optional<MapTrigger> Destinations::to_thing(const SpecialAction& action, int line) {
    const int number = find_thing(action);
    if (number < 0) {
        return std::nullopt;
    }
    const DoomThing& thing = conversion_.doom.things[slot(number)];
    const MapSector& home = *conversion_.home_of(thing.at);
    const bool is_raised = thing.type != floor_destination && thing.lift > 0;
    MapMarker marker{.sector = home.id,
                     .at = thing.at,
                     .yaw = thing.angle,
                     .name = fmt::format("destination_{}", number)};
    marker.z = is_raised ? conversion_.height_of(thing, home)
                         : conversion_.footing_of(thing, home, doom_player_height);
    MapTrigger trigger = action.trigger;
    trigger.target = conversion_.add_marker(marker);
    if (action.is_relative) {
        // Boom turns the body by the angle from the destination to the line, and not the other way.
        const double turn = action.keeps_bearing || line < 0
                                ? 0
                                : crossing_yaw(conversion_.doom, line) - thing.angle;
        trigger.from =
            turn == 0 ? trigger.target
                      : marker_on(line, true, thing.angle - turn, fmt::format("entry_{}", line))
                            .value_or(trigger.target);
        trigger.spread = 0;
    }
    return trigger;
}

std::optional<MapTrigger> Destinations::to_line(const SpecialAction& action, int line) {
    const DoomMap& doom = conversion_.doom;
    const std::span<const int> lines =
        line >= 0 ? conversion_.lines_with(action.id) : std::span<const int>{};
    const auto exit = std::ranges::find_if(lines, [&](int other) {
        return other != line && doom.lines[slot(other)].back != no_sidedef;
    });
    if (exit == lines.end()) {
        return std::nullopt;
    }
    const std::optional<std::string> from =
        marker_on(line, true, crossing_yaw(doom, line), fmt::format("entry_{}", line));
    const std::optional<std::string> to = marker_on(
        *exit, !action.is_reversed, crossing_yaw(doom, *exit) + (action.is_reversed ? 0 : 180),
        fmt::format("exit_{}_{}", *exit, action.is_reversed ? "back" : "front"));
    if (!from || !to) {
        return std::nullopt;
    }
    MapTrigger trigger = action.trigger;
    trigger.from = *from;
    trigger.target = *to;
    trigger.spread = std::min(length(doom.segment_of(doom.lines[slot(*exit)])) /
                                  length(doom.segment_of(doom.lines[slot(line)])),
                              max_resize);
    return trigger;
}

std::optional<MapTrigger> Destinations::to_camera(const SpecialAction& action) {
    constexpr double glimpse_seconds = 3;
    MapTrigger trigger = action.trigger;
    const std::span<const int> things = conversion_.things_with(action.id);
    const DoomThing* const thing =
        things.empty() ? nullptr : &conversion_.doom.things[slot(things.front())];
    const MapSector* const home = thing != nullptr ? conversion_.home_of(thing->at) : nullptr;
    if (home == nullptr) {
        return trigger; // Back to the player's own view.
    }
    trigger.target = fmt::format("{}_{}", action.ends_on_moving ? "glimpse" : "camera", action.id);
    if (action.ends_on_moving) {
        conversion_.unsupported.add(Lack::feature, "cameras that last until the player moves");
    }
    if (cameras_.insert(trigger.target).second) {
        const double pitch = static_cast<std::int8_t>(bits_of(thing->args[0], 0, 8));
        const double z = conversion_.height_of(*thing, *home);
        conversion_.map.cameras.push_back(
            {.sector = home->id,
             .at = thing->at,
             .z = z,
             .yaw = thing->angle,
             .pitch = std::clamp(-pitch, pitch_range.low, pitch_range.high),
             .seconds = action.ends_on_moving ? glimpse_seconds : 0,
             .name = trigger.target});
    }
    return trigger;
}

} // namespace lintel
