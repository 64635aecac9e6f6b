// Loads a model from its file, with the edits that are kept beside it.
#pragma once

#include "asset/load_materials.hpp"
#include "asset/models/apply_edits.hpp"

namespace lintel {

struct ModelJob {
    const Map& map;
    const ImageSource& source;
    const Report& report;
    StockMaterial stock;
};

/// Adds the model to `materials` under `name`. Errors are reported against `user`, on `line`.
void load_model(const ModelJob& job, const std::string& name, const MapModel& settings, int line,
                std::string_view user, Materials& materials);

/// Reapplies the mesh edits of each model for which the map holds a different version of them.
void update_models(const ModelJob& job, Materials& materials);

/// Warns of each mesh edit that was skipped.
void warn_of_skipped_edits(const Materials& materials, const Report& report);

} // namespace lintel
