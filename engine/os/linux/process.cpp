// Implements os/process.hpp for Linux.
#include "os/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace lintel::os {

std::vector<std::string> start_program(int count, char** arguments) {
    return {arguments + std::min(count, 1), arguments + count};
}

void show_failure() {}

int process_id() {
    return ::getpid();
}

int usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void lower_thread_priority() {
    constexpr int niceness = 10;
    ::setpriority(PRIO_PROCESS, 0, niceness); // On Linux this affects only the calling thread.
}

/// Does not use getrusage, which counts the peak of the process that this one was forked from.
double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

std::tm local_time(std::time_t time) {
    std::tm local{};
    ::localtime_r(&time, &local);
    return local;
}

bool is_standard_error_a_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

SilencedStandardError::SilencedStandardError() : original_(::dup(STDERR_FILENO)) {
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    ::dup2(nowhere, STDERR_FILENO);
    ::close(nowhere);
}

SilencedStandardError::~SilencedStandardError() {
    ::dup2(original_, STDERR_FILENO);
    ::close(original_);
}

std::error_code ChildProcess::start(std::span<const std::string> words,
                                    const std::filesystem::path& log) {
    std::vector<std::string> copies(words.begin(), words.end());
    std::vector<char*> arguments(copies.size() + 1);
    std::ranges::transform(copies, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    if (!log.empty()) {
        ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                           O_WRONLY | O_CREAT | O_TRUNC, 0600);
        ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    }
    pid_t id = 0;
    const int error =
        ::posix_spawn(&id, arguments.front(), &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    id_ = id;
    return {error, std::generic_category()};
}

ChildProcess::Status ChildProcess::poll() const {
    int status = 0;
    if (::waitpid(static_cast<pid_t>(id_), &status, WNOHANG) == 0) {
        return Status::running;
    }
    return WIFEXITED(status) && WEXITSTATUS(status) != 0 ? Status::failed : Status::ended;
}

} // namespace lintel::os
