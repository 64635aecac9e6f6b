// Starts, restarts, replaces and changes levels. Health and the scripts' state carry over to the
// next level; keys do not.
#include "campaign/campaign.hpp"

#include "core/text.hpp"
#include "save/save_error.hpp"

#include <utility>

namespace lintel {
namespace {

std::optional<Player> player_at_start(const LoadedLevel& level, const Report& report) {
    std::string cause;
    const std::optional<Spawn> spawn = find_spawn(level, {}, cause);
    if (!spawn) {
        report.error(level.start.line, "start: {}", cause);
    }
    return spawn ? std::optional(spawn_player(level.world, *spawn)) : std::nullopt;
}

/// Finds the eye's sector in a reloaded level: by id if that sector still holds the eye, and
/// otherwise by coordinates alone.
std::optional<SectorIndex> relocate_sector(const LoadedLevel& level, SectorId id,
                                           const Viewpoint& eye) {
    std::string cause;
    const Vec3 at = eye.eye.position;
    for (const StartRequest& request :
         {StartRequest{id, at.xy()}, StartRequest{{}, at.xy(), at.z}, StartRequest{{}, at.xy()}}) {
        if (const std::optional<Spawn> spawn = find_spawn(level, request, cause)) {
            return storey_at(level.world, spawn->sector, at.xy(), at.z);
        }
    }
    return std::nullopt;
}

} // namespace

Campaign::Campaign(LoadedLevel level, const Spawn& spawn, MapAddress address, Loader loader)
    : first_(address), address_(std::move(address)), loader_(std::move(loader)),
      initial_player_(spawn_player(level.world, spawn)) {
    begin(std::move(level), initial_player_, {}, "new");
}

std::unique_ptr<LevelRun> Campaign::new_run(LoadedLevel level, const Player& player) const {
    module.provide_shaders(level.materials);
    return std::make_unique<LevelRun>(std::move(level), player, loader_ != nullptr);
}

void Campaign::switch_to(std::unique_ptr<LevelRun> run) {
    run_ = std::move(run);
    ++levels_started_;
}

void Campaign::begin(LoadedLevel level, const Player& player, const Baggage& baggage,
                     std::string_view reason) {
    switch_to(new_run(std::move(level), player));
    checkpoint_ = {};
    try {
        run_->start(baggage, reason);
    } catch (const SaveError& error) {
        Report(messages, address_.path)
            .error(0, "what the player carries is lost: {}", error.what());
        start_level(play(), reason);
    }
}

MapAddress Campaign::standing_in(const MapAddress& address) const {
    std::error_code ignored;
    const bool is_original = original_ &&
                             lowercase(address.wad.map) == lowercase(original_->wad.map) &&
                             (address.path == original_->path ||
                              std::filesystem::equivalent(address.path, original_->path, ignored));
    return is_original ? first_ : address;
}

const MapAddress& Campaign::true_address() const {
    return original_ && address_.path == first_.path ? *original_ : address_;
}

std::optional<LoadedLevel> Campaign::load_from(const MapAddress& address,
                                               const Report& report) const {
    if (is_special_file(address.path)) {
        report.error(0, "it is not an ordinary file");
        return std::nullopt;
    }
    return loader_ ? loader_(address, report) : std::nullopt;
}

void Campaign::leave(const std::string& exit) {
    MapAddress next = standing_in(address_after(true_address(), exit));
    next.wad.game = this->level().choice;
    std::vector<Message> own;
    const Report report(own, next.path);
    std::optional<LoadedLevel> level = exit.empty() ? std::nullopt : load_from(next, report);
    std::optional<Player> player = level ? player_at_start(*level, report) : std::nullopt;
    messages.insert(messages.end(), own.begin(), own.end());
    if (!level || !player) {
        if (report.has_errors()) {
            Report(messages, address_.path).error(0, "the exit to {} cannot be taken", quote(exit));
        }
        return play().say("The end");
    }
    initial_player_ = *player;
    initial_baggage_ = play().script->pack(Report(messages, address_.path));
    player->last_input = play().player.last_input;
    address_ = next;
    begin(std::move(*level), *player, {initial_baggage_, std::max(play().player.health, 1.0)},
          "exit");
    if (play().hud_message.ticks_left == 0) {
        play().say(this->level().title());
    }
}

bool Campaign::start_over(const Report& report, std::optional<int> skill, const std::string& map) {
    MapAddress first = first_;
    first.wad.game.skill = skill.value_or(first.wad.game.skill);
    first.wad.map = map.empty() ? first.wad.map : map;
    std::optional<LoadedLevel> level = load_from(first, report.about(first_.path));
    const std::optional<Player> player =
        level ? player_at_start(*level, report.about(first_.path)) : std::nullopt;
    if (!level || !player) {
        return false;
    }
    address_ = first_ = first;
    initial_player_ = *player;
    initial_baggage_ = {};
    ticks_ = 0;
    module.start_afresh();
    begin(std::move(*level), *player, {}, "new");
    return true;
}

void Campaign::restart() {
    const Input held = play().player.last_input;
    if (!checkpoint_.is_nil()) {
        try {
            resume(checkpoint_, std::nullopt, true);
            play().player.last_input = held;
            return;
        } catch (const SaveError& error) {
            Report(messages, address_.path)
                .error(0, "the checkpoint cannot be loaded: {}", error.what());
        }
    }
    Player player = initial_player_;
    player.last_input = held;
    begin(run_->lend_fresh_level(), player, {initial_baggage_}, "restart");
}

void Campaign::restart_level() {
    checkpoint_ = {};
    restart();
}

void Campaign::replace(LoadedLevel level) {
    const bool has_new_scripts = level.materials.definitions->sources != play().definitions.sources;
    if (!loader_ || !has_new_scripts || !(*level.map == *this->level().map)) {
        ++reloads_;
        return continue_in(std::move(level));
    }
    if (play().ticks == 0) {
        return begin(std::move(level), initial_player_, {initial_baggage_, play().player.health},
                     initial_baggage_.is_nil() ? "new" : "exit");
    }
    const Report report(messages, address_.path);
    const Data now = moment(report);
    std::unique_ptr<LevelRun> run = new_run(std::move(level), initial_player_);
    try {
        run->restore(now, true);
        switch_to(std::move(run));
    } catch (const SaveError& error) {
        report.error(0, "the level starts afresh, since its state cannot be kept: {}",
                     error.what());
        ++reloads_;
        continue_in(run->lend_fresh_level());
    }
}

void Campaign::continue_in(LoadedLevel level) {
    const Report report(messages, address_.path);
    const std::optional<Player> at_start = player_at_start(level, report);
    if (!at_start) {
        return;
    }
    Player player = play().player;
    const SectorId id = play().world.sector(player.body.feet.sector).id;
    const std::optional<SectorIndex> sector = relocate_sector(level, id, viewpoint_of(player));
    player.body.feet.sector = sector.value_or(SectorIndex::none);
    player.body.self = player.body.ignored = ObjectId::none;
    player.body =
        (sector ? fitted(level.world, player.body) : std::nullopt).value_or(at_start->body);
    initial_player_ = *at_start;
    begin(std::move(level), player, {play().script->pack(report), player.health}, "reload");
}

const Tick& Campaign::advance(const Input& input) {
    if (failure()) {
        return play().last_tick;
    }
    const std::optional<std::string> exit = play().events.exit;
    if (std::string cause; input.reload && loader_ && find_spawn(level(), {}, cause)) {
        continue_in(run_->lend_fresh_level());
    } else if (exit) {
        leave(*exit);
    } else if (play().events.restarts && loader_) {
        restart();
    }
    ++ticks_;
    const bool is_paused = play().stands_still();
    lintel::advance(play(), input);
    if (!is_paused) {
        module.tick(play(), Report(messages, module_path));
    }
    show_bulbs(play().world);
    director().follow(play(), camera);
    TickEvents& events = play().events;
    events.is_checkpoint =
        events.is_checkpoint && play().player.is_alive() && !events.restarts && !failure();
    if (events.is_checkpoint && loader_) {
        checkpoint_ = moment(Report(messages, address_.path));
    }
    return play().last_tick;
}

Framing Campaign::framing(double fov) const {
    return director().frame(play(), camera, fov, viewpoint_of(play().player));
}

} // namespace lintel
