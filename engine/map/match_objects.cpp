// Objects are matched by identity: an id, a name or a place. One that has been moved, cut or
// renamed is then matched to the new object that has the most of its traits.
#include "map/match_objects.hpp"

#include "map/flat_portals.hpp"
#include "map/schema/write.hpp"
#include "map/validate.hpp"

#include <deque>
#include <ranges>
#include <set>
#include <sstream>

namespace lintel {
namespace {

using Traits = std::set<std::string>;

struct ObjectLine {
    std::string identity;
    int line = 0;
    std::function<Traits()> traits; ///< Without them, it is matched only by its place in the list.
};

std::string identity_of(const SideRef& side) {
    return fmt::format("{} {}", number_of(side.sector),
                       to_string(std::min(side.wall, side.wall.reversed())));
}

std::string identity_of(Vec2 at) {
    return fmt::format("{} {}", at.x + 0.0, at.y + 0.0);
}

/// Its keys with their values, apart from those that say where it is.
template <class Object>
Traits keys_of(const Object& object) {
    Traits traits;
    std::istringstream lines(write_keys(schema_of<Object>(), &object).as_lines());
    for (std::string line; std::getline(lines, line);) {
        const std::string key = line.substr(0, line.find(' '));
        if (!key.empty() && key != "at" && key != "yaw" && key != "sector" && key != "wall" &&
            key != "a" && key != "b" && key != "offset" && key != "editor_group") {
            traits.insert(line);
        }
    }
    return traits;
}

/// A piece of a wall that has been cut still has one of its ends.
Traits with_ends(Traits traits, const Map& map, const SideRef& side) {
    for (const VertexId id : {side.wall.from, side.wall.to}) {
        const MapVertex* const vertex = map.vertices.find(id);
        traits.insert(vertex != nullptr ? identity_of(vertex->at) : "");
    }
    return traits;
}

Traits corners_of(const Map& map, const MapSector& sector) {
    Traits traits;
    for (const VertexId id : sector.outline) {
        const MapVertex* const vertex = map.vertices.find(id);
        traits.insert(vertex != nullptr ? identity_of(vertex->at) : "");
    }
    return traits;
}

std::vector<std::vector<ObjectLine>> objects_of(const Map& map) {
    std::vector<std::vector<ObjectLine>> lists{{{"start", map.start.line}},
                                               {{"sky", map.sky.line}}};
    const auto add_with = [&](const auto& objects, const auto& identify, const auto& traits_of) {
        std::vector<ObjectLine>& list = lists.emplace_back();
        for (const auto& object : objects) {
            list.push_back({identify(object), object.line,
                            [&object, traits_of] { return traits_of(object); }});
        }
    };
    const auto add = [&](const auto& objects, const auto& identify) {
        add_with(objects, identify, [](const auto& object) { return keys_of(object); });
    };
    const auto add_named = [&](const auto& table) {
        std::vector<ObjectLine>& list = lists.emplace_back();
        for (const auto& [name, object] : table) {
            list.push_back({name, object.line});
        }
    };
    const auto by_side = [](const auto& object) { return identity_of(object.where); };
    const auto on_side = [&map](const auto& object) {
        return with_ends(keys_of(object), map, object.where);
    };
    const auto by_place = [](const auto& point) { return identity_of(point.at); };
    add_named(map.materials);
    add_named(map.models);
    add_named(map.sprites);
    add_named(map.sounds);
    lists.emplace_back();
    for (const auto& [id, vertex] : map.vertices) {
        lists.back().push_back({std::to_string(number_of(id)), vertex.line,
                                [at = vertex.at] { return Traits{identity_of(at)}; }});
    }
    add_with(
        map.sectors, [](const MapSector& sector) { return std::to_string(number_of(sector.id)); },
        [&map](const MapSector& sector) { return corners_of(map, sector); });
    add_with(
        map.slabs,
        [](const MapSlab& slab) {
            return fmt::format("{} {}", number_of(slab.sector), slab.top.z);
        },
        [](const MapSlab& slab) {
            return Traits{std::to_string(number_of(slab.sector)), slab.top.material};
        });
    add(map.flat_portals, [](const MapFlatPortal& portal) { return to_string(portal.a); });
    add_with(map.sides, by_side, on_side);
    add_with(map.doors, by_side, on_side);
    add_with(
        map.portals, [](const MapPortal& portal) { return identity_of(portal.a); },
        [&map](const MapPortal& portal) {
            return with_ends(with_ends({}, map, portal.a), map, portal.b);
        });
    add(map.shaped_portals, [](const MapShapedPortal& portal) { return identity_of(portal.a.at); });
    add(map.lights, by_place);
    for_each_point_list([&](auto list, auto...) { add(map.*list, by_place); });
    add(map.triggers, [](const MapTrigger& trigger) {
        return fmt::format("{} {}", trigger.name, number_of(trigger.action));
    });
    add(map.editor_groups, [](const MapEditorGroup& group) { return group.name; });
    return lists;
}

/// The fraction of their traits that they share.
double likeness(const Traits& a, const Traits& b) {
    const auto shared = static_cast<double>(
        std::ranges::count_if(a, [&](const std::string& trait) { return b.contains(trait); }));
    return a.empty() && b.empty() ? 1
                                  : shared / (static_cast<double>(a.size() + b.size()) - shared);
}

/// Both lists are in the order of their files, so of two that are as alike, the older is taken.
void match_leftovers(std::span<const ObjectLine* const> old, std::span<const ObjectLine* const> now,
                     LineMoves& moves) {
    constexpr std::size_t most_comparisons = 1'000'000;
    constexpr double least_likeness = 0.3;
    if (old.empty() || !old.front()->traits || old.size() * now.size() > most_comparisons) {
        for (std::size_t i = 0; i < old.size(); ++i) {
            moves.emplace(old[i]->line, old.size() == now.size() ? now[i]->line : 0);
        }
        return;
    }
    std::vector<Traits> traits(now.size());
    std::ranges::transform(now, traits.begin(),
                           [](const ObjectLine* object) { return object->traits(); });
    std::multimap<double, std::pair<int, int>, std::greater<>> pairs;
    for (const ObjectLine* const object : old) {
        const Traits own = object->traits();
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (const double score = likeness(own, traits[i]); score >= least_likeness) {
                pairs.emplace(score, std::pair(object->line, now[i]->line));
            }
        }
    }
    std::set<int> taken;
    for (const auto& [from, to] : std::views::values(pairs)) {
        if (!taken.contains(to) && moves.emplace(from, to).second) {
            taken.insert(to);
        }
    }
    for (const ObjectLine* const object : old) {
        moves.emplace(object->line, 0);
    }
}

void match_objects(const std::vector<ObjectLine>& old, const std::vector<ObjectLine>& now,
                   LineMoves& moves) {
    std::map<std::string_view, std::deque<const ObjectLine*>> free;
    for (const ObjectLine& object : now) {
        free[object.identity].push_back(&object);
    }
    std::vector<const ObjectLine*> old_left;
    for (const ObjectLine& object : old) {
        if (std::deque<const ObjectLine*>& same = free[object.identity]; same.empty()) {
            old_left.push_back(&object);
        } else {
            moves.emplace(object.line, same.front()->line);
            same.pop_front();
        }
    }
    std::vector<const ObjectLine*> new_left;
    for (const auto& entry : free) {
        new_left.insert(new_left.end(), entry.second.begin(), entry.second.end());
    }
    std::ranges::sort(old_left, {}, &ObjectLine::line);
    std::ranges::sort(new_left, {}, &ObjectLine::line);
    match_leftovers(old_left, new_left, moves);
}

} // namespace

LineMoves match_lines(const Map& old, const Map& now) {
    const std::vector<std::vector<ObjectLine>> old_lists = objects_of(old);
    const std::vector<std::vector<ObjectLine>> new_lists = objects_of(now);
    LineMoves moves;
    for (std::size_t i = 0; i < old_lists.size(); ++i) {
        match_objects(old_lists[i], new_lists[i], moves);
    }
    return moves;
}

LineMoves match_lines(const MeshEdits& old, const MeshEdits& now) {
    const auto actions_of = [](const MeshEdits& edits) {
        std::vector<ObjectLine> list;
        for (const std::shared_ptr<const MeshAction>& action : edits) {
            list.push_back({format_mesh_edits({action}), action->line});
        }
        return list;
    };
    LineMoves moves;
    match_objects(actions_of(old), actions_of(now), moves);
    return moves;
}

} // namespace lintel
