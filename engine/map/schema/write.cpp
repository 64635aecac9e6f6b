// Writes each type of value that a key can have, and whole tables of keys.
#include "map/schema/write.hpp"

#include <algorithm>

namespace lintel {

// Not in the unnamed namespace, where the toml() of a list would not find it.
std::string toml(Wall wall) {
    return fmt::format("[{}, {}]", toml(wall.from), toml(wall.to));
}

namespace {

/// Gives the TOML for a member of any type.
class ValueWriter {
public:
    using Text = std::optional<std::string>;

    explicit ValueWriter(const MapKey& key) : key_(key) {}

    template <class T>
    Text operator()(T* member) const {
        return toml(*member);
    }

    template <class T>
    Text operator()(std::optional<T>* member) const {
        return *member ? (*this)(&**member) : std::nullopt;
    }

    Text operator()(std::monostate /*member*/) const { return std::nullopt; }
    Text operator()(Pixel* color) const { return quote(format_color(*color)); }

    Text operator()(std::vector<std::string>* names) const {
        const bool is_one = key_.form == KeyForm::one_or_list && names->size() == 1;
        return is_one ? toml(names->front()) : toml(*names);
    }

    Text operator()(Goal* goal) const {
        return goal->number ? toml(*goal->number)
                            : quote(goal_reference_names[slot(goal->reference)]);
    }

    Text operator()(ChoiceMember member) const {
        return quote(key_.choices[member.get(member.address)]);
    }

    Text operator()(PositionMember member) const {
        const std::optional<double> z = *member.z;
        return z ? toml(std::vector{member.at->x, member.at->y, *z}) : toml(*member.at);
    }

    Text operator()(ShapeMember member) const {
        return member.outline->empty() ? toml(*member.name) : toml(*member.outline);
    }

    Text operator()(TableMember member) const { return write_table(*key_.table, member.address); }

private:
    const MapKey& key_;
};

/// The defaults that a reader would work out from the keys that are written for the object.
std::shared_ptr<const void> defaults_for(const Schema& schema, const void* object) {
    if (!schema.defaults) {
        return schema.blank;
    }
    const std::shared_ptr<const void> with_no_keys =
        schema.defaults(object, [](std::string_view) { return false; });
    return schema.defaults(object, [&](std::string_view name) {
        return !have_same_value(schema.key(name), object, with_no_keys.get());
    });
}

} // namespace

std::optional<std::string> write_value(const MapKey& key, const void* object) {
    return std::visit(ValueWriter(key), key.member_of(object));
}

Table write_keys(const Schema& schema, const void* object) {
    const std::shared_ptr<const void> defaults = defaults_for(schema, object);
    Table table;
    for (const MapKey& key : schema.keys) {
        if (key.write) {
            table.set_written(key.name, key.write(object));
        } else if (key.need != KeyNeed::optional || !have_same_value(key, object, defaults.get())) {
            table.set_written(key.name, write_value(key, object));
        }
    }
    return table;
}

std::string write_table(const Schema& schema, const void* object) {
    const auto is_implied = [&](const MapKey& key) {
        return key.name == schema.shorthand || have_same_value(key, object, schema.blank.get());
    };
    if (!schema.shorthand.empty() && std::ranges::all_of(schema.keys, is_implied)) {
        return write_value(schema.key(schema.shorthand), object).value_or("");
    }
    return write_keys(schema, object).in_line();
}

bool is_blank(const Schema& schema, const void* object) {
    return std::ranges::all_of(schema.keys, [&](const MapKey& key) {
        return have_same_value(key, object, schema.blank.get());
    });
}

} // namespace lintel
