// A map as Doom, Hexen or UDMF stores it. Indices are as read, and may be out of range.
#pragma once

#include "core/geometry.hpp"
#include "doom/resources/lump.hpp"
#include "doom/unsupported.hpp"
#include "map/map.hpp"

namespace lintel {

/// The texture name that means no texture.
constexpr std::string_view no_texture = "-";
constexpr int no_sidedef = -1;
constexpr double tics_a_second = 35;

/// The name of an unsupported feature that both formats have.
constexpr std::string_view automap_flags = "lines that the automap hides or always shows";
constexpr std::string_view projectile_lines = "lines that projectiles set off by crossing";

constexpr bool has_bit(int flags, int bit) {
    return (static_cast<unsigned>(flags) >> static_cast<unsigned>(bit) & 1U) != 0;
}

/// The field of `count` bits that starts at bit `first`.
constexpr int bits_of(int flags, int first, int count) {
    return static_cast<int>(static_cast<unsigned>(flags) >> static_cast<unsigned>(first) &
                            ((1U << static_cast<unsigned>(count)) - 1));
}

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
    bool wraps_middle = false;
    Vec2 offset; ///< What the three parts share of theirs.
};

/// How a line in Hexen's numbering is set off. In Doom's, the special says.
struct LineActivation {
    std::array<bool, 6> by_player{}; ///< By Activation, as is the next.
    std::array<bool, 6> by_monsters{};
    bool repeats = false;
    bool is_front_only = false;
    bool is_used_from_back = false;
    int lock = 0;
    bool is_only_for_projectiles = false;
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
    LineActivation activation;
    bool blocks_players = false;
    bool blocks_monsters = false;
    bool blocks_shots = false;
    bool blocks_noise = false;
    bool passes_use = false;
    bool is_secret = false; ///< Monsters do not open it.
    bool wraps_middle = false;
    bool has_solid_middle = false;
    int alpha = 255; ///< Of its middle texture.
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
    Pixel tint = no_tint;
    double fog_density = 0; ///< ZDoom's, in place of one that goes by its light.
    int damage = 0;         ///< In place of its special's, every `damage_tics`.
    int damage_tics = 32;
    bool is_secret = false;
    std::optional<double> friction; ///< The fraction of its speed that a body keeps in a tic.
};

struct DoomThing {
    Vec2 at;
    double angle = 0;
    int type = 0;
    double lift = 0;
    std::array<bool, 5> skills{true, true, true, true, true};
    bool is_in_single_player = true;
    bool is_dormant = false;
    int id = 0;
    int special = 0;
    std::array<int, 5> args{};
    double pitch = 0; ///< Downward.
    Vec2 scale{1, 1};
    bool is_ambush = false;
};

/// The limit for each kind of record in a map: vertices, lines, sidedefs, sectors and things.
constexpr std::size_t max_doom_records = 1'000'000;

/// Which game's numbering the specials use.
enum class Specials { doom, hexen };

struct DoomMap {
    std::string name;
    Specials specials = Specials::doom;
    Specials sector_specials = Specials::doom;
    std::string game; ///< Whose things it has, if not Doom's: "Heretic", "Hexen" or "Strife".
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

struct DoomExtensions;

/// Reads whichever format the lumps are in. Afterwards every index is in range: a reference to
/// something that does not exist is removed, with a warning.
std::optional<DoomMap> read_doom_map(std::string_view name, std::span<const Lump> lumps,
                                     DoomExtensions& extensions, Unsupported& unsupported,
                                     const Report& report);

/// Reads a TEXTMAP lump into `map`. False after an error.
bool read_udmf(std::string_view text, DoomMap& map, DoomExtensions& extensions,
               Unsupported& unsupported, const Report& report);

} // namespace lintel
