// Just enough of each format for the importer's tests.
#include "support/wad_writer.hpp"

#include <zlib.h>

namespace lintel::test {

std::string shorts(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) {
        bytes += static_cast<char>(value);
        bytes += static_cast<char>(static_cast<unsigned>(value) >> 8U);
    }
    return bytes;
}

std::string padded_name(std::string_view name) {
    return std::string(name).append(8 - name.size(), '\0');
}

std::string wad_bytes(const Lumps& lumps) {
    constexpr int header_bytes = 12;
    const auto wide = [](int value) { return shorts({value % 65536, value / 65536}); };
    std::string body;
    std::string directory;
    for (const auto& [name, data] : lumps) {
        directory += wide(header_bytes + count_of(body)) + wide(count_of(data)) + padded_name(name);
        body += data;
    }
    return "PWAD" + wide(count_of(lumps)) + wide(header_bytes + count_of(body)) + body + directory;
}

Lumps base_graphics() {
    std::string palette;
    for (int i = 0; i < 256; ++i) {
        palette += {static_cast<char>(i), static_cast<char>(255 - i), 0};
    }
    // Four columns that all point at one post of four pixels.
    const std::string patch = shorts({4, 4, 0, 0, 24, 0, 24, 0, 24, 0, 24, 0}) +
                              std::string{0, 4, 0, 10, 11, 12, 13, 0, '\xff'};
    // Doom never draws its first texture.
    const std::string texture = shorts({2, 0, 12, 0, 34, 0}) + padded_name("UNUSED") +
                                shorts({0, 0, 8, 4, 0, 0, 0}) + padded_name("WALL") +
                                shorts({0, 0, 8, 4, 0, 0, 2, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0});
    return {{"PLAYPAL", palette},  {"PNAMES", shorts({1, 0}) + padded_name("patch")},
            {"TEXTURE1", texture}, {"PATCH", patch},
            {"F_START", ""},       {"FLOOR", std::string(4096, 1)},
            {"F_END", ""}};
}

void UdmfWriter::sector(std::string_view extra) {
    text += fmt::format(R"(sector {{ {} heightceiling = 128; texturefloor = "FLOOR"; )"
                        R"(textureceiling = "FLOOR"; lightlevel = 255; }})",
                        extra);
}

void UdmfWriter::line(Vec2 from, Vec2 to, int front, int back, std::string_view extra,
                      std::string_view side_extra) {
    const auto side = [&](int sector) {
        if (sector < 0) {
            return -1;
        }
        text += fmt::format(R"(sidedef {{ {} sector = {}; texturemiddle = "WALL"; }})", side_extra,
                            sector);
        return sides_++;
    };
    const int front_side = side(front);
    const int back_side = side(back);
    text += fmt::format("vertex {{ x = {}; y = {}; }} vertex {{ x = {}; y = {}; }}\n"
                        "linedef {{ v1 = {}; v2 = {}; sidefront = {}; sideback = {}; {} }}\n",
                        from.x, from.y, to.x, to.y, vertices_, vertices_ + 1, front_side, back_side,
                        extra);
    vertices_ += 2;
}

void UdmfWriter::loop(const std::vector<Vec2>& corners, int sector) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], corners[(i + 1) % corners.size()], sector);
    }
}

Lumps UdmfWriter::lumps() const {
    return {{"MAP01", ""}, {"TEXTMAP", text}, {"ENDMAP", ""}};
}

UdmfWriter udmf_pair(std::string_view second_sector, std::string_view line, std::string_view side) {
    UdmfWriter map;
    map.sector();
    map.sector(second_sector);
    map.line({128, 128}, {128, 0}, 0, 1, line, side);
    const std::vector<Vec2> corners{{128, 0},   {0, 0},   {0, 128}, {128, 128},
                                    {256, 128}, {256, 0}, {128, 0}};
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        map.line(corners[i], corners[i + 1], i < 3 ? 0 : 1);
    }
    return map;
}

std::optional<MapSource> import_lumps(const Lumps& lumps, const Log& log) {
    return import_files({wad_bytes(base_graphics()), wad_bytes(lumps)}, log);
}

std::optional<MapSource> import_files(const std::vector<std::string>& files, const Log& log,
                                      const std::string& map) {
    OpenResources open{.map = map};
    const bool is_open = std::ranges::all_of(files, [&](const std::string& bytes) {
        return open.resources.add_bytes(bytes, log.report);
    });
    std::optional<ImportedMap> imported =
        is_open ? import_doom_map(std::move(open), log.report) : std::nullopt;
    return imported ? std::optional(source_of(std::move(*imported))) : std::nullopt;
}

std::string zip_bytes(const Lumps& files) {
    const auto longs = [](std::size_t value) {
        return shorts({static_cast<int>(value % 65536), static_cast<int>(value / 65536)});
    };
    std::string bodies;
    std::string directory;
    for (const auto& [path, data] : files) {
        // A zlib stream is a deflate one between a header of two bytes and a checksum of four.
        uLongf size = compressBound(data.size());
        std::string packed(size, '\0');
        const auto* const bytes = reinterpret_cast<const Bytef*>(data.data());
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes, data.size());
        packed = packed.substr(2, size - 6);
        const std::string facts = shorts({20, 0, 8, 0, 33}) +
                                  longs(crc32_z(0, bytes, data.size())) + longs(packed.size()) +
                                  longs(data.size()) + shorts({count_of(path), 0});
        directory.append("PK\1\2")
            .append(shorts({20}))
            .append(facts)
            .append(shorts({0, 0, 0, 0, 0}))
            .append(longs(bodies.size()))
            .append(path);
        bodies.append("PK\3\4").append(facts).append(path).append(packed);
    }
    return bodies + directory + "PK\5\6" + shorts({0, 0, count_of(files), count_of(files)}) +
           longs(directory.size()) + longs(bodies.size()) + shorts({0});
}

} // namespace lintel::test
