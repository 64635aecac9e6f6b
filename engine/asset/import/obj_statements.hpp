// Splits the text of OBJ and MTL files into statements.
#pragma once

#include "core/function_ref.hpp"

#include <optional>
#include <string>
#include <vector>

namespace lintel {

/// It borrows the text that it was parsed from.
struct ObjStatement {
    std::string keyword;                 ///< In lower case.
    std::string_view rest;               ///< As it is written.
    std::vector<std::string_view> words; ///< Of the rest, up to any comment.
    int line = 0;

    void parse(std::string_view text);
};

/// Lines may end in any system's way, and a backslash at the end joins one to the next.
void for_each_statement(std::string_view text, FunctionRef<void(const ObjStatement&)> visit);

std::optional<double> number_in(std::string_view word);

} // namespace lintel
