// Lays out the inspector's fields for any number of objects of one type. The schema says what each
// field is, so a layout only names keys, and a key that it does not name is added by add_rest().
#pragma once

#include "document/fields/codec.hpp"
#include "document/fields/key_fields.hpp"

#include <set>

namespace lintel::edit {

/// The part of FieldList that does not depend on the type of object.
class FieldLayout {
public:
    explicit FieldLayout(FieldObjects objects);
    FieldLayout(const FieldLayout& other);
    FieldLayout& operator=(const FieldLayout& other) = delete;
    ~FieldLayout();

    /// `name` is one of a key's field_names().
    Field& add(std::string_view name);

    /// The same, with another range than the key's own.
    Field& add(std::string_view name, Range range);

    void add_all(std::initializer_list<std::string_view> names);

    /// Adds them if they apply, and otherwise keeps them out of add_rest().
    void add_if(bool applies, std::initializer_list<std::string_view> names);
    void leave_out(std::initializer_list<std::string_view> names) { add_if(false, names); }

    /// Adds every field that has not been named yet, in the schema's order.
    FieldLayout& add_rest();

    /// Returns the fields that were added since the last call.
    [[nodiscard]] std::vector<Field> take();

protected:
    [[nodiscard]] const FieldObjects& untyped() const { return objects_; }

    /// Runs `amend` on each object after a field that is added from now on has changed it.
    void amend_with(std::function<void(void*)> amend);

    void set_implied(std::string name, ImpliedNumber implied);

private:
    [[nodiscard]] const MapKey& key_of(std::string_view name) const;

    FieldObjects objects_;
    std::set<std::string> named_;
    std::vector<Field> fields_;
};

template <class Object>
class FieldList : public FieldLayout {
public:
    /// Visits the same objects in the map that is being edited.
    using Each = std::function<void(Map&, FunctionRef<void(Object&)>)>;

    /// There must be at least one object. `prefix` goes before each field's key, as in "door.".
    FieldList(const std::vector<const Object*>& objects, Each each, std::string prefix,
              const Schema& schema = schema_of<Object>())
        : FieldLayout({{objects.begin(), objects.end()},
                       [each = std::move(each)](Map& map, FunctionRef<void(void*)> visit) {
                           each(map, [&](Object& object) { visit(&object); });
                       },
                       &schema,
                       std::move(prefix)}) {}

    /// The list for a nested table. `reach` takes an object, const or not, to that table.
    template <class Reach>
    auto within(std::string_view name, Reach reach) const {
        using Part = std::remove_cvref_t<std::invoke_result_t<Reach, Object&>>;
        std::vector<const Part*> parts;
        for (const Object* const object : objects()) {
            parts.push_back(&std::invoke(reach, *object));
        }
        return FieldList<Part>(
            parts,
            [each = each(), reach](Map& map, FunctionRef<void(Part&)> visit) {
                each(map, [&](Object& object) { visit(std::invoke(reach, object)); });
            },
            untyped().prefix + std::string(name) + ".");
    }

    /// `number(map, object)` is what the field stands for while it is empty. Call it before add().
    template <class Number>
    void imply(std::string name, Number number) {
        set_implied(std::move(name), [number](const Map& map, const void* object) {
            return number(map, *static_cast<const Object*>(object));
        });
    }

    void then(void (*amend)(Object&)) {
        amend_with([amend](void* object) { amend(*static_cast<Object*>(object)); });
    }

    [[nodiscard]] std::vector<const Object*> objects() const {
        std::vector<const Object*> typed(untyped().shown.size());
        std::ranges::transform(untyped().shown, typed.begin(), [](const void* object) {
            return static_cast<const Object*>(object);
        });
        return typed;
    }

    [[nodiscard]] Each each() const {
        return [each = untyped().each](Map& map, FunctionRef<void(Object&)> visit) {
            each(map, [&](void* object) { visit(*static_cast<Object*>(object)); });
        };
    }
};

/// The field list for some of the objects in one of the map's lists. `amend` receives each object
/// before and after a field changes it.
template <class Object, class Amend>
FieldList<Object> fields_at(const Map& map, std::vector<Object> Map::* list,
                            std::vector<std::size_t> indices, Amend amend,
                            std::string prefix = std::string(schema_of<Object>().name) + ".") {
    std::vector<const Object*> objects(indices.size());
    std::ranges::transform(indices, objects.begin(),
                           [&](std::size_t index) { return &(map.*list)[index]; });
    return {objects,
            [=, indices = std::move(indices)](Map& edited, FunctionRef<void(Object&)> visit) {
                for (const std::size_t index : indices) {
                    if (index < (edited.*list).size()) {
                        const Object old = (edited.*list)[index];
                        visit((edited.*list)[index]);
                        amend(old, (edited.*list)[index]);
                    }
                }
            },
            std::move(prefix)};
}

/// After an edit that changes an object's defaults, such as the choice of a preset: each key that
/// had its old default takes the new one. The keys that were set by hand stay.
void follow_defaults(const Schema& schema, const void* old, void* edited);

void append(std::vector<Field>& fields, std::vector<Field> more);

} // namespace lintel::edit
