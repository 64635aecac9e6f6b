// Reads each type of value that a key can have, and whole tables of keys.
#include "map/schema/read.hpp"

#include "core/text.hpp"
#include "map/schema/write.hpp"

#include <algorithm>

namespace lintel {
namespace {

template <class Id>
std::optional<Id> read_id(const Value& value) {
    const std::optional<int> number = value.integer(id_range);
    return number ? std::optional(Id{*number}) : std::nullopt;
}

std::optional<std::string> read_name(const Value& value) {
    const std::optional<std::string> name = value.text();
    if (name && name->empty()) {
        value.reject("must not be empty");
        return std::nullopt;
    }
    return name ? std::optional(lowercase(*name)) : std::nullopt;
}

/// One, or a list.
std::vector<std::string> read_names(const Value& value) {
    std::vector<std::string> names;
    for (const Value& item : value.is_list() ? value.list() : std::vector{value}) {
        names.push_back(read_name(item).value_or(""));
    }
    return names;
}

std::optional<Wall> read_wall(const Value& value) {
    const std::vector<Value> ends = value.is_list() ? value.list() : std::vector<Value>{};
    if (ends.size() != 2) {
        value.reject("needs two vertex ids, as in [5, 6]");
        return std::nullopt;
    }
    const std::optional<VertexId> from = read_id<VertexId>(ends[0]);
    const std::optional<VertexId> to = read_id<VertexId>(ends[1]);
    return from && to ? std::optional(Wall{*from, *to}) : std::nullopt;
}

/// Loops close by themselves, but many people repeat the first point at the end.
template <class Point>
std::vector<Point> without_closing_point(std::vector<Point> points) {
    if (points.size() > 1 && points.front() == points.back()) {
        points.pop_back();
    }
    return points;
}

Loop read_loop(const Value& value) {
    Loop loop;
    for (const Value& item : value.list()) {
        if (const std::optional<VertexId> id = read_id<VertexId>(item)) {
            loop.push_back(*id);
        }
    }
    return without_closing_point(std::move(loop));
}

Outline read_points(const Value& value, bool is_loop) {
    Outline points;
    for (const Value& point : value.list()) {
        points.push_back(point.pair({-extent_range.high, extent_range.high}).value_or(Vec2{}));
    }
    points = is_loop ? without_closing_point(std::move(points)) : points;
    if (points.size() > max_outline_points) {
        value.reject(fmt::format("has more than the limit of {} points", max_outline_points));
        points.clear();
    }
    return points;
}

/// Stores a value that exists in a member of any type. Each call gives false if the value is bad.
class ValueReader {
public:
    ValueReader(const MapKey& key, const Value& value) : key_(key), value_(value) {}

    bool operator()(std::monostate /*member*/) const { return false; }
    bool operator()(bool* member) const { return set_if(*member, value_.flag()); }
    bool operator()(int* member) const { return set_if(*member, value_.integer(key_.range)); }
    bool operator()(double* member) const { return set_if(*member, value_.number(key_.range)); }
    bool operator()(SectorId* member) const { return set_if(*member, read_id<SectorId>(value_)); }
    bool operator()(GroupId* member) const { return set_if(*member, read_id<GroupId>(value_)); }
    bool operator()(Wall* member) const { return set_if(*member, read_wall(value_)); }

    template <class T>
    bool operator()(std::optional<T>* member) const {
        T read{};
        if (!(*this)(&read)) {
            return false;
        }
        *member = read;
        return true;
    }

    bool operator()(Vec2* member) const {
        std::optional<Vec2> pair;
        if (key_.form == KeyForm::plain || value_.is_list()) {
            pair = value_.pair(key_.range);
        } else if (const std::optional<double> both = value_.number(key_.range)) {
            pair = {*both, *both};
        }
        if (pair && key_.form == KeyForm::texture_scale && !is_usable_scale(*pair)) {
            value_.reject("must not be nearer to 0 than 1/1024");
            return false;
        }
        return set_if(*member, pair);
    }

    bool operator()(Pixel* member) const {
        const std::optional<std::string> text = value_.text();
        const std::optional<Pixel> color = text ? parse_color(*text) : std::nullopt;
        if (text && !color) {
            value_.reject(fmt::format("must be written as \"#rrggbb\", not {}", quote(*text)));
        }
        return set_if(*member, color);
    }

    bool operator()(std::string* member) const {
        if (!set_if(*member, key_.form == KeyForm::name ? read_name(value_) : value_.text())) {
            return false;
        }
        if (key_.form == KeyForm::name_or_empty) {
            *member = lowercase(*member);
        }
        return true;
    }

    bool operator()(std::vector<std::string>* member) const {
        *member = read_names(value_);
        return true;
    }

