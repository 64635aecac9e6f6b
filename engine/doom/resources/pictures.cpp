// Decoders for Doom's picture formats.
#include "doom/resources/pictures.hpp"

#include "doom/bytes.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr std::size_t palette_bytes = 768;

int big_endian(ByteReader& in) {
    unsigned value = 0;
    for (int i = 0; i < 4; ++i) {
        value = value << 8U | static_cast<unsigned>(in.u8());
    }
    return static_cast<int>(value);
}

/// A PNG keeps a sprite's offsets in a chunk called grAb.
void read_png_offsets(std::string_view data, DoomPicture& picture) {
    for (ByteReader in(data, 8); data.starts_with("\x89PNG") && in.left() >= 16;) {
        const auto size = static_cast<unsigned>(big_endian(in));
        const std::string_view kind = in.take(4);
        if (kind == "grAb" && size >= 8) {
            picture.left = std::clamp(big_endian(in), -max_image_side, max_image_side);
            picture.top = std::clamp(big_endian(in), -max_image_side, max_image_side);
            return;
        }
        in.take(size);
        in.take(4);
    }
}

} // namespace

void mirror(Image& image) {
    for (int y = 0; y < image.height; ++y) {
        std::ranges::reverse(std::span(image.canvas().row(y), slot(image.width)));
    }
}

bool is_image_file(std::string_view start) {
    return start.starts_with("\x89PNG") || start.starts_with("\xff\xd8\xff") ||
           (start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP");
}

bool is_patch(std::string_view start, std::size_t size) {
    ByteReader header(start);
    const int width = header.u16();
    const int height = header.u16();
    header.take(4);
    const std::size_t first_column = header.u32();
    return width > 0 && height > 0 && std::max(width, height) <= max_image_side &&
           first_column >= 8 + 4 * slot(width) && first_column < size;
}

PictureDecoder::PictureDecoder(std::string_view palette) {
    ByteReader colors(palette);
    for (unsigned i = 0; i < palette_.size(); ++i) {
        const std::string_view own = colors.take(3);
        const auto channel = [&](std::size_t which) {
            return palette.size() >= palette_bytes ? static_cast<unsigned char>(own[which]) : i;
        };
        palette_[i] = opaque | rgb(channel(0), channel(1), channel(2));
    }
}

bool PictureDecoder::spend(std::size_t pixels) {
    decoded_ += is_spent() ? 0 : pixels;
    return !is_spent();
}

std::optional<Image> PictureDecoder::blank(int width, int height) {
    const bool is_sane = std::min(width, height) > 0 && std::max(width, height) <= max_image_side;
    return is_sane && spend(slot(width) * slot(height)) ? std::optional(Image(width, height))
                                                        : std::nullopt;
}

std::optional<DoomPicture> PictureDecoder::decode(std::string_view data, bool may_be_flat) {
    if (is_image_file(data)) {
        return decode_file(data);
    }
    // A flat's first bytes can look like a patch's header, but hardly all its columns.
    std::optional<DoomPicture> picture =
        !may_be_flat || is_patch(data, data.size()) ? decode_patch(data) : std::nullopt;
    return picture || !may_be_flat || data.empty() ? std::move(picture) : decode_flat(data);
}

std::optional<DoomPicture> PictureDecoder::decode_file(std::string_view data) {
    std::string ignored;
    std::optional<Image> image =
        spend(data.size() / 8) ? decode_image(data, ignored, Exif::ignore) : std::nullopt;
    if (!image || !spend(image->pixels.size())) {
        return std::nullopt;
    }
    DoomPicture picture{std::move(*image)};
    read_png_offsets(data, picture);
    return picture;
}

std::optional<DoomPicture> PictureDecoder::decode_patch(std::string_view data) {
    constexpr int end_of_column = 0xff;
    ByteReader header(data);
    const int width = header.u16();
    const int height = header.u16();
    const int left = header.i16();
    const int origin = header.i16();
    std::optional<Image> patch =
        header.left() < 4 * slot(width) ? std::nullopt : blank(width, height);
    for (int x = 0; patch && x < width; ++x) {
        ByteReader column(data, header.u32());
        int painted = 0;
        int top = -1;
        for (int start = column.u8(); start != end_of_column && top < height; start = column.u8()) {
            // In a tall patch, a post that would start no lower than the last is relative to it.
            top = start <= top ? top + std::max(start, 1) : start;
            const int length = column.u8();
            column.take(1);
            for (int y = top; y < top + length; ++y) {
                const Pixel color = palette_[slot(column.u8())];
                if (y < height) {
                    patch->at(x, y) = color;
                }
            }
            column.take(1);
            if (column.overran()) {
                return std::nullopt;
            }
            painted += length;
        }
        if (!spend(slot(std::max(painted - height, 0)))) { // Posts may overlap.
            return std::nullopt;
        }
    }
    return patch ? std::optional(DoomPicture{std::move(*patch), left, origin}) : std::nullopt;
}

/// Flats have no header: they are the largest square, of a power of two, that the bytes fill.
std::optional<DoomPicture> PictureDecoder::decode_flat(std::string_view data) {
    int side = 1;
    while (slot(4 * side * side) <= data.size() && side < max_image_side) {
        side *= 2;
    }
    std::optional<Image> flat = blank(side, side);
    if (!flat) {
        return std::nullopt;
    }
    ByteReader in(data);
    for (Pixel& pixel : flat->pixels) {
        pixel = palette_[slot(in.u8())];
    }
    return DoomPicture{std::move(*flat)};
}

} // namespace lintel
