// A saved game's file. docs/saved-games.md describes its format.
#pragma once

#include "core/file.hpp"

#include <lintel/data.hpp>

namespace lintel {

constexpr int save_format = 1;

/// For the file, and for its state once that is unpacked.
constexpr std::size_t max_save_bytes = 512 * mebibyte;

constexpr std::string_view save_signature = "\x89Lintel save\r\n";

struct SavedMap {
    std::string file;    ///< From the folder of the campaign's first.
    std::string wad_map; ///< Its name in a WAD.
    std::string hash;    ///< As in a replay.
};

struct SavedGame {
    std::string first_file; ///< Of the campaign, without its folder.
    SavedMap map;
    std::string level; ///< Its name, for people.
    int ticks = 0;
    std::string picture; ///< A PNG, or empty.

    std::string packed_state;
    std::size_t state_size = 0;

    // Each throws a SaveError if it cannot.
    void set_state(const Data& state);
    [[nodiscard]] Data state() const;
};

std::string encode_save(const SavedGame& saved);
std::optional<SavedGame> decode_save(std::string_view bytes, const Report& report);

/// It reports about the file.
std::optional<SavedGame> read_save(const std::filesystem::path& path, const Report& report);

} // namespace lintel
