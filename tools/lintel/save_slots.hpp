// One game's folder of saved games.
#pragma once

#include "asset/image.hpp"
#include "campaign/campaign.hpp"

namespace lintel {

constexpr std::string_view quick_slot = "quick";
constexpr std::string_view checkpoint_slot = "checkpoint";
constexpr std::string_view quit_slot = "quit";
constexpr std::string_view earlier_slot = "earlier";
constexpr std::string_view numbered_slot = "slot-";
constexpr int numbered_slots = 8;

/// A slot as a menu shows it.
struct SlotSummary {
    std::string name;
    std::string label;
    std::string description;
    Image picture;
    std::optional<std::filesystem::file_time_type> time; ///< Nothing if it is empty.
};

class SaveSlots {
public:
    /// `map` is the game's first. A play-test has slots of its own.
    SaveSlots(const GameInfo& game, const std::filesystem::path& map, bool is_play_test);

    [[nodiscard]] std::filesystem::path path_of(std::string_view name) const;

    /// The quick save, the checkpoint, the save on quitting, the earlier game, and then the
    /// numbered slots.
    [[nodiscard]] std::vector<SlotSummary> list() const;

    /// The name of the slot that was written last.
    [[nodiscard]] std::optional<std::string> newest() const;

    /// False if it has been refused, or is of another version of the map that is being played.
    [[nodiscard]] bool may_fit(Campaign& campaign, std::string_view name) const;

    /// A new game will write over the automatic saves, so this copies the later of them to
    /// `earlier_slot`. One from the first map does not replace one from beyond it.
    bool keep_last_game(const Report& report);

    /// A game in the slot that could not be loaded is first moved aside, and kept.
    bool save(Campaign& campaign, std::string_view name, const Image& picture,
              const Report& report);
    bool load(Campaign& campaign, std::string_view name, const Report& report);

private:
    bool keep_if_refused(const std::filesystem::path& path, const SavedGame& next,
                         const Report& report);

    std::filesystem::path folder_;
    std::set<std::filesystem::path> refused_;
};

/// What the settings and the saved games call the game that starts in `map`.
std::string name_of_game(const GameInfo& game, const std::filesystem::path& map);

} // namespace lintel
