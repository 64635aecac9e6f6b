// Lists an object's lights from the light floods of the sectors that it reaches into. The lists are
// made again only if one of those lights, or a caster of theirs, has changed.
#include "light/cache/object_light.hpp"

#include "core/fingerprint.hpp"

#include <utility>

namespace lintel {
namespace {

bool has_shadows(const LightScene& scene, const ActiveLight& lamp) {
    return scene.technique != Shadows::off && lamp.light.casts_shadows;
}

} // namespace

bool ObjectLights::find_candidates(const LightScene& scene, ObjectId id, int clipped_part) {
    const Ball own = Ball::round(scene.world->level().bounds_of(scene.objects[id]));
    candidates_.clear();
    for (const auto& [sector, link] : scene.objects.links_of(id)) {
        if (link.clipped_part != clipped_part) {
            continue;
        }
        if (!has_few_light_images(*scene.lighting, sector)) {
            return false;
        }
        const Ball ball = own.placed(link.frame);
        const Transform from_sector = inverse(link.frame);
        for (const LightPath& path : scene.lighting->paths_in(sector)) {
            const ActiveLight& lamp = scene.lighting->lamp(path.light);
            if (lamp.level > 0 && (lamp.emitter.kind == LightKind::sun ||
                                   length(ball.centre - path.frame.offset) <
                                       lamp.emitter.radius * path.frame.scale + ball.radius)) {
                candidates_.push_back({&path, from_sector, {}, ball, candidates_.size()});
            }
        }
    }
    return true;
}

void ObjectLights::add_frustum(const LightFlood& flood, const LightFrustum& frustum,
                               const Candidate& candidate) {
    // A point on the frustum's own wall must count as inside.
    constexpr double slack = 1.0 / 32;
    const Affine to_sector = affine_of(inverse(candidate.from_sector));
    const double scale = candidate.from_sector.scale;
    const Ball& ball = candidate.ball;
    const std::size_t first = bounds.size();
    const auto add = [&](const ShadowEdge& edge) {
        if (edge.clear.at(ball.centre) <
            1.25 * ball.radius + std::max(edge.blur.at(ball.centre), 0.0)) {
            bounds.push_back({linear_back(to_sector, edge.clear) * scale + slack,
                              linear_back(to_sector, edge.blur) * scale});
        }
    };
    for (const Linear& side : frustum.sides) {
        add({side});
    }
    for (const Linear& flat : frustum.flats) {
        if (flat.gradient != Vec3{}) {
            add({flat});
        }
    }
    std::ranges::for_each(flood.edges_of(frustum), add);
    frusta.push_back({first, bounds.size() - first});
}

/// Takes the first candidate, and the others that are the same image of its light.
bool ObjectLights::add_image(const LightScene& scene, ObjectRole role,
                             std::span<Candidate> candidates, LightWorker& worker) {
    const LightIndex index = candidates.front().path->light;
    const ActiveLight& lamp = scene.lighting->lamp(index);
    const Transform to_object = candidates.front().to_object;
    Image image{index,
                to_object,
                Source(lamp.emitter, affine_of(to_object)),
                {frusta.size()},
                {shadows.size()}};
    LightShadows* const casters = has_shadows(scene, lamp) ? &worker.shadows->of(index) : nullptr;
    const std::unique_lock lock =
        casters != nullptr ? std::unique_lock(casters->mutex) : std::unique_lock<std::mutex>();
    Fingerprint print(lamp.flood_serial);
    for (Candidate& candidate : candidates) {
        if (candidate.path == nullptr ||
            !is_same_image(lamp.emitter.kind, candidate.to_object, to_object)) {
            continue;
        }
        print.add(candidate.from_sector, candidate.ball.centre, candidate.ball.radius);
        for (const int number : std::exchange(candidate.path, nullptr)->frusta) {
            const LightFrustum& frustum = lamp.flood.frusta[slot(number)];
            if (!may_meet(lamp.flood, frustum, candidate.ball)) {
                continue;
            }
            print.add(number);
            add_frustum(lamp.flood, frustum, candidate);
            if (casters == nullptr) {
                continue;
            }
            const Ball receiver = candidate.ball.placed(inverse(frustum.frame));
            const Vec3 to_light = lamp.emitter.kind == LightKind::sun ? lamp.emitter.aim() * -1e9
                                                                      : receiver.centre * -1;
            const auto may_shade = [&](const Caster& caster) {
                // What is held is drawn small, inside its holder's head.
                const bool is_its_holder = role == ObjectRole::held &&
                                           caster.object != ObjectId::none &&
                                           scene.objects[caster.object].role == ObjectRole::viewer;
                return caster.kind != OpeningCaster::collar && !is_its_holder &&
                       may_stand_between(caster.ball.placed(caster.to_light), receiver, to_light);
            };
            worker.placer.add(*casters, number, then(frustum.frame, candidate.from_sector),
                              may_shade);
        }
    }
    if (casters != nullptr) {
        worker.placer.finish(*casters, shadows);
    }
    image.frusta.count = frusta.size() - image.frusta.first;
    image.shadows.count = shadows.size() - image.shadows.first;
    image.fingerprint = print.value();
    if (image.frusta.count > 0) {
        images.push_back(image);
    }
    return image.frusta.count == 0 || !(lamp.light.picture || scene.technique == Shadows::stencil);
}

void ObjectLights::find_changes(std::uint64_t frame) {
    moved.clear();
    for (std::size_t i = 0; i < images.size(); ++i) {
        Image& image = images[i];
        image.changed = image.changed_before = frame;
        if (i < last_images_.size() && last_images_[i].fingerprint == image.fingerprint) {
            const std::span<const PlacedShadow> now = image.shadows.of(shadows);
            const std::span<const PlacedShadow> was = last_images_[i].shadows.of(last_shadows_);
            image.moved.first = moved.size();

            // Both lists are in the order of their casters, so matches are found by looking on.
            auto next = was.begin();
            for (const PlacedShadow& shadow : now) {
                const auto match = std::ranges::find(next, was.end(), shadow.fingerprint,
                                                     &PlacedShadow::fingerprint);
                if (match == was.end()) {
                    moved.push_back(shadow);
                } else {
                    moved.insert(moved.end(), std::exchange(next, match + 1), match);
                }
            }
            moved.insert(moved.end(), next, was.end());
            image.moved.count = moved.size() - image.moved.first;
            image.changed_before = last_images_[i].changed;
            image.changed = image.moved.count > 0 ? frame : image.changed_before;
        }
        changed = std::max(changed, image.changed);
    }
}

bool ObjectLights::refresh(const LightScene& scene, ObjectId id, int clipped_part,
                           LightWorker& worker) {
    if (!find_candidates(scene, id, clipped_part)) {
        return false;
    }
    const ObjectRole role = scene.objects[id].role;
    Fingerprint inputs(role, scene.technique);
    for (const Candidate& candidate : candidates_) {
        const ActiveLight& lamp = scene.lighting->lamp(candidate.path->light);
        inputs.add(has_shadows(scene, lamp) ? worker.shadows->of(candidate.path->light).version
                                            : lamp.flood_serial,
                   2 * candidate.path->frusta.front() + (lamp.light.picture ? 1 : 0));
    }
    for (const auto& [sector, link] : scene.objects.links_of(id)) {
        inputs.add(sector, link.frame, link.clipped_part);
    }
    const Ball ball = Ball::round(scene.world->level().bounds_of(scene.objects[id]));
    inputs.add(ball.centre, ball.radius);

    if (std::exchange(inputs_, inputs.value()) != inputs.value()) {
        images.swap(last_images_);
        shadows.swap(last_shadows_);
        images.clear();
        frusta.clear();
        bounds.clear();
        shadows.clear();
        for (Candidate& candidate : candidates_) {
            candidate.to_object = then(candidate.path->frame, candidate.from_sector);
        }
        std::ranges::sort(candidates_, {}, [](const Candidate& candidate) {
            return std::pair(candidate.path->light, candidate.order);
        });
        is_cached_ = true;
        for (auto first = candidates_.begin(); first != candidates_.end() && is_cached_; ++first) {
            if (first->path != nullptr) {
                const auto end =
                    std::find_if(first, candidates_.end(), [&](const Candidate& other) {
                        return other.path != nullptr && other.path->light != first->path->light;
                    });
                is_cached_ = add_image(scene, role, {first, end}, worker);
            }
        }
        find_changes(scene.frame);
    }
    Fingerprint colors;
    for (Image& image : images) {
        const Luxel color =
            luxel_of(scene.lighting->lamp(image.light).color, 2 * full_luxel, 0xffff);
        image.color = sample_of(color);
        colors.add(color + 1);
    }
    if (std::exchange(colors_, colors.value()) != colors.value()) {
        changed = colors_changed = scene.frame;
    }
    return is_cached_;
}

} // namespace lintel
