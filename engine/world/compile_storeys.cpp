// Compiles slabs into storeys and tiers, and opens flats. The lowest storey of each sector, and the
// lowest tier of each of its sides, keep the indices that they have in the map's topology.
#include "map/flat_portals.hpp"
#include "map/storeys.hpp"
#include "world/compile.hpp"
#include "world/sight.hpp"
#include "world/slab_mesh.hpp"
#include "world/spawn.hpp"

#include <algorithm>
#include <utility>

namespace lintel {

class StoreyBuilder {
public:
    StoreyBuilder(World& world, LevelData& level, const Map& map, const Topology& topology,
                  const Materials& materials)
        : world_(world), state_(world.state_), level_(level), map_(map), topology_(topology),
          materials_(materials), storeys_(map, topology) {}

    void build() {
        std::ranges::for_each(map_.slabs, [&](const MapSlab& slab) { add_slab(slab); });
        for (int i = 0; i < count_of(map_.sectors); ++i) {
            add_storeys(SectorIndex{i});
        }
        state_.portals_into.resize(state_.sectors.size());
        open_flats();
        for (int i = 0; i < count_of(topology_.sides()); ++i) {
            divide_side(SideIndex{i});
        }
        for (int i = 0; i < count_of(map_.slabs); ++i) {
            add_mesh(SlabIndex{i});
        }
    }

    /// Before the see-through slabs have their meshes, this stands for those.
    static constexpr ObjectId mesh_to_come{0};

private:
    /// Stretches of a side's height that lead to one sector.
    struct Run {
        Range limits;
        SideIndex exit = SideIndex::none;
        std::optional<Portal> portal;
    };

    void add_slab(const MapSlab& from) {
        const SlabIndex index{count_of(state_.slabs)};
        const SectorIndex home = topology_.find(from.sector);
        const MapSector& sector = map_.sectors[slot(home)];
        Slab slab{compile_flat(map_, sector, from.bottom, materials_, level_),
                  compile_flat(map_, sector, from.top, materials_, level_)};
        slab.bottom.slab = slab.top.slab = index;
        const std::string& name = from.material.empty() ? sector.material : from.material;
        WallTexture edge{materials_.find(name).value_or(slab.top.material)};
        const Vec2 size = materials_[edge.material].size * sector.texture_scale;
        edge.repeats_per_unit = {1 / size.x, 1 / size.y};
        edge.is_sky = materials_.is_sky(edge.material);
        const bool is_opaque = std::ranges::all_of(
            std::array{slab.bottom.material, slab.top.material, edge.material},
            [&](MaterialIndex face) { return materials_[face].coverage == Coverage::solid; });
        level_.slabs.push_back({home, edge, is_opaque && from.solid ? ObjectId::none : mesh_to_come,
                                slab.top.z - slab.bottom.z});
        state_.slabs.push_back(slab);
        if (from.follows) {
            level_.followers.emplace(topology_.find(*from.follows), index);
        }
    }

    Sector& add_storey(SectorIndex home) {
        const SectorIndex index{count_of(state_.sectors)};
        Sector storey = world_.sector(home);
        storey.below = std::exchange(state_.sectors[slot(home)].top, index);
        storey.above = SectorIndex::none;
        storey.water = world_.sector(storey.below).water;
        storey.first_side = SideIndex{count_of(state_.sides)};
        state_.sectors[slot(storey.below)].above = index;
        for (int i = 0; i < storey.side_count; ++i) {
            add_side_like(SideIndex{number_of(topology_.first_side_of(home)) + i}, index);
        }
        return state_.sectors.emplace_back(storey);
    }

    /// The new side is solid.
    SideIndex add_side_like(SideIndex model, SectorIndex sector) {
        Side side{world_.side(model), sector};
        side.blocks = world_.side(model).blocks;
        state_.sides.push_back(side);
        level_.side_details.push_back(SideDetail(world_.detail(model)));
        return SideIndex{count_of(state_.sides) - 1};
    }

