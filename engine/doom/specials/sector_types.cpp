// A special is a type with Boom's flags above it. ZDoom moves the flags up by three bits to make
// room for Hexen's types, and has Doom's from 65 on.
#include "doom/specials/sector_types.hpp"

#include "core/text.hpp"
#include "doom/specials/action.hpp"
#include "doom/specials/scrollers.hpp"

namespace lintel {
namespace {

// Boom's bits, and MBF21's.
constexpr int damage_bits = 5;
constexpr int secret_bit = 7;
constexpr int friction_bit = 8;
constexpr int push_bit = 9;
constexpr int death_bit = 12;
constexpr int kills_monsters_bit = 13;

constexpr double certain_death = 10000;

struct SectorCode {
    int doom_type = 0;
    int hexen_type = 0;
    int flags = 0; ///< In Boom's places.
};

SectorCode code_of(const DoomMap& map, const DoomSector& sector) {
    constexpr int dooms_from = 64;
    if (map.sector_specials == Specials::doom) {
        return {bits_of(sector.special, 0, 5), 0, bits_of(sector.special, 5, 9) * 32};
    }
    const int type = bits_of(sector.special, 0, 8);
    const int flags =
        bits_of(sector.special, 8, 5) * 32 + bits_of(sector.special, 13, 2) * (1 << death_bit);
    const bool is_dooms = type > dooms_from && type <= dooms_from + 17 && type != 79;
    return {is_dooms ? type - dooms_from : 0, is_dooms ? 0 : type, flags};
}

class SectorTyper {
public:
    SectorTyper(Conversion& conversion, int number)
        : conversion_(conversion), number_(number), sector_(conversion.doom.sectors[slot(number)]),
          code_(code_of(conversion.doom, sector_)) {}

    void run() {
        const std::string& game = conversion_.doom.game;
        const bool is_foreign = !game.empty() && game != "Hexen" && sector_.special >= 4 &&
                                sector_.special != 8 && sector_.special != 9;
        if (is_foreign || !add_doom_type() || !add_hexen_type()) {
            conversion_.unsupported.add(
                Lack::special, fmt::format("sector special {}",
                                           is_foreign ? sector_.special
                                                      : bits_of(sector_.special, 0,
                                                                code_.hexen_type != 0 ? 8 : 5)));
        }
        add_flags();
        if (sector_.damage > 0) {
            harm(sector_.damage, sector_.damage_tics);
        } else if (sector_.damage < 0) {
            conversion_.unsupported.add(Lack::feature, "floors that heal");
        }
        if (sector_.friction) {
            each_piece(
                [&](MapSector& piece) { set_friction(piece.floor, sector_.friction.value_or(0)); });
        }
    }

private:
    template <class Change>
    void each_piece(const Change& change) {
        for (MapSector* const piece : conversion_.pieces_of(number_)) {
            change(*piece);
        }
    }

    void harm(double amount, int tics = 32, bool is_lethal = true) {
        each_piece([&](MapSector& piece) {
            piece.damage_every = std::max(seconds_in(tics), tick_seconds);
            piece.damage = std::min(amount / piece.damage_every, health_range.high);
            piece.lethal = is_lethal;
        });
    }

    void flicker(SectorFlicker pattern) {
        each_piece([&](MapSector& piece) { piece.flicker = pattern; });
    }

    /// One with no darker neighbour goes black. Those that are not in step start up to 8 tics
    /// apart.
    void strobe(int dark_tics, bool is_in_step) {
        SectorFlicker pattern = strobe_of(5, dark_tics);
        pattern.dim = darkest() < light() ? darkest() : 0;
        const int first_tics = is_in_step ? 1 : 1 + number_ * 5 % 8;
        pattern.phase = std::max(5 - first_tics, 0) / (5.0 + dark_tics);
        flicker(pattern);
    }

    [[nodiscard]] int light() const { return std::clamp(sector_.light, 0, max_light); }
    [[nodiscard]] int darkest() const { return darkest_around(conversion_, number_); }

    void on_standing(MapTrigger trigger) {
        trigger.name = fire_from_sector(conversion_, number_);
        trigger.on = Activation::stand;
        conversion_.add_trigger(std::move(trigger));
    }

