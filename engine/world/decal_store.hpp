// Stores decal pieces by the wall or flat that they lie on.
#pragma once

#include "common/walls.hpp"
#include "core/linear.hpp"

#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

namespace lintel {

/// The limit on temporary decals, those made during play. One more evicts the oldest.
constexpr std::size_t max_temporary_decals = 2048;

/// A floor, a ceiling, or one part of a side.
enum class SurfaceId : std::uint64_t {};

inline SurfaceId flat_id(SectorIndex sector, bool is_ceiling) {
    return SurfaceId{slot(sector) * 8 + (is_ceiling ? 4 : 3)};
}

inline SurfaceId wall_id(SideIndex side, WallPart part) {
    return SurfaceId{slot(side) * 8 + slot(part)};
}

/// The index of the side or the sector; and the WallPart, or else 3 for a floor and 4 for a
/// ceiling.
inline std::pair<int, int> parts_of(SurfaceId surface) {
    return {static_cast<int>(slot(surface) / 8), static_cast<int>(slot(surface) % 8)};
}

/// The part of a decal on one surface. Its heights are relative to the flat's `z` or the wall's
/// anchor, so it moves with them.
struct DecalPiece {
    SurfaceId surface{};
    MaterialIndex material{};
    Vec3 centre;
    Vec3 right; ///< From the centre to the middle of that edge.
    Vec3 down;
    Linear kept{{}, 1}; ///< It shows where this is above zero: past the fold that it came round.
};

class DecalStore {
public:
    [[nodiscard]] bool is_empty() const { return by_surface_.empty(); }

    /// The oldest first.
    [[nodiscard]] std::span<const DecalPiece> on(SurfaceId surface) const {
        const auto found = by_surface_.find(surface);
        return found == by_surface_.end() ? std::span<const DecalPiece>{} : found->second.all;
    }

    /// Adds the pieces of one decal. All permanent decals (`lasts`) must be added before any other.
    void add(std::span<const DecalPiece> decals, bool lasts);

    /// The pieces of each temporary decal, from the oldest.
    [[nodiscard]] std::vector<std::vector<DecalPiece>> temporary() const;

    /// Positions in the map's list of the decals that a loop of portals left incomplete.
    std::vector<std::size_t> over_budget;

private:
    struct Layers {
        std::vector<DecalPiece> all;
        std::size_t lasting = 0;
    };

    std::unordered_map<SurfaceId, Layers> by_surface_;
    std::deque<std::vector<SurfaceId>> temporary_;
};

} // namespace lintel
