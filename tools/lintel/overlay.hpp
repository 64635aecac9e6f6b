// The text that `lintel play` draws over the picture.
#pragma once

#include "key_map.hpp"

#include "render/renderer.hpp"

#include <lintel/message.hpp>

namespace lintel {

/// The last few seconds of frame times, in milliseconds.
class FrameTimes {
public:
    static constexpr std::size_t kept = 120;

    void add(double render_ms, double interval_ms);

    /// From the oldest, at 0.
    [[nodiscard]] double render_ms(std::size_t age) const { return render_[(count_ + age) % kept]; }
    [[nodiscard]] double mean_render_ms() const;
    [[nodiscard]] double frames_per_second() const;

private:
    std::array<double, kept> render_{};
    std::array<double, kept> interval_{};
    std::size_t count_ = 0;
};

/// A panel in the top left corner, with a graph of render times under the text.
void draw_statistics(const Canvas& canvas, const FrameTimes& times, std::string_view details);

/// Fills the canvas with a level's name and a progress bar.
void draw_progress(const Canvas& canvas, std::string_view level, double fraction);

void draw_help(const Canvas& canvas, std::span<const ListedAction> actions);

constexpr std::string_view waiting_for_script =
    "Mend the script and save it, and the game goes on.";

/// Draws the first few errors, in red, at the top, and any advice under them.
void draw_errors(const Canvas& canvas, std::span<const Message> errors,
                 std::string_view advice = {});

} // namespace lintel
