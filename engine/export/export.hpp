// Turns a game into a folder that plays on a machine without Lintel.
#pragma once

#include "export/game_parcel.hpp"
#include "export/runtimes.hpp"

namespace lintel {

struct ExportRequest {
    MapAddress address;
    std::filesystem::path module;
    std::string id; ///< As a manifest's.
    ExportTarget target{};
    std::filesystem::path folder; ///< Either of these may be empty.
    std::filesystem::path archive;
};

/// Writing over these would lose nothing: they are not there yet, or an earlier export made
/// them and they have not changed since. Says why, if the answer is no.
bool may_export_to(const ExportRequest& request, const Report& report);

/// Leaves the folder and the archive as they were, unless the whole export can be made. Gives
/// the bytes of its files.
std::optional<std::uintmax_t> write_export(const ExportRequest& request, GameParcel game,
                                           Parcel runtime, const Report& report);

} // namespace lintel
