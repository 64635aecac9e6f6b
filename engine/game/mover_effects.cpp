// A mover with a set of sounds of its own has only those, unless the level has loaded none of them.
#include "game/mover_effects.hpp"

#include "game/neighbours.hpp"

namespace lintel {

void sound_mover(GameState& play, const MoverEvent& event) {
    const bool is_floor = event.plane != TriggerAction::ceiling;
    const bool is_moving = event.kind == MoverEvent::Kind::moving;
    const auto is_loaded = [&](const char* part) {
        return !event.sounds.empty() && play.level.materials.sounds.contains(event.sounds + part);
    };
    const auto pick = [&](const char* set_off, const char* moving, const char* arrived) {
        return std::array{set_off, moving, arrived}[slot(event.kind)];
    };
    const std::array parts{"_up", "_down", "_move", "_stop"};
    const char* const part = pick(parts[event.is_upward ? 0 : 1], parts[2], parts[3]);
    std::string name = is_loaded(part) ? event.sounds + part : "";
    if (std::ranges::none_of(parts, is_loaded)) {
        name = pick(is_floor ? "" : "door", "motor", "clunk");
    }
    if (!name.empty()) {
        const int number = sound_number(is_floor ? SoundSource::floor : SoundSource::ceiling,
                                        number_of(event.sector));
        play.events.noises.push_back({std::move(name),
                                      {event.sector},
                                      is_moving ? 0.7 : 0.8,
                                      true,
                                      is_moving ? number : 0,
                                      is_moving});
    }
}

void crush_remains(GameState& play, SectorIndex sector) {
    play.world.for_each_in_group(sector, [&](SectorIndex member) {
        for (const Actor* const actor : actors_in(play, member)) {
            const Body& body = play.body_of(*actor);
            if (actor->has(Callback::crushed) &&
                (actor->is_dead || actor->traits.physics != Physics::dynamic) &&
                clearance_at(play.world, body).height() < body.height * body.size * 0.999) {
                play.script->call(*actor, Callback::crushed);
            }
        }
    });
}

} // namespace lintel
