// What the other files here share.
#pragma once

#define NOMINMAX 1
#include <windows.h>

#include <filesystem>
#include <system_error>

namespace lintel::os {

/// The cause of the last call's failure, or no error if it succeeded. It compares with std::errc.
inline std::error_code error_unless(bool has_succeeded) {
    const std::error_condition cause =
        std::system_category().default_error_condition(static_cast<int>(::GetLastError()));
    return has_succeeded ? std::error_code{} : std::error_code{cause.value(), cause.category()};
}

inline std::filesystem::path path_in_variable(const wchar_t* name) {
    const wchar_t* const value = ::_wgetenv(name);
    return value != nullptr ? value : L"";
}

} // namespace lintel::os
