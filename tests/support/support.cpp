// Helpers shared by the tests.
#include "support/support.hpp"

#include "core/file.hpp"
#include "map/sector_file.hpp"
#include "render/debug/recording.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::test {
namespace {

constexpr bool is_slow = LINTEL_IS_SLOW != 0;

template <class Value>
Value value_or_fail(std::optional<Value> value, const Log& log) {
    if (!value || log.report.has_errors()) {
        throw std::runtime_error(log.text());
    }
    return std::move(*value);
}

} // namespace

std::filesystem::path source_dir() {
    return LINTEL_SOURCE_DIR;
}

std::filesystem::path build_dir() {
    return LINTEL_BUILD_DIR;
}

std::filesystem::path freedoom(std::string_view name) {
    return fmt::format("/usr/share/games/doom/{}.wad", name);
}

bool has_known_freedoom() {
    const std::string wad = need(read_file(freedoom("freedoom2"), 64 * mebibyte, Log().report));
    const bool is_known = wad.find("0.12.1") != std::string::npos;
    if (!is_known) {
        MESSAGE("Left out: it needs the maps of Freedoom 0.12.1");
    }
    return is_known;
}

void mix_voices(std::span<const Voice> voices, float volume, std::span<std::int16_t> block) {
    std::vector<float> sums(block.size());
    add_voices(voices, volume, sums);
    finish_mix(sums, block);
}

int effort(int usual) {
    usual = is_slow ? (usual + 7) / 8 : usual;
    const char* const factor = std::getenv("LINTEL_EFFORT"); // NOLINT(concurrency-mt-unsafe)
    return factor != nullptr ? usual * std::stoi(factor) : usual;
}

std::string Log::text() const {
    std::string all;
    for (const Message& message : messages) {
        all += to_string(message) + '\n';
    }
    return all;
}

bool Log::has(std::string_view part) const {
    return text().find(part) != std::string::npos;
}

Map map_of(std::string_view text) {
    const Log log;
    return value_or_fail(parse_map(text, log.report), log);
}

LoadedLevel level_of(const MapSource& source, Materials held) {
    const Log log;
    return value_or_fail(compile_level(source, log.report, std::move(held)), log);
}

LoadedLevel level_of(const Map& map) {
    return level_of(MapSource{map, {}});
}

LoadedLevel shipped_level(std::string_view name) {
    const Log log;
    LoadedLevel level = value_or_fail(
        load_level({source_dir() / fmt::format("maps/{}.sectors", name)}, log.report), log);
    light_level(level, {build_dir() / "cache/lintel"});
    return level;
}

MapSource freedoom_source(std::string_view wad, const std::string& map) {
    const Log log;
    return value_or_fail(read_map_source(freedoom(wad), {map, {}}, log.report), log);
}

VertexId Sketch::vertex(Vec2 at) {
    const auto [entry, is_new] =
        layer_.emplace(std::pair(at.x, at.y), VertexId{count_of(map.vertices) + 1});
    map.vertices[entry->second] = {at};
    return entry->second;
}

MapSector& Sketch::polygon(const std::vector<Vec2>& corners, double floor, double ceiling) {
    MapSector& sector = map.sectors.emplace_back();
    sector.id = SectorId{count_of(map.sectors)};
    for (const Vec2 corner : corners) {
        sector.outline.push_back(vertex(corner));
    }
    sector.floor.z = floor;
    sector.floor.material = "#406040";
    sector.ceiling.z = ceiling;
    sector.ceiling.material = "#404060";
    sector.material = "#c08040";
    return sector;
}

MapSector& Sketch::room(Vec2 low, Vec2 high, double floor, double ceiling) {
    return polygon({low, {high.x, low.y}, high, {low.x, high.y}}, floor, ceiling);
}

SideRef Sketch::side(int sector, Vec2 from, Vec2 to) {
    return {SectorId{sector}, {vertex(from), vertex(to)}};
}

