// The pictures that need no file: colours, the built-in sets, and signs.
#pragma once

#include "asset/picture.hpp"

#include <map>
#include <optional>
#include <string>

namespace lintel {

/// A cache of built-in pictures. Generating one is slow, and many materials may share one base.
class StockPictures {
public:
    [[nodiscard]] const std::optional<Picture>& find(std::string_view name);

private:
    std::map<std::string, std::optional<Picture>, std::less<>> painted_;
};

/// A plate of 128 by 32 units, with the text as large as fits, over a tiled background.
Picture sign(const Image& background, std::string_view text);

} // namespace lintel
