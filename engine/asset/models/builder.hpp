// Makes a model's parts out of polygons and simple solids.
#pragma once

#include "asset/models/model.hpp"
#include "core/shape.hpp"

namespace lintel {

struct Corner {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
    Skin skin;             ///< No weights for a rigid part.
    std::uint32_t tag = 0; ///< For the caller.
    VertexExtras extras;
};

class MeshBuilder {
public:
    /// `tags` is optional, and gets the tag of each vertex of each part.
    explicit MeshBuilder(Model& model, std::vector<std::vector<std::uint32_t>>* tags = nullptr)
        : model_(model), tags_(tags) {}

    // These apply to what is added from now on.
    PartStyle style;
    Vec2 repeat{128, 128}; ///< The units that a solid's texture covers.
    Affine placement;      ///< Transforms solids, after their UVs are computed.

    /// Equal corners are shared.
    void triangle(const Corner& a, const Corner& b, const Corner& c);

    /// Convex, and counter-clockwise from outside.
    void polygon(std::span<const Corner> corners);

    /// The same, flat-shaded, with its texture projected along the nearest axis.
    void face(std::span<const Vec3> points);
    void face(std::initializer_list<Vec3> points) { face(std::span(points)); }

    void box(Vec3 low, Vec3 high);

    /// A convex, counter-clockwise outline in x and z, extruded over a range of y.
    void prism(std::span<const Vec2> outline, Range depth) {
        prism_sides(outline, depth);
        prism_ends(outline, depth);
    }
    void prism_sides(std::span<const Vec2> outline, Range depth);
    void prism_ends(std::span<const Vec2> outline, Range depth);

    /// A surface of revolution about z, from a profile of (radius, z) points, bottom first. Normals
    /// are smooth round the axis, and along the profile where that bends little.
    void lathe(std::span<const Vec2> profile, int sides);
    void lathe(std::initializer_list<Vec2> profile, int sides) { lathe(std::span(profile), sides); }

private:
    std::uint16_t index_of(const Corner& corner, MeshPart& part);

    Model& model_;
    std::vector<std::vector<std::uint32_t>>* tags_;
    std::array<std::uint16_t, 4 * max_part_vertices>
        recent_{}; ///< Vertices of the last part, by hash.
};

/// Whether each edge of these parts, by position, is matched by one that runs the other way.
bool is_closed(std::span<const MeshPart> parts);

} // namespace lintel
