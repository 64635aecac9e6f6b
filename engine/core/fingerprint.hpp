// A hash of exact values, by which a cache tells whether its inputs have changed.
#pragma once

#include "core/affine.hpp"
#include "core/hash.hpp"

#include <bit>

namespace lintel {

class Fingerprint {
public:
    template <class... Values>
    explicit Fingerprint(const Values&... values) {
        add(values...);
    }

    template <class... Values>
    void add(const Values&... values) {
        (fold(values), ...);
    }

    /// Never 0.
    [[nodiscard]] std::uint64_t value() const { return bits_ | 1U; }

private:
    template <class Whole>
        requires(std::is_integral_v<Whole> || std::is_enum_v<Whole>)
    void fold(Whole value) {
        bits_ = mix(bits_, static_cast<std::uint64_t>(value));
    }
    void fold(const void* address) { fold(reinterpret_cast<std::uintptr_t>(address)); }
    void fold(double value) { fold(std::bit_cast<std::uint64_t>(value)); }
    void fold(Vec3 v) { add(v.x, v.y, v.z); }
    void fold(const Affine& a) { add(a.x, a.y, a.z, a.offset); }
    void fold(const Transform& t) {
        add(t.x_axis.x, t.x_axis.y, t.flips_y ? -t.scale : t.scale, t.offset, t.flips_z);
    }

    std::uint64_t bits_ = 0;
};

} // namespace lintel
