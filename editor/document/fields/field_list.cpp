// Keeps track of which of a schema's fields a layout has placed.
#include "document/fields/field_list.hpp"

#include <utility>

namespace lintel::edit {

FieldLayout::FieldLayout(FieldObjects objects) : objects_(std::move(objects)) {}
FieldLayout::FieldLayout(const FieldLayout& other) = default;
FieldLayout::~FieldLayout() = default;

Field& FieldLayout::add(std::string_view name) {
    return add(name, key_of(name).range);
}

Field& FieldLayout::add(std::string_view name, Range range) {
    MapKey key = key_of(name);
    key.range = range;
    named_.emplace(name);
    return fields_.emplace_back(make_field(objects_, key, name));
}

void FieldLayout::add_all(std::initializer_list<std::string_view> names) {
    add_if(true, names);
}

void FieldLayout::add_if(bool applies, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (applies) {
            add(name);
        } else {
            named_.emplace(name);
        }
    }
}

FieldLayout& FieldLayout::add_rest() {
    for (const MapKey& key : objects_.schema->keys) {
        for (const std::string& name : field_names(*objects_.schema, key)) {
            if (!named_.contains(name)) {
                add(name);
            }
        }
    }
    return *this;
}

std::vector<Field> FieldLayout::take() {
    return std::exchange(fields_, {});
}

void FieldLayout::amend_with(std::function<void(void*)> amend) {
    objects_.each = [each = objects_.each,
                     amend = std::move(amend)](Map& map, FunctionRef<void(void*)> visit) {
        each(map, [&](void* object) {
            visit(object);
            amend(object);
        });
    };
}

void FieldLayout::set_implied(std::string name, ImpliedNumber implied) {
    objects_.implied[std::move(name)] = std::move(implied);
}

const MapKey& FieldLayout::key_of(std::string_view name) const {
    return objects_.schema->key(name.substr(0, name.find('.')));
}

void follow_defaults(const Schema& schema, const void* old, void* edited) {
    const auto has_no_key = [](std::string_view /*name*/) { return false; };
    const std::shared_ptr<const void> before = schema.defaults(old, has_no_key);
    const std::shared_ptr<const void> after = schema.defaults(edited, has_no_key);
    for (const MapKey& key : schema.keys) {
        if (have_same_value(key, edited, before.get())) {
            copy_value(key, after.get(), edited);
        }
    }
}

void append(std::vector<Field>& fields, std::vector<Field> more) {
    std::ranges::move(more, std::back_inserter(fields));
}

} // namespace lintel::edit
