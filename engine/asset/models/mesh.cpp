// Converts between a Model and the editable Mesh. A face keeps the joint that moves it, so an
// edited model still animates.
#include "asset/models/mesh.hpp"

#include "asset/models/builder.hpp"
#include "core/hash.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>

namespace lintel {
namespace {

struct HashOfPoint {
    std::size_t operator()(Vec3 p) const {
        const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
        return std::hash<std::uint64_t>{}(mix(mix(bits(p.x), bits(p.y)), bits(p.z)));
    }
};

/// For each joint, from its vertices' frame to the file's.
std::vector<Affine> pose_in_file(const Model& model) {
    Model bones;
    bones.nodes = model.nodes;
    bones.joints = model.joints;
    bones.nodes[0].rest = {};
    std::vector<Affine> pose;
    bones.pose({}, pose);
    return pose;
}

/// Keeps the four largest weights. Mesh edit files identify a vertex by where those put it.
Skin skin_for_edits(Skin skin) {
    constexpr std::size_t kept = 4;
    if (skin.weights[kept] > 0) {
        const float total = skin.weights[0] + skin.weights[1] + skin.weights[2] + skin.weights[3];
        for (std::size_t i = 0; i < max_influences; ++i) {
            skin.weights[i] = i < kept ? skin.weights[i] / total : 0;
        }
    }
    return skin;
}

Affine matrix_for_edits(const MeshPart& part, std::size_t vertex, std::span<const Affine> pose) {
    return part.skin.empty() ? pose[slot(part.joint)]
                             : matrix_of(skin_for_edits(part.skin[vertex]), pose);
}

int look_for(Mesh& mesh, const Model& model, const MeshPart& part) {
    const auto found = std::ranges::find(
        mesh.looks, part.material, [](const MeshMaterial& look) { return look.style.material; });
    if (found != mesh.looks.end()) {
        return static_cast<int>(found - mesh.looks.begin());
    }
    mesh.looks.push_back({model.material_names[slot(part.named_material)], part});
    return count_of(mesh.looks) - 1;
}

} // namespace

Vec3 Mesh::normal_of(const MeshFace& face) const {
    const auto [a, b, c] = corners_of(face);
    const Vec3 normal = cross(b - a, c - a);
    return length(normal) > 0 ? normalized(normal) : Vec3{};
}

std::vector<std::string> Mesh::meshes_in_use() const {
    std::vector<bool> is_used(mesh_names.size());
    for (const MeshFace& face : faces) {
        is_used[slot(face.mesh)] = is_used[slot(face.mesh)] || !face.is_gone;
    }
    std::set<std::string> names;
    for (std::size_t i = 0; i < mesh_names.size(); ++i) {
        if (is_used[i]) {
            names.insert(mesh_names[i]);
        }
    }
    return {names.begin(), names.end()};
}

std::vector<std::string> Mesh::materials_in_use() const {
    std::set<std::string> names;
    for (const MeshMaterial& look : looks) {
        names.insert(look.name);
    }
    return {names.begin(), names.end()};
}

Mesh mesh_of(const Model& imported) {
    const std::vector<Affine> pose = pose_in_file(imported);
    Mesh mesh{.mesh_names = imported.mesh_names};
    std::unordered_map<Vec3, PointIndex, HashOfPoint> known;
    Bounds bounds;
    std::vector<FaceCorner> corners;
    for (const MeshPart& part : imported.parts) {
        corners.clear();
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            const MeshVertex& vertex = part.vertices[i];
            const Affine matrix = matrix_for_edits(part, i, pose);
            const Vec3 at = matrix.point(vector_of(vertex.position));
            const auto [entry, is_new] =
                known.emplace(at, static_cast<PointIndex>(mesh.points.size()));
            if (is_new) {
                mesh.points.push_back({at});
                bounds.add(at);
            }
            corners.push_back({entry->second,
                               normal_after(matrix, vector_of(vertex.normal)),
                               {vertex.uv[0], vertex.uv[1]},
                               part.skin.empty() ? Skin{} : part.skin[i],
                               part.extras.empty() ? VertexExtras{} : part.extras[i]});
        }
        const std::size_t second = matrix_of(part, 0, pose).mirrors() ? 2 : 1;
        const int look = look_for(mesh, imported, part);
        for (const MeshTriangle& triangle : part.triangles) {
            mesh.faces.push_back({{corners[triangle.corners[0]], corners[triangle.corners[second]],
                                   corners[triangle.corners[3 - second]]},
                                  part.joint,
                                  part.mesh,
                                  look});
        }
    }
    mesh.size = length(bounds.high - bounds.low);
    mesh.magnitude = mesh.size + length(bounds.low + bounds.high) / 2;
    return mesh;
}

