// Builds mesh parts from triangles and simple solids. A new part starts whenever the style changes
// or the last part is full.
#include "asset/models/builder.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"

#include <bit>
#include <numbers>

namespace lintel {
namespace {

std::array<float, 3> floats_of(Vec3 v) {
    return {static_cast<float>(v.x + 0.0), static_cast<float>(v.y + 0.0),
            static_cast<float>(v.z + 0.0)};
}

template <std::size_t count>
std::uint64_t hash_of(const std::array<float, count>& numbers, std::uint64_t hash = 0) {
    for (const float number : numbers) {
        hash = mix(hash, std::bit_cast<std::uint32_t>(number));
    }
    return hash;
}

/// Sets the extras of the part's last vertex. A part stores none until a vertex needs them.
void add_extras(const VertexExtras& extras, MeshPart& part) {
    if (part.extras.empty() && extras == VertexExtras{}) {
        return;
    }
    part.extras.resize(part.vertices.size());
    part.extras.back() = extras;
    part.has_colors = part.has_colors || extras.color != VertexExtras::white;
    for (std::size_t i = 0; i < texture_slots; ++i) {
        part.has_own_uvs[i] = part.has_own_uvs[i] || extras.uv_offsets[i] != std::array<float, 2>{};
    }
}

} // namespace

std::uint16_t MeshBuilder::index_of(const Corner& corner, MeshPart& part) {
    const MeshVertex vertex{floats_of(corner.position),
                            floats_of(corner.normal),
                            {static_cast<float>(corner.uv.x), static_cast<float>(corner.uv.y)}};
    std::uint16_t& index =
        recent_[hash_of(vertex.position, hash_of(vertex.normal, hash_of(vertex.uv))) %
                recent_.size()];
    if (index >= part.vertices.size() || part.vertices[index] != vertex ||
        (!part.skin.empty() && part.skin[index] != corner.skin) ||
        corner.extras != (part.extras.empty() ? VertexExtras{} : part.extras[index]) ||
        (tags_ != nullptr && tags_->back()[index] != corner.tag)) {
        index = static_cast<std::uint16_t>(part.vertices.size());
        part.vertices.push_back(vertex);
        add_extras(corner.extras, part);
        if (tags_ != nullptr) {
            tags_->back().push_back(corner.tag);
        }
        if (corner.skin.weights[0] > 0) {
            part.skin.push_back(corner.skin);
        }
    }
    return index;
}

void MeshBuilder::triangle(const Corner& a, const Corner& b, const Corner& c) {
    const double area = length(cross(b.position - a.position, c.position - a.position));
    const bool may_open = (a.extras.morph_row | b.extras.morph_row | c.extras.morph_row) != 0;
    if (!(area > 0 || may_open) ||
        !std::isfinite(area + length(a.uv) + length(b.uv) + length(c.uv))) {
        return;
    }
    std::vector<MeshPart>& parts = model_.parts;
    if (parts.empty() || static_cast<const PartStyle&>(parts.back()) != style ||
        parts.back().skin.empty() == (a.skin.weights[0] > 0) ||
        parts.back().vertices.size() + 3 > max_part_vertices) {
        parts.push_back({style});
        if (tags_ != nullptr) {
            tags_->emplace_back();
        }
    }
    MeshPart& part = parts.back();
    const double density =
        area > 0 ? std::sqrt(std::abs(cross(b.uv - a.uv, c.uv - a.uv)) / area) : 0;
    part.triangles.push_back(
        {{index_of(a, part), index_of(b, part), index_of(c, part)}, static_cast<float>(density)});
}

void MeshBuilder::polygon(std::span<const Corner> corners) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        triangle(corners[0], corners[i - 1], corners[i]);
    }
}

