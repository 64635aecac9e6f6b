// Builds each receiver's light interactions from the light floods, and culls their shadow casters.
// The work starts from visible receivers, so a light out of sight costs nothing here.
#include "render/lighting/interaction_planner.hpp"

#include "core/serial.hpp"
#include "light/cache/placed_shadows.hpp"
#include "light/source.hpp"
#include "world/billboards.hpp"

#include <utility>

namespace lintel {
namespace {

/// A caster whose radius is fewer pixels than this casts nothing.
constexpr double least_caster_pixels = 2;

/// How far a sun's shadow volume goes, in the light's units.
constexpr double sun_reach = 16384;

/// A pixel on a light frustum's own wall must count as inside. The slack has a constant part, in
/// the viewer's units, and a part per unit of depth.
constexpr float bound_slack = 1.0F / 64;
constexpr float bound_slack_per_depth = 1.0F / 8192;
constexpr float bound_growth = 0.6F;

/// Round a loop of portals, every image of a receiver meets every image of every light and caster.
/// So repeats have budgets of steps. A step is one comparison, and what is kept costs more.
constexpr std::size_t planning_budget = std::size_t{1} << 20U;
constexpr std::size_t steps_for_a_sector = 2048;
constexpr std::size_t steps_for_a_path = 32;
constexpr std::size_t steps_per_frustum = 32;
constexpr std::size_t steps_for_a_fine_path = 512; ///< With a cookie or the G-buffer.
constexpr std::size_t steps_for_a_caster = 16;
constexpr std::size_t steps_for_a_shadow = 256;
constexpr int most_repeated_maps = 64;

} // namespace

void InteractionPlanner::start(const Scene& scene, const Lens& lens) {
    scene_ = &scene;
    lens_ = lens;
    const Vec2 tilt = direction_of(lens.pitch);
    to_camera_ = {{0, tilt.y, tilt.x}, {-1, 0, 0}, {0, -tilt.x, tilt.y}};
    from_camera_ = {{0, -1, 0}, {tilt.y, 0, -tilt.x}, {tilt.x, 0, tilt.y}};
    const Vec2 corner{lens.width / (2 * lens.focal_x), lens.height / (2 * lens.focal_y)};
    frustum_ = {{{normalized(Vec3{1, 0, corner.x})},
                 {normalized(Vec3{-1, 0, corner.x})},
                 {normalized(Vec3{0, 1, corner.y})},
                 {normalized(Vec3{0, -1, corner.y})}}};
    lists_.focal = {lens.focal_x, lens.focal_y};
    lists_.interactions.clear();
    lists_.frusta.clear();
    lists_.bounds.clear();
    lists_.shadows.clear();
    lists_.faces.clear();
    views_in_use_ = 0;
    repeated_maps_ = lights_dropped_ = shadows_dropped_ = 0;
    serial_ = next_serial();
    unmade_.clear();
}

void InteractionPlanner::renew_budgets(std::size_t sectors) {
    light_budget_.renew(planning_budget + steps_for_a_sector * sectors);
    shadow_budget_.renew(planning_budget + steps_for_a_sector * sectors);
}

void InteractionPlanner::next_receiver(bool is_repeat, bool is_in_gbuffer) {
    is_in_gbuffer_ = is_in_gbuffer;
    is_repeat_ = is_repeat;
    light_budget_.next_allowance();
    shadow_budget_.next_allowance();
}

Slice InteractionPlanner::interactions_of_sector(SectorIndex sector, const Transform& eye,
                                                 BakedLights baked) {
    subject_.reset();
    baked_ = baked;
    add_candidates(sector, eye);
    return resolve_candidates();
}

Slice InteractionPlanner::interactions_of_object(ObjectId index, int clipped_part,
                                                 const Transform& to_eye) {
    const SceneObjects objects = scene_->objects();
    subject_ = {index, SideIndex::none,
                Ball::round(scene_->level().bounds_of(objects[index])).placed(to_eye)};
    for (const auto& [sector, link] : objects.links_of(index)) {
        if (link.clipped_part == clipped_part) {
            add_candidates(sector, then(inverse(to_eye), link.frame));
        }
    }
    return resolve_candidates();
}

Slice InteractionPlanner::interactions_of_grate(SideIndex index, const Transform& to_eye) {
    subject_ = {ObjectId::none, index, billboard_of_grate(scene_->world, index, to_eye, 0).ball()};
    add_candidates(scene_->world.side(index).sector, inverse(to_eye));
    return resolve_candidates();
}

void InteractionPlanner::add_candidates(SectorIndex sector, const Transform& eye) {
    if (scene_->lighting == nullptr) {
        return;
    }
    ++candidate_sectors_;
    const Transform to_eye = inverse(eye);
    const std::span<const LightPath> paths = scene_->lighting->paths_in(sector);
    std::size_t affordable = (light_budget_.allowed() + steps_for_a_path - 1) / steps_for_a_path;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const LightPath& path = paths[i];
        if ((path.is_baked && !subject_ && baked_ == BakedLights::none) ||
            scene_->lighting->lamp(path.light).level <= 0) {
            continue;
        }
        if ((is_repeat_ || path.is_repeat) && affordable-- == 0) {
            lights_dropped_ += static_cast<int>(paths.size() - i);
            return;
        }
        candidates_.push_back({&path, eye, then(path.frame, to_eye), candidates_.size()});
    }
}

