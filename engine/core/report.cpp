// Storing and printing messages.
#include "core/report.hpp"

#include "core/ids.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace lintel {

void Report::add(Severity severity, int line, std::string text) const {
    if (is_full() && severity <= messages_->back().severity) {
        return;
    }
    if (messages_->size() >= max_messages) {
        text +=
            fmt::format(" (past the limit of {} messages, so the rest are left out)", max_messages);
    }
    messages_->push_back({severity, file_, line, std::move(text)});
}

bool Report::has_errors() const {
    return std::any_of(messages_->rbegin(), messages_->rend(),
                       [](const Message& message) { return message.severity == Severity::error; });
}

std::string to_string(const Message& message) {
    constexpr std::array labels{"note", "warning", "error"};
    const std::string line = message.line > 0 ? fmt::format(":{}", message.line) : "";
    return printable(fmt::format("{}{}: {}: {}", message.file, line, labels[slot(message.severity)],
                                 message.text));
}

} // namespace lintel
