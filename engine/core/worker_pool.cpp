// Implements the thread pool. Tasks are claimed from one atomic counter, so a slow or sleeping
// thread holds nobody up.
#include "core/worker_pool.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "os/process.hpp"
#include "os/waiting.hpp"

namespace lintel {
namespace {

/// Waking a sleeping thread takes longer than the gap between a frame's stages, so poll first.
void await_change(const std::atomic<int>& value, int old) {
    constexpr std::chrono::microseconds polling_time{200};
    const auto deadline = std::chrono::steady_clock::now() + polling_time;
    while (value == old && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
    }
    os::wait_for_change(value, old);
}

} // namespace

int threads_for(int wanted) {
    return std::min(wanted > 0 ? wanted : os::usable_cores(), max_threads);
}

WorkerPool::WorkerPool(int threads) {
    const int wanted = threads_for(threads);
    try {
        for (int worker = 1; worker < wanted; ++worker) {
            helpers_.emplace_back([this, worker] { help(worker); });
        }
    } catch (...) {
        stop();
        throw;
    }
}

WorkerPool::~WorkerPool() {
    stop();
}

void WorkerPool::stop() {
    stopping_ = true;
    ++round_;
    os::wake_waiters(round_);
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void WorkerPool::run(int count, Task task) {
    task_ = &task;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    ++round_;
    os::wake_waiters(round_);
    take_tasks(0);
    for (int left = unfinished_; left > 0; left = unfinished_) {
        await_change(unfinished_, left);
    }
    task_ = nullptr;
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void WorkerPool::help(int worker) {
    for (int round = round_; !stopping_; round = round_) {
        take_tasks(worker);
        await_change(round_, round);
    }
}

void WorkerPool::take_tasks(int worker) {
    for (int left = unclaimed_; left > 0; left = unclaimed_) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) {
            continue;
        }
        // A claimed task keeps its round alive, so task_ and count_ are safe to read.
        try {
            (*task_)(count_ - left, worker);
        } catch (...) {
            const std::scoped_lock lock(failure_mutex_);
            failure_ = std::current_exception();
        }
        if (--unfinished_ == 0) {
            os::wake_waiters(unfinished_);
        }
    }
}

void in_parallel(int count, FunctionRef<void(int task)> task) {
    constexpr int most_threads = 4;
    constexpr int fewest_tasks = 32; // For each thread, to repay starting it.
    WorkerPool(std::clamp(count / fewest_tasks, 1, std::min(threads_for(0), most_threads)))
        .run(count, [&](int number, int /*worker*/) { task(number); });
}

} // namespace lintel
