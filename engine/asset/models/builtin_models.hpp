// The models that every map can use without files.
#pragma once

#include "asset/models/model.hpp"
#include "core/function_ref.hpp"

#include <optional>

namespace lintel {

/// What the player looks like. Its clip "walk" takes one second for two steps.
constexpr std::string_view player_model = "figure";
constexpr std::string_view armed_player_model = "armed_figure";

/// Gives the index of a built-in material or a colour.
using StockMaterial = FunctionRef<MaterialIndex(std::string_view name)>;

/// The names of the built-in scenery models.
std::vector<std::string_view> builtin_model_names();

std::optional<Model> builtin_model(std::string_view name, StockMaterial material);

/// A plain grey box between two corners.
Model box_model(const std::array<Vec3, 2>& corners, StockMaterial material);

} // namespace lintel
