// Keeps the selection and the status line in step with the document.
#include "tools/context.hpp"

#include "core/text.hpp"
#include "document/fields/codec.hpp"

namespace lintel::edit {

bool EditorContext::accept(const Verdict& verdict) {
    notice = {verdict.value_or(""), verdict.has_value()};
    return !verdict;
}

bool EditorContext::apply(const std::string& name, Edit edit) {
    const std::size_t portals = document.settled()->map().portals.size();
    if (!accept(document.apply(name, edit))) {
        return false;
    }
    if (const std::size_t left = plan().map().portals.size(); left < portals) {
        say(counted(portals - left, "portal") + " removed.");
    }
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
    const bool has_flats = std::ranges::any_of(targets, &SurfaceRef::is_flat);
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
    } else if (!selection.sides.empty()) {
        mode = Mode::wall;
    } else if (!selection.is_empty()) {
        mode = selection.sectors.empty() ? Mode::thing : Mode::sector;
    }
}

void EditorContext::select_surfaces(Surfaces chosen) {
    Selection flats;
    Selection walls;
    for (const SurfaceRef& surface : chosen) {
        if (surface.is_flat()) {
            flats.sectors.insert(surface.sector);
        } else {
            walls.sides.insert(surface.side());
        }
    }
    select(flats.is_empty() ? walls : flats);
    surfaces = std::move(chosen);
}

void EditorContext::prune() {
    selection = pruned(plan(), std::move(selection));
    std::erase_if(surfaces, [&](const SurfaceRef& surface) { return !exists(plan(), surface); });
}

} // namespace lintel::edit
