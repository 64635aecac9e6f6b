// One move, turn or scaling in space, as a gizmo makes it.
#pragma once

#include "core/affine.hpp"

#include <cstdint>

namespace lintel {

struct Adjustment {
    enum class Kind : std::uint8_t { move, turn, scale };

    Kind kind = Kind::move;
    Vec3 about;
    Vec3 axis;         ///< For a move, all of it. For a scaling, zero means every way.
    double amount = 0; ///< Right-handed degrees, or a factor.

    friend bool operator==(const Adjustment&, const Adjustment&) = default;

    [[nodiscard]] Affine affine() const;

    /// The same, after a change of coordinates that keeps shapes.
    [[nodiscard]] Adjustment placed(const Affine& frame) const;

    [[nodiscard]] bool is_nothing() const {
        return kind == Kind::move ? axis == Vec3{} : amount == (kind == Kind::scale ? 1 : 0);
    }
};

/// In degrees: rolled about x, its left side going up; then pitched up; then turned.
struct Attitude {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    [[nodiscard]] Affine affine() const;

    /// Of a turn without a stretch. Straight up or down, it has no roll.
    static Attitude of(const Affine& turn);
};

} // namespace lintel
