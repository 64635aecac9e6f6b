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

/// Adds it to `materials` under `name`. `user` is who to blame, on `line`.
void load_model(const ModelJob& job, const std::string& name, const MapModel& settings, int line,
                std::string_view user, Materials& materials);

/// Mends again each model whose edits the map has its own, other version of.
void update_models(const ModelJob& job, Materials& materials);

/// Warns of each action that was not done.
void warn_of_skipped_edits(const Materials& materials, const Report& report);

} // namespace lintel
