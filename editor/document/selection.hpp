// The user's selection. It is stored as ids, so that it survives edits.
#pragma once

#include "document/objects/object_kind.hpp"

#include <set>

namespace lintel::edit {

enum class Mode { vertex, wall, sector, thing };

struct Selection {
    std::set<VertexId> vertices;
    std::set<SideRef> sides; ///< Each runs with its sector on the left.
    std::set<SectorId> sectors;
    std::set<ObjectRef> things;

    friend bool operator==(const Selection&, const Selection&) = default;

    [[nodiscard]] std::size_t size() const {
        return vertices.size() + sides.size() + sectors.size() + things.size();
    }
    [[nodiscard]] bool is_empty() const { return size() == 0; }
    [[nodiscard]] bool includes(const Selection& other) const;

    void add(const Selection& other);
    void remove(const Selection& other);
};

/// The selection without the items that the plan no longer has.
Selection pruned(const Plan& plan, Selection selection);

/// The sectors, with all that stands in their holes.
std::set<SectorId> with_contents(const Plan& plan, std::set<SectorId> sectors);

/// The vertices that move when the selection does.
std::set<VertexId> vertices_of(const Plan& plan, const Selection& selection);

/// The sectors that would move whole.
std::set<SectorId> sectors_of(const Plan& plan, const Selection& selection);

/// Converts the selection to another mode, covering the same part of the map.
Selection converted(const Plan& plan, const Selection& selection, Mode mode);

Box bounds_of(const Plan& plan, const Selection& selection);

/// "3 sectors", or "3 sectors and 1 thing"
std::string describe(const Selection& selection);

} // namespace lintel::edit