    /// A sprite's frames, or a trigger's keys.
    bool operator()(std::vector<std::vector<std::string>>* frames) const {
        for (const Value& frame : value_.list()) {
            frames->push_back(frame.is_list() ? read_names(frame)
                                              : std::vector{read_name(frame).value_or("")});
        }
        const auto is_empty = [](const auto& list) { return list.empty(); };
        if (value_.is_list() && (frames->empty() || std::ranges::any_of(*frames, is_empty))) {
            value_.reject(key_.name == "frames"
                              ? "needs at least one material in each of at least one frame"
                              : "must not have an empty list");
        }
        return true;
    }

    bool operator()(std::vector<double>* numbers) const {
        for (const Value& item : value_.list()) {
            numbers->push_back(item.number(key_.range).value_or(0));
        }
        if (numbers->size() > key_.most) {
            value_.reject(fmt::format("has more than the limit of {} numbers", key_.most));
        }
        return true;
    }

    bool operator()(std::vector<Vec2>* points) const {
        *points = read_points(value_, key_.form == KeyForm::loop);
        return true;
    }

    bool operator()(Loop* member) const {
        *member = read_loop(value_);
        return true;
    }

    bool operator()(std::vector<Loop>* loops) const {
        for (const Value& item : value_.list()) {
            if (!item.is_list()) {
                item.reject("must be a list of loops, as in [[5, 6, 7]]");
                return false;
            }
            loops->push_back(read_loop(item));
        }
        return true;
    }

    bool operator()(std::vector<Wall>* walls) const {
        for (const Value& item : value_.list()) {
            if (!item.is_list()) {
                item.reject("must be a list of walls, as in [[5, 6]]");
                return false;
            }
            if (const std::optional<Wall> wall = read_wall(item)) {
                walls->push_back(*wall);
            }
        }
        return true;
    }

    bool operator()(Goal* goal) const {
        if (!value_.is_text()) {
            *goal = {.number = value_.number(key_.range)};
            return goal->number.has_value();
        }
        // A misspelt name counts as a number, which suits any action and so draws no second error.
        const auto reference = value_.choice<GoalReference>(goal_reference_names);
        *goal = reference ? Goal{*reference} : Goal{.number = 0};
        return true;
    }

    bool operator()(ChoiceMember member) const {
        const std::optional<std::size_t> index = value_.choice<std::size_t>(key_.choices);
        if (index) {
            member.set(member.address, *index);
        }
        return index.has_value();
    }

    bool operator()(PositionMember member) const {
        const std::vector<Value> numbers = value_.is_list() ? value_.list() : std::vector<Value>{};
        if (numbers.size() != 3) {
            return set_if(*member.at, value_.pair(key_.range));
        }
        *member.at = {numbers[0].number(key_.range).value_or(0),
                      numbers[1].number(key_.range).value_or(0)};
        *member.z = numbers[2].number(key_.range);
        return true;
    }

    bool operator()(ShapeMember member) const {
        if (value_.is_list()) {
            *member.outline = read_points(value_, true);
            return true;
        }
        if (key_.choices.empty()) {
            return set_if(*member.name, read_name(value_));
        }
        const std::optional<std::size_t> index = value_.choice<std::size_t>(key_.choices);
        if (index) {
            *member.name = key_.choices[*index];
        }
        return index.has_value();
    }

    bool operator()(TableMember member) const {
        return read_table(*key_.table, value_, member.address);
    }

private:
    const MapKey& key_;
    const Value& value_;
};

} // namespace

bool read_value(const MapKey& key, const Value& value, void* object) {
    return value.exists() && std::visit(ValueReader(key, value), key.member(object));
}

bool read_keys(const Schema& schema, TableReader& table, void* object) {
    bool is_identified = true;
    std::vector<const MapKey*> unread;
    for (const MapKey& key : schema.keys) {
        const bool is_required = key.need >= KeyNeed::required && !key.read;
        const Value value = is_required ? table.required(key.name) : table.optional(key.name);
        if (key.read || !read_value(key, value, object)) {
            is_identified = is_identified && key.need != KeyNeed::identifying;
            unread.push_back(&key);
        } else if (key.names_object) {
            table.call_it(fmt::format("{} {}", schema.name, write_value(key, object).value_or("")));
        }
    }
    if (schema.defaults) {
        const auto has = [&](std::string_view name) { return table.find(name).exists(); };
        const std::shared_ptr<const void> defaults = schema.defaults(object, has);
        for (const MapKey* const key : unread) {
            copy_value(*key, defaults.get(), object);
        }
    }
    for (const MapKey* const key : unread) {
        if (key->read) {
            key->read(object, table.find(key->name));
        }
    }
    return is_identified;
}

bool read_table(const Schema& schema, const Value& value, void* object) {
    if (value.is_text() && !schema.shorthand.empty()) {
        return read_value(schema.key(schema.shorthand), value, object);
    }
    bool is_read = false;
    value.table([&](TableReader& table) { is_read = read_keys(schema, table, object); });
    return is_read;
}

} // namespace lintel
