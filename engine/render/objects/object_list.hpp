// A frame's objects: gathered from the strips' cells, and set up as primitives binned by band.
#pragma once

#include "light/cache/light_cache.hpp"
#include "raster/bins.hpp"
#include "raster/setup.hpp"
#include "render/frame/repeats.hpp"
#include "render/frame/screen_form.hpp"
#include "render/spans/strip.hpp"

namespace lintel {

/// Numbers the views so that those seen through one follow it.
class StencilViews {
public:
    struct Entry {
        std::uint64_t portal_path = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 1; ///< Itself, and all that are seen through it.
    };

    void clear() { links_.clear(); }
    void add(std::span<const ViewLink> links) {
        links_.insert(links_.end(), links.begin(), links.end());
    }
    void number();

    [[nodiscard]] Entry of(std::uint64_t portal_path) const;

private:
    void descend(std::uint64_t portal_path);

    std::vector<ViewLink> links_;
    std::vector<Entry> entries_;
};

/// One object or grate in one view, with the cells that it shows in.
struct DrawInstance {
    std::span<const ObjectCell> cells;
    bool is_whole = false; ///< Its one cell cuts nothing from it.
    const ClippedPart* clipped_part = nullptr;
    std::size_t pose = 0; ///< Where its matrices start.
    double depth = 0;
    SectorIndex lit_by{}; ///< Whose ambient light and fog it has.
    Vec3 middle;          ///< In that sector.
    FogBlend fog;
    bool is_in_gbuffer = false; ///< True for the whole instance if any part needs it.
    bool is_repeat = false;     ///< It is seen only because portals form a loop.
    bool is_underwater = false; ///< Its middle is under water.
    bool is_deferred = false;   ///< Some of it is lit per pixel. Set by measure_instances(),
    PixelRun across;            ///< as are the screen bounds of that much.
    PixelRun down;
    Luxel bounce = 0;
    ObjectLight* cached = nullptr; ///< Null for a billboard, and where no lamp reaches.
    bool has_lamps = false;

    [[nodiscard]] const ObjectCell& first() const { return cells.front(); }
};

/// One part of a model, or a sprite or a grate.
struct DrawJob {
    const DrawInstance* instance = nullptr;
    const MeshPart* part = nullptr;
    DrawState draw_state;
    bool glows = false;
    const MaterialParameters* parameters = nullptr;
    const MaterialParameters* displacement = nullptr;
    bool has_holes = false;     ///< A cut-out, even while fading makes it translucent.
    bool is_in_gbuffer = false; ///< It needs the material pass, unless it has only highlights.

    // Set up with its primitives.
    bool is_deferred = false;   ///< It is lit per pixel, after it is painted.
    PartLight* grids = nullptr; ///< If not, where its lamps' light is. Optional.
    PixelRun across;            ///< Only if it is deferred.
    PixelRun down;
    Affine to_camera; ///< From the object's frame. Only if it has highlights.

    [[nodiscard]] bool has_highlights() const {
        return grids != nullptr && parameters != nullptr && !draw_state.is_blank;
    }
    [[nodiscard]] PartRole role() const { return part != nullptr ? part->role : PartRole::plain; }
};

/// Where a primitive lies in its triangle's grid of light samples.
struct PrimitiveGrid : LightGrid {
    Gradient s; ///< In 256ths of a cell, over depth.
    Gradient t;
};

/// One set-up task's jobs and their primitives. Batches do not depend on the number of threads.
struct alignas(64) Batch : BinnedPrimitives {
    std::size_t first_job = 0;
    std::size_t end_job = 0;
    int masks = 0; ///< A batch with masks holds only one model.
    bool has_caps = false;
    std::size_t translucent = 0;
    // Each is per primitive, up to the last that needs it.
    std::vector<PrimitiveNormals> normals;
    std::vector<PrimitiveGrid> grids;
    std::vector<PrimitiveVaryings> varyings;

    std::vector<GridRequest> requests; ///< Working memory.
};

struct ObjectStatistics {
    int objects = 0; ///< Once for each view that they show in.
    int triangles = 0;
    int masks = 0;
};

class ObjectList {
public:
    void start(const Scene& scene, const Lens& lens, LightCache& cache);
    void add(const CellFinder& finder);

    /// After the last add.
    void plan(bool wants_views);

    /// Any thread may set up any batch.
    void set_up(int index, int worker);

    /// After every batch.
    void measure_instances();

    [[nodiscard]] FocalLength focal() const { return {lens_.focal_x, lens_.focal_y}; }
    [[nodiscard]] std::span<const DrawInstance> instances() const { return instances_; }
    [[nodiscard]] std::span<const Affine> pose_of(const DrawInstance& instance) const {
        return std::span(poses_).subspan(instance.pose);
    }
    [[nodiscard]] std::uint32_t owner_of(const DrawInstance& instance) const {
        return static_cast<std::uint32_t>(&instance - instances_.data()) + 1;
    }

    /// The pixels that objects lie between, in one bin.
    [[nodiscard]] PixelRun extent_in(int bin) const;

    /// The same, of those that are lit per pixel.
    [[nodiscard]] PixelRun deferred_in(int bin) const { return deferred_[slot(bin)]; }

    [[nodiscard]] std::span<const Batch> batches() const {
        return std::span(batches_).first(batches_in_use_);
    }
    [[nodiscard]] const DrawJob& job(const Primitive& primitive) const {
        return jobs_[slot(primitive.job)];
    }
    [[nodiscard]] const StencilViews* views() const { return has_views_ ? &views_ : nullptr; }
    [[nodiscard]] ObjectStatistics statistics() const;
    [[nodiscard]] int dropped() const { return budget_.refused(); }

private:
    void merge_cells();
    void find_instances();
    void drop_far_repeats();
    void place_instances();

    /// Returns where its matrices start.
    std::size_t add_pose(ObjectId index);
    void add_jobs(DrawInstance& instance);
    void add_job(DrawInstance& instance, const MeshPart* part, MaterialIndex material, int light);

    const Scene* scene_ = nullptr;
    LightCache* cache_ = nullptr;
    Lens lens_;
    std::vector<const ObjectCell*> found_;
    std::vector<ObjectCell> cells_;
    std::vector<DrawInstance> instances_;
    std::vector<SeenImage> seen_;
    RepeatBudget budget_;
    std::vector<Affine> poses_;
    std::vector<DrawJob> jobs_;
    std::vector<PixelRun> deferred_; ///< By bin.
    std::vector<Batch> batches_;
    std::size_t batches_in_use_ = 0;
    std::size_t room_in_batch_ = 0;
    StencilViews views_;
    bool has_views_ = false;
};

} // namespace lintel
