// The difference between two maps. Undo stores these, so no edit has to know how to undo itself.
#pragma once

#include "map/named_files.hpp"

#include <functional>
#include <set>
#include <tuple>

namespace lintel::edit {

/// The map's lists, each with what it is sorted by. A new kind of object needs one line here.
constexpr std::tuple map_lists{
    std::pair(&Map::sectors, &MapSector::id),
    std::pair(&Map::slabs, &MapSlab::sector),
    std::pair(&Map::sides, &MapSide::where),
    std::pair(&Map::portals, &MapPortal::a),
    std::pair(&Map::flat_portals, &MapFlatPortal::a),
    std::pair(&Map::doors, &MapDoor::where),
    // These keep their order, as a document's line numbers are all 0.
    std::pair(&Map::shaped_portals, &MapShapedPortal::line),
    std::pair(&Map::things, &MapThing::line),
    std::pair(&Map::lights, &MapLight::line),
    std::pair(&Map::decals, &MapDecal::line),
    std::pair(&Map::emitters, &MapEmitter::line),
    std::pair(&Map::cameras, &MapCamera::line),
    std::pair(&Map::markers, &MapMarker::line),
    std::pair(&Map::triggers, &MapTrigger::line),
    std::pair(&Map::editor_groups, &MapEditorGroup::line),
};

/// Puts the lists in the order that a file has them. Quick when they nearly are.
void sort_lists(Map& map);

enum class Direction { forward, backward };

/// Gives a file's new name.
using FileRenaming = std::function<std::string(FileKind, const std::string&)>;

class Patch {
public:
    /// Both maps' lists must be sorted.
    Patch(const Map& before, const Map& after);

    [[nodiscard]] bool is_empty() const;

    /// Turns `before` into `after`, or back.
    void apply(Map& map, Direction direction) const;

    /// `settings` tell which meshes are files.
    void rename_files(const MapSettings& settings, const FileRenaming& rename);

    /// The sectors that were added, removed or changed, counting their vertices, sides, slabs and
    /// portals.
    [[nodiscard]] std::set<SectorId> sectors_touched(const Map& after) const;

    /// Objects with their positions in a list.
    template <class Object>
    struct ListChange {
        std::vector<std::pair<std::size_t, Object>> before;
        std::vector<std::pair<std::size_t, Object>> after;
    };

private:
    struct VertexChange {
        VertexId id{};
        std::optional<MapVertex> before;
        std::optional<MapVertex> after;
    };

    template <class... Objects, class... Keys>
    static std::tuple<ListChange<Objects>...>
    changes_to(const std::tuple<std::pair<std::vector<Objects> Map::*, Keys>...>&);

    std::vector<MapSettings> settings_; ///< Before and after, or empty if they are the same.
    std::vector<VertexChange> vertices_;
    std::map<std::string, std::array<MeshEdits, 2>> mesh_edits_; ///< By file: before and after.
    decltype(changes_to(map_lists)) lists_;
};

} // namespace lintel::edit
