// The named pieces of data that a WAD, a PK3 or a folder holds.
#pragma once

#include "core/file.hpp"
#include "core/ids.hpp"

#include <algorithm>
#include <span>

namespace lintel {

constexpr std::size_t max_lumps = 1'000'000;
constexpr std::size_t max_lump_bytes = 512 * mebibyte;

/// Doom's namespaces: between markers in a WAD, and by folder elsewhere.
enum class LumpSpace : std::uint8_t {
    global,
    flats,
    sprites,
    patches,
    textures,
    hires,
    colormaps,
    graphics,
    music,
    sounds,
    maps,     ///< A map's marker in a WAD, or a WAD of its own in a folder.
    map_data, ///< What follows such a marker.
    other     ///< Found only by its path.
};

/// A lump that has not been read yet.
struct LumpEntry {
    std::string name; ///< In upper case, with no folder and no extension.
    std::string path; ///< In lower case. Empty in a WAD.
    LumpSpace space{};
    std::size_t size = 0;
    std::size_t place = 0; ///< Where its source finds it.

    // Set by Resources.
    std::size_t number = 0; ///< Among all the lumps. Later ones win.
    int source = 0;
    int file = 0; ///< Of those that were added. A WAD inside a PK3 has the PK3's.
};

/// An open WAD, archive or folder.
class LumpSource {
public:
    virtual ~LumpSource() = default;

    /// The first `count` bytes of the lump, which has at least so many. On failure, sets `cause`.
    virtual std::optional<std::string> read(const LumpEntry& entry, std::size_t count,
                                            std::string& cause) = 0;

    std::vector<LumpEntry> entries;
};

/// One of a map's lumps.
struct Lump {
    std::string name;
    std::string_view data;
};

/// The data of the last lump of that name; empty if there is none.
inline std::string_view find_lump(std::span<const Lump> lumps, std::string_view name) {
    const auto found = std::find_if(lumps.rbegin(), lumps.rend(),
                                    [name](const Lump& lump) { return lump.name == name; });
    return found == lumps.rend() ? std::string_view{} : found->data;
}

} // namespace lintel
