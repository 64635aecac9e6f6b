// Random play: twins move alike, and no body ever leaves the map, enters a wall or sticks.
#include "support/random_map.hpp"
#include "support/twin.hpp"

#include "core/angle.hpp"
#include "core/segment_bvh.hpp"
#include "world/locate.hpp"
#include "world/tiers.hpp"

#include <algorithm>

namespace lintel::test {
namespace {

Input random_input(Random& random) {
    return {.forward = random.between(-0.3, 1),
            .strafe = random.between(-1, 1),
            .turn = random.between(-9, 9),
            .look = random.between(-2, 2),
            .run = random.chance(0.6),
            .jump = random.chance(0.15),
            .crouch = random.chance(0.1)};
}

/// Judges a body by plain distances to the map's sides, without the trace or the flood.
class Inspector {
public:
    /// In a Euclidean map every side near the body counts; otherwise those of its own sector.
    Inspector(const World& world, bool is_euclidean)
        : world_(world), is_euclidean_(is_euclidean),
          tree_(std::vector<Segment>(world.sides().begin(), world.sides().end())) {}

    /// Empty if all is well.
    [[nodiscard]] std::string fault_of(const Body& body) const {
        const Vec2 at = body.feet.position.xy();
        if (!nudged_inside(world_, body.feet.sector, at, {1, 0})) {
            return "outside its sector";
        }
        if (!fits(body, clearance_at(world_, body)) || is_in_a_slab(body)) {
            return "in the floor or the ceiling";
        }
        std::string fault;
        const double reach = body.radius * body.size * (1 - 1e-5);
        tree_.for_each_in(box_around({at, at}, reach), [&](std::size_t index) {
            const Side& side = world_.sides()[index];
            if ((is_euclidean_ || side.sector == body.feet.sector) &&
                side.aperture == ApertureIndex::none && distance_to(side, at) < reach &&
                is_in_the_way(side, body)) {
                fault = fmt::format("in the wall from ({}, {})", side.a.x, side.a.y);
            }
        });
        return fault;
    }

    /// Whether no direction takes it anywhere, even crouching.
    [[nodiscard]] bool is_stuck(const Player& player) const {
        for (int turn = 0; turn < 360; turn += 3) {
            Player trial = player;
            trial.body.on_ground = true;
            const Tick tick =
                advance(world_, trial, {.forward = 1, .turn = 1.0 * turn, .crouch = true});
            const Vec2 start = tick.stride.transform.point(player.body.feet.position.xy());
            if (length(trial.body.feet.position.xy() - start) > 0.1 * trial.body.size) {
                return false;
            }
        }
        return true;
    }

private:
    static bool fits(const Body& body, Clearance room) {
        const double slack = 0.01 * body.size;
        const double feet = body.feet.position.z;
        return feet > room.floor - slack && feet + body.height * body.size < room.ceiling + slack;
    }

    [[nodiscard]] bool is_in_a_slab(const Body& body) const {
        const Vec3 feet = body.feet.position;
        for (int i = 0; i < count_of(world_.state().slabs); ++i) {
            const Slab& slab = world_.slab(SlabIndex{i});
            if (world_.level().slabs[slot(i)].sector == world_.home_of(body.feet.sector) &&
                !fits(body, {slab.top.height.at(feet.xy()), 1e9}) &&
                !fits(body, {-1e9, slab.bottom.height.at(feet.xy())})) {
                return true;
            }
        }
        return false;
    }

    /// Among slabs and open flats, only what is level with its chest counts.
    [[nodiscard]] bool is_at_its_chest(const Side& tier, const Body& body) const {
        const Vec3 chest = with_z(nearest_point(tier, body.feet.position.xy()),
                                  body.feet.position.z + (body.step + 2) * body.size);
        const std::optional<Range> wall = wall_at(world_, tier, chest);
        return wall && wall->low < chest.z && chest.z < wall->high;
    }

