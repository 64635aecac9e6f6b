// Collects messages about input, so that one run can name every fault.
#pragma once

#include <lintel/message.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <vector>

namespace lintel {

/// Past this count, a message is kept only if it is more severe than the last.
constexpr std::size_t max_messages = 10'000;

/// Adds messages about one file to a list that it borrows.
class Report {
public:
    Report(std::vector<Message>& messages, const std::filesystem::path& file)
        : messages_(&messages), file_(file.string()) {}

    [[nodiscard]] const std::string& file() const { return file_; }

    /// A report on another file, into the same list.
    [[nodiscard]] Report about(const std::filesystem::path& file) const {
        return {*messages_, file};
    }

    template <class... Values>
    void error(int line, fmt::format_string<const Values&...> text, const Values&... values) const {
        add(Severity::error, line, fmt::format(text, values...));
    }

    template <class... Values>
    void warn(int line, fmt::format_string<const Values&...> text, const Values&... values) const {
        add(Severity::warning, line, fmt::format(text, values...));
    }

    template <class... Values>
    void note(int line, fmt::format_string<const Values&...> text, const Values&... values) const {
        add(Severity::note, line, fmt::format(text, values...));
    }

    void add(Severity severity, int line, std::string text) const;

    /// Whether the list holds an error, about any file.
    [[nodiscard]] bool has_errors() const;

    /// Whether messages are being left out, so that costly ones are not worth making.
    [[nodiscard]] bool is_full() const { return messages_->size() > max_messages; }

private:
    std::vector<Message>* messages_;
    std::string file_;
};

} // namespace lintel