    void add_storeys(SectorIndex home) {
        Stack stack{.middle = middle_of(topology_.sides_of(home))};
        const MapSector& sector = map_.sectors[slot(home)];
        std::vector<std::pair<SectorIndex, int>> lights; // Each is for that storey and all below.
        for (const MapSlab* const slab : storeys_.slabs_in(home)) {
            if (!slab->solid) {
                continue;
            }
            const SlabIndex index{static_cast<int>(slab - map_.slabs.data())};
            stack.slabs.push_back(index);
            if (slab->light) {
                lights.emplace_back(world_.sector(home).top, *slab->light);
            }
            if (level_.slabs[slot(index)].object != ObjectId::none) {
                add_storey(home).is_solid = true;
                level_.has_open_flats = true;
            }
            Sector& above = add_storey(home);
            if (slab->water) {
                above.water = add_water(level_, sector, slab->water);
            } else if (above.water != WaterIndex::none && is_fixed(index) &&
                       level_.waters[slot(above.water)].z <=
                           least_height(home, state_.slabs[slot(index)].top)) {
                above.water = WaterIndex::none;
            }
        }
        if (!stack.slabs.empty()) {
            level_.stacks.emplace(home, std::move(stack));
            share_light(home, lights);
        }
    }

    void share_light(SectorIndex home, std::span<const std::pair<SectorIndex, int>> lights) {
        world_.for_each_storey(home, [&](SectorIndex index) {
            Sector& storey = state_.sectors[slot(index)];
            storey.top = world_.sector(home).top;
            if (!lights.empty()) {
                storey.light = lights.front().second;
                storey.has_own_light = true;
                lights = lights.subspan(lights.front().first == index ? 1 : 0);
            }
        });
    }

    [[nodiscard]] bool is_fixed(SlabIndex index) const {
        return map_.slabs[slot(index)].tag.empty() && !map_.slabs[slot(index)].follows;
    }

    [[nodiscard]] double least_height(SectorIndex home, const Flat& flat) const {
        double least = all_heights.high;
        for (const Side& side : world_.sides_of(home)) {
            least = std::min(least, flat.height.at(side.a));
        }
        return least;
    }

    Flat& outer_flat(SectorIndex home, FlatSide which) {
        return state_.sectors[slot(outer_storey(home, which))].flat(which);
    }

    [[nodiscard]] SectorIndex outer_storey(SectorIndex home, FlatSide which) const {
        return which == FlatSide::floor ? home : world_.sector(home).top;
    }

    void open_flat(Flat& flat, SectorIndex to, const Portal& portal) {
        flat.leads_to = to;
        flat.portal = PortalIndex{count_of(state_.portals) - 1};
        state_.portals.push_back(portal);
        level_.has_open_flats = true;
    }

    void open_end(const FlatRef& from, const FlatRef& to, const Transform& transform,
                  SideMatches matches, bool is_exit_only) {
        Flat& flat = outer_flat(topology_.find(from.sector), from.flat);
        if (is_exit_only && flat.leads_to != SectorIndex::none) {
            return;
        }
        // Flats whose transforms differ by rounding show one view, so they get one transform.
        open_flat(flat, outer_storey(topology_.find(to.sector), to.flat),
                  {flat_transforms_.try_emplace(hash_of(transform), transform).first->second});
        flat.is_exit_only = is_exit_only;
        flat.is_sky = flat.is_sky && is_exit_only;
        flat.matches = count_of(level_.side_matches);
        level_.side_matches.push_back(std::move(matches));
    }

    void open_flats() {
        for (int i = 0; i < count_of(map_.sectors); ++i) {
            for (const FlatSide which : both_flats) {
                if (map_.sectors[slot(i)].flat(which).mirror) {
                    Flat& flat = outer_flat(SectorIndex{i}, which);
                    open_flat(flat, outer_storey(SectorIndex{i}, which), mirror_at(flat.z));
                    flat.is_sky = false;
                }
            }
        }
        for (const MapFlatPortal& portal : map_.flat_portals) {
            FlatJoin join = join_flats(map_, topology_, portal);
            open_end(portal.a, portal.b, join.transform, std::move(join.a_to_b), false);
            open_end(portal.b, portal.a, inverse(join.transform), std::move(join.b_to_a),
                     portal.one_way);
        }
        for (const auto& entry : level_.stacks) {
            world_.restack(entry.first);
        }
    }

