// A skybox is a view of its own, from an eye that turns with the real one and never moves. That eye
// is tiny, so all that it sees is far behind the level in the one depth buffer.
#include "render/spans/skyboxes.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"
#include "render/frame/surface.hpp"
#include "world/locate.hpp"

#include <bit>

namespace lintel {

bool defer_skybox(const Scene& scene, const Fan& fan, const Piece& piece, DeferredBeams& beams) {
    if (piece.part >= Part::fog || piece.beam->is_distant || !shows_sky(scene, piece)) {
        return false;
    }
    const Beam& from = *piece.beam;
    const Sky& sky = sky_of(scene.world, from);
    if (!sky.view) {
        return false;
    }
    const Place& place = sky.view->eye;
    const Vec2 east = scene.world.sector(from.sector).east;
    const Window& window = piece.window;
    Beam beam{place.sector,
              SideIndex::none,
              from.eye,
              {fan.borders[slot(window.first_column)],
               fan.borders[slot(window.first_column + window.count)]}};
    beam.eye.x_axis =
        rotated(rotated(from.eye.x_axis, {east.x, -east.y}), direction_of(sky.view->yaw));
    beam.eye.scale = sky.view->size / distant_scale;
    const Vec2 at = nudged_inside(scene.world, place.sector, place.position.xy(), {1, 0})
                        .value_or(place.position.xy());
    const Clearance room = clearance_at(scene.world, place.sector, at);
    const double margin = sky.view->size / 1024;
    beam.eye.offset = with_z(
        at, std::max(std::min(place.position.z, room.ceiling - margin), room.floor + margin));
    beam.last_portal_path = from.portal_path;
    beam.portal_path = mix(mix(from.portal_path, ~slot(&sky - scene.level().skies.data())),
                           std::bit_cast<std::uint64_t>(angle_of(east)));
    beam.is_forked = beam.starts_view = beam.is_distant = true;

    beams.add(beam, window);
    return true;
}

} // namespace lintel
