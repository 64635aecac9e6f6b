// Computes and applies the difference between two maps. Sorted lists are compared in one pass, and
// positions rather than keys are stored, so that a broken map with two sectors of one id is
// restored exactly too.
#include "document/patch.hpp"

#include "map/uses.hpp"
#include "map/validate.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

template <class Object, class Key>
void sort_list(std::vector<Object>& list, Key Object::* key) {
    const auto tail = std::ranges::is_sorted_until(list, {}, key);
    if (tail != list.end()) {
        std::ranges::stable_sort(tail, list.end(), {}, key);
        std::ranges::inplace_merge(list, tail, {}, key);
    }
}

template <class Object, class Key>
Patch::ListChange<Object> compare(const std::vector<Object>& before,
                                  const std::vector<Object>& after, Key Object::* key) {
    Patch::ListChange<Object> change;
    std::size_t old_end = before.size();
    std::size_t new_end = after.size();
    while (old_end > 0 && new_end > 0 && before[old_end - 1] == after[new_end - 1]) {
        --old_end;
        --new_end;
    }
    std::size_t i = 0;
    std::size_t j = 0;
    while (i < old_end || j < new_end) {
        const bool has_both = i < old_end && j < new_end;
        if (has_both && before[i] == after[j]) {
            ++i;
            ++j;
        } else if (has_both ? before[i].*key <= after[j].*key : i < old_end) {
            change.before.emplace_back(i, before[i]);
            ++i;
        } else {
            change.after.emplace_back(j, after[j]);
            ++j;
        }
    }
    return change;
}

template <class Object>
void replace(std::vector<Object>& list, const Patch::ListChange<Object>& change,
             Direction direction) {
    const auto& removed = direction == Direction::forward ? change.before : change.after;
    const auto& added = direction == Direction::forward ? change.after : change.before;
    if (removed.empty() && added.empty()) {
        return;
    }
    std::vector<Object> result;
    result.reserve(list.size() + added.size());
    auto next_removed = removed.begin();
    auto next_added = added.begin();
    for (std::size_t i = 0; i <= list.size(); ++i) {
        for (; next_added != added.end() && next_added->first == result.size(); ++next_added) {
            result.push_back(next_added->second);
        }
        if (next_removed != removed.end() && next_removed->first == i) {
            ++next_removed;
        } else if (i < list.size()) {
            result.push_back(std::move(list[i]));
        }
    }
    list = std::move(result);
}

/// Calls `visit` with each entry of map_lists and the change that goes with it.
template <class Changes, class Visit>
void for_each_list(Changes& changes, const Visit& visit) {
    [&]<std::size_t... number>(std::index_sequence<number...>) {
        (visit(std::get<number>(map_lists), std::get<number>(changes)), ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(map_lists)>>{});
}

} // namespace

void sort_lists(Map& map) {
    std::apply([&](auto... list) { (sort_list(map.*list.first, list.second), ...); }, map_lists);
}

Patch::Patch(const Map& before, const Map& after) {
    if (static_cast<const MapSettings&>(before) != static_cast<const MapSettings&>(after)) {
        settings_ = {before, after};
    }
    for (const auto& [file, edits] : before.mesh_edits) {
        if (edits != after.mesh_edits.at(file)) {
            mesh_edits_[file] = {edits, after.mesh_edits.at(file)};
        }
    }
    auto old = before.vertices.begin();
    auto now = after.vertices.begin();
    while (old != before.vertices.end() || now != after.vertices.end()) {
        if (now == after.vertices.end() ||
            (old != before.vertices.end() && old->first < now->first)) {
            vertices_.push_back({old->first, old->second, {}});
            ++old;
        } else if (old == before.vertices.end() || now->first < old->first) {
            vertices_.push_back({now->first, {}, now->second});
            ++now;
        } else {
            if (old->second != now->second) {
                vertices_.push_back({old->first, old->second, now->second});
            }
            ++old;
            ++now;
        }
    }
    for_each_list(lists_, [&](auto list, auto& change) {
        change = compare(before.*list.first, after.*list.first, list.second);
    });
}

