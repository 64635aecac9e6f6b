// Builds doorway and portal shapes. An outline is cut into vertical slabs at each of its corners,
// so that each opening in a slab is a trapezoid.
#include "core/shape.hpp"

#include "core/angle.hpp"

#include "core/ids.hpp"
#include <utility>

namespace lintel {
namespace {

constexpr int arc_steps_in_a_turn = 48;

void add_arc(Outline& outline, Vec2 centre, Vec2 radii, int from_degrees, int steps) {
    for (int step = 0; step < steps; ++step) {
        const Vec2 way = direction_of(from_degrees + step * 360.0 / arc_steps_in_a_turn);
        outline.push_back(centre + Vec2{way.x * radii.x, way.y * radii.y});
    }
}

/// Clips `xs` to where a linear function, given at the two ends of `over`, is not negative.
Range where_not_negative(Range xs, Range over, double at_left, double at_right) {
    constexpr double rounding = 1e-9;
    if (at_left < -rounding && at_right < -rounding) {
        return {};
    }
    if (at_left >= -rounding && at_right >= -rounding) {
        return xs;
    }
    const double zero = over.low + (over.high - over.low) * at_left / (at_left - at_right);
    return at_left < at_right ? Range{std::max(xs.low, zero), xs.high}
                              : Range{xs.low, std::min(xs.high, zero)};
}

/// A convex piece that is being grown from left to right.
struct GrowingPiece {
    Outline bottom;
    Outline top;

    bool extend(Segment low, Segment high) {
        const auto bend = [](const Outline& chain, Vec2 next) {
            return cross(normalized(chain.back() - chain[chain.size() - 2]),
                         normalized(next - chain.back()));
        };
        constexpr double straight = 1e-7;
        if (length(bottom.back() - low.a) > straight || length(top.back() - high.a) > straight ||
            bend(bottom, low.b) < -straight || bend(top, high.b) > straight) {
            return false;
        }
        bottom.resize(bottom.size() - (bend(bottom, low.b) < straight ? 1 : 0));
        top.resize(top.size() - (bend(top, high.b) > -straight ? 1 : 0));
        bottom.push_back(low.b);
        top.push_back(high.b);
        return true;
    }

