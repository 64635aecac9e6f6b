// Only what some receiver in view needs is looked at, so a light out of sight costs nothing here.
#include "render/lit/exposure_planner.hpp"

#include "light/source.hpp"
#include "world/sheets.hpp"

#include <utility>

namespace lintel {
namespace {

/// A caster whose radius is fewer pixels than this casts nothing.
constexpr double least_caster_pixels = 2;

/// How far a sun's shadow volume goes, in the light's units.
constexpr double sun_reach = 16384;

/// A pixel on a shaft's own wall must count as inside. In the viewer's units, and for each of
/// depth.
constexpr float bound_slack = 1.0F / 64;
constexpr float bound_slack_per_depth = 1.0F / 8192;
constexpr float bound_growth = 0.6F;

/// Between portals that face each other, every image of a receiver meets every image of every light
/// and caster. So a pass has a budget of steps, past which nothing more is lit or shadowed. A step
/// is one comparison, and what is kept costs more.
constexpr std::size_t planning_budget = std::size_t{1} << 25U;
constexpr std::size_t steps_for_a_shaft = 64;
constexpr std::size_t steps_for_a_caster = 8;
constexpr std::size_t steps_for_a_shadow_view = 256;

/// Whether a caster may lie between the light and some of the receiver.
bool may_stand_between(const Ball& caster, const Ball& receiver, const Exposure& exposure) {
    const bool is_sun = exposure.kind == LightKind::sun;
    const Vec3 to_light = is_sun ? exposure.aim * -1e9 : exposure.position - receiver.centre;
    const Vec3 apart = caster.centre - receiver.centre;
    const double along =
        std::clamp(dot(apart, to_light) / (dot(to_light, to_light) + 1e-30), 0.0, 1.0);
    return length(apart - to_light * along) < caster.radius + receiver.radius;
}

} // namespace

void ExposurePlanner::start(const Scene& scene, const Lens& lens) {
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
    lists_.focus = {lens.focal_x, lens.focal_y};
    lists_.exposures.clear();
    lists_.shafts.clear();
    lists_.bounds.clear();
    lists_.shadows.clear();
    lists_.faces.clear();
    views_in_use_ = 0;
    steps_ = 0;
    first_views_.clear();
    shadows_.start(scene.world, scene.materials, scene.shadows);
    if (scene.lighting != nullptr) {
        casters_.start(scene.world, *scene.lighting, scene.shows_things);
    }
}

Slice ExposurePlanner::expose_sector(SectorIndex sector, const Transform& eye, bool is_polished) {
    subject_.reset();
    is_polished_ = is_polished;
    add_leads(sector, eye);
    return follow_leads();
}

Slice ExposurePlanner::expose_object(ObjectIndex index, int share, const Transform& to_eye) {
    const World& world = scene_->world;
    subject_ = {index, SideIndex::none, Ball::round(world.object(index).bounds()).placed(to_eye)};
    world.for_each_presence(index, [&](SectorIndex sector, const Presence& presence) {
        if (presence.share == share) {
            add_leads(sector, then(inverse(to_eye), presence.frame));
        }
    });
    return follow_leads();
}

Slice ExposurePlanner::expose_grate(SideIndex index, const Transform& to_eye) {
    subject_ = {ObjectIndex::none, index, sheet_of_grate(scene_->world, index, to_eye, 0).ball()};
    add_leads(scene_->world.side(index).sector, inverse(to_eye));
    return follow_leads();
}

void ExposurePlanner::add_leads(SectorIndex sector, const Transform& eye) {
    if (scene_->lighting == nullptr || steps_ > planning_budget) {
        return;
    }
    const Transform to_eye = inverse(eye);
    for (const LightPath& path : scene_->lighting->paths_in(sector)) {
        const auto after = std::ranges::upper_bound(
            leads_, path.light, {}, [](const Lead& lead) { return lead.path->light; });
        if (scene_->lighting->lamp(path.light).level > 0) {
            leads_.insert(after, {&path, eye, then(path.frame, to_eye)});
        }
    }
}

Slice ExposurePlanner::follow_leads() {
    const std::size_t first = lists_.exposures.size();
    steps_ += leads_.size();
    for (std::size_t i = 0; i < leads_.size() && steps_ <= planning_budget; ++i) {
        if (!leads_[i].is_done) {
            add_exposure(std::span(leads_).subspan(i));
        }
    }
    leads_.clear();
    return {first, lists_.exposures.size() - first};
}

/// For the first lead, and any others that are the same image of its light.
void ExposurePlanner::add_exposure(std::span<Lead> leads) {
    const Lead& first = leads.front();
    const LightPath& path = *first.path;
    const Lamp& lamp = scene_->lighting->lamp(path.light);
    const Source source(lamp.emitter, then(affine_of(first.light_to_eye), to_camera_));
    Exposure exposure{{path.light, path.frame},
                      path.is_baked && !subject_,
                      source.kind,
                      source.position,
                      source.aim,
                      source.radius,
                      source.cone,
                      lamp.color,
                      {lists_.shafts.size()},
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
    if (const Light& light = scene_->world.lights[slot(path.light)]; light.picture) {
        exposure.kind = LightKind::point;
        exposure.slide = slide_of(first, light, *light.picture);
    }
    casters_seen_.clear();
    for (Lead& lead : leads) {
        if (lead.path->light != path.light) {
            break;
        }
        ++steps_;
        if (is_same_image(source.kind, lead.light_to_eye, first.light_to_eye)) {
            lead.is_done = true;
            follow_lead(lead, exposure);
        }
    }
    exposure.shafts.count = lists_.shafts.size() - exposure.shafts.first;
    exposure.shadows.count = lists_.shadows.size() - exposure.shadows.first;
    if (exposure.is_baked ? is_polished_ || exposure.shadows.count > 0
                          : exposure.shafts.count > 0) {
        lists_.exposures.push_back(exposure);
    }
}

Slide ExposurePlanner::slide_of(const Lead& lead, const Light& light, MaterialIndex picture) const {
    const Material& material = scene_->materials.shown(picture, scene_->world.seconds);
    const Emitter& emitter = scene_->lighting->lamp(lead.path->light).emitter;
    const Mipmap full = material.mipmaps[0];
    const double longer = std::max(full.width, full.height);
    const Vec2 half = direction_of(emitter.cone / 2);
    const double per_slope = longer * half.x / half.y;

    // One mipmap serves: that for a screen half-way out, as near to the eye as it could be.
    const double reach = emitter.radius * lead.light_to_eye.scale / 2;
    const double nearest = std::max(length(lead.light_to_eye.offset) - reach, near_plane * 1.0);
    const int level = mip_level(static_cast<float>(reach / per_slope * lens_.focal_x / nearest));

    const Affine to_light = then(from_camera_, affine_of(inverse(lead.light_to_eye)));
    const auto form_of = [&](Vec3 axis) {
        return lists_.focus.form_of(linear_back(to_light, {axis}));
    };
    const Vec3 aim = emitter.aim();
    return {scene_->materials.texture(material.mipmaps[slot(level)]),
            {form_of(aim), form_of({0, per_slope / full.width, 0}),
             form_of(Vec3{-aim.z, 0, aim.x} * (per_slope / full.height))},
            light.paints};
}

void ExposurePlanner::follow_lead(const Lead& lead, Exposure& exposure) {
    const LightIndex light = lead.path->light;
    const Shine& shine = scene_->lighting->lamp(light).shine;
    const bool has_shadows =
        scene_->shadows != Shadows::off && scene_->world.lights[slot(light)].casts_shadows;
    const Transform sector_to_eye = inverse(lead.eye);
    for (const int index : lead.path->shafts) {
        if (++steps_ > planning_budget) {
            return;
        }
        const Shaft& shaft = shine.shafts[slot(index)];
        if (subject_ && !may_meet(shine, shaft, subject_->ball.placed(lead.eye))) {
            continue;
        }
        if (!exposure.is_baked) {
            add_shaft(shine, shaft, lead.eye);
        }
        const Transform light_to_eye = then(shaft.frame, sector_to_eye);
        for (const int number :
             has_shadows ? casters_.casters_of(light, index) : std::span<const int>{}) {
            const Caster& caster = casters_.caster(number);
            add_shadow(caster, then(caster.to_light, light_to_eye), exposure);
        }
    }
}

void ExposurePlanner::add_shaft(const Shine& shine, const Shaft& shaft, const Transform& eye) {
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
        ShaftBound bound{lists_.focus.form_of(clear), lists_.focus.form_of(blur),
                         is_a_wall && clear.at_origin < 0 ? -bound_growth : bound_growth, is_soft};
        bound.clear.per_w += bound_slack;
        bound.clear.centre += bound_slack_per_depth;
        lists_.bounds.push_back(bound);
    };
    for (const Linear& side : shaft.sides) {
        add({side}, &side == &shaft.sides.back() && shaft.ends_at_wall);
    }
    for (const ShadowEdge& edge : shine.edges_of(shaft)) {
        add(edge, false);
    }
    steps_ += steps_for_a_shaft;
    lists_.shafts.push_back({first, lists_.bounds.size() - first});
}

/// Whether the shadow of a ball in the camera's space may be on the screen, and on the subject.
bool ExposurePlanner::may_show(const Ball& ball, const Exposure& exposure) const {
    const auto leads_away = [&](const Linear& side) {
        const double nearest = side.at(ball.centre) + ball.radius;
        return nearest < 0 &&
               (exposure.kind == LightKind::sun ? side.at(exposure.aim) <= 0
                                                : nearest < side.at(exposure.position));
    };
    return ball.radius * lens_.focal_x >= least_caster_pixels * length(ball.centre) &&
           std::ranges::none_of(frustum_, leads_away) &&
           (!subject_ || may_stand_between(ball, in_camera(subject_->ball), exposure));
}

void ExposurePlanner::add_shadow(const Caster& caster, const Transform& to_eye,
                                 const Exposure& exposure) {
    const auto is_the_same = [&](const std::pair<Caster, Transform>& seen) {
        return seen.first.object == caster.object && seen.first.side == caster.side &&
               seen.first.filling == caster.filling && seen.first.share == caster.share &&
               is_alike(seen.second, to_eye);
    };
    steps_ += steps_for_a_caster + casters_seen_.size();
    const Ball ball = caster.ball.placed(to_eye);
    const bool is_its_own = subject_ && subject_->object == caster.object &&
                            subject_->grate == caster.side &&
                            length(ball.centre - subject_->ball.centre) < ball.radius / 2;
    const bool is_flat =
        caster.object == ObjectIndex::none || scene_->world.object(caster.object).sprite;
    const bool is_needless = caster.filling == Filling::collar && !exposure.is_baked;
    // What is held is drawn small, inside its holder's head.
    const auto has_role = [&](ObjectIndex index, Role role) {
        return index != ObjectIndex::none && scene_->world.object(index).role == role;
    };
    const bool is_its_holder =
        subject_ && has_role(subject_->object, Role::held) && has_role(caster.object, Role::viewer);
    if ((is_its_own && is_flat) || is_its_holder || is_needless ||
        !may_show(in_camera(ball), exposure) || std::ranges::any_of(casters_seen_, is_the_same)) {
        return;
    }
    casters_seen_.emplace_back(caster, to_eye);

    const Emitter& emitter = scene_->lighting->lamp(exposure.image.light).emitter;
    const Shadow& shadow = shadows_.want(emitter, caster);
    first_views_.resize(slot(shadows_.wanted()), -1);
    int& first = first_views_[slot(shadow.number)];
    int number = first;
    while (number >= 0 && !is_alike(lists_.views[slot(number)].to_eye, to_eye)) {
        number = lists_.views[slot(number)].next;
        ++steps_;
    }
    if (number < 0) {
        number = views_in_use_++;
        steps_ += steps_for_a_shadow_view;
        lists_.views.resize(std::max(lists_.views.size(), slot(views_in_use_)));
        ShadowView& view = lists_.views[slot(number)];
        view.shadow = &shadow;
        view.to_eye = to_eye;
        view.reach =
            (emitter.kind == LightKind::sun ? sun_reach : emitter.radius) / caster.to_light.scale;
        view.next = std::exchange(first, number);
        view.volume.facets.clear();
    }
    lists_.shadows.push_back(number);
}

void ExposurePlanner::place_faces() {
    for (ShadowView& view : std::span(lists_.views).first(slot(views_in_use_))) {
        const ShadowMap& map = view.shadow->map;
        const Affine to_caster = then(from_camera_, affine_of(inverse(view.to_eye)));
        const auto form_of = [&](const Linear& linear) {
            return lists_.focus.form_of(linear_back(to_caster, linear));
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

void ExposurePlanner::project_volume(int index) {
    // In the caster's units, and for each of its distance, as depths are less exact far off.
    constexpr double offset = 1.0 / 16;
    constexpr double offset_per_distance = 1.0 / 2048;
    ShadowView& view = lists_.views[slot(index)];
    const Affine to_screen = then(then(affine_of(view.to_eye), to_camera_),
                                  {{lens_.focal_x, 0, 0}, {0, lens_.focal_y, 0}});
    const double distance = length(view.to_eye.offset) / view.to_eye.scale;
    const Shadow& shadow = *view.shadow;
    lintel::project_volume(shadow.cause, shadow.volume, shadow.map.faces,
                           {to_screen, view.reach, offset + offset_per_distance * distance},
                           FacetSetup(lens_.width, lens_.height, 1), view.volume.facets);
    view.volume.sort_into_bins(lens_.width, lens_.height);
}

} // namespace lintel
