// Bytes that libsndfile reads as a file.
#pragma once

#include "core/ids.hpp"

#include <sndfile.hh>

#include <algorithm>
#include <string_view>

namespace lintel {

/// It must not move while that file is open, and the bytes must last as long.
struct MemoryFile {
    std::string_view bytes;
    sf_count_t at = 0;

    SndfileHandle open() {
        SF_VIRTUAL_IO calls{[](void* self) -> sf_count_t {
                                return std::ssize(static_cast<MemoryFile*>(self)->bytes);
                            },
                            [](sf_count_t offset, int whence, void* self) {
                                return static_cast<MemoryFile*>(self)->seek(offset, whence);
                            },
                            [](void* into, sf_count_t count, void* self) {
                                return static_cast<MemoryFile*>(self)->read(
                                    static_cast<char*>(into), count);
                            },
                            nullptr, [](void* self) { return static_cast<MemoryFile*>(self)->at; }};
        return {calls, this};
    }

    sf_count_t seek(sf_count_t offset, int whence) {
        const sf_count_t size = std::ssize(bytes);
        const sf_count_t from_end = whence == SEEK_END ? size : 0;
        return at = std::clamp<sf_count_t>(
                   (whence == SEEK_CUR ? at : from_end) + std::clamp(offset, -size, size), 0, size);
    }

    sf_count_t read(char* into, sf_count_t count) {
        const auto copied = static_cast<sf_count_t>(bytes.copy(into, slot(count), slot(at)));
        at += copied;
        return copied;
    }
};

} // namespace lintel