    [[nodiscard]] Outline outline() const {
        Outline loop = bottom;
        for (std::size_t i = top.size(); i-- > 0;) {
            if (length(top[i] - loop.back()) > 1e-7 && length(top[i] - loop.front()) > 1e-7) {
                loop.push_back(top[i]);
            }
        }
        return loop;
    }
};

} // namespace

Outline outline_named(std::string_view name, Vec2 size) {
    const double half = size.x / 2;
    if (name == "rectangle") {
        return {{-half, 0}, {half, 0}, {half, size.y}, {-half, size.y}};
    }
    if (name == "triangle") {
        return {{-half, 0}, {half, 0}, {0, size.y}};
    }
    Outline outline;
    if (name == "arch") {
        const double rise = std::min(half, size.y / 2);
        outline = {{-half, 0}, {half, 0}};
        add_arc(outline, {0, size.y - rise}, {half, rise}, 0, arc_steps_in_a_turn / 2 + 1);
    } else if (name == "oval" || name == "round") {
        const double least = std::min(size.x, size.y);
        const Vec2 radii = (name == "oval" ? size : Vec2{least, least}) / 2;
        add_arc(outline, {0, radii.y}, radii, -90, arc_steps_in_a_turn);
    }
    return outline;
}

bool is_simple(std::span<const Vec2> outline) {
    const auto edge = [&](std::size_t i) {
        return Segment{outline[i], outline[(i + 1) % outline.size()]};
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (std::size_t j = i + 1; j < outline.size(); ++j) {
            const bool are_neighbours = j == i + 1 || (i == 0 && j + 1 == outline.size());
            if (length(edge(i)) == 0 || length(edge(j)) == 0 ||
                meeting_of(edge(i), edge(j)) !=
                    (are_neighbours ? Meeting::touching : Meeting::apart)) {
                return false;
            }
        }
    }
    return signed_area(outline) != 0;
}

void Shape::add(Slab slab) {
    for (const Gap& gap : slab.gaps) {
        bounds_ = box_around(bounds_, Box{{slab.left, std::min(gap.left.low, gap.right.low)},
                                          {slab.right, std::max(gap.left.high, gap.right.high)}});
    }
    layers_ = std::max(layers_, count_of(slab.gaps));
    slabs_.push_back(std::move(slab));
}

Shape::Shape(std::span<const Vec2> outline) {
    std::vector<double> xs(outline.size());
    std::ranges::transform(outline, xs.begin(), &Vec2::x);
    std::ranges::sort(xs);
    xs.erase(std::unique(xs.begin(), xs.end(), [](double a, double b) { return b - a < 1e-9; }),
             xs.end());
    for (std::size_t i = 1; i < xs.size(); ++i) {
        Slab slab{xs[i - 1], xs[i]};
        const double middle = (slab.left + slab.right) / 2;
        std::vector<Vec2> edges; // Each one's height at the left and at the right.
        for (std::size_t k = 0; k < outline.size(); ++k) {
            const Vec2 a = outline[k];
            const Vec2 b = outline[(k + 1) % outline.size()];
            if ((a.x < middle) != (b.x < middle)) {
                const auto height = [&](double x) { return lerp(a, b, (x - a.x) / (b.x - a.x)).y; };
                edges.push_back({height(slab.left), height(slab.right)});
            }
        }
        std::ranges::sort(edges, std::greater{}, [](Vec2 edge) { return edge.x + edge.y; });
        for (std::size_t k = 1; k < edges.size(); k += 2) {
            slab.gaps.push_back({{edges[k].x, edges[k - 1].x}, {edges[k].y, edges[k - 1].y}});
        }
        add(std::move(slab));
    }
    find_pieces();
}

Shape::Shape(int columns, int rows, Vec2 size, FunctionRef<bool(int, int)> is_open) {
    const auto x_of = [&](int column) { return size.x * column / columns - size.x / 2; };
    const auto y_of = [&](int row) { return size.y * (rows - row) / rows; };
    for (int column = 0; column < columns; ++column) {
        Slab slab{x_of(column), x_of(column + 1)};
        for (int row = 0; row < rows; ++row) {
            const int first = row;
            while (row < rows && is_open(column, row)) {
                ++row;
            }
            if (row > first) {
                const Range heights{y_of(row), y_of(first)};
                slab.gaps.push_back({heights, heights});
            }
        }
        add(std::move(slab));
    }
    find_pieces();
}

Shape::Shape(const Shape& whole, Range xs) {
    for (const Slab& slab : whole.slabs_) {
        Slab part{std::max(slab.left, xs.low), std::min(slab.right, xs.high)};
        if (part.right - part.left < 1e-9) {
            continue;
        }
        for (const Gap& gap : slab.gaps) {
            part.gaps.push_back(
                {slab.heights_at(gap, part.left), slab.heights_at(gap, part.right)});
        }
        add(std::move(part));
    }
    find_pieces();
}

bool Shape::holds(Vec2 p) const {
    bool is_inside = false;
    for_each_gap_at(
        p.x, [&](Range gap) { is_inside = is_inside || (gap.low <= p.y && p.y <= gap.high); });
    return is_inside;
}

Range Shape::widest_for(Range heights) const {
    Range widest;
    Range run{bounds_.low.x, bounds_.low.x};
    for (const Slab& slab : slabs_) {
        const Range across{slab.left, slab.right};
        for (const Gap& gap : slab.gaps) {
            Range open = where_not_negative(across, across, heights.low - gap.left.low,
                                            heights.low - gap.right.low);
            open = where_not_negative(open, across, gap.left.high - heights.high,
                                      gap.right.high - heights.high);
            if (open.low < open.high) {
                run = {open.low == run.high ? run.low : open.low, open.high};
                widest = run.size() > widest.size() ? run : widest;
            }
        }
    }
    return widest;
}

void Shape::find_pieces() {
    std::vector<GrowingPiece> growing;
    std::vector<std::size_t> reached; // The pieces that the last slab had.
    std::vector<std::size_t> reaching;
    for (const Slab& slab : slabs_) {
        for (const Gap& gap : slab.gaps) {
            const Segment low{{slab.left, gap.left.low}, {slab.right, gap.right.low}};
            const Segment high{{slab.left, gap.left.high}, {slab.right, gap.right.high}};
            const auto found = std::ranges::find_if(
                reached, [&](std::size_t i) { return growing[i].extend(low, high); });
            reaching.push_back(found != reached.end() ? *found : growing.size());
            if (found == reached.end()) {
                growing.push_back({{low.a, low.b}, {high.a, high.b}});
            }
        }
        reached = std::exchange(reaching, {});
    }
    pieces_.resize(growing.size());
    std::ranges::transform(growing, pieces_.begin(), &GrowingPiece::outline);
}

} // namespace lintel
