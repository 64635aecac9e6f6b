// The wireframe view draws a frame as haloed lines: the edges of the world that the eye reaches,
// and every edge of each mesh.
#pragma once

#include "render/debug/halos.hpp"
#include "render/renderer.hpp"

namespace lintel {

/// Watches a frame being drawn with RenderMode::outline, and then draws over it.
class Wireframe final : public FrameObserver {
public:
    /// The target must have a depth and a stencil. `other` is optional, and is told of the sweep
    /// too.
    void start(const Scene& scene, const Target& target, FrameObserver* other);
    void finish();

    void entered(const Fan& fan, const Beam& beam, const Window& window) override;
    void found(const Fan& fan, const Piece& piece, const Surface& surface) override;
    void placed(const ObjectList& objects) override { objects_ = &objects; }

private:
    void add_instance(const DrawInstance& instance);
    [[nodiscard]] bool is_in_its_cells(const DrawInstance& instance, Vec3 point) const;

    const Scene* scene_ = nullptr;
    Target target_;
    FrameObserver* other_ = nullptr;
    const ObjectList* objects_ = nullptr;
    std::array<const Fan*, 2> fans_{}; ///< Forward and backward.
    Projector projector_;
    HaloedLines lines_;

    std::vector<Vec3> points_;
};

} // namespace lintel
