// The signatures of the files that people mistake for maps.
#include "doom/resources/file_kinds.hpp"

#include "doom/bytes.hpp"

#include <algorithm>
#include <array>

namespace lintel {
namespace {

using namespace std::string_view_literals;

constexpr auto signatures = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"BLM\x1a", "a Blood map"},
     {"KenSilverman", "a Build group file"},
     {"RFF\x1a", "a Blood resource file"},
     {"PACK", "a Quake PAK archive"},
     {"WAD2", "a Quake texture WAD"},
     {"WAD3", "a Half-Life texture WAD"},
     {"\x1d\0\0\0"sv, "a Quake BSP"},
     {"BSP2", "a Quake BSP"},
     {"\x1e\0\0\0"sv, "a Half-Life BSP"},
     {"IBSP", "a Quake II or III BSP"},
     {"VBSP", "a Source BSP"},
     {"versioninfo", "a Source map"},
     {"\xc1\x83\x2a\x9e", "an Unreal package"},
     {"7z\xbc\xaf\x27\x1c", "a 7-Zip archive, as a PK7 is; unpack it, and open the folder"},
     {"Rar!", "a RAR archive; unpack it first"},
     {"\x1f\x8b", "a gzip file; unpack it first"},
     {"\xfd"
      "7zXZ",
      "an xz file; unpack it first"},
     {"\x89PNG", "a PNG image"},
     {"\xff\xd8\xff", "a JPEG image"},
     {"glTF", "a glTF model"},
     {"[gd_scene", "a Godot scene"},
     {"Patch File for DeHackEd",
      "a DeHackEd patch; name it DEHACKED, and give the folder or the WAD that it is in"},
     {"version https://git-lfs", "a Git LFS pointer, in place of the file itself"}});

/// It starts with a version, the player's place, an angle under 2048 and a sector.
bool is_build_map(std::string_view start) {
    ByteReader in(start);
    const int version = in.i32();
    in.take(12);
    return version >= 5 && version <= 9 && in.u16() < 2048 && !in.overran();
}

} // namespace

std::optional<std::string_view> foreign_kind_of(std::string_view start) {
    for (const auto& [signature, kind] : signatures) {
        if (start.starts_with(signature)) {
            return kind;
        }
    }
    if (is_build_map(start)) {
        return "a Build map, as in Duke Nukem 3D";
    }
    const std::string_view head = start.substr(0, 4096);
    const std::string_view text =
        head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
    if ((text.starts_with('{') || text.starts_with("//")) &&
        head.find("\"worldspawn\"") != std::string_view::npos) {
        return "a Quake map";
    }
    if ((text.starts_with("namespace") || text.starts_with("//")) &&
        head.find("namespace") != std::string_view::npos) {
        return "a TEXTMAP lump, which must be in a WAD";
    }
    return std::nullopt;
}

std::string_view unread_picture_format(std::string_view path) {
    constexpr auto formats =
        std::to_array<std::pair<std::string_view, std::string_view>>({{".gif", "GIF"},
                                                                      {".bmp", "BMP"},
                                                                      {".tga", "TGA"},
                                                                      {".pcx", "PCX"},
                                                                      {".ppm", "PPM"},
                                                                      {".dds", "DDS"}});
    const auto found = std::ranges::find_if(
        formats, [&](const auto& format) { return path.ends_with(format.first); });
    return found == formats.end() ? "" : found->second;
}

} // namespace lintel
