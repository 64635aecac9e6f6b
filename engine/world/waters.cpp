// Finds where a line crosses a water surface. It is walked sector by sector, since each has its own
// water level.
#include "world/waters.hpp"

#include "world/passage.hpp"
#include "world/walk.hpp"

namespace lintel {

std::optional<Waterline> find_waterline(const World& world, const Place& from, Vec3 motion) {
    if (!world.has_water() || motion.z == 0) {
        return std::nullopt;
    }
    Walk walk(world, from.sector, from.position.xy(), (from.position + motion).xy());
    while (true) {
        const auto point_at = [&](double fraction) {
            return with_z(walk.point_at(fraction),
                          walk.transform().point(from.position + motion * fraction).z);
        };
        if (const Water* const water = world.water_in(walk.sector())) {
            const double fraction =
                (walk.transform().height_back(water->z) - from.position.z) / motion.z;
            if (fraction >= walk.enters() && fraction <= walk.leaves()) {
                return Waterline{{walk.sector(), point_at(fraction)}, walk.transform()};
            }
        }
        const Side* const side =
            walk.exit() != nullptr ? side_through(world, *walk.exit(), point_at(walk.leaves()), {})
                                   : nullptr;
        if (side == nullptr || !side->is_open()) {
            return std::nullopt;
        }
        walk.divert(*side);
        walk.cross();
    }
}

} // namespace lintel
