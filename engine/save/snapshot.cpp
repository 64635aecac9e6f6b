// Puts a snapshot's parts together, and describes what is shown and heard.
#include "save/snapshot.hpp"

#include "game/between_ticks.hpp"
#include "game/motion.hpp"

namespace lintel {
namespace {

constexpr Archive::Need may_be_none = Archive::Need::may_be_none;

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
    archive.field("extra_light", play.extra_light, light_range);
    archive.field("is_paused", play.is_paused);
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
