// The editable document: what a sector file says, whether or not it makes sense.
// The keys are described in schema/. A `line` is where an object was read, or 0.
#pragma once

#include "common/camera_rigs.hpp"
#include "common/game_choice.hpp"
#include "common/limits.hpp"
#include "common/walls.hpp"
#include "core/color.hpp"
#include "core/id_map.hpp"
#include "core/shape.hpp"
#include "map/actor_kind.hpp"
#include "map/map_editor_group.hpp"
#include "map/map_effects.hpp"
#include "map/map_script.hpp"
#include "map/map_surfaces.hpp"
#include "map/mesh_edits.hpp"

#include <array>
#include <compare>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

constexpr int map_format = 1;

// What a sector file can hold.
constexpr Range coordinate_range{-max_coordinate, max_coordinate}; ///< Angles too.
constexpr Range id_range{0, std::numeric_limits<std::int32_t>::max()};
constexpr Range light_range{0, max_light};
constexpr Range light_change_range{-max_light, max_light};
constexpr Range slope_range{-1024, 1024};
constexpr Range scale_range{1.0 / 1024, 1024};
constexpr Range flipping_scale_range{-scale_range.high, scale_range.high};
constexpr Range sky_repeat_range{1, 64};
constexpr Range sky_row_range{0, 8192};
constexpr Range extent_range{1.0 / 16, 65536}; ///< Of a doorway or a shaped portal.
constexpr Range resize_range{1 / max_resize, max_resize};
constexpr Range handle_range{0, 256};
constexpr Range seconds_range{0, 3600};
constexpr Range rate_range{0, 1000};
constexpr Range friction_range{0, 16}; ///< A floor's `pace` too.
constexpr std::size_t max_outline_points = 256;

inline bool is_usable_scale(Vec2 scale) {
    return std::min(std::abs(scale.x), std::abs(scale.y)) >= scale_range.low;
}

/// The material name that shows the map's sky, on any surface.
constexpr std::string_view sky_material = "sky";
/// Leaves a wall undrawn: the floors and ceilings beside it run on in its place.
constexpr std::string_view no_material = "none";

/// Keeps a thing at rest, though its mesh has animations.
constexpr std::string_view no_animation = "none";

using Loop = std::vector<VertexId>;

struct SideRef {
    SectorId sector{};
    Wall wall;

    friend auto operator<=>(const SideRef&, const SideRef&) = default;
};

enum class DriveMode : std::uint8_t { speed, position };
constexpr std::array<std::string_view, 2> drive_mode_names{"speed", "position"};

/// Ties a surface's scrolling to how far a sector has moved.
struct MapDrive {
    std::string by; ///< That sector's tag. Empty for none.
    DriveMode mode = DriveMode::speed;
    double rest = 0;

    friend auto operator<=>(const MapDrive&, const MapDrive&) = default;
};

/// A floor or a ceiling.
struct MapFlat {
    double z = 0;
    std::string material;
    Vec2 slope;                ///< Rise for each unit of x and of y.
    std::optional<Vec2> pivot; ///< Where the height is z; by default the outline's first vertex.
    Vec2 offset;
    Vec2 scale{1, 1};
    double rotation = 0;
    int light = 0; ///< Added to the sector's.
    Vec2 scroll;   ///< Added to the offset each second.
    bool mirror = false;
    std::string light_from; ///< A sector's tag.
    Vec2 carry;
    MapDrive drive;
    double friction = 1;
    double pace = 1;

    friend bool operator==(const MapFlat&, const MapFlat&) = default;
};

struct MapSky {
    std::string material = "day";
    int repeat = 1;
    std::optional<double> horizon; ///< The image's row at eye level; by default its last.
    double turn = 0;
    double drift = 0;
    std::string view; ///< A marker.
    int line = 0;

    friend bool operator==(const MapSky&, const MapSky&) = default;
};

struct MapSector {
    static constexpr int default_light = 192;

