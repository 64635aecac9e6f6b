// Stores the column windows that water reflects, and finds the gaps between them. Gaps are peeled
// off from the top: each round finds, in every column, the next stretch that is reflected.
#include "visibility/reflections.hpp"

#include <algorithm>

namespace lintel {

void Reflections::add(const Beam& beam, const Window& window, int height) {
    if (is_empty()) {
        top_ = height;
        bottom_ = 0;
    }
    const std::span<int> rows = beams_.add(beam, window);
    for (int i = 0; i < window.count; ++i) {
        const int top = height - window.bottom[i];
        const int bottom = height - window.top[i];
        rows[slot(i)] = top;
        rows[slot(window.count + i)] = bottom;
        top_ = top < bottom ? std::min(top_, top) : top_;
        bottom_ = top < bottom ? std::max(bottom_, bottom) : bottom_;
    }
}

void Reflections::for_each_gap(const Fan& fan, int first, int end,
                               FunctionRef<void(const Window&)> visit) {
    const auto padded = [&](const std::vector<int>& rows, std::vector<int>& own) {
        own.assign(rows.begin() + first, rows.begin() + end + max_lanes);
    };
    padded(fan.top, gap_tops_);
    for (bool has_more = true; has_more; gap_tops_.swap(resumes_)) {
        padded(fan.bottom, gap_bottoms_);
        padded(fan.bottom, resumes_);
        has_more = false;
        for_each([&](const Beam& /*beam*/, const Window& window) {
            for (int i = 0; i < window.count; ++i) {
                const std::size_t column = slot(window.first_column - first + i);
                const int top = std::max(window.top[i], gap_tops_[column]);
                if (top < window.bottom[i] && top < gap_bottoms_[column]) {
                    gap_bottoms_[column] = top;
                    resumes_[column] = window.bottom[i];
                    has_more = true;
                }
            }
        });
        visit({first, end - first, gap_tops_.data(), gap_bottoms_.data()});
    }
}

} // namespace lintel
