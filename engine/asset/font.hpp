// TrueType and OpenType fonts, as glyph outlines and the masks that they make.
#pragma once

#include "core/geometry.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace lintel {

/// How much of each pixel a glyph covers, from 0 to 255. Rows run from the top.
struct GlyphMask {
    int left = 0; ///< Of its first pixel, from the pen's on the baseline.
    int top = 0;
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> coverage;
};

/// Lengths are in ems. Any thread may use one.
class Font {
public:
    /// On failure, sets `cause`.
    static std::shared_ptr<const Font> from_bytes(std::string bytes, std::string& cause);

    static const Font& regular();
    static const Font& bold();

    struct State;
    explicit Font(std::unique_ptr<State> state);
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    [[nodiscard]] bool has(char32_t letter) const;

    /// How far the pen moves past the letter, if `next` follows it.
    [[nodiscard]] double advance(char32_t letter, char32_t next) const;

    /// At `size` pixels to the em, with the pen `shift` (0 to 1) of a pixel to the right.
    [[nodiscard]] std::shared_ptr<const GlyphMask> mask(char32_t letter, double size,
                                                        double shift) const;

private:
    std::unique_ptr<State> state_;
};

using FontPtr = std::shared_ptr<const Font>;

} // namespace lintel
