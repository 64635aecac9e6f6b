// Divides the rows of a side's middle between its apertures and the wall round them.
#pragma once

#include "visibility/fan.hpp"
#include "world/sight.hpp"

namespace lintel {

/// Reuses its memory. Each layer has one span, perhaps empty, for each column.
class Fork {
public:
    struct Layer {
        const Aperture* aperture = nullptr; ///< Null for the wall.
        std::size_t top = 0;                ///< Where its rows start in rows().
        std::size_t bottom = 0;
        bool has_pixels = false;
    };

    /// `top` and `bottom` are the rows of `count` columns from `first`.
    void divide(const World& world, const Side& side, const Transform& eye, const Fan& fan,
                int first, std::span<const int> top, std::span<const int> bottom);

    [[nodiscard]] std::span<const Layer> layers() const { return layers_; }
    [[nodiscard]] const int* rows(std::size_t start) const { return &rows_[start]; }

private:
    struct Hole {
        int top = 0;
        int bottom = 0;
        std::size_t layer = 0;
    };

    void set(std::size_t layer, std::size_t column, int top, int bottom);

    std::vector<Layer> layers_; ///< The apertures' layers come first.
    std::vector<int> rows_;
    std::vector<Hole> holes_;
};

} // namespace lintel
