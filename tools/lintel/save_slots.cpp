// A game without an id is known by where its first map is, so that two maps of one name do not
// share their slots.
#include "save_slots.hpp"

#include "asset/file_copier.hpp"
#include "core/utf8.hpp"
#include "os/folders.hpp"
#include "os/process.hpp"

#include <fmt/chrono.h>

namespace lintel {
namespace {

std::vector<SlotSummary> empty_slots() {
    std::vector<SlotSummary> slots{{std::string(quick_slot), "Quick save"},
                                   {std::string(checkpoint_slot), "Checkpoint"},
                                   {std::string(quit_slot), "On quitting"},
                                   {std::string(earlier_slot), "Before the new game"}};
    for (int number = 1; number <= numbered_slots; ++number) {
        slots.push_back(
            {fmt::format("{}{}", numbered_slot, number), fmt::format("Slot {}", number)});
    }
    return slots;
}

std::optional<std::filesystem::file_time_type> time_of_save(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_time_type time = std::filesystem::last_write_time(path, error);
    return error || !std::filesystem::is_regular_file(path, error) ? std::nullopt
                                                                   : std::optional(time);
}

std::optional<SavedGame> read_quietly(const std::filesystem::path& path) {
    std::vector<Message> ignored;
    return time_of_save(path) ? read_save(path, Report(ignored, "")) : std::nullopt;
}

std::string describe_save(const SavedGame& saved, std::filesystem::file_time_type time) {
    const int seconds = saved.ticks / ticks_per_second;
    const auto clock = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
        std::chrono::file_clock::to_sys(time));
    return fmt::format("{:%Y-%m-%d %H:%M}, after {}:{:02}:{:02} of play",
                       os::local_time(std::chrono::system_clock::to_time_t(clock)), seconds / 3600,
                       seconds / 60 % 60, seconds % 60);
}

} // namespace

std::string name_of_game(const GameInfo& game, const std::filesystem::path& map) {
    constexpr std::size_t longest = 60;
    std::error_code ignored;
    const std::string place = hash_of_bytes(
        std::filesystem::weakly_canonical(std::filesystem::absolute(map), ignored).string());
    return game.id.empty()
               ? as_utf8(map.stem().string().substr(0, longest)) + '-' + place.substr(0, 8)
               : game.id;
}

SaveSlots::SaveSlots(const GameInfo& game, const std::filesystem::path& map, bool is_play_test)
    : folder_(os::user_folder(os::UserFolder::state) / "saves" / name_of_game(game, map)) {
    if (is_play_test) {
        folder_ /= "play-test";
    }
}

std::filesystem::path SaveSlots::path_of(std::string_view name) const {
    return folder_ / fmt::format("{}.save", name);
}

std::vector<SlotSummary> SaveSlots::list() const {
    std::vector<SlotSummary> slots = empty_slots();
    for (SlotSummary& summary : slots) {
        const std::optional<std::filesystem::file_time_type> time =
            time_of_save(path_of(summary.name));
        const std::optional<SavedGame> saved = read_quietly(path_of(summary.name));
        summary.time = time;
        summary.description = time ? "It cannot be read" : "Empty";
        if (std::string cause; saved && time) {
            summary.label += ": " + saved->level;
            summary.description = describe_save(*saved, *time);
            summary.picture = decode_image(saved->picture, cause).value_or(Image());
        }
    }
    return slots;
}

std::optional<std::string> SaveSlots::newest() const {
    const auto time_of = [&](const SlotSummary& summary) {
        return time_of_save(path_of(summary.name));
    };
    const SlotSummary last = std::ranges::max(empty_slots(), {}, time_of);
    return time_of(last) ? std::optional(last.name) : std::nullopt;
}

bool SaveSlots::may_fit(Campaign& campaign, std::string_view name) const {
    const std::optional<SavedGame> saved = read_quietly(path_of(name));
    const bool is_of_this_map = saved && saved->map.wad_map.empty() &&
                                saved->map.file == campaign.address().path.filename();
    return !refused_.contains(path_of(name)) &&
           (!is_of_this_map || saved->map.hash == campaign.map_hash());
}

bool SaveSlots::keep_last_game(const Report& report) {
    const std::filesystem::path last =
        std::ranges::max({path_of(quit_slot), path_of(checkpoint_slot)}, {}, time_of_save);
    const std::filesystem::path earlier = path_of(earlier_slot);
    const auto is_beyond_first_map = [](const std::optional<SavedGame>& saved) {
        return saved && saved->map.file != saved->first_file;
    };
    const std::optional<SavedGame> saved = read_quietly(last);
    const std::optional<std::filesystem::file_time_type> time = time_of_save(last);
    if (!saved || !time ||
        (!is_beyond_first_map(saved) && is_beyond_first_map(read_quietly(earlier)))) {
        return true;
    }
    if (!keep_if_refused(earlier, *saved, report) ||
        !write_file(earlier, encode_save(*saved), report)) {
        return false;
    }
    std::error_code ignored;
    std::filesystem::last_write_time(earlier, *time, ignored);
    return true;
}

bool SaveSlots::keep_if_refused(const std::filesystem::path& path, const SavedGame& next,
                                const Report& report) {
    if (!time_of_save(path)) {
        return true;
    }
    const std::optional<SavedGame> old = read_quietly(path);
    const bool is_for_another_version = old && old->map.file == next.map.file &&
                                        old->map.wad_map == next.map.wad_map &&
                                        old->map.hash != next.map.hash;
    if (old && !is_for_another_version && !refused_.contains(path)) {
        return true;
    }
    std::error_code error;
    int number = 1;
    const std::filesystem::path kept = folder_ / "kept" / path.filename();
    while (std::filesystem::exists(numbered_file(kept, number), error)) {
        ++number;
    }
    if (!make_folder(kept.parent_path(), report)) {
        return false;
    }
    std::filesystem::copy_file(path, numbered_file(kept, number), error);
    if (error) {
        report.about(path).error(0, "the game that is in this slot cannot be kept: {}",
                                 error.message());
        return false;
    }
    refused_.erase(path);
    return true;
}

bool SaveSlots::save(Campaign& campaign, std::string_view name, const Image& picture,
                     const Report& report) {
    const std::filesystem::path path = path_of(name);
    std::optional<SavedGame> saved = campaign.save(report.about(path));
    if (!saved) {
        return false;
    }
    saved->picture = encode_png(picture);
    return make_folder(folder_, report) && keep_if_refused(path, *saved, report) &&
           write_file(path, encode_save(*saved), report);
}

bool SaveSlots::load(Campaign& campaign, std::string_view name, const Report& report) {
    const std::filesystem::path path = path_of(name);
    const std::optional<SavedGame> saved = read_save(path, report);
    const bool is_loaded = saved && campaign.load(*saved, report.about(path));
    if (!is_loaded) {
        refused_.insert(path);
    }
    return is_loaded;
}

} // namespace lintel
