// Walls, their parts, and the ways that doors open.
#pragma once

#include "core/ids.hpp"

#include <array>
#include <compare>
#include <string_view>

namespace lintel {

/// Two vertices. Where the direction matters, the side meant is the one on the left.
struct Wall {
    VertexId from{};
    VertexId to{};

    [[nodiscard]] Wall reversed() const { return {to, from}; }
    friend auto operator<=>(const Wall&, const Wall&) = default;
};

/// The height at which a wall's texture starts.
enum class Anchor { floor, ceiling, opening };
constexpr std::array<std::string_view, 3> anchor_names{"floor", "ceiling", "opening"};

/// A solid side is all middle. An open one has an upper above the opening and a lower below it.
enum class WallPart { upper, middle, lower };
constexpr std::array<std::string_view, 3> wall_part_names{"upper", "middle", "lower"};

enum class DoorActivation { use, approach, trigger };
constexpr std::array<std::string_view, 3> door_activation_names{"use", "approach", "trigger"};

} // namespace lintel
