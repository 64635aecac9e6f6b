// An object goes back along its last motion by a glide, so it is on the right side of any portal.
#include "game/between_ticks.hpp"

#include <ranges>

namespace lintel {

void show_between_ticks(GameState& play, double fraction) {
    World& world = play.world;
    std::vector<GameScratch::Displaced>& displaced = play.scratch.displaced;
    for (const auto& [object, place, yaw, scale] : std::views::reverse(displaced)) {
        world.move_object(object, place, yaw, scale);
    }
    displaced.clear();
    for (const ActorId id : fraction < 1 ? std::span(play.scratch.moved) : std::span<ActorId>{}) {
        const Actor* const actor = play.actors.find(id);
        if (actor == nullptr || actor->moved_at < 0 || !world.object(actor->object).is_shown()) {
            continue;
        }
        const Object& object = world.object(actor->object);
        const double rise = actor->body.middle().position.z - object.place.position.z;
        const Glide back = glide(world, actor->body.middle(), actor->motion * (fraction - 1));
        if (back.is_whole) {
            displaced.push_back({actor->object, object.place, object.yaw, object.scale});
            world.move_object(
                actor->object,
                {back.end.sector, back.end.position - Vec3{0, 0, rise * back.transform.scale}},
                back.transform.yaw(object.yaw + actor->turn * (fraction - 1)),
                object.scale * back.transform.scale);
        }
    }
}

} // namespace lintel
