// Beams that are kept, each with a copy of its window, to be swept later.
#pragma once

#include "core/function_ref.hpp"
#include "visibility/sweep.hpp"

#include <vector>

namespace lintel {

/// Reuses its memory.
class DeferredBeams {
public:
    void clear() {
        starts_.clear();
        rows_.clear();
    }

    [[nodiscard]] bool is_empty() const { return starts_.empty(); }

    /// Gives the copy's tops and then its bottoms, which the caller may change until the next call.
    std::span<int> add(const Beam& beam, const Window& window) {
        starts_.push_back({beam, window.first_column, window.count, rows_.size()});
        rows_.insert(rows_.end(), window.top, window.top + window.count);
        rows_.insert(rows_.end(), window.bottom, window.bottom + window.count);
        return std::span(rows_).subspan(starts_.back().rows);
    }

    void for_each(FunctionRef<void(const Beam&, const Window&)> visit) const {
        for (const Start& start : starts_) {
            visit(start.beam, {start.first_column, start.count, &rows_[start.rows],
                               &rows_[start.rows + slot(start.count)]});
        }
    }

private:
    struct Start {
        Beam beam;
        int first_column = 0;
        int count = 0;
        std::size_t rows = 0; ///< Where its tops start. Its bottoms follow.
    };

    std::vector<Start> starts_;
    std::vector<int> rows_;
};

} // namespace lintel
