// Changes to an input that are likely to leave it readable, so that they reach past the parser.
#pragma once

#include "core/function_ref.hpp"
#include "core/hash.hpp"
#include "fuzz/targets.hpp"

namespace lintel::fuzz {

/// A change that knows nothing of the format.
using Scramble = FunctionRef<void(std::string&)>;

void mutate(std::string& input, Grain grain, Random& random, Scramble scramble);

/// Puts a piece of `other` into `input`: a line or a paragraph of text, or else bytes.
void splice(std::string& input, std::string_view other, Grain grain, Random& random);

} // namespace lintel::fuzz
