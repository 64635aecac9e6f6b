// Writes objects as TOML, as their schemas describe.
#pragma once

#include "core/toml_writer.hpp"
#include "map/schema/schema.hpp"

namespace lintel {

/// Leaves out the optional keys that have their defaults.
Table write_keys(const Schema& schema, const void* object);

/// The same as an inline table, or as the schema's shorthand where that says it all.
std::string write_table(const Schema& schema, const void* object);

/// Nothing for an optional member that is empty. It ignores the key's own writer.
std::optional<std::string> write_value(const MapKey& key, const void* object);

/// Whether every key has its initial value.
bool is_blank(const Schema& schema, const void* object);

} // namespace lintel
