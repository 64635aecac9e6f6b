// Saves and loads a campaign. A saved game fits only the very map that it was saved in; that may be
// any level of a campaign that starts from the same file.
#include "campaign/campaign.hpp"

#include "core/text.hpp"
#include "map/sector_file.hpp"
#include "save/archive.hpp"

namespace lintel {
namespace {

std::string hash_of_map(const Map& map) {
    return hash_of_bytes(format_map(map));
}

std::string name_of_map(const SavedMap& map) {
    return map.wad_map.empty() ? quote(map.file)
                               : fmt::format("{} of {}", printable(map.wad_map), quote(map.file));
}

void describe_start(Archive archive, Player& player) {
    archive.field("start", player.body.feet);
    archive.field("start_yaw", player.body.yaw);
    archive.field("start_pitch", player.pitch, {-90, 90});
    archive.field("start_on_ground", player.body.on_ground);
    archive.field("start_size", player.body.size, saved_sizes);
    archive.field("start_height", player.body.height, {0.05, player_height});
    archive.field("start_eye", player.eye_height);
}

void describe_choice(Archive archive, GameChoice& choice) {
    archive.field("skill", choice.skill, skill_range);
    archive.field("has_monsters", choice.has_monsters);
    archive.field("gives_portal_gun", choice.gives_portal_gun);
}

} // namespace

const std::string& Campaign::map_hash() {
    if (hashed_.first != level().map) {
        hashed_ = {level().map, hash_of_map(*level().map)};
    }
    return hashed_.second;
}

Data Campaign::moment(const Report& report) {
    Data taken = run_->snapshot(report);
    taken.add("module", module.state());
    return taken;
}

void Campaign::resume(const Data& moment, std::optional<LoadedLevel> other, bool is_lenient) {
    const bool is_lent = !other;
    LoadedLevel fresh = other ? std::move(*other) : run_->lend_fresh_level();
    std::string cause;
    const std::optional<Spawn> spawn = find_spawn(fresh, {}, cause);
    if (!spawn && !is_lent) {
        throw SaveError("the start of its map is faulty: " + cause);
    }
    const Player player = spawn ? spawn_player(fresh.world, *spawn) : initial_player_;
    std::unique_ptr<LevelRun> run = new_run(std::move(fresh), player);
    try {
        run->restore(moment, is_lenient);
    } catch (const SaveError&) {
        if (is_lent) {
            level().materials = std::move(run->level.materials);
        }
        throw;
    }
    module.restore_state(moment["module"].text);
    switch_to(std::move(run));
}

std::optional<SavedGame> Campaign::save(const Report& report) {
    std::vector<Message> own;
    const std::filesystem::path first = original_.value_or(first_).path;
    const MapAddress& here = true_address();
    SavedGame saved{.first_file = first.filename().string(),
                    .map = {here.path.lexically_proximate(first.parent_path()).generic_string(),
                            is_wad_path(here.path) ? level().map->name : "", map_hash()},
                    .level = level().title(),
                    .ticks = ticks_};
    Data state = Data::table({{"checkpoint", checkpoint_}, {"baggage", initial_baggage_}});
    state.add("now", moment(Report(own, address_.path)));
    describe_start(Archive::writing(state, level()), initial_player_);
    describe_choice(Archive::writing(state, level()), level().choice);
    if (const std::optional<Message>& error = failure()) {
        own.push_back(*error);
    }
    for (const Message& message : own) {
        report.about(message.file).add(message.severity, message.line, message.text);
    }
    try {
        if (own.empty()) {
            saved.set_state(state);
            return saved;
        }
    } catch (const SaveError& error) {
        report.error(0, "the game cannot be saved: {}", error.what());
    }
    return std::nullopt;
}

bool Campaign::load(const SavedGame& saved, const Report& report) try {
    const MapAddress first = original_.value_or(first_);
    MapAddress address = address_;
    std::optional<LoadedLevel> other;
    const Data state = saved.state();
    GameChoice choice;
    describe_choice(Archive::reading(state, level()), choice);
    if (saved.map.hash != map_hash() || choice != level().choice) {
        if (saved.map.hash != map_hash() &&
            lowercase(saved.first_file) != lowercase(first.path.filename().string())) {
            throw SaveError(
                fmt::format("it was saved in {}, which is not this map", name_of_map(saved.map)));
        }
        address = saved.map.hash == map_hash()
                      ? address_
                      : standing_in(is_wad_path(first.path)
                                        ? address_after(first, saved.map.wad_map)
                                        : MapAddress{first.path.parent_path() / saved.map.file});
        address.wad.game = choice;
        std::vector<Message> own;
        other = load_from(address, Report(own, address.path));
        if (!other) {
            const auto error = std::ranges::find(own, Severity::error, &Message::severity);
            throw SaveError(
                fmt::format("its map cannot be loaded: {}",
                            error != own.end() ? to_string(*error) : name_of_map(saved.map)));
        }
        if (hash_of_map(*other->map) != saved.map.hash) {
            throw SaveError(fmt::format("it does not fit its map, since {} has changed",
                                        name_of_map(saved.map)));
        }
    }
    Player initial{.body = {.radius = player_radius, .step = player_step}};
    require_in_save(!state["start"].is_nil(), "the start");
    describe_start(Archive::reading(state, other ? *other : level()), initial);
    resume(state["now"], std::move(other), false);
    address_ = address;
    first_.wad.game = choice;
    ticks_ = saved.ticks;
    checkpoint_ = state["checkpoint"];
    initial_baggage_ = state["baggage"];
    initial_player_ = initial;
    return true;
} catch (const SaveError& error) {
    report.error(0, "the saved game cannot be loaded: {}", error.what());
    return false;
}

} // namespace lintel
