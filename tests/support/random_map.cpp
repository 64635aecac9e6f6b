// Cells are 256 units square, with the middle of each border pushed in or out.
#include "support/random_map.hpp"

#include "core/angle.hpp"
#include "map/topology.hpp"
#include "map/uses.hpp"
#include "support/map_caster.hpp"
#include "world/locate.hpp"

namespace lintel::test {
namespace {

constexpr int cells_across = 4;
constexpr double cell_size = 256;

template <class Items>
auto pick(Random& random, const Items& items) {
    return items[slot(random.below(count_of(items)))];
}

class MapMaker {
public:
    MapMaker(Random& random, const MapRecipe& recipe)
        : random_(random), recipe_(recipe), seed_(random.below(1'000'000)) {}

    Map make() && {
        sketch_.map.contrast = 16;
        sketch_.map.sky.material = recipe_.textures ? "cobble" : "#80a0ff";
        for (int row = 0; row < cells_across; ++row) {
            for (int column = 0; column < cells_across; ++column) {
                if (row == 0 || random_.chance(0.85)) {
                    add_cell(Vec2{1.0 * column, 1.0 * row} * cell_size);
                }
            }
        }
        add_links();
        for (std::size_t i = 0; i < sketch_.map.sectors.size() && recipe_.slabs; ++i) {
            add_slabs(sketch_.map.sectors[i]);
        }
        for (std::size_t i = sketch_.map.sectors.size(); recipe_.flats && i-- > 0;) {
            open_flats(i);
        }
        return std::move(sketch_.map);
    }

private:
    std::string material() {
        constexpr std::array names{"brick", "tile", "wood"};
        return recipe_.textures ? pick(random_, names)
                                : format_color(static_cast<Pixel>(random_.below(1 << 24)));
    }

    /// The same for both cells that share the border.
    [[nodiscard]] Vec2 bent(Vec2 middle) const {
        Random local(slot(seed_) + static_cast<std::size_t>(middle.x * 4099 + middle.y));
        return middle + Vec2{local.below(5) - 2.0, local.below(5) - 2.0} * 16;
    }

    MapSector& add_sector(const std::vector<Vec2>& corners) {
        const double ceiling =
            128 + 16.0 * random_.below(6); // Compilers order arguments differently.
        MapSector& sector = sketch_.polygon(corners, 8.0 * random_.below(5), ceiling);
        sector.material = material();
        sector.light = 128 + random_.below(128);
        for (MapFlat* const flat : {&sector.floor, &sector.ceiling}) {
            flat->material = material();
            flat->rotation = random_.chance(0.3) ? random_.between(0, 360) : 0;
            if (random_.chance(0.25) &&
                (!recipe_.cut_at || (*recipe_.cut_at > 56 && flat == &sector.floor))) {
                flat->slope = {random_.between(-0.07, 0.07), random_.between(-0.07, 0.07)};
                flat->slope = flat->slope * (recipe_.slabs ? 0.25 : 1);
            }
        }
        sector.ceiling.material = random_.chance(0.25) ? "sky" : sector.ceiling.material;
        sector.fog = random_.chance(0.15) ? Fog{0x8090a0, 400} : Fog{};
        return sector;
    }

    void add_cell(Vec2 low) {
        const auto at = [low](double x, double y) { return low + Vec2{x, y}; };
        MapSector& cell =
            add_sector({at(0, 0), bent(at(128, 0)), at(256, 0), bent(at(256, 128)), at(256, 256),
                        bent(at(128, 256)), at(0, 256), bent(at(0, 128))});
        if (random_.chance(0.4)) {
            cell.walls.push_back({sketch_.vertex(at(160, 64)), sketch_.vertex(at(192, 176))});
        }
        if (random_.chance(0.6)) {
            const std::vector<Vec2> hole{at(64, 64), at(128, 64), at(96, 96), at(128, 144),
                                         at(64, 128)};
            Loop& loop = cell.holes.emplace_back();
            for (const Vec2 corner : hole) {
                loop.push_back(sketch_.vertex(corner));
            }
            if (random_.chance(0.5)) {
                add_sector(hole);
            }
        }
    }

    /// Some are steps, some are flush with their neighbours', and some have no thickness.
    void add_slabs(const MapSector& sector) {
        sketch_.map.materials[std::string(clear_material)] = {.base = "#6090c0", .opacity = 0.4};
        double z = sector.floor.z + 16;
        while (random_.chance(0.45)) {
            MapSlab slab{
                sector.id, {z + 16.0 * random_.below(5), material()}, {0, material()}, material()};
            z = slab.top.z = slab.bottom.z + 8.0 * random_.below(3);
            if (random_.chance(0.2) && !recipe_.cut_at) {
                slab.top.slope = slab.bottom.slope = {random_.between(-0.015, 0.015),
                                                      random_.between(-0.015, 0.015)};
            }
            if (random_.chance(0.2)) {
                slab.top.material = slab.bottom.material = slab.material = clear_material;
            }
            const double cut = recipe_.cut_at.value_or(-1000);
            if (z + 16 <= sector.ceiling.z && (cut < slab.bottom.z || cut > z)) {
                sketch_.map.slabs.push_back(slab);
            }
            z += 16;
        }
    }

