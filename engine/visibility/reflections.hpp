// The rays of some columns that water reflects, kept for a sweep of their own. That sweep has the
// mirrored fan, so its picture is upside down.
#pragma once

#include "core/function_ref.hpp"
#include "visibility/sweep.hpp"

#include <vector>

namespace lintel {

/// Reuses its memory.
class Reflections {
public:
    void clear();

    /// `height` is the picture's.
    void add(const Beam& beam, const Window& window, int height);

    [[nodiscard]] bool is_empty() const { return starts_.empty(); }

    /// The rows of the mirrored fan that the reflections lie between.
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int bottom() const { return bottom_; }

    void for_each(FunctionRef<void(const Beam&, const Window&)> visit) const;

    /// Visits the parts of the mirrored fan's columns [first, end) that no reflection covers.
    void for_each_gap(const Fan& fan, int first, int end, FunctionRef<void(const Window&)> visit);

private:
    struct Start {
        Beam beam;
        int first_column = 0;
        int count = 0;
        std::size_t rows = 0; ///< Where its tops start. Its bottoms follow.
    };

    std::vector<Start> starts_;
    std::vector<int> rows_;
    int top_ = 0;
    int bottom_ = 0;
    std::vector<int> gap_tops_;
    std::vector<int> gap_bottoms_;
    std::vector<int> resumes_;
};

} // namespace lintel
