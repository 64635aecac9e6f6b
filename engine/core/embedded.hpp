// The files that are compiled into the engine, so that it runs wherever it is copied.
#pragma once

#include <span>
#include <string_view>

namespace lintel {

struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

/// DejaVu Sans, and then its bold face.
std::span<const EmbeddedFile> embedded_fonts();

/// By their paths under maps/scripts.
std::span<const EmbeddedFile> embedded_scripts();

} // namespace lintel
