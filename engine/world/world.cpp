// The changes that a running world allows.
#include "world/world.hpp"

#include "core/hash.hpp"
#include "world/straight_wall.hpp"

#include <algorithm>
#include <utility>

namespace lintel {
namespace {

/// Part of one end of a shaped portal: that which lies on one side.
struct EndPart {
    Aperture aperture;
    double scale = 1;
    Range xs; ///< In the shape's terms.
};

/// `way` is 1 for the end that is seen from the front, and -1 for the other.
std::vector<EndPart> parts_of_end(const World& world, const std::shared_ptr<const Shape>& shape,
                                  const Mount& mount, double way) {
    const double reach = std::max(-shape->bounds().low.x, shape->bounds().high.x) * mount.scale;
    const std::vector<WallStretch> wall = straight_wall(world, mount, reach);
    std::vector<EndPart> parts;
    for (const WallStretch& stretch : wall) {
        const Side& host = world.side(stretch.side);
        const Mount on_host = stretch.carry(world, mount);
        const double low = &stretch == &wall.front() ? -2 * reach : stretch.along.low;
        const double high = &stretch == &wall.back() ? 2 * reach : stretch.along.high;
        parts.push_back(
            {{shape, on_host.at, normalized(host.a - host.b) * (way * on_host.scale), stretch.side},
             on_host.scale,
             way > 0 ? Range{-high / mount.scale, -low / mount.scale}
                     : Range{low / mount.scale, high / mount.scale}});
    }
    return parts;
}

} // namespace

SectorIndex World::find(SectorId id) const {
    const auto found = sectors_by_id_.find(id);
    return found == sectors_by_id_.end() ? SectorIndex::none : found->second;
}

void World::link(SideIndex from, SideIndex to, double floor_step) {
    const auto threshold_of = [&](const Side& end) {
        return Threshold{end, sector(end.sector).floor.height.at(lerp(end.a, end.b, 0.5))};
    };
    set_portal(
        from, to,
        {portal_transform(threshold_of(side(from)), threshold_of(side(to)), floor_step), false});
    relink_objects_in(side(from).sector);
}

void World::set_portal(SideIndex from, SideIndex to, const Portal& portal) {
    clear_portal(from);
    if (spare_portals_.empty()) {
        spare_portals_.push_back(PortalIndex{count_of(portals_) - 1});
        portals_.emplace_back();
    }
    Side& entry = sides_[slot(from)];
    entry.leads_to = to;
    entry.portal = spare_portals_.back();
    spare_portals_.pop_back();
    portals_[slot(entry.portal) + 1] = portal;
    portals_into_[slot(beyond(entry))].push_back(from);
}

void World::unlink(SideIndex index) {
    clear_portal(index);
    relink_objects_in(side(index).sector);
}

void World::clear_portal(SideIndex index) {
    Side& entry = sides_[slot(index)];
    if (entry.portal != PortalIndex::none) {
        spare_portals_.push_back(entry.portal);
        std::erase(portals_into_[slot(beyond(entry))], index);
    }
    revise(entry.sector);
    entry.portal = PortalIndex::none;
    entry.leads_to = detail(index).opens_to_back ? detail(index).back : SideIndex::none;
}

void World::move(SectorIndex index, double floor_rise, double ceiling_rise) {
    const auto raise = [](Flat& flat, double rise) {
        flat.height.at_origin += rise;
        flat.z += rise;
    };
    for_each_in_group(index, [&](SectorIndex member) {
        const double scale = scale_in_group(member) / scale_in_group(index);
        raise(sectors_[slot(member)].floor, floor_rise * scale);
        raise(sectors_[slot(member)].ceiling, ceiling_rise * scale);
        revise(member);
        for (const Side& side : sides_of(member)) {
            revise(side.is_open() ? beyond(side) : member);
        }
        for (const SideIndex portal : portals_into_[slot(member)]) {
            revise(side(portal).sector);
        }
        std::vector<ObjectIndex> riders;
        for (const SectorLink& link : links_in(member)) {
            const Object& rider = object(link.object);
            if (floor_rise != 0 && rider.rides && rider.place.sector == member &&
                std::ranges::count(riders, link.object) == 0) {
                riders.push_back(link.object);
            }
        }
        for (const ObjectIndex rider : riders) {
            objects_[slot(rider)].place.position.z += floor_rise * scale;
            relink(rider);
        }
    });
}

void World::set_light(SectorIndex index, int light) {
    for_each_in_group(index, [&](SectorIndex member) {
        sectors_[slot(member)].light = std::clamp(light, 0, max_light);
    });
}

void World::copy_floor(SectorIndex index, SectorIndex model) {
    const Flat from = sector(model).floor;
    for_each_in_group(index, [&](SectorIndex member) {
        Flat& floor = sectors_[slot(member)].floor;
        std::tie(floor.material, floor.is_sky, floor.has_parameters, floor.u, floor.v, floor.scroll) =
            std::tie(from.material, from.is_sky, from.has_parameters, from.u, from.v, from.scroll);
        floor.look = mix(floor.look, from.look);
    });
}

bool World::press(SideIndex index, const Materials& materials) {
    bool is_switch = false;
    for (WallTexture& paint : details_[slot(index)].parts) {
        const std::optional<MaterialIndex> pressed = materials[paint.material].animation.pressed;
        if (pressed && !paint.is_left_out && !materials.is_sky(*pressed)) {
            paint.material = *pressed;
            is_switch = true;
        }
    }
    return is_switch;
}

double World::anchor_of(SideIndex index, WallPart part) const {
    const Side& own = side(index);
    const Anchor anchor = detail(index).parts[slot(part)].anchor;
    if (anchor != Anchor::opening || !own.is_open()) {
        return anchor == Anchor::ceiling ? sector(own.sector).ceiling.z
                                         : sector(own.sector).floor.z;
    }
    const Sector& there = sector(beyond(own));
    return portal_of(own).transform.height_back(part == WallPart::upper ? there.ceiling.z
                                                                        : there.floor.z);
}

ApertureIndex World::attach(Aperture aperture) {
    const ApertureIndex index{count_of(apertures_)};
    aperture.next = std::exchange(sides_[slot(aperture.host)].aperture, index);
    apertures_.push_back(std::move(aperture));
    return index;
}

/// Its own side is in no sector's list, and leads out of the far host.
ApertureIndex World::open_end(Aperture aperture, SideIndex host, SideIndex exit,
                              const Transform& transform) {
    if (spare_apertures_.empty()) {
        spare_apertures_.push_back(ApertureIndex{count_of(apertures_)});
        apertures_.push_back({.through = SideIndex{count_of(sides_)}});
        sides_.emplace_back();
        details_.emplace_back();
    }
    const ApertureIndex index = spare_apertures_.back();
    spare_apertures_.pop_back();
    aperture.host = host;
    aperture.through = apertures_[slot(index)].through;
    aperture.next = std::exchange(sides_[slot(host)].aperture, index);

    Side& own = sides_[slot(aperture.through)];
    own.a = aperture.point_at(aperture.shape->bounds().low.x);
    own.b = aperture.point_at(aperture.shape->bounds().high.x);
    if (dot(own.b - own.a, side(host).b - side(host).a) < 0) {
        std::swap(own.a, own.b);
    }
    own.sector = side(host).sector;
    details_[slot(aperture.through)].wall = detail(host).wall;
    details_[slot(aperture.through)].owner = index;
    set_portal(aperture.through, exit, {transform, false});
    apertures_[slot(index)] = std::move(aperture);
    relink_objects_in(own.sector);
    return index;
}

ShapedPortal World::open_portal(const std::shared_ptr<const Shape>& shape, const Mount& a,
                                const Mount& b, bool is_one_way) {
    constexpr double narrowest_slice = 1e-7;
    const Box& box = shape->bounds();
    const std::vector<EndPart> far_parts = parts_of_end(*this, shape, b, -1);
    ShapedPortal portal;
    for (const EndPart& near_part : parts_of_end(*this, shape, a, 1)) {
        for (const EndPart& far_part : far_parts) {
            Aperture near = near_part.aperture;
            Aperture far = far_part.aperture;
            const Range xs{std::max({near_part.xs.low, far_part.xs.low, box.low.x}),
                           std::min({near_part.xs.high, far_part.xs.high, box.high.x})};
            if (xs.low > box.low.x || xs.high < box.high.x) {
                near.sliced_from = far.sliced_from = shape;
                near.shape = far.shape = std::make_shared<Shape>(*shape, xs);
            }
            if (xs.high - xs.low < narrowest_slice || near.shape->layers() == 0) {
                continue;
            }
            Transform transform{
                rotated(normalized(far.right), normalized(Vec2{near.right.x, -near.right.y})),
                far_part.scale / near_part.scale};
            transform.offset = far.origin - transform.vector(near.origin);
            portal.apertures.push_back(open_end(near, near.host, far.host, transform));
            if (!is_one_way) {
                portal.apertures.push_back(open_end(far, far.host, near.host, inverse(transform)));
            }
        }
    }
    return portal;
}

void World::close_portal(const ShapedPortal& portal) {
    for (const ApertureIndex index : portal.apertures) {
        ApertureIndex* link = &sides_[slot(aperture(index).host)].aperture;
        while (*link != index) {
            link = &apertures_[slot(*link)].next;
        }
        *link = aperture(index).next;
        spare_apertures_.push_back(index);
        unlink(aperture(index).through);
    }
}

void World::set_open(DoorIndex index, double open) {
    Door& door = doors_[slot(index)];
    const bool hid = door.hides();
    door.open = std::clamp(open, 0.0, 1.0);
    const DoorModels& models = *door.models;
    const Model& at_rest = door.open == 0 ? models.shut : models.open;
    const bool is_moving = door.open > 0 && door.open < 1;
    Object& leaves = objects_[slot(door.object)];
    leaves.model = ModelPtr(door.models, is_moving ? &models.moving : &at_rest);
    leaves.clip = is_moving ? models.moving.clips.data() : nullptr;
    leaves.clip_time = door.open;
    if (door.hides() != hid) {
        revise(leaves.place.sector);
        revise(leaves.behind);
    }
}

} // namespace lintel
