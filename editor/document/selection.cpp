// Combines, prunes and converts selections, and finds the geometry that they cover.
#include "document/selection.hpp"

#include "core/text.hpp"
#include "map/uses.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

template <class Mine, class Visit>
void for_each_set(Mine& mine, const Selection& other, const Visit& visit) {
    visit(mine.vertices, other.vertices);
    visit(mine.sides, other.sides);
    visit(mine.sectors, other.sectors);
    visit(mine.things, other.things);
}

bool encloses(const Box& outer, const Box& inner) {
    return holds(outer, inner.low) && holds(outer, inner.high);
}

void add_contents(const Plan& plan, SectorIndex container, std::set<SectorId>& sectors) {
    std::vector<SectorIndex> waiting{container};
    while (!waiting.empty()) {
        const SectorIndex from = waiting.back();
        waiting.pop_back();
        for (const TopologySide& side : plan.topology().sides_of(from)) {
            const SideIndex back = plan.back(plan.index_of(side));
            if (back == SideIndex::none || (from == container && side.loop == 0)) {
                continue;
            }
            const SectorIndex next = plan.side(back).sector;
            if (encloses(plan.bounds(container), plan.bounds(next)) &&
                plan.sector(next).layer == plan.sector(container).layer &&
                sectors.insert(plan.sector(next).id).second) {
                waiting.push_back(next);
            }
        }
    }
}

} // namespace

bool Selection::includes(const Selection& other) const {
    bool has_all = true;
    for_each_set(*this, other, [&](const auto& mine, const auto& theirs) {
        has_all = has_all && std::ranges::includes(mine, theirs);
    });
    return has_all;
}

void Selection::add(const Selection& other) {
    for_each_set(*this, other,
                 [](auto& mine, const auto& theirs) { mine.insert(theirs.begin(), theirs.end()); });
}

void Selection::remove(const Selection& other) {
    for_each_set(*this, other, [](auto& mine, const auto& theirs) {
        std::erase_if(mine, [&](const auto& item) { return theirs.contains(item); });
    });
}

Selection pruned(const Plan& plan, Selection selection) {
    const Topology& topology = plan.topology();
    std::erase_if(selection.vertices,
                  [&](VertexId id) { return !plan.map().vertices.contains(id); });
    std::erase_if(selection.sectors,
                  [&](SectorId id) { return topology.find(id) == SectorIndex::none; });
    std::erase_if(selection.things,
                  [&](ObjectRef thing) { return thing.index >= thing.kind->count(plan.map()); });
    std::set<SideRef> sides;
    for (const SideRef& side : selection.sides) {
        if (const SideIndex index = topology.find(side); index != SideIndex::none) {
            sides.insert(plan.ref(index));
        }
    }
    selection.sides = std::move(sides);
    return selection;
}

std::set<SectorId> with_contents(const Plan& plan, std::set<SectorId> sectors) {
    for (const SectorId id : std::vector(sectors.begin(), sectors.end())) {
        if (const SectorIndex index = plan.topology().find(id); index != SectorIndex::none) {
            add_contents(plan, index, sectors);
        }
    }
    return sectors;
}

std::set<VertexId> vertices_of(const Plan& plan, const Selection& selection) {
    std::set<VertexId> vertices = selection.vertices;
    for (const SideRef& side : selection.sides) {
        vertices.insert({side.wall.from, side.wall.to});
    }
    for (const SectorId id : with_contents(plan, selection.sectors)) {
        if (const SectorIndex index = plan.topology().find(id); index != SectorIndex::none) {
            for_each_vertex(plan.sector(index), [&](VertexId vertex) { vertices.insert(vertex); });
        }
    }
    std::erase_if(vertices, [&](VertexId id) { return !plan.map().vertices.contains(id); });
    return vertices;
}

std::set<SectorId> sectors_of(const Plan& plan, const Selection& selection) {
    if (!selection.sectors.empty()) {
        return with_contents(plan, selection.sectors);
    }
    const std::set<VertexId> vertices = vertices_of(plan, selection);
    std::set<SectorId> sectors;
    for (const MapSector& sector : plan.map().sectors) {
        if (std::ranges::all_of(sector.outline,
                                [&](VertexId id) { return vertices.contains(id); })) {
            sectors.insert(sector.id);
        }
    }
    return sectors;
}

Selection converted(const Plan& plan, const Selection& selection, Mode mode) {
    Selection result;
    if (mode == Mode::thing) {
        result.things = selection.things;
    } else if (mode == Mode::vertex) {
        result.vertices = vertices_of(plan, selection);
    } else if (mode == Mode::sector) {
        result.sectors =
            selection.sectors.empty() ? sectors_of(plan, selection) : selection.sectors;
    } else {
        result.sides = selection.sides;
        for (const TopologySide& side : plan.topology().sides()) {
            const SideRef ref = plan.ref(plan.index_of(side));
            if (selection.sectors.contains(ref.sector) ||
                (selection.vertices.contains(ref.wall.from) &&
                 selection.vertices.contains(ref.wall.to))) {
                result.sides.insert(ref);
            }
        }
    }
    return result;
}

Box bounds_of(const Plan& plan, const Selection& selection) {
    Box box = empty_box;
    for (const VertexId id : vertices_of(plan, selection)) {
        box = box_around(box, plan.map().vertices.at(id).at);
    }
    for (const ObjectRef thing : selection.things) {
        box = box_around(box, thing.kind->placement(plan.map(), thing.index).at);
    }
    return box;
}

std::string describe(const Selection& selection) {
    std::string words;
    const auto add = [&](std::size_t count, std::string_view noun, std::string_view plural = {}) {
        if (count > 0) {
            words += (words.empty() ? "" : " and ") + counted(count, noun, plural);
        }
    };
    add(selection.vertices.size(), "vertex", "vertices");
    add(selection.sides.size(), "side");
    add(selection.sectors.size(), "sector");
    add(selection.things.size(), "thing");
    return words.empty() ? "nothing" : words;
}

} // namespace lintel::edit
