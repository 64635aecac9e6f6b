// Describes each key's values and default in words.
#include "support/key_table.hpp"

#include "map/schema/write.hpp"

#include <fmt/ranges.h>

namespace lintel::test {
namespace {

std::string bound_text(double bound) {
    const double inverse = 1 / bound;
    const bool is_small_fraction = bound != 0 && inverse >= 16 && inverse == std::floor(inverse);
    return is_small_fraction ? fmt::format("1/{}", inverse) : fmt::format("{}", bound);
}

std::string choices_text(std::span<const std::string_view> choices) {
    return fmt::format(R"(`"{}"`)", fmt::join(choices, R"("`, `")"));
}

/// Says what a key of any type can hold.
struct ValueDescriber {
    const MapKey& key;

    template <class T>
    std::string operator()(std::optional<T>* /*member*/) const {
        return (*this)(static_cast<T*>(nullptr));
    }

    std::string operator()(bool* /*member*/) const { return "Boolean"; }
    std::string operator()(int* /*member*/) const { return with_range("Integer"); }
    std::string operator()(double* /*member*/) const { return with_range("Number"); }
    std::string operator()(Pixel* /*member*/) const { return R"(`"#rrggbb"`)"; }
    std::string operator()(SectorId* /*member*/) const { return "Sector id"; }
    std::string operator()(GroupId* /*member*/) const { return "Integer"; }
    std::string operator()(Wall* /*member*/) const { return "Two vertex ids"; }
    std::string operator()(Loop* /*member*/) const { return "Vertex ids"; }
    std::string operator()(std::vector<Loop>* /*member*/) const { return "Lists of vertex ids"; }
    std::string operator()(std::vector<Vec2>* /*member*/) const { return "Points"; }
    std::string operator()(std::vector<Wall>* /*member*/) const { return "Pairs of vertex ids"; }
    std::string operator()(std::vector<std::string>* /*member*/) const { return "Name, or a list"; }
    std::string operator()(std::vector<std::vector<std::string>>* /*member*/) const {
        return "List";
    }
    std::string operator()(ChoiceMember /*member*/) const { return choices_text(key.choices); }
    std::string operator()(PositionMember /*member*/) const { return "`[x, y]` or `[x, y, z]`"; }
    std::string operator()(TableMember /*member*/) const { return table_text(); }

    std::string operator()(std::monostate /*member*/) const {
        return key.table != nullptr ? table_text() : "Pair";
    }

    std::string operator()(Vec2* /*member*/) const {
        return with_range(key.form == KeyForm::plain ? "Pair" : "Number or pair");
    }

    std::string operator()(std::string* /*member*/) const {
        if (key.material_use) {
            return "Material";
        }
        return key.form == KeyForm::plain ? "Text" : "Name";
    }

    std::string operator()(std::vector<double>* /*member*/) const {
        return fmt::format("Up to {} numbers", max_shader_settings);
    }

    std::string operator()(Goal* /*member*/) const {
        return "Number, or " + choices_text(goal_reference_names);
    }

    std::string operator()(ShapeMember /*member*/) const {
        return (key.choices.empty() ? "Name" : choices_text(key.choices)) + ", or a list of points";
    }

    [[nodiscard]] std::string table_text() const {
        const std::string_view shorthand = key.table->shorthand;
        return shorthand.empty() ? "Table" : fmt::format("Table, or only its `{}`", shorthand);
    }

    [[nodiscard]] std::string with_range(std::string_view type) const {
        return key.range.low == coordinate_range.low
                   ? std::string(type)
                   : fmt::format("{}, {} to {}", type, bound_text(key.range.low),
                                 bound_text(key.range.high));
    }
};

std::string default_text(const Schema& schema, const MapKey& key) {
    if (key.need >= KeyNeed::required) {
        return "Required";
    }
    if (!key.if_absent.empty()) {
        return std::string(key.if_absent);
    }
    const std::string value = write_value(key, schema.blank.get()).value_or("[]");
    const bool is_empty = key.table != nullptr || value == "[]" || value == R"("")";
    return is_empty ? "None" : fmt::format("`{}`", value);
}

} // namespace

std::string key_table(const Schema& schema) {
    std::string table = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    for (const MapKey& key : schema.keys) {
        table += fmt::format("| `{}` | {} | {} | {} |\n", key.name,
                             std::visit(ValueDescriber{key}, key.member_of(schema.blank.get())),
                             default_text(schema, key), key.help);
    }
    return table;
}

} // namespace lintel::test
