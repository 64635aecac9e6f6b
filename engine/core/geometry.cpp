// Exact 2D predicates, by floating-point expansions: a value is held as a sum of doubles that do
// not overlap, so the sign of the largest is the sign of the whole.
#include "core/geometry.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

class ExactSum {
public:
    void add_product(double a, double b) {
        const auto [a_high, a_low] = halves(a);
        const auto [b_high, b_low] = halves(b);
        const double product = a * b;
        add(a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low);
        add(product);
    }

    [[nodiscard]] int sign() const {
        if (count_ == 0) {
            return 0;
        }
        return parts_[count_ - 1] > 0 ? 1 : -1;
    }

private:
    /// Two numbers of at most 26 bits whose sum is the value, so their products are exact.
    static std::array<double, 2> halves(double value) {
        const double spread = value * (0x1p27 + 1);
        const double high = spread - (spread - value);
        return {high, value - high};
    }

    void add(double value) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            const double sum = value + parts_[i];
            const double taken = sum - value;
            const double lost = (value - (sum - taken)) + (parts_[i] - taken);
            if (lost != 0) {
                parts_[kept++] = lost;
            }
            value = sum;
        }
        if (value != 0) {
            parts_[kept++] = value;
        }
        count_ = kept;
    }

    std::array<double, 12> parts_{};
    std::size_t count_ = 0;
};

Meeting collinear_meeting(Segment first, Segment second) {
    const bool by_x = first.a.x != first.b.x;
    const auto range = [by_x](Segment s) {
        return by_x ? std::minmax({s.a.x, s.b.x}) : std::minmax({s.a.y, s.b.y});
    };
    const double low = std::max(range(first).first, range(second).first);
    const double high = std::min(range(first).second, range(second).second);
    if (low == high) {
        return Meeting::touching;
    }
    return low < high ? Meeting::overlapping : Meeting::apart;
}

} // namespace

int exact_side_of(Vec2 a, Vec2 b, Vec2 p) {
    if ((a.x == b.x && b.x == p.x) || (a.y == b.y && b.y == p.y)) {
        return 0;
    }
    ExactSum sum;
    for (const Segment edge : {Segment{a, b}, Segment{b, p}, Segment{p, a}}) {
        sum.add_product(edge.a.x, edge.b.y);
        sum.add_product(-edge.a.y, edge.b.x);
    }
    return sum.sign();
}

Meeting meeting_of(Segment first, Segment second) {
    const int a = side_of(first.a, first.b, second.a);
    const int b = side_of(first.a, first.b, second.b);
    if (a == 0 && b == 0) {
        return collinear_meeting(first, second);
    }
    const int other = side_of(second.a, second.b, first.a) * side_of(second.a, second.b, first.b);
    if (a * b > 0 || other > 0) {
        return Meeting::apart;
    }
    return a * b < 0 && other < 0 ? Meeting::crossing : Meeting::touching;
}

double nearest_fraction(Segment segment, Vec2 p) {
    const Vec2 along = segment.b - segment.a;
    const double square = dot(along, along);
    return square > 0 ? std::clamp(dot(p - segment.a, along) / square, 0.0, 1.0) : 0;
}

int winding_contribution(Segment segment, Vec2 p) {
    const bool starts_below = segment.a.y <= p.y;
    if (starts_below == (segment.b.y <= p.y)) {
        return 0;
    }
    const int rising = starts_below ? 1 : -1;
    return side_of(segment.a, segment.b, p) == rising ? rising : 0;
}

double signed_area(std::span<const Vec2> loop) {
    double twice = 0;
    for (std::size_t i = 2; i < loop.size(); ++i) {
        twice += cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
    }
    return twice / 2;
}

} // namespace lintel
