// Finds budget overruns: floods each light with every door open, and reads the decals' over-budget
// list and a frame's statistics.
#include "level/budget_checks.hpp"

#include "light/light_flood.hpp"

namespace lintel {

std::vector<Fault> find_budget_faults(const Map& map, const World& world) {
    std::vector<Fault> faults;
    const auto warn = [&](Subject subject, std::size_t position, int line, std::string_view what) {
        faults.push_back({.kind = FaultKind::bad_object,
                          .subject = subject,
                          .position = position,
                          .line = line,
                          .text = fmt::format("this {} goes round a loop of portals more often "
                                              "than its budget allows, so its farthest images are "
                                              "left out",
                                              what),
                          .severity = Severity::warning});
    };
    LightFlood reach;
    for (std::size_t i = 0; i < map.lights.size() && world.has_had_portals(); ++i) {
        flood_light(world, emitter_now(world, world.lights()[i]), Doors::all_open, {}, reach);
        if (reach.is_over_budget) {
            warn(Subject::light, i, map.lights[i].line, "light");
        }
    }
    for (const std::size_t i : world.decals().over_budget) {
        warn(Subject::decal, i, map.decals[i].line, "decal");
    }
    return faults;
}

std::string budgets_spent(const FrameStatistics& frame) {
    const OverBudget& over = frame.over_budget;
    const std::array<std::pair<int, std::string_view>, 6> counts{
        {{frame.sweep.columns_over_budget, "views"},
         {over.objects, "objects"},
         {over.lights + over.lamps, "lights"},
         {over.shadows, "shadows"},
         {over.decals, "decals"},
         {over.particles, "particles"}}};
    std::string text;
    for (const auto& [count, name] : counts) {
        if (count > 0) {
            text.append(text.empty() ? "" : ", ").append(name);
        }
    }
    return text;
}

} // namespace lintel