    SectorId id{};
    Loop outline;
    std::vector<Loop> holes;
    std::vector<Wall> walls;
    MapFlat floor;
    MapFlat ceiling;
    std::string material;
    int light = default_light;
    Fog fog;
    std::optional<GroupId> group;
    Vec2 origin;
    double north = 0; ///< Degrees counter-clockwise from +y.
    double texture_scale = 1;
    std::string layer; ///< For the editor alone.
    std::vector<std::string> tags;
    std::string fires; ///< The trigger fired when a body enters.
    double damage = 0; ///< Each second, to a player on its floor.
    SectorFlicker flicker;
    std::optional<WaterSettings> water;
    double damage_every = 0.5;
    bool lethal = true;
    Vec2 current;
    Vec2 wind;
    Pixel tint = no_tint;
    std::optional<MapSky> sky;
    std::string heights_from; ///< A sector's tag, as is `drawn_as`.
    std::string drawn_as;
    bool own_ceiling = false;
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapSector&, const MapSector&) = default;

    [[nodiscard]] const MapFlat& flat(FlatSide which) const {
        return which == FlatSide::floor ? floor : ceiling;
    }
};

/// A layer over the whole of a sector: a bridge, a balcony or an upper floor.
struct MapSlab {
    SectorId sector{};
    MapFlat bottom;
    MapFlat top;
    std::string material; ///< Of its edges. Empty for the sector's.
    bool solid = true;
    std::optional<int> light;           ///< Under it.
    std::optional<WaterSettings> water; ///< On top of it.
    std::string tag;
    std::optional<SectorId> follows;
    std::string fires;
    int line = 0;

    friend bool operator==(const MapSlab&, const MapSlab&) = default;
};

struct MapWallTexture {
    std::string material; ///< Empty for the side's, or failing that the sector's.
    Vec2 offset;
    Vec2 scale{1, 1};
    Anchor anchor = Anchor::floor;

    friend bool operator==(const MapWallTexture&, const MapWallTexture&) = default;
};

struct MapSide {
    SideRef where;
    std::string material;
    std::array<MapWallTexture, 3> parts; ///< By WallPart.
    MapWallTexture grate;                ///< Hangs in the opening, if it has a material.
    bool grate_repeats = true;           ///< Up and down; it always repeats along the wall.
    int light = 0;
    std::optional<bool> solid;
    bool blocks = false;
    bool mirror = false;
    Vec2 scroll; ///< Added to its offsets each second.
    std::string fires;
    bool grate_is_solid = false;
    bool blocks_player = false;
    bool blocks_drones = false;
    bool blocks_shots = false;
    bool blocks_noise = false;
    bool passes_use = false;
    MapDrive drive;
    int line = 0;

    friend bool operator==(const MapSide&, const MapSide&) = default;
};

struct MapPortal {
    SideRef a;
    SideRef b;
    double floor_step = 0;
    bool one_way = false;
    bool scale = false;
    std::optional<double> height; ///< Of the opening, in a's units.
    double lift = 0;              ///< Of its sill, over a's floor.
    int line = 0;
    bool seam = false;

    friend bool operator==(const MapPortal&, const MapPortal&) = default;

    /// Whether it takes only part of its sides' height.
    [[nodiscard]] bool is_limited() const { return height || lift != 0; }
};

/// One end of a flat portal.
struct FlatRef {
    SectorId sector{};
    FlatSide flat{};
    Wall vertices; ///< Any two of the sector's. They are laid on the other end's two.

    friend auto operator<=>(const FlatRef&, const FlatRef&) = default;
};

/// A portal between a floor and a ceiling.
struct MapFlatPortal {
    FlatRef a;
    FlatRef b;
    bool one_way = false;
    bool scale = false;
    int line = 0;

    friend bool operator==(const MapFlatPortal&, const MapFlatPortal&) = default;
};

/// One end of a shaped portal: the middle of its base.
struct MapSpot {
    SectorId sector{};
    Vec2 at;         ///< On a wall, or near one.
    double lift = 0; ///< Over the floor.

