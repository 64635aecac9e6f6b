// Gathers the particles and halos in view into clouds of splats, and sorts each band's from back to
// front.
#include "render/objects/splats.hpp"

#include "render/objects/object_list.hpp"
#include "render/objects/splat_maker.hpp"

#include <numeric>

namespace lintel {
namespace {

constexpr std::size_t particles_in_a_cloud = 2048;

/// For all of a frame's repeats together. A particle counts twice more for each light on it.
constexpr std::size_t particle_budget = 4 * max_particles;
constexpr std::size_t cost_of_a_view = 64;

auto view_of(const ParticleCell& cell) {
    return std::tuple(cell.portals, cell.sector, cell.portal_path);
}

} // namespace

void SplatList::start(const Scene& scene, const Lens& lens) {
    scene_ = &scene;
    lens_ = lens;
    cells_.clear();
}

void SplatList::add(const CellFinder& finder) {
    cells_.insert(cells_.end(), finder.air().begin(), finder.air().end());
}

/// Cells that strips divided are joined again, so that the frame does not depend on the strips.
void SplatList::merge_cells() {
    const auto ends_of = [](const ParticleCell& cell) {
        return std::tuple(view_of(cell), cell.is_backward, cell.exit.offset, cell.exit.normal.x,
                          cell.exit.normal.y, cell.entry.offset, cell.entry.normal.x,
                          cell.entry.normal.y);
    };
    std::ranges::sort(cells_, {}, [&](const ParticleCell& cell) {
        return std::pair(ends_of(cell), cell.slopes.left);
    });
    std::size_t kept = 0;
    for (const ParticleCell& cell : cells_) {
        if (kept > 0 && ends_of(cells_[kept - 1]) == ends_of(cell) &&
            cells_[kept - 1].slopes.right >= cell.slopes.left) {
            cells_[kept - 1].slopes.right =
                std::max(cells_[kept - 1].slopes.right, cell.slopes.right);
            cells_[kept - 1].is_forked = cells_[kept - 1].is_forked || cell.is_forked;
        } else {
            cells_[kept++] = cell;
        }
    }
    cells_.resize(kept);
}

/// The cells of one sector in one view, which start at `first`.
std::span<const ParticleCell> SplatList::view_from(std::size_t first) const {
    const std::span<const ParticleCell> rest = std::span(cells_).subspan(first);
    return {rest.begin(), std::ranges::find_if(rest, [&](const ParticleCell& cell) {
                return view_of(cell) != view_of(rest.front());
            })};
}

void SplatList::plan() {
    merge_cells();
    const World& world = scene_->world;
    seen_.clear();
    for (std::size_t first = 0; first < cells_.size(); first += view_from(first).size()) {
        const ParticleCell& cell = cells_[first];
        seen_.push_back({slot(cell.sector), &cell.to_eye, cell.portals,
                         length(cell.to_eye.point(world.sides_of(cell.sector).front().a)), first});
    }
    find_repeats(seen_);
    in_use_ = 0;
    budget_ = RepeatBudget(particle_budget);
    for (const SeenImage& image : seen_) {
        const SectorIndex sector = cells_[image.item].sector;
        const std::span<const Particle> all = world.particles().in(sector);
        const std::size_t lights =
            scene_->lighting != nullptr ? paths_in_air(*scene_->lighting, sector).size() : 0;
        const std::span<const Halo> halos = world.particles().halos_in(sector);
        if (image.is_repeat &&
            !budget_.take(cost_of_a_view + halos.size() + all.size() * (1 + 2 * lights))) {
            continue;
        }
        for (std::size_t done = 0; done == 0 || done < all.size(); done += particles_in_a_cloud) {
            clouds_.resize(std::max(clouds_.size(), ++in_use_));
            clouds_[in_use_ - 1].cells = view_from(image.item);
            clouds_[in_use_ - 1].halos = halos.first(done == 0 ? halos.size() : 0);
            clouds_[in_use_ - 1].particles =
                all.subspan(done, std::min(particles_in_a_cloud, all.size() - done));
        }
    }
}

bool SplatList::is_forked() const {
    return std::ranges::any_of(cells_, &ParticleCell::is_forked);
}

void SplatList::set_up(int index, const StencilViews* views) {
    Cloud& cloud = clouds_[slot(index)];
    cloud.splats.clear();
    SplatMaker maker(*scene_, lens_, cloud.cells);
    for (const Particle& particle : cloud.particles) {
        maker.add(particle, cloud.splats);
    }
    for (const Halo& halo : cloud.halos) {
        maker.add(halo, cloud.splats);
    }
    if (std::ranges::any_of(cloud.cells, &ParticleCell::is_forked)) {
        const StencilViews::Entry view = views->of(cloud.cells.front().portal_path);
        for (Splat& splat : cloud.splats) {
            splat.first_view = view.first;
            splat.views = view.count;
        }
    }
    cloud.sort(cloud.splats, lens_.width, lens_.height);
}

PixelRun SplatList::extent_in(int bin) const {
    PixelRun extent;
    for (const Cloud& cloud : clouds()) {
        extent = extent.with(cloud.extent_in(bin));
    }
    return extent;
}

int SplatList::splats() const {
    int count = 0;
    for (const Cloud& cloud : clouds()) {
        count += count_of(cloud.splats);
    }
    return count;
}

void SplatSorter::reserve(const SplatList& list) {
    const std::size_t most = list.clouds().empty() ? 0 : std::bit_ceil(slot(list.splats()));
    found_.reserve(most);
    keys_.reserve(most);
    spare_.reserve(most);
    sorted_.reserve(most);
}

std::span<const Splat* const> SplatSorter::sort(const SplatList& list, int bin, Medium medium) {
    found_.clear();
    keys_.clear();
    for (const SplatList::Cloud& cloud : list.clouds()) {
        for (const std::uint32_t index : cloud.in(bin)) {
            if (!is_in(medium, cloud.splats[index].is_underwater)) {
                continue;
            }
            keys_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(cloud.splats[index].w)}
                                << 32U |
                            found_.size());
            found_.push_back(&cloud.splats[index]);
        }
    }
    // A radix sort: positive floats are in the order of their bits.
    spare_.resize(keys_.size());
    for (unsigned shift = 32; shift < 64 && keys_.size() > 1; shift += 8) {
        std::array<std::uint32_t, 256> places{};
        for (const std::uint64_t key : keys_) {
            ++places[key >> shift & 0xffU];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const std::uint64_t key : keys_) {
            spare_[places[key >> shift & 0xffU]++] = key;
        }
        keys_.swap(spare_);
    }
    sorted_.resize(keys_.size());
    std::ranges::transform(keys_, sorted_.begin(),
                           [&](std::uint64_t key) { return found_[key & 0xffffffffU]; });
    return sorted_;
}

} // namespace lintel
