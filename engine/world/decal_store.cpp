// Adds decals, and evicts the oldest temporary one when over the limit. On each of its surfaces,
// that decal is the first after the permanent ones.
#include "world/decal_store.hpp"

namespace lintel {

void DecalStore::add(std::span<const DecalPiece> decals, bool lasts) {
    std::vector<SurfaceId> surfaces;
    for (const DecalPiece& piece : decals) {
        Layers& layers = by_surface_[piece.surface];
        layers.all.push_back(piece);
        layers.lasting += lasts ? 1 : 0;
        surfaces.push_back(piece.surface);
    }
    if (!lasts) {
        temporary_.push_back(std::move(surfaces));
    }
    if (temporary_.size() > max_temporary_decals) {
        for (const SurfaceId surface : temporary_.front()) {
            Layers& layers = by_surface_[surface];
            layers.all.erase(layers.all.begin() + static_cast<std::ptrdiff_t>(layers.lasting));
            if (layers.all.empty()) {
                by_surface_.erase(surface);
            }
        }
        temporary_.pop_front();
    }
}

std::vector<std::vector<DecalPiece>> DecalStore::temporary() const {
    std::vector<std::vector<DecalPiece>> decals;
    std::unordered_map<SurfaceId, std::size_t> taken;
    for (const std::vector<SurfaceId>& surfaces : temporary_) {
        std::vector<DecalPiece>& pieces = decals.emplace_back();
        for (const SurfaceId surface : surfaces) {
            const Layers& layers = by_surface_.at(surface);
            pieces.push_back(layers.all[layers.lasting + taken[surface]++]);
        }
    }
    return decals;
}

} // namespace lintel
