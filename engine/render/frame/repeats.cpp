// Detects portal loops by counting each thing's distinct images, up to the number that implies one.
#include "render/frame/repeats.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

/// With no more portals than this in the way, there is no loop to speak of.
constexpr int few_portals = 2;

auto distance_order_of(const SeenImage& image) {
    return std::tuple(image.portals, image.distance, image.item);
}

/// `seen` holds the images of one thing, nearest first.
bool is_looped(std::span<const SeenImage> seen) {
    std::array<const Transform*, few_images> known{};
    std::size_t count = 0;
    for (const SeenImage& image : seen) {
        const auto is_this = [&](const Transform* other) { return is_alike(*other, *image.frame); };
        if (std::ranges::none_of(std::span(known).first(count), is_this)) {
            if (count == known.size()) {
                return seen.back().portals > few_portals;
            }
            known[count++] = image.frame;
        }
    }
    return false;
}

void mark_repeats(std::span<SeenImage> seen) {
    std::ranges::sort(seen, {}, [](const SeenImage& image) {
        return std::pair(image.subject, distance_order_of(image));
    });
    while (!seen.empty()) {
        const auto end = std::ranges::upper_bound(seen, seen[0].subject, {}, &SeenImage::subject);
        const std::span<SeenImage> own{seen.begin(), end};
        if (is_looped(own)) {
            for (SeenImage& image : own) {
                image.is_repeat = !is_alike(*own[0].frame, *image.frame);
            }
        }
        seen = seen.subspan(own.size());
    }
}

} // namespace

void find_repeats(std::span<SeenImage> seen) {
    const auto is_deep = [](const SeenImage& image) { return image.portals > few_portals; };
    if (std::ranges::any_of(seen, is_deep)) {
        mark_repeats(seen);
    }
    std::ranges::sort(seen, {}, distance_order_of);
}

} // namespace lintel
