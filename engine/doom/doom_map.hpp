// A map as Doom, Hexen or UDMF stores it. Indices are as read, and may be out of range.
#pragma once

#include "core/geometry.hpp"
#include "doom/wad.hpp"
#include "map/map.hpp"

namespace lintel {

/// The texture name that means no texture.
constexpr std::string_view no_texture = "-";
constexpr int no_sidedef = -1;

struct DoomWallTexture {
    std::string texture{no_texture};
    Vec2 offset;      ///< In texels.
    Vec2 scale{1, 1}; ///< Texels for each map unit.
};

struct Sidedef {
    int sector = 0;
    std::array<DoomWallTexture, 3> parts; ///< By WallPart.
    int light = 0;
    bool light_is_absolute = false;
};

/// Its front is on the right of from -> to.
struct Linedef {
    int from = 0;
    int to = 0;
    int front = no_sidedef;
    int back = no_sidedef;
    bool blocks = false;
    bool upper_unpegged = false;
    bool lower_unpegged = false;
    int special = 0;
    std::array<int, 5> args{};
    int id = 0; ///< 0 for none.
};

struct DoomFlat {
    double z = 0;
    DoomWallTexture mapping;
    double rotation = 0; ///< Clockwise.
    int light = 0;       ///< Added to the sector's.
    Vec2 slope;
    Vec2 pivot; ///< Where a slope's height is z.
};

struct DoomSector {
    DoomFlat floor;
    DoomFlat ceiling;
    int light = 0;
    Pixel fade_color = 0;
    int special = 0;
    int tag = 0;
};

struct DoomThing {
    Vec2 at;
    double angle = 0;
    int type = 0;
    double lift = 0;
    bool is_in_play = true; ///< Present in single player, at medium skill.
};

/// The limit for each kind of record in a map: vertices, lines, sidedefs, sectors and things.
constexpr std::size_t max_doom_records = 1'000'000;

/// Which game's numbering the specials use.
enum class Specials { doom, hexen };

struct DoomMap {
    std::string name;
    Specials specials = Specials::doom;
    std::vector<Vec2> vertices;
    std::vector<Linedef> lines;
    std::vector<Sidedef> sides;
    std::vector<DoomSector> sectors;
    std::vector<DoomThing> things;

    [[nodiscard]] Segment segment_of(const Linedef& line) const {
        return {vertices[slot(line.from)], vertices[slot(line.to)]};
    }

    /// The sector of a sidedef, or -1 for no_sidedef.
    [[nodiscard]] int sector_of(int sidedef) const {
        return sidedef == no_sidedef ? -1 : sides[slot(sidedef)].sector;
    }
};

/// Reads whichever format the lumps are in. Afterwards every index is in range: a reference to
/// something that does not exist is removed, with a warning.
std::optional<DoomMap> read_doom_map(std::string_view name, std::span<const Lump> lumps,
                                     const Report& report);

/// Reads a TEXTMAP lump into `map`. False after an error.
bool read_udmf(std::string_view text, DoomMap& map, const Report& report);

} // namespace lintel
