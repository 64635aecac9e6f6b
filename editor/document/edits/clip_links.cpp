// Sorts a clip's doors and portals by whether they lead out of it.
#include "document/edits/clip_links.hpp"

namespace lintel::edit {
namespace {

/// Whether an end is in the clip, or on one of its outer faces.
bool is_in_clip(const Map& clip, SectorId sector) {
    return sector == surrounding_sector || find_sector(clip, sector) != nullptr;
}

/// Keeps the portals that lead out of the clip, or else those that stay inside it.
void keep_portals(Map& clip, bool outward) {
    const auto goes = [&](const auto& portal) {
        return (is_in_clip(clip, portal.a.sector) && is_in_clip(clip, portal.b.sector)) == outward;
    };
    std::erase_if(clip.portals, goes);
    std::erase_if(clip.flat_portals, goes);
    std::erase_if(clip.shaped_portals, goes);
}

/// A door in a portal that leads out belongs to that copy alone.
void keep_doors(Map& clip, bool outward) {
    std::erase_if(clip.doors, [&](const MapDoor& door) {
        const bool leads_out =
            !is_in_clip(clip, door.where.sector) ||
            std::ranges::any_of(clip.portals, [&](const MapPortal& portal) {
                const bool is_on_it = undirected(portal.a.wall) == undirected(door.where.wall) ||
                                      undirected(portal.b.wall) == undirected(door.where.wall);
                return is_on_it &&
                       !(is_in_clip(clip, portal.a.sector) && is_in_clip(clip, portal.b.sector));
            });
        return leads_out != outward;
    });
}

} // namespace

void keep_to_itself(Clip& clip) {
    keep_doors(clip.map, false);
    keep_portals(clip.map, false);
    clip.has_start = false;
}

Clip outward_links_of(Clip clip) {
    keep_doors(clip.map, true);
    keep_portals(clip.map, true);
    clip.map.sides.clear();
    clip.map.decals.clear();
    return clip;
}

} // namespace lintel::edit
