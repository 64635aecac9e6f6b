// Decodes one lump as a picture: a patch, a flat, a PNG, a JPEG or a WebP.
#pragma once

#include "asset/image.hpp"

#include <array>

namespace lintel {

/// The decoding budget for one map. A small lump can expand to a huge picture, or use one patch
/// many times.
constexpr std::size_t max_decoded_pixels = std::size_t{1} << 29U;

struct DoomPicture {
    Image image;  ///< Gaps are transparent black.
    int left = 0; ///< Where its origin is, from its top left corner.
    int top = 0;
};

class PictureDecoder {
public:
    /// Without a whole PLAYPAL, the colours are greys.
    explicit PictureDecoder(std::string_view palette);

    /// Nothing if the data is broken. Raw bytes are a flat only if `may_be_flat`.
    std::optional<DoomPicture> decode(std::string_view data, bool may_be_flat);

    /// A blank image; nothing if the size is zero or too large.
    std::optional<Image> blank(int width, int height);

    /// Charges pixels to the budget. False if it is exceeded.
    bool spend(std::size_t pixels);

    /// From then on nothing is decoded.
    [[nodiscard]] bool is_spent() const { return decoded_ > max_decoded_pixels; }
    void renew_budget() { decoded_ = 0; }

    [[nodiscard]] const std::array<Pixel, 256>& palette() const { return palette_; }

private:
    std::optional<DoomPicture> decode_file(std::string_view data);
    std::optional<DoomPicture> decode_patch(std::string_view data);
    std::optional<DoomPicture> decode_flat(std::string_view data);

    std::array<Pixel, 256> palette_{};
    std::size_t decoded_ = 0;
};

/// Swaps left and right.
void mirror(Image& image);

bool is_image_file(std::string_view start);

/// Whether a lump of that size which starts so has a patch's header.
bool is_patch(std::string_view start, std::size_t size);

} // namespace lintel
