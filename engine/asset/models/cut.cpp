// Clips a model's triangles to convex polygons, one edge at a time (Sutherland-Hodgman).
#include "asset/models/cut.hpp"

namespace lintel {
namespace {

std::vector<Corner> left_part(const std::vector<Corner>& polygon, Segment edge) {
    const auto room = [&](const Corner& corner) {
        return cross(edge.b - edge.a, Vec2{corner.position.x, corner.position.z} - edge.a);
    };
    std::vector<Corner> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Corner& here = polygon[i];
        const Corner& next = polygon[(i + 1) % polygon.size()];
        if (room(here) >= 0) {
            kept.push_back(here);
        }
        if ((room(here) >= 0) != (room(next) >= 0)) {
            // From the inside out, so that two triangles agree on an edge that they share.
            const Corner& in = room(here) >= 0 ? here : next;
            const Corner& out = room(here) >= 0 ? next : here;
            const double t = room(in) / (room(in) - room(out));
            kept.push_back({in.position + (out.position - in.position) * t,
                            in.normal + (out.normal - in.normal) * t, lerp(in.uv, out.uv, t)});
            kept.back().extras = lerp(in.extras, out.extras, t);
        }
    }
    return kept;
}

} // namespace

std::vector<Corner> corners_of(const MeshPart& part, std::span<const MeshVertex> vertices,
                               const MeshTriangle& triangle, std::span<const Affine> pose,
                               const Affine& placement) {
    std::vector<Corner> corners;
    bool is_mirrored = false;
    for (const std::uint16_t index : triangle.corners) {
        const MeshVertex& vertex = vertices[index];
        const Affine matrix = then(matrix_of(part, index, pose), placement);
        const Vec3 normal = matrix.vector(vector_of(vertex.normal));
        corners.push_back({matrix.point(vector_of(vertex.position)),
                           length(normal) > 0 ? normalized(normal) : normal,
                           {vertex.uv[0], vertex.uv[1]}});
        if (!part.extras.empty()) {
            corners.back().extras = {part.extras[index].color, part.extras[index].uv_offsets};
        }
        is_mirrored = matrix.mirrors();
    }
    if (is_mirrored) {
        std::ranges::reverse(corners);
    }
    return corners;
}

void add_cut(const Model& model, std::span<const Outline> pieces, Model& result) {
    std::vector<Affine> pose;
    model.pose({}, pose);
    MeshBuilder builder(result);
    for (const MeshPart& part : model.parts) {
        builder.style = {part.material, 0, part.is_two_sided, part.glows, part.scroll};
        for (const MeshTriangle& triangle : part.triangles) {
            for (const Outline& piece : pieces) {
                std::vector<Corner> polygon = corners_of(part, part.vertices, triangle, pose);
                for (std::size_t i = 0; i < piece.size() && !polygon.empty(); ++i) {
                    polygon = left_part(polygon, {piece[i], piece[(i + 1) % piece.size()]});
                }
                builder.polygon(polygon);
            }
        }
    }
}

} // namespace lintel
