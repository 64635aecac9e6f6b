// Implements the public Simulation, which is a campaign.
#include "api/states.hpp"

#include "campaign/load.hpp"

#include <utility>

namespace lintel {
namespace {

std::optional<LoadedLevel> load_and_light(const MapAddress& address, const Report& report) {
    auto ready = make_ready(load_level(address, report), report);
    return ready ? std::optional(std::move(ready->first)) : std::nullopt;
}

} // namespace

Simulation::Simulation(const Level& level) {
    const auto& [own, spawn, address] = *level.state_;
    LoadedLevel copy{own.name,
                     own.start,
                     own.materials,
                     own.world,
                     own.logic,
                     own.bake,
                     Lighting(own.world, own.lighting.lightmap()),
                     own.map};
    state_ =
        std::make_unique<State>(State{Campaign(std::move(copy), spawn, address, load_and_light)});
}

Simulation::~Simulation() = default;
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;

bool Simulation::step(const Input& input, std::vector<Message>& messages) {
    Campaign& campaign = state_->campaign;
    const auto is_within = [](double a, double b, double most) {
        return std::abs(a) <= most && std::abs(b) <= most;
    };
    if (!is_within(input.forward, input.strafe, 1) ||
        !is_within(input.turn, input.look, max_coordinate)) {
        Report(messages, "")
            .error(0, "forward and strafe must be from -1 to 1, and turn and look from -{0} to {0}",
                   max_coordinate);
        return false;
    }
    campaign.advance(input);
    std::ranges::move(std::exchange(campaign.messages, {}), std::back_inserter(messages));
    if (const std::optional<Message>& failure = campaign.failure()) {
        messages.push_back(*failure);
    }
    return !campaign.failure();
}

Camera Simulation::camera() const {
    const Framing framing = state_->campaign.framing(Camera{}.fov);
    return camera_at(state_->campaign.level().world, framing.view, framing.fov);
}

void Simulation::access(const std::function<void(Game&)>& work) {
    state_->campaign.play().script->begin_tick();
    host_game(state_->campaign.play(), work);
}

std::optional<std::string> Simulation::save(std::vector<Message>& messages) {
    const std::optional<SavedGame> saved = state_->campaign.save(Report(messages, ""));
    return saved ? std::optional(encode_save(*saved)) : std::nullopt;
}

bool Simulation::load(std::string_view bytes, std::vector<Message>& messages) {
    const Report report(messages, "");
    const std::optional<SavedGame> saved = decode_save(bytes, report);
    return saved && state_->campaign.load(*saved, report);
}

} // namespace lintel
