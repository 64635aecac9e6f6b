// A script may make up events and keys, so a misspelt one is no error. But one that no script
// mentions a second time is never raised or read.
#include "script/unused_names.hpp"

#include "core/text.hpp"

namespace lintel {
namespace {

constexpr std::array<std::string_view, 14> engine_events{
    "start", "before_tick", "use",   "tick",    "after_tick", "draw", "trigger",
    "enter", "leave",       "death", "explode", "teleport",   "exit", "paused"};

using WordCounts = std::unordered_map<std::string_view, int>;

void count_words(std::string_view text, WordCounts& counts) {
    constexpr std::string_view letters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (std::size_t start = text.find_first_of(letters); start < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of(letters, start), text.size());
        if (const auto counted = counts.find(text.substr(start, end - start));
            counted != counts.end()) {
            ++counted->second;
        }
        start = text.find_first_of(letters, end);
    }
}

std::vector<std::string_view> engine_keys() {
    std::vector<std::string_view> keys{
        "base",       "mesh",     "box",       "sprite",   "states", "shape",      "health",
        "fields",     "help",     "placeable", "material", "glows",  "shadow",     "physics",
        "touches",    "spin",     "asleep",    "visible",  "height", "steers",     "prompt",
        "take",       "pressed",  "released",  "key",      "opens",  "least_mass", "largest",
        "props_only", "category", "hangs",     "doom"};
    keys.insert(keys.end(), callback_names.begin(), callback_names.end());
    std::ranges::transform(number_traits, std::back_inserter(keys), &NumberTrait::name);
    std::ranges::transform(flag_traits, std::back_inserter(keys), &FlagTrait::name);
    std::ranges::transform(gait_numbers, std::back_inserter(keys), &GaitNumber::name);
    return keys;
}

} // namespace

void warn_of_unused_names(const ScriptHost& host, const Report& report) {
    const std::vector<std::string_view> keys = engine_keys();
    WordCounts counts;
    for (const OwnName& own : host.own_names) {
        counts[own.name] = 0;
    }
    for (const auto& entry : host.files.sources) {
        count_words(entry.second, counts);
    }
    for (const OwnName& own : host.own_names) {
        const std::span<const std::string_view> known =
            own.kind.empty() ? std::span<const std::string_view>(engine_events) : keys;
        if (counts[own.name] != 1 || std::ranges::count(known, own.name) > 0) {
            continue;
        }
        counts[own.name] = 0; // Kinds that are based on this one have it too.
        const std::string hint =
            suggestion(lowercase(own.name.substr(own.name.starts_with("on_") ? 3 : 0)), known);
        const Report at = report.about(own.where.file);
        if (own.kind.empty()) {
            at.warn(own.where.line, "no script raises the event {}{}", quote(own.name), hint);
        } else {
            at.warn(own.where.line, "actor {}: no script uses {}{}", quote(own.kind),
                    quote(own.name), hint);
        }
    }
}

} // namespace lintel