    /// For each storey, the heights that it can ever have along one of its sector's sides.
    [[nodiscard]] std::vector<std::pair<SectorIndex, Range>> spans_along(SideIndex index) const {
        const TopologySide& side = topology_.side(index);
        std::vector<std::pair<SectorIndex, Range>> spans{{side.sector, all_heights}};
        const auto go_up = [&](const Flat& below, const Flat& above, bool stays) {
            const auto [low, high] =
                std::pair(extent_of(above, side).low, extent_of(below, side).high);
            Range& last = spans.back().second;
            last.high = stays ? high : last.high;
            spans.emplace_back(world_.sector(spans.back().first).above,
                               Range{stays ? std::max(low, last.low) : last.low, all_heights.high});
        };
        if (const auto stack = level_.stacks.find(side.sector); stack != level_.stacks.end()) {
            for (const SlabIndex number : stack->second.slabs) {
                const Slab& slab = world_.slab(number);
                const bool has_inside = level_.slabs[slot(number)].object != ObjectId::none;
                if (has_inside) {
                    go_up(slab.bottom, slab.bottom, is_fixed(number));
                }
                go_up(has_inside ? slab.top : slab.bottom, slab.top, is_fixed(number));
            }
        }
        for (std::size_t i = spans.size() - 1; i > 0; --i) {
            spans[i - 1].second.high = std::min(spans[i - 1].second.high, spans[i].second.high);
        }
        return spans;
    }

    static Range extent_of(const Flat& flat, const TopologySide& side) {
        const auto [low, high] =
            std::minmax({flat.height.at(side.segment.a), flat.height.at(side.segment.b)});
        return {low, high};
    }

    [[nodiscard]] std::vector<Run> runs_of(SideIndex index) const {
        const Side& side = world_.side(index);
        Run plain{all_heights, storeys_.ordinary_exit(index)};
        if (world_.portal_of(side).is_mirror) {
            plain = {all_heights, index, world_.portal_of(side)};
        }
        std::vector<Run> runs;
        for (const PortalEnd& end : storeys_.portals_on(index)) {
            runs.push_back({{plain.limits.low, end.heights.low}, plain.exit, plain.portal});
            runs.push_back({end.heights, end.exit, Portal{end.transform}});
            plain.limits.low = end.heights.high;
        }
        runs.push_back(plain);
        std::erase_if(runs, [](const Run& run) { return !(run.limits.size() > touching); });
        return runs;
    }

    /// The side of a storey that lies along one of the map's.
    [[nodiscard]] SideIndex side_in(SectorIndex storey, SideIndex home) const {
        return SideIndex{number_of(world_.sector(storey).first_side) +
                         world_.number_in_sector(home)};
    }

    void divide_side(SideIndex home) {
        const auto is_stacked = [&](SideIndex side) {
            return side != SideIndex::none && level_.stacks.contains(topology_.side(side).sector);
        };
        const std::span<const PortalEnd> portals = storeys_.portals_on(home);
        if (!is_stacked(home) && !is_stacked(world_.side(home).leads_to) &&
            (portals.empty() || !portals.front().portal->is_limited())) {
            return;
        }
        const std::vector<Run> runs = runs_of(home);
        world_.clear_portal(home);
        state_.sides[slot(home)].leads_to = SideIndex::none;
        const std::vector<std::pair<SectorIndex, Range>> storeys = spans_along(home);
        std::vector<SideIndex> last(storeys.size(), SideIndex::none); // Each storey's top tier.
        for (const Run& run : runs) {
            const std::vector<std::pair<SectorIndex, Range>> far =
                run.exit == SideIndex::none ? std::vector{std::pair(SectorIndex::none, all_heights)}
                                            : spans_along(run.exit);
            for (std::size_t i = 0; i < storeys.size(); ++i) {
                const Range near = common(storeys[i].second, run.limits);
                if (near.size() > touching ||
                    (&run == &runs.back() && last[i] == SideIndex::none)) {
                    add_tiers(side_in(storeys[i].first, home), run, near, far, last[i]);
                }
            }
        }
    }

