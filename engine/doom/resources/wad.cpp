// Parses a WAD's header and directory, and sorts its lumps into namespaces and maps.
#include "doom/resources/wad.hpp"

#include "doom/bytes.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

constexpr std::size_t directory_entry_bytes = 16;

constexpr std::array<std::string_view, 12> binary_map_lumps{
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",     "SSECTORS",
    "NODES",  "SECTORS",  "REJECT",   "BLOCKMAP", "BEHAVIOR", "SCRIPTS"};

/// What comes before _START and _END in the markers' names.
constexpr auto marked_spaces =
    std::to_array<std::pair<std::string_view, LumpSpace>>({{"F", LumpSpace::flats},
                                                           {"FF", LumpSpace::flats},
                                                           {"S", LumpSpace::sprites},
                                                           {"SS", LumpSpace::sprites},
                                                           {"P", LumpSpace::patches},
                                                           {"PP", LumpSpace::patches},
                                                           {"TX", LumpSpace::textures},
                                                           {"HI", LumpSpace::hires},
                                                           {"C", LumpSpace::colormaps},
                                                           {"CC", LumpSpace::colormaps},
                                                           {"A", LumpSpace::other},
                                                           {"VX", LumpSpace::other}});

class WadSource final : public LumpSource {
public:
    explicit WadSource(std::unique_ptr<std::istream> stream) : stream_(std::move(stream)) {}

    std::string bytes_at(std::size_t start, std::size_t count) {
        std::string bytes(count, '\0');
        stream_->clear();
        stream_->seekg(static_cast<std::streamoff>(start)).read(bytes.data(), std::ssize(bytes));
        bytes.resize(slot(stream_->gcount()));
        return bytes;
    }

    std::size_t size() {
        return slot(std::max<std::streamoff>(stream_->seekg(0, std::ios::end).tellg(), 0));
    }

    std::optional<std::string> read(const LumpEntry& entry, std::size_t count,
                                    std::string& cause) override {
        std::string bytes = bytes_at(entry.place, count);
        if (bytes.size() != count) {
            cause = "the file has become shorter since it was opened";
            return std::nullopt;
        }
        return bytes;
    }

private:
    std::unique_ptr<std::istream> stream_;
};

/// Returns the index after the map's last lump.
std::size_t mark_map(std::span<LumpEntry> entries, std::size_t marker) {
    const bool is_text = entries[marker + 1].name == "TEXTMAP";
    entries[marker].space = LumpSpace::maps;
    std::size_t i = marker + 1;
    for (bool has_ended = false; i < entries.size() && !has_ended; ++i) {
        if (!is_text && std::ranges::count(binary_map_lumps, entries[i].name) == 0) {
            break;
        }
        entries[i].space = LumpSpace::map_data;
        has_ended = entries[i].name == "ENDMAP";
    }
    return i;
}

void sort_into_spaces(std::span<LumpEntry> entries) {
    LumpSpace space = LumpSpace::global;
    for (std::size_t i = 0; i < entries.size();) {
        const std::string_view name = entries[i].name;
        if (i + 1 < entries.size() &&
            (entries[i + 1].name == "THINGS" || entries[i + 1].name == "TEXTMAP")) {
            i = mark_map(entries, i);
            continue;
        }
        const std::size_t bar = std::min(name.find('_'), name.size());
        const auto marked = std::ranges::find(marked_spaces, name.substr(0, bar),
                                              &std::pair<std::string_view, LumpSpace>::first);
        const bool is_marker = name.substr(bar) == "_START" || name.substr(bar) == "_END";
        if (is_marker && marked != marked_spaces.end()) {
            space = name.ends_with("_START") ? marked->second : LumpSpace::global;
        }
        entries[i++].space = is_marker ? LumpSpace::other : space;
    }
}

} // namespace

std::unique_ptr<LumpSource> open_wad(std::unique_ptr<std::istream> stream, const Report& report) {
    auto wad = std::make_unique<WadSource>(std::move(stream));
    const std::size_t size = wad->size();
    const std::string start = wad->bytes_at(0, 12);
    ByteReader header(start, 4);
    const std::size_t count = header.u32();
    const std::size_t offset = header.u32();
    if (header.overran() || count > (size - std::min(offset, size)) / directory_entry_bytes) {
        report.error(0, "the directory of {} lumps runs past the end of the file", count);
        return nullptr;
    }
    if (count > max_lumps) {
        report.error(0, "the WAD has {} lumps, and the limit is {}", count, max_lumps);
        return nullptr;
    }
    const std::string listing = wad->bytes_at(offset, count * directory_entry_bytes);
    ByteReader directory(listing);
    wad->entries.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t place = directory.u32();
        const std::size_t length = directory.u32();
        wad->entries.push_back({.name = directory.name(), .size = length, .place = place});
        if (length > size - std::min(place, size)) {
            report.error(0, "lump {} ({}) runs past the end of the file", i,
                         wad->entries.back().name);
            return nullptr;
        }
    }
    sort_into_spaces(wad->entries);
    return wad;
}

} // namespace lintel
