// Measures the memory that a cache holds.
#pragma once

#include <cstddef>

namespace lintel {

template <class... Vectors>
std::size_t bytes_of(const Vectors&... vectors) {
    return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

} // namespace lintel
