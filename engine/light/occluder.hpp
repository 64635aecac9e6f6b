// The geometry of a shadow caster that blocks light: its light-facing triangles, posed and clipped
// to the part that is present. Everything is in the caster's local frame.
#pragma once

#include "light/casters.hpp"

namespace lintel {

/// Everything that a shadow depends on. The shadow cache compares these to detect changes.
struct ShadowCause {
    Shadows technique = Shadows::off;
    bool is_parallel = false;
    Vec3 light;          ///< The light's position, or its direction if `is_parallel`.
    double softness = 0; ///< The width of a penumbra, at the caster.
    ModelPtr model;
    Posture posture;
    std::optional<Affine> local_transform;
    std::optional<MaterialIndex> material; ///< In place of the model's own.
    std::optional<double> seconds;         ///< For its vertex shaders.
    ClippedPart clipped_part;
    std::array<Vec3, 4> billboard{}; ///< In place of a model.
    std::array<Vec2, 4> billboard_uv{};
    MaterialIndex picture{};
    std::shared_ptr<const Shape> doorway; ///< A hole in the billboard, which is then solid.
    const Pixel* texels = nullptr;        ///< Tells one level's materials from another's.
    bool is_omitted = false;

    friend bool operator==(const ShadowCause&, const ShadowCause&) = default;

    /// Reuses its memory.
    void set(const LightScene& scene, const LightEmitter& emitter, const Caster& caster);
};

class Occluder {
public:
    struct Corner {
        Vec3 at;
        Vec2 uv;
    };

    /// Counter-clockwise as the light sees it.
    struct Triangle {
        std::array<Corner, 3> corners;
        const Material* cut_out = nullptr; ///< Null if it is solid.
    };

    void build(const ShadowCause& cause, const Materials& materials);

    std::vector<Triangle> triangles;

private:
    /// Convex.
    struct Polygon {
        std::array<Corner, 12> corners;
        std::size_t count = 0;

        /// The polygon clipped to where `room` is not negative.
        [[nodiscard]] Polygon kept(const Linear& room) const;
    };

    void add_part(const MeshPart& part, const Material& material);
    void add(Triangle triangle, bool is_two_sided, bool is_masked);
    void add_masked(const Polygon& polygon, const Outline& mask, std::size_t first_edge);
    void add_round(const Polygon& polygon, std::span<const Outline> holes);
    void add_clipped(Polygon polygon);
    void add_outside(const Polygon& polygon, std::span<const Region> regions);

    const ShadowCause* cause_ = nullptr;
    const Material* cut_out_ = nullptr;
    std::vector<Affine> pose_;
    std::vector<Vec3> posed_;
};

} // namespace lintel
