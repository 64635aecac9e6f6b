// Reads little-endian records. Reading past the end gives zeros and sets an overrun flag.
#pragma once

#include "core/text.hpp"

#include <cstdint>
#include <cstring>

namespace lintel {

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::size_t start = 0) : rest_(bytes) {
        take(start);
    }

    std::string_view take(std::size_t count) {
        overran_ = overran_ || count > rest_.size();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    int u8() { return read<std::uint8_t>(); }
    int i16() { return read<std::int16_t>(); }
    int u16() { return read<std::uint16_t>(); }
    int i32() { return read<std::int32_t>(); }
    std::size_t u32() { return read<std::uint32_t>(); }

    /// Eight bytes, cut at the first zero, in upper case. Bytes that are not ASCII become '?'.
    std::string name() {
        const std::string_view field = take(8);
        return clean_name(field.substr(0, field.find('\0')));
    }

    static std::string clean_name(std::string_view raw) {
        std::string text = uppercase(raw);
        for (char& c : text) {
            c = c < ' ' || c > '~' ? '?' : c;
        }
        return text;
    }

    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    [[nodiscard]] bool overran() const { return overran_; }

private:
    template <class Number>
    Number read() {
        Number value = 0;
        const std::string_view bytes = take(sizeof value);
        if (bytes.size() == sizeof value) {
            std::memcpy(&value, bytes.data(), sizeof value);
        }
        return value;
    }

    std::string_view rest_;
    bool overran_ = false;
};

inline std::string little_endian(std::size_t value, int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i, value >>= 8U) {
        bytes += static_cast<char>(value & 0xffU);
    }
    return bytes;
}

} // namespace lintel
