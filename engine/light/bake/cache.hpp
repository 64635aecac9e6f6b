// The disk cache of baked lightmaps. Each file is named by a hash of the bake's inputs.
#pragma once

#include "light/bake/bake.hpp"

#include <filesystem>

namespace lintel {

/// Beyond these limits, the least recently used bakes are evicted.
constexpr std::size_t max_cached_bakes = 64;
constexpr std::uintmax_t max_cache_bytes = std::uintmax_t{1} << 30U;

/// Changes whenever the bake would. Things, names and moving lights play no part.
std::uint64_t bake_key(const BakeJob& job);

std::string encode_bake(const Lightmap& lightmap, std::uint64_t key);

/// Null if the bytes are damaged or belong to another world.
LightmapPtr decode_bake(std::string_view bytes, const World& world, std::uint64_t key);

/// $XDG_CACHE_HOME/lintel
std::filesystem::path bake_cache_folder();

struct CachedBake {
    enum class Origin { cache, baked, rebuilt };

    LightmapPtr lightmap; ///< Null if the bake was cancelled.
    std::filesystem::path file;
    Origin origin = Origin::cache;
    std::string failure; ///< Why it could not be stored.
    std::uint64_t key = 0;
};

/// Loads the bake from the export that is being played or from the cache, or bakes and stores it.
/// Cache errors cost only time.
CachedBake cached_bake(const BakeJob& job, const std::filesystem::path& folder,
                       bool is_forced = false);

} // namespace lintel
