// Evaluates a model's pose, skinning and morph targets, and computes its bounds.
#include "asset/models/model.hpp"

#include "asset/models/keyframes.hpp"
#include "core/angle.hpp"
#include "core/text.hpp"

namespace lintel {
namespace {

template <class Visit>
void for_each_point(const Model& model, const Clip* clip, double seconds, const Visit& visit) {
    std::vector<Affine> pose;
    model.pose({clip, seconds}, pose);
    for (const MeshPart& part : model.parts) {
        const MorphedVertices vertices(model, part, {clip, seconds});
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            visit(matrix_of(part, i, pose).point(vector_of(vertices.all()[i].position)));
        }
    }
}

/// The vertices that are least and greatest along each axis.
std::array<std::size_t, 6> outermost_of(const MeshPart& part) {
    std::array<std::size_t, 6> found{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [least, most] = std::ranges::minmax_element(
            part.vertices, {}, [&](const MeshVertex& vertex) { return vertex.position[axis]; });
        found[2 * axis] = slot(least - part.vertices.begin());
        found[2 * axis + 1] = slot(most - part.vertices.begin());
    }
    return found;
}

/// The bounds of each part's extreme vertices at the clips' key times. Evenly spaced samples would
/// miss a brief leap.
Bounds bounds_at_keys(const Model& model) {
    Bounds bounds;
    std::vector<std::array<std::size_t, 6>> outermost(model.parts.size());
    std::ranges::transform(model.parts, outermost.begin(), outermost_of);
    std::vector<Affine> pose;
    for (const Clip& clip : model.clips) {
        for (const double time : key_times_of(clip)) {
            pose.clear();
            model.pose({&clip, time}, pose);
            for (std::size_t number = 0; number < model.parts.size(); ++number) {
                const MeshPart& part = model.parts[number];
                const MorphedVertices vertices(model, part, {&clip, time});
                for (const std::size_t i : outermost[number]) {
                    bounds.add(
                        matrix_of(part, i, pose).point(vector_of(vertices.all()[i].position)));
                }
            }
        }
    }
    return bounds;
}

/// Samples a clip, which may be null, for one node after another.
class ClipReader {
public:
    ClipReader(const Clip* clip, double seconds)
        : channels_(clip != nullptr ? std::span(clip->channels) : std::span<const Channel>{}),
          seconds_(seconds) {}

    Affine matrix_for(int node, const Affine& rest) {
        Affine own = rest;
        for (; !channels_.empty() && channels_.front().node == node;
             channels_ = channels_.subspan(1)) {
            own = sample(channels_.front(), seconds_, rest);
        }
        return own;
    }

private:
    std::span<const Channel> channels_;
    double seconds_;
};

template <std::size_t count>
void add_scaled(std::array<float, count>& to, const std::array<float, count>& by, float weight) {
    for (std::size_t i = 0; i < count; ++i) {
        to[i] += by[i] * weight;
    }
}

/// The corners of the bounding octagon, given its extent in each of eight directions.
std::vector<Vec2> octagon_of(const std::array<double, 8>& reaches) {
    std::vector<Vec2> corners;
    for (int i = 0; i < 8; ++i) {
        const Vec2 a = direction_of(45 * i);
        const Vec2 b = direction_of(45 * (i + 1));
        const Vec2 corner =
            (left_of(a) * reaches[slot((i + 1) % 8)] - left_of(b) * reaches[slot(i)]) / cross(a, b);
        if (corners.empty() ||
            (length(corner - corners.back()) > 1e-3 && length(corner - corners.front()) > 1e-3)) {
            corners.push_back(corner);
        }
    }
    return corners;
}

} // namespace

VertexExtras lerp(const VertexExtras& a, const VertexExtras& b, double t) {
    VertexExtras mixed = a;
    const auto mix_in = [&](auto& own, const auto& other) {
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[i] += (other[i] - own[i]) * static_cast<float>(t);
        }
    };
    mix_in(mixed.color, b.color);
    for (std::size_t i = 0; i < texture_slots; ++i) {
        mix_in(mixed.uv_offsets[i], b.uv_offsets[i]);
    }
    mixed.morph_row = t < 0.5 ? a.morph_row : b.morph_row;
    return mixed;
}

