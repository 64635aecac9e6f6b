// Decodes and encodes image files with stb and libwebp, and box-filters mipmaps.
#include "asset/image.hpp"

#include "asset/jpeg.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace lintel {

static_assert(std::endian::native == std::endian::little, "Hashes and PFM files assume it.");

namespace {

std::optional<Image> decode_webp(std::string_view bytes, std::string& cause) {
    const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
        if (!is_within_limit(width, height, cause)) {
            return std::nullopt;
        }
        Image image(width, height);
        if (WebPDecodeBGRAInto(data, bytes.size(),
                               reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                               std::span(image.pixels).size_bytes(), 4 * width) != nullptr) {
            return image;
        }
    }
    cause = "it is not a readable, still WebP";
    return std::nullopt;
}

/// As average(), for opaque pixels.
Pixel mean_of(const std::array<Pixel, 4>& four) {
    constexpr Pixel alternate = 0x00ff00ffU;
    const auto two_channels = [&](unsigned shift) {
        Pixel sum = 0x00020002U;
        for (const Pixel pixel : four) {
            sum += pixel >> shift & alternate;
        }
        return (sum >> 2U & alternate) << shift;
    };
    return two_channels(0) | two_channels(8);
}

} // namespace

Pixel average(const Image& image, int x0, int y0, int x1, int y1) {
    // Colours are weighted by alpha, or a cut-out's edges would darken.
    std::uint64_t red = 0;
    std::uint64_t green = 0;
    std::uint64_t blue = 0;
    std::uint64_t alpha = 0;
    std::uint64_t weights = 0;
    for (int y = y0; y < y1; ++y) {
        for (int x = x0; x < x1; ++x) {
            const Pixel pixel = image.at(x, y);
            const std::uint64_t weight = 256 * alpha_of(pixel) + 2;
            red += red_of(pixel) * weight;
            green += green_of(pixel) * weight;
            blue += blue_of(pixel) * weight;
            alpha += alpha_of(pixel);
            weights += weight;
        }
    }
    const auto mean = [](std::uint64_t sum, std::uint64_t count) {
        return static_cast<unsigned>((sum + count / 2) / std::max<std::uint64_t>(count, 1));
    };
    return mean(alpha, slot(x1 - x0) * slot(y1 - y0)) << 24U |
           rgb(mean(red, weights), mean(green, weights), mean(blue, weights));
}

void multiply(Image& image, Pixel color) {
    for (Pixel& pixel : image.pixels) {
        pixel = alpha_of(pixel) * alpha_of(color) / 255 << 24U |
                rgb(red_of(pixel) * red_of(color) / 255, green_of(pixel) * green_of(color) / 255,
                    blue_of(pixel) * blue_of(color) / 255);
    }
}

Image halved(const Image& image) {
    Image half(std::max(1, image.width / 2), std::max(1, image.height / 2));
    for (int y = 0; y < half.height; ++y) {
        const int top = y * image.height / half.height;
        const int bottom = (y + 1) * image.height / half.height;
        for (int x = 0; x < half.width; ++x) {
            const int left = x * image.width / half.width;
            const int right = (x + 1) * image.width / half.width;
            const std::array four{image.at(left, top), image.at(right - 1, top),
                                  image.at(left, bottom - 1), image.at(right - 1, bottom - 1)};
            const bool is_plain = right - left <= 2 && bottom - top <= 2 &&
                                  (four[0] & four[1] & four[2] & four[3]) >= opaque;
            half.at(x, y) = is_plain ? mean_of(four) : average(image, left, top, right, bottom);
        }
    }
    return half;
}

bool is_within_limit(int width, int height, std::string& cause) {
    if (width > max_image_side || height > max_image_side) {
        cause = fmt::format("it is {}x{} pixels, and the limit is {} a side", width, height,
                            max_image_side);
        return false;
    }
    return true;
}

std::optional<Image> decode_image(std::string_view bytes, std::string& cause, Exif exif) {
    if (bytes.starts_with("\xff\xd8")) {
        return decode_jpeg(bytes, cause, exif);
    }
    if (bytes.starts_with("RIFF")) {
        return decode_webp(bytes, cause);
    }
    constexpr int channels = 4;
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    if (stbi_info_from_memory(data, count_of(bytes), &width, &height, &stored_channels) != 0 &&
        !is_within_limit(width, height, cause)) {
        return std::nullopt;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data, count_of(bytes), &width, &height, &stored_channels, channels),
        stbi_image_free);
    if (!decoded || width < 1 || height < 1) {
        cause = "it is not a readable PNG, JPEG or WebP";
        return std::nullopt;
    }
    Image image(width, height);
    const stbi_uc* texel = decoded.get();
    for (Pixel& pixel : image.pixels) {
        pixel = Pixel{texel[3]} << 24U | rgb(texel[0], texel[1], texel[2]);
        texel += channels;
    }
    return image;
}

std::string encode_png(const Image& image, Alpha alpha) {
    const int channels = alpha == Alpha::keep ? 4 : 3;
    std::vector<std::uint8_t> samples;
    samples.reserve(image.pixels.size() * slot(channels));
    for (const Pixel pixel : image.pixels) {
        samples.push_back(static_cast<std::uint8_t>(red_of(pixel)));
        samples.push_back(static_cast<std::uint8_t>(green_of(pixel)));
        samples.push_back(static_cast<std::uint8_t>(blue_of(pixel)));
        if (alpha == Alpha::keep) {
            samples.push_back(static_cast<std::uint8_t>(alpha_of(pixel)));
        }
    }
    std::string png;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), slot(size));
    };
    if (stbi_write_png_to_func(append, &png, image.width, image.height, channels, samples.data(),
                               0) == 0) {
        throw std::bad_alloc();
    }
    return png;
}

std::string encode_pfm(std::span<const float> values, int width, int height) {
    // A negative scale means little-endian, and rows are stored from the bottom.
    std::string pfm = fmt::format("Pf\n{} {}\n-1.0\n", width, height);
    for (int y = height - 1; y >= 0; --y) {
        const std::span<const float> row = values.subspan(slot(y) * slot(width), slot(width));
        pfm.append(reinterpret_cast<const char*>(row.data()), row.size_bytes());
    }
    return pfm;
}

std::string hash_of(const Image& image) {
    const std::span<const Pixel> pixels = image.pixels;
    return fmt::format("{:016x}",
                       XXH3_64bits_withSeed(pixels.data(), pixels.size_bytes(), slot(image.width)));
}

} // namespace lintel
