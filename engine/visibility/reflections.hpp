// The rays of some columns that water reflects, kept for a sweep of their own. That sweep has the
// mirrored fan, so its picture is upside down.
#pragma once

#include "visibility/deferred_beams.hpp"

#include <vector>

namespace lintel {

/// Reuses its memory.
class Reflections {
public:
    void clear() { beams_.clear(); }

    /// `height` is the picture's.
    void add(const Beam& beam, const Window& window, int height);

    [[nodiscard]] bool is_empty() const { return beams_.is_empty(); }

    /// The rows of the mirrored fan that the reflections lie between.
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int bottom() const { return bottom_; }

    void for_each(FunctionRef<void(const Beam&, const Window&)> visit) const {
        beams_.for_each(visit);
    }

    /// Visits the parts of the mirrored fan's columns [first, end) that no reflection covers.
    void for_each_gap(const Fan& fan, int first, int end, FunctionRef<void(const Window&)> visit);

private:
    DeferredBeams beams_;
    int top_ = 0;
    int bottom_ = 0;
    std::vector<int> gap_tops_;
    std::vector<int> gap_bottoms_;
    std::vector<int> resumes_;
};

} // namespace lintel
