// Builds each light frustum's list of shadow casters: its parents' lists, minus the casters that
// can no longer shadow it, plus those in its own sector.
#include "light/casters.hpp"

#include "core/fingerprint.hpp"

#include <utility>

namespace lintel {

namespace {

/// A door is wide and thin, so it is linked into sectors that it does not reach. Past a one-way
/// portal, such a door may be nowhere on the light's path.
bool is_door_before(const Linear& entry, const Object& object, const Bounds& bounds,
                    const Transform& frame) {
    const auto is_before = [&](double x, double y) {
        return entry.at(frame.point(Vec3{x, y, 0})) < 0;
    };
    return object.role == ObjectRole::door && is_before(bounds.low.x, bounds.low.y) &&
           is_before(bounds.low.x, bounds.high.y) && is_before(bounds.high.x, bounds.low.y) &&
           is_before(bounds.high.x, bounds.high.y);
}

} // namespace

void CasterScene::start(const LightScene& scene) {
    static_cast<LightScene&>(*this) = scene;
    if (sectors_.size() < world->sectors().size()) {
        sectors_ = std::vector<Known>(world->sectors().size());
    }
}

std::uint64_t CasterScene::fingerprint_of(SectorIndex sector) const {
    // Threads that race here store the same value.
    Known& known = sectors_[slot(sector)];
    if (known.frame != frame) {
        Fingerprint print;
        objects.for_each_link_in(sector, [&](const SectorLink& link) {
            if (const Object& object = objects[link.object]; may_cast(object)) {
                const Ball ball = Ball::round(world->level().bounds_of(object));
                print.add(link.object, link.clipped_part, link.frame, ball.centre, ball.radius,
                          objects.clipped_part_of(link.object, link.clipped_part).is_cut(),
                          object.role);
            }
        });
        known.fingerprint = print.value();
        known.frame = frame;
    }
    return known.fingerprint;
}

bool CasterFinder::start(const CasterScene& scene, LightIndex light) {
    scene_ = &scene;
    world_ = scene.world;
    lamp_ = &scene.lighting->lamp(light);
    light_ = light;
    const std::uint64_t inputs =
        Fingerprint(lamp_->flood_serial, lamp_->light.carrier, lamp_->light.is_baked).value();
    if (std::exchange(inputs_, inputs) == inputs &&
        std::ranges::all_of(consulted_, [&](const auto& entry) {
            return scene.fingerprint_of(entry.first) == entry.second;
        })) {
        return true;
    }
    lists_.assign(lamp_->flood.frusta.size(), {});
    consulted_.clear();
    numbers_.clear();
    casters_.clear();
    return false;
}

std::span<const int> CasterFinder::casters_of(int frustum) {
    const LightFlood& flood = lamp_->flood;
    const auto is_unmade = [&](int index) { return !lists_[slot(index)].is_made; };
    for (unmade_.assign(1, frustum); !unmade_.empty();) {
        const int index = unmade_.back();
        const std::size_t waiting = unmade_.size();
        if (is_unmade(index)) {
            std::ranges::copy_if(flood.parents_of(flood.frusta[slot(index)]),
                                 std::back_inserter(unmade_), is_unmade);
            if (unmade_.size() > waiting) {
                continue;
            }
            make_list(index);
        }
        unmade_.pop_back();
    }
    const List& list = lists_[slot(frustum)];
    return std::span(numbers_).subspan(list.first, list.count);
}

bool CasterFinder::may_shade(const LightFrustum& frustum, const Caster& caster) const {
    const ActiveLight& lamp = *lamp_;
    const LightEmitter& emitter = lamp.emitter;
    const Ball seen = caster.ball.placed(caster.to_light);
    const Sector& sector = world_->sector(frustum.sector);

    // Baked light bleeds out of a frustum, by its penumbra and luxel size, so shadows must too.
    const LightmapPtr& lightmap = scene_->lighting->lightmap();
    const double luxel = lightmap ? lightmap->luxel * sector.scale : 0;
    Ball ball = seen.placed(frustum.frame);
    ball.radius += emitter.size * frustum.frame.scale + 2 * luxel;
    const auto has_room = [&](const Linear& plane) { return plane.at(ball.centre) > -ball.radius; };
    if (!has_room(frustum.sides[0]) || !has_room(frustum.sides[1]) ||
        !std::ranges::all_of(lamp.flood.edges_of(frustum), has_room, &ShadowEdge::clear)) {
        return false;
    }
    if (emitter.kind != LightKind::sun) {
        return length(seen.centre) < emitter.radius + seen.radius;
    }
    // Cull a shadow that has gone below the floor before it reaches the frustum's entry.
    const Vec3 aim = emitter.aim();
    const double before = -frustum.sides[2].at(ball.centre) - ball.radius;
    return sector.floor.height.slope != Vec2{} || sector.floor.is_open() || frustum.frame.flips_z ||
           before <= 0 ||
           (ball.centre.z + ball.radius - sector.floor.height.at_origin) * aim.x > -aim.z * before;
}

void CasterFinder::add(const LightFrustum& frustum, const Caster& caster, std::size_t first) {
    const auto is_the_same = [&](int other) { return casters_[slot(other)].key == caster.key; };
    if (may_shade(frustum, caster) &&
        std::ranges::none_of(std::span(numbers_).subspan(first), is_the_same)) {
        numbers_.push_back(count_of(casters_));
        casters_.push_back(caster);
    }
}

/// Adds the grate or door collar of the opening that the frustum enters by.
void CasterFinder::add_opening_caster(const LightFrustum& frustum, OpeningCaster kind,
                                      std::size_t first) {
    const LightFlood& flood = lamp_->flood;
    const LightFrustum& parent = flood.frusta[slot(flood.parents_of(frustum).front())];
    const Billboard billboard = opening_caster_billboard(*world_, frustum.screen, kind);
    add(frustum,
        {.side = frustum.screen,
         .kind = kind,
         .key = mix(mix(mix(parent.portal_path, slot(light_)), slot(frustum.screen)), ~slot(kind)),
         .to_light =
             then(opening_caster_frame(*world_, frustum.screen, kind), inverse(parent.frame)),
         .ball = billboard.ball(),
         .is_repeat = flood.is_repeat(parent)},
        first);
}

/// Adds the parents' casters, and any caster in the opening between them and this frustum.
void CasterFinder::inherit(const LightFrustum& frustum, std::size_t first) {
    const LightFlood& flood = lamp_->flood;
    for (const int parent : flood.parents_of(frustum)) {
        const List inherited = lists_[slot(parent)];
        for (std::size_t i = inherited.first; i < inherited.first + inherited.count; ++i) {
            if (const int number = numbers_[i]; may_shade(frustum, caster(number))) {
                numbers_.push_back(number);
            }
        }
    }
    if (frustum.parents.count > 1) {
        const auto key_of = [&](int number) { return caster(number).key; };
        const std::span<int> own = std::span(numbers_).subspan(first);
        std::ranges::sort(own, {}, key_of);
        numbers_.resize(numbers_.size() - std::ranges::unique(own, {}, key_of).size());
    }
    if (frustum.screen == SideIndex::none) {
        return;
    }
    const Side& entry = world_->side(frustum.screen);
    if (entry.has_grate) {
        add_opening_caster(frustum, OpeningCaster::grate, first);
    }
    if (world_->doorway_in(entry) != nullptr && lamp_->light.is_baked) {
        add_opening_caster(frustum, OpeningCaster::collar, first);
    }
}

void CasterFinder::make_list(int index) {
    const World& world = *world_;
    const LightFlood& flood = lamp_->flood;
    const LightFrustum& frustum = flood.frusta[slot(index)];
    const std::size_t first = numbers_.size();
    if (frustum.parents.count > 0) {
        inherit(frustum, first);
    }
    const Transform to_light = inverse(frustum.frame);
    const Light& source = lamp_->light;
    const SceneObjects objects = scene_->objects;
    if (consulted_.empty() || consulted_.back().first != frustum.sector) {
        consulted_.emplace_back(frustum.sector, scene_->fingerprint_of(frustum.sector));
    }
    objects.for_each_link_in(frustum.sector, [&](const SectorLink& link) {
        const Object& object = objects[link.object];
        const Caster caster{link.object,
                            SideIndex::none,
                            {},
                            objects.clipped_part_of(link.object, link.clipped_part).is_cut()
                                ? link.clipped_part
                                : -1,
                            mix(mix(mix(frustum.portal_path, slot(light_)),
                                    static_cast<std::uint64_t>(link.object)),
                                slot(link.clipped_part)),
                            then(link.frame, to_light),
                            Ball::round(world.level().bounds_of(object)),
                            flood.is_repeat(frustum) || (flood.is_looped && link.clipped_part > 0)};
        const Ball ball = caster.ball.placed(link.frame);
        const bool carries_it = link.object == source.carrier &&
                                length(ball.centre - frustum.frame.offset) < 1.5 * ball.radius;
        if (scene_->may_cast(object) && !carries_it &&
            !is_door_before(frustum.sides[2], object, world.level().bounds_of(object),
                            link.frame) &&
            std::min(frustum.sides[2].at(ball.centre), frustum.sides[3].at(ball.centre)) >
                -ball.radius) {
            add(frustum, caster, first);
        }
    });
    lists_[slot(index)] = {first, numbers_.size() - first, true};
}

} // namespace lintel
