// The mesh edit operations: detach, move, add, remove and flip points and faces.
#pragma once

#include "asset/models/point_finder.hpp"

namespace lintel {

/// Gives the faces points of their own wherever others share them. Returns all that they then have.
std::vector<PointIndex> detach(Mesh& mesh, PointFinder& finder, std::span<const FaceIndex> faces);

void move_points(Mesh& mesh, PointFinder& finder, std::span<const PointIndex> points,
                 const Affine& motion);

/// Adds a point, splitting each face that has all the vertices in `among` (each is one or more
/// coincident points). If `among` is empty, the new point is loose. False, with nothing changed, if
/// no face has them.
bool add_point(Mesh& mesh, PointFinder& finder, Vec3 at,
               std::span<const std::vector<PointIndex>> among);

/// The new face copies its material, joint and vertex attributes from a face that it touches.
void add_face(Mesh& mesh, const std::array<PointIndex, 3>& points);

/// Also removes the points that the faces leave unused, and the loose ones among `points`.
void remove_faces(Mesh& mesh, std::span<const FaceIndex> faces, std::span<const PointIndex> points);

void flip_face(MeshFace& face);

} // namespace lintel
