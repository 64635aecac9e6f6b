// Keeps a chart's tiles up to date. A tile stores what shadows take from each layer, so a caster
// that moves costs only its own light's layer of the tiles that it touches, and a flicker costs no
// shadow lookups.
#include "light/cache/chart_light.hpp"

#include "core/fingerprint.hpp"
#include "core/memory.hpp"

#include <utility>

namespace lintel {
namespace {

constexpr int tile_side = LightTile::cells + 1;
constexpr float smallest_tile = 0.5F; ///< In luxels.

int tiles_along(int luxels) {
    return (luxels - 2) / LightTile::cells + 1;
}

Box box_of_rect(LuxelRect rect) {
    return {{1.0 * rect.x, 1.0 * rect.y}, {rect.x + rect.width - 1.0, rect.y + rect.height - 1.0}};
}

/// From a chart's luxels to its sector. z is along the surface's normal.
Affine placement_of(const World& world, ChartIndex index, const Chart& chart) {
    const auto step_of = [](const Linear& axis) {
        return axis.gradient * (1 / dot(axis.gradient, axis.gradient));
    };
    Affine placed{step_of(chart.s), step_of(chart.t)};
    placed.offset = placed.x * -chart.s.at_origin + placed.y * -chart.t.at_origin;
    if (const int side = number_of(index) - 2 * count_of(world.sectors()); side >= 0) {
        placed.offset = with_z(world.side(SideIndex{side}).a, placed.offset.z);
    } else {
        const Sector& sector = world.sector(SectorIndex{number_of(index) / 2});
        const Plane& height = (number_of(index) % 2 == 0 ? sector.floor : sector.ceiling).height;
        placed.x.z = dot(placed.x.xy(), height.slope);
        placed.y.z = dot(placed.y.xy(), height.slope);
        placed.offset.z = height.at(placed.offset.xy());
    }
    placed.z = normalized(cross(placed.x, placed.y));
    return placed;
}

/// The first `rows` rows of a tile's samples, as columns and rows.
template <std::size_t most>
SamplePoints tile_points(int rows) {
    struct Lattice {
        alignas(64) std::array<std::array<float, most>, 3> axes{};
    };
    static constexpr Lattice lattice = [] {
        Lattice made;
        for (std::size_t i = 0; i < most; ++i) {
            const std::size_t row = std::min<std::size_t>(i / tile_side, LightTile::cells);
            made.axes[0][i] = static_cast<float>(i % tile_side);
            made.axes[1][i] = static_cast<float>(row);
        }
        return made;
    }();
    return {{lattice.axes[0].data(), lattice.axes[1].data(), lattice.axes[2].data()},
            {},
            (rows * tile_side + max_lanes - 1) / max_lanes * max_lanes};
}

} // namespace

void SectorShadows::refresh(const LightScene& scene, SectorIndex sector, LightWorker& worker) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(frame_, scene.frame) == scene.frame) {
        return;
    }
    const std::span<const LightPath> paths = scene.lighting->paths_in(sector);
    const auto has_shadows = [&](const LightPath& path) {
        return path.is_baked && scene.lighting->lamp(path.light).light.casts_shadows;
    };
    Fingerprint print;
    for (const LightPath& path : paths) {
        print.add(has_shadows(path) ? worker.shadows->of(path.light).version : 0);
    }
    if (std::exchange(inputs, print.value()) == print.value()) {
        return;
    }
    images.clear();
    shadows.clear();
    for (const LightPath& path : paths) {
        if (!has_shadows(path)) {
            continue;
        }
        const ActiveLight& lamp = scene.lighting->lamp(path.light);
        LightShadows& light = worker.shadows->of(path.light);
        const std::scoped_lock light_lock(light.mutex);
        for (const int frustum : path.frusta) {
            worker.placer.add(light, frustum, lamp.flood.frusta[slot(frustum)].frame,
                              [](const Caster& /*caster*/) { return true; });
        }
        const std::size_t first = shadows.size();
        worker.placer.finish(light, shadows);
        if (shadows.size() > first) {
            images.push_back(
                {{path.light, path.frame}, lamp.emitter.kind, {first, shadows.size() - first}});
        }
    }
}

