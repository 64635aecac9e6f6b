// One translation, rotation or scaling, as a gizmo makes it; and Euler angles (Attitude).
#pragma once

#include "core/affine.hpp"

#include <cstdint>

namespace lintel {

struct Adjustment {
    enum class Kind : std::uint8_t { move, turn, scale };

    Kind kind = Kind::move;
    Vec3 about;
    Vec3 axis;         ///< For a move, the whole offset. For a scaling, zero means uniform.
    double amount = 0; ///< Right-handed degrees, or a factor.

    friend bool operator==(const Adjustment&, const Adjustment&) = default;

    [[nodiscard]] Affine affine() const;

    /// The same adjustment in another frame. `frame` must be a similarity transform.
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

    /// The Euler angles of a pure rotation. Pointing straight up or down, roll is 0.
    static Attitude of(const Affine& turn);
};

} // namespace lintel
