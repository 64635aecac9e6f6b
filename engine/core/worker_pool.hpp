// A thread pool that runs numbered tasks: a parallel for.
#pragma once

#include "core/function_ref.hpp"

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace lintel {

constexpr int max_threads = 256;

/// How many threads a pool has if it is asked for `wanted`.
int threads_for(int wanted);

class WorkerPool {
public:
    /// `worker` is below threads(), and no two tasks run on one worker at once.
    using Task = FunctionRef<void(int task, int worker)>;

    /// The caller of run() counts as one of the threads. 0 means one for each usable core.
    explicit WorkerPool(int threads);
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    [[nodiscard]] int threads() const { return static_cast<int>(helpers_.size()) + 1; }

    /// Runs tasks 0 to count - 1 and waits for them, without allocating. Rethrows what one throws.
    void run(int count, Task task);

private:
    void help(int worker);
    void take_tasks(int worker);
    void stop();

    std::vector<std::thread> helpers_;
    const Task* task_ = nullptr;
    int count_ = 0;
    std::atomic<int> unclaimed_ = 0;
    std::atomic<int> unfinished_ = 0;
    std::atomic<int> round_ = 0;
    std::atomic<bool> stopping_ = false;
    std::mutex failure_mutex_;
    std::exception_ptr failure_;
};

/// Something that lends its threads.
class TaskRunner {
public:
    /// As WorkerPool::run().
    virtual void run_tasks(int count, WorkerPool::Task task) = 0;

protected:
    ~TaskRunner() = default;
};

/// Runs tasks 0 to count - 1 on a few threads of their own. For a short job that has no pool.
void in_parallel(int count, FunctionRef<void(int task)> task);

} // namespace lintel