Slice InteractionPlanner::resolve_candidates() {
    const std::size_t first = lists_.interactions.size();
    const bool is_mixed = candidate_sectors_ > 1;
    if (is_mixed) {
        std::ranges::sort(candidates_, {}, [](const Candidate& candidate) {
            return std::pair(candidate.path->light, candidate.number);
        });
    }
    order_.clear();
    for (Candidate& candidate : candidates_) {
        order_.push_back(&candidate);
    }
    if (is_mixed) {
        std::ranges::sort(order_, {}, [](const Candidate* candidate) {
            const LightPath& path = *candidate->path;
            return std::tuple(path.is_repeat, path.is_repeat ? -path.strength : 0, candidate);
        });
    }
    for (Candidate* const candidate : order_) {
        const bool is_repeat = is_repeat_ || candidate->path->is_repeat;
        if (!candidate->is_done && is_repeat && light_budget_.allowed() == 0) {
            ++lights_dropped_;
        } else if (!candidate->is_done) {
            const bool is_fine =
                is_in_gbuffer_ || scene_->lighting->lamp(candidate->path->light).light.picture;
            light_budget_.spend(is_fine ? steps_for_a_fine_path : steps_for_a_path, is_repeat);
            add_interaction(*candidate);
        }
    }
    candidates_.clear();
    candidate_sectors_ = 0;
    return {first, lists_.interactions.size() - first};
}

/// Adds one interaction for a candidate and for those in other sectors that are the same image of
/// its light.
void InteractionPlanner::add_interaction(Candidate& first) {
    const LightPath& path = *first.path;
    const ActiveLight& lamp = scene_->lighting->lamp(path.light);
    const Source source(lamp.emitter, then(affine_of(first.light_to_eye), to_camera_));
    LightInteraction interaction{{path.light, path.frame},
                                 path.is_baked && !subject_,
                                 source.kind,
                                 source.position,
                                 source.aim,
                                 source.radius,
                                 source.cone,
                                 lamp.color,
                                 {lists_.frusta.size()},
                                 {lists_.shadows.size()}};
    if (source.kind != LightKind::sun) {
        const auto is_off_screen = [&](const Linear& side) {
            return side.at(source.position) < -source.radius;
        };
        const Ball receiver = subject_ ? in_camera(subject_->ball) : Ball{source.position, 0};
        if (std::ranges::any_of(frustum_, is_off_screen) ||
            length(receiver.centre - source.position) > source.radius + receiver.radius) {
            return;
        }
    }
    if (const Light& light = scene_->lighting->lamp(path.light).light; light.picture) {
        interaction.kind = LightKind::point;
        interaction.cookie = cookie_of(first, light, *light.picture);
    }
    casters_seen_.clear();
    const auto light_of = [](const Candidate& candidate) { return candidate.path->light; };
    const std::span<Candidate> others =
        candidate_sectors_ > 1
            ? std::span<Candidate>(std::ranges::equal_range(candidates_, path.light, {}, light_of))
            : std::span(&first, 1);
    light_budget_.spend(others.size(), is_repeat_ || path.is_repeat);
    for (Candidate& candidate : others) {
        if (is_same_image(source.kind, candidate.light_to_eye, first.light_to_eye)) {
            candidate.is_done = true;
            add_frusta_and_shadows(candidate, interaction);
        }
    }
    interaction.frusta.count = lists_.frusta.size() - interaction.frusta.first;
    interaction.shadows.count = lists_.shadows.size() - interaction.shadows.first;
    if (interaction.is_baked ? baked_ == BakedLights::all || interaction.shadows.count > 0
                             : interaction.frusta.count > 0) {
        lists_.interactions.push_back(interaction);
    }
}

