// Compares Doom's, Boom's and Hexen's specials with what dsda-doom 0.25 does in the same maps. Its
// values are in dsda_values.tsv, which tools/dsda_values.py makes.
#include "support/playing.hpp"

#include "core/file.hpp"
#include "support/dsda_cases.hpp"

#include <sstream>

namespace lintel::test {
namespace {

using Values = std::vector<double>;

/// By case, a row of values for each of some tics.
using DsdaValues = std::map<std::string, std::map<int, Values>>;

/// The player uses the line again at this tic.
constexpr int second_use = 360;

/// A value may be what dsda-doom's was so many tics earlier or later, and one more for each
/// hundred. A mover that goes to and fro gains a part of a tic at each turn, so it is allowed
/// three.
constexpr double tics_allowed = 2;

DsdaValues read_dsda_values() {
    DsdaValues all;
    std::istringstream lines(
        need(read_file(source_dir() / "tests/doom/dsda_values.tsv", mebibyte, Log().report)));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream fields(line.starts_with('#') ? "" : line);
        std::string name;
        std::getline(fields, name, '\t');
        for (std::string sample; std::getline(fields, sample, '\t');) {
            std::istringstream numbers(sample);
            int tic = 0;
            numbers >> tic;
            all[name][tic].assign(std::istream_iterator<double>(numbers), {});
        }
    }
    return all;
}

int tick_at(double tic) {
    return static_cast<int>(std::lround(tic * ticks_per_second / tics_a_second));
}

/// The first sector's floor, ceiling and light, and which room's pictures they have; then the other
/// two floors.
Values heights_in(const Playing& game) {
    const auto sector = [&](Vec2 at) -> const Sector& {
        return game.world.sector(sectors_at(game.world, at).front());
    };
    const auto picture = [&](const Flat& flat) {
        constexpr std::array<std::string_view, 3> names{"flat1", "flat10", "flat14"};
        return static_cast<double>(
            std::ranges::find(names, game.level.materials[flat.material].name) - names.begin());
    };
    const Sector& first = sector(watched_points[0]);
    return {first.floor.z,
            first.ceiling.z,
            1.0 * first.light,
            picture(first.floor),
            picture(first.ceiling),
            sector(watched_points[1]).floor.z,
            sector(watched_points[2]).floor.z};
}

Values player_in(const Playing& game) {
    const Body& body = game.player.body;
    return {body.feet.position.x, body.feet.position.y, body.feet.position.z,
            turn_between(0, body.yaw), game.player.health};
}

/// The values after each tick. Where a walk or a shot sets the line off, they start from the last
/// tick before anything changes.
std::vector<Values> play_case(const DsdaCase& given, int tics) {
    MapSource source = import_over_freedoom(given.map.lumps());
    if (given.deed == Deed::use || given.deed == Deed::walk) { // These load sooner.
        source.map.rules = Rules::standard;
        source.rules = nullptr;
    }
    Playing game(level_of(source));
    const auto measure = given.deed == Deed::nothing ? player_in : heights_in;
    std::vector<Values> history{measure(game)};
    const bool waits_for_change = given.deed == Deed::walk || given.deed == Deed::shoot;
    for (int tick = 0; count_of(history) <= tick_at(tics + 20); ++tick) {
        game.run(1, {.forward = given.deed == Deed::walk && tick < 10 ? 1.0 : 0.0,
                     .fire = given.deed == Deed::shoot && tick == 30,
                     .use = given.deed == Deed::use && (tick == 0 || tick == tick_at(second_use))});
        if (!waits_for_change || tick > 60 || history.size() > 1 ||
            measure(game) != history.front()) {
            history.push_back(measure(game));
        }
    }
    return history;
}

void check_case(const DsdaCase& given, const std::map<int, Values>& wanted,
                const Values& tolerances) {
    const std::vector<Values> history = play_case(given, wanted.rbegin()->first);
    for (const auto& [tic, values] : wanted) {
        const double slack = tics_allowed + tic * (given.name.ends_with("-endless") ? 0.03 : 0.01);
        const bool is_dead =
            given.deed == Deed::nothing && values.back() == 0; // A corpse may lie anywhere.
        for (std::size_t i = is_dead ? values.size() - 1 : 0; i < values.size(); ++i) {
            Range seen{all_heights.high, all_heights.low};
            for (int tick = std::max(tick_at(tic - slack), 0); tick <= tick_at(tic + slack);
                 ++tick) {
                seen = {std::min(seen.low, history.at(slot(tick))[i]),
                        std::max(seen.high, history.at(slot(tick))[i])};
            }
            CHECK_MESSAGE(
                (values[i] >= seen.low - tolerances[i] && values[i] <= seen.high + tolerances[i]),
                given.name, ": value ", i, " at tic ", tic, " is from ", seen.low, " to ",
                seen.high, ", and should be ", values[i]);
        }
    }
}

} // namespace

TEST_CASE(
    "movers and lights give dsda-doom's heights exactly, within two tics and 1% of its times") {
    const DsdaValues wanted = read_dsda_values();
    const std::vector<DsdaCase> cases = mover_cases();
    const std::size_t stride = slot((100 + effort(100) - 1) / effort(100));
    for (std::size_t i = 0; i < cases.size(); i += stride) {
        check_case(cases[i], wanted.at(cases[i].name), Values(7, 0.01));
    }
    CHECK(cases.size() > 400);
}

TEST_CASE("belts, winds, teleports and harm leave the player within 8 units and 5 health of where "
          "dsda-doom does") {
    const DsdaValues wanted = read_dsda_values();
    for (const DsdaCase& given : body_cases()) {
        check_case(given, wanted.at(given.name), {8, 8, 1, 0.1, 5});
    }
}

// NOLINTNEXTLINE(concurrency-mt-unsafe)
TEST_CASE("write the maps for tools/dsda_values.py" *
          doctest::skip(std::getenv("LINTEL_DSDA_MAPS") == nullptr)) {
    constexpr std::array deeds{"nothing", "use", "walk", "shoot"};
    const char* const folder = std::getenv("LINTEL_DSDA_MAPS"); // NOLINT(concurrency-mt-unsafe)
    for (const std::vector<DsdaCase>& cases : {mover_cases(), body_cases()}) {
        for (const DsdaCase& given : cases) {
            const std::filesystem::path path =
                std::filesystem::path(folder != nullptr ? folder : "") /
                fmt::format("{}.{}.wad", given.name, deeds[slot(given.deed)]);
            CHECK(write_file(path, wad_bytes(given.map.lumps()), Log().report));
        }
    }
}

} // namespace lintel::test
