// Puts a snapshot's parts together, and describes the machinery and what is shown and heard.
#include "save/snapshot.hpp"

#include "game/between_ticks.hpp"
#include "game/motion.hpp"

namespace lintel {
namespace {

constexpr Archive::Need may_be_none = Archive::Need::may_be_none;

void describe_mover(Archive& archive, Movers::Key& key, Movers::Mover& mover) {
    constexpr std::array<std::string_view, 3> plane_names{"", "floor", "ceiling"};
    const World& world = archive.world();
    auto& [sector, plane, slab] = key;
    archive.field("sector", sector);
    archive.choice("plane", plane, plane_names);
    archive.tables("slabs", mover.slabs, [&](Archive& inner, std::pair<SlabIndex, double>& entry) {
        inner.index("slab", entry.first, world.level().slabs.size());
        inner.field("scale", entry.second, saved_sizes);
    });
    slab = mover.slabs.empty() ? SlabIndex::none : mover.slabs.front().first;
    require_in_save(plane != TriggerAction::none && sector == world.home_of(sector), "a mover");
    archive.field("wait", mover.wait, seconds_range);
    archive.field("repeats", mover.repeats);
    archive.field("crushes", mover.crushes);
    archive.field("speed", mover.speed, {0, 1e12});
    archive.field("to", mover.to);
    archive.field("back", mover.back);
    archive.field("model", mover.model, may_be_none);
    archive.field("at", mover.at);
    archive.field("is_returning", mover.is_returning);
    archive.field("ticks_to_wait", mover.ticks_to_wait);
    archive.field("is_under_way", mover.is_under_way);
    archive.field("is_crushing", mover.is_crushing);
    archive.field("is_stopped", mover.is_stopped);
}

void describe_machinery(Archive& archive, GameState& play) {
    Machinery& machinery = play.machinery;
    const std::size_t triggers = play.logic.triggers.size();
    archive.entries("movers", machinery.movers.all(), describe_mover);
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
                        inner.field("side", firing.second.side, may_be_none);
                        inner.field("sector", firing.second.sector, may_be_none);
                    });
    archive.entries("pressed", machinery.pressed, [](Archive& inner, SideIndex& side, int& due) {
        inner.field("side", side);
        inner.field("due", due);
    });
    archive.tables("flickers", machinery.flickers, [&](Archive& inner, FlickerRule& rule) {
        inner.field("sector", rule.sector);
        const auto own = std::ranges::find(play.logic.flickers, rule.sector, &FlickerRule::sector);
        require_in_save(own != play.logic.flickers.end(), "a flickering sector");
        rule = *own;
    });
    archive.tables("detonations", machinery.detonations,
                   [&](Archive& inner, std::pair<std::string, int>& entry) {
                       inner.field("marker", entry.first);
                       inner.field("times", entry.second);
                       require_in_save(play.logic.markers.contains(entry.first), "an explosion");
                   });
}

void describe_sounds(Archive& archive, GameState& play) {
    archive.entries("sounds", play.sounds, [](Archive& inner, int& handle, LiveSound& sound) {
        inner.field("handle", handle);
        inner.field("name", sound.name);
        inner.field("place", sound.place, may_be_none);
        inner.field("actor", sound.actor);
        inner.field("volume", sound.volume, volume_range);
        inner.field("pitch", sound.pitch, sound_pitch_range);
        inner.field("loops", sound.loops);
        inner.field("seconds_left", sound.seconds_left);
        inner.field("has_started", sound.has_started);
    });
    archive.table("music", [&](Archive& inner) {
        MusicCue& music = play.music;
        inner.field("name", music.name);
        inner.field("volume", music.volume, volume_range);
        inner.field("loops", music.loops);
        inner.field("loop_start", music.loop_start, seconds_range);
        inner.field("fade", music.fade, seconds_range);
        inner.field("ticks", music.ticks);
    });
}

void describe_view(Archive& archive, GameState& play) {
    archive.field("message", play.hud_message.text);
    archive.field("message_ticks", play.hud_message.ticks_left);
    archive.field("status", play.status);
    archive.table("menu", play.menu, [](Archive& inner, GameMenu& menu) {
        inner.field("is_dialogue", menu.is_dialogue);
        inner.field("title", menu.title);
        inner.field("text", menu.text);
        inner.field("items", menu.items);
        inner.field("serial", menu.serial);
        require_in_save(!menu.items.empty(), "a menu");
    });
    archive.table("view_model", [&](Archive& inner) {
        ViewModel& held = play.view_model;
        inner.field("mesh", held.model);
        inner.clip("clip", held.model, held.clip);
        inner.field("time", held.time);
        inner.field("offset", held.offset, view_model_range);
        inner.field("yaw", held.yaw);
        inner.field("pitch", held.pitch);
    });
    archive.table("camera", [&](Archive& inner) {
        CameraCue& camera = play.camera;
        inner.field("path", camera.path);
        inner.field("start", camera.start);
        inner.field("fixed", camera.fixed);
        inner.field("fov", camera.fov, fov_range);
        inner.table("rig", camera.rig,
                    [](Archive& rig, Rig& value) { rig.choice("name", value, rig_names); });
    });
}

void describe_game(Archive& archive, GameState& play, const WorldState& fresh, bool is_lenient) {
    archive.field("ticks", play.ticks);
    archive.field("next_handle", play.next_handle);
    describe_world(archive, play, fresh);
    describe_effects(archive, play);
    describe_actors(archive, play, is_lenient);
    describe_machinery(archive, play);
    describe_sounds(archive, play);
    describe_view(archive, play);
    archive.field("exit", play.events.exit);
    archive.field("restarts", play.events.restarts);
}

} // namespace

Data take_snapshot(GameState& play, const WorldState& fresh, const Report& report) {
    show_between_ticks(play, 1);
    wake_actors(play);
    Data snapshot = Data::table();
    Archive archive = Archive::writing(snapshot, play.level);
    describe_game(archive, play, fresh, false);
    snapshot.add("script", play.script->save(report));
    return snapshot;
}

void restore_snapshot(GameState& play, const Data& snapshot, bool is_lenient) {
    Archive archive = Archive::reading(snapshot, play.level);
    describe_game(archive, play, play.world.state(), is_lenient);
    play.script->restore(snapshot["script"], is_lenient);
    play.actors.purge();
    play.has_advanced = true;
    play.earlier_view_model = play.view_model;
    play.last_tick = {viewpoint_of(play.player), viewpoint_of(play.player), {}};
    play.scratch.woken_revision = play.world.revision();
    show_bulbs(play.world);
}

} // namespace lintel