Model model_of(const Mesh& mesh, const Model& imported, StockMaterial stock,
               PointsOfParts& points) {
    const std::vector<Affine> pose = pose_in_file(imported);
    std::vector<const MeshFace*> faces;
    for (const MeshFace& face : mesh.faces) {
        if (!face.is_gone) {
            faces.push_back(&face);
        }
    }
    std::ranges::stable_sort(
        faces, {}, [](const MeshFace* face) { return std::pair(face->joint, face->look); });

    Model model;
    model.nodes = imported.nodes;
    model.joints = imported.joints;
    model.clips = imported.clips;
    model.material_names = imported.material_names;
    MeshBuilder builder(model, &points);
    const MeshFace* last = nullptr;
    Affine rigid;
    for (const MeshFace* const face : faces) {
        if (last == nullptr || last->joint != face->joint || last->look != face->look) {
            const MeshMaterial& look = mesh.looks[slot(face->look)];
            builder.style = look.style;
            builder.style.joint = face->joint;
            builder.style.material = look.stock.empty() ? look.style.material : stock(look.stock);
            rigid = inverse(pose[slot(face->joint)]);
        }
        last = face;
        const auto back_for = [&](const FaceCorner& corner) {
            return corner.skin.weights[0] > 0
                       ? inverse(matrix_of(skin_for_edits(corner.skin), pose))
                       : rigid;
        };
        const auto corner_at = [&](std::size_t i) {
            const FaceCorner& corner = face->corners[i];
            const Affine back = back_for(corner);
            VertexExtras extras = corner.extras;
            if (!mesh.looks[slot(face->look)].stock.empty()) {
                extras = {.morph_row = extras.morph_row};
            }
            return Corner{back.point(mesh.points[corner.point].at),
                          normal_after(back, corner.normal),
                          corner.uv,
                          corner.skin,
                          corner.point,
                          extras};
        };
        const std::size_t second = back_for(face->corners[0]).mirrors() ? 2 : 1;
        builder.triangle(corner_at(0), corner_at(second), corner_at(3 - second));
    }
    model.measure();
    return model;
}

Model in_shape_for_edits(Model model) {
    for (Joint& joint : model.joints) {
        joint.morph = nullptr;
    }
    for (MeshPart& part : model.parts) {
        std::ranges::transform(part.skin, part.skin.begin(), skin_for_edits);
    }
    return model;
}

Model with_points_moved(const Model& model, const PointsOfParts& points,
                        const std::vector<bool>& is_chosen, const Affine& motion) {
    const std::vector<Affine> pose = pose_in_file(model);
    Model moved = model;
    for (std::size_t number = 0; number < moved.parts.size(); ++number) {
        MeshPart& part = moved.parts[number];
        const auto in_own_frame = [&](std::size_t i) {
            const Affine matrix = matrix_for_edits(part, i, pose);
            return then(then(matrix, motion), inverse(matrix));
        };
        const Affine rigid = in_own_frame(0);
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            if (is_chosen[points[number][i]]) {
                std::array<float, 3>& position = part.vertices[i].position;
                const Vec3 to =
                    (part.skin.empty() ? rigid : in_own_frame(i)).point(vector_of(position));
                position = {static_cast<float>(to.x), static_cast<float>(to.y),
                            static_cast<float>(to.z)};
            }
        }
    }
    const Affine in_model = then(then(inverse(model.nodes[0].rest), motion), model.nodes[0].rest);
    for (const Vec2 corner : model.bounds.corners()) {
        moved.bounds.add(in_model.point(with_z(corner, model.bounds.low.z)));
        moved.bounds.add(in_model.point(with_z(corner, model.bounds.high.z)));
    }
    return moved;
}

} // namespace lintel
