// Brings files into the map: textures, models and sounds, chosen in a dialog or dropped on the
// window.
#pragma once

#include "app/editor.hpp"

namespace lintel::edit {

constexpr std::size_t max_images_added = 4096;

/// Each image, and each in a folder or under it, becomes a material. It is one action.
void add_textures(Editor& editor, std::span<const std::filesystem::path> paths);

/// Picks a scale for it, and makes it the next thing to place.
void add_model_file(Editor& editor, const std::filesystem::path& path);

/// Returns the name that it got; empty if it could not be used.
std::string add_sound_file(Editor& editor, const std::filesystem::path& path);

/// Does with each file what its kind suggests.
void drop_files(Editor& editor, std::span<const std::filesystem::path> paths);

/// Starts the tool that places it.
void choose_to_place(Editor& editor, const CatalogEntry& entry);

// These ask for a path first.

void choose_textures(Editor& editor);
void choose_model(Editor& editor);
void choose_sound(Editor& editor, std::function<void(const std::string& name)> then = {});
void choose_prefab_file(Editor& editor);
void choose_to_save_prefab(Editor& editor);

} // namespace lintel::edit