MorphedVertices::MorphedVertices(const Model& model, const MeshPart& part, const Posture& posture)
    : all_(part.vertices) {
    const Joint& joint = model.joints[slot(part.joint)];
    if (!joint.morph || part.extras.empty()) {
        return;
    }
    const MorphTargets& morph = *joint.morph;
    std::array<std::array<float, max_morph_targets>, 2> room_for_weights;
    const auto weights_in = [&](std::size_t room, const Clip* clip, double seconds) {
        const std::span<float> found =
            std::span(room_for_weights[room]).first(morph.weights.size());
        std::ranges::copy(morph.weights, found.begin());
        if (clip != nullptr) {
            sample_weights(*clip, joint.node, seconds, found);
        }
        return found;
    };
    const std::span<float> weights = weights_in(0, posture.clip, posture.seconds);
    if (posture.earlier_weight > 0) {
        const std::span<float> earlier = weights_in(1, posture.earlier, posture.earlier_seconds);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            weights[i] += (earlier[i] - weights[i]) * static_cast<float>(posture.earlier_weight);
        }
    }
    for (std::size_t i = 0; i < part.vertices.size(); ++i) {
        MeshVertex vertex = part.vertices[i];
        const std::uint32_t row = part.extras[i].morph_row;
        for (std::uint32_t k = morph.starts[row]; k < morph.starts[row + 1]; ++k) {
            const auto& [target, by] = morph.deltas[k];
            if (weights[target] != 0) {
                add_scaled(vertex.position, by.position, weights[target]);
                add_scaled(vertex.normal, by.normal, weights[target]);
                add_scaled(vertex.uv, by.uv, weights[target]);
            }
        }
        const auto size = static_cast<float>(length(vector_of(vertex.normal)));
        for (float& component : vertex.normal) {
            component /= size > 0 ? size : 1;
        }
        room_.vertices[i] = vertex;
    }
    all_ = std::span(room_.vertices).first(part.vertices.size());
}

Quaternion turn_about(Vec3 axis, double degrees) {
    const Vec2 half = direction_of(degrees / 2);
    return {axis * half.y, half.x};
}

const Clip* Model::find_clip(std::string_view name) const {
    const auto found = std::ranges::find(clips, lowercase(name),
                                         [](const Clip& clip) { return lowercase(clip.name); });
    return found == clips.end() ? nullptr : &*found;
}

void Model::pose(const Posture& posture, std::vector<Affine>& matrices) const {
    // The space after the joints' matrices is scratch for the nodes' matrices.
    const std::size_t first = matrices.size();
    matrices.resize(first + joints.size() + nodes.size());
    const std::span<Affine> placed = std::span(matrices).subspan(first + joints.size());
    ClipReader now(posture.clip, posture.seconds);
    ClipReader before(posture.earlier, posture.earlier_seconds);
    for (int i = 0; i < count_of(nodes); ++i) {
        const Node& node = nodes[slot(i)];
        Affine own = now.matrix_for(i, node.rest);
        if (posture.earlier_weight > 0) {
            own = blended(own, before.matrix_for(i, node.rest), posture.earlier_weight);
        }
        placed[slot(i)] = node.parent < 0 ? own : then(own, placed[slot(node.parent)]);
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
        matrices[first + i] = then(joints[i].bind, placed[slot(joints[i].node)]);
    }
    matrices.resize(first + joints.size());
}

Affine matrix_of(const MeshPart& part, std::size_t vertex, std::span<const Affine> pose) {
    if (part.skin.empty()) {
        return pose[slot(part.joint)];
    }
    return matrix_of(part.skin[vertex], pose);
}

Affine matrix_of(const Skin& skin, std::span<const Affine> pose) {
    Affine sum{{}, {}, {}, {}};
    for (std::size_t i = 0; i < skin.joints.size() && skin.weights[i] > 0; ++i) {
        const Affine& joint = pose[skin.joints[i]];
        const double weight = skin.weights[i];
        sum = {sum.x + joint.x * weight, sum.y + joint.y * weight, sum.z + joint.z * weight,
               sum.offset + joint.offset * weight};
    }
    return sum;
}

Model tilted(Model model, const Affine& turn) {
    model.nodes[0].rest = then(model.nodes[0].rest, turn);
    model.measure();
    return model;
}

void Model::measure() {
    std::array<Vec2, 8> ways;
    std::array<double, 8> reaches{};
    for (int i = 0; i < 8; ++i) {
        ways[slot(i)] = direction_of(45 * i);
        reaches[slot(i)] = -1e300;
    }
    bounds = {};
    for_each_point(*this, nullptr, 0, [&](Vec3 point) {
        bounds.add(point);
        for (std::size_t i = 0; i < ways.size(); ++i) {
            reaches[i] = std::max(reaches[i], dot(point.xy(), ways[i]));
        }
    });
    footprint = octagon_of(reaches);
    heights = {bounds.low.z, bounds.high.z};

    // Poses are sampled, with a margin for what lies between the samples.
    constexpr int samples = 24;
    for (const Clip& clip : clips) {
        for (int i = 0; i <= samples; ++i) {
            for_each_point(*this, &clip, clip.seconds * i / samples,
                           [&](Vec3 point) { bounds.add(point); });
        }
    }
    const double margin = clips.empty() ? 0 : length(bounds.high - bounds.low) / 32;
    bounds = {bounds.low - Vec3{margin, margin, margin},
              bounds.high + Vec3{margin, margin, margin}};
    if (const Bounds keyed = clips.empty() ? Bounds{} : bounds_at_keys(*this);
        keyed.low.x <= keyed.high.x) {
        bounds.add(keyed.low);
        bounds.add(keyed.high);
    }
}

} // namespace lintel
