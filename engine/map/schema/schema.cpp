// Looks up schemas and keys, and compares and copies the values of keys.
#include "map/schema/schema.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace lintel {
namespace {

// Each gives references to all that a member holds.

template <class T>
std::tuple<T&> parts_of(T* member) {
    return {*member};
}

auto parts_of(PositionMember member) {
    return std::tie(*member.at, *member.z);
}

auto parts_of(ShapeMember member) {
    return std::tie(*member.name, *member.outline);
}

std::tuple<> parts_of(std::monostate /*member*/) {
    return {};
}

void add_with_nested(const Schema& schema, std::vector<const Schema*>& schemas) {
    if (std::ranges::find(schemas, &schema) != schemas.end()) {
        return;
    }
    schemas.push_back(&schema);
    for (const MapKey& key : schema.keys) {
        if (key.table != nullptr) {
            add_with_nested(*key.table, schemas);
        }
    }
}

} // namespace

const MapKey& Schema::key(std::string_view key_name) const {
    return keys.at(slot(std::ranges::find(keys, key_name, &MapKey::name) - keys.begin()));
}

std::vector<const Schema*> all_schemas() {
    std::vector<const Schema*> schemas{&schema_of<MapSettings>(), &schema_of<MapStart>(),
                                       &schema_of<MapSky>(),      &schema_of<BakeSettings>(),
                                       &schema_of<MapMaterial>(), &schema_of<MapModel>(),
                                       &schema_of<MapSprite>()};
    const Map empty;
    for_each_object_list(empty, [&]<class Object>(const std::vector<Object>&) {
        add_with_nested(schema_of<Object>(), schemas);
    });
    return schemas;
}

bool have_same_value(const MapKey& key, const void* a, const void* b) {
    const auto compare = [&]<class Member>(Member own) {
        const Member other = std::get<Member>(key.member_of(b));
        if constexpr (std::is_same_v<Member, ChoiceMember>) {
            return own.get(own.address) == other.get(other.address);
        } else if constexpr (std::is_same_v<Member, TableMember>) {
            return std::ranges::all_of(key.table->keys, [&](const MapKey& inner) {
                return have_same_value(inner, own.address, other.address);
            });
        } else {
            return parts_of(own) == parts_of(other);
        }
    };
    return std::visit(compare, key.member_of(a));
}

void copy_value(const MapKey& key, const void* from, void* to) {
    const auto copy = [&]<class Member>(Member target) {
        const Member source = std::get<Member>(key.member_of(from));
        if constexpr (std::is_same_v<Member, ChoiceMember>) {
            target.set(target.address, source.get(source.address));
        } else if constexpr (std::is_same_v<Member, TableMember>) {
            for (const MapKey& inner : key.table->keys) {
                copy_value(inner, source.address, target.address);
            }
        } else {
            parts_of(target) = parts_of(source);
        }
    };
    std::visit(copy, key.member(to));
}

} // namespace lintel
