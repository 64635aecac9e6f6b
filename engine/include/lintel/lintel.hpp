// Lintel's public API: load a level, and draw it into memory.
//
// x is east, y north and z up, in Doom's units. Angles are in degrees. Nothing here exits, prints
// or needs a display. Bad input is reported through messages and return values; only a failure to
// get memory or threads throws.
#pragma once

#include <lintel/message.hpp>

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

/// A loaded map with its materials. Copies share their data.
class Level {
public:
    /// Appends every note, warning and error to `messages`. Gives nothing after an error. Static
    /// lights are baked, on all cores, unless $XDG_CACHE_HOME/lintel has their bake already.
    LINTEL_API static std::optional<Level> load(const LevelFile& file,
                                                std::vector<Message>& messages);

    /// What a player standing at the map's start sees.
    [[nodiscard]] LINTEL_API Camera start() const;

private:
    friend class Renderer;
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

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace lintel
