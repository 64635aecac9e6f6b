// Welds and splits lines into an arrangement. Splitting bends a line by a rounding error, which can
// make a new crossing, so it is repeated until nothing changes.
#include "map/arrangement.hpp"

#include "core/hash.hpp"
#include "core/ids.hpp"
#include "core/segment_bvh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace lintel {
namespace {

constexpr int max_rounds = 16;

int shown(int line) {
    return line;
}

std::string shown(Vec2 p) {
    return fmt::format("({:.8g}, {:.8g})", p.x, p.y);
}

class Arranger {
public:
    explicit Arranger(Repairs repairs) : repairs_(repairs) {}

    std::optional<Arrangement> run(std::span<const std::optional<Segment>> lines,
                                   std::span<const Vec2> cuts) && {
        for (int i = 0; i < count_of(lines); ++i) {
            if (const std::optional<Segment>& line = lines[slot(i)]) {
                add_line(i, *line);
            }
        }
        for (int round = 0; round < max_rounds; ++round) {
            if (!find_splits(round == 0 ? cuts : std::span<const Vec2>{})) {
                return std::nullopt;
            }
            if (split_count_ == 0) {
                return std::move(result_);
            }
            apply_splits();
        }
        return std::nullopt;
    }

private:
    template <class... Values>
    void note(fmt::format_string<decltype(shown(Values{}))...> text, Values... values) {
        if (repairs_ == Repairs::list) {
            result_.repairs.push_back(fmt::format(text, shown(values)...));
        }
    }

    static std::uint64_t cell_of(Vec2 p) {
        // Offset so that round coordinates fall well inside one cell.
        const auto cell = [](double v) {
            return static_cast<std::uint64_t>(std::llround(v + 0.123));
        };
        return mix(cell(p.x) << 32U, cell(p.y));
    }

    int vertex_at(Vec2 p) {
        const double d = weld_distance;
        for (const Vec2 corner : {Vec2{-d, -d}, Vec2{d, -d}, Vec2{-d, d}, Vec2{d, d}}) {
            const auto [first, end] = cells_.equal_range(cell_of(p + corner));
            for (auto entry = first; entry != end; ++entry) {
                if (length(result_.vertices[slot(entry->second)] - p) <= d) {
                    return entry->second;
                }
            }
        }
        cells_.emplace(cell_of(p), count_of(result_.vertices));
        result_.vertices.push_back(p);
        return count_of(result_.vertices) - 1;
    }

    void add_line(int line, Segment segment) {
        const int from = vertex_at(segment.a);
        const int to = vertex_at(segment.b);
        if (from == to) {
            note("line {} at {} has no length; dropped it", line, segment.a);
        } else {
            add_edge(from, to, {{line, true}});
        }
    }

    void add_edge(int from, int to, const std::vector<LineUse>& uses) {
        const std::uint64_t key =
            std::uint64_t{slot(std::min(from, to))} << 32U | slot(std::max(from, to));
        const auto [entry, is_new] = edges_by_ends_.emplace(key, result_.edges.size());
        if (is_new) {
            result_.edges.push_back({from, to, uses});
            return;
        }
        ArrangedEdge& edge = result_.edges[entry->second];
        note("lines {} and {} overlap from {} to {}; merged them", edge.uses[0].line, uses[0].line,
             result_.vertices[slot(from)], result_.vertices[slot(to)]);
        for (const LineUse use : uses) {
            edge.uses.push_back({use.line, use.forward == (edge.from == from)});
        }
    }

    bool split(std::size_t edge, int vertex) {
        std::vector<int>& splits = splits_[edge];
        const ArrangedEdge& target = result_.edges[edge];
        if (vertex == target.from || vertex == target.to) {
            return false;
        }
        splits.push_back(vertex);
        ++split_count_;
        return true;
    }

