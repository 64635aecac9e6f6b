// Autosave. Each running editor has a folder of its own, which it holds a lock on; a folder that
// nobody holds was left by a crash.
#pragma once

#include "os/files.hpp"
#include "storage/background.hpp"
#include "storage/map_file.hpp"

namespace lintel::edit {

class Autosave {
public:
    explicit Autosave(const std::filesystem::path& state);

    /// Removes the folder, unless it holds unsaved work.
    ~Autosave();
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;

    /// For files that need not outlive the editor.
    [[nodiscard]] std::filesystem::path scratch() const { return folder_ / "scratch"; }

    /// Starts writing an autosave in the background.
    void keep(const MapFile& file, PlanPtr plan);

    /// Call when there is no unsaved work any more.
    void clear();

    /// Waits for the last write. False if it failed.
    bool flush();

    /// Why a write failed. Each failure is returned once.
    std::optional<std::string> take_failure();

private:
    void write(std::string origin, const Map& map, const ImageSource& images,
               const std::set<std::string>& pasted);

    std::filesystem::path folder_;
    os::Handle lock_;
    std::mutex mutex_;
    std::optional<std::string> failure_;
    Background writer_;
};

struct LostWork {
    std::filesystem::path folder;
    MapFile file; ///< Its paths only.
    std::filesystem::file_time_type time;
};

/// "mine.sectors, from 25 Dec at 19:30"
std::string describe(const LostWork& work);

/// Newest first. Folders that were left with no work in them are removed.
std::vector<LostWork> find_lost_work(const std::filesystem::path& state);

std::optional<OpenedMap> recover(const LostWork& work, const Report& report);

void discard(const LostWork& work);

} // namespace lintel::edit
