// Moves the 3D view's camera and renders its frames. Walking uses the game's own player; flying
// sweeps a small hull with the same trace.
#include "views/preview.hpp"

#include "checks/animation.hpp"
#include "core/angle.hpp"
#include "document/storey_choice.hpp"
#include "level/level.hpp"
#include "views/painter.hpp"
#include "world/locate.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

constexpr Hull flying_hull{.radius = 4, .height = 8};
constexpr double longest_frame_seconds = 0.1;

} // namespace

const World* Preview::world() const {
    if (!analysis_) {
        return nullptr;
    }
    const std::optional<World>& world = analysis_->world;
    return world ? &*world : nullptr;
}

void Preview::set_lightmap(const LightmapPtr& lightmap) {
    if (lightmap != lightmap_) {
        lightmap_ = lightmap;
        lighting_.reset();
    }
}

void Preview::reset() {
    analysis_.reset();
    override_world_.reset();
    sight_.clear();
    pointed_.reset();
    has_moved_ = false;
}

std::optional<Pose> Preview::pose() const {
    const Body& body = player_.body;
    if (world() == nullptr) {
        return std::nullopt;
    }
    const Vec2 at = body.feet.position.xy();
    const Clearance room = clearance_at(*world(), body.feet.sector, at);
    const bool is_lowest =
        body.feet.sector == storey_at(*world(), body.feet.sector, at, std::nullopt, player_height);
    return Pose{world()->sector(body.feet.sector).id, at, body.yaw,
                is_lowest ? std::nullopt
                          : std::optional(eye_height_in({room.floor, room.ceiling}))};
}

void Preview::show(AnalysisPtr analysis) {
    const std::optional<Pose> before = pose();
    const double floor_before =
        before ? clearance_at(*world(), player_.body.feet.sector, before->at).floor : 0;
    analysis_ = std::move(analysis);
    override_world_.reset();
    lightmap_.reset();
    lighting_.reset();
    tick_.reset();
    if (world() == nullptr) {
        return;
    }
    if (before && has_moved_) {
        find_footing(*world(), before->sector, floor_before, viewpoint_of(player_).eye.position.z);
        return;
    }
    const Plan& plan = *analysis_->plan;
    const Placement start = start_kind().placement(plan.map(), 0);
    const SectorIndex home = sector_under(plan.topology(), start);
    player_ = spawn_player(*world(), {SectorIndex{0}, start.at, {}, start.yaw});
    find_footing(*world(), plan.sector(home == SectorIndex::none ? SectorIndex{0} : home).id,
                 player_.body.feet.position.z, plan.map().start.z);
    player_.eye_height = player_eye_height;
    has_moved_ = false;
}

/// Keeps the camera inside a sector of a world that may have changed all round it.
void Preview::find_footing(const World& world, SectorId sector, double floor_before,
                           std::optional<double> storey_z) {
    Place& feet = player_.body.feet;
    Vec2 at = feet.position.xy();
    feet.sector = world.find(sector);
    if (feet.sector == SectorIndex::none || !nudged_inside(world, feet.sector, at, {1, 0})) {
        if (const std::vector<SectorIndex> around = sectors_at(world, at); !around.empty()) {
            feet.sector = around.front();
        } else {
            feet.sector = feet.sector == SectorIndex::none ? SectorIndex{0} : feet.sector;
            const Topology& topology = analysis_->plan->topology();
            at = roomiest_point(topology.sides_of(topology.find(world.sector(feet.sector).id)));
        }
    }
    feet.sector = storey_at(world, feet.sector, at, storey_z, player_height);
    const Clearance room = clearance_at(world, feet.sector, at);
    const double eye = player_.eye_height * player_.body.size;
    const double margin = flying_hull.height * player_.body.size;
    const bool was_standing = std::abs(feet.position.z - floor_before) < 1e-6;
    const double z = was_standing && (is_walking_ || !has_moved_) ? room.floor : feet.position.z;
    const double lowest = is_walking_ ? room.floor : room.floor + margin - eye;
    feet.position = with_z(at, std::max(std::min(z, room.ceiling - margin - eye), lowest));
}

bool Preview::stand_at(const Pose& pose) {
    const SectorIndex sector = world() != nullptr ? world()->find(pose.sector) : SectorIndex::none;
    if (sector == SectorIndex::none || !nudged_inside(*world(), sector, pose.at, {1, 0})) {
        return false;
    }
    player_ = spawn_player(
        *world(),
        {storey_at(*world(), sector, pose.at, pose.eye_z, player_height), pose.at, {}, pose.yaw});
    tick_.reset();
    has_moved_ = true;
    return true;
}

void Preview::set_walking(bool is_walking) {
    is_walking_ = is_walking;
    tick_.reset();
    player_.body.velocity = {};
    player_.body.on_ground = false;
    if (const std::optional<Pose> here = pose()) {
        find_footing(*world(), here->sector, max_coordinate, here->eye_z);
    }
}

