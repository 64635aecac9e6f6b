// The rows of the options menu.
#pragma once

#include "platform/settings.hpp"
#include "ui/menu.hpp"

namespace lintel {

/// They edit `settings` in place.
std::vector<MenuRow> rows_of_settings(Settings& settings);

} // namespace lintel
