// SIMD 3D vectors in structure-of-arrays form, one vector in each lane.
#if defined(LINTEL_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LINTEL_VECTORS_INL
#undef LINTEL_VECTORS_INL
#else
#define LINTEL_VECTORS_INL
#endif

#include "core/lanes-inl.hpp"
#include "core/vec.hpp"
#include "lintel/shader.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {

struct Vectors3 {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE Floats dot(const Vectors3& a, const Vectors3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors3 all(Vec3 v) {
    return {all(static_cast<float>(v.x)), all(static_cast<float>(v.y)),
            all(static_cast<float>(v.z))};
}

HWY_INLINE Vectors3 all(Float3 v) {
    return {all(v.x), all(v.y), all(v.z)};
}
HWY_INLINE Vectors3 operator+(const Vectors3& a, const Vectors3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vectors3 operator-(const Vectors3& a, const Vectors3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vectors3 operator*(const Vectors3& a, Floats k) {
    return {a.x * k, a.y * k, a.z * k};
}

HWY_INLINE Vectors3 load(const Block3& block, std::size_t i) {
    return {hn::Load(floats, &block.x[i]), hn::Load(floats, &block.y[i]),
            hn::Load(floats, &block.z[i])};
}

HWY_INLINE void store(const Vectors3& v, Block3& block, std::size_t i) {
    hn::Store(v.x, floats, &block.x[i]);
    hn::Store(v.y, floats, &block.y[i]);
    hn::Store(v.z, floats, &block.z[i]);
}

/// One step of Newton's method toward 1 / sqrt(square).
HWY_INLINE Floats refined(Floats guess, Floats square) {
    return guess * (all(1.5F) - all(0.5F) * square * guess * guess);
}

/// Fast inverse square root, within 0.2%. Unlike the processor's own estimate, it is the same on
/// every machine.
HWY_INLINE Floats inverse_root(Floats square) {
    return refined(
        hn::BitCast(floats, all(0x5f375a86U) - hn::ShiftRight<1>(hn::BitCast(words, square))),
        square);
}

HWY_INLINE Floats smoothed(Floats t) {
    const Floats within = clamped(t, all(0.0F), all(1.0F));
    return within * within * (all(3.0F) - within - within);
}

/// Zero stays zero.
HWY_INLINE Vectors3 unit(const Vectors3& v) {
    const Floats square = dot(v, v) + all(1e-20F);
    return v * refined(inverse_root(square), square);
}

} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
