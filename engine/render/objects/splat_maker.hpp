// Makes the splats of one sector's particles and halos in one view.
#pragma once

#include "raster/raster.hpp"
#include "render/spans/cells.hpp"

namespace lintel {

class SplatMaker {
public:
    SplatMaker(const Scene& scene, const Lens& lens, std::span<const ParticleCell> cells);

    void add(const Particle& particle, std::vector<Splat>& splats);
    void add(const Halo& halo, std::vector<Splat>& splats);

private:
    /// In the sector's coordinates.
    struct Shape {
        Vec3 position;
        double radius = 0;
        Vec3 trail;         ///< It is stretched over this, back from its position.
        double degrees = 0; ///< If it is not stretched.
        const Material* picture = nullptr;
        float age = 0;
    };

    /// Sets all but the colour. The opacity is what is left at a full one. Nothing if it is unseen.
    std::optional<Splat> project(const Shape& shape);
    void keep_behind_walls(const Shape& shape, Splat& splat) const;
    void choose_frames(const Shape& shape, Splat& splat) const;
    bool is_in_a_cell(Vec2 at, double radius);
    [[nodiscard]] float through_fog(const Splat& splat) const;
    void light(Splat& splat, Vec3 position);

    const Scene& scene_;
    const Lens& lens_;
    std::span<const ParticleCell> cells_;
    const ParticleCell& cell_;
    Affine to_eye_;
    Affine camera_;
    FogBlend fog_;
    Brightness ambient_;
    const Water* water_;
    bool has_lamps_;
    std::size_t last_cell_ = 0;
    Vec3 lamps_;
    int borrowers_ = 0;
};

} // namespace lintel
