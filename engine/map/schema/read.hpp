// Reads TOML tables into objects, as their schemas describe. Bad values are reported, and leave
// their members as they were.
#pragma once

#include "core/toml_reader.hpp"
#include "map/schema/schema.hpp"

namespace lintel {

/// False if an identifying key is missing or bad.
bool read_keys(const Schema& schema, TableReader& table, void* object);

/// The same for a value that is a table, or the schema's shorthand for one.
bool read_table(const Schema& schema, const Value& value, void* object);

/// False if the value is missing or bad. It ignores the key's own reader, which may call it.
bool read_value(const MapKey& key, const Value& value, void* object);

} // namespace lintel
