// Runs each actor's own clock through its clip, while the clip before it fades out.
#include "game/animation.hpp"

#include "game/actors.hpp"

namespace lintel {
namespace {

double duration_of(const LevelData& level, const Object& object) {
    if (!object.is_sprite()) {
        const Clip* const clip = level.clip_of(object);
        return clip != nullptr ? clip->seconds : 0;
    }
    const Sprite& sprite = level.sprite_of(object);
    return sprite.rate > 0 ? count_of(sprite.frames) / sprite.rate : 0;
}

} // namespace

std::vector<std::string_view> animations_of(const GameState& play, const Actor& actor) {
    const Object& object = play.world.object(actor.object);
    std::vector<std::string_view> names;
    if (object.model != ModelIndex::none) {
        for (const Clip& clip : play.world.level().model_of(object).clips) {
            names.emplace_back(clip.name);
        }
    } else {
        for (const auto& entry : actor.kind->states) {
            names.emplace_back(entry.first);
        }
    }
    return names;
}

bool start_animation(GameState& play, Actor& actor, Animation animation, double blend) {
    const LevelData& level = play.world.level();
    Object look = play.world.object(actor.object);
    if (look.model != ModelIndex::none) {
        const ClipIndex clip = level.find_clip(look.model, animation.name);
        if (clip == ClipIndex::none) {
            return false;
        }
        animation.fade_rate = blend > 0 ? 1 / blend : 0;
        play.world.pose_object(actor.object, clip, animation.time,
                               blend > 0 ? FadingClip{look.clip, play.world.clip_time_of(look), 1}
                                         : FadingClip{});
    } else if (const auto state = actor.kind->states.find(animation.name);
               state != actor.kind->states.end()) {
        look.sprite = level.find_sprite(state->second);
        look.clip_time = animation.time;
        reshape_actor(play, actor, std::move(look));
    } else {
        return false;
    }
    actor.animation = std::move(animation);
    return true;
}

void animate(GameState& play, Actor& actor) {
    if (!actor.animation) {
        return;
    }
    Animation& animation = *actor.animation;
    const Object& object = play.world.object(actor.object);
    if (animation.has_finished && object.fading.weight == 0) {
        return;
    }
    const double duration = duration_of(play.world.level(), object);
    const double time = animation.time + animation.speed * tick_seconds;
    const bool finishes = !animation.loops && !animation.has_finished && time >= duration - 1e-9;
    animation.time =
        animation.loops && duration > 0 ? std::fmod(time, duration) : std::min(time, duration);
    FadingClip fading = object.fading;
    fading.weight -= animation.fade_rate * tick_seconds;

    // At its very end a sprite would show its first frame again.
    const double shown =
        object.is_sprite() ? std::min(animation.time, 0.9999 * duration) : animation.time;
    play.world.pose_object(actor.object, object.clip, shown,
                           fading.weight > 1e-9 ? fading : FadingClip{});
    if (finishes) {
        animation.has_finished = true;
        play.script->call(actor, Callback::finished,
                          {std::string_view(std::string(animation.name))});
    }
}

} // namespace lintel
