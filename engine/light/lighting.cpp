// Floods lights again as the world changes, and groups their frusta by sector. Frusta that put a
// light in the same place form one LightPath, whichever portals they came through.
#include "light/lighting.hpp"

#include "core/serial.hpp"
#include "light/penumbras.hpp"
#include "light/source.hpp"
#include "world/open_flats.hpp"

#include <utility>

namespace lintel {
namespace {

double strength_of(const Light& light, const LightEmitter& emitter, const LightFrustum& frustum) {
    const double brightest = std::max({light.color.x, light.color.y, light.color.z});
    const Vec2 at = frustum.frame.offset.xy();
    const Vec2 nearest{std::clamp(at.x, frustum.box.low.x, frustum.box.high.x),
                       std::clamp(at.y, frustum.box.low.y, frustum.box.high.y)};
    const double fraction = emitter.kind == LightKind::sun
                                ? 0
                                : length(nearest - at) / (emitter.radius * frustum.frame.scale);
    const double within = std::max(1 - fraction * fraction, 0.0);
    return brightest * within * within;
}

} // namespace

Lighting::Lighting(const World& world, LightmapPtr lightmap) : lightmap_(std::move(lightmap)) {
    update(world);
}

void Lighting::update(const World& world, std::span<const Light> extra, TaskRunner* runner) {
    to_follow_.clear();
    const std::vector<Light>& own = world.lights();
    const int count = count_of(own) + count_of(extra);
    for (int i = count; i < count_of(lamps_); ++i) {
        forget(LightIndex{i});
    }
    lamps_.resize(slot(count));
    const auto has_changed = [&](SectorIndex sector) {
        return world.sector(sector).revision > revision_;
    };
    for (int i = 0; i < count_of(lamps_); ++i) {
        const LightIndex index{i};
        const Light& light = i < count_of(own) ? own[slot(i)] : extra[slot(i) - own.size()];
        Entry& entry = lamps_[slot(i)];
        entry.lamp.light = light;
        entry.lamp.level = level_now(world, light, index);
        entry.lamp.color = light.color * entry.lamp.level;
        const LightEmitter emitter = emitter_now(world, light);
        const bool is_stale =
            std::exchange(entry.lamp.emitter, emitter) != emitter ||
            (world.revision() != revision_ && std::ranges::any_of(entry.sectors, has_changed));
        if (entry.is_followed && (is_stale || !light.is_on)) {
            forget(index);
        }
        if (!entry.is_followed && light.is_on) {
            to_follow_.push_back(index);
        }
    }
    const auto flood = [&](int task, int /*worker*/) {
        ActiveLight& lamp = lamps_[slot(to_follow_[slot(task)])].lamp;
        flood_light(world, lamp.emitter, Doors::as_they_are, {}, lamp.flood);
        add_penumbras(world, lamp.emitter, lamp.flood);
    };
    runner != nullptr ? runner->run_tasks(count_of(to_follow_), flood)
                      : WorkerPool(1).run(count_of(to_follow_), flood);
    for (const LightIndex index : to_follow_) {
        add_paths(world, index);
    }
    std::ranges::sort(unsorted_);
    unsorted_.erase(std::ranges::unique(unsorted_).begin(), unsorted_.end());
    for (const SectorIndex sector : unsorted_) {
        std::ranges::sort(paths_[slot(sector)], {}, [](const LightPath& path) {
            return std::tuple(path.is_repeat, path.is_repeat ? -path.strength : 0, path.light,
                              path.frusta.front());
        });
    }
    unsorted_.clear();
    revision_ = world.revision();
}

int Lighting::lights_over_budget() const {
    return static_cast<int>(std::ranges::count_if(lamps_, [](const Entry& entry) {
        return entry.is_followed && entry.lamp.flood.is_over_budget;
    }));
}

Lighting Lighting::without(LightIndex light) const {
    Lighting rest = *this;
    rest.lamps_[slot(light)].lamp.color = {};
    return rest;
}

Lighting Lighting::without_bounce() const {
    Lighting rest = *this;
    if (lightmap_) {
        const auto direct = std::make_shared<Lightmap>(*lightmap_);
        for (Chart& chart : direct->charts) {
            for (BounceLayer& layer : chart.bounce) {
                std::ranges::fill(layer.nodes, 0);
            }
        }
        rest.lightmap_ = direct;
    }
    return rest;
}

void Lighting::forget(LightIndex index) {
    Entry& entry = lamps_[slot(index)];
    for (const SectorIndex sector : entry.sectors) {
        std::erase_if(paths_[slot(sector)],
                      [&](const LightPath& path) { return path.light == index; });
    }
    entry.sectors.clear();
    entry.is_followed = false;
}

void Lighting::add_paths(const World& world, LightIndex index) {
    Entry& entry = lamps_[slot(index)];
    ActiveLight& lamp = entry.lamp;
    const LightKind kind = lamp.emitter.kind;
    entry.is_followed = true;
    paths_.resize(world.sectors().size());
    lamp.flood_serial = next_serial();
    for (int i = 0; i < count_of(lamp.flood.frusta); ++i) {
        const LightFrustum& frustum = lamp.flood.frusta[slot(i)];
        std::vector<LightPath>& paths = paths_[slot(frustum.sector)];
        if (paths.empty() || paths.back().light != index) {
            entry.sectors.push_back(frustum.sector);
            unsorted_.push_back(frustum.sector);
        }
        // The light's own paths are the last, until update() sorts them.
        auto path = std::find_if(paths.rbegin(), paths.rend(), [&](const LightPath& other) {
            return other.light != index || is_same_image(kind, other.frame, frustum.frame);
        });
        if (path == paths.rend() || path->light != index) {
            paths.push_back(
                {index,
                 frustum.frame,
                 {},
                 lightmap_ && lightmap_->holds(frustum.sector, index, kind, frustum.frame),
                 lamp.flood.is_repeat(frustum),
                 strength_of(lamp.light, lamp.emitter, frustum)});
            path = paths.rbegin();
        }
        path->frusta.push_back(i);
        path->last_image = std::max(path->last_image, frustum.image);
        path->is_repeat = path->is_repeat && lamp.flood.is_repeat(frustum);
    }
}

std::span<const LightPath> paths_in_air(const Lighting& lighting, SectorIndex sector) {
    constexpr std::ptrdiff_t most_repeats = 32;
    const std::span<const LightPath> paths = lighting.paths_in(sector);
    const auto repeats = std::ranges::lower_bound(paths, true, {}, &LightPath::is_repeat);
    return {paths.begin(), repeats + std::min(paths.end() - repeats, most_repeats)};
}

Vec3 light_in_air(const World& world, const Lighting& lighting, const Place& given) {
    const Place place = settle(world, given).place;
    constexpr double mean_facing = 0.5;
    const Vec3 p = place.position;
    const Luxel bounce = bounce_at(world, lighting, place.sector, p.xy());
    Vec3 sum = Vec3{1.0 * channel_of(bounce, 2), 1.0 * channel_of(bounce, 1),
                    1.0 * channel_of(bounce, 0)} *
               (1.0 / full_luxel);
    const Ball particle{p, world.sector(place.sector).scale / 16};
    for (const LightPath& path : paths_in_air(lighting, place.sector)) {
        const ActiveLight& lamp = lighting.lamp(path.light);
        const Source source(lamp.emitter, affine_of(path.frame));
        const Vec3 toward = source.kind == LightKind::sun ? source.aim * -1 : source.position - p;
        const auto holds_it = [&](int frustum) {
            return may_meet(lamp.flood, lamp.flood.frusta[slot(frustum)], particle);
        };
        if (toward != Vec3{} && !lamp.light.paints && std::ranges::any_of(path.frusta, holds_it)) {
            sum = sum + lamp.color * (source.irradiance_at(p, normalized(toward)) * mean_facing);
        }
    }
    return sum;
}

} // namespace lintel
