// Builds triggers from Doom's specials. Line 12's trigger is "line_12", and tag 3 is "tag_3".
// Stairs and donuts are worked out here, and become one trigger for each floor that moves.
#include "doom/triggers.hpp"

#include "doom/line_types.hpp"
#include "doom/specials.hpp"

#include <charconv>
#include <set>

namespace lintel {
namespace {

constexpr int no_sector = -1;

/// The next map's name, in lower case; empty at the end of the game or of an episode.
std::string map_after(const std::string& name, bool is_secret) {
    if (name.size() == 4 && name[0] == 'E' && name[2] == 'M') {
        constexpr std::string_view after_secrets = "4673";
        const std::size_t episode = slot(std::clamp(name[1] - '1', 0, 3));
        const char next = name[3] == '9' ? after_secrets[episode] : static_cast<char>(name[3] + 1);
        return name[3] == '8' && !is_secret
                   ? ""
                   : fmt::format("e{}m{}", name[1], is_secret ? '9' : next);
    }
    int number = 0;
    if (name.starts_with("MAP")) {
        std::from_chars(name.data() + 3, name.data() + name.size(), number);
    }
    if (is_secret && (number == 15 || number == 31)) {
        return number == 15 ? "map31" : "map32";
    }
    return number <= 0 || number == 30 || number > 98
               ? ""
               : fmt::format("map{:02}", number == 31 || number == 32 ? 16 : number + 1);
}

struct SectorType {
    int special = 0;
    Flicker flicker = Flicker::none;
    double rate = 1;
    double damage = 0;
};

constexpr std::array<SectorType, 12> sector_types{{
    {1, Flicker::faulty},
    {2, Flicker::strobe, 1.75},
    {3, Flicker::strobe, 0.875},
    {4, Flicker::strobe, 1.75, 20},
    {5, Flicker::none, 1, 10},
    {7, Flicker::none, 1, 5},
    {8, Flicker::pulse, 2},
    {11, Flicker::none, 1, 20},
    {12, Flicker::strobe, 0.875},
    {13, Flicker::strobe, 1.75},
    {16, Flicker::none, 1, 20},
    {17, Flicker::flame},
}};

class TriggerMaker {
public:
    TriggerMaker(const DoomMap& doom, const Layout& layout, Map& map)
        : doom_(doom), map_(map), pieces_(doom.sectors.size()), lines_of_(doom.sectors.size()) {
        for (MapSector& sector : map.sectors) {
            pieces_[slot(layout.sector_by_face[slot(number_of(sector.id) - 1)])].push_back(&sector);
        }
        for (int i = 0; i < count_of(doom.sectors); ++i) {
            if (doom.sectors[slot(i)].tag != 0 && !pieces_[slot(i)].empty()) {
                tagged_[doom.sectors[slot(i)].tag].push_back(i);
            }
        }
        for (const Linedef& line : doom.lines) {
            if (line.front != no_sidedef && line.back != no_sidedef) {
                lines_of_[slot(doom.sector_of(line.front))].push_back(&line);
                lines_of_[slot(doom.sector_of(line.back))].push_back(&line);
            }
        }
        for (MapMarker& marker : map.markers) {
            const int tag = doom.sectors[slot(layout.sector_by_face[slot(
                                             number_of(marker.sector.value_or(SectorId{1})) - 1)])]
                                .tag;
            marker.name = fmt::format("tag_{}", tag);
            destinations_.insert(tag);
        }
    }

