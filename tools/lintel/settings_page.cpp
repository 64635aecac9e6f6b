// Gives each setting a row, with the steps that it changes by.
#include "settings_page.hpp"

#include "common/limits.hpp"

namespace lintel {
namespace {

/// Automatic comes after the whole size.
std::optional<double> next_render_scale(std::optional<double> scale, int direction) {
    constexpr double steps = 20;
    const double next = (std::round(scale.value_or(1 + 1 / steps) * steps) + direction) / steps;
    return next > 1 ? std::nullopt : std::optional(std::max(next, render_scale_range.low));
}

MenuRow setting_row(std::string label, std::string value, std::function<void(int)> work) {
    return {std::move(label), std::move(work), std::move(value), "", true};
}

MenuRow number_row(std::string label, double& value, double step, Range range,
                   std::string_view unit = "") {
    return setting_row(
        std::move(label), fmt::format("{:.3g}{}", unit == "%" ? 100 * value : value, unit),
        [&value, step, range](int direction) {
            const double stepped = std::round(value / step + direction) * step;
            value = std::clamp(std::round(stepped * 100) / 100, range.low, range.high);
        });
}

MenuRow flag_row(std::string label, bool& value) {
    return setting_row(std::move(label), value ? "on" : "off", [&value](int) { value = !value; });
}

template <class Enum>
MenuRow choice_row(std::string label, Enum& value, std::span<const std::string_view> names) {
    return setting_row(std::move(label), std::string(names[slot(value)]),
                       [&value, count = count_of(names)](int direction) {
                           value =
                               static_cast<Enum>((number_of(value) + direction + count) % count);
                       });
}

} // namespace

std::vector<MenuRow> rows_of_settings(Settings& settings) {
    std::optional<double>& scale = settings.render_scale;
    return {number_row("Volume", settings.volume, 0.1, fraction_range, "%"),
            number_row("Music", settings.music_volume, 0.1, fraction_range, "%"),
            number_row("Sound effects", settings.effects_volume, 0.1, fraction_range, "%"),
            number_row("Sensitivity", settings.sensitivity, 0.1, {0.1, sensitivity_range.high}),
            flag_row("Invert looking", settings.invert),
            number_row("Field of view", settings.fov, 5, {30, 150}),
            choice_row("Camera", settings.camera, rig_names),
            choice_row("Shadows", settings.shadows, shadows_names),
            flag_row("Fullscreen", settings.fullscreen),
            flag_row("Vsync", settings.vsync),
            number_row("Brightness", settings.brightness, 0.1, brightness_setting_range, "%"),
            flag_row("Smooth textures", settings.bilinear),
            flag_row("Smooth edges", settings.antialias),
            setting_row("Render scale",
                        scale ? fmt::format("{:.0f}%", *scale * 100) : std::string(automatic_scale),
                        [&scale](int direction) { scale = next_render_scale(scale, direction); })};
}

} // namespace lintel
