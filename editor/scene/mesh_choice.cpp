// Converts mesh selections, and builds mesh edits from them. Points and faces keep their indices
// through later edits, so a selection stays valid.
#include "scene/mesh_choice.hpp"

#include "core/text.hpp"
#include "document/edits/basics.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

bool has_point(const MeshFace& face, PointIndex point) {
    return std::ranges::count(face.corners, point, &FaceCorner::point) > 0;
}

Vec3 mean_of(const Mesh& mesh, std::span<const PointIndex> points) {
    Vec3 sum;
    for (const PointIndex point : points) {
        sum = sum + mesh.points[point].at;
    }
    return rounded_for(mesh, sum * (1 / static_cast<double>(points.size())));
}

auto coordinates_of(const MeshPoint& point) {
    return std::array{point.at.x, point.at.y, point.at.z};
}

} // namespace

std::vector<bool> MeshChoice::point_marks(const Mesh& mesh) const {
    std::vector<bool> marks(mesh.points.size());
    for (const std::uint32_t item : items) {
        if (granularity == Granularity::vertices) {
            marks[item] = true;
        } else {
            std::ranges::for_each(mesh.faces[item].corners,
                                  [&](const FaceCorner& corner) { marks[corner.point] = true; });
        }
    }
    return marks;
}

std::vector<PointIndex> MeshChoice::points(const Mesh& mesh) const {
    const std::vector<bool> marks = point_marks(mesh);
    std::set<std::array<double, 3>> known;
    std::vector<PointIndex> points;
    for (PointIndex i = 0; i < marks.size(); ++i) {
        if (marks[i] && known.insert(coordinates_of(mesh.points[i])).second) {
            points.push_back(i);
        }
    }
    return points;
}

std::vector<FaceIndex> MeshChoice::faces(const Mesh& mesh) const {
    if (granularity != Granularity::vertices) {
        return {items.begin(), items.end()};
    }
    const std::vector<bool> marks = point_marks(mesh);
    std::vector<FaceIndex> faces;
    for (FaceIndex i = 0; i < mesh.faces.size() && items.size() >= 3; ++i) {
        if (!mesh.faces[i].is_gone &&
            std::ranges::all_of(mesh.faces[i].corners,
                                [&](const FaceCorner& corner) { return marks[corner.point]; })) {
            faces.push_back(i);
        }
    }
    return faces;
}

std::set<std::string> MeshChoice::mesh_names(const Mesh& mesh) const {
    std::set<std::string> names;
    for (const FaceIndex face : faces(mesh)) {
        names.insert(mesh.mesh_names[slot(mesh.faces[face].mesh)]);
    }
    return names;
}

void MeshChoice::complete(const Mesh& mesh) {
    if (granularity == Granularity::vertices) {
        std::erase_if(
            items, [&](PointIndex i) { return i >= mesh.points.size() || mesh.points[i].is_gone; });
        std::set<std::array<double, 3>> places;
        std::ranges::for_each(items,
                              [&](PointIndex i) { places.insert(coordinates_of(mesh.points[i])); });
        for (PointIndex i = 0; i < mesh.points.size(); ++i) {
            if (!mesh.points[i].is_gone && places.contains(coordinates_of(mesh.points[i]))) {
                items.insert(i);
            }
        }
        return;
    }
    std::erase_if(items,
                  [&](FaceIndex i) { return i >= mesh.faces.size() || mesh.faces[i].is_gone; });
    const std::set<std::string> names =
        granularity == Granularity::meshes ? mesh_names(mesh) : std::set<std::string>{};
    for (FaceIndex i = 0; i < mesh.faces.size() && !names.empty(); ++i) {
        if (!mesh.faces[i].is_gone && names.contains(mesh.mesh_names[slot(mesh.faces[i].mesh)])) {
            items.insert(i);
        }
    }
}

MeshChoice MeshChoice::converted(const Mesh& mesh, Granularity wanted) const {
    const std::vector<std::uint32_t> same =
        wanted == Granularity::vertices ? points(mesh) : faces(mesh);
    MeshChoice choice{wanted, {same.begin(), same.end()}};
    choice.complete(mesh);
    return choice;
}

