// Keeps the pieces of sky that show a skybox, to be swept again from its marker.
#pragma once

#include "render/frame/scene.hpp"
#include "visibility/sweep.hpp"

namespace lintel {

/// Reuses its memory.
class Skyboxes {
public:
    void clear();

    /// False, and nothing is kept, unless the piece shows a skybox. In one, the sky is its picture.
    bool take(const Scene& scene, const Fan& fan, const Piece& piece);

    void for_each(FunctionRef<void(const Beam&, const Window&)> visit) const;

private:
    struct Start {
        Beam beam;
        int first_column = 0;
        int count = 0;
        std::size_t rows = 0; ///< Where its tops start. Its bottoms follow.
    };

    std::vector<Start> starts_;
    std::vector<int> rows_;
};

} // namespace lintel
