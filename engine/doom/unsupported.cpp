// Sorts and words the list of unsupported features.
#include "doom/unsupported.hpp"

#include "core/ids.hpp"

#include <algorithm>
#include <utility>

namespace lintel {

std::vector<UnsupportedFeature> Unsupported::list() const {
    std::vector<UnsupportedFeature> features;
    features.reserve(counts_.size());
    for (const auto& [key, count] : counts_) {
        features.push_back({key.first, key.second, count});
    }
    std::ranges::stable_sort(features, {}, [](const UnsupportedFeature& feature) {
        return std::pair(feature.kind, ~feature.count);
    });
    return features;
}

void Unsupported::tell(const std::string& map, std::size_t most, const Report& report) const {
    // Within one message, these are said only once.
    constexpr std::array<std::string_view, 4> prefixes{"line special ", "thing type ", "UDMF key ",
                                                       "lump "};
    const std::vector<UnsupportedFeature> features = list();
    for (auto first = features.begin(); first != features.end();) {
        const auto end = std::find_if(first, features.end(), [&](const UnsupportedFeature& other) {
            return other.kind != first->kind;
        });
        const std::span some(first, end);
        std::string text;
        std::string_view last_prefix;
        for (const UnsupportedFeature& feature : some.first(std::min(some.size(), most))) {
            const auto found = std::ranges::find_if(prefixes, [&](std::string_view prefix) {
                return feature.name.starts_with(prefix);
            });
            const std::string_view prefix = found == prefixes.end() ? "" : *found;
            text +=
                fmt::format("{}{} x{}", text.empty() ? "" : ", ",
                            feature.name.substr(
                                std::exchange(last_prefix, prefix) == prefix ? prefix.size() : 0),
                            feature.count);
        }
        text += some.size() > most ? fmt::format(", and {} more", some.size() - most) : "";
        report.add(first->kind <= Lack::thing ? Severity::warning : Severity::note, 0,
                   fmt::format("{}: not supported: {}", map, text));
        first = end;
    }
}

} // namespace lintel
