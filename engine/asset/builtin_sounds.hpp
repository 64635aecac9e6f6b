// The sounds that every map can use without files.
#pragma once

#include "asset/sound.hpp"

namespace lintel {

std::vector<std::string_view> builtin_sound_names();

std::optional<Sound> builtin_sound(std::string_view name);

std::optional<double> seconds_of_builtin_sound(std::string_view name);

} // namespace lintel
