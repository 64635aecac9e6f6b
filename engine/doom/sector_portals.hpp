// Finds the portals in a Doom map's floors and ceilings, in ZDoom's and Eternity's forms.
#pragma once

#include "core/transform.hpp"
#include "doom/extensions.hpp"
#include "doom/layout.hpp"
#include "doom/line_portals.hpp"

namespace lintel {

/// One way.
struct SectorPortal {
    Transform transform; ///< From where it is seen to what it shows.
    bool is_linked = false;
    bool is_passable = false;
    int alpha = 0; ///< Of the flat's own picture, over the view.
};

/// By sector and flat.
using SectorPortals = std::map<std::pair<int, FlatSide>, SectorPortal>;

/// Whether the line's special helps to make a kind of portal that Lintel has.
bool is_sector_portal_line(const DoomMap& map, const Linedef& line);

/// A flat that shows the view from the camera in another sector.
struct SkyboxPortal {
    int shown = 0;
    FlatSide flat{};
    int tag = 0;     ///< Of the sectors whose flats show it,
    int sector = -1; ///< or else the one.
};

std::vector<SkyboxPortal> find_skybox_portals(const DoomMap& map, const DoomExtensions& extensions);

/// Those that are put on walls join `line_portals`. Each that cannot be made gets a warning.
SectorPortals find_sector_portals(const DoomMap& map, const DoomExtensions& extensions,
                                  const Layout& layout, std::vector<LinePortal>& line_portals,
                                  const Report& report);

} // namespace lintel
