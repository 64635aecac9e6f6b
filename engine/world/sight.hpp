// Which side of a sector each ray meets first. The renderer, the flood and the trace all rest on
// this ordering, which uses exact side tests and never a distance.
#pragma once

#include "world/shown_flats.hpp"
#include "world/underwater.hpp"
#include "world/world.hpp"

#include <limits>

namespace lintel {

/// The rays between two slopes. A ray's slope is its distance to the right over that ahead.
struct Wedge {
    double left = 0;
    double right = 0;
};

struct SideRun {
    Wedge wedge;
    SideIndex side = SideIndex::none; ///< None where the rays meet nothing.
};

/// A skybox is drawn this many times as large and as far, so that all else lies before it.
constexpr float distant_scale = 1024;

/// Rays on their way across one sector.
struct Beam {
    SectorIndex sector{};
    SideIndex entry = SideIndex::none; ///< The side that they came in by; none from inside.
    Transform eye; ///< From the eye's frame (x ahead, y left, z up) to the sector's.
    Wedge wedge;
    std::uint64_t portal_path = 0;      ///< A hash of the chain of portals that they came through.
    std::uint64_t last_portal_path = 0; ///< Before the last of them.
    int portals = 0;
    bool is_forked = false;   ///< So that other views may share its columns.
    bool starts_view = false; ///< Its portal path has just changed.
    /// The flat that they came in by. `entry` is then the side that they passed over or under.
    std::optional<FlatSide> entry_flat;
    bool is_from_outside = false; ///< It has come into a cutaway by a wall that is hidden.

    /// If the entry was a portal: its segment on the near side, in the eye's frame.
    std::optional<Segment> portal_segment;

    const UnderwaterInterval* underwater = nullptr; ///< If they have met water.

    /// Above 0 for rays that water has reflected. They are then drawn as coming up through it, from
    /// an eye that is this far beneath, in the viewer's units.
    double eye_depth = 0;

    EyeLayer layer = EyeLayer::between;
    bool is_distant = false; ///< It looks into a skybox; see distant_scale.
};

/// The `portal_path` of rays once they have passed a portal.
std::uint64_t extend_portal_path(std::uint64_t portal_path, SideIndex portal);

/// The same for any tier, which may have no portal. The storeys of one portal share a path.
std::uint64_t portal_path_past(const World& world, std::uint64_t portal_path, const Side& tier);

/// Equal for transforms that are alike, but for a rare accident of rounding.
std::uint64_t hash_of(const Transform& transform);

/// The part of the beam's wedge that a facing side covers; empty if none.
Wedge wedge_of(const Segment& side, const Beam& beam);

/// For two sides of one sector that some ray from `eye` meets: whether it meets `first` first.
/// False for the two faces of one wall.
bool comes_first(const Segment& first, const Segment& second, Vec2 eye);

/// Divides the beam's wedge, from left to right, among the nearest sides that face the eye beyond
/// the entry. Sides further than `reach` from the eye, in the sector's units, may be left out.
void find_nearest_sides(const World& world, const Beam& beam, std::vector<SideRun>& runs,
                        double reach = std::numeric_limits<double>::infinity());

/// The rays of `wedge` after they have passed through an open side.
Beam beam_through(const World& world, const Beam& beam, const Side& side, Wedge wedge);

/// Whether the flat is open, and its inner face is toward the beam's eye.
bool can_leave_by(const World& world, const Beam& beam, FlatSide which);

/// Visits the rays of `wedge` after they have passed through an open flat.
/// There is more than one beam only if the far sector has more vertices along the entry.
void for_each_beam_through(const World& world, const Beam& beam, FlatSide which, Wedge wedge,
                           FunctionRef<void(const Beam&)> visit);

} // namespace lintel
