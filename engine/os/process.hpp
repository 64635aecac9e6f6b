// Facts about this process and its threads, and starting other programs.
#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace lintel::os {

/// Call it first in main(). It gives the arguments, in UTF-8, without the program's name.
std::vector<std::string> start_program(int count, char** arguments);

/// Call it last in main(), if the program has failed. Where nobody can have seen what it printed,
/// this shows that in a window.
void show_failure();

int process_id();

/// The cores that this process may run on.
int usable_cores();

/// Lets other threads run before the calling one.
void lower_thread_priority();

/// The most memory that this process has had resident, in millions of bytes.
double peak_megabytes();

/// In the time zone that this process has.
std::tm local_time(std::time_t time);

bool is_standard_error_a_terminal();

/// Discards all that is written to standard error while it exists.
class SilencedStandardError {
public:
    SilencedStandardError();
    ~SilencedStandardError();
    SilencedStandardError(const SilencedStandardError&) = delete;
    SilencedStandardError& operator=(const SilencedStandardError&) = delete;

private:
    [[maybe_unused]] int original_;
};

/// Another program, started without a shell. It runs on if this object goes.
class ChildProcess {
public:
    enum class Status { running, ended, failed };

    /// `words` are the program's path and then its arguments. With a `log`, all that it prints goes
    /// there.
    [[nodiscard]] std::error_code start(std::span<const std::string> words,
                                        const std::filesystem::path& log = {});

    /// Does not wait. Do not call it again once the program has ended or failed.
    [[nodiscard]] Status poll() const;

private:
    std::intptr_t id_ = 0;
};

} // namespace lintel::os
