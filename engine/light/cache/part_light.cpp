// Lays out and lights the grids of a part's triangles. Each light has a layer, so a caster or a
// light that moves costs only its own, and a flicker costs only the sum.
#include "light/cache/part_light.hpp"

#include "asset/shaders/displace.hpp"
#include "core/fingerprint.hpp"
#include "core/memory.hpp"

#include <thread>
#include <utility>

namespace lintel {
namespace {

/// The least level whose spacing is more than this.
int level_above(float spacing) {
    constexpr int exponent_of_a_half = 126;
    return (std::bit_cast<std::int32_t>(spacing) >> 23) - exponent_of_a_half;
}

std::uint16_t samples_along(float edge, int level) {
    constexpr float most_cells = 60000;
    const auto per_unit = std::bit_cast<float>((127 - std::clamp(level, -126, 126)) << 23);
    return static_cast<std::uint16_t>(std::clamp(edge * per_unit + 1.99F, 2.0F, most_cells));
}

std::array<float, 3> floats_of(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

bool may_reach(const Source& source, const AlignedBox& box) {
    const Vec3 apart = source.position - box.centre;
    const Vec3 gap{std::max(std::abs(apart.x) - box.half.x, 0.0),
                   std::max(std::abs(apart.y) - box.half.y, 0.0),
                   std::max(std::abs(apart.z) - box.half.z, 0.0)};
    return source.kind == LightKind::sun || dot(gap, gap) < source.radius * source.radius;
}

/// Writes how much of a light the walls let through. False if that is none. Whatever the box
/// settles is just what the kernel would have found.
bool find_seen(const ObjectLights& lights, const ObjectLights::Image& image, const AlignedBox& box,
               const SamplePoints& points, std::span<float> seen, LightWorker& worker) {
    std::ranges::fill(seen, 0);
    bool is_met = false;
    for (const Slice& frustum : image.frusta.of(lights.frusta)) {
        worker.bounds.clear();
        const auto has_room = [&](const ShadowEdge& bound) {
            const Range clear = box.range_of(bound.clear);
            if (clear.low <= 0 ||
                (bound.is_soft() && box.range_of(bound.clear - bound.blur).low <= 0)) {
                worker.bounds.push_back(bound);
            }
            return clear.high >= 0;
        };
        if (!std::ranges::all_of(frustum.of(lights.bounds), has_room)) {
            continue;
        }
        if (worker.bounds.empty()) {
            std::ranges::fill(seen, 1);
            return true;
        }
        worker.kernels.let_through(points, worker.bounds, seen.data());
        is_met = true;
    }
    return is_met;
}

/// Writes a light's shares, under the shadows that the worker has `met`. False if all would be
/// zero.
template <std::size_t count>
bool find_shares(const ObjectLights& lights, const ObjectLights::Image& image,
                 const AlignedBox& box, const SamplePoints& points, std::uint16_t* shares,
                 LightWorker& worker) {
    alignas(64) std::array<float, count> light;
    alignas(64) std::array<float, count> seen;
    if (!worker.kernels.irradiate(points, image.source, light.data()) ||
        !find_seen(lights, image, box, points, seen, worker)) {
        return false;
    }
    alignas(64) std::array<float, count> dark{};
    for (const PlacedShadow* const shadow : worker.met) {
        worker.darken(points, box, nullptr, *shadow, light.data(), dark.data());
    }
    return worker.kernels.pack_light(count, light.data(), seen.data(), dark.data(), shares);
}

} // namespace

/// Uninitialised, since a block that only changes colour needs none of it.
struct PartLight::Points {
    /// Position and then normal, with room for a vector to overrun.
    alignas(64) std::array<std::array<float, block_samples + 16>, 6> values;

    bool is_placed;

    [[nodiscard]] SamplePoints all() const {
        return {{values[0].data(), values[1].data(), values[2].data()},
                {values[3].data(), values[4].data(), values[5].data()},
                block_samples};
    }

