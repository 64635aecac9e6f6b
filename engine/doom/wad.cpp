// Parses a WAD's header and directory, and finds the lumps that make up a map.
#include "doom/wad.hpp"

#include "doom/bytes.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

constexpr std::size_t directory_entry_bytes = 16;

constexpr std::array<std::string_view, 12> binary_map_lumps{
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",     "SSECTORS",
    "NODES",  "SECTORS",  "REJECT",   "BLOCKMAP", "BEHAVIOR", "SCRIPTS"};

bool is_binary_map_lump(const Lump& lump) {
    return std::ranges::find(binary_map_lumps, lump.name) != binary_map_lumps.end();
}

} // namespace

std::string_view find_lump(std::span<const Lump> lumps, std::string_view name) {
    const auto found = std::find_if(lumps.rbegin(), lumps.rend(),
                                    [name](const Lump& lump) { return lump.name == name; });
    return found == lumps.rend() ? std::string_view{} : found->data;
}

std::optional<Wad> Wad::load(const std::filesystem::path& path, const Report& report) {
    std::optional<std::string> bytes = read_file(path, max_wad_bytes, report);
    return bytes ? parse(std::move(*bytes), report.about(path)) : std::nullopt;
}

std::optional<Wad> Wad::parse(std::string bytes, const Report& report) {
    Wad wad;
    wad.bytes_ = std::make_shared<const std::string>(std::move(bytes));
    const std::string_view file = *wad.bytes_;
    ByteReader header(file);
    const std::string_view magic = header.take(4);
    const std::size_t count = header.u32();
    ByteReader directory(file, header.u32());
    if (header.overran() || (magic != "IWAD" && magic != "PWAD")) {
        report.error(0, "not a WAD: it does not start with an IWAD or PWAD header{}",
                     magic.starts_with("PK") ? " (it is a zip archive; unpack it first)" : "");
        return std::nullopt;
    }
    if (count > directory.left() / directory_entry_bytes) {
        report.error(0, "the directory of {} lumps runs past the end of the file", count);
        return std::nullopt;
    }
    if (count > max_lumps) {
        report.error(0, "the WAD has {} lumps, and the limit is {}", count, max_lumps);
        return std::nullopt;
    }
    for (std::size_t i = 0; i < count; ++i) {
        ByteReader contents(file, directory.u32());
        const std::size_t size = directory.u32();
        wad.lumps_.push_back({directory.name(), contents.take(size)});
        if (size > 0 && contents.overran()) {
            report.error(0, "lump {} ({}) runs past the end of the file", i,
                         wad.lumps_.back().name);
            return std::nullopt;
        }
    }
    return wad;
}

bool Wad::is_map_marker(std::size_t index) const {
    return index + 1 < lumps_.size() &&
           (lumps_[index + 1].name == "THINGS" || lumps_[index + 1].name == "TEXTMAP");
}

std::vector<std::string> Wad::map_names() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < lumps_.size(); ++i) {
        if (is_map_marker(i)) {
            names.push_back(lumps_[i].name);
        }
    }
    return names;
}

std::span<const Lump> Wad::map_lumps(std::string_view name) const {
    for (std::size_t i = lumps_.size(); i-- > 0;) {
        if (lumps_[i].name != name || !is_map_marker(i)) {
            continue;
        }
        const std::span<const Lump> rest = lumps().subspan(i + 1);
        const auto end = rest[0].name == "TEXTMAP"
                             ? std::ranges::find(rest, "ENDMAP", &Lump::name)
                             : std::ranges::find_if_not(rest, is_binary_map_lump);
        return {rest.begin(), end};
    }
    return {};
}

} // namespace lintel