    /// Converts a line's special. Returns why it does nothing; empty if it works.
    std::string add_line(int number, const LineSides& sides) {
        constexpr int scroll_left = 48;
        constexpr int scroll_right = 85;
        const Linedef& line = doom_.lines[slot(number)];
        const std::optional<LineType> type = find_line_type(line.special);
        const bool scrolls = line.special == scroll_left || line.special == scroll_right;
        if (doom_.specials != Specials::doom || (!type && !scrolls)) {
            return "Lintel has no such action";
        }
        if (!type) {
            for (const std::size_t side : sides.front) {
                map_.sides[side].scroll = {line.special == scroll_left ? 35.0 : -35.0, 0};
            }
            return sides.front.empty() ? "no sector lies in front of it" : "";
        }
        std::vector<std::size_t> firing = sides.front;
        if (type->trigger.on != Activation::use && type->target_rule != TargetRule::teleport) {
            firing.insert(firing.end(), sides.back.begin(), sides.back.end());
        }
        if (firing.empty()) {
            return "no sector lies in front of it";
        }
        // Lines that lie on one another fire together.
        MapTrigger trigger = type->trigger;
        trigger.name = map_.sides[firing.front()].fires;
        trigger.name = trigger.name.empty() ? fmt::format("line_{}", number) : trigger.name;
        std::string lack = finish(line, type->target_rule, trigger);
        for (const std::size_t side : lack.empty() ? firing : std::vector<std::size_t>{}) {
            map_.sides[side].fires = trigger.name;
        }
        return lack;
    }

    void add_sector(int number) {
        constexpr int boom_flags_from = 32;
        const int special = doom_.sectors[slot(number)].special % boom_flags_from;
        const auto* const type = std::ranges::find(sector_types, special, &SectorType::special);
        const std::string name = fmt::format("sector_{}", number);
        std::optional<MapTrigger> trigger = sector_trigger(number, special);
        for (MapSector* const piece : pieces_[slot(number)]) {
            if (type != sector_types.end()) {
                piece->flicker = {.kind = type->flicker, .rate = type->rate};
                piece->damage = type->damage;
            }
            piece->fires = trigger && trigger->on != Activation::start ? name : "";
        }
        if (trigger) {
            trigger->name = name;
            map_.triggers.push_back(*trigger);
        }
    }

private:
    std::optional<MapTrigger> sector_trigger(int number, int special) {
        switch (pieces_[slot(number)].empty() ? 0 : special) {
        case 9:
            return MapTrigger{
                .once = true, .message = "You have found a secret", .sound = "pickup"};
        case 10:
            return MapTrigger{.on = Activation::start,
                              .delay = 30,
                              .action = TriggerAction::ceiling,
                              .target = own_tag(number),
                              .to = {GoalReference::floor}};
        case 11:
            return MapTrigger{.once = true,
                              .delay = 3,
                              .action = TriggerAction::exit,
                              .target = map_after(doom_.name, false)};
        case 14:
            return MapTrigger{.on = Activation::start,
                              .delay = 300,
                              .action = TriggerAction::ceiling,
                              .target = own_tag(number),
                              .to = {GoalReference::lowest_ceiling},
                              .by = -4,
                              .wait = 4,
                              .back = {GoalReference::floor}};
        default:
            return std::nullopt;
        }
    }

    void add_tag(int sector, const std::string& tag) {
        for (MapSector* const piece : pieces_[slot(sector)]) {
            if (std::ranges::count(piece->tags, tag) == 0) {
                piece->tags.push_back(tag);
            }
        }
    }

    std::string own_tag(int sector) {
        std::string tag = fmt::format("sector_{}", sector);
        add_tag(sector, tag);
        return tag;
    }

    void add_floor(MapTrigger trigger, int sector, double z) {
        trigger.target = own_tag(sector);
        trigger.to.number = std::clamp(z, -max_coordinate, max_coordinate);
        trigger.by = 0;
        if (!pieces_[slot(sector)].empty()) {
            map_.triggers.push_back(std::move(trigger));
        }
    }

    /// Each step lies behind a line that faces the last, and has the same floor texture.
    void add_stairs(const MapTrigger& trigger, int step, std::set<int>& built) {
        const std::string& texture = doom_.sectors[slot(step)].floor.mapping.texture;
        double z = doom_.sectors[slot(step)].floor.z;
        while (step != no_sector && built.insert(step).second) {
            add_floor(trigger, step, z += trigger.by);
            const auto next = std::ranges::find_if(lines_of_[slot(step)], [&](const Linedef* line) {
                const int behind = doom_.sector_of(line->back);
                return doom_.sector_of(line->front) == step && !built.contains(behind) &&
                       doom_.sectors[slot(behind)].floor.mapping.texture == texture;
            });
            step = next == lines_of_[slot(step)].end() ? no_sector : doom_.sector_of((*next)->back);
        }
    }