    /// With a margin for the kernels' rounding.
    [[nodiscard]] AlignedBox box() const {
        std::array<double, 3> centre{};
        std::array<double, 3> half{};
        for (std::size_t k = 0; k < 3; ++k) {
            std::array<float, 8> low;
            std::array<float, 8> high;
            low.fill(values[k][0]);
            high = low;
            for (std::size_t i = 0; i < block_samples; i += 8) {
                for (std::size_t j = 0; j < 8; ++j) {
                    low[j] = values[k][i + j] < low[j] ? values[k][i + j] : low[j];
                    high[j] = values[k][i + j] > high[j] ? values[k][i + j] : high[j];
                }
            }
            const double least = std::ranges::min(low);
            const double most = std::ranges::max(high);
            centre[k] = (least + most) / 2;
            half[k] = (most - least) / 2;
        }
        const double margin = 1.0 / 16 + length(Vec3{centre[0], centre[1], centre[2]}) / 4096;
        return {{centre[0], centre[1], centre[2]},
                {half[0] + margin, half[1] + margin, half[2] + margin}};
    }
};

std::size_t PartLight::bytes() const {
    std::size_t total = bytes_of(vertices_, triangles_, grids_, blocks_, lit_, layers_, samples_);
    for (const Layer& layer : layers_) {
        total += bytes_of(layer.shares, layer.fingerprints);
    }
    return total;
}

void PartLight::set_pose(const PosedPart& posed) {
    const MeshPart& part = posed.part;
    Fingerprint print(&part, posed.displacement);
    for (const Affine& joint : part.skin.empty() ? posed.pose.subspan(slot(part.joint), 1)
                                                 : posed.pose.first(posed.model.joints.size())) {
        print.add(joint);
    }
    if (!part.extras.empty()) {
        const Posture& posture = posed.posture;
        print.add(posture.clip, posture.seconds, posture.earlier, posture.earlier_seconds,
                  posture.earlier_weight);
    }
    print.add(posed.displacement != nullptr ? posed.seconds : 0.0);
    if (std::exchange(pose_, print.value()) == print.value()) {
        return;
    }
    part_ = &part;
    const MorphedVertices morphed(posed.model, part, posed.posture);
    std::optional<Displacer> displacer;
    if (posed.displacement != nullptr) {
        displacer.emplace(morphed.all(), *posed.displacement, posed.seconds);
    }
    vertices_.resize(part.vertices.size());
    Affine joint;
    Affine for_normals;
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        if (i == 0 || (!part.skin.empty() && part.skin[i] != part.skin[i - 1])) {
            joint = matrix_of(part, i, posed.pose);
            for_normals = cofactors_of(joint);
        }
        const MeshVertex vertex = displacer ? displacer->at(i) : morphed.all()[i];
        const Vec3 normal = for_normals.vector(vector_of(vertex.normal));
        vertices_[i] = {floats_of(joint.point(vector_of(vertex.position))),
                        floats_of(normal * (1 / (length(normal) + 1e-300)))};
    }
    triangles_.assign(part.triangles.size(), {});
    grids_.clear();
    blocks_.clear();
    lit_.clear();
    count_ = 0;
}

const PartLight::Triangle& PartLight::measured(std::uint32_t index) {
    Triangle& triangle = triangles_[index];
    if (!std::exchange(triangle.is_measured, true)) {
        const auto corner = [&](std::size_t i) {
            return vector_of(vertices_[part_->triangles[index].corners[i % 3]].position);
        };
        // Starting opposite the longest edge gives both halves of a rectangle the same samples.
        const std::array opposite{length(corner(1) - corner(2)), length(corner(2) - corner(0)),
                                  length(corner(0) - corner(1))};
        std::size_t first = 0;
        for (std::size_t i = 1; i < 3; ++i) {
            first = opposite[i] > opposite[first] * 1.001 ? i : first;
        }
        triangle.corner = static_cast<std::uint8_t>(first);
        triangle.centre = floats_of((corner(first + 1) + corner(first + 2)) * 0.5);
        triangle.radius = static_cast<float>(opposite[first] / 2);
        triangle.edges = {static_cast<float>(opposite[(first + 2) % 3]),
                          static_cast<float>(opposite[(first + 1) % 3])};
    }
    return triangle;
}

void PartLight::add_grid(GridRequest& request) {
    request.grid.first = static_cast<std::uint32_t>(count_);
    request.found = count_of(grids_);
    int& first_grid = triangles_[request.triangle].first_grid;
    grids_.push_back({request.grid, request.triangle, std::exchange(first_grid, request.found),
                      request.level, request.is_back});
    if (count_ % block_samples != 0) {
        blocks_.back().box.reset();
        lit_.back() = 0;
    }
    count_ += std::size_t{request.grid.width} * request.grid.height;
    blocks_.resize((count_ + block_samples - 1) / block_samples, {slot(request.found)});
    lit_.resize(blocks_.size());
}

void PartLight::place_points(std::size_t block, Points& points, const LightWorker& worker) const {
    const std::size_t start = block * block_samples;
    const std::size_t end = std::min(start + block_samples, count_);
    for (std::size_t i = start, number = blocks_[block].first_grid; i < end; ++number) {
        const Grid& grid = grids_[number];
        const auto corner = [&](std::size_t k) {
            const MeshVertex& vertex =
                vertices_[part_->triangles[grid.triangle].corners[(grid.corner + k) % 3]];
            const float sign = grid.is_back ? -1 : 1;
            return std::array{vertex.position[0],      vertex.position[1],
                              vertex.position[2],      vertex.normal[0] * sign,
                              vertex.normal[1] * sign, vertex.normal[2] * sign};
        };
        const std::size_t stop = std::min(end, grid.first + std::size_t{grid.width} * grid.height);
        worker.kernels.place_points({corner(0), corner(1), corner(2), grid.width, grid.height},
                                    static_cast<int>(i - grid.first), static_cast<int>(stop - i),
                                    &points.values[0][i - start], points.values[0].size());
        i = stop;
    }
    for (std::array<float, block_samples + 16>& values : points.values) {
        std::fill(&values[end - start], &values[block_samples], values[0]);
    }
}

bool PartLight::light_layer(std::size_t block, std::size_t layer, Points& points,
                            LightWorker& worker) {
    const ObjectLights& lights = *lights_;
    const ObjectLights::Image& image = lights.images[layer];
    const AlignedBox box = blocks_[block].box.value_or(AlignedBox{});
    const bool is_reached = may_reach(image.source, box);
    Fingerprint print(image.fingerprint);
    worker.met.clear();
    for (const PlacedShadow& shadow : image.shadows.of(lights.shadows)) {
        if (is_reached && shadow.may_meet(box)) {
            print.add(shadow.fingerprint);
            worker.met.push_back(&shadow);
        }
    }
    std::uint64_t& known = layers_[layer].fingerprints[block];
    if ((known | 1U) == print.value()) {
        return false;
    }
    if (is_reached && !std::exchange(points.is_placed, true)) {
        place_points(block, points, worker);
    }
    std::uint16_t* const shares = &layers_[layer].shares[block * block_samples];
    const bool is_lit =
        is_reached && find_shares<block_samples>(lights, image, box, points.all(), shares, worker);
    std::fill_n(shares, is_lit ? 0 : block_samples, 0);
    const bool was_lit = (std::exchange(known, print.value() - (is_lit ? 0 : 1)) & 1U) != 0;
    return is_lit || was_lit;
}

void PartLight::light_block(std::size_t index, std::uint64_t since, LightWorker& worker) {
    const ObjectLights& lights = *lights_;
    Block& block = blocks_[index];
    Points points;
    const bool is_new = !block.box;
    points.is_placed = is_new;
    if (is_new) {
        place_points(index, points, worker);
        block.box = points.box();
    }
    const AlignedBox& box = *block.box;
    const auto is_met = [&](const PlacedShadow& shadow) { return shadow.may_meet(box); };
    bool has_changed = is_new || since < lights.colors_changed;
    worker.lights.clear();
    for (std::size_t i = 0; i < lights.images.size(); ++i) {
        const ObjectLights::Image& image = lights.images[i];
        if (is_new) {
            layers_[i].fingerprints[index] = 0;
        }
        if (since < image.changed && (since < image.changed_before ||
                                      std::ranges::any_of(image.moved.of(lights.moved), is_met))) {
            has_changed = light_layer(index, i, points, worker) || has_changed;
        }
        if ((layers_[i].fingerprints[index] & 1U) != 0) {
            worker.lights.push_back({image.color, &layers_[i].shares[index * block_samples]});
        }
    }
    if (has_changed) {
        worker.kernels.add_lights(block_samples, worker.lights, &samples_[index * block_samples]);
    }
}

void PartLight::claim_block(std::size_t index, LightWorker& worker) {
    constexpr std::uint64_t being_lit = ~std::uint64_t{0};
    const std::atomic_ref lit(lit_[index]);
    for (std::uint64_t since = lit; since != lights_->changed; since = lit) {
        if (since == being_lit) {
            std::this_thread::yield();
        } else if (lit.compare_exchange_strong(since, being_lit)) {
            // Released even if memory runs out, so that no other thread waits for ever.
            const auto release = [&](const std::atomic_ref<std::uint64_t>* stamp) {
                stamp->store(lights_->changed, std::memory_order_release);
            };
            const std::unique_ptr<const std::atomic_ref<std::uint64_t>, decltype(release)> claim(
                &lit, release);
            light_block(index, since, worker);
        }
    }
}

bool PartLight::light(const PosedPart& posed, const ObjectLights& lights, Vec3 eye,
                      SampleSpacing spacing, std::size_t most_samples,
                      std::span<GridRequest> requests, LightWorker& worker) {
    const std::scoped_lock lock(mutex_);
    const Growth growth(worker, [this] { return bytes(); });
    lights_ = &lights;
    set_pose(posed);
    const std::array<float, 3> from = floats_of(eye);
    std::size_t wanted = 0;
    for (GridRequest& request : requests) {
        const Triangle& triangle = measured(request.triangle);
        const std::array apart{triangle.centre[0] - from[0], triangle.centre[1] - from[1],
                               triangle.centre[2] - from[2]};
        const float distance =
            std::sqrt(apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2]);
        request.level = std::min(level_above(spacing.at(distance - triangle.radius / 2)),
                                 level_above(2 * triangle.radius));
        request.grid = {0, samples_along(triangle.edges[0], request.level),
                        samples_along(triangle.edges[1], request.level), triangle.corner};
        wanted += std::size_t{request.grid.width} * request.grid.height;
    }
    if (wanted > most_samples) {
        return false;
    }
    for (GridRequest& request : requests) {
        request.found = triangles_[request.triangle].first_grid;
        while (request.found >= 0 && (grids_[slot(request.found)].level != request.level ||
                                      grids_[slot(request.found)].is_back != request.is_back)) {
            request.found = grids_[slot(request.found)].next;
        }
        if (request.found < 0) {
            add_grid(request);
        }
    }
    const auto grow = [](auto& values, std::size_t size) {
        values.resize(std::max(values.size(), size));
    };
    grow(samples_, blocks_.size() * block_samples);
    grow(layers_, lights.images.size());
    for (Layer& layer : layers_) {
        grow(layer.shares, blocks_.size() * block_samples);
        grow(layer.fingerprints, blocks_.size());
    }
    for (GridRequest& request : requests) {
        Grid& grid = grids_[slot(request.found)];
        request.grid.first = grid.first;
        if (grid.is_large() || std::exchange(grid.changed, lights.changed) == lights.changed) {
            continue;
        }
        const std::size_t last = grid.first + std::size_t{grid.width} * grid.height - 1;
        for (std::size_t i = grid.first / block_samples; i <= last / block_samples; ++i) {
            if (const std::uint64_t since = std::exchange(lit_[i], lights.changed);
                since != lights.changed) {
                light_block(i, since, worker);
            }
        }
    }
    return true;
}

} // namespace lintel
