// Makes the inspector's field for one key of the schema.
#pragma once

#include "document/fields/field.hpp"
#include "map/schema/schema.hpp"

namespace lintel::edit {

/// The number that an object uses while a key of it is not set.
using ImpliedNumber = std::function<double(const Map&, const void* object)>;

/// The objects that a field shows, all of the type that its key belongs to.
struct FieldObjects {
    std::vector<const void*> shown; ///< At least one.

    /// Visits the same objects in the map that is being edited.
    std::function<void(Map&, FunctionRef<void(void*)>)> each;

    const Schema* schema = nullptr;
    std::string prefix; ///< Put before a key's name, as in "floor.".

    /// By field name. With one, "++8" works on a field that is empty.
    std::map<std::string, ImpliedNumber, std::less<>> implied;
};

/// The names of the key's fields. Most keys have one. A position also has "at.z", and a shape also
/// has "NAME.points". A nested table has none, because it has keys of its own.
std::vector<std::string> field_names(const Schema& schema, const MapKey& key);

/// `name` is one of the key's field_names().
Field make_field(const FieldObjects& objects, const MapKey& key, std::string_view name);

/// Without the backticks that mark code in the manual.
std::string plain_text(std::string_view markdown);

} // namespace lintel::edit
