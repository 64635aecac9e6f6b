// Runs a lightmap bake: floods the lights, lays out the charts, then bakes direct and bounced
// light. Charts are split into tiles for the threads, and the results are merged in a fixed order.
#include "light/bake/bake.hpp"

#include "common/limits.hpp"
#include "core/worker_pool.hpp"
#include "light/bake/bounce.hpp"
#include "light/bake/direct.hpp"

#include <queue>

namespace lintel {
namespace {

struct Tile {
    ChartIndex chart{};
    LuxelRect rect;
};

double gap_between(Segment a, Segment b) {
    return std::min(
        {distance_to(a, b.a), distance_to(a, b.b), distance_to(b, a.a), distance_to(b, a.b)});
}

/// Marks every sector that open flats join to a marked one.
void spread_along_shafts(const World& world, std::vector<bool>& marks) {
    for (std::size_t i = 0; i < marks.size() && world.has_open_flats(); ++i) {
        for (const FlatSide which : both_flats) {
            for (const Flat* flat = &world.sectors()[i].flat(which);
                 marks[i] && flat->leads_to != SectorIndex::none &&
                 !marks[slot(world.beyond(*flat, which))];
                 flat = &world.sector(world.beyond(*flat, which)).flat(which)) {
                marks[slot(world.beyond(*flat, which))] = true;
            }
        }
    }
}

/// The sectors that are lit, and those that may see one of them within `reach`.
std::vector<bool> sectors_near_light(const World& world, const Arrivals& arrivals, double reach) {
    // A side to look out through, and the distance from there to a lit sector.
    using Step = std::pair<double, SideIndex>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> queue;
    std::vector<bool> is_near(arrivals.size());
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        is_near[i] = !arrivals[i].empty();
    }
    spread_along_shafts(world, is_near);
    const std::vector<bool> is_lit = is_near;
    for (const Side& side : world.sides()) {
        if (side.is_open() && is_lit[slot(world.beyond(side))]) {
            queue.emplace(0, world.index_of(side));
        }
    }
    std::vector<bool> is_done(world.sides().size());
    while (!queue.empty()) {
        const Step step = queue.top();
        queue.pop();
        const Side& side = world.side(step.second);
        if (is_done[slot(step.second)] || is_lit[slot(side.sector)]) {
            continue;
        }
        is_done[slot(step.second)] = true;
        is_near[slot(side.sector)] = true;
        const double scale = world.sector(side.sector).scale;
        const Box box = box_around(side, (reach - step.first) * scale);
        world.for_each_side(
            side.sector, [&](const Box& other) { return meet(box, other); },
            [&](const Side& listed) {
                const double distance = step.first + gap_between(side, listed) / scale;
                world.for_each_tier(listed, [&](const Side& next) {
                    if (next.is_open() && distance < reach && !is_done[slot(next.leads_to)]) {
                        queue.emplace(distance, next.leads_to);
                    }
                });
            });
    }
    spread_along_shafts(world, is_near);
    return is_near;
}

/// Luxels are also made larger until the lights' layers take no more than about 512 MiB.
constexpr double max_layer_luxels = 1U << 28U;

class Baker {
public:
    explicit Baker(const BakeJob& job) : job_(job), world_(job.world), pool_(job.threads) {}

    LightmapPtr run() && {
        follow_lights();
        lay_out();
        light_directly();
        arrivals_ = {};
        floods_ = {};
        if (job_.settings.bounce > 0) {
            bounce();
        }
        return is_given_up_ ? nullptr : std::make_shared<Lightmap>(std::move(lightmap_));
    }

private:
    /// `progress` is the part of the whole bake, from 0 to 1, that these tasks cover.
    void run_tasks(std::size_t count, Range progress, FunctionRef<void(std::size_t)> task) {
        std::size_t done = 0;
        is_given_up_ = is_given_up_ || (job_.progress && !job_.progress(progress.low));
        pool_.run(static_cast<int>(count), [&](int index, int /*worker*/) {
            if (is_given_up_) {
                return;
            }
            task(slot(index));
            const std::scoped_lock lock(mutex_);
            const double fraction = static_cast<double>(++done) / static_cast<double>(count);
            if (job_.progress && !job_.progress(progress.low + progress.size() * fraction)) {
                is_given_up_ = true;
            }
        });
    }

    void follow_lights() {
        struct Point {
            LightIndex light;
            LightEmitter emitter;
            int number;
        };
        std::vector<Point> points;
        for (int i = 0; i < count_of(world_.lights()); ++i) {
            const Light& light = world_.lights()[slot(i)];
            for (int k = 0; light.is_baked && k < (light.emitter.size > 0 ? lamp_points : 1); ++k) {
                points.push_back({LightIndex{i}, emitter_now(world_, light), k});
            }
        }
        floods_.resize(points.size());
        run_tasks(points.size(), {0, 0.04}, [&](std::size_t i) {
            // Only the centre's cone shapes the light, so the flood cones are widened to contain
            // it.
            LightEmitter emitter = points[i].emitter;
            emitter.cone = std::min(emitter.cone + 20, cone_range.high + 9);
            flood_light(world_, emitter, Doors::all_open, lamp_point(points[i].number), floods_[i]);
        });
        arrivals_.resize(world_.sectors().size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Point& point = points[i];
            const unsigned bits =
                point.emitter.size > 0 ? 1U << slot(point.number) : (1U << lamp_points) - 1;
            add_arrivals(point.light, point.emitter, floods_[i], bits, arrivals_);
        }
        run_tasks(arrivals_.size(), {0.04, 0.05}, [&](std::size_t i) {
            std::ranges::for_each(arrivals_[i], &Arrival::build_tree);
        });
    }