bool Patch::is_empty() const {
    bool is_same = settings_.empty() && vertices_.empty() && mesh_edits_.empty();
    for_each_list(lists_, [&](auto, const auto& change) {
        is_same = is_same && change.before.empty() && change.after.empty();
    });
    return is_same;
}

void Patch::apply(Map& map, Direction direction) const {
    const bool is_forward = direction == Direction::forward;
    if (!settings_.empty()) {
        static_cast<MapSettings&>(map) = is_forward ? settings_.back() : settings_.front();
    }
    for (const auto& [file, versions] : mesh_edits_) {
        map.mesh_edits[file] = versions[is_forward ? 1 : 0];
    }
    std::vector<std::pair<VertexId, MapVertex>> added;
    for (const VertexChange& change : vertices_) {
        if (const std::optional<MapVertex>& vertex = is_forward ? change.after : change.before) {
            added.emplace_back(change.id, *vertex);
        }
    }
    map.vertices.erase_if([&](VertexId id) {
        return std::ranges::binary_search(vertices_, id, {}, &VertexChange::id);
    });
    map.vertices.insert(std::move(added));
    for_each_list(lists_, [&](auto list, const auto& change) {
        replace(map.*list.first, change, direction);
    });
}

void Patch::rename_files(const MapSettings& settings, const FileRenaming& rename) {
    for (MapSettings& version : settings_) {
        Map map{version};
        lintel::rename_files(map, rename);
        version = static_cast<const MapSettings&>(map);
    }
    const auto rename_in = [&]<class Object>(std::vector<Object> Map::* list) {
        auto& change = std::get<ListChange<Object>>(lists_);
        for (auto* const objects : {&change.before, &change.after}) {
            for (auto& entry : *objects) {
                Map map(MapSettings{.models = settings.models});
                map.*list = {entry.second};
                lintel::rename_files(map, rename);
                entry.second = (map.*list).front();
            }
        }
    };
    rename_in(&Map::things);
    rename_in(&Map::doors);
    rename_in(&Map::triggers);
    rename_edits_keys(mesh_edits_, rename);
}

std::set<SectorId> Patch::sectors_touched(const Map& after) const {
    std::set<SectorId> touched;
    const auto add_all = [&](const auto& change, const auto& sectors_of) {
        for (const auto* const objects : {&change.before, &change.after}) {
            for (const auto& entry : *objects) {
                touched.merge(sectors_of(entry.second));
            }
        }
    };
    add_all(std::get<ListChange<MapSector>>(lists_),
            [](const MapSector& sector) { return std::set{sector.id}; });
    add_all(std::get<ListChange<MapSide>>(lists_),
            [](const MapSide& side) { return std::set{side.where.sector}; });
    add_all(std::get<ListChange<MapPortal>>(lists_),
            [](const MapPortal& portal) { return std::set{portal.a.sector, portal.b.sector}; });
    add_all(std::get<ListChange<MapSlab>>(lists_),
            [](const MapSlab& slab) { return std::set{slab.sector}; });
    add_all(std::get<ListChange<MapFlatPortal>>(lists_),
            [](const MapFlatPortal& portal) { return std::set{portal.a.sector, portal.b.sector}; });
    add_all(std::get<ListChange<MapDoor>>(lists_),
            [](const MapDoor& door) { return std::set{door.where.sector}; });
    add_all(std::get<ListChange<MapShapedPortal>>(lists_), [](const MapShapedPortal& portal) {
        return std::set{portal.a.sector, portal.b.sector};
    });
    const auto add_points = [&]<class Point>(std::vector<Point> Map::*, auto...) {
        add_all(std::get<ListChange<Point>>(lists_),
                [](const Point& point) { return std::set{point.sector.value_or(SectorId{})}; });
    };
    for_each_point_list(add_points);
    add_points(&Map::lights);
    for (const MapSector& sector : after.sectors) {
        for_each_vertex(sector, [&](VertexId id) {
            if (std::ranges::binary_search(vertices_, id, {}, &VertexChange::id)) {
                touched.insert(sector.id);
            }
        });
    }
    return touched;
}

} // namespace lintel::edit
