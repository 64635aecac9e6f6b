// Shows a frame's recording as false-colour pictures, and as a replay of the frame being drawn.
#pragma once

#include "render/debug/recording.hpp"

namespace lintel {

struct Diagram {
    std::string_view name; ///< Its file's, without the extension.
    std::string_view title;
    std::string_view legend;
    Image image;
};

/// The frame itself, and then sectors, portal depth, visplanes, draw order, row spans, overdraw and
/// masks.
std::vector<Diagram> diagrams_of(const Recording& recording, const World& world);

/// Colours of neighbouring numbers are far apart.
Pixel label_color(int number);

/// Up to this much of a replay shows visibility finding pieces; the rest shows rows being shaded.
constexpr double visibility_fraction = 0.7;

/// Shows the drawing at a moment from 0 to 1.
class SlowMotion {
public:
    explicit SlowMotion(const Recording& recording);

    /// The canvas must be the recording's size.
    void draw(double progress, const Canvas& canvas) const;

    /// What is happening at that moment.
    [[nodiscard]] std::string caption(double progress) const;

private:
    [[nodiscard]] double pieces_found(double progress) const;
    [[nodiscard]] int rows_shaded(double progress) const;

    const Recording& recording_;
    std::vector<int> turn_of_row_;
    std::vector<Pixel> piece_colors_;
};

/// The replay as an animated PNG that starts with the finished frame.
std::string animation_of(const Recording& recording);

} // namespace lintel