MapPortal& Sketch::portal(SideRef a, SideRef b) {
    return map.portals.emplace_back(MapPortal{a, b});
}

MapSide& Sketch::style(SideRef side) {
    return map.sides.emplace_back(MapSide{side});
}

Player player_at(const LoadedLevel& level, const StartRequest& request) {
    std::string cause;
    const std::optional<Spawn> spawn = find_spawn(level, request, cause);
    if (!spawn) {
        throw std::runtime_error(cause);
    }
    return spawn_player(level.world, *spawn);
}

Player player_at(const LoadedLevel& level, Vec2 at, double yaw) {
    return player_at(level, {.at = at, .yaw = yaw});
}

Scene scene_of(const LoadedLevel& level, const Viewpoint& viewpoint, Projection projection) {
    return {level.world, level.materials, viewpoint, projection, true, &level.lighting};
}

int sector_id(const LoadedLevel& level, const Place& place) {
    return number_of(level.world.sector(place.sector).id);
}

Shot shoot(FrameRenderer& renderer, const Scene& scene, int width, int height,
           std::uint64_t poison) {
    Shot shot{Image(width, height, opaque), std::vector<float>(slot(width * height), -1), {}};
    shot.statistics =
        renderer.draw(scene, {shot.color.canvas(), shot.depth.data(), nullptr, poison});
    return shot;
}

Shot shoot(const Scene& scene, int width, int height) {
    FrameRenderer renderer(1);
    return shoot(renderer, scene, width, height);
}

Shot shoot_every_way(const Scene& scene, FrameSize size) {
    constexpr std::array thread_counts{7, 2, 1};
    Shot shot = shoot(scene, size.width, size.height);
    const std::vector<InstructionSet> sets = instruction_sets();
    std::size_t ways = std::max(sets.size(), thread_counts.size());
    if (is_slow && size.width >= full_sizes[0].width) {
        ways = 1; // The baseline would take seconds for each.
    }
    for (std::size_t i = 0; i < ways; ++i) {
        FrameRenderer renderer(thread_counts[i % thread_counts.size()], sets[i % sets.size()]);
        const Shot other = shoot(renderer, scene, size.width, size.height, i + 1);
        INFO(size.width, "x", size.height, " on ", name_of(sets[i % sets.size()]), " with ",
             renderer.threads(), " threads");
        CHECK(hash_of(other.color) == hash_of(shot.color));
        CHECK(other.depth == shot.depth);
    }
    return shot;
}

namespace {

bool differs(Pixel a, Pixel b, unsigned tolerance) {
    return std::ranges::any_of(std::array{red_of, green_of, blue_of}, [&](const auto channel) {
        return std::max(channel(a), channel(b)) - std::min(channel(a), channel(b)) > tolerance;
    });
}

} // namespace

double difference(const Shot& a, const Shot& b) {
    int differing = 0;
    for (std::size_t i = 0; i < a.depth.size(); ++i) {
        const bool is_elsewhere =
            a.depth[i] != b.depth[i] && !(std::abs(a.depth[i] / b.depth[i] - 1) < 1e-3F);
        differing += is_elsewhere || differs(a.color.pixels[i], b.color.pixels[i], 2) ? 1 : 0;
    }
    return 1.0 * differing / count_of(a.depth);
}

double difference(const Image& a, const Image& b, unsigned tolerance) {
    int differing = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        differing += differs(a.pixels[i], b.pixels[i], tolerance) ? 1 : 0;
    }
    return 1.0 * differing / count_of(a.pixels);
}

bool writes_each_pixel_once(FrameRenderer& renderer, const Scene& scene, int width, int height) {
    const Recording recording = record_frame(renderer, scene, width, height);
    const auto is_one = [](int count) { return count == 1; };
    return std::ranges::all_of(recording.times_covered, is_one) &&
           std::ranges::all_of(recording.times_shaded, is_one) &&
           recording.pixels_shaded_differently == 0 && recording.statistics.sweep.columns_lost == 0;
}

} // namespace lintel::test
