// A worker thread with room for one pending job.
#include "storage/background.hpp"

#include <utility>

#include "os/process.hpp"

namespace lintel::edit {

Background::~Background() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void Background::submit(std::function<void()> job) {
    {
        const std::lock_guard lock(mutex_);
        next_.swap(job);
    }
    changed_.notify_all();
}

void Background::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !next_ && !is_working_; });
}

void Background::work() {
    os::lower_thread_priority(); // So that frames come first.
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [this] { return next_ || is_stopping_; });
        if (!next_) {
            return;
        }
        std::function<void()> job = std::exchange(next_, nullptr);
        is_working_ = true;
        lock.unlock();
        job();
        job = nullptr;
        lock.lock();
        is_working_ = false;
        changed_.notify_all();
    }
}

} // namespace lintel::edit