    friend bool operator==(const MapSpot&, const MapSpot&) = default;
};

struct MapShapedPortal {
    MapSpot a;
    MapSpot b;
    std::string shape = "oval"; ///< One of outline_names, or a material to take as a mask.
    Outline outline;            ///< In place of the shape and the size.
    Vec2 size{72, 104};
    double resize = 1; ///< b's size over a's.
    bool one_way = false;
    int line = 0;

    friend bool operator==(const MapShapedPortal&, const MapShapedPortal&) = default;
};

enum class DoorStyle { split, slide, portcullis, iris, mesh };
constexpr std::array<std::string_view, 5> door_style_names{"split", "slide", "portcullis", "iris",
                                                           "mesh"};

struct MapDoor {
    SideRef where;
    DoorStyle style = DoorStyle::split;
    std::string mesh;                ///< The leaf, for that style.
    std::optional<Vec2> travel;      ///< The mesh's, to the right and up.
    std::string frame = "rectangle"; ///< One of outline_names.
    Outline outline;                 ///< In place of the frame, the width and the height.
    std::optional<double> width;
    std::optional<double> height;
    double offset = 0;          ///< Of its middle, to the right of the side's.
    std::optional<double> lift; ///< Over the floor. It picks one of the side's openings.
    std::string material = "panel";
    std::string trim = "metal";
    double handle = 5; ///< How far it sticks out.
    bool window = false;
    bool display = true;
    bool teeth = true;
    double open = 0;
    DoorActivation opens = DoorActivation::use;
    std::optional<SectorId> trigger;
    bool locked = false;
    double seconds = 1;
    double wait = 3; ///< Before it shuts again; 0 for ever.
    std::string key;
    std::string tag;
    int line = 0;

    friend bool operator==(const MapDoor&, const MapDoor&) = default;
};

/// A thing's own upright solid.
struct MapPrism {
    Outline outline; ///< In plan, about the thing. Empty if it has no prism.
    double height = 128;
    std::vector<std::string> materials; ///< By edge, as are the offsets. The last serves the rest.
    std::vector<Vec2> offsets;

    friend bool operator==(const MapPrism&, const MapPrism&) = default;
};

struct MapThing {
    std::optional<SectorId> sector;
    Vec2 at;
    std::optional<double> z; ///< By default, on the floor.
    std::string mesh;
    std::string sprite;
    double yaw = 0;
    double scale = 1;
    std::string animation;
    std::optional<bool> solid;    ///< By default, meshes are.
    std::optional<double> radius; ///< Of a solid sprite.
    bool glows = false;
    bool shadow = true;
    std::string kind{scenery_kind};
    std::optional<double> health; ///< Hit points, or what a pickup restores.
    std::string key;
    std::string fires;    ///< The trigger fired when it is taken or destroyed.
    std::string material; ///< Overrides all of its mesh's materials.
    double pitch = 0;     ///< Of its mesh, as an Attitude has them.
    double roll = 0;
    std::string tag;
    std::map<std::string, Data> fields; ///< Those that its kind declares.
    MapPrism prism;
    std::vector<double> not_on_skills;
    bool multiplayer = false;
    std::string editor_group;
    int line = 0;

    friend bool operator==(const MapThing&, const MapThing&) = default;
};

enum class UpAxis { y, z };
constexpr std::array<std::string_view, 2> up_axis_names{"y", "z"};

struct MapModel {
    std::string file; ///< Relative to the map's folder.
    double scale = 1;
    UpAxis up = UpAxis::y;
    std::string edits; ///< Its file of mesh edits, if that is not the one beside it.
    int line = 0;

    friend bool operator==(const MapModel&, const MapModel&) = default;

    /// The mesh edits' path: normalised, and relative to the map's folder.
    [[nodiscard]] std::string edits_file() const {
        std::string name = edits.empty() ? file + ".edits" : edits;
        std::ranges::replace(name, '\\', '/');
        return std::filesystem::path(name).lexically_normal().generic_string();
    }
};

