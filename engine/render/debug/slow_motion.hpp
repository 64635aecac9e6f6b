// Replays a recorded frame, stage by stage, as it was drawn.
#pragma once

#include "render/debug/recording.hpp"

namespace lintel {

class SlowMotion {
public:
    static constexpr int steps = 1000; ///< In each stage.
    static constexpr Pixel undrawn = 0x101216;

    struct Stage {
        std::string caption;
        Image picture;            ///< Black where the stage changes nothing.
        std::vector<int> step_at; ///< When each pixel changes, from 1 to `steps`; 0 for never.
    };

    /// It draws the scene once more, for its light.
    SlowMotion(FrameRenderer& renderer, const Scene& scene, const Recording& recording);

    /// Only those that change a pixel. Each takes an equal share of the time.
    [[nodiscard]] std::span<const Stage> stages() const { return stages_; }

    [[nodiscard]] bool fits(const Canvas& canvas) const {
        return canvas.width == last_.width && canvas.height == last_.height;
    }

    /// Shows a moment from 0 to 1 on a canvas that it fits, and gives its caption.
    std::string draw(double progress, const Canvas& canvas) const;

    /// An animated PNG that starts with the finished frame.
    [[nodiscard]] std::string animation() const;

private:
    /// `turn_at` orders the pixels.
    void add(std::string caption, const Image& picture,
             FunctionRef<std::int64_t(int x, int y)> turn_at);

    std::vector<Stage> stages_;
    Image last_;
};

} // namespace lintel
