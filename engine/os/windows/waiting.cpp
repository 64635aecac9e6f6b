// Implements os/waiting.hpp for Windows 8 and later.
#include "os/waiting.hpp"

#include "os/windows/system.hpp"

namespace lintel::os {

void wait_for_change(const std::atomic<int>& value, int old) {
    while (value == old) {
        ::WaitOnAddress(const_cast<std::atomic<int>*>(&value), &old, sizeof old, INFINITE);
    }
}

void wake_waiters(std::atomic<int>& value) {
    ::WakeByAddressAll(&value);
}

} // namespace lintel::os
