// A frame's particles, as splats binned by band.
#pragma once

#include "raster/bins.hpp"
#include "render/frame/repeats.hpp"
#include "render/spans/cells.hpp"

namespace lintel {

/// Selects translucent things by what they are in. The water's surface is drawn between those in
/// air and those in water.
enum class Medium : std::uint8_t { any, air, water };

inline bool is_in(Medium medium, bool is_underwater) {
    return medium == Medium::any || (medium == Medium::water) == is_underwater;
}

class StencilViews;

class SplatList {
public:
    /// Some of one sector's particles in one view. The same whatever the number of threads.
    struct alignas(64) Cloud : Bins {
        std::span<const ParticleCell> cells;
        std::span<const Particle> particles;
        std::span<const Halo> halos;
        std::vector<Splat> splats;
    };

    void start(const Scene& scene, const Lens& lens);
    void add(const CellFinder& finder);

    /// After the last add.
    void plan();

    /// Whether some of them share their columns with other views, and so need the stencil.
    [[nodiscard]] bool is_forked() const;

    /// Any thread may set up any cloud. `views` may be null unless is_forked().
    void set_up(int index, const StencilViews* views);

    [[nodiscard]] std::span<const Cloud> clouds() const {
        return std::span(clouds_).first(in_use_);
    }
    [[nodiscard]] PixelRun extent_in(int bin) const;
    [[nodiscard]] const Pixel* texels() const { return scene_->materials.texels().data(); }
    [[nodiscard]] int splats() const;
    [[nodiscard]] int dropped() const { return budget_.refused(); }

private:
    void merge_cells();
    [[nodiscard]] std::span<const ParticleCell> view_from(std::size_t first) const;

    const Scene* scene_ = nullptr;
    Lens lens_;
    std::vector<ParticleCell> cells_;
    std::vector<SeenImage> seen_;
    RepeatBudget budget_;
    std::vector<Cloud> clouds_;
    std::size_t in_use_ = 0;
};

/// One thread's working memory.
class SplatSorter {
public:
    /// Makes room, so that sorting need not allocate.
    void reserve(const SplatList& list);

    /// Returns the bin's splats, from back to front.
    std::span<const Splat* const> sort(const SplatList& list, int bin, Medium medium);

private:
    std::vector<const Splat*> found_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> spare_;
    std::vector<const Splat*> sorted_;
};

} // namespace lintel
