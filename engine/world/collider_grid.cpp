// Keeps each collider in the cell that has its centre.
#include "world/collider_grid.hpp"

#include <cassert>
#include <utility>

namespace lintel {
namespace {

Collider& entry_for(std::vector<Collider>& list, const Collider& wanted) {
    const auto found = std::ranges::find_if(list, [&](const Collider& other) {
        return other.serial == wanted.serial && other.link == wanted.link;
    });
    assert(found != list.end());
    return *found;
}

} // namespace

void ColliderGrid::make_cells(const Box& bounds) {
    constexpr double most_cells = 1 << 16U;
    constexpr double most_in_a_row = 4096;
    std::vector<Collider> colliders = std::exchange(loose_, {});
    const auto typical = colliders.end() - 1 - std::ssize(colliders) / 8;
    std::ranges::nth_element(colliders, typical, {}, &Collider::radius);
    const Vec2 size = bounds.high - bounds.low;
    side_ = std::max({3 * typical->radius, std::sqrt(size.x * size.y / most_cells),
                      std::max(size.x, size.y) / most_in_a_row});
    per_side_ = 1 / side_;
    corner_ = bounds.low;
    columns_ = static_cast<int>(size.x * per_side_) + 1;
    rows_ = static_cast<int>(size.y * per_side_) + 1;
    cells_.resize(slot(columns_) * slot(rows_));
    for (const Collider& collider : colliders) {
        list_for(collider).push_back(collider);
    }
}

std::vector<Collider>& ColliderGrid::list_for(const Collider& collider) {
    return cells_.empty() || collider.radius > side_ / 2
               ? loose_
               : cells_[slot(row_at(collider.centre.y) * columns_ + column_at(collider.centre.x))];
}

void ColliderGrid::add(const Collider& collider) {
    list_for(collider).push_back(collider);
    ++count_;
}

void ColliderGrid::remove(const Collider& collider) {
    std::vector<Collider>& list = list_for(collider);
    entry_for(list, collider) = list.back();
    list.pop_back();
    --count_;
}

void ColliderGrid::move(const Collider& from, const Collider& to) {
    if (std::vector<Collider>& list = list_for(from); &list == &list_for(to)) {
        entry_for(list, from) = to;
    } else {
        remove(from);
        add(to);
    }
}

std::vector<Collider> ColliderGrid::all() const {
    std::vector<Collider> colliders = loose_;
    for (const std::vector<Collider>& cell : cells_) {
        colliders.insert(colliders.end(), cell.begin(), cell.end());
    }
    return colliders;
}

} // namespace lintel
