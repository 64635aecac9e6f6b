// Diagnostics about input files: notes, warnings and errors.
#pragma once

#include <lintel/export.hpp>

#include <string>

namespace lintel {

enum class Severity {
    note,    ///< Something was repaired or left out, and nothing needs doing.
    warning, ///< The file can be used, but probably not as its author meant.
    error    ///< The file cannot be used.
};

struct Message {
    Severity severity = Severity::error;
    std::string file;
    int line = 0;     ///< Counted from 1, or 0 where the file has no lines.
    std::string text; ///< Names the object and the cause.
};

/// "file:line: error: text", with control characters escaped so that it is safe to print.
LINTEL_API std::string to_string(const Message& message);

} // namespace lintel
