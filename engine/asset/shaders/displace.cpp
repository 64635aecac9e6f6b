// Runs a vertex shader over a mesh part, a block at a time. A vertex whose result is huge or NaN is
// left where it was.
#include "asset/shaders/displace.hpp"

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

void set_in(Block3& block, std::size_t i, const std::array<float, 3>& value) {
    block.x[i] = value[0];
    block.y[i] = value[1];
    block.z[i] = value[2];
}

std::array<float, 3> get_from(const Block3& block, std::size_t i) {
    return {block.x[i], block.y[i], block.z[i]};
}

} // namespace

Displacer::Displacer(std::span<const MeshVertex> vertices, const MaterialParameters& parameters,
                     double seconds)
    : vertices_(vertices), shader_(parameters.vertex_shader),
      block_{.seconds = static_cast<float>(seconds), .settings = parameters.settings} {}

MeshVertex Displacer::at(std::size_t index) {
    const std::size_t i = index % block_size;
    if (i == 0) {
        block_.count = std::min(vertices_.size() - index, block_size);
        for (std::size_t k = 0; k < block_.count; ++k) {
            const MeshVertex& vertex = vertices_[index + k];
            set_in(block_.position, k, vertex.position);
            set_in(block_.normal, k, vertex.normal);
            block_.u[k] = vertex.uv[0];
            block_.v[k] = vertex.uv[1];
        }
        shader_(block_);
    }
    const MeshVertex moved{
        get_from(block_.position, i), get_from(block_.normal, i), {block_.u[i], block_.v[i]}};
    const double size = length(vector_of(moved.position)) + length(vector_of(moved.normal)) +
                        std::abs(moved.uv[0]) + std::abs(moved.uv[1]);
    return size < 1e9 ? moved : vertices_[index];
}

void pose_part(const MeshPart& part, const MorphedVertices& morphed, std::span<const Affine> pose,
               const MaterialParameters* displacement, double seconds, std::vector<Vec3>& points) {
    std::optional<Displacer> displacer;
    if (displacement != nullptr) {
        displacer.emplace(morphed.all(), *displacement, seconds);
    }
    Affine matrix = matrix_of(part, 0, pose);
    points.clear();
    for (std::size_t i = 0; i < part.vertices.size(); ++i) {
        if (!part.skin.empty() && i > 0 && part.skin[i] != part.skin[i - 1]) {
            matrix = matrix_of(part, i, pose);
        }
        points.push_back(
            matrix.point(vector_of((displacer ? displacer->at(i) : morphed.all()[i]).position)));
    }
}

} // namespace lintel
