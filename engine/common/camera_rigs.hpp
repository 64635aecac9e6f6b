// The built-in camera rigs: first person, third person and cutaway.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lintel {

enum class Rig : std::uint8_t { first, third, cutaway };
constexpr std::array<std::string_view, 3> rig_names{"first", "third", "cutaway"};

} // namespace lintel
