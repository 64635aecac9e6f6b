// Changes a running world: joins sides by portals, presses switches and opens doors.
#include "world/world.hpp"

#include "common/limits.hpp"
#include "core/hash.hpp"

#include <algorithm>
#include <utility>

namespace lintel {

World::World(std::shared_ptr<const LevelData> level, WorldState state) : level_(std::move(level)) {
    restore(std::move(state));
}

World::World(const World& other) = default;
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::restore(WorldState state) {
    assert(state.slabs.size() == level_->slabs.size() &&
           state.sectors.size() >= level_->leaders.size());
    assert(state.doors.size() == level_->doors.size());
    const std::uint64_t latest = std::max(state_.revision, state.revision);
    state_ = std::move(state);

    // Revisions never go back, so that whatever was worked out from the replaced state is stale.
    state_.revision = latest + 1;
    for (Sector& sector : state_.sectors) {
        sector.revision = state_.revision;
    }
}

SideDetail& World::own_detail(SideIndex index) {
    int& own = state_.sides[slot(index)].own_detail;
    if (own < 0) {
        own = count_of(state_.own_details);
        state_.own_details.push_back(level_->side_details[slot(index)]);
    }
    return state_.own_details[slot(own)];
}

SectorIndex World::find(SectorId id) const {
    const auto found = level_->sectors_by_id.find(id);
    return found == level_->sectors_by_id.end() ? SectorIndex::none : found->second;
}

void World::connect(SideIndex from, SideIndex to, double floor_step) {
    const auto threshold_of = [&](const Side& end) {
        return Threshold{end, sector(end.sector).floor.height.at(lerp(end.a, end.b, 0.5))};
    };
    connect(from, to,
            portal_transform(threshold_of(side(from)), threshold_of(side(to)), floor_step));
}

void World::connect(SideIndex from, SideIndex to, const Transform& transform) {
    set_portal(from, to, {transform, false});
    relink_objects_in(side(from).sector);
}

void World::set_portal(SideIndex from, SideIndex to, const Portal& portal) {
    assert(portal.transform.scale > 0 && std::isfinite(portal.transform.scale));
    clear_portal(from);
    if (state_.free_portals.empty()) {
        state_.free_portals.push_back(PortalIndex{count_of(state_.portals) - 1});
        state_.portals.emplace_back();
    }
    Side& entry = state_.sides[slot(from)];
    entry.leads_to = to;
    entry.portal = state_.free_portals.back();
    state_.free_portals.pop_back();
    state_.portals[slot(entry.portal) + 1] = portal;
    state_.portals_into[slot(beyond(entry))].push_back(from);
}

void World::disconnect(SideIndex index) {
    clear_portal(index);
    relink_objects_in(side(index).sector);
}

void World::clear_portal(SideIndex index) {
    Side& entry = state_.sides[slot(index)];
    if (entry.portal != PortalIndex::none) {
        state_.free_portals.push_back(entry.portal);
        std::erase(state_.portals_into[slot(beyond(entry))], index);
    }
    revise(entry.sector);
    entry.portal = PortalIndex::none;
    entry.leads_to = detail(index).opens_to_back ? detail(index).back : SideIndex::none;
}

SectorIndex World::beyond(const Flat& flat, FlatSide which) const {
    // A slab that has sunk through a portal's plane leaves a storey there with no height.
    const FlatSide entry = portal_of(flat).is_mirror ? which : opposite(which);
    SectorIndex index = flat.leads_to;
    for (SectorIndex next = index; flat.portal != PortalIndex::none && next != SectorIndex::none &&
                                   sector(next).flat(entry).slab == SlabIndex::none;
         next = entry == FlatSide::floor ? sector(next).above : sector(next).below) {
        index = next;
    }
    return index;
}

void World::for_each_match(const Side& tier, FlatSide which,
                           FunctionRef<void(const Side&)> visit) const {
    const Flat& flat = sector(tier.sector).flat(which);
    const std::span<const Side> far = sides_of(beyond(flat, which));
    const std::size_t number = slot(number_in_sector(index_of(tier)));
    if (flat.matches < 0) {
        return visit(far[number]);
    }
    for (const int match : level_->side_matches[slot(flat.matches)][number]) {
        visit(far[slot(match)]);
    }
}

void World::set_light(SectorIndex index, int light) {
    for_each_in_group(index, [&](SectorIndex member) {
        for_each_storey(member, [&](SectorIndex each) {
            Sector& storey = state_.sectors[slot(each)];
            storey.light = storey.has_own_light ? storey.light : std::clamp(light, 0, max_light);
        });
    });
}

void World::copy_flat(SectorIndex index, SectorIndex model, FlatSide which) {
    const Flat from = outer_flat(model, which);
    const auto look_of = [](auto& flat) {
        return std::tie(flat.material, flat.is_sky, flat.has_parameters, flat.u, flat.v,
                        flat.scroll, flat.clock);
    };
    for_each_in_group(index, [&](SectorIndex member) {
        Flat& flat =
            state_.sectors[slot(which == FlatSide::floor ? member : sector(member).top)].flat(
                which);
        look_of(flat) = look_of(from);
        flat.appearance_hash = mix(flat.appearance_hash, from.appearance_hash);
        restack(member);
    });
}

bool World::press(SideIndex index, const Materials& materials) {
    bool is_switch = false;
    for (std::size_t part = 0; part < wall_part_names.size(); ++part) {
        const WallTexture& texture = detail(index).parts[part];
        const std::optional<MaterialIndex> pressed = materials[texture.material].animation.pressed;
        if (pressed && !texture.is_left_out && !materials.is_sky(*pressed)) {
            set_material(index, static_cast<WallPart>(part), *pressed);
            is_switch = true;
        }
    }
    return is_switch;
}

void World::set_material(SideIndex index, WallPart part, MaterialIndex material) {
    for_each_storey(side(index).sector, [&](SectorIndex storey) {
        for_each_tier(sides_of(storey)[slot(number_in_sector(index))], [&](const Side& tier) {
            own_detail(index_of(tier)).parts[slot(part)].material = material;
        });
    });
}

SlabIndex World::slab_at(const Side& tier, WallPart part) const {
    if (part == WallPart::middle || !tier.is_open() || state_.slabs.empty()) {
        return SlabIndex::none;
    }
    const Sector& there = sector(beyond(tier));
    return (part == WallPart::lower ? there.floor : there.ceiling).slab;
}

WallTexture World::texture_of(SideIndex index, WallPart part) const {
    const WallTexture& own = detail(index).parts[slot(part)];
    const SlabIndex edge_of = slab_at(side(index), part);
    if (edge_of == SlabIndex::none) {
        return own;
    }
    WallTexture edge = level_->slabs[slot(edge_of)].edge;
    edge.offset.x = detail(index).parts[slot(WallPart::lower)].offset.x;
    edge.repeats_per_unit = edge.repeats_per_unit * portal_of(side(index)).transform.scale;
    return edge;
}

double World::anchor_of(SideIndex index, WallPart part) const {
    const Side& own = side(index);
    const Transform& transform = portal_of(own).transform;
    if (const SlabIndex edge_of = slab_at(own, part); edge_of != SlabIndex::none) {
        return transform.height_back(slab(edge_of).top.z);
    }
    const auto heights_of = [&](SectorIndex storey) {
        const auto drawn = [&](FlatSide which) {
            const SectorIndex model = sector(storey).drawn_at(which);
            return outer_flat(model == SectorIndex::none ? storey : model, which).z;
        };
        return SectorHeights{drawn(FlatSide::floor), drawn(FlatSide::ceiling)};
    };
    std::optional<SectorHeights> past;
    if (own.is_open()) {
        const SectorHeights there = heights_of(beyond(own));
        past = {transform.height_back(there.floor), transform.height_back(there.ceiling)};
    }
    return anchor_height(detail(index).parts[slot(part)].anchor, part, heights_of(own.sector),
                         past);
}

ApertureIndex World::attach(Aperture aperture) {
    const ApertureIndex index{count_of(state_.apertures)};
    aperture.next = std::exchange(state_.sides[slot(aperture.host)].aperture, index);
    state_.apertures.push_back(std::move(aperture));
    return index;
}

void World::set_open(DoorIndex index, double open) {
    const bool hid = door_hides(index);
    const double now = door(index).open = std::clamp(open, 0.0, 1.0);
    const DoorDefinition& definition = door_definition(index);
    const bool is_moving = now > 0 && now < 1;
    const ModelIndex at_rest = now == 0 ? definition.shut_model : definition.open_model;
    state_.objects.set_pose(definition.object, is_moving ? definition.moving_model : at_rest,
                            is_moving ? ClipIndex{0} : ClipIndex::none, now);
    if (door_hides(index) != hid) {
        revise(object(definition.object).place.sector);
        revise(object(definition.object).behind);
    }
}

Box World::door_gap(DoorIndex index) const {
    const Box& shut = door_definition(index).clear_when_shut;
    const Box& open = door_definition(index).clear_when_open;
    return {lerp(shut.low, open.low, door(index).open),
            lerp(shut.high, open.high, door(index).open)};
}

double World::clip_time_of(const Object& object) const {
    if (object.is_sprite()) {
        return object.clip_time.value_or(seconds());
    }
    const Clip* const clip = level_->clip_of(object);
    const double lap = clip != nullptr ? clip->seconds : 0;
    return object.clip_time.value_or(lap > 0 ? std::fmod(seconds(), lap) : 0);
}

Posture World::posture_of(const Object& object) const {
    const FadingClip& fading = object.fading;
    const Clip* const earlier = fading.clip == ClipIndex::none
                                    ? nullptr
                                    : &level_->model_of(object).clips[slot(fading.clip)];
    const Clip* const clip = level_->clip_of(object);
    return {clip, clip != nullptr ? clip_time_of(object) : 0, earlier, fading.time, fading.weight};
}

void World::remove_object(ObjectId& id) {
    if (id != ObjectId::none) {
        state_.objects.remove(std::exchange(id, ObjectId::none));
    }
}

void World::relink_objects_in(SectorIndex index) {
    for (const ObjectId id : state_.objects.ids_in(index)) {
        state_.objects.relink(*this, id);
    }
}

} // namespace lintel
