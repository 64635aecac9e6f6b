// Refuses an output that would destroy something: an input, another output, or another kind of
// file.
#pragma once

#include "commands.hpp"

namespace lintel {

enum class OutputKind {
    png,
    pfm,
    wav,
    sector_file,
    replay,
    columns_json,
    columns_page,
    saved_game
};

struct OutputFile {
    std::filesystem::path path; ///< Empty if it was not asked for.
    OutputKind kind{};
};

/// `loaded` is the materials of the options' map. Says why, if the answer is no.
bool may_write(std::span<const OutputFile> outputs, const Options& options, const Materials& loaded,
               const Report& report);

} // namespace lintel
