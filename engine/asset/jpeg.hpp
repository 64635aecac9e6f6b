// Decodes JPEG files.
#pragma once

#include "asset/image.hpp"

namespace lintel {

/// On failure, sets `cause`.
std::optional<Image> decode_jpeg(std::string_view bytes, std::string& cause, Exif exif);

} // namespace lintel
