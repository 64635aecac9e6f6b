// Light types, flicker styles and lightmap bake settings.
#pragma once

#include "core/vec.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace lintel {

constexpr Range cone_range{1, 170}; ///< Of a spot, in degrees across.
constexpr Range luxel_range{1, 256};

enum class LightKind : std::uint8_t { point, spot, sun };
constexpr std::array<std::string_view, 3> light_kind_names{"point", "spot", "sun"};

enum class Flicker : std::uint8_t { none, flame, faulty, pulse, strobe };
constexpr std::array<std::string_view, 5> flicker_names{"none", "flame", "faulty", "pulse",
                                                        "strobe"};

struct BakeSettings {
    double luxel = 8; ///< The units between the samples of a lightmap.
    double bounce = 1;

    friend bool operator==(const BakeSettings&, const BakeSettings&) = default;
};

} // namespace lintel
