// Hot reload: keeps a campaign in step with the files of its level and its module.
#pragma once

#include "campaign/campaign.hpp"
#include "core/file_watch.hpp"

#include <atomic>
#include <future>

namespace lintel {

class Reloader {
public:
    /// A module that is half built is an error only once it has been left so for this long.
    static constexpr int polls_for_a_build = 300;

    /// A level is loaded and baked on other threads, while the old one is played.
    Reloader(Campaign& campaign, BakeRequest bake);
    ~Reloader();
    Reloader(const Reloader&) = delete;
    Reloader& operator=(const Reloader&) = delete;

    /// Call it a few times a second. Gives the name of the file that it has just put to use.
    std::optional<std::string> poll();

    /// The errors that keep the current files from being used, or have stopped their scripts.
    [[nodiscard]] std::vector<Message> errors() const;

private:
    struct Loaded {
        std::optional<LoadedLevel> level;
        std::vector<Message> messages;
        FileSet files;
    };

    void watch_level();
    void start_loading();
    bool finish_loading();
    bool follow_module();

    Campaign& campaign_;
    BakeRequest bake_;
    MapAddress address_;
    std::string reloaded_;
    FileWatch level_files_;
    FileWatch module_file_;
    std::vector<Message> level_errors_;
    std::vector<Message> module_errors_;
    std::atomic<bool> is_outdated_ = false; ///< What is being loaded is no longer wanted.
    bool needs_loading_ = false;
    int polls_left_for_module_ = 0; ///< Above zero while a change to it has yet to be loaded.
    std::future<Loaded> loading_;
};

} // namespace lintel