    /// A shaft under a floor or over a ceiling is a turned and scaled copy of the sector. It may
    /// have an end, or lead into itself for ever.
    void open_flats(std::size_t index) {
        Map& map = sketch_.map;
        const FlatSide which = random_.chance(0.6) ? FlatSide::floor : FlatSide::ceiling;
        MapSector shaft = map.sectors[index];
        MapFlat& own =
            which == FlatSide::floor ? map.sectors[index].floor : map.sectors[index].ceiling;
        if (!random_.chance(0.35)) {
            own.mirror = own.slope == Vec2{} && own.material != sky_material && random_.chance(0.1);
            return;
        }
        own.material = material();
        const Transform motion{direction_of(random_.between(0, 360)),
                               random_.chance(0.5) ? 1 : random_.between(0.7, 1.5),
                               {5000.0 + 1000 * static_cast<double>(index), 0, 40}};
        const MapFlat near = own;
        const auto end_of = [](const MapSector& sector, FlatSide flat) {
            return FlatRef{sector.id, flat, {sector.outline[0], sector.outline[2]}};
        };
        sketch_.new_layer();
        for_each_vertex(shaft, [&](VertexId& id) {
            id = sketch_.vertex(motion.point(map.vertices.at(id).at));
        });
        shaft.id = SectorId{count_of(map.sectors) + 1};
        shaft.floor =
            shaft.ceiling = {motion.height(near.z), material(), rotated(near.slope, motion.x_axis)};
        (which == FlatSide::floor ? shaft.floor.z : shaft.ceiling.z) -=
            facing_of(which) * (24 + 24.0 * random_.below(6));
        map.flat_portals.push_back({end_of(map.sectors[index], which),
                                    end_of(shaft, opposite(which)), random_.chance(0.3), true});
        if (map.flat_portals.back().one_way) {
            map.flat_portals.push_back({end_of(shaft, which), end_of(shaft, opposite(which))});
        }
        map.sectors.push_back(shaft);
    }

    void add_links() {
        const Topology topology(sketch_.map);
        std::vector<TopologySide> unused(topology.sides().begin(), topology.sides().end());
        const auto take = [&] {
            std::swap(unused[slot(random_.below(count_of(unused)))], unused.back());
            const SideRef side{sketch_.map.sectors[slot(unused.back().sector)].id,
                               unused.back().wall};
            unused.pop_back();
            return side;
        };
        for (int i = 0; i < 8 && recipe_.portals && !recipe_.cut_at; ++i) {
            const SideRef a = take();
            MapPortal& portal = sketch_.portal(a, take());
            portal.scale = true;
            portal.one_way = random_.chance(0.25);
            portal.floor_step = 8.0 * (random_.below(5) - 2);
            if (recipe_.slabs && random_.chance(0.5)) {
                portal.height = 64 + 16.0 * random_.below(3);
                portal.lift = random_.chance(0.5) ? 0 : 16.0 * random_.below(5);
            }
        }
        for (int i = 0; i < 2 && recipe_.mirrors; ++i) {
            sketch_.style(take()).mirror = true;
        }
    }

    Random& random_;
    MapRecipe recipe_;
    int seed_;
    Sketch sketch_;
};

Place at_half_height(const World& world, SectorIndex sector, Vec2 p) {
    const Clearance room = clearance_at(world, sector, p);
    return {sector, with_z(p, room.floor + room.height() / 2)};
}

} // namespace

Map random_map(Random& random, const MapRecipe& recipe) {
    return MapMaker(random, recipe).make();
}

double random_level(Random& random) {
    return pick(random, std::array{8.0, 12.0, 16.0, 24.0, 30.0, 41.0, 64.0, 90.0});
}

void add_random_things(Random& random, const World& world, Map& map) {
    for (int i = 0; i < 24; ++i) {
        const Place place = random_place(random, world);
        const Clearance room = clearance_at(world, place.sector, place.position.xy());
        map.things.push_back({.sector = world.sector(place.sector).id,
                              .at = place.position.xy(),
                              .z = room.floor + random.between(0.01, 0.5) * room.height(),
                              .mesh = "crate",
                              .yaw = random.between(0, 360)});
    }
}

Place random_place(Random& random, const World& world) {
    while (true) {
        const Side side = pick(random, world.sides());
        const Vec2 on_wall = lerp(side.a, side.b, random.between(0, 1));
        const Vec2 p = on_wall + left_of(normalized(side.b - side.a)) * random.between(1, 128);
        if (contains(world, side.sector, p) && clearance_at(world, side.sector, p).height() > 8 &&
            !world.sector(side.sector).is_solid) {
            return at_half_height(world, side.sector, p);
        }
    }
}

Viewpoint random_viewpoint(Random& random, const World& world) {
    Viewpoint view{random_place(random, world)};
    if (random.chance(0.5)) {
        const Side side = pick(random, world.sides_of(view.eye.sector));
        view.eye = at_half_height(world, side.sector, lerp(side.a, side.b, 0.25 * random.below(3)));
    }
    constexpr std::array pitches{0.0, 0.0, 90.0, -90.0, 45.0};
    view.yaw = random.chance(0.5) ? 45.0 * random.below(8) : random.between(0, 360);
    view.pitch = random.chance(0.5) ? pick(random, pitches) : random.between(-90, 90);
    return view;
}

} // namespace lintel::test