void Preview::turn(double yaw, double pitch) {
    player_.body.yaw = wrap_degrees(player_.body.yaw + yaw);
    player_.pitch = std::clamp(player_.pitch + pitch, -90.0, 90.0);
    if (tick_) {
        for (Viewpoint* const view : {&tick_->before, &tick_->after}) {
            view->yaw += yaw;
            view->pitch = player_.pitch;
        }
    }
    has_moved_ = true;
}

/// Returns the motion that was actually made. Both are in upright eye space.
Vec3 Preview::fly(const World& world, Vec3 motion, const Hull& hull) {
    constexpr int most_slides = 3;
    Body& body = player_.body;
    const auto frame = [&] { return Transform{direction_of(body.yaw), body.size}; };
    const auto lift = [&] {
        return Vec3{0, 0, (player_.eye_height - hull.height / 2) * body.size};
    };
    Vec3 made;
    for (int slide = 0; slide < most_slides && length(motion) > 0; ++slide) {
        const Trace path = trace(world, {body.feet.sector, body.feet.position + lift()},
                                 frame().vector(motion), hull.scaled(body.size));
        body.size *= path.transform.scale;
        body.yaw = path.transform.yaw(body.yaw);
        body.feet = {path.end.sector, path.end.position - lift()};
        made = made + motion * path.fraction;
        motion = motion * (1 - path.fraction);
        const Vec3 normal = path.hit ? frame().vector_back(path.hit->normal) * body.size : Vec3{};
        motion = path.hit ? motion - normal * dot(motion, normal) : Vec3{};
    }
    return made;
}

/// Takes a camera that is flying against a slab out on its other side, if there is room there.
void Preview::pass_slab(const World& world, FlatSide toward) {
    Place& feet = player_.body.feet;
    const Vec2 at = feet.position.xy();
    const double margin = flying_hull.height * player_.body.size;
    const double eye = player_.eye_height * player_.body.size;
    const Flat& flat = world.sector(feet.sector).flat(toward);
    if (std::abs(flat.height.at(at) - feet.position.z - eye) >
        margin * (0.75 + length(flat.height.slope))) {
        return;
    }
    const auto next = toward == FlatSide::floor ? &Sector::below : &Sector::above;
    for (SectorIndex storey = world.sector(feet.sector).*next; storey != SectorIndex::none;
         storey = world.sector(storey).*next) {
        const Clearance room = clearance_at(world, storey, at);
        if (!world.sector(storey).is_solid && room.height() >= 2 * margin) {
            feet = {storey, with_z(at, (toward == FlatSide::floor ? room.ceiling - margin
                                                                  : room.floor + margin) -
                                           eye)};
            return;
        }
    }
}

Vec3 Preview::slide(Vec3 motion) {
    if (world() == nullptr) {
        return {};
    }
    is_walking_ = false;
    has_moved_ = true;
    tick_.reset();

    // Traces a little too far, and backs off if it hits a wall, to stay clear of the wall.
    constexpr Hull ray{.meets_objects = false};
    const Vec3 margin = length(motion) > 0 ? normalized(motion) * flying_hull.radius : Vec3{};
    const Vec3 made = fly(*world(), motion + margin, ray);
    return made + fly(*world(), margin * -1, ray);
}

Vec3 Preview::orbit(Vec3 pivot, double yaw, double pitch) {
    const double old_pitch = player_.pitch;
    turn(yaw, pitch);
    const Vec3 now = Attitude{-yaw}.affine().vector(pivot);
    const Vec3 wanted = Attitude{0, player_.pitch - old_pitch}.affine().vector(pivot);
    return now - slide(now - wanted);
}

void Preview::look_at(SectorId sector, Vec3 point, Vec3 direction, double distance) {
    if (!stand_at({sector, point.xy(), angle_of(direction.xy()), point.z})) {
        return;
    }
    Body& body = player_.body;
    const Clearance room = clearance_at(*world(), body.feet.sector, point.xy());
    body.size = world()->sector(body.feet.sector).scale;
    player_.eye_height = player_eye_height;
    body.feet.position.z =
        room.fit(point.z - body.size, 2 * body.size) + body.size - player_.eye_height * body.size;
    player_.pitch = angle_of({length(direction.xy()), direction.z});
    slide(direction_of(0, player_.pitch) * (-distance / body.size));
}

void Preview::override_model(ObjectId object, ModelPtr model) {
    const bool is_wanted = model && world() != nullptr;
    if (is_wanted != override_world_.has_value() && analysis_->shown_world) {
        lighting_.reset(); // It follows the animated copy, which the override is not made from.
    }
    if (!is_wanted) {
        return override_world_.reset();
    }
    const auto level = std::make_shared<LevelData>(world()->level());
    Object copy = world()->object(object);
    copy.model = level->add_model(std::move(model));
    copy.clip = ClipIndex::none;
    override_world_.emplace(level, world()->state()).set_object(object, copy);
}

