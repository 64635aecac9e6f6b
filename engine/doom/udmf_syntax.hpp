// The syntax of UDMF: `key = value;` assignments, and named blocks of them.
#pragma once

#include "core/function_ref.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

struct UdmfField {
    std::string key; ///< In lower case.
    std::string text;
    std::optional<double> number; ///< Also 1 and 0 for true and false.
};

struct UdmfBlock {
    std::string name; ///< In lower case; empty for an assignment outside any block.
    std::vector<UdmfField> fields;
    int line = 0;
};

struct UdmfError {
    int line = 0;
    std::string cause;
};

/// Returns false to stop parsing.
using UdmfVisitor = FunctionRef<bool(const UdmfBlock&)>;

/// Calls `visit` for each block in order, up to the first error.
std::optional<UdmfError> parse_udmf(std::string_view text, UdmfVisitor visit);

} // namespace lintel
