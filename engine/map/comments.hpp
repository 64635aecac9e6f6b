// Carries the comments of a file over into the text that replaces it.
#pragma once

#include <string>

namespace lintel {

/// `text`, which format_map() gave, with each comment of the sector file `old` beside the object or
/// key that it was written for. The comments of an object that is gone are dropped.
std::string with_map_comments(const std::string& text, const std::string& old);

/// The same for a file of mesh edits.
std::string with_mesh_edit_comments(const std::string& text, const std::string& old);

} // namespace lintel
