// Fits a shadow map's faces to a caster and rasterises its depth. Faces are laid out in the
// caster's local frame, so a shadow is the same wherever its caster is.
#include "light/shadow_map.hpp"

#include "raster/setup.hpp"

namespace lintel {
namespace {

constexpr int margin = filter_taps - 1;
constexpr int fewest_texels = 24;
constexpr int most_texels = 448;
constexpr double finest_texel = 0.3;
constexpr double tap_offset = (filter_taps - 1) / 2.0;

/// The depth levels that the caster spans. The rest are for the bias, and for "nothing here".
constexpr double levels = farthest_level - 3;
constexpr std::uint8_t empty_level = farthest_level + 1;

/// The rasteriser interpolates 1 / depth. For parallel rays it is given one that falls by this much
/// per level.
constexpr double parallel_fall = 1.0 / 256 / levels;

/// A face's axes, and the occluder's extent along them.
struct Framing {
    Linear x;
    Linear y;
    Linear w;
    Linear depth;
    Box seen = empty_box;
    Range depths{1e300, -1e300};

    Framing(const ShadowCause& cause, Vec3 axis) {
        const Vec3 right =
            normalized(cross(axis, std::abs(axis.z) < 0.999 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
        const Vec3 origin = cause.is_parallel ? Vec3{} : cause.light;
        x = Linear::through(origin, right);
        y = Linear::through(origin, cross(axis, right));
        depth = Linear::through(origin, axis);
        w = cause.is_parallel ? Linear{{}, 1} : depth;
    }

    void add(Vec3 p) {
        const double ahead = w.at(p);
        seen = box_around(
            seen, ahead > 1e-6 ? Box{Vec2{x.at(p), y.at(p)} / ahead, Vec2{x.at(p), y.at(p)} / ahead}
                               : Box{{-1e9, -1e9}, {1e9, 1e9}});
        depths = {std::min(depths.low, depth.at(p)), std::max(depths.high, depth.at(p))};
    }

    /// Whether the whole triangle lies off one side of a cube face, including its margin.
    [[nodiscard]] bool misses(const Occluder::Triangle& triangle) const {
        const auto is_beyond = [&](const Linear& across) {
            return std::ranges::all_of(triangle.corners, [&](const Occluder::Corner& corner) {
                return across.at(corner.at) > 1.25 * w.at(corner.at);
            });
        };
        return is_beyond(x) || is_beyond(x * -1) || is_beyond(y) || is_beyond(y * -1);
    }

    [[nodiscard]] double widest() const {
        return std::max({-seen.low.x, -seen.low.y, seen.high.x, seen.high.y});
    }
};

/// `limit` is the most that x / w and y / w may be.
void add_face(const ShadowCause& cause, const Framing& framing, double limit, ShadowMap& map) {
    const Box box{{std::max(framing.seen.low.x, -limit), std::max(framing.seen.low.y, -limit)},
                  {std::min(framing.seen.high.x, limit), std::min(framing.seen.high.y, limit)}};
    const Vec2 size = box.high - box.low;
    if (!(size.x > 0 && size.y > 0)) {
        return;
    }
    const Range depths{cause.is_parallel ? framing.depths.low : std::max(framing.depths.low, 0.0),
                       framing.depths.high};
    const double distance = cause.is_parallel ? 1 : (depths.low + depths.high) / 2;
    const double longer = std::max(size.x, size.y);
    const double step = std::clamp(std::max(cause.softness / margin, finest_texel) / distance,
                                   longer / most_texels, longer / fewest_texels);
    const auto texels_for = [&](double extent) {
        return static_cast<int>(extent / step + 0.999) + 2 * margin + 1;
    };
    const auto axis_of = [&](const Linear& across, double low) {
        return (across - framing.w * low) * (1 / step) + framing.w * (margin - tap_offset);
    };
    ShadowFace face{.u = axis_of(framing.x, box.low.x),
                    .v = axis_of(framing.y, box.low.y),
                    .w = framing.w,
                    .axis = framing.depth.gradient,
                    .texel = step * distance,
                    .nearest = depths.low,
                    .width = texels_for(size.x),
                    .height = texels_for(size.y)};
    face.level = (framing.depth + -depths.low) * (levels / std::max(depths.size(), 8 * face.texel));

    // The faces of a cube overlap by a hair, so that no light gets between them.
    const auto texel_at = [&](double slope, double low) {
        return (slope - low) / step + margin - tap_offset;
    };
    const double edge = limit + step / 64;
    face.valid = {
        {std::max(texel_at(-edge, box.low.x), 0.0), std::max(texel_at(-edge, box.low.y), 0.0)},
        {std::min<double>(texel_at(edge, box.low.x), face.width - filter_taps),
         std::min<double>(texel_at(edge, box.low.y), face.height - filter_taps)}};
    map.faces.push_back(face);
}

void lay_out_faces(const ShadowCause& cause, const Occluder& occluder, ShadowMap& map) {
    constexpr double widest_single_face = 2;
    Bounds box;
    for (const Occluder::Triangle& triangle : occluder.triangles) {
        std::ranges::for_each(triangle.corners,
                              [&](const Occluder::Corner& corner) { box.add(corner.at); });
    }
    const auto framed = [&](Vec3 axis, bool is_of_cube) {
        Framing framing(cause, axis);
        for (const Occluder::Triangle& triangle : occluder.triangles) {
            for (std::size_t i = is_of_cube && framing.misses(triangle) ? 3 : 0; i < 3; ++i) {
                framing.add(triangle.corners[i].at);
            }
        }
        return framing;
    };
    const Vec3 toward = cause.is_parallel ? cause.light : Ball::round(box).centre - cause.light;
    const Framing whole = framed(length(toward) > 1e-9 ? normalized(toward) : Vec3{1, 0, 0}, false);
    if (cause.is_parallel || whole.widest() < widest_single_face) {
        return add_face(cause, whole, 1e9, map);
    }
    for (const Vec3 axis :
         {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        add_face(cause, framed(axis, true), 1, map);
    }
}

} // namespace

void ShadowMapper::set_up(const ShadowCause& cause, const Occluder& occluder, bool draws_solids,
                          const ShadowFace& face) {
    const PrimitiveSetup setup(face.width, face.height, 1);
    const Linear x = face.u + face.w * (tap_offset - face.width / 2.0);
    const Linear y = face.v + face.w * (tap_offset - face.height / 2.0);
    const auto vertex = [&](const Occluder::Corner& corner) {
        const double depth_scale =
            cause.is_parallel ? 1 / (1 - face.level.at(corner.at) * parallel_fall) : 1;
        ClipVertex result{static_cast<float>(x.at(corner.at) * depth_scale),
                          static_cast<float>(y.at(corner.at) * depth_scale),
                          static_cast<float>(face.w.at(corner.at) * depth_scale),
                          static_cast<float>(corner.uv.x) * texture_repeat,
                          static_cast<float>(corner.uv.y) * texture_repeat};
        setup.project(result);
        return result;
    };
    primitives_.primitives.clear();
    for (int i = 0; i < count_of(occluder.triangles); ++i) {
        const auto& [corners, cut_out] = occluder.triangles[slot(i)];
        if (draws_solids || cut_out != nullptr) {
            setup.add(vertex(corners[0]), vertex(corners[1]), vertex(corners[2]),
                      {.job = i, .faces = Facing::both, .is_bare = cut_out == nullptr},
                      primitives_.primitives);
        }
    }
    primitives_.sort_into_bins(face.width, face.height);
}

void ShadowMapper::rasterise(const ShadowCause& cause, const Occluder& occluder,
                             const Materials& materials, const ShadowFace& face) {
    constexpr float bias = 2;
    const std::size_t width = slot(face.width);
    const double levels_per_unit = length(face.level.gradient);
    const auto gain = static_cast<float>(cause.is_parallel ? -1 / parallel_fall : levels_per_unit);
    const auto start = static_cast<float>(cause.is_parallel ? 1 : face.nearest);
    const bool is_parallel = cause.is_parallel;
    band_.resize(face.width);
    colors_.resize(width * band_rows);
    band_.color = {colors_.data(), face.width, band_rows, face.width};
    levels_.assign(width * slot(face.height + band_rows + filter_taps), empty_level);
    Runs limits;
    for (int row = 0; row < band_rows; ++row) {
        limits.set(row, {0, face.width});
    }
    for (int top = 0; top < face.height; top += band_rows) {
        const BinnedPrimitives::Bin& bin = primitives_.bins[slot(top / band_rows)];
        band_.top = static_cast<float>(2 * top + 1 - face.height) / 2;
        std::fill_n(band_.inverse_depth.begin(), band_.stride * band_rows, 0.0F);
        for (const std::uint32_t index : primitives_.in(top / band_rows)) {
            const Primitive& primitive = primitives_.primitives[index];
            Runs runs;
            kernels_.scan(primitive, band_, limits, runs);
            if (const Material* const cut_out = occluder.triangles[slot(primitive.job)].cut_out) {
                kernels_.fill(primitive, runs,
                              {.texels = materials.texels(),
                               .mipmaps = cut_out->mipmaps.data(),
                               .coverage = Coverage::cut_out,
                               .sampler = cut_out->sampler},
                              {}, band_);
            } else {
                kernels_.fill(primitive, runs, {}, {Output::depth}, band_);
            }
        }
        for (int row = 0; row < band_rows; ++row) {
            const float* const from = &band_.inverse_depth[band_.at(0, row)];
            std::uint8_t* const to = &levels_[slot(top + row) * width];
            for (std::size_t x = slot(bin.left), end = slot(bin.right); x < end; ++x) {
                const float w = from[x];
                const float level =
                    ((is_parallel ? w : 1 / (w + least_inverse_depth)) - start) * gain + bias;
                const int whole = static_cast<int>(std::clamp<float>(level, 1, farthest_level));
                to[x] = static_cast<std::uint8_t>(w > 0 ? whole : empty_level);
            }
        }
    }
}

void ShadowMapper::draw(const ShadowCause& cause, const Occluder& occluder, bool draws_solids,
                        const Materials& materials, ShadowMap& map) {
    map.faces.clear();
    map.columns.clear();
    if (occluder.triangles.empty()) {
        return;
    }
    lay_out_faces(cause, occluder, map);
    if (!draws_solids &&
        std::ranges::none_of(occluder.triangles, [](const Occluder::Triangle& triangle) {
            return triangle.cut_out != nullptr;
        })) {
        return;
    }
    for (ShadowFace& face : map.faces) {
        set_up(cause, occluder, draws_solids, face);
        rasterise(cause, occluder, materials, face);
        const std::size_t width = slot(face.width);
        const std::size_t count = width * slot(face.height);
        face.first = map.columns.size();
        map.columns.resize(face.first + count);
        std::uint32_t* const columns = &map.columns[face.first];
        const std::uint8_t* const from = levels_.data();
        for (std::size_t i = 0; i < count; ++i) {
            columns[i] = from[i] | unsigned{from[i + width]} << 8U |
                         unsigned{from[i + 2 * width]} << 16U |
                         unsigned{from[i + 3 * width]} << 24U;
        }
    }
}

} // namespace lintel
