// The names that a map gives its files, as the map moves from one folder to another.
#pragma once

#include "asset/file_copier.hpp"

namespace lintel::edit {

bool is_same_folder(const std::filesystem::path& a, const std::filesystem::path& b);

/// A name that finds the same file from anywhere. That of a held image, or of a next map that is
/// not there, stays as it is.
std::string full_name(const ImageSource& images, FileKind kind, const std::string& name);

/// Reads an image or a model, and gives the gravest message about it, which names the file.
std::optional<Message> try_reading(const ImageSource& images, FileKind kind,
                                   const std::string& name);

} // namespace lintel::edit
