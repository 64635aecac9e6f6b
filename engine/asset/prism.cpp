// A prism's edges are textured as walls are: from their left ends as seen from outside, and from
// the top. Its two ends have its first material.
#include "asset/prism.hpp"

#include "asset/models/builder.hpp"
#include "core/shape.hpp"

namespace lintel {
namespace {

constexpr std::size_t most_exact_corners = 8;

bool turns_left_throughout(std::span<const Vec2> outline) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 b = outline[(i + 1) % outline.size()];
        if (cross(b - outline[i], outline[(i + 2) % outline.size()] - b) < 0) {
            return false;
        }
    }
    return true;
}

void add_prism_ends(MeshBuilder& builder, const Outline& outline, double height) {
    const Shape shape(outline);
    for (const Outline& piece : shape.convex_pieces()) {
        std::vector<Vec3> top(piece.size());
        std::vector<Vec3> bottom(piece.size());
        std::ranges::transform(piece, top.begin(), [&](Vec2 p) { return with_z(p, height); });
        std::ranges::transform(piece, bottom.rbegin(), [](Vec2 p) { return with_z(p, 0); });
        builder.face(top);
        builder.face(bottom);
    }
}

} // namespace

Model prism_model(const MapPrism& prism, const Materials& materials) {
    Model model;
    MeshBuilder builder(model);
    if (!is_simple(prism.outline) || prism.materials.empty()) {
        builder.box({-1, -1, 0}, {1, 1, 1});
        model.measure();
        return model;
    }
    Outline outline = prism.outline;
    const bool is_clockwise = signed_area(outline) < 0;
    std::optional<MaterialIndex> first;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const std::string& name = prism.materials[std::min(i, prism.materials.size() - 1)];
        if (name == no_material) {
            continue;
        }
        builder.style.material = materials.find(name).value_or(MaterialIndex{});
        first = first.value_or(builder.style.material);
        const Vec2 next = outline[(i + 1) % outline.size()];
        const Vec2 left = is_clockwise ? next : outline[i];
        const Vec2 right = is_clockwise ? outline[i] : next;
        const Vec2 offset =
            prism.offsets.empty() ? Vec2{} : prism.offsets[std::min(i, prism.offsets.size() - 1)];
        const Vec2 size = materials[builder.style.material].size;
        const auto corner = [&](Vec2 p, double z) {
            return Corner{
                with_z(p, z),
                with_z(-left_of(normalized(right - left)), 0),
                {(length(p - left) + offset.x) / size.x, (prism.height - z + offset.y) / size.y}};
        };
        builder.polygon(std::array{corner(left, 0), corner(right, 0), corner(right, prism.height),
                                   corner(left, prism.height)});
    }
    if (is_clockwise) {
        std::ranges::reverse(outline);
    }
    builder.style.material = first.value_or(MaterialIndex{});
    builder.repeat = materials[builder.style.material].size;
    add_prism_ends(builder, outline, prism.height);
    model.measure();
    if (outline.size() <= most_exact_corners && turns_left_throughout(outline)) {
        model.footprint = outline;
    }
    return model;
}

} // namespace lintel
