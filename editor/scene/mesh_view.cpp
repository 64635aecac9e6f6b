// Projects, picks and draws a mesh that is being edited. Occlusion comes from the frame's depth
// buffer, so a hole shows what is behind it, and a wireframe shows everything.
#include "scene/mesh_view.hpp"

#include "asset/draw.hpp"
#include "views/painter.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

constexpr Pixel edge_color = 0x1c2430;

/// In pixels. Smaller triangles would be all edge.
constexpr double least_outlined = 8;

} // namespace

void MeshView::take(const Mesh& mesh, const Materials& materials) {
    points_.resize(mesh.points.size());
    faces_.resize(mesh.faces.size());
    std::ranges::transform(mesh.points, points_.begin(), [](const MeshPoint& point) {
        return Point{.at = point.at, .is_gone = point.is_gone};
    });
    std::ranges::transform(mesh.faces, faces_.begin(), [&](const MeshFace& face) {
        const PartStyle& style = mesh.looks[slot(face.look)].style;
        return Face{{face.corners[0].point, face.corners[1].point, face.corners[2].point},
                    face.is_gone,
                    !style.is_two_sided && materials[style.material].coverage == Coverage::solid};
    });
}

bool MeshView::shows(const Spot& spot) const {
    return spot.inverse_depth > 0 && sight_->projector().holds(spot.at) &&
           sight_->is_clear(static_cast<int>(spot.at.x), static_cast<int>(spot.at.y),
                            static_cast<float>(spot.inverse_depth));
}

void MeshView::project(const Sight& sight, const Affine& to_eye, const std::vector<bool>& marks,
                       const Affine& motion) {
    sight_ = &sight;
    is_mirrored_ = to_eye.mirrors();
    const Affine moved = then(motion, to_eye);
    for (std::size_t i = 0; i < points_.size(); ++i) {
        Point& point = points_[i];
        point.seen = (marks[i] ? moved : to_eye).point(point.at);
        point.spot = sight.projector().spot_of(point.seen).value_or(Spot{});
        point.shows = !point.is_gone && shows(point.spot);
    }
}

Spot MeshView::middle_of(const Face& face) const {
    const auto seen = [&](std::size_t i) { return points_[face.corners[i]].seen; };
    return sight_->projector().spot_of((seen(0) + seen(1) + seen(2)) * (1.0 / 3)).value_or(Spot{});
}

std::optional<std::uint32_t> MeshView::item_at(Granularity granularity, Vec2 pixel,
                                               double reach) const {
    std::optional<std::uint32_t> best;
    double least = 1e300;
    for (PointIndex i = 0; i < points_.size() && granularity == Granularity::vertices; ++i) {
        // Of the points in one pixel, the nearest wins.
        const Vec2 apart = points_[i].spot.at - pixel;
        const double cost = std::floor(dot(apart, apart)) - points_[i].spot.inverse_depth / 16;
        if (points_[i].shows && cost < std::min(least, reach * reach)) {
            least = cost;
            best = i;
        }
    }
    const Vec3 ray = sight_->projector().ray_through(pixel);
    for (FaceIndex i = 0; i < faces_.size() && granularity != Granularity::vertices; ++i) {
        const auto seen = [&](std::size_t k) { return points_[faces_[i].corners[k]].seen; };
        const std::optional<double> depth = ray_meets({}, ray, seen(0), seen(1), seen(2));
        if (depth && *depth < least && !faces_[i].is_gone && shows({pixel, 1 / *depth})) {
            least = *depth;
            best = i;
        }
    }
    return best;
}

std::set<std::uint32_t> MeshView::items_in(Granularity granularity, const Box& box) const {
    std::set<std::uint32_t> items;
    for (std::uint32_t i = 0;
         i < (granularity == Granularity::vertices ? points_.size() : faces_.size()); ++i) {
        const bool is_gone =
            granularity == Granularity::vertices ? points_[i].is_gone : faces_[i].is_gone;
        const Spot spot =
            granularity == Granularity::vertices ? points_[i].spot : middle_of(faces_[i]);
        if (!is_gone && holds(box, spot.at) && shows(spot)) {
            items.insert(items.end(), i);
        }
    }
    return items;
}

