// The game's picture at its render scale, the automap, the tiled buffers, the slow redraw, and what
// is behind the title screen.
#include "game_view.hpp"

#include "core/angle.hpp"
#include "game/automap.hpp"
#include "level/budget_checks.hpp"

namespace lintel {
namespace {

constexpr double slow_motion_seconds = 15;
constexpr double automap_zoom_step = 1.25;

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Darkens the left of the picture, where the title's words are.
void shade_for_title(const Canvas& canvas) {
    constexpr int bands = 120;
    for (int band = 0; band < bands; ++band) {
        const int left = canvas.width * band / bands;
        const double fall = std::max(1 - 1.3 * band / bands, 0.0);
        fill_rect(canvas, {left, 0, canvas.width * (band + 1) / bands - left, canvas.height},
                  panel_color, 0.15 + 0.7 * fall);
    }
}

/// A picture that has the title in it is shown whole, to the right of the menu.
void draw_title_picture(const Canvas& canvas, const PictureView& picture, Vec2 size) {
    constexpr double menu_width = 400;
    constexpr double old_screen_rows = 200; // Their pixels were taller than wide.
    size.y *= size.y == old_screen_rows ? 1.2 : 1;
    const Vec2 room{std::max(canvas.width - menu_width * point_size(canvas), 1.0),
                    1.0 * canvas.height};
    size = size * std::min(room.x / size.x, room.y / size.y);
    const Vec2 corner{canvas.width - size.x, (room.y - size.y) / 2};
    draw_picture(canvas, {corner, corner + size}, picture, {.is_smooth = false});
}

} // namespace

GameView::GameView(Campaign& campaign, const Options& options, const Settings& settings,
                   const GameWindow& window)
    : campaign_(campaign), options_(options), settings_(settings), window_(window),
      renderer_(options.threads, options.simd) {
    renderer_.limit_cache(options.cache_megabytes);
}

void GameView::handle(const WindowEvents& events, double seconds) {
    shows_tiles_ = shows_tiles_ != events.has(Action::buffers);
    shows_automap_ = shows_automap_ != events.has(Action::automap);
    shows_statistics_ = shows_statistics_ != events.has(Action::statistics);
    automap_span_ *= events.has(Action::zoom_out) ? automap_zoom_step : 1;
    automap_span_ /= events.has(Action::zoom_in) ? automap_zoom_step : 1;
    automap_span_ = std::clamp(automap_span_, 128.0, 32768.0);
    if (events.has(Action::slow_motion)) {
        slow_motion_ = slow_motion_ ? std::nullopt : std::optional(0.0);
        frozen_.reset();
    }
    if (slow_motion_) {
        const Controls& controls = window_.controls();
        const double forward_pace = controls.is_held(Action::turn_right) ? 4 : 1;
        const double pace = controls.is_held(Action::turn_left) ? -2 : forward_pace;
        slow_motion_ = std::clamp(*slow_motion_ + pace * seconds / slow_motion_seconds, 0.0, 1.0);
    }
}

Scene GameView::stage(const Framing& framing, bool shows_weapon, double fraction,
                      TaskRunner* runner) const {
    Scene scene = with_options(
        campaign_.director().stage(campaign_.play(), framing, shows_weapon, fraction, runner),
        options_);
    scene.shadows = settings_.shadows;
    scene.brightness = settings_.brightness;
    scene.is_antialiased = settings_.antialias;
    if (settings_.bilinear || scene.filter == Filter::bilinear) {
        scene.filter = settings_.bilinear ? std::optional(Filter::bilinear) : std::nullopt;
    }
    return scene;
}

std::string GameView::draw(const Canvas& canvas, const Framing& framing, double fraction,
                           double seconds) {
    Scene scene = stage(framing, true, fraction, renderer_.runner());
    const auto start = std::chrono::steady_clock::now();
    std::string caption;
    if (slow_motion_) {
        caption = draw_frozen(scene, *slow_motion_, canvas) +
                  "\n{turn_left}: back; {turn_right}: faster; {slow_motion}: resume";
    } else if (shows_automap_) {
        scene.viewpoint = framing.eye;
        scene.cutaway = nullptr;
        draw_automap(scene, automap_span_, canvas);
    } else {
        draw_scaled(scene, canvas, seconds);
    }
    times_.add(1000 * seconds_since(start), 1000 * seconds);
    return caption;
}

void GameView::draw_title(const Canvas& canvas, double seconds) {
    const GameState& play = campaign_.play();
    const GameInfo& game = play.definitions.game;
    const Materials& materials = play.level.materials;
    if (const std::optional<MaterialIndex> image = materials.find(game.image)) {
        const PictureView picture =
            picture_for(materials, materials.shown(*image, seconds), canvas.width);
        const Vec2 screen{1.0 * canvas.width, 1.0 * canvas.height};
        fill_rect(canvas, {0, 0, canvas.width, canvas.height}, panel_color);
        if (game.title.empty()) {
            return draw_title_picture(canvas, picture, materials[*image].size);
        }
        const Vec2 size = Vec2{1.0 * picture.width, 1.0 * picture.height} *
                          std::max(screen.x / picture.width, screen.y / picture.height);
        draw_picture(canvas, {(screen - size) / 2, (screen + size) / 2}, picture, {});
    } else {
        const Viewpoint eye = viewpoint_of(play.player);
        Framing framing{eye, eye, settings_.fov, Rig::first};
        if (const auto path = play.logic.cameras.find(game.camera);
            path != play.logic.cameras.end()) {
            const double length = path->second.seconds();
            const auto [view, fov] = path->second.at(
                play.world, length > 0 ? std::fmod(seconds, length) : 0, settings_.fov);
            framing = {view, eye, fov};
        }
        Scene scene = stage(framing, false, 1, renderer_.runner());
        scene.draw_list = nullptr;
        draw_scaled(scene, canvas, window_.period());
    }
    shade_for_title(canvas);
}

Image GameView::thumbnail() const {
    Image picture(512, 288);
    FrameRenderer(1, options_.simd)
        .draw(stage(campaign_.framing(settings_.fov), false, 1, nullptr), {picture.canvas()});
    return halved(picture);
}

void GameView::draw_scaled(const Scene& scene, const Canvas& canvas, double seconds) {
    const auto start = std::chrono::steady_clock::now();
    const auto scaled = [&](int side) {
        return std::max(static_cast<int>(std::lround(side * render_scale())), 1);
    };
    Canvas picture = canvas;
    if (render_scale() < 1) {
        small_.resize(slot(scaled(canvas.width)) * slot(scaled(canvas.height)));
        picture = {small_.data(), scaled(canvas.width), scaled(canvas.height),
                   scaled(canvas.width)};
    }
    statistics_ =
        viewer_.draw(renderer_, scene, {picture}, shows_tiles_ ? Buffer::tiles : options_.view);
    if (render_scale() < 1) {
        renderer_.enlarge(picture, canvas);
    }
    if (!settings_.render_scale) {
        auto_scale_.add(seconds_since(start), seconds, window_.period());
    }
}

std::string GameView::draw_frozen(const Scene& scene, double progress, const Canvas& canvas) {
    if (!frozen_ || !frozen_->fits(canvas)) {
        frozen_.emplace(renderer_, scene,
                        record_frame(renderer_, scene, canvas.width, canvas.height));
    }
    return frozen_->draw(progress, canvas);
}

void GameView::draw_figures(const Canvas& canvas, const Viewpoint& eye) const {
    if (!shows_statistics_) {
        return;
    }
    const Vec3 at = eye.eye.position;
    const std::string spent = budgets_spent(statistics_);
    draw_statistics(
        canvas, times_,
        fmt::format("{}x{} at {:.0f}%, {}, threads: {}, vsync {}\n{} spans, portal depth {}\n"
                    "sector {} at {:.0f}, {:.0f}, {:.0f}; yaw {:.0f}{}",
                    canvas.width, canvas.height, 100 * render_scale(), name_of(options_.simd),
                    renderer_.threads(), settings_.vsync ? "on" : "off", statistics_.spans,
                    statistics_.sweep.deepest,
                    number_of(campaign_.level().world.sector(eye.eye.sector).id), at.x, at.y, at.z,
                    wrap_degrees(eye.yaw), spent.empty() ? "" : "\nover budget: " + spent));
}

} // namespace lintel
