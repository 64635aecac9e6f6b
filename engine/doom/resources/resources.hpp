// A stack of WADs, PK3s and folders, in which later ones override earlier ones. A lump is read when
// it is first wanted.
#pragma once

#include "doom/resources/lump.hpp"

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

namespace lintel {

/// All the lumps that one map reads.
constexpr std::size_t max_bytes_read = 2047 * mebibyte;

class Resources {
public:
    /// These add a file at the top of the stack, with the WADs and PK3s at its root. False after an
    /// error.
    bool add(const std::filesystem::path& path, const Report& given);
    bool add_bytes(std::string bytes, const Report& report);

    [[nodiscard]] int files() const { return count_of(is_iwad_); }
    [[nodiscard]] bool is_iwad(int file) const { return is_iwad_[slot(file)]; }
    [[nodiscard]] const std::deque<LumpEntry>& entries() const { return entries_; }

    /// The last lump of that name in any of the namespaces. Only the first eight letters of a
    /// file's name need be given. Null if there is none.
    [[nodiscard]] const LumpEntry* find(std::string_view name,
                                        std::initializer_list<LumpSpace> spaces = {
                                            LumpSpace::global}) const;

    /// The last file with that whole path, in any letter case, or else the lump of that name.
    [[nodiscard]] const LumpEntry* find_file(std::string_view path,
                                             std::initializer_list<LumpSpace> spaces = {
                                                 LumpSpace::global}) const;

    /// Every global lump of that name, from the first.
    [[nodiscard]] std::vector<const LumpEntry*> all(std::string_view name) const;

    /// It lives as long as this does. Empty for null, and after a failure.
    [[nodiscard]] std::string_view data(const LumpEntry* entry) const;

    /// Up to so many of its first bytes, which are not kept.
    [[nodiscard]] std::string head(const LumpEntry& entry, std::size_t count) const;
    [[nodiscard]] bool was_read(const LumpEntry& entry) const {
        return read_.contains(entry.number);
    }

    /// Adds an error for each lump that could not be read. False if there was any.
    bool report_failures(const Report& report) const;

    /// Such as "TEXTURES in mod.pk3".
    [[nodiscard]] std::string describe(const LumpEntry& entry) const;

    /// Those of one file, in its order.
    [[nodiscard]] std::vector<std::string> map_names(int file) const;

    /// The lumps of the map that this entry marks or holds; none after an error.
    [[nodiscard]] std::vector<Lump> map_lumps(const LumpEntry& map, const Report& report) const;

private:
    /// `is_inner` for a file that is inside another.
    bool add_data(std::string bytes, std::uint64_t& allowance, bool is_inner, const Report& report);
    bool add_source(std::unique_ptr<LumpSource> source, std::uint64_t& allowance, bool is_inner,
                    const Report& report);

    struct Source {
        std::unique_ptr<LumpSource> lumps;
        std::string name;
    };

    std::vector<Source> sources_;
    std::vector<bool> is_iwad_; ///< By file.
    std::deque<LumpEntry> entries_;
    std::unordered_map<std::string, std::map<LumpSpace, std::vector<const LumpEntry*>>> by_name_;
    std::unordered_map<std::string, const LumpEntry*> by_path_;
    mutable std::unordered_map<std::size_t, std::string> read_; ///< By number.
    mutable std::size_t bytes_read_ = 0;
    mutable std::vector<std::pair<const LumpEntry*, std::string>> failures_;
    mutable std::vector<std::unique_ptr<Resources>> map_files_;
};

} // namespace lintel
