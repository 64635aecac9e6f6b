// Keeps the selection and the status line in step with the document.
#include "tools/context.hpp"

#include "core/text.hpp"
#include "document/edits/groups.hpp"
#include "document/fields/codec.hpp"

namespace lintel::edit {

bool EditorContext::accept(const Verdict& verdict) {
    notice = {verdict.value_or(""), verdict.has_value()};
    return !verdict;
}

std::string_view EditorContext::key(Hotkey hotkey) const {
    const auto own = preferences.keys.find(hotkey.id);
    const std::string_view keys = own != preferences.keys.end() ? own->second : hotkey.keys;
    return keys.empty() ? "(no key)" : first_key_of(keys);
}

void EditorContext::choose_material(const std::string& name) {
    material = name;
    pastes_material = true;
    note_recent(preferences.recent_materials, name);
}

void EditorContext::choose_thing(const CatalogEntry& entry) {
    const double yaw = thing.yaw;
    thing = entry.thing.value_or(thing);
    thing.yaw = yaw;
    note_recent(preferences.recent_things, entry.name);
}

void EditorContext::report_losses(const Map& before) {
    const Map& map = plan().map();
    std::string lost;
    const auto note = [&](std::size_t had, std::size_t has, std::string_view noun) {
        if (has < had) {
            lost += (lost.empty() ? "" : " and ") + counted(had - has, noun);
        }
    };
    note(before.portals.size() + before.flat_portals.size(),
         map.portals.size() + map.flat_portals.size(), "portal");
    note(before.slabs.size(), map.slabs.size(), "slab");
    if (!lost.empty()) {
        say(lost + " removed.");
    }
}

bool EditorContext::apply(const std::string& name, Edit edit) {
    const PlanPtr before = document.settled();
    if (!accept(document.apply(name, edit))) {
        return false;
    }
    report_losses(before->map());
    prune();
    return true;
}

bool EditorContext::apply_again(const std::string& name, const Surfaces& target, Edit edit) {
    const Run before{name, target, document.revision()};
    if (!apply(name, edit)) {
        return false;
    }
    if (document.revision() != before.revision) {
        if (run == before) {
            document.fold_last();
        }
        run = {name, target, document.revision()};
    }
    return true;
}

void EditorContext::paint(const Surfaces& targets) {
    const bool has_flats = std::ranges::any_of(targets, std::not_fn(&SurfaceRef::is_side));
    apply("Paint with " + material, [&](Map& map) {
        edit::paint(
            map, targets,
            read_material(map, material, has_flats ? MaterialUse::flat : MaterialUse::wall));
    });
}

void EditorContext::select(Selection chosen) {
    selection = pruned(plan(), std::move(chosen));
    surfaces.clear();
    if (!selection.vertices.empty()) {
        mode = Mode::vertex;
    } else if (!selection.sectors.empty()) {
        mode = Mode::sector;
    } else if (!selection.is_empty()) {
        mode = selection.sides.empty() ? Mode::thing : Mode::wall;
    }
    if (!groups_touched_by(plan(), selection).contains(open_group)) {
        open_group.clear();
    }
}

void EditorContext::select_surfaces(Surfaces chosen) {
    Selection flats;
    Selection walls;
    for (const SurfaceRef& surface : chosen) {
        if (!surface.is_side()) {
            flats.sectors.insert(surface.sector);
        } else {
            walls.sides.insert(surface.side());
        }
    }
    select(flats.is_empty() ? walls : flats);
    surfaces = std::move(chosen);
}

void EditorContext::prune() {
    layers.follow_groups(plan().map());
    selection = pruned(plan(), std::move(selection));
    std::erase_if(selection.sectors, [&](SectorId id) {
        return !layers.offers_group(find_sector(plan().map(), id)->editor_group);
    });
    std::erase_if(selection.things, [&](ObjectRef object) {
        return !layers.offers_group(object.kind->group(plan().map(), object.index));
    });
    std::erase_if(surfaces, [&](const SurfaceRef& surface) { return !exists(plan(), surface); });
}

} // namespace lintel::edit
