// Brings a linked copy up to date by taking it out and pasting the changed one in its place. It
// keeps its own names, and its portals to the rest of the map.
#include "document/linked_groups.hpp"

#include "core/text.hpp"
#include "document/edits/border.hpp"
#include "document/edits/clip_links.hpp"
#include "document/edits/draw.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/own_names.hpp"
#include "document/edits/paste.hpp"
#include "document/outcome.hpp"

#include <ranges>

namespace lintel::edit {
namespace {

Clip shared_part_of(const Plan& plan, const std::string& group, OuterFaces faces) {
    Clip clip = copy_selection(plan, members_of(plan, group), faces);
    keep_to_itself(clip);
    return clip;
}

/// All that a change to the group could be a change to.
Map content_of(const Plan& plan, const std::string& group) {
    Map content = shared_part_of(plan, group, OuterFaces::as_they_are).map;
    static_cast<MapSettings&>(content) = {};
    content.editor_groups.clear();
    return content;
}

/// Alike for two copies that are alike, wherever they are and whatever they are welded to.
std::multiset<std::string> summary_of(const Map& content) {
    std::multiset<std::string> summary;
    double base = max_coordinate;
    for (const MapSector& sector : content.sectors) {
        base = std::min(base, sector.floor.z);
    }
    for (const MapSector& sector : content.sectors) {
        summary.insert(fmt::format("{} {} {}", tidy(sector.floor.z - base), sector.floor.material,
                                   sector.material));
    }
    for (const MapThing& thing : content.things) {
        summary.insert(
            fmt::format("{} {} {} {}", thing.kind, thing.mesh, thing.sprite, thing.material));
    }
    summary.insert(fmt::format("{} {} {}", content.lights.size(), content.doors.size(),
                               content.triggers.size()));
    return summary;
}

/// The groups that the edit can have changed.
std::set<std::string> groups_near(const Plan& plan, const std::set<SectorId>& touched) {
    std::set<std::string> names;
    for (const SectorId id : touched) {
        const SectorIndex index = plan.topology().find(id);
        if (index == SectorIndex::none) {
            continue;
        }
        names.insert(plan.sector(index).editor_group);
        for (const TopologySide& side : plan.topology().sides_of(index)) {
            if (const SideIndex back = plan.back(plan.index_of(side)); back != SideIndex::none) {
                names.insert(plan.sector(plan.side(back).sector).editor_group);
            }
        }
    }
    for (const auto [kind, index] : objects_in(plan.map())) {
        if (!kind->group(plan.map(), index).empty() &&
            touched.contains(kind->placement(plan.map(), index).sector.value_or(SectorId{}))) {
            names.emplace(kind->group(plan.map(), index));
        }
    }
    return names;
}

class CopyUpdater {
public:
    CopyUpdater(PlanPtr plan, MapEditorGroup copy)
        : plan_(std::move(plan)), copy_(std::move(copy)), members_(members_of(*plan_, copy_.name)),
          old_(copy_selection(*plan_, members_)) {
        const Map& map = plan_->map();
        for (const ObjectRef object : objects_in(map)) {
            const bool is_sun =
                object.kind == &light_kind() && map.lights[object.index].kind == LightKind::sun;
            const bool is_outer_decal =
                object.kind == &decal_kind() &&
                std::ranges::count(old_.map.decals, map.decals[object.index].at, &MapDecal::at) > 0;
            if (object.kind != &start_kind() && object.kind != &portal_end_kind() && !is_sun &&
                (members_.things.contains(object) || stands_in(*plan_, object, members_.sectors) ||
                 is_outer_decal)) {
                doomed_.insert(object);
            }
        }
    }

    PlanPtr run(Clip fresh, const Motion& motion) {
        const PlanPtr emptied = cleaned_up(*plan_, [&](Map& map) { take_out(map); });
        const PlanPtr filled = cleaned_up(*emptied, [&](Map& map) { fill_holes(map); });
        return cleaned_up(*filled, [&](Map& map) {
            const std::vector<ObjectRef> survivors = objects_in(map);
            put_in(map, std::move(fresh), motion);
            map.start = plan_->map().start;
            restore_order(map, survivors);
        });
    }

private:
    void take_out(Map& map) const {
        for (const ObjectRef object : std::views::reverse(doomed_)) {
            object.kind->remove(map, object.index);
        }
        std::erase_if(map.shaped_portals, [&](const MapShapedPortal& portal) {
            return std::ranges::any_of(old_.map.shaped_portals, [&](const MapShapedPortal& own) {
                return own.a.at == portal.a.at && own.b.at == portal.b.at;
            });
        });
        std::erase_if(map.triggers, [&](const MapTrigger& trigger) {
            return std::ranges::count(old_.map.triggers, trigger) > 0;
        });
        reset_outer_faces(map, *plan_, members_.sectors);
        std::erase_if(map.sectors, [&](const MapSector& sector) {
            return members_.sectors.contains(sector.id);
        });
    }

    /// Gives the ground back to the sector that was all round it, in case the new copy is smaller.
    void fill_holes(Map& map) const {
        for (MapSector& sector : map.sectors) {
            std::erase_if(sector.holes, [&](const Loop& hole) {
                return std::ranges::all_of(
                    hole, [&](VertexId id) { return old_.map.vertices.contains(id); });
            });
        }
    }