LightCookie InteractionPlanner::cookie_of(const Candidate& candidate, const Light& light,
                                          MaterialIndex picture) const {
    const Material& material = scene_->materials.shown(picture, scene_->world.seconds());
    const LightEmitter& emitter = scene_->lighting->lamp(candidate.path->light).emitter;
    const Mipmap full = material.mipmaps[0];
    const double longer = std::max(full.width, full.height);
    const Vec2 half = direction_of(emitter.cone / 2);
    const double per_slope = longer * half.x / half.y;

    // One mipmap serves the whole cookie: that for a surface at half the light's range, as near to
    // the eye as it could be.
    const double reach = emitter.radius * candidate.light_to_eye.scale / 2;
    const double nearest =
        std::max(length(candidate.light_to_eye.offset) - reach, near_plane * 1.0);
    const int level = mip_level(static_cast<float>(reach / per_slope * lens_.focal_x / nearest));

    const Affine to_light = then(from_camera_, affine_of(inverse(candidate.light_to_eye)));
    const auto form_of = [&](Vec3 axis) {
        return lists_.focal.form_of(linear_back(to_light, {axis}));
    };
    const Vec3 aim = emitter.aim();
    return {scene_->materials.texture(material.mipmaps[slot(level)]),
            {form_of(aim), form_of({0, per_slope / full.width, 0}),
             form_of(Vec3{-aim.z, 0, aim.x} * (per_slope / full.height))},
            light.paints};
}

void InteractionPlanner::add_frusta_and_shadows(const Candidate& candidate,
                                                LightInteraction& interaction) {
    const LightIndex light = candidate.path->light;
    const LightFlood& flood = scene_->lighting->lamp(light).flood;
    const bool has_shadows =
        scene_->shadows != Shadows::off && scene_->lighting->lamp(light).light.casts_shadows;
    for (const int index : candidate.path->frusta) {
        const LightFrustum& frustum = flood.frusta[slot(index)];
        const bool is_repeat = is_repeat_ || flood.is_repeat(frustum);

        // A lamp's image is taken whole, or the edges of its light frusta would show. A sun has a
        // frustum for each lap of the loop.
        if (flood.is_repeat(frustum) && !candidate.path->is_repeat &&
            light_budget_.allowed() == 0) {
            ++lights_dropped_;
            continue;
        }
        light_budget_.spend(1, is_repeat);
        if (subject_ && !may_meet(flood, frustum, subject_->ball.placed(candidate.eye))) {
            continue;
        }
        if (!interaction.is_baked) {
            add_frustum(flood, frustum, candidate.eye);
            light_budget_.spend(steps_per_frustum, is_repeat);
        }
        if (has_shadows) {
            add_shadows(candidate, index, interaction);
        }
    }
}

void InteractionPlanner::add_shadows(const Candidate& candidate, int index,
                                     const LightInteraction& interaction) {
    const LightFlood& flood = scene_->lighting->lamp(candidate.path->light).flood;
    const LightFrustum& frustum = flood.frusta[slot(index)];
    if (is_repeat_ || flood.is_repeat(frustum)) {
        if (shadow_budget_.allowed() == 0) {
            ++shadows_dropped_;
            return;
        }
        shadow_budget_.spend(steps_for_a_caster * scene_->objects().count_in(frustum.sector));
    }
    const Transform light_to_eye = then(frustum.frame, inverse(candidate.eye));
    LightShadows& casters = shadows_.of(candidate.path->light);
    for (const int number : casters.casters_of(index)) {
        Caster caster = casters.caster(number);
        caster.is_repeat = caster.is_repeat || flood.is_repeat(frustum);
        if (is_repeat_ || caster.is_repeat) {
            if (shadow_budget_.allowed() == 0) {
                ++shadows_dropped_;
                continue;
            }
            shadow_budget_.spend(steps_for_a_caster + casters_seen_.size());
        }
        add_shadow(caster, then(caster.to_light, light_to_eye), interaction);
    }
}