std::vector<MeshTarget> MeshChoice::targets(const Mesh& mesh, bool stretches) const {
    std::vector<MeshTarget> targets;
    if (granularity == Granularity::meshes) {
        std::ranges::transform(mesh_names(mesh), std::back_inserter(targets),
                               [](const std::string& name) { return MeshTarget{.mesh = name}; });
    } else if (stretches && !items.empty()) {
        targets.push_back(target_of_points(mesh, points(mesh)));
    } else if (const std::vector<FaceIndex> whole = faces(mesh); !whole.empty()) {
        targets.push_back(target_of_faces(mesh, whole));
    }
    return targets;
}

std::string MeshChoice::describe(const Mesh& mesh) const {
    if (granularity == Granularity::meshes) {
        return counted(mesh_names(mesh).size(), "mesh", "meshes");
    }
    return granularity == Granularity::vertices ? counted(points(mesh).size(), "vertex", "vertices")
                                                : counted(items.size(), "triangle");
}

MeshAction new_vertex(const Mesh& mesh, std::span<const PointIndex> among, Vec3 elsewhere) {
    const auto has_all = [&](const MeshFace& face) {
        return !face.is_gone &&
               std::ranges::all_of(among, [&](PointIndex point) { return has_point(face, point); });
    };
    const bool divides =
        (among.size() == 2 || among.size() == 3) && std::ranges::any_of(mesh.faces, has_all);
    return {.operation = MeshOperation::add_vertex,
            .target = divides ? target_of_points(mesh, among) : MeshTarget{},
            .at = among.size() > 1 ? mean_of(mesh, among) : rounded_for(mesh, elsewhere)};
}

MeshAction new_triangle(const Mesh& mesh, std::array<PointIndex, 3> corners, Vec3 eye) {
    const auto at = [&](std::size_t i) { return mesh.points[corners[i]].at; };
    // For keeping the winding: neighbours traverse a shared edge in opposite directions.
    int votes = 0;
    for (const MeshFace& face : mesh.faces) {
        for (std::size_t i = 0; i < 9 && !face.is_gone; ++i) {
            const std::pair theirs(face.corners[i / 3].point, face.corners[(i / 3 + 1) % 3].point);
            votes += theirs == std::pair(corners[(i + 1) % 3], corners[i % 3]) ? 1 : 0;
            votes -= theirs == std::pair(corners[i % 3], corners[(i + 1) % 3]) ? 1 : 0;
        }
    }
    if (votes != 0 ? votes < 0 : dot(cross(at(1) - at(0), at(2) - at(0)), eye - at(0)) < 0) {
        std::swap(corners[1], corners[2]);
    }
    return {MeshOperation::add_triangle, target_of_points(mesh, corners)};
}

MeshAction retargeted(MeshAction action, const Mesh& mesh, MeshChoice choice) {
    const std::size_t chosen = choice.items.size();
    choice.complete(mesh);
    if (choice.items.size() < chosen) {
        throw Refusal("Some of the selection was made by a later edit.");
    }
    const std::vector<PointIndex> points = choice.points(mesh);
    if (action.operation == MeshOperation::add_vertex) {
        if (points.size() != 2 && points.size() != 3) {
            throw Refusal("Select the edge or the triangle that it should divide.");
        }
        return new_vertex(mesh, points, {});
    }
    if (action.operation == MeshOperation::add_triangle) {
        if (points.size() != 3) {
            throw Refusal("Select the 3 vertices of the triangle.");
        }
        const std::vector<Vec3>& old = action.target.vertices;
        return new_triangle(mesh, {points[0], points[1], points[2]},
                            mesh.points[points[0]].at + cross(old[1] - old[0], old[2] - old[0]));
    }
    const std::vector<MeshTarget> targets = choice.targets(mesh, !action.target.vertices.empty());
    if (targets.size() != 1) {
        throw Refusal("Select whole triangles, or one mesh.");
    }
    action.target = targets.front();
    return action;
}

} // namespace lintel::edit