    void after(double seconds, MapTrigger door) {
        door.name = fmt::format("timer_{}", number_);
        door.on = Activation::start;
        door.delay = seconds;
        door.target = conversion_.own_tag(number_);
        conversion_.add_trigger(std::move(door));
    }

    [[nodiscard]] MapTrigger exit_to(const std::string& map) const {
        return {.once = true, .action = TriggerAction::exit, .target = lowercase(map)};
    }

    bool add_doom_type() {
        // With any of Boom's flags, only those say what it does to the player.
        const bool is_plain =
            code_.flags == 0 || conversion_.doom.sector_specials == Specials::hexen;
        constexpr std::array<std::pair<int, int>, 4> damages{{{4, 20}, {5, 10}, {7, 5}, {16, 20}}};
        const auto damage =
            std::ranges::find(damages, code_.doom_type, &std::pair<int, int>::first);
        if (damage != damages.end() && is_plain) {
            harm(damage->second);
        }
        switch (code_.doom_type) {
        case 1:
            flicker({Flicker::faulty, darkest()});
            break;
        case 2:
        case 4:
        case 13:
            strobe(15, code_.doom_type == 13);
            break;
        case 3:
        case 12:
            strobe(35, code_.doom_type == 12);
            break;
        case 8: // It fades by 8 each tic, and a pulse takes a second each way.
            flicker(
                {Flicker::pulse, darkest(), 8 * tics_a_second / std::max(light() - darkest(), 8)});
            break;
        case 17:
            flicker({Flicker::flame, std::min(std::max(darkest() + 16, light() - 48), light())});
            break;
        case 10:
            after(30, door_motion(DoorKind::close, 2));
            break;
        case 14:
            after(300, door_motion(DoorKind::open_wait_close, 2));
            break;
        case 11:
            if (MapTrigger leave = exit_to(conversion_.info.next); is_plain) {
                harm(20, 32, false);
                leave.health = 10;
                each_piece([](MapSector& piece) { piece.tags.emplace_back("last_stand"); });
                on_standing(leave);
            }
            break;
        default:
            return code_.doom_type == 0 || code_.doom_type == 9 || damage != damages.end();
        }
        return true;
    }

    /// The light runs along the sectors marked 3 and 4 by turns, as a wave.
    void add_light_sequence() {
        std::vector<int> sequence{number_};
        std::set<int> seen{number_};
        for (std::size_t i = 0; i < sequence.size(); ++i) {
            const DoomMap& doom = conversion_.doom;
            for (const Linedef* const line : conversion_.lines_of(sequence[i])) {
                const int other = doom.sector_of(
                    doom.sector_of(line->front) == sequence[i] ? line->back : line->front);
                if (i + 1 == sequence.size() &&
                    code_of(doom, doom.sectors[slot(other)]).hexen_type ==
                        3 + static_cast<int>(i % 2) &&
                    seen.insert(other).second) {
                    sequence.push_back(other);
                }
            }
        }
        for (std::size_t i = 0; i < sequence.size(); ++i) {
            SectorTyper(conversion_, sequence[i])
                .wave(light(), 1 - static_cast<double>(i) / count_of(sequence));
        }
    }

    /// It takes 64 tics.
    void wave(int dim, double phase) {
        flicker({Flicker::pulse, dim, 2 * tics_a_second / 64, max_light, SectorFlicker{}.duty,
                 2 * phase});
    }

    /// `step` is in a tic.
    void sweep(Vec2 step, bool scrolls) {
        each_piece([&](MapSector& piece) {
            piece.current = step * tics_a_second;
            piece.floor.scroll =
                scrolls ? Vec2{-step.x, step.y} * tics_a_second : piece.floor.scroll;
        });
    }

