// Mesh edits: the actions that modify a model, and the file beside it that stores them.
// docs/mesh-editing.md describes each key. Points are in the model file's own units and axes, at
// rest.
#pragma once

#include "core/adjustment.hpp"
#include "core/file.hpp"
#include "core/report.hpp"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel {

constexpr int mesh_edits_format = 1;
constexpr std::size_t max_mesh_edits_bytes = 64 * mebibyte;
constexpr std::size_t max_mesh_actions = 10'000;

/// The first three are an Adjustment's kinds.
enum class MeshOperation : std::uint8_t {
    move,
    turn,
    scale,
    add_vertex,
    add_triangle,
    remove,
    flip,
    assign,
    rename_material,
    split,
    merge
};
constexpr std::array<std::string_view, 11> mesh_operation_names{
    "move", "turn",   "scale",           "add_vertex", "add_triangle", "delete",
    "flip", "assign", "rename_material", "split",      "merge"};

using TriangleAt = std::array<Vec3, 3>;

/// What an action is done to: one of the four.
struct MeshTarget {
    std::vector<Vec3> vertices;
    std::vector<TriangleAt> triangles;
    std::string mesh;
    std::string material;
    double within = 0; ///< The tolerance for matching a vertex.

    friend bool operator==(const MeshTarget&, const MeshTarget&) = default;
};

struct MeshAction {
    MeshOperation operation = MeshOperation::move;
    MeshTarget target;
    Adjustment adjustment;
    Vec3 at;        ///< Of a new vertex.
    std::string to; ///< A material or a mesh.
    int line = 0;

    friend bool operator==(const MeshAction&, const MeshAction&) = default;

    [[nodiscard]] bool adjusts() const { return operation <= MeshOperation::scale; }
};

/// In order. They are shared, since the editor's history holds many such lists.
using MeshEdits = std::vector<std::shared_ptr<const MeshAction>>;

/// "move 3 vertices"
std::string describe(const MeshAction& action);

/// Nothing if the report has been given an error.
std::optional<MeshEdits> parse_mesh_edits(std::string_view text, const Report& report);
std::string format_mesh_edits(const MeshEdits& edits);

/// A file that is not there has no actions.
std::optional<MeshEdits> read_mesh_edits(const std::filesystem::path& path, const Report& report);

} // namespace lintel