    [[nodiscard]] bool is_in_the_way(const Side& side, const Body& body) const {
        if (world_.has_open_flats() || !world_.state().slabs.empty()) {
            return is_at_its_chest(side, body);
        }
        if (!side.is_open() || (side.blocks & bit_of(Traveller::player)) != 0) {
            return true;
        }
        // A body rests on the point under its centre, so a slope may rise into its rim.
        const bool is_sloped = world_.sector(world_.beyond(side)).floor.height.slope != Vec2{};
        const Vec2 nearest = nearest_point(side, body.feet.position.xy());
        const Clearance beyond = clearance_beyond(world_, side, nearest);
        const bool is_step = beyond.floor > clearance_at(world_, side.sector, nearest).floor + 0.01;
        return !fits(
            body, {is_step || (!is_sloped && is_euclidean_) ? beyond.floor : -1e9, beyond.ceiling});
    }

    const World& world_;
    bool is_euclidean_;
    SegmentBvh tree_;
};

/// Hurls the body at a corner of its sector, at the middle of a side, or past a corner by its
/// radius.
void hurl(Random& random, const World& world, Body& body) {
    const std::span<const Side> sides = world.sides_of(body.feet.sector);
    const auto portal = std::ranges::find_if(
        sides, [](const Side& side) { return side.portal != PortalIndex::none; });
    const Side& side = portal != sides.end() && random.chance(0.5)
                           ? *portal
                           : sides[slot(random.below(count_of(sides)))];
    const double inset = body.radius * body.size / length(side.b - side.a);
    const double along = std::array{0.0, 1.0, 0.5, inset, 1 - inset}[slot(random.below(5))];
    const Vec2 to_target = lerp(side.a, side.b, along) - body.feet.position.xy();
    const double top_speed = 100 * run_speed * body.size;
    const double exactly_there = std::min(length(to_target) * ticks_per_second, top_speed);
    const double speed =
        std::array{exactly_there, top_speed, random.between(0, top_speed)}[slot(random.below(3))];
    body.velocity = with_z(direction_of(angle_of(to_target)) * speed, body.velocity.z);
}

/// Plays at least `ticks` ticks, in spells from random places. Returns the portals crossed or, in a
/// Euclidean map, the ticks that ended in another sector.
int play_at_random(const LoadedLevel& level, bool is_euclidean, Random& random, int ticks) {
    constexpr int spell = 250;
    const World& world = level.world;
    const Inspector inspector(world, is_euclidean);
    int portals = 0;
    int crossings = 0;
    for (int played = 0; played < ticks;) {
        const Place place = random_place(random, world);
        Player player = spawn_player(world, {place.sector, place.position.xy()});
        if (!inspector.fault_of(player.body).empty() || inspector.is_stuck(player)) {
            continue;
        }
        Input input;
        for (int tick = 0; tick < spell; ++tick, ++played) {
            const Vec3 from = player.body.feet.position;
            const SectorIndex sector = player.body.feet.sector;
            input = tick % 10 == 0 ? random_input(random) : input;
            if (random.chance(0.4)) {
                hurl(random, world, player.body);
                portals += advance(world, player.body).portals;
            } else {
                portals += advance(world, player, input).stride.portals;
            }
            crossings += player.body.feet.sector != sector ? 1 : 0;
            std::string fault = inspector.fault_of(player.body);
            fault += tick % 10 == 9 && inspector.is_stuck(player) ? "stuck" : "";
            if (!fault.empty()) {
                const Vec3 to = player.body.feet.position;
                FAIL_CHECK(fmt::format("{}: {} after going from ({}, {}, {}) to ({}, {}, {})",
                                       level.name, fault, from.x, from.y, from.z, to.x, to.y,
                                       to.z));
                break;
            }
        }
    }
    return is_euclidean ? crossings : portals;
}

} // namespace

TEST_CASE("twins move alike under the same random input") {
    int portals = 0;
    for (int seed = 0; seed < effort(60); ++seed) {
        Random random(slot(seed));
        const Twins twins = make_twins({random_map(random), {}}, random);
        const Place place = random_place(random, twins.whole.world);
        Player whole = spawn_player(twins.whole.world, {place.sector, place.position.xy()});
        Player cut = twins.in_cut(whole);
        Input input;
        for (int tick = 0; tick < 400 && whole.body.size > 0.1 && whole.body.size < 10; ++tick) {
            input = tick % 20 == 0 ? random_input(random) : input;
            const Tick a = advance(twins.whole.world, whole, input);
            const Tick b = advance(twins.cut.world, cut, input);
            portals += b.stride.portals - a.stride.portals;
            INFO("seed ", seed, ", tick ", tick);
            REQUIRE(twins.gap(a.after.eye, b.after.eye) < 1e-3);
            REQUIRE(twins.gap(interpolate(twins.whole.world, a, 0.4).eye,
                              interpolate(twins.cut.world, b, 0.4).eye) < 1e-3);
        }
    }
    CHECK(portals > effort(60));
}

TEST_CASE("twins move alike among slabs, whether they are cut along walls or along a level") {
    int portals = 0;
    for (int seed = 0; seed < effort(80); ++seed) {
        Random random(slot(seed));
        const double z = random_level(random);
        const Twins twins =
            seed % 2 == 1
                ? make_level_twins(random_map(random, {.slabs = true, .cut_at = z}), z, random)
                : make_twins({random_map(random, {.slabs = true, .flats = true}), {}}, random);
        const Inspector inspector(twins.whole.world, false);
        Player whole;
        do {
            const Place place = random_place(random, twins.whole.world);
            whole = spawn_player(twins.whole.world, {place.sector, place.position.xy()});
        } while (!inspector.fault_of(whole.body).empty());
        Player cut = twins.in_cut(whole);
        Input input;
        for (int tick = 0; tick < 300 && whole.body.size > 0.1 && whole.body.size < 10; ++tick) {
            input = tick % 20 == 0 ? random_input(random) : input;
            const Tick a = advance(twins.whole.world, whole, input);
            const Tick b = advance(twins.cut.world, cut, input);
            portals += seed % 2 * b.stride.portals;
            INFO("seed ", seed, ", tick ", tick);
            REQUIRE(twins.gap(a.after.eye, b.after.eye) < 1e-3);
            REQUIRE(twins.gap(interpolate(twins.whole.world, a, 0.4).eye,
                              interpolate(twins.cut.world, b, 0.4).eye) < 1e-3);
        }
    }
    CHECK(portals > effort(32));
}

TEST_CASE("random ticks among slabs and flat portals never leave the map, enter a wall or stick") {
    for (int seed = 0; seed < effort(30); ++seed) {
        Random random(slot(seed));
        INFO("seed ", seed);
        play_at_random(
            level_of(random_map(random, {.portals = false, .slabs = true, .flats = true})), false,
            random, 1500);
    }
}

TEST_CASE("random ticks in the gallery never leave the map, enter a wall or stick") {
    Random random(1);
    CHECK(play_at_random(shipped_level("gallery"), false, random, effort(50'000)) > effort(2000));
}

TEST_CASE("random ticks in Freedoom never leave the map, enter a wall or stick") {
    Random random(2);
    const int maps = std::min(effort(10), 100);
    for (int i = 0; i < maps; ++i) {
        const int index = i * 100 / maps;
        MapSource source =
            index < 36
                ? freedoom_source("freedoom1", fmt::format("E{}M{}", index / 9 + 1, index % 9 + 1))
                : freedoom_source(index < 68 ? "freedoom2" : "freedm",
                                  fmt::format("MAP{:02}", (index - 36) % 32 + 1));
        // No script runs here, and monsters that never move could pen the player in.
        std::erase_if(source.map.things, [&](const MapThing& thing) {
            const ActorKind* const kind = source.rules->kind_of(thing);
            return kind != nullptr && kind->category == "Monsters";
        });
        CHECK(play_at_random(level_of(source), true, random, effort(50'000) / maps) > 20);
    }
}

} // namespace lintel::test
