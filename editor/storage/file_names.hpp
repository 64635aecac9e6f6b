// Resolves the file names in a map, so that they survive its move to another folder.
#pragma once

#include "asset/file_copier.hpp"

namespace lintel::edit {

bool is_same_folder(const std::filesystem::path& a, const std::filesystem::path& b);

/// The file's absolute path. The name of an in-memory (held) image, or of a next map that does not
/// exist, is returned unchanged.
std::string full_name(const ImageSource& images, FileKind kind, const std::string& name);

/// Reads an image, a model or a sound, and returns the most severe message about it, which names
/// the file. `size` is set to that of an image or a model, in its own units.
std::optional<Message> try_reading(const ImageSource& images, FileKind kind,
                                   const std::string& name, Vec3* size = nullptr);

} // namespace lintel::edit
