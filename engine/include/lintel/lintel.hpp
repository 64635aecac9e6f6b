// Lintel's public API: load a level, move through it, and draw it into memory. simulation.hpp plays
// one.
//
// x is east, y north and z up, in Doom's units. Angles are in degrees. Nothing here exits, prints
// or needs a display. Bad input is reported through messages and return values; only a failure to
// get memory or threads throws.
#pragma once

#include <lintel/message.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace lintel {

/// A sector file, or a map in a WAD.
struct LevelFile {
    std::filesystem::path path;
    std::string map = {};            ///< WADs only. Empty means the first map.
    std::filesystem::path iwad = {}; ///< WADs only. Empty means Freedoom, if one is needed.
};

struct Camera {
    int sector = 0; ///< Its id in the map. Sectors may overlap, so coordinates alone will not do.
    double x = 0;
    double y = 0;
    double z = 0;     ///< Of the eye.
    double yaw = 0;   ///< Counter-clockwise from +x.
    double pitch = 0; ///< Upward, from -90 to 90.
    double fov = 90;  ///< Horizontal, from 1 to 175.
};

/// Where Level::move() took a camera.
struct Moved {
    Camera camera;
    double scale = 1; ///< How much the portals on its way have enlarged it, and so its speed.
    int portals = 0;  ///< How many it passed.
    bool is_blocked = false; ///< It was stopped, or it slid along something.
};

/// Where Level::cast() ended.
struct Ray {
    Camera end;          ///< It faces as the ray did, after any portals.
    double distance = 0; ///< In the units of the sector that it started in.
    int portals = 0;
    bool is_blocked = false;        ///< False if it went its whole length.
    std::array<double, 3> normal{}; ///< Of what it met.
};

class Simulation;

/// A loaded map with its materials. Copies share their data.
class Level {
public:
    /// Appends every note, warning and error to `messages`. Gives nothing after an error. Static
    /// lights are baked, on all cores, unless $XDG_CACHE_HOME/lintel has their bake already.
    LINTEL_API static std::optional<Level> load(const LevelFile& file,
                                                std::vector<Message>& messages);

    /// The same, for the text of a sector file. No file need be at `path`: messages name it, and
    /// the files that the map names are looked for beside it.
    LINTEL_API static std::optional<Level> parse(std::string_view text,
                                                 std::vector<Message>& messages,
                                                 const std::filesystem::path& path = "map.sectors");

    /// What a player standing at the map's start sees.
    [[nodiscard]] LINTEL_API Camera start() const;

    /// Moves a camera by up to 65,536 units, through any openings and portals, which turn it. It
    /// slides along walls, and keeps a unit clear of them. Nothing if the camera could not be
    /// drawn.
    [[nodiscard]] LINTEL_API std::optional<Moved> move(const Camera& camera, double x, double y,
                                                       double z = 0) const;

    /// Casts a ray along a camera's axis, through any portals, until it meets a wall, a flat or a
    /// solid thing. Nothing if the camera could not be drawn.
    [[nodiscard]] LINTEL_API std::optional<Ray> cast(const Camera& from, double distance) const;

private:
    friend class Renderer;
    friend class Simulation;
    struct State;
    explicit Level(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// Memory to draw into. Rows run from the top, without gaps.
struct Frame {
    int width = 0; ///< From 1 to 16384, as is the height.
    int height = 0;
    std::span<std::uint32_t> pixels; ///< 0x00RRGGBB.
    std::span<float> depth = {}; ///< Optional: distance along the camera's axis; sky is infinite.
};

/// Owns worker threads and working memory, so keep one and draw many frames with it, one at a
/// time. Its pictures are the same on every machine, for any number of threads.
class Renderer {
public:
    /// 0 threads means one for each core.
    LINTEL_API explicit Renderer(int threads = 0);
    LINTEL_API ~Renderer();
    LINTEL_API Renderer(Renderer&& other) noexcept;
    LINTEL_API Renderer& operator=(Renderer&& other) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Writes every pixel. False, with nothing written, if the frame's spans are too short for its
    /// size, a value is out of range, or (x, y) is not in the camera's sector.
    [[nodiscard]] LINTEL_API bool draw(const Level& level, const Camera& camera,
                                       const Frame& frame);

    /// Draws a game as its player sees it now. The HUD includes the weapon and any menu.
    [[nodiscard]] LINTEL_API bool draw(Simulation& simulation, const Frame& frame,
                                       bool shows_hud = true);

    /// Why the last draw() gave false; empty if it did not.
    [[nodiscard]] LINTEL_API std::string refusal() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace lintel
