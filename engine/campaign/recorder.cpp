// Records a replay incrementally. Each tick rewrites the last step or appends one, so the file is
// always a valid replay.
#include "campaign/recorder.hpp"

#include "core/file_backup.hpp"

#include <utility>

namespace lintel {

Recorder::Recorder(std::filesystem::path path, Replay header, const Report& report)
    : path_(std::move(path)), replay_(std::move(header)), size_(format_replay(replay_).size()) {
    if (!is_special_file(path_) && save(report)) {
        file_ = os::Handle::for_writing(path_);
    }
}

bool Recorder::save(const Report& report) const {
    // A replay without a hash of its map may have been written by hand.
    const auto is_generated = [](const std::string& old) {
        std::vector<Message> ignored;
        const std::optional<Replay> replay = parse_replay(old, Report(ignored, ""));
        return replay && !replay->map.hash.empty() && format_replay(*replay) == old;
    };
    return replace_with_backup(path_, format_replay(replay_), max_replay_bytes, is_generated,
                               report);
}

void Recorder::record(const Input& input, const Report& report) {
    const std::size_t longest_step = format_step({max_replay_ticks, input}).size();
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

    if (!file_.is_open()) {
        return;
    }
    if (const std::error_code error = file_.write_at(step_start_, text)) {
        const bool is_whole = !file_.truncate(step_start_);
        report.about(path_).error(0, "cannot write the recording{}: {}; quitting tries again",
                                  is_whole ? "" : ", or take back its last step", error.message());
        file_ = {};
    }
}

bool Recorder::finish(const Report& report) {
    // A partial file from a failed write is not an earlier recording, and needs no backup.
    std::vector<Message> ignored;
    const std::string text = format_replay(replay_);
    const std::optional<std::string> part =
        is_special_file(path_) ? std::nullopt : read_file(path_, text.size(), Report(ignored, ""));
    if (part == text && file_.is_open() && !file_.sync()) {
        return true;
    }
    return part && text.starts_with(*part) ? write_file(path_, text, report) : save(report);
}

} // namespace lintel
