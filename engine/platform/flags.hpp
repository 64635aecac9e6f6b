// Flags that take numbers, choices and paths, for `lintel` and `lintel-edit`. CLI11 is slow to
// compile, so only their main files include this.
#pragma once

#include "core/text.hpp"
#include "level/level.hpp"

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

/// The options that choose a Doom map and its resources.
inline void add_wad_options(CLI::App& command, WadChoice& wad) {
    command
        .add_option("--map", wad.map, "Which map of a WAD, a PK3 or a folder (default: the first)")
        ->type_name("NAME");
    add_path(command, "--iwad", wad.iwad, "The IWAD under a mod (default: Freedoom)");
    const auto store = [&wad](const std::vector<std::string>& paths) {
        wad.files.assign(paths.begin(), paths.end());
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--file", store,
            "A further WAD, PK3 or folder, under the map's own. Repeat it for more; later ones "
            "win.")
        ->type_name("PATH")
        ->allow_extra_args(false)
        ->take_all();
}

/// Why those options do not suit the map; empty if they do.
inline std::string_view fault_of_wad_options(const std::filesystem::path& map,
                                             const WadChoice& wad) {
    const bool has_any = !wad.map.empty() || !wad.iwad.empty() || !wad.files.empty();
    return has_any && !is_wad_path(map)
               ? "--map, --iwad and --file are for .wad and .pk3 files, and folders"
               : "";
}

/// So that "mod/" and "." have a name.
inline std::filesystem::path named_folder(const std::filesystem::path& path) {
    std::error_code ignored;
    const bool lacks_name =
        std::filesystem::is_directory(path, ignored) &&
        (!path.has_filename() || path.filename() == "." || path.filename() == "..");
    return lacks_name ? std::filesystem::canonical(path, ignored) : path;
}

} // namespace lintel
