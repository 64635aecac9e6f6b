// The shape of a doorway or of a portal in a wall: x runs to the right of its middle, and y up from
// its base. It is stored as vertical slabs, because visibility queries one column at a time.
#pragma once

#include "core/box.hpp"
#include "core/function_ref.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace lintel {

using Outline = std::vector<Vec2>;

constexpr std::array<std::string_view, 5> outline_names{"rectangle", "arch", "round", "oval",
                                                        "triangle"};

/// Counter-clockwise, and as large as fits in `size`. Empty for a name that is not above.
Outline outline_named(std::string_view name, Vec2 size);

/// Whether it has an area, and no two of its edges meet but neighbours at their ends.
bool is_simple(std::span<const Vec2> outline);

class Shape {
public:
    /// Where a slab is open: the heights at its left and at its right.
    struct Gap {
        Range left;
        Range right;
    };

    Shape() = default;

    /// The outline must be simple.
    explicit Shape(std::span<const Vec2> outline);

    /// From a grid that covers `size`, with row 0 at the top.
    Shape(int columns, int rows, Vec2 size, FunctionRef<bool(int x, int y)> is_open);

    /// The part of `whole` between two upright lines.
    Shape(const Shape& whole, Range xs);

    [[nodiscard]] const Box& bounds() const { return bounds_; }

    /// The most gaps that one upright line goes through.
    [[nodiscard]] int layers() const { return layers_; }

    /// From the top down.
    template <class Visit>
    void for_each_gap_at(double x, const Visit& visit) const {
        const auto slab = std::ranges::upper_bound(slabs_, x, {}, &Slab::right);
        if (slab != slabs_.end() && slab->left <= x) {
            for (const Gap& gap : slab->gaps) {
                visit(slab->heights_at(gap, x));
            }
        }
    }

    [[nodiscard]] bool holds(Vec2 p) const;

    /// The widest stretch of x over which all of `heights` is open; empty if there is none.
    [[nodiscard]] Range widest_for(Range heights) const;

    /// Counter-clockwise. They do not overlap, and together they are the shape.
    [[nodiscard]] std::span<const Outline> convex_pieces() const { return pieces_; }

private:
    struct Slab {
        double left = 0;
        double right = 0;
        std::vector<Gap> gaps;

        [[nodiscard]] Range heights_at(const Gap& gap, double x) const {
            const double t = (x - left) / (right - left);
            return {gap.left.low + (gap.right.low - gap.left.low) * t,
                    gap.left.high + (gap.right.high - gap.left.high) * t};
        }
    };

    void add(Slab slab);
    void find_pieces();

    std::vector<Slab> slabs_;
    std::vector<Outline> pieces_;
    Box bounds_ = empty_box;
    int layers_ = 0;
};

} // namespace lintel
