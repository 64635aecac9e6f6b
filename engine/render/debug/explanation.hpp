// Says in words what made each pixel of a frame.
#pragma once

#include "render/debug/recording.hpp"

namespace lintel {

struct Explanation {
    struct Line {
        std::string kind; ///< As docs/columns.md lists them.
        std::string text;

        friend auto operator<=>(const Line&, const Line&) = default;
    };

    std::vector<Line> lines;
    PixelLists lines_at;
};

/// It draws the scene again without each light, shadow and decal in view, and names those whose
/// absence changes a pixel. So what it says of them is what the renderer did.
Explanation explain_pixels(FrameRenderer& renderer, const Scene& scene, const Recording& recording);

} // namespace lintel
