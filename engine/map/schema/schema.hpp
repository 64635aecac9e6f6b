// The description of a sector file's keys. It drives the reader, the writer, the editor's inspector
// and the manual's tables. The keys themselves are listed in the *_keys.cpp files.
#pragma once

#include "core/function_ref.hpp"
#include "map/map.hpp"

#include <functional>
#include <memory>
#include <span>
#include <variant>

namespace lintel {

class Value;
struct Schema;

/// A member that is an enumeration, as an index into its key's choices.
struct ChoiceMember {
    void* address;
    std::size_t (*get)(const void* address);
    void (*set)(void* address, std::size_t index);
};

/// Written as [x, y] or [x, y, z].
struct PositionMember {
    Vec2* at;
    std::optional<double>* z;
};

/// Written as a name, or as a list of points.
struct ShapeMember {
    std::string* name;
    Outline* outline;
};

/// Written as a table, whose keys are in MapKey::table.
struct TableMember {
    void* address;
};

/// Where an object keeps a key's value. std::monostate is for a key with its own reader and writer.
using KeyMember =
    std::variant<std::monostate, bool*, std::optional<bool>*, int*, std::optional<int>*, double*,
                 std::optional<double>*, Vec2*, std::optional<Vec2>*, Pixel*, std::optional<Pixel>*,
                 std::string*, std::vector<std::string>*, std::vector<std::vector<std::string>>*,
                 std::vector<double>*, std::vector<Vec2>*, SectorId*, std::optional<SectorId>*,
                 std::optional<GroupId>*, Wall*, Loop*, std::vector<Loop>*, std::vector<Wall>*,
                 Goal*, ChoiceMember, PositionMember, ShapeMember, TableMember>;

/// How a value is spelled, where its type leaves a choice.
enum class KeyForm : std::uint8_t {
    plain,
    name,          ///< Text that is not empty, kept in lower case.
    name_or_empty, ///< The same, but "" is allowed.
    one_or_list,   ///< Names. A single one is written without brackets.
    loop,          ///< Points, of which a last that repeats the first is dropped.
    one_or_two,    ///< A pair. One number stands for both.
    texture_scale  ///< The same, but not near 0.
};

enum class KeyNeed : std::uint8_t {
    optional,       ///< Not written while it has its default.
    always_written, ///< Optional, but written even then.
    required,
    identifying ///< Required, and an object without it is left out of the map.
};

/// Which of the special material names a key accepts.
enum class MaterialUse : std::uint8_t {
    flat,     ///< Any material, or "sky".
    wall,     ///< The same, or "none".
    override, ///< The same, or nothing.
    sky,      ///< Any material.
    base,     ///< Only a built-in one.
    picture   ///< Any material, or nothing.
};

/// One key of a table. Objects are passed as `void*`; KeyOf is the typed way to make one.
struct MapKey {
    std::string_view name;
    std::string_view label;     ///< In the inspector.
    std::string_view help;      ///< In the manual and the inspector's tooltip.
    std::string_view if_absent; ///< The default in words, where it is not a fixed value.

    KeyMember (*member)(void* object) = nullptr;
    KeyForm form = KeyForm::plain;
    KeyNeed need = KeyNeed::optional;
    Range range = coordinate_range;
    std::size_t most = 0; ///< For a list of numbers: how many it may have.
    double step = 0;      ///< Above 0, the inspector has buttons that add and subtract this much.
    std::span<const std::string_view> choices;
    std::optional<MaterialUse> material_use;
    const Schema* table = nullptr;
    bool names_object = false; ///< Messages about its table quote it, as in "sector 4".

    /// For the few keys whose meaning depends on others. `read` runs after the ordinary keys have
    /// been read, even if the value is missing. `write` gives nothing to leave the key out.
    std::function<void(void* object, const Value&)> read;
    std::function<std::optional<std::string>(const void* object)> write;

    /// The caller must not write through the result.
    [[nodiscard]] KeyMember member_of(const void* object) const {
        return member(const_cast<void*>(object));
    }
};

/// Whether a table has the key with this name.
using HasKey = FunctionRef<bool(std::string_view name)>;

/// The keys of one kind of table, in the order in which they are written.
struct Schema {
    std::string_view name;
    std::string_view header; ///< A list of these is written as [[header]].
    std::vector<MapKey> keys;
    std::shared_ptr<const void> blank; ///< An object with every member at its initial value.

    /// Set where defaults depend on other keys. It gives the object whose members are the defaults.
    std::function<std::shared_ptr<const void>(const void* object, HasKey has)> defaults;

    /// Text in place of the whole table is the value of this key.
    std::string_view shorthand;

    /// Throws std::out_of_range if there is no such key.
    [[nodiscard]] const MapKey& key(std::string_view key_name) const;
};

template <class Object>
const Schema& schema_of();

// clang-format off
template <> const Schema& schema_of<MapSettings>();
template <> const Schema& schema_of<MapStart>();
template <> const Schema& schema_of<MapSky>();
template <> const Schema& schema_of<BakeSettings>();
template <> const Schema& schema_of<MapMaterial>();
template <> const Schema& schema_of<MapModel>();
template <> const Schema& schema_of<MapSprite>();
template <> const Schema& schema_of<MapSector>();
template <> const Schema& schema_of<MapFlat>();
template <> const Schema& schema_of<Fog>();
template <> const Schema& schema_of<SectorFlicker>();
template <> const Schema& schema_of<WaterSettings>();
template <> const Schema& schema_of<MapSide>();
template <> const Schema& schema_of<MapWallTexture>();
template <> const Schema& schema_of<SideRef>();
template <> const Schema& schema_of<MapPortal>();
template <> const Schema& schema_of<MapSlab>();
template <> const Schema& schema_of<FlatRef>();
template <> const Schema& schema_of<MapFlatPortal>();
template <> const Schema& schema_of<MapSpot>();
template <> const Schema& schema_of<MapShapedPortal>();
template <> const Schema& schema_of<MapDoor>();
template <> const Schema& schema_of<MapThing>();
template <> const Schema& schema_of<MapPrism>();
template <> const Schema& schema_of<MapLight>();
template <> const Schema& schema_of<MapDecal>();
template <> const Schema& schema_of<MapEmitter>();
template <> const Schema& schema_of<MapCamera>();
template <> const Schema& schema_of<MapMarker>();
template <> const Schema& schema_of<MapTrigger>();
template <> const Schema& schema_of<MapEditorGroup>();
// clang-format on

/// The keys of a side's `grate`. Its objects are MapSides.
const Schema& grate_schema();

/// Visits each of the map's lists that a file has as [[name]], in the order of the file.
template <class AnyMap, class Visit>
void for_each_object_list(AnyMap& map, const Visit& visit) {
    visit(map.sectors);
    visit(map.slabs);
    visit(map.sides);
    visit(map.portals);
    visit(map.flat_portals);
    visit(map.shaped_portals);
    visit(map.doors);
    visit(map.things);
    visit(map.lights);
    visit(map.decals);
    visit(map.emitters);
    visit(map.cameras);
    visit(map.markers);
    visit(map.triggers);
    visit(map.editor_groups);
}

/// Every schema, with each nested table after the first that has it.
std::vector<const Schema*> all_schemas();

/// Whether the two objects have the same value for the key.
bool have_same_value(const MapKey& key, const void* a, const void* b);

void copy_value(const MapKey& key, const void* from, void* to);

} // namespace lintel
