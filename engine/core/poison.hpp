// Fills scratch memory with noise, so that a read of a stale value shows in the result.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace lintel {

/// Each buffer is a contiguous range of plain values.
template <class... Buffers>
void poison(std::uint64_t seed, Buffers&... buffers) {
    const auto fill = [&](std::span<std::byte> bytes) {
        for (std::size_t at = 0; at < bytes.size(); at += sizeof seed) {
            seed = seed * 6364136223846793005U + 1442695040888963407U;
            std::memcpy(&bytes[at], &seed, std::min(sizeof seed, bytes.size() - at));
        }
    };
    (fill(std::as_writable_bytes(std::span(buffers))), ...);
}

} // namespace lintel
