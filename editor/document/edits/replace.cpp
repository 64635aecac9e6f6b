// Visits each use of a name together with its user, which is all that finding and replacing need.
#include "document/edits/replace.hpp"

#include "map/names.hpp"

namespace lintel::edit {
namespace {

/// What has a name. A trigger or a definition has none of these.
struct NameUser {
    std::optional<SectorId> sector;
    std::optional<SideRef> side;
    std::optional<ObjectRef> object;
};

template <class AnyMap, class Visit>
void for_each_in_list(AnyMap& map, NameKind kind, const Visit& visit) {
    const auto points = [&](auto& list, const ObjectKind& of_kind, NameKind wanted, auto name) {
        for (std::size_t i = 0; kind == wanted && i < list.size(); ++i) {
            visit(list[i].*name, NameUser{list[i].sector, {}, ObjectRef{&of_kind, i}});
        }
    };
    points(map.things, thing_kind(), NameKind::material, &MapThing::material);
    points(map.things, thing_kind(), NameKind::tag, &MapThing::tag);
    points(map.things, thing_kind(), NameKind::trigger, &MapThing::fires);
    points(map.things, thing_kind(), NameKind::key, &MapThing::key);
    points(map.lights, light_kind(), NameKind::material, &MapLight::picture);
    points(map.lights, light_kind(), NameKind::tag, &MapLight::tag);
    points(map.decals, decal_kind(), NameKind::material, &MapDecal::material);
    points(map.emitters, emitter_kind(), NameKind::material, &MapEmitter::picture);
    points(map.emitters, emitter_kind(), NameKind::tag, &MapEmitter::tag);
    points(map.emitters, emitter_kind(), NameKind::sound, &MapEmitter::sound);
    points(map.markers, marker_kind(), NameKind::tag, &MapMarker::name);
    points(map.cameras, camera_kind(), NameKind::tag, &MapCamera::name);
}

template <class AnyMap, class Visit>
void for_each_name_use(AnyMap& map, NameKind kind, const Visit& visit_named) {
    const auto visit = [&](auto& name, const NameUser& user) {
        if (!name.empty()) {
            visit_named(name, user);
        }
    };
    const auto visit_as = [&](NameKind wanted, const NameUser& user, auto&... names) {
        if (kind == wanted) {
            (visit(names, user), ...);
        }
    };
    for (auto& sector : map.sectors) {
        visit_as(NameKind::material, {sector.id}, sector.floor.material, sector.ceiling.material,
                 sector.material);
        visit_as(NameKind::trigger, {sector.id}, sector.fires);
        for (auto& tag : sector.tags) {
            visit_as(NameKind::tag, {sector.id}, tag);
        }
    }
    for (auto& slab : map.slabs) {
        visit_as(NameKind::material, {slab.sector}, slab.top.material, slab.bottom.material,
                 slab.material);
        visit_as(NameKind::trigger, {slab.sector}, slab.fires);
        visit_as(NameKind::tag, {slab.sector}, slab.tag);
    }
    for (auto& side : map.sides) {
        const NameUser user{side.where.sector, side.where};
        visit_as(NameKind::material, user, side.material, side.grate.material,
                 side.parts[0].material, side.parts[1].material, side.parts[2].material);
        visit_as(NameKind::trigger, user, side.fires);
    }
    for (auto& door : map.doors) {
        const NameUser user{door.where.sector, door.where};
        visit_as(NameKind::material, user, door.material, door.trim);
        visit_as(NameKind::tag, user, door.tag);
        visit_as(NameKind::key, user, door.key);
    }
    for (auto& trigger : map.triggers) {
        visit_as(NameKind::trigger, {}, trigger.name);
        visit_as(NameKind::key, {}, trigger.key);
        visit_as(NameKind::sound, {}, trigger.sound);
        if (trigger.action != TriggerAction::exit) {
            visit_as(NameKind::tag, {}, trigger.target);
        }
    }
    for_each_in_list(map, kind, visit);
}

/// `name_of` is const, so things are only looked at.
void for_each_use_of(const Map& map, NameKind kind,
                     FunctionRef<void(const std::string&, const NameUser&)> visit) {
    for_each_name_use(map, kind, visit);
    for (std::size_t i = 0; kind == NameKind::thing && i < map.things.size(); ++i) {
        visit(name_of(map.things[i]), {map.things[i].sector, {}, ObjectRef{&thing_kind(), i}});
    }
}

bool is_within(const NameUser& user, const Selection& within) {
    return within.is_empty() || (user.sector && within.sectors.contains(*user.sector)) ||
           (user.object && within.things.contains(*user.object)) ||
           (user.side && (within.sides.contains(*user.side) ||
                          within.sides.contains({user.side->sector, user.side->wall.reversed()})));
}

} // namespace

const std::string& name_of(const MapThing& thing) {
    if (thing.kind != scenery_kind) {
        return thing.kind;
    }
    static const std::string prism = "prism";
    if (!thing.prism.outline.empty()) {
        return prism;
    }
    return thing.mesh.empty() ? thing.sprite : thing.mesh;
}

std::map<std::string, int> names_in_use(const Map& map, NameKind kind) {
    std::map<std::string, int> names;
    for_each_use_of(map, kind, [&](const std::string& name, const NameUser&) { ++names[name]; });
    return names;
}

Selection users_of(const Plan& plan, NameKind kind, const std::string& name) {
    Selection users;
    for_each_use_of(plan.map(), kind, [&](const std::string& used, const NameUser& user) {
        if (used != name) {
            return;
        }
        if (user.object) {
            users.things.insert(*user.object);
        } else if (user.side) {
            users.sides.insert(*user.side);
        } else if (user.sector) {
            users.sectors.insert(*user.sector);
        }
    });
    return pruned(plan, std::move(users));
}

int replace_name(Map& map, NameKind kind, const std::string& from, const std::string& to,
                 const Selection& within) {
    if (to.empty()) {
        throw Refusal("Give the name to replace it with.");
    }
    int count = 0;
    if (kind == NameKind::material && !within.sides.empty()) {
        // A selected side may show the material only because its sector has it.
        restyle(map, within.sides, [&](MapSide& side) {
            side.material =
                side.material.empty() && sector_in(map, side.where.sector).material == from
                    ? from
                    : side.material;
        });
    }
    for_each_name_use(map, kind, [&](std::string& name, const NameUser& user) {
        if (name == from && is_within(user, within)) {
            if (to == no_material && !user.side) {
                throw Refusal("Only a side can be left out.");
            }
            name = to;
            ++count;
        }
    });
    return count;
}

int replace_things(Map& map, const std::string& from, const MapThing& pattern,
                   const Selection& within) {
    int count = 0;
    for (std::size_t i = 0; i < map.things.size(); ++i) {
        MapThing& thing = map.things[i];
        if (name_of(thing) == from &&
            is_within({thing.sector, {}, ObjectRef{&thing_kind(), i}}, within)) {
            thing.fields = thing.kind == pattern.kind ? thing.fields : pattern.fields;
            std::tie(thing.kind, thing.mesh, thing.sprite, thing.key, thing.animation) = std::tie(
                pattern.kind, pattern.mesh, pattern.sprite, pattern.key, pattern.animation);
            thing.prism = pattern.prism;
            ++count;
        }
    }
    return count;
}

} // namespace lintel::edit
