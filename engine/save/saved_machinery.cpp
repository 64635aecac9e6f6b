// Describes what triggers have started: movers, lights that change, and what is yet to happen.
#include "save/snapshot.hpp"

namespace lintel {
namespace {

void describe_mover(Archive& archive, Mover& mover) {
    archive.field("wait", mover.wait, seconds_range);
    archive.field("repeats", mover.repeats);
    archive.field("crushes", mover.crushes);
    archive.field("speed", mover.speed, {0, 1e12});
    archive.field("to", mover.to);
    archive.field("back", mover.back);
    archive.field("model", mover.model, Archive::Need::may_be_none);
    archive.field("back_speed", mover.back_speed, Range{0, 1e12});
    archive.field("crush_damage", mover.crush_damage, crush_damage_range);
    archive.field("crush_pace", mover.crush_pace, fraction_range);
    archive.field("reverses", mover.reverses);
    archive.field("is_instant", mover.is_instant);
    archive.choice("change_damage", mover.change_damage, damage_change_names);
    archive.field("sounds", mover.sounds);
    archive.field("at", mover.at);
    archive.field("is_returning", mover.is_returning);
    archive.field("ticks_to_wait", mover.ticks_to_wait);
    archive.field("is_under_way", mover.is_under_way);
    archive.field("is_crushing", mover.is_crushing);
    archive.field("is_stopped", mover.is_stopped);
}

void describe_flat_mover(Archive& archive, Movers::Key& key, Mover& mover) {
    const World& world = archive.world();
    auto& [sector, plane, slab] = key;
    archive.field("sector", sector);
    archive.choice("plane", plane, trigger_action_names);
    archive.tables("slabs", mover.slabs, [&](Archive& inner, std::pair<SlabIndex, double>& entry) {
        inner.index("slab", entry.first, world.level().slabs.size());
        inner.field("scale", entry.second, saved_sizes);
    });
    slab = mover.slabs.empty() ? SlabIndex::none : mover.slabs.front().first;
    require_in_save(moves_flats(plane) && sector == world.home_of(sector), "a mover");
    describe_mover(archive, mover);
}

void describe_thing_mover(Archive& archive, std::pair<ActorId, TriggerAction>& key,
                          ThingMover& thing) {
    archive.field("actor", key.first);
    archive.choice("action", key.second, trigger_action_names);
    archive.field("way", thing.way, {-1e9, 1e9});
    describe_mover(archive, thing.mover);
    require_in_save(moves_things(key.second) && thing.mover.speed <= mover_speed_range.high,
                    "a moving thing");
}

/// One of the map's own flickers needs only its sector.
void describe_flicker(Archive& archive, FlickerRule& rule, const MapLogic& logic) {
    archive.field("sector", rule.sector);
    const auto own = std::ranges::find(logic.flickers, rule.sector, &FlickerRule::sector);
    if (archive.is_reading() && own != logic.flickers.end()) {
        rule = *own;
    }
    archive.choice("kind", rule.flicker.kind, flicker_names);
    archive.field("rate", rule.flicker.rate, rate_range);
    archive.field("duty", rule.flicker.duty, fraction_range);
    archive.field("phase", rule.flicker.phase, seconds_range);
    archive.field("dim", rule.dim, light_range);
    archive.field("bright", rule.bright, light_range);
}

void describe_fade(Archive& archive, SectorIndex& sector, LightFade& fade) {
    archive.field("sector", sector);
    archive.field("from", fade.from, light_range);
    archive.field("to", fade.to, light_range);
    archive.field("start", fade.start);
    archive.field("ticks", fade.ticks, {1, saved_counts.high});
}

} // namespace

void describe_machinery(Archive& archive, GameState& play) {
    Machinery& machinery = play.machinery;
    const std::size_t triggers = play.logic.triggers.size();
    archive.entries("movers", machinery.movers.all(), describe_flat_mover);
    archive.entries("thing_movers", machinery.thing_movers, describe_thing_mover);
    archive.entries("fades", machinery.fades, describe_fade);
    std::vector<std::string> even(machinery.on_even_turn.begin(), machinery.on_even_turn.end());
    archive.field("on_even_turn", even);
    machinery.on_even_turn = {even.begin(), even.end()};
    std::vector<std::size_t> spent;
    for (std::size_t i = 0; i < triggers; ++i) {
        spent.insert(spent.end(), machinery.is_spent[i] ? 1 : 0, i);
    }
    archive.tables("spent", spent, [&](Archive& inner, std::size_t& index) {
        inner.index("trigger", index, triggers);
        machinery.is_spent[index] = true;
    });
    archive.entries("delayed", machinery.delayed,
                    [&](Archive& inner, int& due, std::pair<std::size_t, Activator>& firing) {
                        inner.field("due", due);
                        inner.index("trigger", firing.first, triggers);
                        inner.field("actor", firing.second.actor);
                        inner.field("side", firing.second.side, Archive::Need::may_be_none);
                        inner.field("sector", firing.second.sector, Archive::Need::may_be_none);
                    });
    archive.entries("pressed", machinery.pressed, [](Archive& inner, SideIndex& side, int& due) {
        inner.field("side", side);
        inner.field("due", due);
    });
    archive.tables("flickers", machinery.flickers, [&](Archive& inner, FlickerRule& rule) {
        describe_flicker(inner, rule, play.logic);
    });
    archive.tables("detonations", machinery.detonations,
                   [&](Archive& inner, std::pair<std::string, int>& entry) {
                       inner.field("marker", entry.first);
                       inner.field("times", entry.second);
                       require_in_save(play.logic.markers.contains(entry.first), "an explosion");
                   });
}

} // namespace lintel
