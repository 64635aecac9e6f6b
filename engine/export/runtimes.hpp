// The programs that play an exported game on each system.
#pragma once

#include "export/parcel.hpp"

#include <array>
#include <cstdint>

namespace lintel {

enum class ExportTarget : std::uint8_t { source, gnu_linux, windows, web };
constexpr std::array<std::string_view, 4> export_target_names{"source", "linux", "windows", "web"};

/// With its licences. Nothing if it has not been built.
std::optional<Parcel> runtime_for(ExportTarget target, const Report& report);

/// The runtime's page, with the title as text.
std::string with_title(std::string page, std::string_view title);

} // namespace lintel