struct MapSprite {
    /// Materials. A frame's first is seen from the front, and the rest go round to the thing's
    /// left.
    std::vector<std::vector<std::string>> frames;
    double rate = 4; ///< Frames a second.
    int line = 0;

    friend bool operator==(const MapSprite&, const MapSprite&) = default;
};

struct MapVertex {
    Vec2 at;
    int line = 0;

    friend bool operator==(const MapVertex&, const MapVertex&) = default;
};

/// Made from an image file or from a built-in base, and then tinted and lettered.
struct MapMaterial {
    std::string image; ///< Relative to the map's folder.
    std::string base;
    std::optional<Pixel> tint;
    std::string text;
    double scale = 1;
    double opacity = 1;
    std::vector<std::string> frames; ///< Materials that it shows in turn, after itself.
    double rate = 4;                 ///< Frames a second.
    std::string pressed;             ///< What it turns into on a side that has fired.
    MapMaterialParameters parameters;
    double stretch = 1;
    double drop = 0;
    int line = 0;

    friend bool operator==(const MapMaterial&, const MapMaterial&) = default;
};

struct MapStart {
    std::optional<SectorId> sector;
    std::optional<Vec2> at;
    std::optional<double> z; ///< It picks the storey.
    double yaw = 0;
    bool portal_gun = true; ///< Whether the player has it.
    int line = 0;

    friend bool operator==(const MapStart&, const MapStart&) = default;
};

/// The parts of a map that are not geometry or placed objects.
struct MapSettings {
    std::string name;
    std::string title;
    std::string music;  ///< Relative to the map's folder.
    std::string script; ///< Relative to the map's folder.
    std::string wad;    ///< The same.
    Rules rules = Rules::standard;
    Falloff falloff = Falloff::soft;
    int contrast = 0;
    Filter filter = Filter::nearest;
    MapStart start;
    MapSky sky;
    BakeSettings bake;
    std::map<std::string, MapMaterial> materials; ///< Names are in lower case, here and where used.
    std::map<std::string, MapModel> models;
    std::map<std::string, MapSprite> sprites;
    std::map<std::string, MapSound> sounds;

    friend bool operator==(const MapSettings&, const MapSettings&) = default;
};

struct Map : MapSettings {
    // These are defined once, in map.cpp, because they are slow to compile.
    Map();
    explicit Map(MapSettings settings);
    Map(const Map& other);
    Map(Map&& other) noexcept;
    Map& operator=(const Map& other);
    Map& operator=(Map&& other) noexcept;
    ~Map();
    bool operator==(const Map& other) const;

    IdMap<VertexId, MapVertex> vertices;
    std::vector<MapSector> sectors;
    std::vector<MapSlab> slabs;
    std::vector<MapSide> sides;
    std::vector<MapPortal> portals;
    std::vector<MapFlatPortal> flat_portals;
    std::vector<MapShapedPortal> shaped_portals;
    std::vector<MapDoor> doors;
    std::vector<MapThing> things;
    std::vector<MapLight> lights;
    std::vector<MapDecal> decals;
    std::vector<MapEmitter> emitters;
    std::vector<MapCamera> cameras;
    std::vector<MapMarker> markers;
    std::vector<MapTrigger> triggers;
    std::vector<MapEditorGroup> editor_groups;

    /// The editor's own versions of some files of mesh edits, by MapModel::edits_file(). They are
    /// no part of a sector file.
    std::map<std::string, MeshEdits> mesh_edits;
};

/// Where a flat's height is its z. The sector's outline must start at a known vertex.
inline Vec2 pivot_of(const Map& map, const MapSector& sector, const MapFlat& flat) {
    return flat.pivot ? *flat.pivot : map.vertices.at(sector.outline.front()).at;
}

inline double height_at(const Map& map, const MapSector& sector, const MapFlat& flat, Vec2 p) {
    return flat.slope == Vec2{} ? flat.z
                                : flat.z + dot(flat.slope, p - pivot_of(map, sector, flat));
}

} // namespace lintel