    [[nodiscard]] int neighbour_of(int sector, int other_than) const {
        for (const Linedef* const line : lines_of_[slot(sector)]) {
            for (const int other : {doom_.sector_of(line->front), doom_.sector_of(line->back)}) {
                if (other != sector && other != other_than) {
                    return other;
                }
            }
        }
        return no_sector;
    }

    /// A pillar and the pool round it both come level with the floor beyond.
    void add_donut(MapTrigger trigger, int pillar) {
        const int pool = neighbour_of(pillar, no_sector);
        if (const int rim = pool == no_sector ? no_sector : neighbour_of(pool, pillar);
            rim != no_sector) {
            add_floor(trigger, pillar, doom_.sectors[slot(rim)].floor.z);
            trigger.change = Change::from_goal;
            add_floor(trigger, pool, doom_.sectors[slot(rim)].floor.z);
        }
    }

    std::string finish(const Linedef& line, TargetRule how, MapTrigger trigger) {
        const auto tagged = tagged_.find(line.id);
        if (how == TargetRule::exit || how == TargetRule::secret_exit) {
            trigger.target = map_after(doom_.name, how == TargetRule::secret_exit);
        } else if (how == TargetRule::behind) {
            if (line.back == no_sidedef) {
                return "it is a door with no sector behind it";
            }
        } else if (tagged == tagged_.end()) {
            return line.id == 0 ? "it has no tag"
                                : fmt::format("no sector has its tag, {}", line.id);
        } else if (how == TargetRule::stairs || how == TargetRule::donut) {
            const std::size_t before = map_.triggers.size();
            std::set<int> built;
            for (const int sector : tagged->second) {
                how == TargetRule::stairs ? add_stairs(trigger, sector, built)
                                          : add_donut(trigger, sector);
            }
            return map_.triggers.size() > before ? "" : "no floor lies round its pillar";
        } else {
            if (how == TargetRule::teleport && !destinations_.contains(line.id)) {
                return fmt::format("no sector with its tag, {}, has a teleport destination",
                                   line.id);
            }
            trigger.target = fmt::format("tag_{}", line.id);
            if (how == TargetRule::tagged && given_.insert(line.id).second) {
                std::ranges::for_each(tagged->second,
                                      [&](int sector) { add_tag(sector, trigger.target); });
            }
        }
        map_.triggers.push_back(std::move(trigger));
        return "";
    }

    const DoomMap& doom_;
    Map& map_;
    std::vector<std::vector<MapSector*>> pieces_;       ///< By Doom's sector.
    std::vector<std::vector<const Linedef*>> lines_of_; ///< The same; only those with two sides.
    std::map<int, std::vector<int>> tagged_;
    std::set<int> given_;        ///< The tags that the map's sectors have by now.
    std::set<int> destinations_; ///< The tags that markers stand in.
};

} // namespace

SpecialCounts add_triggers(const DoomMap& doom, const Layout& layout,
                           std::span<const LineSides> line_sides, Map& map, const Report& report) {
    TriggerMaker maker(doom, layout, map);
    SpecialCounts counts;
    for (int i = 0; i < count_of(doom.lines); ++i) {
        const Linedef& line = doom.lines[slot(i)];
        if (line.special == 0) {
            continue;
        }
        const std::string lack =
            shapes_the_map(doom, line) ? "" : maker.add_line(i, line_sides[slot(i)]);
        ++(lack.empty() ? counts.working : counts.idle);
        if (!lack.empty()) {
            report.note(0, "{}: line {}: special {} does nothing: {}", doom.name, i, line.special,
                        lack);
        }
    }
    for (int i = 0; i < count_of(doom.sectors) && doom.specials == Specials::doom; ++i) {
        maker.add_sector(i);
    }
    return counts;
}

} // namespace lintel
