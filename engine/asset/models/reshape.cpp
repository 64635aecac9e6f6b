// Implements the mesh edit operations. When a face is deformed, the change in its face normal is
// added to its vertex normals.
#include "asset/models/reshape.hpp"

#include <algorithm>

namespace lintel {
namespace {

Vec3 unit_or_zero(Vec3 v) {
    return length(v) > 0 ? normalized(v) : Vec3{};
}

std::vector<bool> marks_of(std::size_t count, std::span<const std::uint32_t> chosen) {
    std::vector<bool> marks(count);
    for (const std::uint32_t index : chosen) {
        marks[index] = true;
    }
    return marks;
}

std::vector<bool> points_in_use(const Mesh& mesh, const std::vector<bool>& is_left_out) {
    std::vector<bool> is_used(mesh.points.size());
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        for (const FaceCorner& corner : mesh.faces[i].corners) {
            is_used[corner.point] =
                is_used[corner.point] || !(mesh.faces[i].is_gone || is_left_out[i]);
        }
    }
    return is_used;
}

PointIndex new_point(Mesh& mesh, PointFinder& finder, MeshPoint point) {
    mesh.points.push_back(point);
    const auto index = static_cast<PointIndex>(mesh.points.size() - 1);
    finder.note(index);
    return index;
}

int corners_among(const MeshFace& face, std::span<const PointIndex> points) {
    return static_cast<int>(std::ranges::count_if(face.corners, [&](const FaceCorner& corner) {
        return std::ranges::count(points, corner.point) > 0;
    }));
}

} // namespace

std::vector<PointIndex> detach(Mesh& mesh, PointFinder& finder, std::span<const FaceIndex> faces) {
    const std::vector<bool> is_shared = points_in_use(mesh, marks_of(mesh.faces.size(), faces));
    std::vector<std::optional<PointIndex>> own(mesh.points.size());
    std::vector<PointIndex> points;
    for (const FaceIndex face : faces) {
        for (FaceCorner& corner : mesh.faces[face].corners) {
            std::optional<PointIndex>& copy = own[corner.point];
            if (!copy) {
                copy = points.emplace_back(
                    is_shared[corner.point]
                        ? new_point(mesh, finder, {mesh.points[corner.point].at})
                        : corner.point);
            }
            corner.point = *copy;
        }
    }
    return points;
}

void move_points(Mesh& mesh, PointFinder& finder, std::span<const PointIndex> points,
                 const Affine& motion) {
    const std::vector<bool> is_moved = marks_of(mesh.points.size(), points);
    std::vector<std::pair<MeshFace*, Vec3>> bent;
    for (MeshFace& face : mesh.faces) {
        const auto count = std::ranges::count_if(
            face.corners, [&](const FaceCorner& corner) { return is_moved[corner.point]; });
        if (count == 3) {
            std::ranges::for_each(face.corners, [&](FaceCorner& corner) {
                corner.normal = normal_after(motion, corner.normal);
            });
        } else if (count > 0) {
            bent.emplace_back(&face, mesh.normal_of(face));
        }
    }
    for (const PointIndex point : points) {
        finder.forget(point);
        mesh.points[point].at = motion.point(mesh.points[point].at);
        finder.note(point);
    }
    for (const auto& [face, before] : bent) {
        for (FaceCorner& corner : face->corners) {
            corner.normal = unit_or_zero(corner.normal + mesh.normal_of(*face) - before);
        }
    }
}

bool add_point(Mesh& mesh, PointFinder& finder, Vec3 at,
               std::span<const std::vector<PointIndex>> among) {
    std::vector<PointIndex> old;
    for (const std::vector<PointIndex>& vertex : among) {
        old.insert(old.end(), vertex.begin(), vertex.end());
    }
    std::vector<std::size_t> divided;
    for (std::size_t i = 0; i < mesh.faces.size() && !among.empty(); ++i) {
        if (!mesh.faces[i].is_gone && corners_among(mesh.faces[i], old) == count_of(among)) {
            divided.push_back(i);
        }
    }
    if (divided.empty() && !among.empty()) {
        return false;
    }
    const PointIndex point = new_point(mesh, finder, {.at = at, .is_loose = among.empty()});
    for (const std::size_t index : divided) {
        const MeshFace whole = mesh.faces[index];
        mesh.faces[index].is_gone = true;
        const auto is_old = [&](const FaceCorner& corner) {
            return std::ranges::count(old, corner.point) > 0;
        };
        FaceCorner middle{point};
        int taken = 0;
        for (const FaceCorner& corner : whole.corners) {
            if (is_old(corner)) {
                middle = {point, middle.normal + corner.normal,
                          middle.uv + corner.uv / count_of(among), corner.skin,
                          lerp(middle.extras, corner.extras, 1.0 / ++taken)};
            }
        }
        middle.normal = unit_or_zero(middle.normal);
        for (std::size_t i = 0; i < 3; ++i) {
            if (is_old(whole.corners[i])) {
                mesh.faces.emplace_back(whole).corners[i] = middle;
            }
        }
    }
    return true;
}

void add_face(Mesh& mesh, const std::array<PointIndex, 3>& points) {
    const auto kinship = [&](const MeshFace& face) {
        return face.is_gone ? -1 : corners_among(face, points);
    };
    const MeshFace model = *std::ranges::max_element(mesh.faces, {}, kinship);
    MeshFace face = model;
    face.is_gone = false;
    for (std::size_t i = 0; i < 3; ++i) {
        // Its own neighbour's corner if it has one there, and otherwise any face's on the same
        // bones.
        FaceCorner corner = model.corners[0];
        for (const MeshFace* other = mesh.faces.data();
             other != mesh.faces.data() + mesh.faces.size(); ++other) {
            const auto same = std::ranges::find(other->corners, points[i], &FaceCorner::point);
            corner = same != other->corners.end() && other->joint == model.joint ? *same : corner;
        }
        const auto own = std::ranges::find(model.corners, points[i], &FaceCorner::point);
        face.corners[i] = own != model.corners.end() ? *own : corner;
        face.corners[i].point = points[i];
    }
    for (FaceCorner& corner : face.corners) {
        corner.normal = mesh.normal_of(face);
    }
    mesh.faces.push_back(face);
}

void remove_faces(Mesh& mesh, std::span<const FaceIndex> faces,
                  std::span<const PointIndex> points) {
    for (const FaceIndex face : faces) {
        mesh.faces[face].is_gone = true;
    }
    for (const PointIndex point : points) {
        mesh.points[point].is_loose = false;
    }
    const std::vector<bool> is_used = points_in_use(mesh, std::vector<bool>(mesh.faces.size()));
    for (std::size_t i = 0; i < mesh.points.size(); ++i) {
        mesh.points[i].is_gone = !is_used[i] && !mesh.points[i].is_loose;
    }
}

void flip_face(MeshFace& face) {
    std::swap(face.corners[1], face.corners[2]);
    for (FaceCorner& corner : face.corners) {
        corner.normal = corner.normal * -1;
    }
}

} // namespace lintel
