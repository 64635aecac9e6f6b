// Reads a Doom map's BSP tree. Lintel renders without one, and uses it only to find the sector that
// Doom would choose at a point where the sidedefs disagree.
#pragma once

#include "doom/doom_map.hpp"

namespace lintel {

class DoomNodes {
public:
    /// Reads Doom's format and ZDoom's extended ones. Absent or broken nodes answer nothing.
    DoomNodes(std::span<const Lump> lumps, const DoomMap& map);

    [[nodiscard]] std::optional<int> sector_at(Vec2 p) const;

private:
    static constexpr std::size_t leaf_bit = std::size_t{1} << 31U;

    struct Node {
        Vec2 start;
        Vec2 along;
        std::array<std::size_t, 2> children{}; ///< Right, then left.
    };

    void read_classic(std::span<const Lump> lumps, const DoomMap& map);
    void read_extended(std::string_view kind, std::string_view data, const DoomMap& map);

    std::vector<Node> nodes_;
    std::vector<int> leaf_sectors_; ///< -1 where unknown.
};

} // namespace lintel
