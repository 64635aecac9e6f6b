// Shaders: functions that colour a material's pixels, or move its vertices, a block at a time.
// docs/surfaces.md shows how a game module adds its own, and how a map names them.
//
// They are called from several threads at once, in no set order. So each result must depend on
// that pixel's or vertex's own inputs alone.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace lintel {

constexpr std::size_t block_size = 64;

/// One value for each pixel or vertex of a block.
template <class Value>
struct alignas(64) BlockOf : std::array<Value, block_size> {};

struct Float3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

struct Block3 {
    BlockOf<float> x;
    BlockOf<float> y;
    BlockOf<float> z;
};

/// 0xAARRGGBB. Rows run from the top, without gaps.
struct Texture {
    const std::uint32_t* texels = nullptr;
    int width = 0;
    int height = 0;
};

/// Pixels of one surface. x is east, y north and z up, as the sector has them. Positions are from
/// the sector's origin and its floor or, on a thing, from the thing's feet.
///
/// Members are only ever added at the end, so a shader runs on later releases as it was built.
struct SurfaceBlock {
    std::size_t count = 0;           ///< Values past this many mean nothing, and may be written.
    float seconds = 0;               ///< Since the level began.
    std::array<float, 4> settings{}; ///< The material's.
    Texture texture;                 ///< The material's, at the mip level that suits these pixels.
    Float3 eye;
    Float3 along_u; ///< Tangents: where u and v increase. Of unit length, or zero.
    Float3 along_v;

    Block3 position{};
    Block3 normal{};    ///< Of unit length. Lights and reflections follow any change to it.
    BlockOf<float> u{}; ///< From 0 to 1, across the texture and down it.
    BlockOf<float> v{};

    BlockOf<std::uint32_t> color{}; ///< Albedo: initially the texel. Light multiplies it.
    BlockOf<std::uint32_t> glow{};  ///< Emissive: initially black. Added after lighting.
};

/// Vertices of one mesh, in the mesh's own frame, before any animation. A vertex should move by
/// less than a quarter of the model's diagonal; beyond that it may be cut off.
///
/// Members are only ever added at the end.
struct VertexBlock {
    std::size_t count = 0;
    float seconds = 0;
    std::array<float, 4> settings{};

    Block3 position{};
    Block3 normal{};
    BlockOf<float> u{};
    BlockOf<float> v{};
};

using SurfaceShader = void (*)(SurfaceBlock&) noexcept;
using VertexShader = void (*)(VertexBlock&) noexcept;

/// The sine of an angle in turns, within 0.002, for fewer than a million turns. Unlike std::sin, it
/// vectorises, and gives the same bits on every machine.
constexpr float wave(float turns) {
    constexpr float rounder = 0x1.8p23F;
    const float part = turns - ((turns + rounder) - rounder);
    const float arch = 8 * part - 16 * part * __builtin_fabsf(part);
    return 0.775F * arch + 0.225F * arch * __builtin_fabsf(arch);
}

/// An opaque colour. Each part is kept between 0 and 1.
constexpr std::uint32_t color_of(float red, float green, float blue) {
    const auto byte = [](float part) {
        const float kept = __builtin_fabsf(part) - __builtin_fabsf(part - 1) + 1;
        // Values past a block's count may be NaN. Those become 0, by a mask, which vectorises.
        const auto bits = std::bit_cast<std::int32_t>(kept);
        const std::int32_t is_small =
            ((bits & 0x7fffffff) - std::bit_cast<std::int32_t>(4.0F)) >> 31;
        const auto number = std::bit_cast<float>(bits & is_small);
        return static_cast<std::uint32_t>(static_cast<int>(number * 127.75F));
    };
    return 0xff000000U | byte(red) << 16U | byte(green) << 8U | byte(blue);
}

/// A shader, under the name that maps know it by. Letter case does not count.
struct NamedShader {
    constexpr NamedShader(const char* called, SurfaceShader shader)
        : name(called), surface(shader) {}
    constexpr NamedShader(const char* called, VertexShader shader) : name(called), vertex(shader) {}

    const char* name;
    SurfaceShader surface = nullptr;
    VertexShader vertex = nullptr;
};

/// What LINTEL_SHADERS exports.
struct ShaderModule {
    int version = 1;
    const NamedShader* shaders = nullptr;
    std::size_t count = 0;
};

} // namespace lintel

/// Gives a game module shaders, as in LINTEL_SHADERS({"rings", rings}, {"sway", sway}). It needs no
/// LINTEL_GAME. A name that a built-in shader has replaces that one.
#define LINTEL_SHADERS(...)                                                                        \
    static constexpr lintel::NamedShader lintel_named_shaders[]{__VA_ARGS__};                      \
    extern "C" [[gnu::visibility("default")]] const lintel::ShaderModule lintel_shader_module {    \
        1, lintel_named_shaders, std::size(lintel_named_shaders)                                   \
    }
