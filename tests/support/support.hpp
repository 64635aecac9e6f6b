// What most tests need: levels from text, viewpoints, frames and sizes of effort.
#pragma once

#include "audio/mixer.hpp"
#include "campaign/load.hpp"
#include "render/renderer.hpp"

#include <doctest/doctest.h>

#include <ostream>

namespace lintel::test {

std::filesystem::path source_dir();
std::filesystem::path build_dir();

/// One of freedoom1, freedoom2 and freedm, from Debian's packages.
std::filesystem::path freedoom(std::string_view name);

/// For a test that knows places in Freedoom's maps, which change between releases. If the release
/// is not 0.12.1, it says that the test is left out.
bool has_known_freedoom();

/// Scales a count of random cases: down under sanitizers or an emulator, and up by $LINTEL_EFFORT.
int effort(int usual);

/// The value, which the test cannot go on without.
template <class Value>
Value need(std::optional<Value> value) {
    if (!value) {
        throw std::runtime_error("a value that the test needs is missing");
    }
    return std::move(*value);
}

/// Mixes the voices, as the game does.
void mix_voices(std::span<const Voice> voices, float volume, std::span<std::int16_t> block);

/// A report that keeps its own messages.
struct Log {
    mutable std::vector<Message> messages; ///< A const report still adds to them.
    Report report{messages, "test"};

    /// Every message, one to a line.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool has(std::string_view part) const;
};

/// These fail the test, with the messages, if the map has errors.
Map map_of(std::string_view text);
LoadedLevel level_of(const MapSource& source, Materials held = {});
LoadedLevel level_of(const Map& map);
LoadedLevel shipped_level(std::string_view name);
MapSource freedoom_source(std::string_view wad, const std::string& map);

/// Builds small maps out of rectangles. Sectors are numbered from 1 in the order added, and are
/// neighbours where they have two corners in common.
class Sketch {
public:
    MapSector& room(Vec2 low, Vec2 high, double floor = 0, double ceiling = 128);
    MapSector& polygon(const std::vector<Vec2>& corners, double floor = 0, double ceiling = 128);
    MapPortal& portal(SideRef a, SideRef b);
    MapSide& style(SideRef side);
    SideRef side(int sector, Vec2 from, Vec2 to);
    VertexId vertex(Vec2 at);

    /// From now on, corners get vertices of their own even where older ones lie.
    void new_layer() { layer_.clear(); }

    Map map;

private:
    std::map<std::pair<double, double>, VertexId> layer_;
};

Player player_at(const LoadedLevel& level, const StartRequest& request);
Player player_at(const LoadedLevel& level, Vec2 at, double yaw = 0);
Scene scene_of(const LoadedLevel& level, const Viewpoint& viewpoint, Projection projection = {});
int sector_id(const LoadedLevel& level, const Place& place);

struct Shot {
    Image color;
    std::vector<float> depth;
    FrameStatistics statistics;

    [[nodiscard]] double depth_at(int x, int y) const { return depth[slot(y * color.width + x)]; }
};

Shot shoot(const Scene& scene, int width, int height);

/// `poison` is as a Target's.
Shot shoot(FrameRenderer& renderer, const Scene& scene, int width, int height,
           std::uint64_t poison = 0);

struct FrameSize {
    int width = 0;
    int height = 0;
};

/// Those that people play at.
constexpr std::array<FrameSize, 2> full_sizes{{{1280, 720}, {1920, 1080}}};

/// Draws the scene on one thread, and checks that other numbers of threads, the other instruction
/// sets and poisoned scratch memory change no colour and no depth.
Shot shoot_every_way(const Scene& scene, FrameSize size);

/// The share of pixels whose colour differs by more than a shade, or whose depth by a thousandth.
double difference(const Shot& a, const Shot& b);

/// The share of pixels in which some channel differs by more than `tolerance`.
double difference(const Image& a, const Image& b, unsigned tolerance);

/// Whether column spans and row spans each cover every pixel once, and agree.
bool writes_each_pixel_once(FrameRenderer& renderer, const Scene& scene, int width, int height);

} // namespace lintel::test
