// Each tick writes the last step over itself, or adds one. So the file is always a whole replay.
#include "game/recorder.hpp"

#include "core/file_backup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

namespace lintel {

Recorder::Recorder(std::filesystem::path path, Replay header, const Report& report)
    : path_(std::move(path)), replay_(std::move(header)), size_(format_replay(replay_).size()) {
    if (!is_special_file(path_) && save(report)) {
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    }
}

Recorder::~Recorder() {
    close();
}

void Recorder::close() {
    if (descriptor_ >= 0) {
        ::close(std::exchange(descriptor_, -1));
    }
}

bool Recorder::save(const Report& report) const {
    // One without a hash of its map may have been written by hand.
    const auto is_generated = [](const std::string& old) {
        std::vector<Message> ignored;
        const std::optional<Replay> replay = parse_replay(old, Report(ignored, ""));
        return replay && !replay->map.hash.empty() && format_replay(*replay) == old;
    };
    return replace_with_backup(path_, format_replay(replay_), max_replay_bytes, is_generated,
                               report);
}

void Recorder::record(const Input& input, const Report& report) {
    constexpr std::size_t longest_step = 512;
    if (ticks_ == max_replay_ticks || size_ + longest_step > max_replay_bytes) {
        if (!std::exchange(is_full_, true)) {
            report.about(path_).error(0,
                                      "the recording has ended, at the limit of {} MiB or 24 hours",
                                      max_replay_bytes / mebibyte);
        }
        return;
    }
    ++ticks_;
    const std::size_t steps = replay_.steps.size();
    replay_.record(input);
    step_start_ = replay_.steps.size() > steps ? size_ : step_start_;
    const std::string text = format_step(replay_.steps.back());
    size_ = step_start_ + text.size();

    errno = ENOSPC; // Which a short write does not set.
    const auto start = static_cast<off_t>(step_start_);
    if (descriptor_ >= 0 &&
        ::pwrite(descriptor_, text.data(), text.size(), start) != std::ssize(text)) {
        const std::string cause = std::generic_category().message(errno);
        const bool is_whole = ::ftruncate(descriptor_, start) == 0;
        report.about(path_).error(0, "cannot write the recording{}: {}; quitting tries again",
                                  is_whole ? "" : ", or take back its last step", cause);
        close();
    }
}

bool Recorder::finish(const Report& report) {
    // The part that a failure left is no earlier recording, and needs no backup.
    std::vector<Message> ignored;
    const std::string text = format_replay(replay_);
    const std::optional<std::string> part =
        is_special_file(path_) ? std::nullopt : read_file(path_, text.size(), Report(ignored, ""));
    if (part == text && descriptor_ >= 0 && ::fsync(descriptor_) == 0) {
        return true;
    }
    return part && text.starts_with(*part) ? write_file(path_, text, report) : save(report);
}

} // namespace lintel