std::size_t ChartLight::Node::bytes() const {
    std::size_t total = bytes_of(children, candidates, losses, samples);
    for (const Loss& loss : losses) {
        total += bytes_of(loss.shares);
    }
    return total;
}

// NOLINTNEXTLINE(misc-no-recursion)
std::size_t ChartLight::Node::trim(std::uint64_t oldest_frame) {
    if (used < oldest_frame) {
        first_child = nullptr;
        children = std::vector<Node>();
        losses = std::vector<Loss>();
        samples = std::vector<LightSample>();
        lit = sum = 0;
    }
    std::size_t total = bytes();
    for (Node& child : children) {
        total += child.trim(oldest_frame);
    }
    return total;
}

ChartLight::Node* ChartLight::Node::divided(LightWorker& worker) {
    if (first_child == nullptr) {
        const std::scoped_lock lock(mutex);
        if (children.empty()) {
            children = std::vector<Node>(4);
            first_child = children.data();
            worker.bytes_added += static_cast<std::ptrdiff_t>(bytes_of(children));
        }
    }
    return first_child;
}

std::size_t ChartLight::own_bytes() const {
    return bytes_of(lightmap_, tints_, candidates_, roots_);
}

std::size_t ChartLight::trim(std::uint64_t oldest_frame) {
    std::size_t total = own_bytes();
    for (Node& root : roots_) {
        total += root.trim(oldest_frame);
    }
    return total;
}

OrientedBox ChartLight::box_of(Box luxels) const {
    const Vec2 half = (luxels.high - luxels.low) / 2;
    return {to_sector_.point(with_z(luxels.low + half, 0)),
            {to_sector_.x * half.x, to_sector_.y * half.y}};
}

void ChartLight::compose_lightmap(const LightScene& scene, LightWorker& worker) {
    compose(*scene.world, *scene.lighting, *chart_, worker.luxels, worker.nodes);
    lightmap_.resize(worker.luxels.size());
    std::ranges::transform(worker.luxels, lightmap_.begin(), sample_of);
    tints_.clear();
    for (const DirectLayer& layer : chart_->direct) {
        tints_.push_back(sample_of(8 * tint_now(*scene.world, *scene.lighting, layer)));
    }
}

void ChartLight::find_candidates(const SectorShadows& shadows) {
    for (int i = 0; i < count_of(chart_->direct); ++i) {
        const DirectLayer& layer = chart_->direct[slot(i)];
        const auto image =
            std::ranges::find_if(shadows.images, [&](const SectorShadows::Image& other) {
                return other.image.light == layer.light &&
                       is_same_image(other.kind, layer.frame, other.image.frame);
            });
        if (image == shadows.images.end()) {
            continue;
        }
        const OrientedBox box = box_of(box_of_rect(layer.rect));
        for (const PlacedShadow& shadow : image->shadows.of(shadows.shadows)) {
            if (shadow.may_meet(box)) {
                candidates_.push_back({i, &shadow});
            }
        }
    }
}

void ChartLight::refresh(const LightScene& scene, ChartIndex index, const SectorShadows* shadows,
                         LightWorker& worker) {
    const Growth growth(worker, [this] { return own_bytes(); });
    if (chart_ == nullptr) {
        chart_ = &scene.lighting->lightmap()->chart(index);
        to_sector_ = placement_of(*scene.world, index, *chart_);
        luxel_width_ = static_cast<float>(length(to_sector_.x));
        luxel_height_ = static_cast<float>(length(to_sector_.y));
    }
    const std::uint64_t state = state_of(*scene.world, *scene.lighting, *chart_);
    if (std::exchange(state_, state) != state) {
        compose_lightmap(scene, worker);
        changed_ = frame_;
    }
    const std::uint64_t inputs = shadows != nullptr ? shadows->inputs : 0;
    if (std::exchange(shadow_inputs_, inputs) != inputs) {
        candidates_.clear();
        if (shadows != nullptr) {
            find_candidates(*shadows);
        }
        changed_ = shadows_changed_ = frame_;
    }
    if (has_shadows() && roots_.empty()) {
        roots_ = std::vector<Node>(slot(tiles_along(chart_->width) * tiles_along(chart_->height)));
    }
}

