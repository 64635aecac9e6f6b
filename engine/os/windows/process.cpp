// Implements os/process.hpp for Windows.
#include "os/process.hpp"

#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/windows/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <shellapi.h>

#include <bit>
#include <cstdio>
#include <tuple>

namespace lintel::os {
namespace {

/// Empty unless this program prints to it.
std::filesystem::path log_path;

/// A program without a console of its own prints to the one that started it, and failing that to a
/// log.
void find_somewhere_to_print() {
    const auto is_lost = [](std::FILE* stream) {
        return ::_fileno(stream) < 0 || ::_get_osfhandle(::_fileno(stream)) < 0;
    };
    if (!is_lost(stdout) && !is_lost(stderr)) {
        return;
    }
    std::filesystem::path place = "CONOUT$";
    if (std::error_code ignored; ::AttachConsole(ATTACH_PARENT_PROCESS) == 0) {
        place = log_path = user_folder(UserFolder::cache) / "log.txt";
        std::filesystem::create_directories(place.parent_path(), ignored);
        std::filesystem::remove(place, ignored);
    }
    for (std::FILE* const stream : {stdout, stderr}) {
        if (is_lost(stream) && ::_wfreopen(place.c_str(), L"a", stream) == nullptr) {
            std::ignore = ::_wfreopen(L"NUL", L"a", stream);
        }
    }
}

/// As CommandLineToArgvW reads it back: backslashes are doubled only before a quote.
std::wstring quoted_word(const std::string& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : std::filesystem::path(word).wstring()) {
        text.append(letter == L'"' ? backslashes + 1 : 0, L'\\').push_back(letter);
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L"\" ";
}

} // namespace

std::vector<std::string> start_program(int /*count*/, char** /*arguments*/) {
    find_somewhere_to_print();
    ::SetConsoleOutputCP(CP_UTF8);
    ::_setmode(::_fileno(stdout), _O_BINARY);
    int count = 0;
    wchar_t** const wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 1; i < count; ++i) {
        words.push_back(std::filesystem::path(wide[i]).string());
    }
    ::LocalFree(static_cast<void*>(wide));
    return words;
}

void show_failure() {
    constexpr std::size_t most_read = 1 << 26;
    constexpr std::size_t most_shown = 1500;
    std::ignore = std::fflush(nullptr);
    if (std::string text; !log_path.empty() && !read_file(log_path, most_read, text)) {
        text.erase(0,
                   text.size() > most_shown ? text.rfind('\n', text.size() - most_shown) + 1 : 0);
        text += "\nThis is also in " + log_path.string();
        std::wstring wide(text.size(), L'\0');
        const int size = static_cast<int>(text.size());
        ::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
        ::MessageBoxW(nullptr, wide.c_str(), L"Lintel", MB_ICONERROR);
    }
}

int process_id() {
    return static_cast<int>(::GetCurrentProcessId());
}

int usable_cores() {
    DWORD_PTR own = 1;
    DWORD_PTR all = 1;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &own, &all);
    return std::max(std::popcount(own), 1);
}

void lower_thread_priority() {
    ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

double peak_megabytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    ::K32GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<double>(counters.PeakWorkingSetSize) / 1e6;
}

std::tm local_time(std::time_t time) {
    std::tm local{};
    ::localtime_s(&local, &time);
    return local;
}

bool is_standard_error_a_terminal() {
    return ::_isatty(::_fileno(stderr)) != 0;
}

// No library is noisy here.
SilencedStandardError::SilencedStandardError() : original_(-1) {}
SilencedStandardError::~SilencedStandardError() = default;

std::error_code ChildProcess::start(std::span<const std::string> words,
                                    const std::filesystem::path& log) {
    std::wstring line;
    for (const std::string& word : words) {
        line += quoted_word(word);
    }
    STARTUPINFOW start{.cb = sizeof start};
    if (!log.empty()) {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        start.dwFlags = STARTF_USESTDHANDLES;
        start.hStdOutput = start.hStdError = ::CreateFileW(
            log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, nullptr);
    }
    PROCESS_INFORMATION process{};
    const std::error_code error = error_unless(
        ::CreateProcessW(std::filesystem::path(words.front()).c_str(), line.data(), nullptr,
                         nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &start, &process) != 0);
    ::CloseHandle(start.hStdOutput);
    ::CloseHandle(process.hThread);
    id_ = std::bit_cast<std::intptr_t>(process.hProcess);
    return error;
}

ChildProcess::Status ChildProcess::poll() const {
    auto* const process = std::bit_cast<HANDLE>(id_);
    if (::WaitForSingleObject(process, 0) == WAIT_TIMEOUT) {
        return Status::running;
    }
    DWORD status = 1;
    ::GetExitCodeProcess(process, &status);
    ::CloseHandle(process);
    return status != 0 ? Status::failed : Status::ended;
}

} // namespace lintel::os
