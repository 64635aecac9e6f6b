// Implements the public Renderer.
#include "api/states.hpp"

#include "game/hud.hpp"
#include "render/renderer.hpp"

namespace lintel {
namespace {

/// Empty if it can be drawn into.
std::string fault_of_frame(const Frame& frame) {
    const std::size_t area = slot(frame.width) * slot(frame.height);
    if (std::min(frame.width, frame.height) < 1 ||
        std::max(frame.width, frame.height) > max_frame_side) {
        return fmt::format("the frame is {}x{}, and each side must be from 1 to {}", frame.width,
                           frame.height, max_frame_side);
    }
    if (frame.pixels.size() < area) {
        return fmt::format("the frame has {} pixels, and needs {}", frame.pixels.size(), area);
    }
    return !frame.depth.empty() && frame.depth.size() < area
               ? fmt::format("the frame has {} depths, and needs {}", frame.depth.size(), area)
               : "";
}

Canvas canvas_of(const Frame& frame) {
    return {frame.pixels.data(), frame.width, frame.height, frame.width};
}

} // namespace

struct Renderer::State {
    explicit State(int threads) : renderer(threads) {}

    void draw(const Scene& scene, const Frame& frame) {
        renderer.draw(scene,
                      {canvas_of(frame), frame.depth.empty() ? nullptr : frame.depth.data()});
    }

    FrameRenderer renderer;
    std::string refusal;
};

Renderer::Renderer(int threads) : state_(std::make_unique<State>(threads)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

bool Renderer::draw(const Level& level, const Camera& camera, const Frame& frame) {
    const LoadedLevel& loaded = level.state_->level;
    state_->refusal = fault_of_frame(frame);
    const std::optional<Viewpoint> view =
        state_->refusal.empty() ? locate(loaded.world, camera, state_->refusal) : std::nullopt;
    if (view) {
        state_->draw({loaded.world, loaded.materials, *view, {camera.fov}, true, &loaded.lighting},
                     frame);
    }
    return view.has_value();
}

bool Renderer::draw(Simulation& simulation, const Frame& frame, bool shows_hud) {
    state_->refusal = fault_of_frame(frame);
    if (!state_->refusal.empty()) {
        return false;
    }
    const Campaign& campaign = simulation.state_->campaign;
    const Framing framing = campaign.framing(Camera{}.fov);
    state_->draw(campaign.director().stage(campaign.play(), framing, shows_hud, 1,
                                           state_->renderer.runner()),
                 frame);
    if (shows_hud) {
        draw_hud_and_menu(canvas_of(frame), campaign.play(), framing, 1);
    }
    return true;
}

std::string Renderer::refusal() const {
    return state_->refusal;
}

} // namespace lintel
