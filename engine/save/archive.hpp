// Writes or reads one table of a saved game, so that one function describes each type both ways.
// Whatever a map names is saved by that name, and never by its place in the compiled level.
#pragma once

#include "level/level.hpp"
#include "save/save_error.hpp"

#include <lintel/data.hpp>

namespace lintel {

constexpr Range saved_coordinates{-1e8, 1e8};
constexpr Range saved_counts{0, 1 << 30U};
constexpr Range saved_sizes{0x1p-24, 0x1p24};

/// In reading, a field that is missing leaves its value as it is, so a later release can add
/// fields. One that is out of range throws a SaveError.
class Archive {
public:
    static Archive writing(Data& table, const LoadedLevel& level) {
        return {&table, nullptr, level};
    }
    static Archive reading(const Data& table, const LoadedLevel& level) {
        return {nullptr, &table, level};
    }

    [[nodiscard]] bool is_reading() const { return in_ != nullptr; }
    [[nodiscard]] const World& world() const { return level_.world; }

    void field(std::string_view name, bool& value);
    void field(std::string_view name, int& value, Range range = saved_counts);
    void field(std::string_view name, double& value, Range range = saved_coordinates);
    void field(std::string_view name, float& value, Range range = saved_coordinates);
    void field(std::string_view name, Vec2& value, Range range = saved_coordinates);
    void field(std::string_view name, Vec3& value, Range range = saved_coordinates);
    void field(std::string_view name, std::string& value);
    void field(std::string_view name, std::vector<std::string>& value);
    void field(std::string_view name, Transform& value);
    void field(std::string_view name, ActorId& value);
    void field(std::string_view name, MaterialIndex& value);

    enum class Need { required, may_be_none };
    void field(std::string_view name, SectorIndex& value, Need need = Need::required);
    void field(std::string_view name, SideIndex& value, Need need = Need::required);
    void field(std::string_view name, Place& value, Need need = Need::required);
    void field(std::string_view name, Viewpoint& value);

    /// A model or a sprite that the level no longer has becomes none.
    void field(std::string_view name, ModelIndex& value);
    void field(std::string_view name, SpriteIndex& value);
    void clip(std::string_view name, ModelIndex model, ClipIndex& value);

    /// An index into something that has `count` items.
    template <class Index>
    void index(std::string_view name, Index& value, std::size_t count) {
        auto number = static_cast<int>(value);
        field(name, number);
        require_in_save(slot(number) < count, name);
        value = static_cast<Index>(number);
    }

    template <class Enum>
    void choice(std::string_view name, Enum& value, std::span<const std::string_view> names) {
        std::string text(names[slot(value)]);
        field(name, text);
        const auto found = std::ranges::find(names, text);
        require_in_save(found != names.end(), name);
        value = static_cast<Enum>(found - names.begin());
    }

    /// Nothing is written as false.
    template <class Value, class... More>
    void field(std::string_view name, std::optional<Value>& value, More... more) {
        if (has(name, value)) {
            field(name, value ? *value : value.emplace(), more...);
        }
    }

    void table(std::string_view name, FunctionRef<void(Archive&)> describe);

    template <class Value, class Describe>
    void table(std::string_view name, std::optional<Value>& value, const Describe& describe) {
        if (has(name, value)) {
            table(name, [&](Archive& inner) { describe(inner, value ? *value : value.emplace()); });
        }
    }

    /// A list of tables. In writing it has `count` of them.
    void tables(std::string_view name, std::size_t count,
                FunctionRef<void(Archive&, std::size_t)> describe);

    /// In reading, it replaces the container's items.
    template <class Item, class Describe>
    void tables(std::string_view name, std::vector<Item>& items, const Describe& describe) {
        if (is_reading()) {
            items.clear();
        }
        tables(name, items.size(), [&](Archive& inner, std::size_t i) {
            describe(inner, is_reading() ? items.emplace_back() : items[i]);
        });
    }

    /// The same for a map, whose keys `describe` is given too.
    template <class Map, class Describe>
    void entries(std::string_view name, Map& map, const Describe& describe) {
        std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> list(map.begin(),
                                                                                       map.end());
        tables(name, list,
               [&](Archive& inner, auto& entry) { describe(inner, entry.first, entry.second); });
        if (is_reading()) {
            map = Map(list.begin(), list.end());
        }
    }

    /// The raw field. In writing it is added, and in reading it is nil if it is missing.
    void put(std::string_view name, Data value) { out_->add(name, std::move(value)); }
    [[nodiscard]] const Data& get(std::string_view name) const { return (*in_)[name]; }

private:
    Archive(Data* out, const Data* in, const LoadedLevel& level)
        : out_(out), in_(in), level_(level) {}

    /// Whether there is a value to write or to read. It deals with the cases where there is none.
    template <class Value>
    bool has(std::string_view name, std::optional<Value>& value) {
        if (!is_reading() && !value) {
            put(name, false);
        } else if (is_reading() && get(name) == Data(false)) {
            value.reset();
            return false;
        }
        return is_reading() ? !get(name).is_nil() : value.has_value();
    }

    /// False if they were not in what is read.
    bool numbers(std::string_view name, std::initializer_list<double*> values, Range range);

    Data* out_;
    const Data* in_;
    const LoadedLevel& level_;
};

} // namespace lintel
