// The manual's table for a schema.
#pragma once

#include "map/schema/schema.hpp"

namespace lintel::test {

/// In Markdown, with a row for each key.
std::string key_table(const Schema& schema);

} // namespace lintel::test
