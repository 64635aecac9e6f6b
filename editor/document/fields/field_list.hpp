// Makes fields out of members, for any number of objects of one type.
#pragma once

#include "core/text.hpp"
#include "document/fields/codec.hpp"
#include "document/fields/field.hpp"

#include <algorithm>

namespace lintel::edit {

template <class Object>
class FieldList {
public:
    /// Visits the same objects in the map that is being edited.
    using Each = std::function<void(Map&, FunctionRef<void(Object&)>)>;

    /// There must be at least one object.
    FieldList(std::vector<const Object*> objects, Each each)
        : objects_(std::move(objects)), each_(std::move(each)) {}

    /// The same for a part of each object. `reach` takes an object, const or not, to that part.
    template <class Reach>
    auto within(Reach reach) const {
        using Part = std::remove_cvref_t<std::invoke_result_t<Reach, Object&>>;
        std::vector<const Part*> parts;
        parts.reserve(objects_.size());
        for (const Object* const object : objects_) {
            parts.push_back(&std::invoke(reach, *object));
        }
        return FieldList<Part>(
            std::move(parts), [each = each_, reach](Map& map, FunctionRef<void(Part&)> visit) {
                each(map, [&](Object& object) { visit(std::invoke(reach, object)); });
            });
    }

    template <class Value>
    Field& add(std::string label, std::string key, Value Object::* member, Range range = {}) {
        Field& field = start(std::move(label), std::move(key), kind_of(Value{}));
        if constexpr (std::is_convertible_v<Vec2, Value>) {
            add_axis(field, member, &Vec2::x, range);
            add_axis(field, member, &Vec2::y, range);
        } else {
            add_cell(
                field, [member](const Object& object) { return to_text(object.*member); },
                [member, range](const Map&, Object& object, const std::string& text) {
                    read_text(text, object.*member, range);
                });
        }
        return field;
    }

    Field& add_material(std::string label, std::string key, std::string Object::* member,
                        MaterialUse use) {
        Field& field = start(std::move(label), std::move(key), FieldKind::material);
        add_cell(
            field, [member](const Object& object) { return object.*member; },
            [member, use](const Map& map, Object& object, const std::string& text) {
                object.*member = read_material(map, text, use);
            });
        return field;
    }

    /// For a tag or the like, which a file has in lower case. An empty one gives `usual`.
    Field& add_name(std::string label, std::string key, std::string Object::* member,
                    const std::string& usual = {}) {
        Field& field = start(std::move(label), std::move(key), FieldKind::text);
        add_cell(
            field, [member](const Object& object) { return object.*member; },
            [member, usual](const Map&, Object& object, const std::string& text) {
                object.*member = trimmed(text).empty() ? usual : lowercase(trimmed(text));
            });
        return field;
    }

    /// For an enumeration whose values go with `names`, in order.
    template <class Enum>
    Field& add_choice(std::string label, std::string key, Enum Object::* member,
                      std::span<const std::string_view> names) {
        std::vector<Enum> values(names.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<Enum>(i);
        }
        return add_choice(std::move(label), std::move(key), member, names, std::move(values));
    }

    /// `values` go with `names`, in order.
    template <class Value>
    Field& add_choice(std::string label, std::string key, Value Object::* member,
                      std::span<const std::string_view> names, std::vector<Value> values) {
        Field& field = start(std::move(label), std::move(key), FieldKind::choice);
        field.choices = {names.begin(), names.end()};
        add_cell(
            field,
            [&](const Object& object) {
                return field.choices.at(
                    slot(std::ranges::find(values, object.*member) - values.begin()));
            },
            [member, values, choices = field.choices](const Map&, Object& object,
                                                      const std::string& text) {
                object.*member =
                    values.at(slot(std::ranges::find(choices, text) - choices.begin()));
            });
        return field;
    }

    /// Runs on each object after any field that is added from now on has changed it.
    void then(std::function<void(Object&)> amend) {
        each_ = [each = each_, amend = std::move(amend)](Map& map,
                                                         FunctionRef<void(Object&)> visit) {
            each(map, [&](Object& object) {
                visit(object);
                amend(object);
            });
        };
    }

    [[nodiscard]] std::span<const Object* const> objects() const { return objects_; }
    [[nodiscard]] const Each& each() const { return each_; }

    [[nodiscard]] std::vector<Field> fields() && { return std::move(fields_); }

private:
    using Write = std::function<void(const Map&, Object&, const std::string&)>;

    template <class Value>
    static FieldKind kind_of(const Value& /*sample*/) {
        if constexpr (std::is_same_v<Value, bool>) {
            return FieldKind::flag;
        } else if constexpr (std::is_same_v<Value, Pixel> ||
                             std::is_same_v<Value, std::optional<Pixel>>) {
            return FieldKind::color;
        } else {
            return std::ranges::range<Value> || std::is_same_v<Value, Goal> ? FieldKind::text
                                                                            : FieldKind::number;
        }
    }

    Field& start(std::string label, std::string key, FieldKind kind) {
        return fields_.emplace_back(Field{std::move(label), std::move(key), kind});
    }

    void add_cell(Field& field, FunctionRef<std::string(const Object&)> read, Write write) {
        Cell& cell = field.cells.emplace_back();
        cell.text = read(*objects_.front());
        if (std::ranges::any_of(objects_,
                                [&](const Object* object) { return read(*object) != cell.text; })) {
            cell.text.reset();
        }
        cell.set = [each = each_, write = std::move(write)](Map& map, const std::string& text) {
            each(map, [&](Object& object) { write(map, object, text); });
        };
    }

    /// For a pair, or an optional one, which emptying either cell removes.
    template <class Pair>
    void add_axis(Field& field, Pair Object::* member, double Vec2::* axis, Range range) {
        const auto read = [=](const Object& object) {
            const std::optional<Vec2> pair = object.*member;
            return pair ? to_text((*pair).*axis) : "";
        };
        add_cell(field, read, [=](const Map&, Object& object, const std::string& text) {
            if (!std::is_same_v<Pair, Vec2> && trimmed(text).empty()) {
                object.*member = Pair{};
                return;
            }
            Vec2 pair = std::optional<Vec2>(object.*member).value_or(Vec2{});
            read_text(text, pair.*axis, range);
            object.*member = pair;
        });
    }

    std::vector<const Object*> objects_;
    Each each_;
    std::vector<Field> fields_;
};

/// For some of the objects in one of the map's lists. `amend` is given each as it was, and as a
/// field has left it.
template <class Object, class Amend>
FieldList<Object> fields_at(const Map& map, std::vector<Object> Map::* list,
                            std::vector<std::size_t> indices, Amend amend) {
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
            }};
}

} // namespace lintel::edit