    /// Adds a tier for each far storey that could ever be level with the heights, and at least one.
    void add_tiers(SideIndex listed, const Run& run, Range near,
                   std::span<const std::pair<SectorIndex, Range>> far, SideIndex& last) {
        const Range heights = run.portal ? run.portal->transform.heights(near) : near;
        const SectorIndex own = world_.side(listed).sector;
        if (run.portal && run.portal->is_mirror) {
            return add_tier(listed, run, own, last);
        }
        auto storey =
            std::ranges::partition_point(far.first(far.size() - 1), [&](const auto& each) {
                return each.second.high <= heights.low + touching;
            });
        for (bool is_first = true;
             storey != far.end() &&
             (std::exchange(is_first, false) || storey->second.low < heights.high - touching);
             ++storey) {
            add_tier(listed, run, storey->first, last);
        }
    }

    void add_tier(SideIndex listed, const Run& run, SectorIndex storey, SideIndex& last) {
        const SideIndex index =
            last == SideIndex::none ? listed : add_side_like(listed, world_.side(listed).sector);
        if (last != SideIndex::none) {
            state_.sides[slot(last)].next = index;
            state_.sides[slot(listed)].is_tiered = true;
        }
        last = index;
        level_.side_details[slot(index)].limits = run.limits;
        Side& tier = state_.sides[slot(index)];
        tier.is_limited = std::isfinite(run.limits.low) || std::isfinite(run.limits.high);
        if (run.portal) {
            world_.set_portal(index, side_in(storey, run.exit), *run.portal);
        } else if (run.exit != SideIndex::none) {
            tier.leads_to = side_in(storey, run.exit);
        }
        if (tier.is_limited && run.portal) {
            state_.sides[slot(listed)].forks = true;
        }
    }

    void add_mesh(SlabIndex index) {
        SlabDefinition& definition = level_.slabs[slot(index)];
        if (definition.object == ObjectId::none) {
            return;
        }
        const Vec2 middle = middle_of(topology_.sides_of(definition.sector));
        const Vec3 origin = with_z(middle, world_.slab(index).top.height.at(middle));
        const auto is_exposed = [&](const Side& side) { return has_edge(index, side); };
        definition.object = world_.add_object(
            {.place = {storey_at(world_, definition.sector, middle, origin.z), origin},
             .role = ObjectRole::slab,
             .model =
                 level_.add_model(make_slab_mesh(world_, materials_, index, origin, is_exposed))});
    }

    /// False where a wall hides the slab's edge, or another like it carries it on.
    [[nodiscard]] bool has_edge(SlabIndex index, const Side& side) const {
        const Slab& own = world_.slab(index);
        const Vec2 middle = lerp(side.a, side.b, 0.5);
        const double z = (own.bottom.height.at(middle) + own.top.height.at(middle)) / 2;
        SideIndex exit = storeys_.ordinary_exit(world_.index_of(side));
        Transform through;
        for (const PortalEnd& end : storeys_.portals_on(world_.index_of(side))) {
            if (end.heights.low < z && z < end.heights.high) {
                exit = end.exit;
                through = end.transform;
            }
        }
        const auto carries_on = [&](const MapSlab* from) {
            const Slab& other = state_.slabs[slot(from - map_.slabs.data())];
            const auto meets = [&](const Flat& near, const Flat& far) {
                return std::abs(plane_back(through, far.height).at(middle) -
                                near.height.at(middle)) < 1.0 / 64;
            };
            return meets(own.bottom, other.bottom) && meets(own.top, other.top);
        };
        return exit != SideIndex::none &&
               std::ranges::none_of(storeys_.slabs_in(topology_.side(exit).sector), carries_on);
    }

    /// Ranges that overlap by no more than this only touch.
    static constexpr double touching = 1e-6;

    World& world_;
    WorldState& state_;
    LevelData& level_;
    const Map& map_;
    const Topology& topology_;
    const Materials& materials_;
    std::map<std::uint64_t, Transform> flat_transforms_; ///< By their hashes.
    Storeys storeys_;
};

void compile_storeys(World& world, LevelData& level, const Map& map, const Topology& topology,
                     const Materials& materials) {
    StoreyBuilder(world, level, map, topology, materials).build();
}

} // namespace lintel
