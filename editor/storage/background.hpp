// A thread for work where only the latest request matters.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace lintel::edit {

class Background {
public:
    Background() : thread_([this] { work(); }) {}

    /// Finishes what was submitted.
    ~Background();
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    /// Replaces any job that has not started. It must not throw.
    void submit(std::function<void()> job);

    /// Blocks until there is nothing left to do.
    void wait();

private:
    void work();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::function<void()> next_;
    bool is_working_ = false;
    bool is_stopping_ = false;
    std::thread thread_;
};

} // namespace lintel::edit
