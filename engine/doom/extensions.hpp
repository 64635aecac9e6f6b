// What ZDoom's and Eternity's formats add to a map for its slopes, 3D floors and sector portals.
#pragma once

#include "doom/doom_map.hpp"

namespace lintel {

struct VertexHeight {
    Vec2 at;
    FlatSide flat{};
    double z = 0;
};

/// The UDMF keys about the portal in one flat.
struct FlatPortalKeys {
    int id = 0; ///< Of a Portal_Define; negative for its way back.
    bool is_disabled = false;
    bool blocks = false;
};

/// The numbers of sectors, lines or things, in order, by each tag that they have.
class TagIndex {
public:
    void add(int tag, int number);
    [[nodiscard]] std::span<const int> with(int tag) const;

private:
    std::map<int, std::vector<int>> numbers_;
};

struct DoomExtensions {
    TagIndex sectors;
    TagIndex lines;
    TagIndex things;
    std::vector<VertexHeight> vertex_heights;
    std::map<std::pair<int, FlatSide>, FlatPortalKeys> flat_portals; ///< By sector.
    std::map<int, int> wall_portals;                      ///< The id of a Portal_Define, by line.
    std::map<int, std::array<int, 5>> portal_definitions; ///< ExtraData's arguments, by line.

    /// Lines whose lower or upper wall shows the portal in that flat of the sector behind.
    std::vector<std::pair<int, FlatSide>> edge_portals;
};

/// For a map that has been read from the binary formats.
void index_tags(const DoomMap& map, DoomExtensions& extensions);

inline DoomFlat& flat_of(DoomSector& sector, FlatSide which) {
    return which == FlatSide::floor ? sector.floor : sector.ceiling;
}

} // namespace lintel
