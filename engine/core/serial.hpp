// Serial numbers, by which a cache tells one version of something from every other.
#pragma once

#include <atomic>
#include <cstdint>

namespace lintel {

/// Never 0, and never the same twice in one process. No result may depend on its value.
inline std::uint64_t next_serial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace lintel
