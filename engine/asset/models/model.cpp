// Posing. Turns are blended straight and then normalised, which needs no trigonometry.
#include "asset/models/model.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"

namespace lintel {
namespace {

Vec3 between(Vec3 a, Vec3 b, double t) {
    return a + (b - a) * t;
}

Quaternion between(Quaternion a, Quaternion b, double t) {
    const double shorter_way = dot(a.axis, b.axis) + a.w * b.w < 0 ? -t : t;
    return {a.axis * (1 - t) + b.axis * shorter_way, a.w * (1 - t) + b.w * shorter_way};
}

template <class Value>
Value value_at(const std::vector<Key<Value>>& keys, double time, Value otherwise) {
    if (keys.empty()) {
        return otherwise;
    }
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key<Value>::time);
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    const Key<Value>& last = *(next - 1);
    return between(last.value, next->value, (time - last.time) / (next->time - last.time));
}

Affine sample(const Channel& channel, double time, const Affine& rest) {
    const Quaternion turn = value_at(channel.turns, time, Quaternion{});
    const Vec3 scale = value_at(channel.scales, time, Vec3{1, 1, 1});
    const double twice = 2 / std::max(dot(turn.axis, turn.axis) + turn.w * turn.w, 1e-30);
    const auto turned = [&](Vec3 v) {
        return v + cross(turn.axis, cross(turn.axis, v) + v * turn.w) * twice;
    };
    return {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z}),
            value_at(channel.positions, time, rest.offset)};
}

template <class Visit>
void for_each_point(const Model& model, const Clip* clip, double seconds, const Visit& visit) {
    std::vector<Affine> pose;
    model.pose(clip, seconds, pose);
    for (const MeshPart& part : model.parts) {
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            visit(matrix_of(part, i, pose).point(vector_of(part.vertices[i].position)));
        }
    }
}

/// The corners of the octagon that reaches that far along each eighth of a turn.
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

Quaternion turn_about(Vec3 axis, double degrees) {
    const Vec2 half = direction_of(degrees / 2);
    return {axis * half.y, half.x};
}

const Clip* Model::find_clip(std::string_view name) const {
    const auto found = std::ranges::find(clips, lowercase(name),
                                         [](const Clip& clip) { return lowercase(clip.name); });
    return found == clips.end() ? nullptr : &*found;
}

void Model::pose(const Clip* clip, double seconds, std::vector<Affine>& matrices) const {
    // The nodes' own matrices are kept for a moment after the joints'.
    const std::size_t first = matrices.size();
    matrices.resize(first + joints.size() + nodes.size());
    const std::span<Affine> placed = std::span(matrices).subspan(first + joints.size());
    std::span<const Channel> channels =
        clip != nullptr ? std::span(clip->channels) : std::span<const Channel>{};
    for (int i = 0; i < count_of(nodes); ++i) {
        const Node& node = nodes[slot(i)];
        Affine own = node.rest;
        for (; !channels.empty() && channels.front().node == i; channels = channels.subspan(1)) {
            own = sample(channels.front(), seconds, node.rest);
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
}

} // namespace lintel
