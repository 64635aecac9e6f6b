// The shaders that any map can name. They use the public interface alone, as a module's would.
#pragma once

#include "lintel/shader.hpp"

#include <array>

namespace lintel {

/// Settings: its size, its speed and its hue. With all at 0 it is 1, 1 and violet.
void plasma(SurfaceBlock& block) noexcept;

/// Waves a cloth that faces x and is fixed where u is 0. Settings: amplitude and speed, where 0
/// means 1.
void flag(VertexBlock& block) noexcept;

inline constexpr std::array builtin_shaders{NamedShader{"plasma", plasma},
                                            NamedShader{"flag", flag}};

} // namespace lintel