void MeshView::outline(const Canvas& canvas, const Face& face, Pixel color) const {
    const Projector& projector = sight_->projector();
    for (std::size_t i = 0; i < 3; ++i) {
        const auto [from, to] = std::minmax(face.corners[i], face.corners[(i + 1) % 3]);
        const Point& a = points_[from];
        const Point& b = points_[to];
        const Vec2 along = b.spot.at - a.spot.at;
        if (a.shows && b.shows && dot(along, along) < 16 * least_outlined * least_outlined) {
            projector.for_each_pixel({a.spot, b.spot},
                                     [&](int x, int y, float) { canvas.row(y)[x] = color; });
        } else if (const auto ends = projector.clipped(a.seen, b.seen)) {
            projector.for_each_pixel(*ends, [&](int x, int y, float inverse_depth) {
                Pixel& pixel = canvas.row(y)[x];
                pixel = sight_->is_clear(x, y, inverse_depth) ? color : pixel;
            });
        }
    }
}

void MeshView::tint(const Canvas& canvas, const Face& face, Pixel color) const {
    const std::array spots{points_[face.corners[0]].spot, points_[face.corners[1]].spot,
                           points_[face.corners[2]].spot};
    const auto& [a, b, c] = spots;
    const double area = cross(b.at - a.at, c.at - a.at);
    if (a.inverse_depth * b.inverse_depth * c.inverse_depth == 0 || area == 0) {
        return;
    }
    const Vec2 slope = (left_of(b.at - a.at) * (c.inverse_depth - a.inverse_depth) -
                        left_of(c.at - a.at) * (b.inverse_depth - a.inverse_depth)) /
                       area;
    const auto first_from = [](double at, int limit) {
        return first_pixel_from(static_cast<float>(at - 0.5), limit);
    };
    const auto [top, bottom] = std::minmax({a.at.y, b.at.y, c.at.y});
    for (int y = first_from(top, canvas.height); y < first_from(bottom, canvas.height); ++y) {
        const double row = y + 0.5;
        Range run{1e30, -1e30};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec2 from = spots[i].at;
            const Vec2 to = spots[(i + 1) % 3].at;
            if ((from.y <= row) != (to.y <= row)) {
                const double x = lerp(from, to, (row - from.y) / (to.y - from.y)).x;
                run = {std::min(run.low, x), std::max(run.high, x)};
            }
        }
        for (int x = first_from(run.low, canvas.width), end = first_from(run.high, canvas.width);
             x < end; ++x) {
            Pixel& pixel = canvas.row(y)[x];
            const auto inverse_depth =
                static_cast<float>(a.inverse_depth + dot(slope, Vec2{x + 0.5, row} - a.at));
            pixel = sight_->is_clear(x, y, inverse_depth) ? mixed(pixel, color, 110) : pixel;
        }
    }
}

/// A face that is seen from behind, and so is not drawn, is red.
void MeshView::draw_faces(const Canvas& canvas) const {
    for (const Face& face : faces_) {
        const Point& a = points_[face.corners[0]];
        const Point& b = points_[face.corners[1]];
        const Point& c = points_[face.corners[2]];
        const Box box = box_around(box_around({a.spot.at, b.spot.at}), c.spot.at);
        const double size = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
        if (face.is_gone || (size < 4 * least_outlined && !a.shows && !b.shows && !c.shows)) {
            continue;
        }
        const bool faces_away =
            (cross(b.spot.at - a.spot.at, c.spot.at - a.spot.at) > 0) != is_mirrored_;
        if (const Spot middle = faces_away && face.has_no_back ? middle_of(face) : Spot{};
            shows({middle.at, middle.inverse_depth * 0.98})) {
            tint(canvas, face, colors::error);
        }
        if (size >= least_outlined) {
            outline(canvas, face, edge_color);
        }
    }
}

void MeshView::draw(const Canvas& canvas, const MeshChoice& choice,
                    std::optional<std::uint32_t> hovered, bool with_edges, double pen) const {
    if (with_edges) {
        draw_faces(canvas);
    }
    const auto mark = [&](std::uint32_t item, double size, Pixel color) {
        if (choice.granularity != Granularity::vertices) {
            return tint(canvas, faces_[item], color);
        }
        const Spot spot = points_[item].spot;
        const int side = static_cast<int>(size * pen);
        if (spot.inverse_depth > 0 && sight_->projector().holds(spot.at)) {
            fill_rect(canvas,
                      {static_cast<int>(spot.at.x) - side / 2,
                       static_cast<int>(spot.at.y) - side / 2, side, side},
                      color, points_[item].shows ? 1 : 0.4);
        }
    };
    const bool is_dense = points_.size() > 4000;
    for (PointIndex i = 0; i < points_.size() && choice.granularity == Granularity::vertices; ++i) {
        if (points_[i].shows) {
            mark(i, is_dense ? 1 : 5, colors::vertex);
        }
    }
    for (const std::uint32_t item : choice.items) {
        mark(item, choice.items.size() > 500 ? 2 : 7, colors::selected);
    }
    if (hovered) {
        mark(*hovered, 9, colors::hovered);
    }
}

} // namespace lintel::edit
