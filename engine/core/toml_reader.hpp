// Typed, range-checked reading of Lintel's TOML files. A bad value is reported and reading goes on.
#pragma once

#include "core/function_ref.hpp"
#include "core/report.hpp"
#include "core/vec.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

class TableReader;
using TableVisitor = FunctionRef<void(TableReader&)>;

/// One value of a file, or a missing one. Each accessor gives nothing for a missing value, and
/// reports a value of the wrong kind. It is valid while its table is being read.
class Value {
public:
    [[nodiscard]] bool exists() const { return node_ != nullptr; }
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_flag() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool has(std::string_view key) const; ///< Whether it is a table with that key.
    [[nodiscard]] int line() const;

    [[nodiscard]] std::optional<double> number(Range range) const;
    [[nodiscard]] std::optional<int> integer(Range range) const;
    [[nodiscard]] std::optional<bool> flag() const;
    [[nodiscard]] std::optional<std::string> text() const;
    [[nodiscard]] std::optional<Vec2> pair(Range range) const;
    [[nodiscard]] std::vector<Value> list() const;

    /// The enumerator at the position of the value among `names`, in any letter case.
    template <class Enum>
    [[nodiscard]] std::optional<Enum> choice(std::span<const std::string_view> names) const {
        const std::optional<int> position = position_among(names);
        return position ? std::optional(static_cast<Enum>(*position)) : std::nullopt;
    }

    /// Lets `read` take keys from the table, then warns of the keys that it did not ask for.
    void table(TableVisitor read) const;

    /// Reads each table of a list written as [[key]].
    void tables(TableVisitor read) const;

    /// Reports that the value `complaint`, as in "must be a number".
    void reject(std::string_view complaint) const;

private:
    friend class TableReader;
    Value(const void* node, const TableReader& owner, std::string_view key)
        : node_(node), owner_(&owner), key_(key) {}

    [[nodiscard]] std::optional<int> position_among(std::span<const std::string_view> names) const;

    const void* node_; ///< A toml::node. Opaque, because toml++ is slow to compile.
    const TableReader* owner_;
    std::string_view key_;
};

/// Leaves `target` as it is, and gives false, if nothing was read.
template <class Target, class Read>
bool set_if(Target& target, const std::optional<Read>& value) {
    if (value) {
        target = *value;
    }
    return value.has_value();
}

class TableReader {
public:
    /// Parses a file that must state `format`, at most `newest_format`, and reads its top table.
    /// False if it could not be read at all.
    static bool read_document(std::string_view text, int newest_format, const Report& report,
                              TableVisitor read);

    Value optional(std::string_view key);
    Value required(std::string_view key);

    /// Looks a key up without marking it as known, which optional() and required() do.
    [[nodiscard]] Value find(std::string_view key) const;

    /// For a table whose keys are the user's own.
    void each_entry(FunctionRef<void(std::string_view key, const Value&)> read);

    /// Sets what messages call this table, such as "sector 4".
    void call_it(std::string name) { name_ = std::move(name); }

    [[nodiscard]] int line() const;

private:
    friend class Value;
    TableReader(const void* table, std::string name, const Report& report)
        : table_(table), name_(std::move(name)), report_(&report) {}

    [[nodiscard]] std::string prefix() const;
    void warn_of_unknown_keys() const;

    const void* table_; ///< A toml::table.
    std::string name_;
    const Report* report_;
    std::vector<std::string_view> known_;
    bool takes_any_key_ = false;
};

} // namespace lintel
