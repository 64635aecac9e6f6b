// Finds a mesh's points by where they are.
#pragma once

#include "asset/models/mesh.hpp"
#include "core/function_ref.hpp"

#include <unordered_map>

namespace lintel {

/// How far a vertex may move in a new export and still be found, as a fraction of the model's size.
constexpr double max_drift = 1e-4;

/// Points nearer than this fraction of a mesh's magnitude are one vertex.
constexpr double same_vertex = 4e-7;

class PointFinder {
public:
    /// The mesh may change, provided forget() is called before a point moves and note() after.
    explicit PointFinder(const Mesh& mesh);

    /// Indexes only the points in or next to `bounds`.
    PointFinder(const Mesh& mesh, const Bounds& bounds);

    void note(PointIndex point);
    void forget(PointIndex point);

    /// The points that make the vertex there. Empty if there is none within that distance, or if
    /// another is nearly as near.
    [[nodiscard]] std::vector<PointIndex> vertex_at(Vec3 at, double within) const;

    /// How far the vertex could stray and not be taken for another.
    [[nodiscard]] double free_distance_of(PointIndex point) const;

private:
    void for_each_near(Vec3 at, double radius,
                       FunctionRef<void(PointIndex, double distance)> visit) const;
    [[nodiscard]] std::array<std::int64_t, 3> cell_of(Vec3 at) const;

    const Mesh& mesh_;
    double least_; ///< Points nearer than this are one vertex.
    double cell_;
    std::unordered_map<std::uint64_t, std::vector<PointIndex>> cells_;
};

} // namespace lintel
