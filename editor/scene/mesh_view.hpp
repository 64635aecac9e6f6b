// A mesh projected into the 3D view, for picking by pixel or box and for drawing its wireframe.
#pragma once

#include "scene/mesh_choice.hpp"
#include "views/sight.hpp"

namespace lintel::edit {

class MeshView {
public:
    /// `materials` are its model's.
    void take(const Mesh& mesh, const Materials& materials);

    /// The marked points are shown transformed by `motion`. `sight` must outlive the calls below.
    void project(const Sight& sight, const Affine& to_eye, const std::vector<bool>& marks,
                 const Affine& motion);

    /// Picks among the items that are not occluded. `reach` is in pixels.
    [[nodiscard]] std::optional<std::uint32_t> item_at(Granularity granularity, Vec2 pixel,
                                                       double reach) const;
    [[nodiscard]] std::set<std::uint32_t> items_in(Granularity granularity, const Box& box) const;

    /// Without `with_edges`, only what is chosen or hovered is drawn, and the vertices.
    void draw(const Canvas& canvas, const MeshChoice& choice, std::optional<std::uint32_t> hovered,
              bool with_edges, double pen) const;

private:
    struct Point {
        Vec3 at;
        Vec3 seen; ///< In upright eye space.
        Spot spot; ///< Its inverse depth is 0 behind the eye.
        bool is_gone = false;
        bool shows = false;
    };

    struct Face {
        std::array<PointIndex, 3> corners{};
        bool is_gone = false;
        bool has_no_back = false;
    };

    [[nodiscard]] bool shows(const Spot& spot) const;
    [[nodiscard]] Spot middle_of(const Face& face) const;
    void outline(const Canvas& canvas, const Face& face, Pixel color) const;
    void tint(const Canvas& canvas, const Face& face, Pixel color) const;
    void draw_faces(const Canvas& canvas) const;

    const Sight* sight_ = nullptr;
    bool is_mirrored_ = false;
    std::vector<Point> points_;
    std::vector<Face> faces_;
};

} // namespace lintel::edit
