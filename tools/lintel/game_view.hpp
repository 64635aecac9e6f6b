// Draws the world into the window: the game's picture, or one of the views that stand in for it.
#pragma once

#include "game_loop.hpp"
#include "overlay.hpp"

#include "platform/window.hpp"
#include "render/debug/slow_motion.hpp"

namespace lintel {

class GameView {
public:
    GameView(Campaign& campaign, const Options& options, const Settings& settings,
             const GameWindow& window);

    /// Acts on the keys that choose a view. `seconds` have passed since the last frame.
    void handle(const WindowEvents& events, double seconds);

    /// While the frame is being drawn again in slow motion, the game stands still.
    [[nodiscard]] bool is_frozen() const { return slow_motion_.has_value(); }

    /// Whether it shows the game as it is played, so that the HUD belongs over it.
    [[nodiscard]] bool is_plain() const {
        return !slow_motion_ && !shows_automap_ && !shows_tiles_;
    }

    /// Call it when the level has been replaced.
    void forget_frame() { frozen_.reset(); }

    /// Gives a caption, which may have hints of keys in it, or nothing.
    std::string draw(const Canvas& canvas, const Framing& framing, double fraction, double seconds);

    /// What is behind the title screen, `seconds` after it appeared.
    void draw_title(const Canvas& canvas, double seconds);

    /// If they are wanted.
    void draw_figures(const Canvas& canvas, const Viewpoint& eye) const;

    /// A small picture of the game, for a save.
    [[nodiscard]] Image thumbnail() const;

private:
    [[nodiscard]] Scene stage(const Framing& framing, bool shows_weapon, double fraction,
                              TaskRunner* runner) const;
    [[nodiscard]] double render_scale() const {
        return settings_.render_scale.value_or(auto_scale_.scale());
    }
    void draw_scaled(const Scene& scene, const Canvas& canvas, double seconds);
    std::string draw_frozen(const Scene& scene, double progress, const Canvas& canvas);

    Campaign& campaign_;
    const Options& options_;
    const Settings& settings_;
    const GameWindow& window_;
    FrameRenderer renderer_;
    BufferViewer viewer_;
    AutoScale auto_scale_;
    AlignedVector<Pixel> small_; ///< The picture, at a render scale under 1.
    FrameStatistics statistics_;
    FrameTimes times_;

    bool shows_automap_ = false;
    bool shows_tiles_ = false;
    bool shows_statistics_ = false;
    double automap_span_ = 1280;
    std::optional<double> slow_motion_; ///< How far it has got.
    std::optional<SlowMotion> frozen_;
};

} // namespace lintel
