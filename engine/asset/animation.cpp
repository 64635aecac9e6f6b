// Encodes an animated PNG (APNG). Each frame is the rectangle that changed, compressed as a still
// PNG and wrapped in APNG's chunks.
#include "asset/animation.hpp"

#include "asset/draw.hpp"

#include <zlib.h>

#include <algorithm>

namespace lintel {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

std::string big_endian(std::size_t value, unsigned bytes = 4) {
    std::string text;
    for (unsigned i = bytes; i-- > 0;) {
        text += static_cast<char>(value >> (8 * i) & 0xffU);
    }
    return text;
}

std::string chunk(std::string_view kind, std::string_view data) {
    const std::string body = std::string(kind).append(data);
    const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return big_endian(data.size()) + body + big_endian(check);
}

/// The data of all a PNG's chunks of one kind.
std::string data_of(std::string_view png, std::string_view kind) {
    std::string data;
    for (png.remove_prefix(signature.size()); !png.empty();) {
        std::size_t size = 0;
        for (const char byte : png.substr(0, 4)) {
            size = size << 8U | static_cast<unsigned char>(byte);
        }
        data += png.substr(4, 4) == kind ? png.substr(8, size) : "";
        png.remove_prefix(size + 12);
    }
    return data;
}

/// The rectangle in which the images differ. At least one pixel, since a frame cannot be empty.
Rect changed_area(const Image& before, const Image& after) {
    int left = after.width - 1;
    int top = after.height - 1;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < after.height; ++y) {
        for (int x = 0; x < after.width; ++x) {
            if (before.pixels.empty() || before.at(x, y) != after.at(x, y)) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x);
                bottom = std::max(bottom, y);
            }
        }
    }
    return {left, top, std::max(right - left + 1, 1), std::max(bottom - top + 1, 1)};
}

} // namespace

void AnimationWriter::add(const Image& frame, int milliseconds) {
    const Rect area = changed_area(last_, frame);
    Image part(area.width, area.height);
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            part.at(x, y) = frame.at(area.x + x, area.y + y);
        }
    }
    const std::string png = encode_png(part);

    std::string control = big_endian(sequence_++);
    for (const int value : {area.width, area.height, area.x, area.y}) {
        control += big_endian(slot(value));
    }
    const std::string keep_and_replace(2, '\0');
    chunks_ += chunk("fcTL", control + big_endian(slot(milliseconds), 2) + big_endian(1000, 2) +
                                 keep_and_replace);
    if (frames_++ == 0) {
        header_ = data_of(png, "IHDR");
        chunks_ += chunk("IDAT", data_of(png, "IDAT"));
    } else {
        chunks_ += chunk("fdAT", big_endian(sequence_++) + data_of(png, "IDAT"));
    }
    last_ = frame;
}

std::string AnimationWriter::finish() const {
    return std::string(signature) + chunk("IHDR", header_) +
           chunk("acTL", big_endian(frames_) + big_endian(0)) + chunks_ + chunk("IEND", "");
}

} // namespace lintel