    void put_in(Map& map, Clip fresh, const Motion& motion) const {
        const std::string layer =
            old_.map.sectors.empty() ? layer_of_objects() : old_.map.sectors.front().layer;
        give_own_names(fresh.map, map, copy_.name, own_names_in(old_.map));
        for_each_membership(fresh.map, [&](std::string& group) { group = copy_.name; });
        fresh.map.editor_groups.clear();
        Pasted pasted = paste(map, std::move(fresh),
                              {.layer = layer,
                               .motion = motion,
                               .level = old_.ground,
                               .host = old_.host,
                               .keeps_names = true});
        const std::vector<MapEditorGroup>& order = plan_->map().editor_groups;
        map.editor_groups = order;

        const Topology topology(map);
        std::map<SectorId, SectorId> successors;
        for (const MapSector& sector : old_.map.sectors) {
            const SectorIndex now = sector_on_layer(map, topology, layer,
                                                    roomiest_point(trace_sides(old_.map, sector)));
            if (now != SectorIndex::none) {
                successors[sector.id] = map.sectors[slot(now)].id;
            }
        }
        join_border(map, outward_links_of(old_), successors, pasted);
        if (pasted.left_out.contains("portal")) {
            throw Refusal(
                fmt::format("That would leave a portal of {} with no place. Disconnect it first.",
                            quote(copy_.name)));
        }
    }

    [[nodiscard]] std::string layer_of_objects() const {
        const ObjectRef first = *members_.things.begin();
        const SectorIndex sector =
            sector_under(plan_->topology(), first.kind->placement(plan_->map(), first.index));
        return sector == SectorIndex::none ? "" : plan_->sector(sector).layer;
    }

    /// Selections know objects by their positions, so the new ones take the places of the old.
    void restore_order(Map& map, std::span<const ObjectRef> survivors) const {
        for_each_object_kind([&](auto list, const ObjectKind& kind) {
            auto& objects = map.*list;
            auto next = std::ranges::count(survivors, &kind, &ObjectRef::kind);
            for (const ObjectRef old : doomed_) {
                if (old.kind == &kind && next < std::ssize(objects) && old.index <= slot(next)) {
                    std::rotate(objects.begin() + static_cast<std::ptrdiff_t>(old.index),
                                objects.begin() + next, objects.begin() + next + 1);
                    ++next;
                }
            }
        });
    }

    PlanPtr plan_;
    MapEditorGroup copy_;
    Selection members_;
    Clip old_;
    std::set<ObjectRef> doomed_;
};

/// By link, the groups whose content has changed.
std::map<std::string, std::vector<std::string>>
changed_copies(const Plan& before, const Plan& after, const std::set<std::string>& suspects) {
    std::map<std::string, std::vector<std::string>> changed;
    for (const MapEditorGroup& old : before.map().editor_groups) {
        const MapEditorGroup* const now = find_group(after.map(), old.name);
        const bool is_guarded = old.locked || old.hidden;
        const bool has_stayed_linked = now != nullptr && !old.link.empty() &&
                                       now->link == old.link && frame_of(*now) == frame_of(old);
        const bool is_renamed = now == nullptr && std::ranges::count(after.map().editor_groups,
                                                                     frame_of(old), frame_of) > 0;
        if (!suspects.contains(old.name) || is_renamed || !(is_guarded || has_stayed_linked) ||
            content_of(before, old.name) == content_of(after, old.name)) {
            continue;
        }
        if (is_guarded) {
            throw Refusal(fmt::format("That would change the group {}, which is {}.",
                                      quote(old.name), old.locked ? "locked" : "hidden"));
        }
        changed[old.link].push_back(old.name);
    }
    return changed;
}

} // namespace

PlanPtr with_groups_following(const Plan& before, PlanPtr after, const std::set<SectorId>& touched,
                              bool has_changed_triggers) {
    std::set<std::string> suspects = groups_near(before, touched);
    suspects.merge(groups_near(*after, touched));
    for (const MapEditorGroup& group :
         has_changed_triggers ? before.map().editor_groups : std::vector<MapEditorGroup>{}) {
        suspects.insert(group.name);
    }
    for (const auto& [link, names] : changed_copies(before, *after, suspects)) {
        for (const std::string& other : std::span(names).subspan(1)) {
            if (summary_of(content_of(*after, other)) !=
                summary_of(content_of(*after, names.front()))) {
                throw Refusal(
                    fmt::format("That would change {} and {} differently, and they are linked.",
                                quote(names.front()), quote(other)));
            }
        }
        const Motion source = frame_of(*find_group(after->map(), names.front()));
        const Clip fresh = shared_part_of(*after, names.front(), OuterFaces::pinned);
        for (const MapEditorGroup& copy : std::vector(after->map().editor_groups)) {
            if (copy.link == link && std::ranges::count(names, copy.name) == 0 &&
                find_group(after->map(), copy.name) != nullptr) {
                after = CopyUpdater(after, copy).run(fresh, source.inverse().then(frame_of(copy)));
            }
        }
    }
    return after;
}

} // namespace lintel::edit
