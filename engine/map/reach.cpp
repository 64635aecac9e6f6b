// Computes reachability by a flood fill over one graph, whose nodes are sectors, keys, names that
// are fired, tags and markers. A link may have to wait for a second node, as a door waits for its
// key.
#include "map/reach.hpp"

#include "map/placing.hpp"
#include "map/storeys.hpp"

namespace lintel {
namespace {

class ReachGraph {
public:
    ReachGraph(const Map& map, const Topology& topology)
        : map_(map), topology_(topology), links_(map.sectors.size() + 1),
          nowhere_(map.sectors.size()) {}

    std::optional<Reach> flood(std::span<const SideIndex> exits) && {
        const Node start = sector_at(map_.start.sector, map_.start.at.value_or(Vec2{}));
        if (start == nowhere_) {
            return std::nullopt;
        }
        link_sides(exits);
        link_parts_of_sides(exits);
        link_objects();
        link_triggers(start);

        std::vector<bool> is_reached(links_.size());
        for (std::vector<Link> open{{start}}; !open.empty();) {
            const Link link = std::move(open.back());
            open.pop_back();
            const auto lack =
                std::ranges::find_if(link.needs, [&](Node node) { return !is_reached[node]; });
            if (lack != link.needs.end()) {
                links_[*lack].push_back(link);
            } else if (!is_reached[link.to] && link.to != nowhere_) {
                is_reached[link.to] = true;
                std::ranges::move(links_[link.to], std::back_inserter(open));
            }
        }
        Reach reach;
        for (const auto& [name, node] : named_) {
            if (is_reached[node] && (name.first == Name::key || name.first == Name::fired)) {
                (name.first == Name::key ? reach.keys : reach.fired).insert(name.second);
            }
        }
        return reach;
    }

private:
    using Node = std::size_t;
    enum class Name { key, fired, opened, marker };

    struct Link {
        Node to = 0;
        std::vector<Node> needs;
    };

    Node named(Name kind, const std::string& name) {
        const auto [entry, is_new] = named_.try_emplace({kind, name}, links_.size());
        links_.resize(links_.size() + (is_new ? 1 : 0));
        return entry->second;
    }

    void link(Node from, Node to, std::vector<Node> needs = {}) {
        links_[from].push_back({to, std::move(needs)});
    }

    [[nodiscard]] Node sector(SectorId id) const {
        return topology_.find(id) == SectorIndex::none ? nowhere_ : slot(topology_.find(id));
    }

    [[nodiscard]] Node sector_at(std::optional<SectorId> id, Vec2 at) const {
        if (id) {
            return sector(*id);
        }
        const std::vector<SectorIndex> around = topology_.sectors_at(at);
        return around.empty() ? nowhere_ : slot(around.front());
    }

    std::vector<Node> key_needed(const std::string& key) {
        return key.empty() ? std::vector<Node>{} : std::vector{named(Name::key, key)};
    }

    void link_sides(std::span<const SideIndex> exits) {
        // Where there are slabs, a door may leave another storey open.
        std::set<Node> stacked;
        for (const MapSlab& slab : map_.slabs) {
            stacked.insert(sector(slab.sector));
        }
        const auto has_slabs = [&](SideIndex side) {
            return stacked.contains(slot(topology_.side(side).sector));
        };
        std::vector<const MapDoor*> doors(exits.size());
        for (const MapDoor& door : map_.doors) {
            const SideIndex side = topology_.find(door.where);
            if (side != SideIndex::none && exits[slot(side)] != SideIndex::none && door.open == 0 &&
                !has_slabs(side) && !has_slabs(exits[slot(side)])) {
                const SideIndex back = exits[slot(side)];
                doors[slot(side)] = &door;
                doors[slot(back)] = exits[slot(back)] == side ? &door : doors[slot(back)];
            }
        }
        for (std::size_t i = 0; i < exits.size(); ++i) {
            if (exits[i] == SideIndex::none) {
                continue;
            }
            const Node from = slot(topology_.sides()[i].sector);
            const Node to = slot(topology_.side(exits[i]).sector);
            const MapDoor* const door = doors[i];
            if (door == nullptr) {
                link(from, to);
                continue;
            }
            if (!door->locked && (door->opens != DoorActivation::trigger || door->trigger)) {
                link(from, to, key_needed(door->key));
            }
            link(from, to, {named(Name::opened, door->tag)});
        }
    }

    /// Links by what takes no whole side: shaped, flat and limited portals, and the wall that a
    /// limited portal leaves.
    void link_parts_of_sides(std::span<const SideIndex> exits) {
        const auto link_ends = [&](const auto& portal) {
            link(sector(portal.a.sector), sector(portal.b.sector));
            link(sector(portal.b.sector), portal.one_way ? nowhere_ : sector(portal.a.sector));
        };
        std::ranges::for_each(map_.shaped_portals, link_ends);
        std::ranges::for_each(map_.flat_portals, link_ends);
        const Storeys storeys(map_, topology_);
        for (int i = 0; i < count_of(exits); ++i) {
            const auto link_to = [&](SideIndex exit) {
                if (exit != SideIndex::none && exit != exits[slot(i)]) {
                    link(slot(topology_.sides()[slot(i)].sector),
                         slot(topology_.side(exit).sector));
                }
            };
            for (const PortalEnd& end : storeys.portals_on(SideIndex{i})) {
                link_to(end.exit);
                link_to(end.portal->is_limited() ? storeys.ordinary_exit(SideIndex{i}) : end.exit);
            }
        }
    }

    void link_objects() {
        const auto link_firing = [&](Node from, const std::string& name) {
            link(from, name.empty() ? nowhere_ : named(Name::fired, name));
        };
        for (const MapSector& room : map_.sectors) {
            link_firing(sector(room.id), room.fires);
        }
        for (const MapSlab& slab : map_.slabs) {
            link_firing(sector(slab.sector), slab.fires);
        }
        for (const MapSide& side : map_.sides) {
            link_firing(sector(side.where.sector), side.fires);
        }
        for (const MapThing& thing : map_.things) {
            if (thing.kind != scenery_kind || !thing.fires.empty()) {
                const Node home = sector_at(thing.sector, thing.at);
                link_firing(home, thing.fires);
                link(home, !thing.key.empty() ? named(Name::key, thing.key) : nowhere_);
            }
        }
        for (const MapMarker& marker : map_.markers) {
            link(named(Name::marker, marker.name), sector_at(marker.sector, marker.at));
        }
    }

    void link_triggers(Node start) {
        for (const MapTrigger& trigger : map_.triggers) {
            // A drone may fire it from where the player cannot go.
            const Node fired = named(Name::fired, trigger.name);
            link(start,
                 trigger.on == Activation::start || trigger.who != Who::player ? fired : nowhere_);
            const bool opens =
                trigger.action == TriggerAction::turn_on || trigger.action == TriggerAction::toggle;
            if (!trigger.target.empty() && (opens || trigger.action == TriggerAction::teleport)) {
                const Node target = named(opens ? Name::opened : Name::marker, trigger.target);
                link(fired, target, key_needed(trigger.key));
            }
        }
    }

    const Map& map_;
    const Topology& topology_;
    std::vector<std::vector<Link>> links_; ///< By node. The sectors come first.
    Node nowhere_;
    std::map<std::pair<Name, std::string>, Node> named_;
};

} // namespace

std::optional<Reach> reach_from_start(const Map& map, const Topology& topology,
                                      std::span<const SideIndex> exits) {
    return ReachGraph(map, topology).flood(exits);
}

} // namespace lintel
