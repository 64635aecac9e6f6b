// Hot reload: keeps a journey in step with the files of its level and its module.
#pragma once

#include "core/file_watch.hpp"
#include "game/journey.hpp"

#include <atomic>
#include <future>

namespace lintel {

class Reloader {
public:
    /// A level is loaded and baked on other threads, while the old one is played.
    Reloader(Journey& journey, BakeRequest bake);
    ~Reloader();
    Reloader(const Reloader&) = delete;
    Reloader& operator=(const Reloader&) = delete;

    /// Call it a few times a second. Gives the name of the file that it has just put to use.
    std::optional<std::string> poll();

    /// Why the files, as they are now, are not in use. Empty if they are.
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

    Journey& journey_;
    BakeRequest bake_;
    MapAddress address_;
    FileWatch level_files_;
    FileWatch module_file_;
    std::vector<Message> level_errors_;
    std::vector<Message> module_errors_;
    std::atomic<bool> is_outdated_ = false; ///< What is being loaded is no longer wanted.
    bool needs_loading_ = false;
    std::future<Loaded> loading_;
};

} // namespace lintel