    /// Estimates the total number of luxels in all direct layers. A lamp is assumed to light a
    /// square as wide as its reach on each of six surfaces.
    [[nodiscard]] double estimated_layer_luxels() const {
        double luxels = 0;
        for (int i = 0; i < count_of(arrivals_); ++i) {
            const SectorIndex sector{i};
            const auto area_of = [&](ChartIndex index) {
                return 1.0 * lightmap_.chart(index).width * lightmap_.chart(index).height;
            };
            double area =
                area_of(chart_of_flat(sector, false)) + area_of(chart_of_flat(sector, true));
            world_.for_each_tier(sector, [&](const Side& side) {
                area += area_of(chart_of_side(world_, world_.index_of(side)));
            });
            const double pitch = lightmap_.luxel * world_.sector(sector).scale;
            for (const Arrival& arrival : arrivals_[slot(i)]) {
                const double reach = 2 * arrival.emitter.radius * arrival.frame.scale / pitch;
                luxels += arrival.emitter.kind == LightKind::sun
                              ? area
                              : std::min(area, 6 * reach * reach);
            }
        }
        return luxels;
    }

    void lay_out() {
        lightmap_.covers =
            sectors_near_light(world_, arrivals_, job_.settings.bounce > 0 ? bounce_reach : 0);
        for (const std::vector<Arrival>& arrivals : arrivals_) {
            lightmap_.images.emplace_back(arrivals.begin(), arrivals.end());
        }
        lightmap_.luxel = job_.settings.luxel;
        lay_out_charts(world_, lightmap_);

        // Small charts cannot shrink, so this must not go on for ever.
        while ((lightmap_.luxels() > max_luxels || estimated_layer_luxels() > max_layer_luxels) &&
               lightmap_.luxel < max_coordinate) {
            lightmap_.luxel *= 2;
            lay_out_charts(world_, lightmap_);
        }
    }

    /// Splits every chart into tiles, in chart order. Tile coordinates count every `step`th luxel.
    [[nodiscard]] std::vector<Tile> tiles(int side, int step) const {
        std::vector<Tile> tiles;
        for (int i = 0; i < count_of(lightmap_.charts); ++i) {
            const Chart& chart = lightmap_.charts[slot(i)];
            const int width = (chart.width + step - 1) / step;
            const int height = (chart.height + step - 1) / step;
            for (int y = 0; y < height; y += side) {
                for (int x = 0; x < width; x += side) {
                    tiles.push_back(
                        {ChartIndex{i},
                         {x, y, std::min(side, width - x), std::min(side, height - y)}});
                }
            }
        }
        return tiles;
    }

    void light_directly() {
        const std::vector<Tile> all = tiles(32, 1);
        std::vector<std::vector<DirectLayer>> results(all.size());
        run_tasks(all.size(), {0.05, job_.settings.bounce > 0 ? 0.4 : 1}, [&](std::size_t i) {
            results[i] = bake_direct(world_, arrivals_, all[i].chart, lightmap_.chart(all[i].chart),
                                     all[i].rect);
        });
        std::vector<DirectLayer> pieces;
        for (std::size_t i = 0; i < all.size(); ++i) {
            std::ranges::move(results[i], std::back_inserter(pieces));
            if (i + 1 == all.size() || all[i + 1].chart != all[i].chart) {
                join_direct(world_, pieces, lightmap_.charts[slot(all[i].chart)]);
                pieces.clear();
            }
        }
    }

    void bounce() {
        std::vector<std::vector<Radiosity>> radiosities(lightmap_.charts.size());
        run_tasks(radiosities.size(), {0.4, 0.42}, [&](std::size_t i) {
            radiosities[i] = radiosities_of(world_, lightmap_.charts[i]);
        });
        const BounceScene scene{world_, job_.materials, lightmap_, radiosities,
                                job_.settings.bounce};
        const std::vector<Tile> all = tiles(16, bounce_step);
        std::vector<std::vector<BounceLayer>> results(all.size());
        run_tasks(all.size(), {0.42, 1}, [&](std::size_t i) {
            results[i] = bake_bounce(scene, all[i].chart, all[i].rect);
        });
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (const BounceLayer& piece : results[i]) {
                join_bounce(piece, all[i].rect, lightmap_.charts[slot(all[i].chart)]);
            }
        }
    }

    const BakeJob& job_;
    const World& world_;
    WorkerPool pool_;
    std::mutex mutex_;
    std::atomic<bool> is_given_up_ = false;
    std::vector<LightFlood> floods_;
    Arrivals arrivals_;
    Lightmap lightmap_;
};

} // namespace

bool has_baked_lights(const World& world) {
    return std::ranges::any_of(world.lights(), &Light::is_baked);
}

LightmapPtr bake(const BakeJob& job) {
    return Baker(job).run();
}

} // namespace lintel
