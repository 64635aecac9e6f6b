// Tells which of the things in a frame are seen only because portals form a loop. Those repeats are
// drawn within budgets, the nearest first. Nothing else is ever dropped.
#pragma once

#include "core/transform.hpp"

#include <algorithm>
#include <span>

namespace lintel {

/// One thing as seen in one view.
struct SeenImage {
    std::uint64_t subject = 0;        ///< Equal for all views of the thing.
    const Transform* frame = nullptr; ///< Alike for views that put it in the same place.
    int portals = 0;
    double distance = 0;
    std::size_t item = 0; ///< The caller's number for it, which must not depend on the threads.
    bool is_repeat = false;
};

/// Sorts the images, nearest first. Where a thing has more than few_images, all but its nearest
/// image are marked as repeats.
void find_repeats(std::span<SeenImage> seen);

/// What one part of a frame may spend on repeats.
class RepeatBudget {
public:
    explicit RepeatBudget(std::size_t units = 0) : left_(units) {}

    /// Once something has been refused, so is all that lies beyond it.
    [[nodiscard]] bool take(std::size_t units) {
        const bool has_room = units <= left_;
        left_ = has_room ? left_ - units : 0;
        refused_ += has_room ? 0 : 1;
        return has_room;
    }

    [[nodiscard]] int refused() const { return refused_; }

private:
    std::size_t left_;
    int refused_ = 0;
};

/// A budget of which each light receiver may take only a fraction of what is left. So lighting
/// thins out with distance, and does not stop at a line.
class SharedBudget {
public:
    void renew(std::size_t units) { left_ = units; }

    void next_allowance() {
        constexpr std::size_t fractions = 64;
        allowed_ = left_ / fractions;
    }

    /// What the current receiver may still spend.
    [[nodiscard]] std::size_t allowed() const { return allowed_; }

    /// Work that is not a repeat takes nothing from the budget. It does use up the receiver's
    /// allowance, so that a room gets no more light than its images do.
    void spend(std::size_t units, bool is_repeat = true) {
        allowed_ -= std::min(allowed_, units);
        left_ -= is_repeat ? std::min(left_, units) : 0;
    }

private:
    std::size_t left_ = 0;
    std::size_t allowed_ = 0;
};

} // namespace lintel
