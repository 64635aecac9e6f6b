// Two messages are of one kind if they differ only in their numbers and names.
#include "abridge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace lintel {
namespace {

/// Past these, kinds that are only notes are counted and not shown.
constexpr std::size_t most_lines = 16;

/// The words that are all lower-case letters, outside quotes.
std::string kind_of(std::string_view text) {
    std::string kind;
    bool is_quoted = false;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        const bool is_plain =
            word.find_first_not_of("abcdefghijklmnopqrstuvwxyz,;:") == std::string_view::npos;
        kind += is_plain && !is_quoted ? word : "";
        is_quoted = is_quoted != (std::ranges::count(word, '"') % 2 != 0);
    }
    return kind;
}

bool lists_features(const Message& message) {
    return message.text.find(": not supported: ") != std::string::npos;
}

} // namespace

std::vector<Message> abridged(std::span<const Message> messages) {
    std::vector<Message> kept;
    std::vector<std::size_t> repeats;
    std::map<std::string, std::size_t> places;
    for (const Message& message : messages) {
        const bool is_unique = message.severity == Severity::error || lists_features(message);
        const std::size_t place =
            is_unique ? kept.size()
                      : places.try_emplace(kind_of(message.text), kept.size()).first->second;
        if (place == kept.size()) {
            kept.push_back(message);
            repeats.push_back(0);
        } else {
            ++repeats[place];
        }
    }
    std::size_t hidden = 0;
    for (const Severity severity : {Severity::note, Severity::warning}) {
        for (std::size_t i = kept.size(); i-- > 0 && kept.size() > most_lines;) {
            if (kept[i].severity == severity && !lists_features(kept[i])) {
                hidden += 1 + repeats[i];
                kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(i));
                repeats.erase(repeats.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
    }
    for (std::size_t i = 0; i < kept.size(); ++i) {
        kept[i].text += repeats[i] > 0 ? fmt::format(" (and {} more like it)", repeats[i]) : "";
    }
    if (kept.size() < messages.size()) {
        const std::string text =
            fmt::format("{}`lintel check --verbose` lists every message",
                        hidden > 0 ? fmt::format("{} more are left out; ", hidden) : "");
        kept.insert(std::ranges::find(kept, Severity::error, &Message::severity),
                    {Severity::note, messages.front().file, 0, text});
    }
    return kept;
}

} // namespace lintel
