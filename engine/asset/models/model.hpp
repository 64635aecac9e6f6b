// A model, ready to draw: x is ahead, y to its left and z up.
#pragma once

#include "core/affine.hpp"
#include "core/ids.hpp"
#include "core/shape.hpp"

#include <string>
#include <vector>

namespace lintel {

/// A part is the unit of work for a thread, so a large mesh is cut into many.
constexpr std::size_t max_part_vertices = 1024;
constexpr std::size_t max_model_triangles = 4'000'000;

struct MeshVertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{};
    std::array<float, 2> uv{}; ///< In repeats, from the image's top left.

    friend bool operator==(const MeshVertex&, const MeshVertex&) = default;
};

struct Skin {
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{}; ///< Largest first.

    friend bool operator==(const Skin&, const Skin&) = default;
};

struct MeshTriangle {
    std::array<std::uint16_t, 3> corners{}; ///< Counter-clockwise from outside.
    float density = 0;                      ///< Repeats of its texture for each unit.
};

enum class PartRole {
    plain,
    masked,    ///< It shows only inside the model's masks.
    mask_side, ///< A mask is a convex prism. Its sides also cap what it cuts.
    mask_end
};

struct PartStyle {
    MaterialIndex material{};
    int joint = 0; ///< That moves it, unless it has a skin.
    bool is_two_sided = false;
    bool glows = false;
    Vec2 scroll; ///< Of its texture, in repeats a second.
    PartRole role = PartRole::plain;
    int mask = 0; ///< Which one, for the parts of masks.
    int mesh = 0; ///< For an imported model: among its names of meshes, and of materials.
    int named_material = 0;

    friend bool operator==(const PartStyle&, const PartStyle&) = default;
};

struct MeshPart : PartStyle {
    std::vector<MeshVertex> vertices;
    std::vector<Skin> skin; ///< For each vertex, or empty.
    std::vector<MeshTriangle> triangles;
};

struct Quaternion {
    Vec3 axis;
    double w = 1;
};

/// A right-handed turn about a unit vector.
Quaternion turn_about(Vec3 axis, double degrees);

struct Node {
    int parent = -1; ///< It comes earlier.
    Affine rest;     ///< Into the parent's frame, where no channel says otherwise.
};

struct Joint {
    int node = 0;
    Affine bind; ///< From the vertices' frame into the node's.
};

template <class Value>
struct Key {
    double time = 0;
    Value value;
};

/// One node's motion. Keys are in order of time.
struct Channel {
    int node = 0;
    std::vector<Key<Vec3>> positions;
    std::vector<Key<Quaternion>> turns;
    std::vector<Key<Vec3>> scales;
};

struct Clip {
    std::string name;
    double seconds = 0;
    std::vector<Channel> channels; ///< In order of node.
};

struct Model {
    std::vector<MeshPart> parts;
    std::vector<Node> nodes = std::vector<Node>(1);
    std::vector<Joint> joints = std::vector<Joint>(1);
    std::vector<Clip> clips;
    std::vector<Outline> masks; ///< In x and z, convex and counter-clockwise.
    bool has_caps = false; ///< The masked parts are closed solids, so their cuts can be filled.

    std::vector<std::string> mesh_names;
    std::vector<std::string> material_names;

    Bounds bounds;               ///< In any pose.
    std::vector<Vec2> footprint; ///< Convex and counter-clockwise, at rest.
    Range heights;               ///< At rest.

    /// Null if there is none. Letter case does not count.
    [[nodiscard]] const Clip* find_clip(std::string_view name) const;

    /// Appends a matrix for each joint. `clip` may be null.
    void pose(const Clip* clip, double seconds, std::vector<Affine>& matrices) const;

    /// Sets the bounds, the footprint and the heights.
    void measure();
};

Model tilted(Model model, const Affine& turn);

inline Vec3 vector_of(const std::array<float, 3>& v) {
    return {v[0], v[1], v[2]};
}

/// From the frame of one of the part's vertices to the model's.
Affine matrix_of(const MeshPart& part, std::size_t vertex, std::span<const Affine> pose);
Affine matrix_of(const Skin& skin, std::span<const Affine> pose);

} // namespace lintel
