// The changes that actions make to a mesh, once their targets have been found.
#pragma once

#include "asset/models/point_finder.hpp"

namespace lintel {

/// Gives the faces points of their own wherever others share them. Returns all that they then have.
std::vector<PointIndex> detach(Mesh& mesh, PointFinder& finder, std::span<const FaceIndex> faces);

void move_points(Mesh& mesh, PointFinder& finder, std::span<const PointIndex> points,
                 const Affine& motion);

/// Divides each face that has all these vertices, of which each is one or more points. With none,
/// the new point is loose. False, with nothing changed, if no face has them.
bool add_point(Mesh& mesh, PointFinder& finder, Vec3 at,
               std::span<const std::vector<PointIndex>> among);

/// It takes after a face that it touches.
void add_face(Mesh& mesh, const std::array<PointIndex, 3>& points);

/// With the points that they leave unused, and the loose ones among `points`.
void remove_faces(Mesh& mesh, std::span<const FaceIndex> faces, std::span<const PointIndex> points);

void flip_face(MeshFace& face);

} // namespace lintel
