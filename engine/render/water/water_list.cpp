// Builds the grids of triangles that waves displace.
//
// A grid lies round the eye, on the water's own lattice. It is not cut to any sector: the spans
// that are seen through the water say where it shows.
#include "render/water/water_list.hpp"

#include "raster/setup.hpp"
#include "render/material/material_pass.hpp"
#include "render/objects/geometry.hpp"
#include "render/water/waves.hpp"

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

/// The water seen through the fewest portals gets the grids.
constexpr std::size_t most_grids = 8;

constexpr int grid_reach = static_cast<int>(waves_reach / waves_spacing) + 1;
constexpr std::size_t grid_side = 2 * grid_reach + 2;

} // namespace

void WaterList::start(const Scene& scene, const Lens& lens) {
    scene_ = &scene;
    lens_ = lens;
    found_.clear();
}

void WaterList::add(std::span<const Surface> surfaces) {
    for (const Surface& surface :
         scene_->world.has_water() ? surfaces : std::span<const Surface>{}) {
        if (surface.underwater != nullptr) {
            found_.push_back(surface.underwater);
        }
    }
}

int WaterList::plan() {
    std::ranges::sort(found_, {}, [](const UnderwaterInterval* underwater) {
        return std::pair(underwater->portals, underwater->view);
    });
    in_use_ = 0;
    for (const UnderwaterInterval* const underwater : found_) {
        if (underwater->waves > 0 && in_use_ < most_grids && grid_of(*underwater) == nullptr) {
            grids_.resize(std::max(grids_.size(), ++in_use_));
            grids_[in_use_ - 1].underwater = underwater;
        }
    }
    return static_cast<int>(in_use_);
}

const BinnedPrimitives* WaterList::grid_of(const UnderwaterInterval& underwater) const {
    const std::span<const Grid> grids = std::span(grids_).first(underwater.waves > 0 ? in_use_ : 0);
    const auto found = std::ranges::find(grids, underwater.view,
                                         [](const Grid& grid) { return grid.underwater->view; });
    return found == grids.end() ? nullptr : &*found;
}

void WaterList::set_up(int index) {
    Grid& grid = grids_[slot(index)];
    const UnderwaterInterval& underwater = *grid.underwater;
    const Sector& sector = scene_->world.sector(underwater.sector);
    const Transform to_eye =
        then(Transform{sector.east, sector.scale,
                       with_z(sector.origin,
                              underwater.eye.offset.z + underwater.level * underwater.eye.scale)},
             inverse(underwater.eye));
    const Affine to_screen = then(affine_of(to_eye), camera_of(lens_));
    const Vec2 eye = to_eye.point_back(Vec2{});
    const Vec2 corner{std::floor(eye.x / waves_spacing) - grid_reach,
                      std::floor(eye.y / waves_spacing) - grid_reach};
    const PrimitiveSetup setup(lens_.width, lens_.height, 1);
    const PrimitiveSetup::Look look{.is_mirrored = to_eye.flips_y, .is_bare = true};
    VertexBlock block{.seconds = static_cast<float>(scene_->world.seconds()),
                      .settings = {static_cast<float>(underwater.waves / to_eye.scale),
                                   static_cast<float>(eye.x), static_cast<float>(eye.y)}};

    std::array<std::array<ClipVertex, grid_side>, 2> lines;
    const auto lay_line = [&](std::size_t row) {
        for (std::size_t first = 0; first < grid_side; first += block_size) {
            block.count = std::min(grid_side - first, block_size);
            for (std::size_t i = 0; i < block.count; ++i) {
                block.position.x[i] =
                    static_cast<float>(corner.x + static_cast<double>(first + i)) * waves_spacing;
            }
            block.position.y.fill(static_cast<float>(corner.y + static_cast<double>(row)) *
                                  waves_spacing);
            block.position.z.fill(0);
            raise_waves(block);
            for (std::size_t i = 0; i < block.count; ++i) {
                const Float3 seen = float3_of(to_screen.point(
                    {block.position.x[i], block.position.y[i], block.position.z[i]}));
                setup.project(lines[row % 2][first + i] = {seen.x, seen.y, seen.z});
            }
        }
    };
    grid.primitives.clear();
    lay_line(0);
    for (std::size_t row = 1; row < grid_side; ++row) {
        lay_line(row);
        const auto& south = lines[1 - row % 2];
        const auto& north = lines[row % 2];
        for (std::size_t i = 1; i < grid_side; ++i) {
            const Vec2 from_eye{static_cast<double>(i) - grid_reach - 1,
                                static_cast<double>(row) - grid_reach - 1};
            if (dot(from_eye, from_eye) < (grid_reach + 1) * (grid_reach + 1)) {
                setup.add(south[i - 1], south[i], north[i], look, grid.primitives);
                setup.add(south[i - 1], north[i], north[i - 1], look, grid.primitives);
            }
        }
    }
    grid.sort_into_bins(lens_.width, lens_.height);
}

} // namespace lintel