    bool split_at_ends_of(std::size_t edge, const ArrangedEdge& other) {
        const Segment segment = result_.segment_of(result_.edges[edge]);
        bool found = false;
        for (const int vertex : {other.from, other.to}) {
            const Vec2 p = result_.vertices[slot(vertex)];
            if (distance_to(segment, p) > weld_distance / 2) {
                continue;
            }
            if (std::ranges::find(splits_[edge], vertex) != splits_[edge].end()) {
                found = true;
            } else if (split(edge, vertex)) {
                found = true;
                note("line {} ends on line {} at {}; split that there", other.uses[0].line,
                     result_.edges[edge].uses[0].line, p);
            }
        }
        return found;
    }

    void separate(std::size_t i, std::size_t j) {
        const bool i_was_split = split_at_ends_of(i, result_.edges[j]);
        const bool j_was_split = split_at_ends_of(j, result_.edges[i]);
        const Segment a = result_.segment_of(result_.edges[i]);
        const Segment b = result_.segment_of(result_.edges[j]);
        if (i_was_split || j_was_split || meeting_of(a, b) != Meeting::crossing) {
            return;
        }
        const Vec2 p = lerp(a.a, a.b, cross(b.a - a.a, b.b - b.a) / cross(a.b - a.a, b.b - b.a));
        const int vertex = vertex_at(p);
        split(i, vertex);
        split(j, vertex);
        note("lines {} and {} cross at {}; split both there", result_.edges[i].uses[0].line,
             result_.edges[j].uses[0].line, p);
    }

    bool find_splits(std::span<const Vec2> cuts) {
        std::vector<Segment> segments;
        segments.reserve(result_.edges.size());
        for (const ArrangedEdge& edge : result_.edges) {
            segments.push_back(result_.segment_of(edge));
        }
        const SegmentBvh tree(segments);
        splits_.assign(segments.size(), {});
        split_count_ = 0;
        for (std::size_t i = 0; i < segments.size(); ++i) {
            tree.for_each_in(box_around(segments[i], weld_distance), [&](std::size_t j) {
                if (j > i) {
                    separate(i, j);
                }
            });
            if (segments.size() + split_count_ > max_arrangement_edges) {
                return false;
            }
        }
        for (const Vec2 cut : cuts) {
            tree.for_each_in(box_around({cut, cut}, weld_distance), [&](std::size_t edge) {
                if (distance_to(segments[edge], cut) <= weld_distance) {
                    split(edge, vertex_at(cut));
                }
            });
        }
        return true;
    }

    void apply_splits() {
        const std::vector<ArrangedEdge> old = std::exchange(result_.edges, {});
        edges_by_ends_.clear();
        for (std::size_t i = 0; i < old.size(); ++i) {
            const Segment segment = result_.segment_of(old[i]);
            std::vector<int>& stops = splits_[i];
            std::ranges::sort(stops, {}, [&](int vertex) {
                return std::pair(nearest_fraction(segment, result_.vertices[slot(vertex)]), vertex);
            });
            stops.push_back(old[i].to);
            int from = old[i].from;
            for (const int stop : stops) {
                if (stop != from) {
                    add_edge(from, stop, old[i].uses);
                }
                from = stop;
            }
        }
    }

    Repairs repairs_;
    Arrangement result_;
    std::unordered_multimap<std::uint64_t, int> cells_;
    std::unordered_map<std::uint64_t, std::size_t> edges_by_ends_;
    std::vector<std::vector<int>> splits_; ///< By edge, the vertices to split it at.
    std::size_t split_count_ = 0;
};

} // namespace

Segment Arrangement::segment_of(const ArrangedEdge& edge) const {
    return {vertices[slot(edge.from)], vertices[slot(edge.to)]};
}

std::optional<Arrangement> arrange(std::span<const std::optional<Segment>> lines,
                                   std::span<const Vec2> cuts, Repairs repairs) {
    return Arranger(repairs).run(lines, cuts);
}

} // namespace lintel
