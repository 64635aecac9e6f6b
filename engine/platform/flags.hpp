// Flags that take numbers, choices and paths, for `lintel` and `lintel-edit`. CLI11 is slow to
// compile, so only their main files include this.
#pragma once

#include "core/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>
#include <filesystem>

namespace lintel {

struct NumberList {
    std::string_view form; ///< As the help shows it.
    char separator;
    std::size_t fewest;
    std::size_t most;
    double low;
    double high;
    bool whole;
};

inline std::vector<double> parse_numbers(const std::string& flag, const std::string& text,
                                         NumberList rule) {
    std::vector<double> numbers;
    bool is_good = true;
    for (const std::string& part : CLI::detail::split(lowercase(text), rule.separator)) {
        const std::optional<double> number = parse_number(CLI::detail::trim_copy(part, " +"));
        is_good = is_good && number && *number >= rule.low && *number <= rule.high &&
                  (!rule.whole || *number == std::floor(*number));
        numbers.push_back(number.value_or(0));
    }
    if (!is_good || numbers.size() < rule.fewest || numbers.size() > rule.most) {
        throw CLI::ValidationError(flag, fmt::format("expected {} ({}from {} to {}), not {}",
                                                     rule.form, rule.whole ? "whole, " : "",
                                                     rule.low, rule.high, quote(text)));
    }
    return numbers;
}

template <class Store>
void add_numbers(CLI::App& command, const std::string& flag, NumberList rule, Store store,
                 const std::string& help) {
    const auto parse = [=](const std::string& text) { store(parse_numbers(flag, text, rule)); };
    command.add_option_function<std::string>(flag, parse, help)->type_name(std::string(rule.form));
}

/// Stores into a double, an int, or an optional one.
template <class Number, class Target>
void add_number(CLI::App& command, const std::string& flag, Target& target, Number low, Number high,
                const std::string& help) {
    const NumberList rule{"N", ',', 1, 1, 1.0 * low, 1.0 * high, std::is_integral_v<Number>};
    const auto store = [&target](const std::vector<double>& numbers) {
        target = static_cast<Number>(numbers[0]);
    };
    add_numbers(command, flag, rule, store, help);
}

/// Stores the enumerator at the position of the value among `names`, which must outlive it.
template <class Target, class Enum = Target>
void add_choice(CLI::App& command, const std::string& flag, Target& target,
                std::span<const std::string_view> names, const std::string& help) {
    std::string all;
    for (const std::string_view name : names) {
        all.append(all.empty() ? "" : "|").append(name);
    }
    const auto store = [=, &target](const std::string& text) {
        const auto found = std::ranges::find(names, lowercase(text));
        if (found == names.end()) {
            throw CLI::ValidationError(flag, fmt::format("expected {}, not {}", all, quote(text)));
        }
        target = static_cast<Enum>(found - names.begin());
    };
    command.add_option_function<std::string>(flag, store, help)->type_name(all);
}

inline CLI::Option* add_path(CLI::App& command, const std::string& name,
                             std::filesystem::path& target, const std::string& help) {
    const auto store = [&target](const std::string& text) { target = text; };
    return command.add_option_function<std::string>(name, store, help)->type_name("PATH");
}

} // namespace lintel
