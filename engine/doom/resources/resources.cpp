// Opens each file by what it holds and not by its name, and indexes its lumps.
#include "doom/resources/resources.hpp"

#include "core/text.hpp"
#include "doom/resources/file_kinds.hpp"
#include "doom/resources/packages.hpp"
#include "doom/resources/wad.hpp"

#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

namespace lintel {
namespace {

constexpr std::size_t short_name_letters = 8;

std::uint64_t allowance_for(std::uint64_t bytes) {
    return free_unpacked_bytes + max_unpacking_ratio * bytes;
}

void refuse_file(std::string_view start, const Report& report) {
    if (const std::optional<std::string_view> kind = foreign_kind_of(start)) {
        report.error(0, "Lintel cannot open it: it is {}", *kind);
    } else {
        report.error(0, "not a WAD or a PK3: it does not start with an IWAD, PWAD or zip header");
    }
}

bool is_inner_file(const LumpEntry& entry) {
    return entry.path.find('/') == std::string::npos &&
           (entry.path.ends_with(".wad") || entry.path.ends_with(".pk3"));
}

} // namespace

bool Resources::add(const std::filesystem::path& path, const Report& given) {
    const Report report = given.about(path.string());
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        is_iwad_.push_back(false);
        std::uint64_t allowance = max_bytes_read;
        return add_source(open_folder(path, report), allowance, false, report);
    }
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    auto stream = std::make_unique<std::ifstream>();
    if (!error) {
        stream->open(path, std::ios::binary);
        error = *stream ? error : std::error_code(errno, std::generic_category());
    }
    if (error) {
        report.error(0, "cannot read it: {}", error.message());
        return false;
    }
    std::string start(slot(std::min<std::uintmax_t>(size, 4096)), '\0');
    stream->read(start.data(), std::ssize(start));
    is_iwad_.push_back(start.starts_with("IWAD"));
    std::uint64_t allowance = allowance_for(size);
    if (!is_wad_data(start) && !is_zip_data(start)) {
        refuse_file(start, report);
        return false;
    }
    return add_source(is_wad_data(start) ? open_wad(std::move(stream), report)
                                         : open_zip(path, allowance, report),
                      allowance, false, report);
}

bool Resources::add_bytes(std::string bytes, const Report& report) {
    is_iwad_.push_back(bytes.starts_with("IWAD"));
    std::uint64_t allowance = allowance_for(bytes.size());
    return add_data(std::move(bytes), allowance, false, report);
}

bool Resources::add_data(std::string bytes, std::uint64_t& allowance, bool is_inner,
                         const Report& report) {
    if (is_wad_data(bytes)) {
        return add_source(open_wad(std::make_unique<std::istringstream>(std::move(bytes)), report),
                          allowance, is_inner, report);
    }
    if (!is_zip_data(bytes)) {
        refuse_file(bytes, report);
        return false;
    }
    return add_source(open_zip_bytes(std::move(bytes), allowance, report), allowance, is_inner,
                      report);
}

bool Resources::add_source(std::unique_ptr<LumpSource> source, std::uint64_t& allowance,
                           bool is_inner, const Report& report) {
    if (!source) {
        return false;
    }
    if (entries_.size() + source->entries.size() > max_lumps) {
        report.error(0, "with it, the files have more than the limit of {} lumps", max_lumps);
        return false;
    }
    std::vector<const LumpEntry*> inner;
    for (LumpEntry& listed : std::exchange(source->entries, {})) {
        listed.number = entries_.size();
        listed.source = count_of(sources_);
        listed.file = files() - 1;
        LumpEntry& entry = entries_.emplace_back(std::move(listed));
        if (is_inner_file(entry) && (!is_inner || entry.path.ends_with(".wad"))) {
            entry.space = LumpSpace::other;
            inner.push_back(&entry);
        }
        by_name_[entry.name][entry.space].push_back(&entry);
        if (entry.name.size() > short_name_letters) {
            by_name_[entry.name.substr(0, short_name_letters)][entry.space].push_back(&entry);
        }
        if (!entry.path.empty()) {
            by_path_[entry.path] = &entry;
        }
    }
    sources_.push_back({std::move(source), report.file()});
    return std::ranges::all_of(inner, [&](const LumpEntry* entry) {
        const bool is_read = !data(entry).empty() || entry->size == 0;
        return is_read ? add_data(std::move(read_[entry->number]), allowance, true,
                                  report.about(report.file() + '/' + entry->path))
                       : report_failures(report);
    });
}

