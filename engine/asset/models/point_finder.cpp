// Finds mesh points with a spatial hash grid, whose cells are wider than any search.
#include "asset/models/point_finder.hpp"

#include "core/hash.hpp"

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

std::uint64_t key_of(const std::array<std::int64_t, 3>& cell) {
    return mix(mix(slot(cell[0]), slot(cell[1])), slot(cell[2]));
}

} // namespace

PointFinder::PointFinder(const Mesh& mesh) : PointFinder(mesh, {Bounds{}.high, Bounds{}.low}) {}

PointFinder::PointFinder(const Mesh& mesh, const Bounds& bounds)
    : mesh_(mesh), least_(same_vertex * mesh.magnitude),
      cell_(std::max(40 * max_drift * mesh.size, 8 * least_)) {
    cells_.reserve(mesh.points.size());
    for (PointIndex point = 0; point < mesh.points.size(); ++point) {
        const Vec3 above = mesh.points[point].at - bounds.high;
        const Vec3 below = bounds.low - mesh.points[point].at;
        if (std::max({above.x, above.y, above.z, below.x, below.y, below.z}) < cell_) {
            note(point);
        }
    }
}

std::array<std::int64_t, 3> PointFinder::cell_of(Vec3 at) const {
    const auto part = [&](double value) {
        const double cells = value / cell_ + 0.37; // Round numbers are then seldom on a border.
        return std::abs(cells) < 1e15 ? static_cast<std::int64_t>(std::floor(cells)) : 0;
    };
    return {part(at.x), part(at.y), part(at.z)};
}

void PointFinder::note(PointIndex point) {
    cells_[key_of(cell_of(mesh_.points[point].at))].push_back(point);
}

void PointFinder::forget(PointIndex point) {
    std::erase(cells_[key_of(cell_of(mesh_.points[point].at))], point);
}

void PointFinder::for_each_near(Vec3 at, double radius,
                                FunctionRef<void(PointIndex, double)> visit) const {
    const double reach = std::min(radius, cell_ / 2);
    const std::array low = cell_of(at - Vec3{reach, reach, reach});
    const std::array high = cell_of(at + Vec3{reach, reach, reach});
    for (unsigned corner = 0; corner < 8; ++corner) {
        const std::array cell{low[0] + (corner & 1U), low[1] + (corner >> 1U & 1U),
                              low[2] + (corner >> 2U)};
        const auto found = cell[0] <= high[0] && cell[1] <= high[1] && cell[2] <= high[2]
                               ? cells_.find(key_of(cell))
                               : cells_.end();
        for (const PointIndex point :
             found != cells_.end() ? std::span(found->second) : std::span<const PointIndex>{}) {
            if (const double distance = length(mesh_.points[point].at - at);
                distance <= reach && !mesh_.points[point].is_gone) {
                visit(point, distance);
            }
        }
    }
}

std::vector<PointIndex> PointFinder::vertex_at(Vec3 at, double within) const {
    std::vector<std::pair<double, PointIndex>> near;
    for_each_near(at, std::max(within, least_),
                  [&](PointIndex point, double distance) { near.emplace_back(distance, point); });
    std::ranges::sort(near);
    std::vector<PointIndex> points;
    for (const auto& [distance, point] : near) {
        if (length(mesh_.points[point].at - mesh_.points[near[0].second].at) <= least_) {
            points.push_back(point);
        } else if (distance < 3 * near[0].first) {
            return {};
        }
    }
    std::ranges::sort(points);
    return points;
}

double PointFinder::free_distance_of(PointIndex point) const {
    double free_distance = max_drift * mesh_.size;
    for_each_near(mesh_.points[point].at, 4 * free_distance,
                  [&](PointIndex /*other*/, double distance) {
                      free_distance =
                          distance > least_ ? std::min(free_distance, distance / 4) : free_distance;
                  });
    return free_distance;
}

} // namespace lintel
