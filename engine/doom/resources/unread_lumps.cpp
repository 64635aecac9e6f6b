// A picture, a sound or a text for people is no feature. Any other global lump is one.
#include "doom/resources/unread_lumps.hpp"

#include "doom/resources/file_kinds.hpp"
#include "doom/resources/pictures.hpp"

#include <algorithm>

namespace lintel {
namespace {

using namespace std::string_view_literals;

/// Those that are read when they are needed, or that only tools and people read.
constexpr auto harmless_lumps = std::to_array<std::string_view>(
    {"PLAYPAL", "PNAMES", "ANIMATED", "SWITCHES", "MAPINFO", "ENDOOM", "GENMIDI", "DMXGUS",
     "DMXGUSC", "DEFSWANI", "WADINFO", "TODO", "COPYING", "DOOMMAKE", "BUILD"});
constexpr auto harmless_starts = std::to_array<std::string_view>(
    {"README", "CREDIT", "LICEN", "CHANGE", "DEMO", "D_", "DS", "DP", "GL_"});
constexpr auto media_signatures =
    std::to_array<std::string_view>({"MUS\x1a", "MThd", "OggS", "RIFF", "fLaC", "ID3", "\xff\xfb",
                                     "IMPM", "Extended Module", "\3\0"sv});
constexpr auto harmless_extensions = std::to_array<std::string_view>(
    {".md", ".py", ".sh", ".bat", ".json", ".dbs", ".bak", ".pdf", ".html"});

bool is_harmless(const Resources& resources, const LumpEntry& lump) {
    const auto any = [](const auto& list, const auto& test) {
        return std::ranges::any_of(list, test);
    };
    if (lump.size == 0 || std::ranges::count(harmless_lumps, lump.name) > 0 ||
        any(harmless_starts,
            [&](std::string_view start) { return lump.name.starts_with(start); }) ||
        any(harmless_extensions, [&](std::string_view end) { return lump.path.ends_with(end); })) {
        return true;
    }
    const std::string head = resources.head(lump, 16);
    return is_image_file(head) || is_patch(head, lump.size) ||
           any(media_signatures, [&](std::string_view start) { return head.starts_with(start); });
}

} // namespace

void count_unread_lumps(const Resources& resources, Unsupported& unsupported) {
    for (const LumpEntry& lump : resources.entries()) {
        if (const std::string_view format = unread_picture_format(lump.path); !format.empty()) {
            unsupported.add(Lack::lump, fmt::format("pictures in {} format", format));
            continue;
        }
        if (lump.space != LumpSpace::global || resources.is_iwad(lump.file) ||
            resources.was_read(lump) || is_harmless(resources, lump)) {
            continue;
        }
        if (lump.name == "DECORATE" || lump.name == "ZSCRIPT") {
            unsupported.add(Lack::script, lump.name == "ZSCRIPT" ? "ZScript" : lump.name);
        } else if (lump.name == "LOADACS") {
            unsupported.add(Lack::script, "ACS");
        } else {
            unsupported.add(Lack::lump, "lump " + lump.name.substr(0, 32));
        }
    }
}

} // namespace lintel