ChartView ChartLight::view_from(Vec3 eye, SampleSpacing spacing) const {
    const double height = dot(eye - to_sector_.offset, to_sector_.z);
    const Vec3 under = eye - to_sector_.z * height;
    return {static_cast<float>(chart_->s.at(under)), static_cast<float>(chart_->t.at(under)),
            static_cast<float>(height), spacing};
}

void ChartLight::cull(Node& node, std::span<const Candidate> from, const Box& square,
                      LightWorker& worker) const {
    const std::scoped_lock lock(node.mutex);
    if (node.culled == shadows_changed_) {
        return;
    }
    const Growth growth(worker, [&] { return bytes_of(node.candidates); });
    const OrientedBox box = box_of(square);
    node.candidates.clear();
    for (const Candidate& candidate : from) {
        if (meet(box_of_rect(chart_->direct[slot(candidate.layer)].rect), square) &&
            candidate.shadow->may_meet(box)) {
            node.candidates.push_back(candidate);
        }
    }
    node.culled = shadows_changed_;
}

void ChartLight::find_loss(Loss& loss, std::span<const Candidate> candidates, const Box& square,
                           const SamplePoints& points, LightWorker& worker) const {
    loss.shares.clear();

    // The layer's luxels under the tile, with eight times their intensities.
    const DirectLayer& layer = chart_->direct[slot(loss.layer)];
    const LuxelRect rect = layer.rect;
    const auto left = static_cast<int>(square.low.x);
    const auto top = static_cast<int>(square.low.y);
    const int side = std::max(static_cast<int>(square.high.x - square.low.x), 1) + 1;
    std::vector<LightSample>& window = worker.window;
    window.resize(slot(tile_side) * tile_side);
    unsigned any = 0;
    for (int y = 0; y < side; ++y) {
        const int row = std::clamp(top + y - rect.y, 0, rect.height - 1) * rect.width;
        for (int x = 0; x < side; ++x) {
            const unsigned intensity =
                layer.intensities[slot(row + std::clamp(left + x - rect.x, 0, rect.width - 1))];
            window[slot(y * side + x)] = {0, 8 * intensity};
            any |= intensity;
        }
    }
    const double step = (square.high.x - square.low.x) / LightTile::cells;
    const Affine to_sector{
        to_sector_.x * step, to_sector_.y * step, {}, to_sector_.point(with_z(square.low, 0))};
    constexpr double half = LightTile::cells / 2.0;
    constexpr AlignedBox box{{half, half, 0}, {half, half, 0}};
    alignas(64) std::array<float, tile_samples> dark{};
    bool has_shadow = false;
    for (const Candidate& candidate : any != 0 ? candidates : candidates.first(0)) {
        // A caster that could fall between the samples would only twinkle.
        if (candidate.shadow->radius > step * std::max(luxel_width_, luxel_height_) * 0.7) {
            has_shadow =
                worker.darken(points, box, &to_sector, *candidate.shadow, nullptr, dark.data()) ||
                has_shadow;
        }
    }
    std::array<std::uint16_t, tile_samples> shares;
    if (has_shadow &&
        worker.kernels.pack_loss(
            points, {window.data(), side, side, square.low - Vec2{1.0 * left, 1.0 * top}, step},
            dark.data(), shares.data())) {
        loss.shares.assign(shares.begin(), shares.begin() + points.count);
    }
}

