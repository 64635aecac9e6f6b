// Bakes direct light in small blocks of luxels. Most blocks lie wholly inside or outside a light
// frustum, so few planes are left to test per luxel.
#include "light/bake/direct.hpp"

#include "light/source.hpp"

#include <bit>
#include <numeric>

namespace lintel {
namespace {

constexpr std::size_t block_side = 8;

/// The offset within a luxel at which each of the lamp's sample points is tested. This antialiases
/// shadow edges.
Vec2 jitter_of(int point) {
    constexpr int stride = 5;
    return Vec2{(point + 8) % lamp_points + 0.5, (point * stride + 7) % lamp_points + 0.5} /
               lamp_points -
           Vec2{0.5, 0.5};
}

bool is_same_layer(const World& world, const DirectLayer& a, const DirectLayer& b) {
    return a.light == b.light && a.doors == b.doors &&
           is_same_image(world.lights()[slot(a.light)].emitter.kind, a.frame, b.frame);
}

/// Classifies an arrival's light frusta against one block of luxels.
class BlockView {
public:
    /// False if no frustum meets the box.
    bool look(const Arrival& arrival, const Bounds& box) {
        whole_ = 0;
        cuts_.clear();
        planes_.clear();
        arrival.for_each_part_in({box.low.xy(), box.high.xy()}, [&](const Arrival::Part& part) {
            const std::size_t first = planes_.size();
            const auto may_pass = [&](const Linear& plane) {
                const Range room = plane.within(box);
                if (room.low < 0) {
                    planes_.push_back(&plane);
                }
                return room.high >= 0;
            };
            if (!std::ranges::all_of(part.frustum->sides, may_pass) ||
                !std::ranges::all_of(part.flood->edges_of(*part.frustum), may_pass,
                                     &ShadowEdge::clear)) {
                planes_.resize(first);
            } else if (planes_.size() == first) {
                whole_ |= part.points;
            } else {
                cuts_.push_back({part.points, first, planes_.size() - first});
            }
        });
        return whole_ != 0 || !cuts_.empty();
    }

    /// The fraction of the lamp's sample points that the probe sees, from 0 to 1.
    [[nodiscard]] double visible_fraction(const Probe& probe) const {
        unsigned seen = whole_;
        for (const Cut& cut : cuts_) {
            for (unsigned left = cut.points & ~seen; left != 0; left &= left - 1) {
                const int point = std::countr_zero(left);
                const Vec2 jitter = jitter_of(point);
                const Vec3 p =
                    probe.place.position + probe.steps[0] * jitter.x + probe.steps[1] * jitter.y;
                const bool is_inside =
                    std::ranges::all_of(std::span(planes_).subspan(cut.first, cut.count),
                                        [&](const Linear* plane) { return plane->at(p) >= 0; });
                seen |= static_cast<unsigned>(is_inside) << slot(point);
            }
        }
        return static_cast<double>(std::popcount(seen)) / lamp_points;
    }

private:
    struct Cut {
        unsigned points = 0;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    unsigned whole_ = 0;
    std::vector<Cut> cuts_;
    std::vector<const Linear*> planes_;
};

class RectBaker {
public:
    RectBaker(const World& world, const Arrivals& arrivals, std::span<const Probe> probes)
        : world_(world), arrivals_(arrivals), probes_(probes) {}

    /// The probes must have the same sector and portal path.
    void light(std::span<const std::size_t> block) {
        const Probe& first = probes_[block.front()];
        Bounds box;
        for (const std::size_t i : block) {
            const Probe& probe = probes_[i];
            for (const double sign : {-0.5, 0.5}) {
                box.add(probe.place.position + (probe.steps[0] + probe.steps[1]) * sign);
                box.add(probe.place.position + (probe.steps[0] - probe.steps[1]) * sign);
            }
        }
        for (const Arrival& arrival : arrivals_[slot(first.place.sector)]) {
            const Source source(arrival.emitter, affine_of(arrival.frame));
            const auto irradiance_at = [&](std::size_t i) {
                return source.irradiance_at(probes_[i].place.position, probes_[i].normal);
            };
            if (std::ranges::none_of(block, [&](std::size_t i) { return irradiance_at(i) > 0; }) ||
                !view_.look(arrival, box)) {
                continue;
            }
            DirectLayer& layer =
                layer_for({{arrival.light, then(arrival.frame, inverse(first.transform))},
                           arrival.doors.toggled(first.doors)});
            for (const std::size_t i : block) {
                const double irradiance = irradiance_at(i);
                const double intensity =
                    irradiance > 0 ? irradiance * view_.visible_fraction(probes_[i]) : 0;
                layer.intensities[i] = static_cast<std::uint16_t>(std::min<double>(
                    layer.intensities[i] + intensity * full_intensity + 0.5, full_intensity));
            }
        }
    }

    /// Each luxel takes the least of its probes.
    std::vector<DirectLayer> layers(LuxelRect rect) && {
        for (DirectLayer& layer : layers_) {
            std::vector<std::uint16_t> intensities(rect.area());
            for (std::size_t i = 0; i < probes_.size(); ++i) {
                const bool is_another = i > 0 && probes_[i - 1].luxel == probes_[i].luxel;
                std::uint16_t& intensity = intensities[probes_[i].luxel];
                intensity =
                    is_another ? std::min(intensity, layer.intensities[i]) : layer.intensities[i];
            }
            layer.rect = rect;
            layer.intensities = std::move(intensities);
        }
        return std::move(layers_);
    }

private:
    DirectLayer& layer_for(DirectLayer wanted) {
        const auto own = std::ranges::equal_range(order_, wanted.light, {},
                                                  [&](std::size_t i) { return layers_[i].light; });
        const auto found = std::ranges::find_if(
            own, [&](std::size_t i) { return is_same_layer(world_, layers_[i], wanted); });
        if (found != own.end()) {
            return layers_[*found];
        }
        order_.insert(found, layers_.size());
        wanted.intensities.resize(probes_.size());
        return layers_.emplace_back(std::move(wanted));
    }

