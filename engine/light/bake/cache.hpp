// Keeps bakes on disk, each named by a hash of all that went into it.
#pragma once

#include "light/bake/bake.hpp"

#include <filesystem>

namespace lintel {

/// The cache forgets its least recently used bakes beyond these.
constexpr std::size_t max_cached_bakes = 64;
constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{1} << 30U;

/// Changes whenever the bake would. Things, names and moving lights play no part.
std::uint64_t bake_key(const BakeJob& job);

std::string encode_bake(const Lightmap& lightmap, std::uint64_t key);

/// Null unless the bytes are whole, and are this world's.
LightmapPtr decode_bake(std::string_view bytes, const World& world, std::uint64_t key);

/// $XDG_CACHE_HOME/lintel
std::filesystem::path bake_cache_folder();

struct CachedBake {
    enum class Origin { cache, baked, rebuilt };

    LightmapPtr lightmap; ///< Null if the bake was given up.
    std::filesystem::path file;
    Origin origin = Origin::cache;
    std::string failure; ///< Why it could not be stored.
};

/// A cache that cannot be read or written costs only time.
CachedBake cached_bake(const BakeJob& job, const std::filesystem::path& folder,
                       bool is_forced = false);

} // namespace lintel
