// A group's light does one thing at a time, which is kept under its leader.
#include "game/sector_lights.hpp"

namespace lintel {

void change_light(GameState& play, const MapTrigger& trigger, SectorIndex sector) {
    World& world = play.world;
    Machinery& machinery = play.machinery;
    const SectorIndex leader = world.leader_of(sector);
    const auto old = std::ranges::find(machinery.flickers, leader, &FlickerRule::sector);
    const int now = world.sector(world.sector(sector).top).light;
    const int own = old == machinery.flickers.end() ? now : old->bright;
    if (old != machinery.flickers.end()) {
        machinery.flickers.erase(old);
    }
    machinery.fades.erase(leader);
    if (trigger.action == TriggerAction::flicker) {
        if (trigger.flicker.kind != Flicker::none) {
            world.set_light(sector, own);
            machinery.flickers.push_back(flicker_rule(world, leader, trigger.flicker, own));
        }
        return;
    }
    const double change = distance_to_goal(world, sector, TriggerAction::light, trigger.to,
                                           SlabIndex::none, trigger.with_own)
                              .change;
    const double level = std::clamp(now + change + trigger.by, 0.0, 1.0 * max_light);
    if (const int ticks = ticks_in(trigger.seconds); ticks > 0) {
        machinery.fades[leader] = {1.0 * now, level, play.ticks, ticks};
    } else {
        world.set_light(sector, static_cast<int>(level));
    }
}

void advance_sector_lights(GameState& play) {
    std::erase_if(play.machinery.fades, [&](const auto& entry) {
        const LightFade& fade = entry.second;
        const double done = std::clamp((play.ticks + 1.0 - fade.start) / fade.ticks, 0.0, 1.0);
        play.world.set_light(
            entry.first, static_cast<int>(std::lround(fade.from + (fade.to - fade.from) * done)));
        return done == 1;
    });
    flicker_sectors(play.world, play.machinery.flickers);
}

void flicker_sectors(World& world, std::span<const FlickerRule> rules) {
    int seed = 0;
    for (const FlickerRule& rule : rules) {
        const SectorFlicker& flicker = rule.flicker;
        const double seconds = world.seconds() * flicker.rate + flicker.phase;
        const double level = flicker_at(flicker.kind, seconds, seed += 2, flicker.duty);
        const double fraction = (level - least_of(flicker.kind)) / (1 - least_of(flicker.kind));
        world.set_light(rule.sector, rule.dim + static_cast<int>(std::lround(
                                                    (rule.bright - rule.dim) * fraction)));
    }
}

} // namespace lintel