    bool add_hexen_motion() {
        constexpr std::array<Vec2, 8> scroll_ways{
            {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
        constexpr std::array<Vec2, 4> wind_ways{{{1, 0}, {0, 1}, {0, -1}, {-1, 0}}};
        constexpr std::array wind_thrusts{5, 10, 25};
        constexpr std::array speeds{0.5, 1.0, 2.0, 4.0, 8.0};
        const int type = code_.hexen_type;
        if (type >= 40 && type <= 51) {
            const Vec2 thrust =
                wind_ways[slot(type - 40) / 3] * (wind_thrusts[slot(type - 40) % 3] / 32.0);
            each_piece([&](MapSector& piece) {
                piece.current = top_speed_of(thrust);
                piece.wind = thrust * tics_a_second * tics_a_second;
            });
        } else if (type >= 201 && type <= 224) {
            sweep(scroll_ways[slot(type - 201) / 3] * speeds[slot(type - 201) % 3], true);
        } else if (type >= 225 && type <= 244) {
            sweep(wind_ways[slot(type - 225) / 5] * speeds[slot(type - 225) % 5], type < 230);
        } else {
            return false;
        }
        return true;
    }

    bool add_hexen_type() {
        constexpr std::array acted_on_elsewhere{0, 3, 4, 26, 27, 200};
        constexpr int lava_tics = 16;
        switch (code_.hexen_type) {
        case 1:
            wave(48, bits_of(sector_.light, 0, 6) / 64.0);
            return true;
        case 2:
            add_light_sequence();
            return true;
        case 79:
            each_piece([](MapSector& piece) { set_friction(piece.floor, 0xf900 / 65536.0); });
            return true;
        case 82:
        case 83:
            harm(code_.hexen_type == 82 ? 5 : 8, lava_tics);
            return true;
        case 84:
            harm(5, lava_tics);
            strobe(15, false);
            sweep({4, 0}, true);
            return true;
        case 85:
            harm(4);
            return true;
        case 104:
            harm(5);
            strobe(15, false);
            return true;
        case 115:
            on_standing({.action = TriggerAction::hurt, .by = certain_death});
            return true;
        default:
            return add_hexen_motion() ||
                   std::ranges::count(acted_on_elsewhere, code_.hexen_type) > 0;
        }
    }

    void add_flags() {
        constexpr std::array damages{0, 5, 10, 20};
        const int damage = bits_of(code_.flags, damage_bits, 2);
        if (has_bit(code_.flags, death_bit)) {
            on_standing({.action = TriggerAction::hurt, .by = certain_death});
            if (damage >= 2) {
                on_standing(
                    exit_to(damage == 2 ? conversion_.info.next : conversion_.info.secret_next));
            }
        } else if (damage > 0) {
            harm(damages[slot(damage)]);
        }
        if (has_bit(code_.flags, kills_monsters_bit)) {
            on_standing({.who = Who::drones, .action = TriggerAction::hurt, .by = certain_death});
        }
        if (has_bit(code_.flags, secret_bit) || sector_.is_secret ||
            (code_.doom_type == 9 && code_.flags == 0)) {
            on_standing({.message = "You have found a secret",
                         .sound = "pickup",
                         .action = TriggerAction::secret});
        }
    }

    Conversion& conversion_;
    int number_;
    const DoomSector& sector_;
    SectorCode code_;
};

} // namespace

std::string fire_from_sector(Conversion& conversion, int sector) {
    std::string name = fmt::format("sector_{}", sector);
    for (MapSector* const piece : conversion.pieces_of(sector)) {
        piece->fires = name;
    }
    return name;
}

int darkest_around(const Conversion& conversion, int sector) {
    const DoomMap& doom = conversion.doom;
    int darkest = doom.sectors[slot(sector)].light;
    for (const Linedef* const line : conversion.lines_of(sector)) {
        darkest = std::min({darkest, doom.sectors[slot(doom.sector_of(line->front))].light,
                            doom.sectors[slot(doom.sector_of(line->back))].light});
    }
    return std::clamp(darkest, 0, max_light);
}

bool has_friction(const DoomMap& map, const DoomSector& sector) {
    return has_bit(code_of(map, sector).flags, friction_bit);
}

bool has_push(const DoomMap& map, const DoomSector& sector) {
    return has_bit(code_of(map, sector).flags, push_bit);
}

bool shows_second_sky(const DoomMap& map, const DoomSector& sector) {
    return code_of(map, sector).hexen_type == 200;
}

int stair_mark_of(const DoomMap& map, const DoomSector& sector) {
    return code_of(map, sector).hexen_type;
}

void add_sector_types(Conversion& conversion) {
    for (int i = 0; i < count_of(conversion.doom.sectors); ++i) {
        if (!conversion.pieces_of(i).empty()) {
            SectorTyper(conversion, i).run();
        }
    }
}

} // namespace lintel