void ChartLight::light(Node& node, const Box& square, LightWorker& worker) const {
    const std::scoped_lock lock(node.mutex);
    if (node.lit == changed_) {
        return;
    }
    const Growth growth(worker, [&] { return node.bytes(); });
    const double step = (square.high.x - square.low.x) / LightTile::cells;
    const SamplePoints points = tile_points<tile_samples>(
        std::min(static_cast<int>((chart_->height - 1 - square.low.y) / step) + 2, tile_side));
    Fingerprint sum(state_);
    worker.lights.clear();
    for (std::span<const Candidate> rest = node.candidates; !rest.empty();) {
        const int layer = rest.front().layer;
        const std::span<const Candidate> own(
            rest.begin(), std::ranges::upper_bound(rest, layer, {}, &Candidate::layer));
        rest = rest.subspan(own.size());
        Fingerprint shadows;
        for (const Candidate& candidate : own) {
            shadows.add(candidate.shadow->fingerprint);
        }
        auto loss = std::ranges::find(node.losses, layer, &Loss::layer);
        loss = loss != node.losses.end() ? loss : node.losses.insert(loss, {layer});
        if (std::exchange(loss->shadows, shadows.value()) != shadows.value()) {
            find_loss(*loss, own, square, points, worker);
        }
        if (!loss->shares.empty()) {
            worker.lights.push_back({tints_[slot(layer)], loss->shares.data()});
            sum.add(layer, loss->shadows);
        }
    }
    if (std::exchange(node.sum, sum.value()) != sum.value()) {
        node.samples.resize(worker.lights.empty() ? 0 : slot(points.count));
        if (!worker.lights.empty()) {
            worker.kernels.subtract_lights(
                points, {lightmap_.data(), chart_->width, chart_->height, square.low, step},
                worker.lights, node.samples.data());
        }
    }
    node.lit = changed_;
}

LightTile ChartLight::tile_at(float s, float t, const ChartView& view, LightWorker& worker) {
    const int column = static_cast<int>(s) / LightTile::cells;
    const int row = static_cast<int>(t) / LightTile::cells;
    Node* node = &roots_[slot(row * tiles_along(chart_->width) + column)];
    const std::vector<Candidate>* candidates = &candidates_;
    auto left = static_cast<float>(column * LightTile::cells);
    auto top = static_cast<float>(row * LightTile::cells);
    for (float size = LightTile::cells;; size /= 2) {
        const auto square = [&] { return Box{{left, top}, {left + size, top + size}}; };
        if (node->used.load(std::memory_order_relaxed) != frame_) {
            node->used.store(frame_, std::memory_order_relaxed);
        }
        if (node->culled != shadows_changed_) {
            cull(*node, *candidates, square(), worker);
        }
        if (node->candidates.empty()) {
            return {left, top, size};
        }
        const float half = size / 2;
        const float across = std::max(std::abs(view.s - left - half) - half, 0.0F) * luxel_width_;
        const float down = std::max(std::abs(view.t - top - half) - half, 0.0F) * luxel_height_;
        const float finer = half * std::max(luxel_width_, luxel_height_) / LightTile::cells;
        const float gain = view.spacing.per_distance;
        if (finer < view.spacing.least || size <= smallest_tile ||
            finer * finer <
                gain * gain * (across * across + down * down + view.height * view.height)) {
            if (node->lit != changed_) {
                light(*node, square(), worker);
            }
            return {left, top, size, node->samples.empty() ? nullptr : node->samples.data(),
                    count_of(node->samples) / tile_side};
        }
        const bool is_right = s >= left + half;
        const bool is_lower = t >= top + half;
        candidates = &node->candidates;
        node = node->divided(worker) + (is_right ? 1 : 0) + (is_lower ? 2 : 0);
        left += is_right ? half : 0;
        top += is_lower ? half : 0;
    }
}

} // namespace lintel