void InteractionPlanner::add_frustum(const LightFlood& flood, const LightFrustum& frustum,
                                     const Transform& eye) {
    const Affine to_sector = then(from_camera_, affine_of(eye));
    const std::size_t first = lists_.bounds.size();
    const auto add = [&](const ShadowEdge& edge, bool is_a_wall) {
        const Linear clear = linear_back(to_sector, edge.clear) * (1 / eye.scale);
        const bool is_soft = edge.is_soft() && scene_->shadows != Shadows::stencil;
        const Linear blur = linear_back(to_sector, edge.blur) * (1 / eye.scale);
        if (subject_) {
            const Ball ball = in_camera(subject_->ball);
            if (clear.at(ball.centre) > 1.25 * ball.radius + std::max(blur.at(ball.centre), 0.0)) {
                return;
            }
        } else if (edge.clear.gradient == Vec3{}) {
            return;
        }
        // Seen from behind, a thin wall must not have a line of light along its foot.
        FrustumBound bound{lists_.focal.form_of(clear), lists_.focal.form_of(blur),
                           is_a_wall && clear.at_origin < 0 ? -bound_growth : bound_growth,
                           is_soft};
        bound.clear.per_w += bound_slack;
        bound.clear.centre += bound_slack_per_depth;
        lists_.bounds.push_back(bound);
    };
    for (const Linear& side : frustum.sides) {
        add({side}, &side == &frustum.sides.back() && frustum.ends_at_wall);
    }
    for (const Linear& flat : frustum.flats) {
        if (flat.gradient != Vec3{}) {
            add({flat}, false);
        }
    }
    for (const ShadowEdge& edge : flood.edges_of(frustum)) {
        add(edge, false);
    }
    lists_.frusta.push_back({first, lists_.bounds.size() - first});
}

/// Whether the shadow of a ball in the camera's space may be on the screen, and on the subject.
bool InteractionPlanner::may_show(const Ball& ball, const LightInteraction& interaction) const {
    const auto leads_away = [&](const Linear& side) {
        const double nearest = side.at(ball.centre) + ball.radius;
        return nearest < 0 &&
               (interaction.kind == LightKind::sun ? side.at(interaction.aim) <= 0
                                                   : nearest < side.at(interaction.position));
    };
    const Ball receiver = subject_ ? in_camera(subject_->ball) : Ball{};
    return ball.radius * lens_.focal_x >= least_caster_pixels * length(ball.centre) &&
           std::ranges::none_of(frustum_, leads_away) &&
           (!subject_ || may_stand_between(ball, receiver,
                                           interaction.kind == LightKind::sun
                                               ? interaction.aim * -1e9
                                               : interaction.position - receiver.centre));
}

