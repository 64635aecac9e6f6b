// Loads assets from the pack of a map's scripts.
#pragma once

#include "asset/asset_pack.hpp"
#include "asset/materials.hpp"
#include "core/report.hpp"

namespace lintel {

/// Loads the pack's asset `source`, under `name`. False if the pack lacks it. One that is damaged
/// gets a warning, and is blank or silent.
bool load_packed(PackedType type, const std::string& name, const std::string& source,
                 const Report& report, Materials& materials);

} // namespace lintel
