// Writes plain data as JSON or as TOML.
#pragma once

#include <lintel/data.hpp>

namespace lintel {

/// An integer if the number is a whole one, so that a script prints 4 and not 4.0.
Data tidy_number(double number);

/// A number that is not finite is null, and a byte that is not UTF-8 is "_".
std::string json_of(const Data& data);

/// One value, with its tables inline. Nil items are left out.
std::string toml_of(const Data& data);

/// A key of a TOML table, in quotes if it needs them.
std::string toml_key(const std::string& name);

} // namespace lintel
