// Builds and projects stencil shadow volumes. Each triangle's shadow is a closed prism, and where
// two share an edge their sides cancel. So the volume is closed for any mesh, however it was
// clipped.
#include "light/shadow_volume.hpp"

#include "core/hash.hpp"

namespace lintel {
namespace {

std::uint64_t hash_of_point(Vec3 p) {
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
    return mix(bits(p.x) + std::rotl(bits(p.y), 21), std::rotl(bits(p.z), 42));
}

} // namespace

void VolumeMaker::make(const Occluder& occluder, ShadowVolume& volume) {
    volume.cap.clear();
    volume.rim.clear();
    for (const auto& [corners, cut_out] : occluder.triangles) {
        if (cut_out == nullptr) {
            volume.cap.push_back({corners[0].at, corners[1].at, corners[2].at});
        }
    }
    table_.assign(std::bit_ceil(4 * volume.cap.size() + 1), {});
    const std::size_t last = table_.size() - 1;
    for (const std::array<Vec3, 3>& corners : volume.cap) {
        const std::array hashes{hash_of_point(corners[0]), hash_of_point(corners[1]),
                                hash_of_point(corners[2])};
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = (i + 1) % 3;
            const std::uint64_t key = (hashes[i] + hashes[next]) | 1U;
            std::size_t at = key >> 1U & last;
            while (table_[at].key != 0 && table_[at].key != key) {
                at = (at + 1) & last;
            }
            Edge& edge = table_[at];
            if (edge.key == 0) {
                edge = {key, 0, &corners[i], &corners[next]};
            }
            edge.count += *edge.from == corners[i] ? 1 : -1;
        }
    }
    for (const Edge& edge : table_) {
        for (int i = 0; i < std::abs(edge.count); ++i) {
            volume.rim.push_back(edge.count > 0 ? std::array{*edge.from, *edge.to}
                                                : std::array{*edge.to, *edge.from});
        }
    }
}

void project_volume(const ShadowCause& cause, const ShadowVolume& volume,
                    std::span<const ShadowFace> faces, const VolumeView& view,
                    const PrimitiveSetup& setup, std::vector<Primitive>& primitives) {
    constexpr double most_stretch = 1024;
    if (volume.rim.empty() && volume.cap.empty()) {
        return;
    }
    // The far cap is the caster, enlarged about the light until it is out of reach.
    double nearest = view.reach;
    for (const ShadowFace& face : faces) {
        nearest = std::min(nearest, face.nearest);
    }
    const double stretch = 1 + view.reach / std::max(nearest, view.reach / most_stretch);
    const auto vertex = [&](Vec3 p) {
        const Vec3 seen = view.to_screen.point(p);
        ClipVertex result{static_cast<float>(seen.x), static_cast<float>(seen.y),
                          static_cast<float>(seen.z)};
        setup.project(result);
        return result;
    };
    const auto near = [&](Vec3 p) {
        const Vec3 ray = cause.is_parallel ? cause.light : p - cause.light;
        return vertex(p + ray * (view.offset / std::max(length(ray), 1e-9)));
    };
    const auto far = [&](Vec3 p) {
        return vertex(cause.is_parallel ? p + cause.light * view.reach
                                        : cause.light + (p - cause.light) * stretch);
    };
    const PrimitiveSetup::Look look{
        .faces = Facing::both, .is_mirrored = view.to_screen.mirrors(), .is_bare = true};

    // If all of it lies ahead of the light, a fan round the rim will do for the far cap.
    const bool has_fan = faces.size() == 1 && nearest > 0 && !volume.rim.empty();
    for (const auto& [a, b, c] : volume.cap) {
        setup.add(near(a), near(b), near(c), look, primitives);
        if (!has_fan) {
            setup.add(far(c), far(b), far(a), look, primitives);
        }
    }
    const ClipVertex hub = has_fan ? far(volume.rim.front()[0]) : ClipVertex{};
    for (const auto& [a, b] : volume.rim) {
        const ClipVertex far_a = far(a);
        const ClipVertex far_b = far(b);
        setup.add({near(a), far_a, far_b, near(b)}, look, primitives);
        if (has_fan) {
            setup.add(far_b, far_a, hub, look, primitives);
        }
    }
}

} // namespace lintel
