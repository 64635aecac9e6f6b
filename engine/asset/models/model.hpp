// The drawable form of a model: mesh parts, skeleton and animation clips. x is ahead, y to the
// model's left and z up.
#pragma once

#include "core/affine.hpp"
#include "core/ids.hpp"
#include "core/shape.hpp"

#include <memory>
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

/// The textures that may have other UVs than the base colour's.
enum class TextureSlot : std::uint8_t { normal, emissive, occlusion };
constexpr std::size_t texture_slots = 3;

/// Optional vertex attributes, which only some imported models have.
struct VertexExtras {
    static constexpr std::array<float, 4> white{1, 1, 1, 1};

    std::array<float, 4> color = white; ///< Linear red, green, blue and alpha.
    std::array<std::array<float, 2>, texture_slots> uv_offsets{}; ///< From the vertex's own uv.
    std::uint32_t morph_row = 0; ///< In the MorphTargets of its part's joint.

    friend bool operator==(const VertexExtras&, const VertexExtras&) = default;
};

/// From `a` at 0 to `b` at 1. The morph row is the nearer one's.
VertexExtras lerp(const VertexExtras& a, const VertexExtras& b, double t);

constexpr std::size_t max_influences = 8;

struct Skin {
    std::array<std::uint16_t, max_influences> joints{};
    std::array<float, max_influences> weights{}; ///< Largest first.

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
    int joint = 0; ///< The joint that moves the part, unless it is skinned.
    bool is_two_sided = false;
    bool glows = false;
    Vec2 scroll; ///< Of its texture, in repeats a second.
    PartRole role = PartRole::plain;
    int mask = 0; ///< Which one, for the parts of masks.
    int mesh = 0; ///< Index in Model::mesh_names, as the next is in material_names. Imports only.
    int named_material = 0;

    friend bool operator==(const PartStyle&, const PartStyle&) = default;
};

struct MeshPart : PartStyle {
    std::vector<MeshVertex> vertices;
    std::vector<Skin> skin; ///< For each vertex, or empty.
    std::vector<MeshTriangle> triangles;

    std::vector<VertexExtras> extras; ///< For each vertex, or empty.
    bool has_colors = false;
    std::array<bool, texture_slots> has_own_uvs{};
};

struct Quaternion {
    Vec3 axis;
    double w = 1;
};

/// A right-handed turn about a unit vector.
Quaternion turn_about(Vec3 axis, double degrees);

struct Node {
    int parent = -1; ///< A parent comes before its children.
    Affine rest;     ///< Into the parent's frame, where no channel says otherwise.
};

constexpr std::size_t max_morph_targets = 8192;

/// For each vertex, a row of what the targets add to it. Row 0 is empty.
struct MorphTargets {
    struct Delta {
        std::uint32_t target = 0;
        MeshVertex by;
    };

    std::vector<Delta> deltas;
    std::vector<std::uint32_t> starts{0, 0}; ///< Of each row, and then the end of the last.
    std::vector<float> weights;              ///< Of each target, where no clip says otherwise.
};

struct Joint {
    int node = 0;
    Affine bind;                               ///< From the vertices' frame into the node's.
    std::shared_ptr<const MorphTargets> morph; ///< Of the parts that have this joint. Optional.
};

enum class Interpolation : std::uint8_t {
    linear,
    spherical, ///< Slerp, for rotations.
    cubic      ///< Each time has three keys: the tangent in, the value, and the tangent out.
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
    Interpolation between_positions = Interpolation::linear;
    Interpolation between_turns = Interpolation::linear;
    Interpolation between_scales = Interpolation::linear;
};

/// The weights of the morph targets of one node's mesh.
struct MorphChannel {
    int node = 0;
    std::vector<std::vector<Key<double>>> weights; ///< For each target.
    Interpolation interpolation = Interpolation::linear;
};

struct Clip {
    std::string name;
    double seconds = 0;
    std::vector<Channel> channels;            ///< In order of node.
    std::vector<MorphChannel> morph_channels; ///< In order of node.
};

/// A moment of a clip, blended with a moment of the clip that it is taking over from. A null clip
/// is the model at rest.
struct Posture {
    const Clip* clip = nullptr;
    double seconds = 0;
    const Clip* earlier = nullptr;
    double earlier_seconds = 0;
    double earlier_weight = 0;

    friend bool operator==(const Posture&, const Posture&) = default;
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

    /// Appends a matrix for each joint.
    void pose(const Posture& posture, std::vector<Affine>& matrices) const;

    /// Sets the bounds, the footprint and the heights.
    void measure();
};

/// A part's vertices as its morph targets leave them, before any joint moves them.
class MorphedVertices {
public:
    MorphedVertices(const Model& model, const MeshPart& part, const Posture& posture);
    MorphedVertices(const MorphedVertices&) = delete;
    MorphedVertices& operator=(const MorphedVertices&) = delete;

    [[nodiscard]] std::span<const MeshVertex> all() const { return all_; }

private:
    /// Not zeroed, since most parts have no morph targets.
    union Room {
        Room() {}
        std::array<MeshVertex, max_part_vertices> vertices;
    } room_;
    std::span<const MeshVertex> all_;
};

/// Scales, then turns by a unit quaternion, then moves.
Affine affine_of(Vec3 position, Quaternion turn, Vec3 scale);

Model tilted(Model model, const Affine& turn);

/// The cofactor matrix, which transforms normals and scales them as `a` scales areas.
inline Affine cofactors_of(const Affine& a) {
    const double sign = a.mirrors() ? -1 : 1;
    return {cross(a.y, a.z) * sign, cross(a.z, a.x) * sign, cross(a.x, a.y) * sign};
}

inline Vec3 vector_of(const std::array<float, 3>& v) {
    return {v[0], v[1], v[2]};
}

/// From the frame of one of the part's vertices to the model's.
Affine matrix_of(const MeshPart& part, std::size_t vertex, std::span<const Affine> pose);
Affine matrix_of(const Skin& skin, std::span<const Affine> pose);

} // namespace lintel
