// Facts about this process and its threads, and starting other programs.
#pragma once

#include <ctime>
#include <span>
#include <string>
#include <system_error>

namespace lintel::os {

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
    int original_;
};

/// Another program, started without a shell. It runs on if this object goes.
class ChildProcess {
public:
    enum class Status { running, ended, failed };

    /// `words` are the program's path and then its arguments.
    [[nodiscard]] std::error_code start(std::span<const std::string> words);

    /// Does not wait. Do not call it again once the program has ended or failed.
    [[nodiscard]] Status poll() const;

private:
    int id_ = 0;
};

} // namespace lintel::os