bool Preview::advance(double seconds, const Steering& steering) {
    const Input& input = steering.input;
    const bool is_steered = input.forward != 0 || input.strafe != 0 || steering.rise != 0;
    if (world() == nullptr) {
        return false;
    }
    has_moved_ = has_moved_ || is_steered;
    const double elapsed = std::min(seconds, longest_frame_seconds);
    if (!is_walking_) {
        const Vec2 tilt = direction_of(player_.pitch);
        const double speed = input.run ? 2 * run_speed : walk_speed;
        fly(*world(),
            Vec3{input.forward * tilt.x, -input.strafe, input.forward * tilt.y + steering.rise} *
                (speed * elapsed),
            flying_hull);
        if (steering.rise != 0) {
            pass_slab(*world(), steering.rise > 0 ? FlatSide::ceiling : FlatSide::floor);
        }
        return is_steered;
    }
    ticks_owed_ += elapsed * ticks_per_second;
    while (ticks_owed_ >= 1) {
        ticks_owed_ -= 1;
        tick_ = lintel::advance(*world(), player_, input);
    }
    return is_steered || !tick_ || tick_->before.eye != tick_->after.eye;
}

const World& Preview::shown_world() const {
    return analysis_->shown_world ? *analysis_->shown_world : *world();
}

bool Preview::animate(double seconds) {
    if (!analysis_) {
        return false;
    }
    const Analysis& analysis = *analysis_;
    const MapLogic* const logic = analysis.logic ? &*analysis.logic : nullptr;
    if (logic == nullptr || !analysis.is_animated || override_world_) {
        return false;
    }
    const double ticks_before = std::floor(clock_ * ticks_per_second);
    clock_ += std::min(seconds, longest_frame_seconds);
    animate_world(*analysis_->shown_world, *logic, clock_,
                  static_cast<int>(std::floor(clock_ * ticks_per_second) - ticks_before));
    if (lighting_) {
        lighting_->update(shown_world());
    }
    return true;
}

std::optional<Pose> Preview::place_at(Vec2 pixel) const {
    const std::optional<Vec3> point = world() != nullptr ? sight_.point_at(pixel) : std::nullopt;
    if (!point) {
        return std::nullopt;
    }
    const Viewpoint view = viewpoint_of(player_);
    const Transform frame{direction_of(view.yaw), view.size};
    const Trace path =
        trace(*world(), view.eye, frame.vector(*point * 1.01), Hull{.meets_objects = false});
    const Vec3 away =
        path.hit ? with_z(path.hit->normal.xy(), 0) * player_radius + Vec3{0, 0, path.hit->normal.z}
                 : Vec3{};
    const Place end = trace(*world(), path.end, away, Hull{.meets_objects = false}).end;
    return Pose{world()->sector(end.sector).id, end.position.xy(), view.yaw,
                clearance_at(*world(), end.sector, end.position.xy()).floor};
}

void Preview::light() {
    const Lighting& lighting =
        lighting_.emplace(override_world_ ? *world() : shown_world(), lightmap_);
    const auto is_captured = [](const Material& material) {
        return material.parameters && !material.parameters->capture.empty();
    };
    captured_.reset();
    if (const std::optional<MapLogic>& logic = analysis_->logic;
        logic && std::ranges::any_of(analysis_->materials->all(), is_captured)) {
        capture_at_markers(override_world_ ? *world() : shown_world(), *logic, lighting,
                           captured_.emplace(*analysis_->materials), 1);
    }
}

void Preview::draw(const Canvas& canvas, const Surfaces& selected, std::optional<Vec2> pointer) {
    pointed_.reset();
    if (world() == nullptr) {
        fill_rect(canvas, {0, 0, canvas.width, canvas.height}, colors::background);
        return sight_.clear();
    }
    const Viewpoint view =
        tick_ ? interpolate(*world(), *tick_, ticks_owed_) : viewpoint_of(player_);
    if (!lighting_) {
        light();
    }
    const Scene scene{override_world_ ? *override_world_ : shown_world(),
                      captured_ ? *captured_ : *analysis_->materials,
                      view,
                      {},
                      true,
                      lighting_ ? &*lighting_ : nullptr};
    if (buffer == Buffer::tiles) {
        viewer_.draw(renderer_, scene, {canvas}, buffer);
        return sight_.clear();
    }
    finder_.start(*world(), analysis_->slab_numbers);
    sight_.start(analysis_, lens_for(scene, canvas.width, canvas.height), finder_);
    viewer_.draw(renderer_, scene, {canvas, sight_.depth_buffer()}, buffer, &sight_);
    finder_.highlight(canvas, selected, colors::selected, 0.15);
    sight_.outline_slabs(canvas, selected, colors::selected);
    if (pointer) {
        pointed_ = sight_.slab_at(*pointer);
        pointed_ = pointed_ ? pointed_ : finder_.surface_at(canvas, *pointer);
    }
    if (pointed_ && !selected.contains(*pointed_)) {
        finder_.highlight(canvas, {*pointed_}, colors::hovered, 0);
        sight_.outline_slabs(canvas, {*pointed_}, colors::hovered);
    }
}

} // namespace lintel::edit
