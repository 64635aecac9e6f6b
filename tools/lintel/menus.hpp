// The engine's own menus: the title screen, the pause menu, and the pages that they lead to.
#pragma once

#include "key_map.hpp"
#include "save_slots.hpp"

#include "platform/controls.hpp"
#include "ui/menu.hpp"

namespace lintel {

/// What the title screen has asked. The rest is as it was.
struct NewGame {
    std::optional<int> skill;
    std::string map;
};

/// What the menus ask of the session. Those that give true have gone on to play.
struct MenuCommands {
    std::function<KeyMap()> keys;
    std::function<bool(const NewGame&)> start_new_game;
    std::function<bool()> restart_level;
    std::function<bool(std::string_view slot)> save;
    std::function<bool(std::string_view slot)> load;
    std::function<bool(std::string_view slot)> may_fit;
    bool may_choose_game = true; ///< A recording has named its map and its skill already.
};

class Menus {
public:
    enum class Page {
        title,
        episodes,
        skills,
        pause,
        options,
        keys,
        debug_keys,
        save,
        load,
        count
    };

    /// The menus edit `settings` in place.
    Menus(const Campaign& campaign, Settings& settings, const SaveSlots& slots,
          MenuCommands commands)
        : campaign_(campaign), settings_(settings), slots_(slots), commands_(std::move(commands)) {}

    /// On top of any page that is open.
    void open(Page page);

    [[nodiscard]] bool is_open() const { return !path_.empty(); }
    [[nodiscard]] bool is_on_title() const { return is_open() && path_.front() == Page::title; }
    [[nodiscard]] bool awaits_key() const { return awaited_.has_value(); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    // These need a page to be open.
    void handle(const WindowEvents& events);
    void draw(const Canvas& canvas);

private:
    [[nodiscard]] MenuPage page();
    [[nodiscard]] MenuPage title_page();
    [[nodiscard]] MenuPage episodes_page();
    [[nodiscard]] MenuPage skills_page();
    [[nodiscard]] MenuPage options_page();
    [[nodiscard]] MenuPage pause_page();
    [[nodiscard]] MenuPage keys_page(KeyList which);
    [[nodiscard]] MenuPage slots_page(bool is_for_saving);
    [[nodiscard]] MenuRow link(std::string label, Page page, bool is_usable = true);
    [[nodiscard]] MenuRow back_row();
    [[nodiscard]] Menu& menu() { return menus_[slot(path_.back())]; }
    /// Opens the next page after this one that a new game needs, or starts the game.
    void go_on_from(Page page);
    void press(const KeyName& key);
    void close_if(bool is_done);

    const Campaign& campaign_;
    Settings& settings_;
    const SaveSlots& slots_;
    MenuCommands commands_;
    NewGame new_game_;
    std::vector<Page> path_;
    std::array<Menu, slot(Page::count)> menus_;
    std::vector<SlotSummary> summaries_;
    std::optional<std::string> newest_slot_;
    std::optional<std::string> awaited_;  ///< The action that the next key is bound to.
    std::optional<std::string> doubtful_; ///< The slot that one more press overwrites.
    bool can_go_back_to_play_ = false;    ///< From the title screen.
    bool does_newest_fit_ = false;
    bool has_quit_ = false;
};

/// Feeds a frame's events to a menu, whose page is made again after each.
void pass_events(const WindowEvents& events, FunctionRef<void(Vec2)> point_at,
                 FunctionRef<void(const KeyName&)> press);

} // namespace lintel
