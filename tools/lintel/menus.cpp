// Makes each page afresh from the state that it shows, and keeps the path of pages that are open.
#include "menus.hpp"

#include "settings_page.hpp"

#include "game/hud.hpp"
#include "platform/menu_keys.hpp"

#include <utility>

namespace lintel {

void pass_events(const WindowEvents& events, FunctionRef<void(Vec2)> point_at,
                 FunctionRef<void(const KeyName&)> press) {
    if (events.pointer) {
        point_at(*events.pointer);
    }
    std::ranges::for_each(events.keys, press);
    for (const KeyName& key : events.repeats) {
        if (Menu::repeats(key)) {
            press(key);
        }
    }
}

void Menus::open(Page page) {
    if (page == Page::title) {
        can_go_back_to_play_ = is_open();
        path_.clear();
    }
    if (page == Page::save || page == Page::load) {
        summaries_ = slots_.list();
    }
    newest_slot_ = slots_.newest();
    does_newest_fit_ = newest_slot_ && commands_.may_fit(*newest_slot_);
    doubtful_.reset();
    menus_[slot(page)] = {};
    path_.push_back(page);
}

void Menus::close_if(bool is_done) {
    if (is_done) {
        path_.clear();
    }
}

MenuRow Menus::link(std::string label, Page page, bool is_usable) {
    return is_usable ? MenuRow{std::move(label), [this, page](int) { open(page); }}
                     : MenuRow{std::move(label)};
}

MenuRow Menus::back_row() {
    return {"Back to the menu", [this](int) { path_.pop_back(); }};
}

MenuPage Menus::title_page() {
    const GameInfo& game = campaign_.play().definitions.game;
    MenuPage page{game.title, {}, MenuLayout::title, game.subtitle};
    if (can_go_back_to_play_ || (does_newest_fit_ && commands_.may_choose_game)) {
        page.rows.push_back({"Continue", [this](int) {
                                 does_newest_fit_ = can_go_back_to_play_ ||
                                                    commands_.load(newest_slot_.value_or(""));
                                 close_if(does_newest_fit_);
                             }});
    } else if (newest_slot_ && !does_newest_fit_) {
        page.rows.push_back({"Continue"});
        page.hint = "The last saved game does not fit this version of the game.";
    }
    page.rows.insert(page.rows.end(), {{"New game",
                                        [this](int) {
                                            new_game_ = {};
                                            go_on_from(Page::title);
                                        }},
                                       link("Load game", Page::load, newest_slot_.has_value()),
                                       link("Options", Page::options),
                                       link("Keys", Page::keys),
                                       {"Quit", [this](int) { has_quit_ = true; }}});
    return page;
}

void Menus::go_on_from(Page page) {
    const GameInfo& game = campaign_.play().definitions.game;
    if (commands_.may_choose_game && page == Page::title && game.episodes.size() > 1 &&
        is_wad_path(campaign_.address().path)) {
        open(Page::episodes);
    } else if (commands_.may_choose_game && page != Page::skills && !game.skills.empty()) {
        open(Page::skills);
        menu().choose(campaign_.level().choice.skill - 1);
    } else {
        close_if(commands_.start_new_game(new_game_));
    }
}

MenuPage Menus::episodes_page() {
    MenuPage page{"Which episode?"};
    for (const Episode& episode : campaign_.play().definitions.game.episodes) {
        page.rows.push_back({episode.title, [this, map = episode.map](int) {
                                 new_game_.map = map;
                                 go_on_from(Page::episodes);
                             }});
    }
    return page;
}

MenuPage Menus::skills_page() {
    MenuPage page{"How hard?"};
    for (const std::string& name : campaign_.play().definitions.game.skills) {
        page.rows.push_back({name, [this, skill = count_of(page.rows) + 1](int) {
                                 new_game_.skill = skill;
                                 go_on_from(Page::skills);
                             }});
    }
    return page;
}

MenuPage Menus::options_page() {
    MenuPage page{"Options"};
    const std::vector<std::string> on = commands_.keys().options_on();
    for (const ActionDefinition& action : campaign_.play().definitions.actions) {
        if (action.is_option) {
            page.rows.push_back(
                {action.label,
                 [this, name = action.name](int) { commands_.keys().toggle_option(name); },
                 std::ranges::count(on, action.name) > 0 ? "on" : "off", "", true});
        }
    }
    std::ranges::move(rows_of_settings(settings_), std::back_inserter(page.rows));
    page.rows.push_back(back_row());
    return page;
}

MenuPage Menus::pause_page() {
    const GameState& play = campaign_.play();
    MenuPage page{"Paused",
                  {{"Resume", [this](int) { close_if(true); }},
                   link("Save game", Page::save, play.player.is_alive() && !campaign_.failure()),
                   link("Load game", Page::load, newest_slot_.has_value()),
                   {"Restart level", [this](int) { close_if(commands_.restart_level()); }},
                   link("Options", Page::options),
                   link("Keys", Page::keys)}};
    if (play.definitions.game.has_title_screen()) {
        page.rows.push_back(link("Title screen", Page::title));
    }
    page.rows.push_back({"Quit", [this](int) { has_quit_ = true; }});
    page.hint = fmt::format("{} resumes. {} quits.", key_cap(menu_keys.front()), menu_quit_key);
    return page;
}

MenuPage Menus::keys_page(KeyList which) {
    MenuPage page{which == KeyList::player ? "Keys" : "Keys for developers",
                  {back_row()},
                  MenuLayout::wide_panel};
    for (const ListedAction& action : commands_.keys().list(which)) {
        const bool waits = awaited_ == action.name;
        page.rows.push_back({action.label, [this, name = action.name](int) { awaited_ = name; },
                             waits ? "Press a key or a button" : keys_text(action.keys, false),
                             waits ? "" : keys_text(action.keys, true)});
    }
    if (which == KeyList::player) {
        page.rows.push_back(link("Keys for developers", Page::debug_keys));
        page.rows.push_back(
            {"Restore them all", [this](int) { commands_.keys().restore_defaults(); }});
    }
    page.hint = fmt::format("{} changes one. {} goes back.", key_cap(menu_choose_key),
                            key_cap(menu_keys.front()));
    return page;
}

MenuPage Menus::slots_page(bool is_for_saving) {
    MenuPage page{is_for_saving ? "Save game" : "Load game", {}, MenuLayout::wide_panel};
    for (const SlotSummary& summary : summaries_) {
        if (is_for_saving ? !summary.name.starts_with(numbered_slot) : !summary.time) {
            continue;
        }
        const auto work = [this, is_for_saving, name = summary.name,
                           is_taken = summary.time.has_value()](int) {
            if (!is_for_saving) {
                close_if(commands_.load(name));
            } else if (!is_taken || std::exchange(doubtful_, name) == name) {
                close_if(commands_.save(name));
            }
        };
        page.rows.push_back(
            {summary.label, work,
             doubtful_ == summary.name ? "Choose it again to write over it" : summary.description,
             "", false, &summary.picture});
    }
    page.hint = fmt::format("{} or the right button goes back.", key_cap(menu_keys.front()));
    return page;
}

MenuPage Menus::page() {
    const Page top = path_.back();
    MenuPage made;
    if (top == Page::title || top == Page::pause) {
        made = top == Page::title ? title_page() : pause_page();
    } else if (top == Page::options) {
        made = options_page();
    } else if (top == Page::episodes || top == Page::skills) {
        made = top == Page::episodes ? episodes_page() : skills_page();
    } else if (top == Page::save || top == Page::load) {
        made = slots_page(top == Page::save);
    } else {
        made = keys_page(top == Page::keys ? KeyList::player : KeyList::debug);
    }
    made.font = font_of(campaign_.play());
    return made;
}

void Menus::press(const KeyName& key) {
    const bool is_menu_key = std::ranges::count(menu_keys, key) > 0;
    if (!is_open() || has_quit_) {
        return;
    }
    if (const std::optional<std::string> action = std::exchange(awaited_, {})) {
        if (!is_menu_key) {
            commands_.keys().rebind(*action, key);
        }
    } else if (is_menu_key || key == "Pad B" || key == "Mouse Right") {
        if (path_.back() != Page::title) {
            path_.pop_back();
        }
    } else if (key == menu_quit_key && path_.back() == Page::pause) {
        has_quit_ = true;
    } else {
        menu().press(page(), key);
    }
}

void Menus::handle(const WindowEvents& events) {
    WindowEvents heeded = events;
    if (awaited_) {
        heeded.pointer.reset();
        heeded.repeats.clear();
    }
    pass_events(
        heeded, [&](Vec2 pointer) { menu().point_at(page(), pointer); },
        [&](const KeyName& key) { press(key); });
}

void Menus::draw(const Canvas& canvas) {
    menu().draw(canvas, page());
}

} // namespace lintel
