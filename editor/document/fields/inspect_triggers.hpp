// The inspector's fields for [[trigger]], shown with whatever fires the trigger.
#pragma once

#include "document/fields/field_list.hpp"

namespace lintel::edit {

/// Visits the `fires` of the same objects in the map that is being edited.
using EachFiring = std::function<void(Map&, FunctionRef<void(std::string&)>)>;

/// `name` is the trigger that the selected objects fire, or nothing where they differ.
std::vector<FieldGroup> inspect_firing(const Map& map, const std::string& key,
                                       const std::optional<std::string>& name,
                                       const EachFiring& each, std::string_view help);

/// For sides, sectors or things.
template <class Object>
std::vector<FieldGroup> inspect_firing(const Map& map, const std::string& key,
                                       const FieldList<Object>& list) {
    const std::string& first = list.objects().front()->fires;
    const bool are_alike = std::ranges::all_of(
        list.objects(), [&](const Object* object) { return object->fires == first; });
    return inspect_firing(
        map, key, are_alike ? std::optional(first) : std::nullopt,
        [each = list.each()](Map& edited, FunctionRef<void(std::string&)> visit) {
            each(edited, [&](Object& object) { visit(object.fires); });
        },
        schema_of<Object>().key("fires").help);
}

/// The triggers that nothing in the map fires: they start with the level, or are a game module's.
std::vector<FieldGroup> inspect_loose_triggers(const Map& map);

} // namespace lintel::edit