    const World& world_;
    const Arrivals& arrivals_;
    std::span<const Probe> probes_;
    BlockView view_;
    std::vector<DirectLayer> layers_; ///< With one intensity per probe.
    std::vector<std::size_t> order_;  ///< Indices of the layers, sorted by light.
};

template <class Visit>
void for_each_lit(const DirectLayer& layer, const Visit& visit) {
    for (int i = 0; i < count_of(layer.intensities); ++i) {
        if (const std::uint16_t intensity = layer.intensities[slot(i)]; intensity > 0) {
            visit(layer.rect.x + i % layer.rect.width, layer.rect.y + i / layer.rect.width,
                  intensity);
        }
    }
}

/// Merges the pieces into one layer, trimmed to its lit luxels. Empty if all are dark.
std::optional<DirectLayer> joined(std::span<const DirectLayer* const> pieces, const Chart& chart) {
    int left = chart.width;
    int top = chart.height;
    int right = 0;
    int bottom = 0;
    for (const DirectLayer* const piece : pieces) {
        for_each_lit(*piece, [&](int x, int y, std::uint16_t /*intensity*/) {
            left = std::min(left, std::max(x - 1, 0));
            top = std::min(top, std::max(y - 1, 0));
            right = std::max(right, std::min(x + 2, chart.width));
            bottom = std::max(bottom, std::min(y + 2, chart.height));
        });
    }
    if (right == 0) {
        return std::nullopt;
    }
    DirectLayer layer{
        *pieces.front(), pieces.front()->doors, {left, top, right - left, bottom - top}};
    layer.intensities.resize(layer.rect.area());
    for (const DirectLayer* const piece : pieces) {
        for_each_lit(*piece, [&](int x, int y, std::uint16_t intensity) {
            layer.intensities[slot((y - top) * layer.rect.width + x - left)] = intensity;
        });
    }
    return layer;
}

} // namespace

void Arrival::build_tree() {
    constexpr std::size_t most_to_scan = std::size_t{4} * lamp_points;
    if (parts.size() > most_to_scan) {
        std::vector<Segment> diagonals(parts.size());
        std::ranges::transform(parts, diagonals.begin(), [](const Part& part) {
            return Segment{part.frustum->box.low, part.frustum->box.high};
        });
        tree.emplace(diagonals);
    }
}

Vec3 lamp_point(int index) {
    if (index == 0) {
        return {};
    }
    // A spiral over the sphere.
    constexpr double golden_angle = 137.50776405;
    const double x = 1 - (2 * index - 1.0) / (lamp_points - 1);
    const Vec2 round = direction_of(golden_angle * index) * std::sqrt(1 - x * x);
    return {x, round.x, round.y};
}

void add_arrivals(LightIndex light, const LightEmitter& emitter, const LightFlood& flood,
                  unsigned points, Arrivals& arrivals) {
    for (const LightFrustum& frustum : flood.frusta) {
        std::vector<Arrival>& known = arrivals[slot(frustum.sector)];
        auto arrival =
            std::ranges::find_if(std::ranges::lower_bound(known, light, {}, &Arrival::light),
                                 known.end(), [&](const Arrival& other) {
                                     return other.doors == frustum.doors &&
                                            is_same_image(emitter.kind, other.frame, frustum.frame);
                                 });
        if (arrival == known.end()) {
            arrival = known.insert(arrival, {{light, frustum.frame}, emitter, frustum.doors});
        }
        arrival->parts.push_back({&flood, &frustum, points});
    }
}

std::vector<DirectLayer> bake_direct(const World& world, const Arrivals& arrivals, ChartIndex index,
                                     const Chart& chart, LuxelRect rect) {
    std::vector<Probe> probes;
    find_probes(world, index, chart, rect, 1, probes);
    const auto block_of = [&](std::size_t i) {
        const Probe& probe = probes[i];
        return std::tuple(probe.luxel / slot(rect.width) / block_side,
                          probe.luxel % slot(rect.width) / block_side, probe.portal_path);
    };
    std::vector<std::size_t> order(probes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, block_of);

    RectBaker baker(world, arrivals, probes);
    for (auto first = order.begin(); first != order.end();) {
        const auto end =
            std::ranges::upper_bound(first, order.end(), block_of(*first), {}, block_of);
        baker.light({first, end});
        first = end;
    }
    return std::move(baker).layers(rect);
}

void join_direct(const World& world, std::span<const DirectLayer> pieces, Chart& chart) {
    std::vector<std::vector<const DirectLayer*>> groups; // In order of light.
    const auto light_of = [](const std::vector<const DirectLayer*>& group) {
        return group.front()->light;
    };
    for (const DirectLayer& piece : pieces) {
        const auto own = std::ranges::equal_range(groups, piece.light, {}, light_of);
        const auto group = std::ranges::find_if(
            own, [&](const auto& other) { return is_same_layer(world, *other.front(), piece); });
        (group == own.end() ? *groups.emplace(group) : *group).push_back(&piece);
    }
    for (const std::vector<const DirectLayer*>& group : groups) {
        if (std::optional<DirectLayer> layer = joined(group, chart)) {
            chart.direct.push_back(std::move(*layer));
        }
    }
}

} // namespace lintel