const LumpEntry* Resources::find(std::string_view name,
                                 std::initializer_list<LumpSpace> spaces) const {
    const auto named = by_name_.find(uppercase(name));
    const LumpEntry* last = nullptr;
    for (const LumpSpace space :
         named == by_name_.end() ? std::initializer_list<LumpSpace>{} : spaces) {
        const auto found = named->second.find(space);
        if (found != named->second.end() &&
            (last == nullptr || found->second.back()->number > last->number)) {
            last = found->second.back();
        }
    }
    return last;
}

const LumpEntry* Resources::find_file(std::string_view path,
                                      std::initializer_list<LumpSpace> spaces) const {
    std::string key = lowercase(path);
    std::ranges::replace(key, '\\', '/');
    const auto found = by_path_.find(key);
    return found != by_path_.end() ? found->second : find(path, spaces);
}

std::vector<const LumpEntry*> Resources::all(std::string_view name) const {
    const auto named = by_name_.find(std::string(name));
    const bool has_any = named != by_name_.end() && named->second.contains(LumpSpace::global);
    return has_any ? named->second.at(LumpSpace::global) : std::vector<const LumpEntry*>{};
}

std::string_view Resources::data(const LumpEntry* entry) const {
    if (entry == nullptr) {
        return {};
    }
    const auto [kept, is_new] = read_.try_emplace(entry->number);
    if (!is_new) {
        return kept->second;
    }
    std::string cause;
    std::optional<std::string> bytes;
    if (entry->size > max_lump_bytes) {
        cause = fmt::format("it is larger than the limit of {} MiB", max_lump_bytes / mebibyte);
    } else if (entry->size > max_bytes_read - bytes_read_) {
        cause = fmt::format("the map needs more than the limit of {} MiB of lumps",
                            max_bytes_read / mebibyte);
    } else {
        bytes_read_ += entry->size;
        bytes = sources_[slot(entry->source)].lumps->read(*entry, entry->size, cause);
    }
    if (!bytes) {
        failures_.emplace_back(entry, cause);
    }
    return kept->second = std::move(bytes).value_or("");
}

std::string Resources::head(const LumpEntry& entry, std::size_t count) const {
    std::string ignored;
    return sources_[slot(entry.source)]
        .lumps->read(entry, std::min(count, entry.size), ignored)
        .value_or("");
}

bool Resources::report_failures(const Report& report) const {
    for (const auto& [entry, cause] : failures_) {
        report.about(sources_[slot(entry->source)].name)
            .error(0, "cannot read {}: {}", entry->path.empty() ? entry->name : entry->path, cause);
    }
    return std::exchange(failures_, {}).empty();
}

std::string Resources::describe(const LumpEntry& entry) const {
    return fmt::format(
        "{} in {}", entry.path.empty() ? entry.name : entry.path,
        std::filesystem::path(sources_[slot(entry.source)].name).filename().string());
}

std::vector<std::string> Resources::map_names(int file) const {
    std::vector<std::string> names;
    for (const LumpEntry& entry : entries_) {
        if (entry.space == LumpSpace::maps && entry.file == file) {
            names.push_back(entry.name);
        }
    }
    return names;
}

std::vector<Lump> Resources::map_lumps(const LumpEntry& map, const Report& report) const {
    if (!map.path.empty()) {
        Resources& own = *map_files_.emplace_back(std::make_unique<Resources>());
        const Report inner = report.about(sources_[slot(map.source)].name + '/' + map.path);
        std::string bytes(data(&map));
        if (!report_failures(report) || !own.add_bytes(std::move(bytes), inner)) {
            return {};
        }
        const auto first = std::ranges::find(own.entries_, LumpSpace::maps, &LumpEntry::space);
        if (first == own.entries_.end() || !first->path.empty()) {
            inner.error(0, "the WAD holds no maps");
            return {};
        }
        return own.map_lumps(*first, inner);
    }
    std::vector<Lump> lumps;
    for (std::size_t i = map.number + 1;
         i < entries_.size() && entries_[i].space == LumpSpace::map_data; ++i) {
        const bool is_wanted = entries_[i].name != "REJECT" && entries_[i].name != "BLOCKMAP";
        lumps.push_back({entries_[i].name, is_wanted ? data(&entries_[i]) : ""});
    }
    return report_failures(report) ? lumps : std::vector<Lump>{};
}

} // namespace lintel
