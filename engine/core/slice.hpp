// An index range into a vector. Unlike a span, it stays valid while the vector grows.
#pragma once

#include <span>
#include <vector>

namespace lintel {

struct Slice {
    std::size_t first = 0;
    std::size_t count = 0;

    template <class Item>
    [[nodiscard]] std::span<const Item> of(const std::vector<Item>& list) const {
        return std::span(list).subspan(first, count);
    }
};

} // namespace lintel
