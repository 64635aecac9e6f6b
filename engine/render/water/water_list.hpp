// A frame's water: whether there is any, and a displaced grid for each water surface with waves.
#pragma once

#include "raster/bins.hpp"
#include "render/frame/scene.hpp"
#include "render/frame/surface.hpp"

#include <vector>

namespace lintel {

/// What water mirrors, the right way up. A pixel with no water has its top byte set.
struct Reflection {
    Canvas picture;
    PixelRun rows; ///< The other rows are undefined.
};

class WaterList {
public:
    void start(const Scene& scene, const Lens& lens);
    void add(std::span<const Surface> surfaces);

    /// After the last add. Returns the number of grids; any thread may set up any of them.
    int plan();
    void set_up(int index);

    [[nodiscard]] bool is_empty() const { return found_.empty(); }

    /// Null if the water is drawn flat.
    [[nodiscard]] const BinnedPrimitives* grid_of(const UnderwaterInterval& underwater) const;

private:
    struct alignas(64) Grid : BinnedPrimitives {
        const UnderwaterInterval* underwater = nullptr;
    };

    const Scene* scene_ = nullptr;
    Lens lens_;
    std::vector<const UnderwaterInterval*> found_;
    std::vector<Grid> grids_;
    std::size_t in_use_ = 0;
};

} // namespace lintel
