// The typed way to describe keys, as the *_keys.cpp files do:
//
//     key<&MapDoor::handle>("handle", "Handle", "How far the handles stick out.")
//         .within(handle_range)
//         .step(1)
//
// A key's default is its member's initial value.
#pragma once

#include "map/schema/schema.hpp"

namespace lintel {

/// A key of the table that describes an `Object`. MapKey explains each setting.
template <class Object>
class KeyOf {
public:
    KeyOf(std::string_view name, std::string_view label, std::string_view help,
          KeyMember (*member)(void*))
        : key_{.name = name, .label = label, .help = help, .member = member} {}

    KeyOf& within(Range range) { return with(&MapKey::range, range); }
    KeyOf& at_most(std::size_t count) { return with(&MapKey::most, count); }
    KeyOf& step(double step) { return with(&MapKey::step, step); }
    KeyOf& form(KeyForm form) { return with(&MapKey::form, form); }
    KeyOf& name() { return form(KeyForm::name); }
    KeyOf& material(MaterialUse use) { return name().with(&MapKey::material_use, use); }
    KeyOf& one_of(std::span<const std::string_view> names) { return with(&MapKey::choices, names); }
    KeyOf& table(const Schema& schema) { return with(&MapKey::table, &schema); }
    KeyOf& otherwise(std::string_view words) { return with(&MapKey::if_absent, words); }
    KeyOf& always_written() { return with(&MapKey::need, KeyNeed::always_written); }
    KeyOf& required() { return with(&MapKey::need, KeyNeed::required); }
    KeyOf& identifying() { return with(&MapKey::need, KeyNeed::identifying); }
    KeyOf& names_object() { return with(&MapKey::names_object, true); }

    KeyOf& read_by(void (*read)(Object&, const Value&)) {
        return with(&MapKey::read, [read](void* object, const Value& value) {
            read(*static_cast<Object*>(object), value);
        });
    }

    KeyOf& written_by(std::optional<std::string> (*write)(const Object&)) {
        return with(&MapKey::write, [write](const void* object) {
            return write(*static_cast<const Object*>(object));
        });
    }

    [[nodiscard]] const MapKey& built() const { return key_; }

private:
    template <class Setting, class Given>
    KeyOf& with(Setting MapKey::* setting, const Given& value) {
        key_.*setting = value;
        return *this;
    }

    MapKey key_;
};

/// Declared only so that decltype can find the class that a member belongs to.
template <class Object, class Member>
Object owner_of(Member Object::* member);

template <class T>
KeyMember as_key_member(T& member) {
    if constexpr (std::is_constructible_v<KeyMember, T*>) {
        return &member;
    } else if constexpr (std::is_enum_v<T>) {
        return ChoiceMember{
            &member, [](const void* address) { return slot(*static_cast<const T*>(address)); },
            [](void* address, std::size_t i) { *static_cast<T*>(address) = static_cast<T>(i); }};
    } else {
        static_assert(std::is_class_v<T>, "KeyMember lacks this type");
        return TableMember{&member};
    }
}

/// The key for a member, or for a member of a member.
template <auto member, auto... inner>
auto key(std::string_view name, std::string_view label, std::string_view help) {
    using Owner = decltype(owner_of(member));
    KeyOf<Owner> made(name, label, help, [](void* object) {
        return as_key_member(((static_cast<Owner*>(object)->*member).*....*inner));
    });
    using Member = std::remove_cvref_t<decltype(((Owner{}.*member).*....*inner))>;
    if constexpr (std::is_class_v<Member> && !std::is_constructible_v<KeyMember, Member*>) {
        made.table(schema_of<Member>());
    }
    return made;
}

/// A key with no one member. It needs read_by() and written_by().
template <class Object>
KeyOf<Object> custom_key(std::string_view name, std::string_view help) {
    return {name, "", help, [](void*) { return KeyMember{}; }};
}

/// The key for a shape's name and the `outline` that may replace it.
template <auto name_member>
auto shape_key(std::string_view name, std::string_view label, std::string_view help) {
    using Owner = decltype(owner_of(name_member));
    return KeyOf<Owner>(name, label, help, [](void* address) -> KeyMember {
        Owner& object = *static_cast<Owner*>(address);
        return ShapeMember{&(object.*name_member), &object.outline};
    });
}

void read_water(std::optional<WaterSettings>& water, const Value& value);
std::optional<std::string> write_water(const std::optional<WaterSettings>& water);

// The keys of every object that stands at a point.

template <class Point>
KeyOf<Point> sector_key() {
    return key<&Point::sector>("sector", "Sector",
                               "The sector that it is in. Needed only where sectors overlap.")
        .otherwise("From its position");
}

/// `default_height` says where it is without a z.
template <class Point>
KeyOf<Point> position_key(std::string_view default_height, std::string_view help) {
    const auto member = [](void* address) -> KeyMember {
        Point& point = *static_cast<Point*>(address);
        return PositionMember{&point.at, &point.z};
    };
    return KeyOf<Point>("at", "At", help, member).required().otherwise(default_height);
}

template <class Point>
KeyOf<Point> yaw_key(std::string_view help) {
    return key<&Point::yaw>("yaw", "Yaw", help).step(15);
}

template <class Object>
KeyOf<Object> editor_group_key() {
    return key<&Object::editor_group>("editor_group", "Group",
                                      "The name of its group in the editor. The game ignores it.")
        .name();
}

// The keys of a surface's MapDrive.

template <class Surface>
KeyOf<Surface> drive_key() {
    return key<&Surface::drive, &MapDrive::by>(
               "drive", "Driven by",
               "A sector's tag. Scrolling and carrying are then multiplied by how far that "
               "sector's floor and ceiling have risen in all, plus `drive_rest`.")
        .name();
}

template <class Surface>
KeyOf<Surface> drive_mode_key() {
    return key<&Surface::drive, &MapDrive::mode>("drive_mode", "Drives",
                                                 "With `position`, it scrolls only while that "
                                                 "sector moves: one second's worth for each unit.")
        .one_of(drive_mode_names);
}

template <class Surface>
KeyOf<Surface> drive_rest_key() {
    return key<&Surface::drive, &MapDrive::rest>("drive_rest", "At rest",
                                                 "The multiplier before that sector has moved.");
}

/// The key for an object's `water`.
template <class Object>
KeyOf<Object> water_key(std::string_view help) {
    return custom_key<Object>("water", help)
        .table(schema_of<WaterSettings>())
        .read_by([](Object& object, const Value& value) { read_water(object.water, value); })
        .written_by([](const Object& object) { return write_water(object.water); });
}

template <class Object>
struct SchemaOptions {
    std::string_view shorthand;
    Object (*defaults)(const Object& object, HasKey has) = nullptr;
    std::string_view header; ///< If it is not the schema's name.
};

template <class Object>
Schema make_schema(std::string_view name, std::initializer_list<KeyOf<Object>> keys,
                   SchemaOptions<Object> options = {}) {
    Schema schema{.name = name,
                  .header = options.header.empty() ? name : options.header,
                  .blank = std::make_shared<Object>(),
                  .shorthand = options.shorthand};
    for (const KeyOf<Object>& entry : keys) {
        schema.keys.push_back(entry.built());
    }
    if (options.defaults != nullptr) {
        schema.defaults = [defaults = options.defaults](const void* object, HasKey has) {
            return std::make_shared<const Object>(
                defaults(*static_cast<const Object*>(object), has));
        };
    }
    return schema;
}

} // namespace lintel
