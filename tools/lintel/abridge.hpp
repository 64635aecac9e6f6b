// Shortens the many messages about a Doom map to a screenful.
#pragma once

#include <lintel/message.hpp>

#include <span>
#include <vector>

namespace lintel {

/// Keeps every error, and the first of each kind of note or warning with a count of the rest.
std::vector<Message> abridged(std::span<const Message> messages);

} // namespace lintel