void MeshBuilder::face(std::span<const Vec3> points) {
    Vec3 normal;
    for (std::size_t i = 2; i < points.size(); ++i) {
        normal = normal + cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    if (normal == Vec3{}) {
        return;
    }
    const bool is_level = std::abs(normal.z) > std::max(std::abs(normal.x), std::abs(normal.y));
    const Vec2 outward = std::abs(normal.x) > std::abs(normal.y)
                             ? Vec2{std::copysign(1.0, normal.x), 0}
                             : Vec2{0, std::copysign(1.0, normal.y)};
    std::vector<Corner> corners;
    corners.reserve(points.size());
    for (const Vec3 point : points) {
        const Vec2 flat = is_level ? point.xy() : Vec2{dot(point.xy(), left_of(outward)), point.z};
        corners.push_back({placement.point(point),
                           normalized(placement.vector(normal)),
                           {flat.x / repeat.x, -flat.y / repeat.y}});
    }
    if (placement.mirrors()) {
        std::ranges::reverse(corners);
    }
    polygon(corners);
}

void MeshBuilder::prism_sides(std::span<const Vec2> outline, Range depth) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        face({{a.x, depth.low, a.y},
              {a.x, depth.high, a.y},
              {b.x, depth.high, b.y},
              {b.x, depth.low, b.y}});
    }
}

void MeshBuilder::prism_ends(std::span<const Vec2> outline, Range depth) {
    std::vector<Vec3> points(outline.size());
    std::ranges::transform(outline, points.begin(),
                           [&](Vec2 p) { return Vec3{p.x, depth.low, p.y}; });
    face(points);
    std::ranges::transform(outline, points.rbegin(),
                           [&](Vec2 p) { return Vec3{p.x, depth.high, p.y}; });
    face(points);
}

void MeshBuilder::box(Vec3 low, Vec3 high) {
    prism(std::array<Vec2, 4>{{{low.x, low.z}, {high.x, low.z}, {high.x, high.z}, {low.x, high.z}}},
          {low.y, high.y});
}

void MeshBuilder::lathe(std::span<const Vec2> profile, int sides) {
    const auto outward = [&](std::size_t band) {
        return -left_of(normalized(profile[band + 1] - profile[band]));
    };
    const double girth = 2 * std::numbers::pi * std::ranges::max(profile, {}, &Vec2::x).x;
    const double repeats = std::max(std::round(girth / repeat.x), 1.0);
    double along = 0;
    for (std::size_t band = 0; band + 1 < profile.size(); ++band) {
        const double width = length(profile[band + 1] - profile[band]);
        const auto corner = [&](int side, std::size_t point) {
            const std::size_t neighbour =
                point == band ? band - 1 : band + 1; // It may wrap, or pass the end.
            const bool is_smooth =
                neighbour < profile.size() - 1 && dot(outward(neighbour), outward(band)) > 0.8;
            const Vec2 normal =
                is_smooth ? normalized(outward(neighbour) + outward(band)) : outward(band);
            const Vec2 way = direction_of(360.0 * (side % sides) / sides);
            const Vec3 position = with_z(way * profile[point].x, profile[point].y);
            const Vec2 round{repeats * side / sides,
                             -(along + (point == band ? 0 : width)) / repeat.y};
            const Vec2 flat{position.x / repeat.x, -position.y / repeat.y};
            return Corner{placement.point(position),
                          normalized(placement.vector(with_z(way * normal.x, normal.y))),
                          std::abs(outward(band).y) > 0.99 ? flat : round};
        };
        for (int side = 0; side < sides; ++side) {
            polygon(std::array{corner(side, band), corner(side + 1, band),
                               corner(side + 1, band + 1), corner(side, band + 1)});
        }
        along += width;
    }
}

bool is_closed(std::span<const MeshPart> parts) {
    std::uint64_t unmatched = 0;
    for (const MeshPart& part : parts) {
        for (const MeshTriangle& triangle : part.triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                const std::array<float, 3>& a = part.vertices[triangle.corners[i]].position;
                const std::array<float, 3>& b =
                    part.vertices[triangle.corners[(i + 1) % 3]].position;
                unmatched += hash_of(a, hash_of(b)) - hash_of(b, hash_of(a));
            }
        }
    }
    return unmatched == 0;
}

} // namespace lintel
