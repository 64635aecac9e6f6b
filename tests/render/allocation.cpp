// Counts calls of operator new while frames are drawn.
#include "support/support.hpp"

#include <atomic>
#include <cstdlib>

namespace {

std::atomic<long>& allocations() {
    static std::atomic<long> count = 0;
    return count;
}

void* allocate(std::size_t size, std::size_t alignment) {
    ++allocations();
    void* const memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) {
    return allocate(size, alignof(std::max_align_t));
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations();
    return std::malloc(size + 1);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}

// Not inlined, or GCC sees free() given what came from new, and warns.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/,
                                       std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace lintel::test {

namespace {

void check_second_turn_allocates_nothing(Scene scene) {
    Image image(640, 360);
    for (const int threads : {1, 2, 7}) {
        FrameRenderer renderer(threads);
        const auto allocations_in_a_turn = [&] {
            const long before = allocations();
            for (int i = 0; i < 32; ++i) {
                scene.viewpoint.yaw = 11.25 * i;
                scene.viewpoint.pitch = 5.5 * i - 88;
                renderer.draw(scene, {image.canvas()});
            }
            return allocations() - before;
        };
        CHECK(allocations_in_a_turn() > 0);
        CHECK(allocations_in_a_turn() == 0);
    }
}

} // namespace

TEST_CASE("a steady frame allocates nothing") {
    const LoadedLevel level = level_of(freedoom_source("freedoom2", "MAP12"));
    REQUIRE(level.world.objects().ids().size() > 100);
    check_second_turn_allocates_nothing(
        scene_of(level, viewpoint_of(player_at(level, {-1832, -544}))));
}

TEST_CASE("nor does one with lightmaps and shadows") {
    const LoadedLevel level = shipped_level("shadows");
    REQUIRE(level.lighting.lightmap());
    check_second_turn_allocates_nothing(
        scene_of(level, viewpoint_of(player_at(level, StartRequest{}))));
}

} // namespace lintel::test
