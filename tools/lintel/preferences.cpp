// Merges saved settings with flags, and saves changes. A setting counts as the player's own once it
// differs from what it was at the last save.
#include "preferences.hpp"

#include "setup.hpp"

namespace lintel {

Preferences::Preferences(const Options& options) {
    const Report report(errors_, settings_path());
    saved_ = load_settings(settings_path(), report);
    is_faulty_ = report.has_errors();
    std::ranges::for_each(errors_, print_message);

    now = saved_;
    const auto take = [&](const std::string& flag, auto& setting, auto value) {
        setting = options.given.contains(flag) ? value : setting;
    };
    take("--sensitivity", now.sensitivity, options.sensitivity);
    take("--fov", now.fov, options.projection.fov);
    take("--camera", now.camera, rig_of(options.camera));
    take("--shadows", now.shadows, options.shadows);
    take("--filter", now.bilinear, options.filter == Filter::bilinear);
    take("--brightness", now.brightness, options.brightness);
    take("--antialias", now.antialias, options.antialias);
    take("--render-scale", now.render_scale, options.render_scale);
    take("--fullscreen", now.fullscreen, options.fullscreen);
    take("--no-vsync", now.vsync, !options.no_vsync);
    at_last_save_ = now;
}

void Preferences::save() {
    if (now == at_last_save_ || is_faulty_) {
        return;
    }
    const auto keep_changes = [&](auto... settings) {
        ((saved_.*settings =
              now.*settings != at_last_save_.*settings ? now.*settings : saved_.*settings),
         ...);
    };
    keep_changes(&Settings::volume, &Settings::music_volume, &Settings::effects_volume,
                 &Settings::sensitivity, &Settings::invert, &Settings::fov, &Settings::camera,
                 &Settings::shadows, &Settings::bilinear, &Settings::fullscreen, &Settings::vsync,
                 &Settings::brightness, &Settings::antialias, &Settings::render_scale,
                 &Settings::keys, &Settings::game_keys, &Settings::game_options);
    at_last_save_ = now;
    errors_.clear();
    if (!save_settings(settings_path(), saved_, Report(errors_, settings_path()))) {
        std::ranges::for_each(errors_, print_message);
    }
}

} // namespace lintel
