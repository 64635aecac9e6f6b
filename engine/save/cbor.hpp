// Plain data as CBOR (RFC 8949), which keeps every bit of a number and every byte of a text.
#pragma once

#include <lintel/data.hpp>

namespace lintel {

/// The most values in one document.
constexpr std::size_t max_cbor_items = 8'000'000;

/// Throws a SaveError past the limit.
std::string encode_cbor(const Data& data);

/// Reads what encode_cbor() writes. It throws a SaveError for anything else.
Data decode_cbor(std::string_view bytes);

} // namespace lintel
