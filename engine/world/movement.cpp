// Moves floors, ceilings and slabs, and keeps the storeys between them and what rides on them in
// step.
#include "world/world.hpp"

#include <algorithm>

namespace lintel {
namespace {

void raise_flat(Flat& flat, double rise) {
    flat.height.at_origin += rise;
    flat.z += rise;
}

/// A face of a see-through slab. The slab's mesh draws it, so for its storeys it is open.
Flat opening_into(Flat face, SectorIndex storey) {
    face.leads_to = storey;
    return face;
}

} // namespace

/// Slabs may overlap each other, the floor and the ceiling. So a storey's floor is the highest of
/// all that are under it, and its ceiling the lowest of all that are over it.
void World::restack(SectorIndex home) {
    const auto found = level_->stacks.find(home);
    if (found == level_->stacks.end()) {
        return;
    }
    const Stack& stack = found->second;
    const auto height_of = [&](const Flat& flat) { return flat.height.at(stack.middle); };
    const Flat& roof = outer_flat(home, FlatSide::ceiling);
    const auto go_past = [&](Sector* storey, FlatSide which, Flat face) {
        Sector& next =
            state_.sectors[slot(which == FlatSide::floor ? storey->above : storey->below)];
        if (which == FlatSide::floor && !roof.is_sky && height_of(face) > height_of(roof)) {
            face.height = roof.height;
        }
        const Flat& last = storey->flat(which);
        next.flat(which) = (height_of(face) - height_of(last)) * facing_of(which) > 0 ? face : last;
        // Sight goes on through a see-through slab, however thin that is.
        if (face.is_open() && last.is_open() && height_of(face) == height_of(last)) {
            next.flat(which) = face;
        }
        return &next;
    };
    const auto pass_slab = [&](Sector* storey, FlatSide which, SlabIndex index) {
        const Flat& near = which == FlatSide::floor ? slab(index).bottom : slab(index).top;
        const Flat& far = which == FlatSide::floor ? slab(index).top : slab(index).bottom;
        if (level_->slabs[slot(index)].object == ObjectId::none) {
            return go_past(storey, which, far);
        }
        Sector* const inside = go_past(storey, which, opening_into(near, index_of(*storey)));
        return go_past(inside, which, opening_into(far, index_of(*inside)));
    };
    Sector* storey = &state_.sectors[slot(home)];
    for (const SlabIndex index : stack.slabs) {
        storey = pass_slab(storey, FlatSide::floor, index);
    }
    for (std::size_t i = stack.slabs.size(); i-- > 0;) {
        storey = pass_slab(storey, FlatSide::ceiling, stack.slabs[i]);
    }
}

void World::reshape(SectorIndex home, FunctionRef<void()> change) {
    std::vector<std::pair<ObjectId, double>> riders; // With the heights of their floors.
    const auto floor_under = [&](const Object& rider) {
        return sector(rider.place.sector).floor.height.at(rider.place.position.xy());
    };
    for_each_storey(home, [&](SectorIndex storey) {
        for (const ObjectId id : state_.objects.ids_in(storey)) {
            if (const Object& rider = object(id); rider.rides && rider.place.sector == storey) {
                riders.emplace_back(id, floor_under(rider));
            }
        }
    });
    change();
    restack(home);
    std::vector<SectorIndex> changed;
    for_each_storey(home, [&](SectorIndex storey) {
        changed.push_back(storey);
        for (const Side& side : sides_of(storey)) {
            for_each_tier(side, [&](const Side& tier) {
                changed.push_back(tier.is_open() ? beyond(tier) : storey);
            });
        }
        for (const SideIndex portal : state_.portals_into[slot(storey)]) {
            changed.push_back(side(portal).sector);
        }
    });
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    for (const SectorIndex index : changed) {
        revise(index);
        if (sector(home).above != SectorIndex::none) {
            relink_objects_in(index); // Which storeys they reach depends on the heights.
        }
    }
    for (const auto& [id, floor] : riders) {
        Object raised = object(id);
        raised.place.position.z += floor_under(raised) - floor;
        set_object(id, raised);
    }
}

void World::move(SectorIndex index, double floor_rise, double ceiling_rise) {
    for_each_in_group(index, [&](SectorIndex member) {
        const double scale = scale_in_group(member) / scale_in_group(index);
        const auto raise = [&](SectorIndex storey, FlatSide which, double rise) {
            if (can_move(member, which)) {
                Flat& flat = state_.sectors[slot(storey)].flat(which);
                raise_flat(flat, rise);
                if (flat.portal != PortalIndex::none) {
                    state_.portals[slot(flat.portal) + 1] = mirror_at(flat.z);
                }
            }
        };
        reshape(member, [&] {
            raise(member, FlatSide::floor, floor_rise * scale);
            raise(sector(member).top, FlatSide::ceiling, ceiling_rise * scale);
        });
        const auto [first, end] = level_->followers.equal_range(member);
        for (auto follower = first; follower != end; ++follower) {
            move(follower->second, floor_rise * scale, ceiling_rise * scale);
        }
    });
}

void World::move(SlabIndex index, double bottom_rise, double top_rise) {
    const SlabDefinition& definition = level_->slabs[slot(index)];
    Slab& own = state_.slabs[slot(index)];
    reshape(definition.sector, [&] {
        raise_flat(own.bottom, bottom_rise);
        raise_flat(own.top, top_rise);
    });
    if (definition.object != ObjectId::none) {
        Object mesh = object(definition.object);
        mesh.place.position.z += top_rise;
        if (top_rise != bottom_rise && definition.thickness > 0) {
            const double stretch = (own.top.z - own.bottom.z) / definition.thickness;
            mesh.local_transform = Affine{{1, 0, 0}, {0, 1, 0}, {0, 0, std::max(stretch, 1e-3)}};
        }
        set_object(definition.object, mesh);
    }
}

void World::put_back(SectorIndex index, FlatSide which, Vec2 heights) {
    reshape(index, [&] {
        Flat& flat =
            state_.sectors[slot(which == FlatSide::floor ? index : sector(index).top)].flat(which);
        flat.height.at_origin = heights.x;
        flat.z = heights.y;
        if (flat.portal != PortalIndex::none) {
            state_.portals[slot(flat.portal) + 1] = mirror_at(flat.z);
        }
    });
}

void World::put_back(SlabIndex index, Vec2 bottom, Vec2 top) {
    Slab& own = state_.slabs[slot(index)];
    const double bottom_rise = bottom.y - own.bottom.z;
    const double top_rise = top.y - own.top.z;
    move(index, std::abs(top_rise - bottom_rise) < 1e-6 ? top_rise : bottom_rise, top_rise);
    reshape(level_->slabs[slot(index)].sector, [&] {
        std::tie(own.bottom.height.at_origin, own.bottom.z) = std::tie(bottom.x, bottom.y);
        std::tie(own.top.height.at_origin, own.top.z) = std::tie(top.x, top.y);
    });
}

} // namespace lintel
