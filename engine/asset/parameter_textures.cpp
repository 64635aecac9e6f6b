// Builds normal maps and cube maps. Cube faces have OpenGL's order and orientation, with its y as
// up and its z as north.
#include "asset/parameter_textures.hpp"

#include "core/affine.hpp"
#include "map/map_surfaces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel {

Image normals_of(std::span<const double> heights, int width, int height) {
    const auto at = [&](int x, int y) {
        return heights[slot((y + height) % height) * slot(width) + slot((x + width) % width)];
    };
    const auto byte = [](double part) {
        return static_cast<unsigned>(std::lround(128 + 127 * part));
    };
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Vec3 normal =
                normalized(Vec3{at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1), 2});
            image.at(x, y) = opaque | rgb(byte(normal.x), byte(normal.y), byte(normal.z));
        }
    }
    return image;
}

Image normals_of(const Image& picture) {
    constexpr double height_of_white = 4;
    std::vector<double> heights(picture.pixels.size());
    std::ranges::transform(picture.pixels, heights.begin(), [](Pixel pixel) {
        return (red_of(pixel) + 2 * green_of(pixel) + blue_of(pixel)) * height_of_white / (4 * 255);
    });
    return normals_of(heights, picture.width, picture.height);
}

int refine(Image& picture, const Image& normals) {
    const int times = std::min(normals.width / picture.width, max_image_side / picture.height);
    if (times <= 1) {
        return 1;
    }
    Image finer(picture.width * times, picture.height * times);
    for (int y = 0; y < finer.height; ++y) {
        for (int x = 0; x < finer.width; ++x) {
            finer.at(x, y) = picture.at(x / times, y / times);
        }
    }
    picture = std::move(finer);
    return times;
}

std::optional<Image> cube_of(std::span<const Image> pictures, std::string& cause) {
    using Layout = std::array<std::pair<int, int>, cube_faces>;
    constexpr Layout apart{};
    constexpr Layout strip{{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}};
    constexpr Layout cross{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};

    const Image& first = pictures.front();
    const auto is_square = [&](const Image& face) {
        return face.width == first.width && face.height == first.width;
    };
    const Layout* layout = &apart;
    int side = first.width;
    if (pictures.size() == 1 && first.width == 6 * first.height) {
        std::tie(layout, side) = std::pair(&strip, first.height);
    } else if (pictures.size() == 1 && 3 * first.width == 4 * first.height) {
        std::tie(layout, side) = std::pair(&cross, first.height / 3);
    } else if (pictures.size() != cube_faces || !std::ranges::all_of(pictures, is_square)) {
        cause = "a cube is six squares of one size: in six pictures, in a row, or in a cross four "
                "wide and three high";
        return std::nullopt;
    }
    if (side > max_cube_side) {
        cause = fmt::format("its faces are over the limit of {} pixels across", max_cube_side);
        return std::nullopt;
    }

    Image cube(side, 6 * side);
    for (std::size_t face = 0; face < cube_faces; ++face) {
        const Image& from = pictures[face % pictures.size()];
        const auto [column, row] = (*layout)[face];
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                cube.at(x, static_cast<int>(face) * side + y) =
                    from.at(column * side + x, row * side + y);
            }
        }
    }
    return cube;
}

} // namespace lintel
