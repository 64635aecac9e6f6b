// Small operations on names and other short text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lintel {

/// ASCII letters only; other bytes pass through.
std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);

/// Escapes control characters, so that a terminal shows the text rather than obeying it.
std::string printable(std::string_view text);

/// A string literal that both TOML and JSON read back as `text`.
std::string quote(std::string_view text);

/// `; did you mean "floor"?` for the nearest of `known`, or nothing when none is close.
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

/// The finite decimal number that is the whole of `text`, which may start with a plus sign.
template <class Number = double>
std::optional<Number> parse_number(std::string_view text);

/// "1 wall", "2 walls". `plural` is for a noun that does not just take an s.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

} // namespace lintel
