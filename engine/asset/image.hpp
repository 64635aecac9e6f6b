// The Image and Canvas types, and image decoding, encoding and downsampling.
#pragma once

#include "core/color.hpp"
#include "core/ids.hpp"
#include "core/report.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lintel {

constexpr int max_image_side = 8192;

/// A non-owning view of pixels, such as an Image's or a window's.
struct Canvas {
    Pixel* pixels = nullptr;
    int width = 0;
    int height = 0;
    std::ptrdiff_t stride = 0; ///< Pixels from one row to the next.

    [[nodiscard]] Pixel* row(int y) const { return pixels + y * stride; }
};

/// Rows run from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    Image() = default;
    Image(int columns, int rows, Pixel fill = 0)
        : width(columns), height(rows), pixels(slot(columns) * slot(rows), fill) {}

    friend bool operator==(const Image&, const Image&) = default;

    [[nodiscard]] Pixel at(int x, int y) const { return pixels[slot(y) * slot(width) + slot(x)]; }
    Pixel& at(int x, int y) { return pixels[slot(y) * slot(width) + slot(x)]; }
    Canvas canvas() { return {pixels.data(), width, height, width}; }
};

/// The mean of the pixels in columns [x0, x1) of rows [y0, y1).
Pixel average(const Image& image, int x0, int y0, int x1, int y1);

/// Multiplies every pixel by `color`, channel by channel, including alpha.
void multiply(Image& image, Pixel color);

/// The next mipmap: half as wide and high, rounded down, and at least one pixel.
Image halved(const Image& image);

/// Whether a JPEG is turned upright, as its Exif orientation says.
enum class Exif { apply, ignore };

/// Decodes a PNG, JPEG or WebP. On failure, sets `cause`.
std::optional<Image> decode_image(std::string_view bytes, std::string& cause,
                                  Exif exif = Exif::apply);

/// Whether the size is within max_image_side. If not, sets `cause`.
bool is_within_limit(int width, int height, std::string& cause);

enum class Alpha { ignore, keep };

std::string encode_png(const Image& image, Alpha alpha = Alpha::ignore);

/// A one-channel Portable Float Map of values whose rows run from the top.
std::string encode_pfm(std::span<const float> values, int width, int height);

/// Sixteen hex digits that depend on the size and on every pixel.
std::string hash_of(const Image& image);

} // namespace lintel