void InteractionPlanner::add_shadow(const Caster& caster, const Transform& to_eye,
                                    const LightInteraction& interaction) {
    const auto is_the_same = [&](const std::pair<Caster, Transform>& seen) {
        return seen.first.object == caster.object && seen.first.side == caster.side &&
               seen.first.kind == caster.kind && seen.first.clipped_part == caster.clipped_part &&
               is_alike(seen.second, to_eye);
    };
    const Ball ball = caster.ball.placed(to_eye);
    const bool is_its_own = subject_ && subject_->object == caster.object &&
                            subject_->grate == caster.side &&
                            length(ball.centre - subject_->ball.centre) < ball.radius / 2;
    const bool is_flat =
        caster.object == ObjectId::none || scene_->objects()[caster.object].is_sprite();
    const bool is_needless = caster.kind == OpeningCaster::collar && !interaction.is_baked;
    // What is held is drawn small, inside its holder's head.
    const auto has_role = [&](ObjectId index, ObjectRole role) {
        return index != ObjectId::none && scene_->objects()[index].role == role;
    };
    const bool is_its_holder = subject_ && has_role(subject_->object, ObjectRole::held) &&
                               has_role(caster.object, ObjectRole::viewer);
    if ((is_its_own && is_flat) || is_its_holder || is_needless ||
        !may_show(in_camera(ball), interaction) ||
        std::ranges::any_of(casters_seen_, is_the_same)) {
        return;
    }
    LightShadows& casters = shadows_.of(interaction.image.light);
    if (caster.is_repeat && !casters.is_in_plan(caster, serial_) &&
        ++repeated_maps_ > most_repeated_maps) {
        ++shadows_dropped_;
        return;
    }
    casters_seen_.emplace_back(caster, to_eye);
    const std::size_t step = is_repeat_ || caster.is_repeat ? 1 : 0;
    shadow_budget_.spend(step * steps_for_a_shadow);

    const LightEmitter& emitter = scene_->lighting->lamp(interaction.image.light).emitter;
    Shadow& shadow = casters.shadow_of(caster);
    if (std::exchange(shadow.plan, serial_) != serial_) {
        shadow.first_view = -1;
        if (!shadow.is_made) {
            unmade_.push_back(&shadow);
        }
    }
    int& first = shadow.first_view;
    int number = first;
    while (number >= 0 && !is_alike(lists_.views[slot(number)].to_eye, to_eye)) {
        number = lists_.views[slot(number)].next;
        shadow_budget_.spend(step);
    }
    if (number < 0) {
        number = views_in_use_++;
        lists_.views.resize(std::max(lists_.views.size(), slot(views_in_use_)));
        ShadowView& view = lists_.views[slot(number)];
        view.shadow = &shadow;
        view.to_eye = to_eye;
        view.reach =
            (emitter.kind == LightKind::sun ? sun_reach : emitter.radius) / caster.to_light.scale;
        view.next = std::exchange(first, number);
        view.volume.primitives.clear();
    }
    lists_.shadows.push_back(number);
}

void InteractionPlanner::place_faces() {
    for (ShadowView& view : std::span(lists_.views).first(slot(views_in_use_))) {
        const ShadowMap& map = view.shadow->map;
        const Affine to_caster = then(from_camera_, affine_of(inverse(view.to_eye)));
        const auto form_of = [&](const Linear& linear) {
            return lists_.focal.form_of(linear_back(to_caster, linear));
        };
        view.faces = {lists_.faces.size(), map.faces.size()};
        for (const ShadowFace& face : map.faces) {
            const Box& valid = face.valid;
            lists_.faces.push_back(
                {form_of(face.u),
                 form_of(face.v),
                 form_of(face.w),
                 form_of(face.level),
                 {form_of(face.u - face.w * valid.low.x), form_of(face.w * valid.high.x - face.u),
                  form_of(face.v - face.w * valid.low.y), form_of(face.w * valid.high.y - face.v),
                  form_of(face.level)},
                 &face,
                 map.columns.empty() ? nullptr : &map.columns[face.first],
                 static_cast<float>(face.texel * view.to_eye.scale)});
        }
    }
}

void InteractionPlanner::project_volume(int index) {
    // The depth bias, in the caster's units. It grows with distance, as far depths are less exact.
    constexpr double offset = 1.0 / 16;
    constexpr double offset_per_distance = 1.0 / 2048;
    ShadowView& view = lists_.views[slot(index)];
    const Affine to_screen = then(then(affine_of(view.to_eye), to_camera_),
                                  {{lens_.focal_x, 0, 0}, {0, lens_.focal_y, 0}});
    const double distance = length(view.to_eye.offset) / view.to_eye.scale;
    const Shadow& shadow = *view.shadow;
    lintel::project_volume(shadow.cause, shadow.volume, shadow.map.faces,
                           {to_screen, view.reach, offset + offset_per_distance * distance},
                           PrimitiveSetup(lens_.width, lens_.height, 1), view.volume.primitives);
    view.volume.sort_into_bins(lens_.width, lens_.height);
}

} // namespace lintel
