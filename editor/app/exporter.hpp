// File > Export: asks what for and where, and runs `lintel export` on the saved map.
#pragma once

#include "app/files.hpp"
#include "export/runtimes.hpp"
#include "os/process.hpp"

namespace lintel::edit {

class Exporter {
public:
    Exporter(EditorContext& context, Files& files) : context_(context), files_(files) {}

    /// The map is saved before the export starts. `module` is a game module to include, if any.
    void ask(const std::filesystem::path& module);

    /// True if an export has just ended. What it printed is then the question that is waiting.
    bool poll();

    [[nodiscard]] bool is_running() const { return process_.has_value(); }

private:
    void choose_place(ExportTarget target);
    void start(ExportTarget target, const std::filesystem::path& folder);
    [[nodiscard]] std::filesystem::path log() const;

    EditorContext& context_;
    Files& files_;
    std::filesystem::path module_;
    std::optional<os::ChildProcess> process_;
};

} // namespace lintel::edit
