// Straight, curved and spiral stairs.
#pragma once

#include "document/edits/basics.hpp"
#include "document/storey_choice.hpp"

namespace lintel::edit {

enum class StairKind : std::uint8_t { straight, curved, spiral };

constexpr Range stair_steps_range{1, 128};
constexpr Range stair_width_range{16, 4096};

/// What the user has asked for. What is not set follows from the place.
struct StairRequest {
    StairKind kind = StairKind::straight;
    Segment line; ///< From the foot to the head. For a spiral, from its middle to the outer end of
                  ///< its foot.
    double width = 96;
    double turn = 90; ///< Degrees to the left. Not for a straight stair.
    std::optional<int> steps;
    std::optional<double> rise; ///< Of the whole stair.
};

struct Stair {
    std::vector<Segment> edges; ///< From left to right. Step i lies between edges i and i + 1.
    int steps_per_lap = 0;      ///< Of a spiral that closes; otherwise all of them.
    bool has_post = false;      ///< The middle of that spiral is solid.
    double base = 0;
    double rise = 0;
    bool is_on_slab = false;

    [[nodiscard]] int steps() const { return count_of(edges) - 1; }
};

/// It starts on the shown storey, and climbs to the floor at its head if there is one. Refuses a
/// line that is too short.
Stair plan_stair(const Plan& plan, const std::string& layer, ShownLevel level,
                 const StairRequest& request);

/// Cuts the steps, with a stairwell through any slab or ceiling that is in the way. Returns them.
std::set<SectorId> build_stair(Map& map, const std::string& layer, const Stair& stair);

} // namespace lintel::edit
