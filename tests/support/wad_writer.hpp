// Makes small WADs in memory.
#pragma once

#include "support/support.hpp"

namespace lintel::test {

using Lumps = std::vector<std::pair<std::string, std::string>>;

/// Little-endian 16-bit numbers.
std::string shorts(std::initializer_list<int> values);
std::string padded_name(std::string_view name);

std::string wad_bytes(const Lumps& lumps);

/// A palette in which colour i is (i, 255 - i, 0), the flat FLOOR of colour 1, and the texture
/// WALL: 8 by 4, of two patches, with row y of colour 10 + y.
Lumps base_graphics();

/// Writes the blocks of a TEXTMAP. Sectors are numbered from 0 in the order added.
class UdmfWriter {
public:
    void sector(std::string_view extra = "");

    /// `front` and `back` are sectors; -1 for none.
    void line(Vec2 from, Vec2 to, int front, int back = -1, std::string_view extra = "",
              std::string_view side_extra = "");

    /// One-sided lines round the corners, which run clockwise.
    void loop(const std::vector<Vec2>& corners, int sector);

    [[nodiscard]] Lumps lumps() const;

    std::string text = "namespace = \"zdoom\";\nthing { x = 32; y = 32; type = 1; }\n";

private:
    int vertices_ = 0;
    int sides_ = 0;
};

/// Two squares side by side, with keys for the second sector, the line between them and its sides.
UdmfWriter udmf_pair(std::string_view second_sector, std::string_view line = "",
                     std::string_view side = "");

/// A zip archive of files, by their paths.
std::string zip_bytes(const Lumps& files);

/// Imports a map from WADs and zip archives, of which later ones win. By default it is the last
/// file's first.
std::optional<MapSource> import_files(const std::vector<std::string>& files, const Log& log,
                                      const std::string& map = "");

/// Imports the lumps' first map, over base_graphics().
std::optional<MapSource> import_lumps(const Lumps& lumps, const Log& log);

} // namespace lintel::test
