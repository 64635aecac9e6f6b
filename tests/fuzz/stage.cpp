// Frames are tiny and walks short, since a fuzzer lives on the number of inputs that it tries.
#include "fuzz/stage.hpp"

#include "asset/builtin.hpp"
#include "campaign/listener.hpp"
#include "game/automap.hpp"
#include "game/hud.hpp"
#include "map/sector_file.hpp"
#include "render/renderer.hpp"
#include "script/lua_script.hpp"

#include <algorithm>

namespace lintel::fuzz {
namespace {

std::string text_of(const std::filesystem::path& path) {
    const Quiet log;
    const std::optional<std::string> text = read_file(path, mebibyte, log.report);
    log.require(text.has_value(), "a seed can be read");
    return text.value_or("");
}

/// The game's own models, which every level has.
const Materials& game_stock() {
    static const Materials stock = [] {
        Map map;
        map.doors.emplace_back();
        Materials held;
        held.definitions = read_definitions(map, {}, Quiet().report, held.files);
        return load_materials(map, {}, Quiet().report, std::move(held));
    }();
    return stock;
}

/// Painting built-in materials would take most of the time, so they become plain colours.
MapSource unpainted(MapSource source) {
    static const std::vector<std::string_view> painted = builtin_names();
    const auto is_painted = [](const std::string& name) {
        return std::ranges::count(painted, name) > 0;
    };
    const std::string plain = "#a09080";
    for (auto& [name, material] : source.map.materials) {
        material.base = is_painted(material.base) ? plain : material.base;
    }
    for (const std::string_view name : painted) {
        source.map.materials.emplace(
            name, MapMaterial{.base = plain, .parameters = builtin_parameters(name)});
    }
    return source;
}

void draw(const Campaign& campaign, std::size_t variety) {
    static FrameRenderer renderer(1);
    const Framing framing = campaign.framing(Projection{}.fov);
    Scene scene = campaign.director().stage(campaign.play(), framing, true);
    scene.shadows = variety % 2 == 0 ? Shadows::map : Shadows::stencil;
    Image image(33 + static_cast<int>(variety % 17), 24);
    renderer.draw(scene, {image.canvas(), nullptr});
    draw_hud(image.canvas(), campaign.play(), framing, 1);
    if (variety % 11 == 0) {
        draw_automap(scene, 1024, image.canvas());
    }
}

CameraName camera_for(const LoadedLevel& level, std::size_t variety) {
    const std::size_t choice = variety % 7;
    if (choice < rig_names.size()) {
        return CameraName(rig_names[choice]);
    }
    const auto& own = level.logic.cameras;
    return choice == rig_names.size() && !own.empty() ? own.begin()->first
                                                      : CameraName(rig_names[0]);
}

} // namespace

void Quiet::require(bool is_so, std::string_view claim) const {
    if (!is_so) {
        const auto error = std::ranges::find(messages, Severity::error, &Message::severity);
        throw std::logic_error(fmt::format("it is not so that {}. {}", claim,
                                           error == messages.end() ? "" : to_string(*error)));
    }
}

std::filesystem::path fixture_folder() {
    return std::filesystem::path(LINTEL_SOURCE_DIR) / "tests/format-1";
}

std::string fixture(std::string_view name) {
    return text_of(fixture_folder() / name);
}

std::vector<std::string> files_in(std::string_view folder, std::string_view extension) {
    constexpr std::size_t largest_seed = 8192;
    FileSet paths;
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::path(LINTEL_SOURCE_DIR) / folder)) {
        if (entry.path().extension() == extension && entry.file_size() <= largest_seed) {
            paths.insert(entry.path());
        }
    }
    std::vector<std::string> texts;
    std::ranges::transform(paths, std::back_inserter(texts), text_of);
    return texts;
}

LoadedLevel trusted_level(const std::string& text, std::string_view folder) {
    const Quiet log;
    const Map map = parse_map(text, log.report).value_or(Map{});
    std::optional<LoadedLevel> level =
        compile_level({map, {fixture_folder() / folder, {}}}, log.report);
    if (!level) {
        throw std::logic_error(to_string(log.messages.at(0)));
    }
    return std::move(*level);
}

void bake_coarsely(LoadedLevel& level) {
    constexpr double luxels_along_a_side = 6;
    BakeSettings settings = level.bake;
    for (const Sector& sector : level.world.sectors()) {
        for (const Side& side : level.world.sides_of(level.world.find(sector.id))) {
            const Clearance room = clearance_at(level.world, level.world.find(sector.id), side.a);
            const double extent = std::max(length(side.b - side.a), room.height()) / sector.scale;
            settings.luxel = std::max(settings.luxel, extent / luxels_along_a_side);
        }
    }
    settings.luxel = std::min(settings.luxel, max_coordinate);
    if (has_baked_lights(level.world)) {
        level.lighting = Lighting(level.world, bake({level.world, level.materials, settings, 1}));
    }
}

Replay short_walk() {
    return {{},
            {{6, {.forward = 1, .run = true, .fire = true, .use = true}},
             {6, {.forward = 1, .turn = 100, .look = -30, .jump = true, .flashlight = true}},
             {2, {.strafe = 1, .turn = 100, .look = 50, .weapon = true}}}};
}

bool show(LoadedLevel level, const Replay& replay, std::size_t variety) {
    std::string cause;
    const std::optional<Spawn> spawn = find_spawn(level, replay.start, cause);
    if (!spawn) {
        return false;
    }
    const CameraName camera = camera_for(level, variety);
    Campaign campaign(std::move(level), *spawn);
    campaign.camera = camera;
    show(campaign, replay, variety);
    return true;
}

void show(Campaign& campaign, const Replay& replay, std::size_t variety) {
    constexpr int most_ticks = 160;
    constexpr int most_ticks_of_a_step = 40;
    draw(campaign, variety);
    int ticks = 0;
    for (const ReplayStep& step : replay.steps) {
        for (int i = 0; i < std::min(step.ticks, most_ticks_of_a_step) && ticks < most_ticks; ++i) {
            campaign.advance(step.each_tick());
            ++ticks;
        }
    }
    Listener().hear(campaign);
    draw(campaign, variety);
}

bool show_map(const MapSource& source, const Quiet& log, std::size_t variety) {
    std::optional<LoadedLevel> level =
        compile_level(variety % 32 == 0 ? source : unpainted(source), log.report, game_stock());
    if (!level) {
        return false;
    }
    const std::string saved = format_map(source.map);
    const std::optional<Map> again = parse_map(saved, log.report);
    log.require(again && !log.report.has_errors() && format_map(*again) == saved,
                "a map survives a save");
    bake_coarsely(*level);
    if (variety % 8 == 0) {
        capture_at_markers(level->world, level->logic, level->lighting, level->materials, 1);
    }
    return show(std::move(*level), short_walk(), variety);
}

} // namespace lintel::fuzz
