// Puts a thread to sleep until an atomic number changes.
#pragma once

#include <atomic>

namespace lintel::os {

#ifdef _WIN32 // MinGW's own waits on atomics can miss a notification, and then never end.
void wait_for_change(const std::atomic<int>& value, int old);
void wake_waiters(std::atomic<int>& value);
#else
inline void wait_for_change(const std::atomic<int>& value, int old) {
    value.wait(old);
}

inline void wake_waiters(std::atomic<int>& value) {
    value.notify_all();
}
#endif

} // namespace lintel::os
