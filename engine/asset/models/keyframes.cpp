// Interpolates between keys: linearly, along a great circle, or by a cubic Hermite spline. A step
// is two keys at one time.
#include "asset/models/keyframes.hpp"

#include "core/angle.hpp"

namespace lintel {
namespace {

Quaternion operator*(Quaternion q, double factor) {
    return {q.axis * factor, q.w * factor};
}

Quaternion operator+(Quaternion a, Quaternion b) {
    return {a.axis + b.axis, a.w + b.w};
}

double cosine_between(Quaternion a, Quaternion b) {
    return dot(a.axis, b.axis) + a.w * b.w;
}

template <class Value>
Value between(Value a, Value b, double t, Interpolation /*interpolation*/) {
    return a + (b - a) * t;
}

/// Slerp or lerp, by the shorter arc. The result is not normalised.
Quaternion between(Quaternion a, Quaternion b, double t, Interpolation interpolation) {
    // Within about three degrees, a straight blend is as good.
    constexpr double nearly_equal = 0.9997;
    const double cosine = cosine_between(a, b);
    const double shorter_way = cosine < 0 ? -1 : 1;
    if (interpolation != Interpolation::spherical || !(std::abs(cosine) < nearly_equal)) {
        return a * (1 - t) + b * (t * shorter_way);
    }
    const double degrees = angle_of({std::abs(cosine), std::sqrt(1 - cosine * cosine)});
    return a * direction_of(degrees * (1 - t)).y + b * (direction_of(degrees * t).y * shorter_way);
}

template <class Value>
Value value_at(const std::vector<Key<Value>>& keys, Interpolation interpolation, double time,
               Value otherwise) {
    if (keys.empty()) {
        return otherwise;
    }
    const std::size_t tangents = interpolation == Interpolation::cubic ? 1 : 0;
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key<Value>::time);
    if (next == keys.begin() || next == keys.end()) {
        return keys[next == keys.begin() ? tangents : keys.size() - 1 - tangents].value;
    }
    const double span = next->time - next[-1].time;
    const double t = (time - next[-1].time) / span;
    if (interpolation != Interpolation::cubic) {
        return between(next[-1].value, next->value, t, interpolation);
    }
    const double eased = t * t * (3 - 2 * t);
    const double arch = span * t * (1 - t);
    return next[-2].value * (1 - eased) + next[1].value * eased +
           next[-1].value * (arch * (1 - t)) + next->value * (-arch * t);
}

/// Composes translation, rotation and scale. `twice` is 2 over the quaternion's squared length.
Affine composed(Vec3 position, Quaternion turn, double twice, Vec3 scale) {
    const auto turned = [&](Vec3 v) {
        return v + cross(turn.axis, cross(turn.axis, v) + v * turn.w) * twice;
    };
    return {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z}), position};
}

Vec3 scale_of(const Affine& a) {
    return {a.mirrors() ? -length(a.x) : length(a.x), length(a.y), length(a.z)};
}

/// Each column of the symmetric matrix 4 q q' is a multiple of the quaternion q. The one with the
/// largest diagonal entry is the most accurate.
Quaternion turn_of(const Affine& a, Vec3 scale) {
    const Vec3 x = a.x * (1 / scale.x);
    const Vec3 y = a.y * (1 / scale.y);
    const Vec3 z = a.z * (1 / scale.z);
    const std::array diagonal{1 + x.x - y.y - z.z, 1 - x.x + y.y - z.z, 1 - x.x - y.y + z.z,
                              1 + x.x + y.y + z.z};
    const std::array<Quaternion, 4> columns{{{{diagonal[0], x.y + y.x, x.z + z.x}, y.z - z.y},
                                             {{x.y + y.x, diagonal[1], y.z + z.y}, z.x - x.z},
                                             {{x.z + z.x, y.z + z.y, diagonal[2]}, x.y - y.x},
                                             {{y.z - z.y, z.x - x.z, x.y - y.x}, diagonal[3]}}};
    const Quaternion& best = columns[slot(std::ranges::max_element(diagonal) - diagonal.begin())];
    return best * (1 / std::sqrt(cosine_between(best, best)));
}

} // namespace

Affine blended(const Affine& a, const Affine& b, double t) {
    const Vec3 from = scale_of(a);
    const Vec3 to = scale_of(b);
    if (a == b || from.x * from.y * from.z * to.x * to.y * to.z == 0) {
        return t < 0.5 ? a : b;
    }
    const Quaternion turn = between(turn_of(a, from), turn_of(b, to), t, Interpolation::spherical);
    return composed(a.offset + (b.offset - a.offset) * t, turn, 2 / cosine_between(turn, turn),
                    from + (to - from) * t);
}

Affine affine_of(Vec3 position, Quaternion turn, Vec3 scale) {
    return composed(position, turn, 2, scale);
}

Affine sample(const Channel& channel, double time, const Affine& rest) {
    const Quaternion turn = value_at(channel.turns, channel.between_turns, time, Quaternion{});
    return composed(value_at(channel.positions, channel.between_positions, time, rest.offset), turn,
                    2 / std::max(cosine_between(turn, turn), 1e-30),
                    value_at(channel.scales, channel.between_scales, time, Vec3{1, 1, 1}));
}

void sample_weights(const Clip& clip, int node, double time, std::span<float> weights) {
    for (const MorphChannel& channel :
         std::ranges::equal_range(clip.morph_channels, node, {}, &MorphChannel::node)) {
        for (std::size_t i = 0; i < std::min(weights.size(), channel.weights.size()); ++i) {
            weights[i] = static_cast<float>(
                value_at(channel.weights[i], channel.interpolation, time, double{weights[i]}));
        }
    }
}

std::vector<double> key_times_of(const Clip& clip) {
    constexpr std::size_t most = 256;
    std::vector<double> times;
    const auto add = [&](const auto& keys) {
        for (const auto& key : keys) {
            if (std::isfinite(key.time)) {
                times.push_back(key.time);
            }
        }
    };
    for (const Channel& channel : clip.channels) {
        add(channel.positions);
        add(channel.turns);
        add(channel.scales);
    }
    for (const MorphChannel& channel : clip.morph_channels) {
        std::ranges::for_each(channel.weights, add);
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    std::vector<double> kept(std::min(times.size(), most));
    for (std::size_t i = 0; i < kept.size(); ++i) {
        kept[i] = times[i * times.size() / kept.size()];
    }
    return kept;
}

} // namespace lintel
