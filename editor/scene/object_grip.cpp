// Applies the gizmo's adjustments to objects. An object is traced to its new position, so it goes
// through a portal as through any opening.
#include "scene/object_grip.hpp"

#include "core/angle.hpp"
#include "core/text.hpp"
#include "document/edits/basics.hpp"
#include "world/walk.hpp"

namespace lintel::edit {
namespace {

struct Arrival {
    SectorIndex sector;
    Vec2 at;
    Transform transform;
};

/// It stops just short of a wall or a mirror.
Arrival walk_to(const World& world, SectorIndex sector, Vec2 from, Vec2 to) {
    constexpr int most_crossings = 4096;
    Walk walk(world, sector, from, to);
    int crossings = 0;
    for (const Side* exit = walk.exit(); exit != nullptr; exit = walk.exit(), ++crossings) {
        if (!exit->is_open() || world.portal_of(*exit).is_mirror || crossings == most_crossings) {
            const double margin = world.sector(sector).scale / length(to - from);
            return {walk.sector(),
                    walk.point_at(
                        std::max(walk.leaves() - margin, (walk.enters() + walk.leaves()) / 2)),
                    walk.transform()};
        }
        walk.cross();
    }
    return {walk.sector(), walk.point_at(1), walk.transform()};
}

/// Objects are scaled alike in every direction, whatever the axis.
void adjust(Map& map, const World& world, ObjectRef ref, const ObjectPose& pose,
            Adjustment adjustment) {
    const bool scales = adjustment.kind == Adjustment::Kind::scale;
    adjustment.axis = scales ? Vec3{} : adjustment.axis;
    const Vec3 wanted = adjustment.affine().point(pose.at);
    const auto [sector, at, transform] =
        walk_to(world, world.find(pose.sector), pose.at.xy(), wanted.xy());
    const Attitude attitude = adjustment.kind == Adjustment::Kind::turn
                                  ? Attitude::of(then(pose.attitude.affine(), adjustment.affine()))
                                  : pose.attitude;

    Placement3d placement_3d = ref.kind->placement_3d(map, ref.index).value_or(Placement3d{});
    if (placement_3d.z || tidy(wanted.z - pose.at.z) != 0) {
        placement_3d.z = tidy(transform.point(wanted).z);
    }
    placement_3d.pitch = tidy(attitude.pitch);
    placement_3d.roll = tidy(attitude.roll);
    placement_3d.size =
        tidy(placement_3d.size * (scales ? adjustment.amount : 1) * transform.scale);
    ref.kind->set_placement_3d(map, ref.index, placement_3d);
    ref.kind->place(map, ref.index,
                    {world.sector(sector).id, tidy(at),
                     attitude.yaw == pose.attitude.yaw && transform == Transform{}
                         ? attitude.yaw
                         : wrap_degrees(tidy(transform.yaw(attitude.yaw)))});
}

} // namespace

void ObjectGrip::take(const Sight& sight, const Transform& to_eye) {
    analysis_ = context_.analysis;
    held_.clear();
    for (const ObjectRef ref : context_.selection.things) {
        if (const std::optional<ObjectPose> pose = object_pose(*analysis_, ref)) {
            const std::vector<Transform> frames = sight.frames_of(ref);
            const Transform own =
                frames.empty() ? to_eye : std::ranges::min(frames, {}, [&](const Transform& frame) {
                    return is_alike(frame, to_eye) ? 0 : length(frame.point(pose->at));
                });
            held_.push_back(
                {ref, *pose,
                 is_alike(own, to_eye) ? Affine{} : affine_of(then(to_eye, inverse(own)))});
        }
    }
}

void ObjectGrip::attempt(const Adjustment& adjustment) {
    kind_ = adjustment.kind;
    const std::optional<World>& world = analysis_->world;
    if (adjustment.is_nothing() || !world) {
        return cancel();
    }
    context_.accept(context_.document.attempt([&](Map& map) {
        for (const Held& held : held_) {
            adjust(map, *world, held.ref, held.pose, adjustment.placed(held.frame));
        }
    }));
}

void ObjectGrip::finish() {
    constexpr std::array verbs{"Move", "Turn", "Scale"};
    context_.document.commit(
        fmt::format("{} {}", verbs[slot(kind_)], counted(held_.size(), "thing")));
    context_.prune();
}

} // namespace lintel::edit
