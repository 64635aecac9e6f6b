// Traces the faces of an arrangement. Always taking the sharpest left turn traces each loop.
// Counter-clockwise loops are outlines; each other loop is a hole in the smallest outline around
// it.
#include "map/faces.hpp"

#include "core/segment_bvh.hpp"

#include <algorithm>
#include <map>

namespace lintel {
namespace {

struct Loops {
    std::vector<std::vector<HalfEdge>> loops;
    std::vector<int> loop_by_half_edge; ///< -1 for an edge that was left out.
};

bool points_upward(Segment ray) {
    return ray.b.y > ray.a.y || (ray.b.y == ray.a.y && ray.b.x > ray.a.x);
}

/// For each half-edge, the one that follows it round its face.
std::vector<HalfEdge> successors(const Arrangement& plan, std::span<const HalfEdge> halves) {
    std::vector<std::vector<HalfEdge>> leaving(plan.vertices.size());
    for (const HalfEdge half : halves) {
        leaving[slot(start_of(plan, half))].push_back(half);
    }
    std::vector<HalfEdge> next(2 * plan.edges.size());
    for (std::vector<HalfEdge>& star : leaving) {
        std::ranges::sort(star, [&](HalfEdge first, HalfEdge second) {
            const Segment a = segment_of(plan, first);
            const Segment b = segment_of(plan, second);
            return points_upward(a) != points_upward(b) ? points_upward(a)
                                                        : side_of(a.a, a.b, b.b) > 0;
        });
        for (std::size_t i = 0; i < star.size(); ++i) {
            next[slot(twin_of(star[i]))] = star[(i + star.size() - 1) % star.size()];
        }
    }
    return next;
}

Loops trace_loops(const Arrangement& plan, std::span<const HalfEdge> halves) {
    const std::vector<HalfEdge> next = successors(plan, halves);
    Loops result{{}, std::vector<int>(next.size(), -1)};
    for (const HalfEdge first : halves) {
        if (result.loop_by_half_edge[slot(first)] >= 0) {
            continue;
        }
        std::vector<HalfEdge>& loop = result.loops.emplace_back();
        for (HalfEdge at = first; result.loop_by_half_edge[slot(at)] < 0; at = next[slot(at)]) {
            result.loop_by_half_edge[slot(at)] = count_of(result.loops) - 1;
            loop.push_back(at);
        }
    }
    return result;
}

std::vector<Vec2> corners_of(const Arrangement& plan, std::span<const HalfEdge> loop) {
    std::vector<Vec2> corners;
    for (const HalfEdge half : loop) {
        corners.push_back(segment_of(plan, half).a);
    }
    return corners;
}

/// Finds the face around a point, given the outlines alone.
class OutlineFinder {
public:
    OutlineFinder(const Arrangement& plan, std::span<const Face> faces)
        : segments_(gather(plan, faces)), tree_(segments_) {}

    [[nodiscard]] int smallest_around(Vec2 p) const {
        std::map<int, int> windings;
        tree_.for_each_in(ray_east_of(p), [&](std::size_t i) {
            windings[owners_[i]] += winding_contribution(segments_[i], p);
        });
        int best = Faces::outside;
        for (const auto& [face, winding] : windings) {
            if (winding > 0 &&
                (best == Faces::outside || areas_[slot(face)] < areas_[slot(best)])) {
                best = face;
            }
        }
        return best;
    }

private:
    std::vector<Segment> gather(const Arrangement& plan, std::span<const Face> faces) {
        std::vector<Segment> segments;
        for (const Face& face : faces) {
            for (const HalfEdge half : face.loops[0]) {
                segments.push_back(segment_of(plan, half));
                owners_.push_back(count_of(areas_));
            }
            areas_.push_back(signed_area(corners_of(plan, face.loops[0])));
        }
        return segments;
    }

    std::vector<int> owners_;
    std::vector<double> areas_;
    std::vector<Segment> segments_;
    SegmentBvh tree_;
};

} // namespace

std::vector<HalfEdge> Face::half_edges() const {
    std::vector<HalfEdge> all;
    for (const std::vector<HalfEdge>& loop : loops) {
        all.insert(all.end(), loop.begin(), loop.end());
    }
    for (const HalfEdge half : loose) {
        all.insert(all.end(), {half, twin_of(half)});
    }
    return all;
}

Faces trace_faces(const Arrangement& plan) {
    std::vector<HalfEdge> all(2 * plan.edges.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = static_cast<HalfEdge>(i);
    }
    // An edge with one loop on both sides bounds nothing. Trace again without such edges.
    const std::vector<int> first_pass = trace_loops(plan, all).loop_by_half_edge;
    std::vector<HalfEdge> bounding;
    std::vector<HalfEdge> loose;
    for (const HalfEdge half : all) {
        if (first_pass[slot(half)] != first_pass[slot(twin_of(half))]) {
            bounding.push_back(half);
        } else if (runs_with_edge(half)) {
            loose.push_back(half);
        }
    }

    Faces result{{}, std::vector<int>(all.size(), Faces::outside)};
    std::vector<std::vector<HalfEdge>> holes;
    for (std::vector<HalfEdge>& loop : trace_loops(plan, bounding).loops) {
        if (signed_area(corners_of(plan, loop)) > 0) {
            result.faces.push_back({{std::move(loop)}, {}});
        } else {
            holes.push_back(std::move(loop));
        }
    }

    const OutlineFinder finder(plan, result.faces);
    for (std::vector<HalfEdge>& hole : holes) {
        // From its eastmost corner, the ray misses the faces that fill the hole.
        const int face =
            finder.smallest_around(std::ranges::max(corners_of(plan, hole), {}, &Vec2::x));
        if (face != Faces::outside) {
            result.faces[slot(face)].loops.push_back(std::move(hole));
        }
    }
    for (const HalfEdge half : loose) {
        const Segment segment = segment_of(plan, half);
        const int face = finder.smallest_around(lerp(segment.a, segment.b, 0.5));
        if (face != Faces::outside) {
            result.faces[slot(face)].loose.push_back(half);
        }
    }
    for (int face = 0; face < count_of(result.faces); ++face) {
        for (const HalfEdge half : result.faces[slot(face)].half_edges()) {
            result.face_by_half_edge[slot(half)] = face;
        }
    }
    return result;
}

} // namespace lintel
