// Writes a replay while it is played, so that a hang-up, a kill or a crash loses none of it.
#pragma once

#include "campaign/replay.hpp"
#include "os/files.hpp"

namespace lintel {

class Recorder {
public:
    /// Replaces the file, and keeps a backup of what it held. `header` has no steps.
    Recorder(std::filesystem::path path, Replay header, const Report& report);

    /// Adds a tick. A failure to write is reported once, and the ticks are still kept in memory.
    /// At the limits of a replay the recording ends, which is reported too.
    void record(const Input& input, const Report& report);

    /// Syncs the file, or writes it again if it lacks anything. False if that fails.
    [[nodiscard]] bool finish(const Report& report);

    [[nodiscard]] const Replay& replay() const { return replay_; }

private:
    bool save(const Report& report) const;

    std::filesystem::path path_;
    Replay replay_;
    os::Handle file_;            ///< Not open for a pipe or a device, or after a failure.
    std::size_t step_start_ = 0; ///< Where the last step starts in the file.
    std::size_t size_ = 0;
    int ticks_ = 0;
    bool is_full_ = false;
};

} // namespace lintel
