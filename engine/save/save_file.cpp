// The state is compressed apart from the rest, so that a menu can list saves without unpacking
// them.
#include "save/save_file.hpp"

#include "save/archive.hpp"
#include "save/cbor.hpp"

#include <zlib.h>

#include <charconv>

namespace lintel {
namespace {

const Bytef* zlib_bytes(std::string_view text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

/// The format, and the checksum of the rest.
std::string first_line_for(std::string_view rest) {
    return fmt::format("{} {:08x}\n", save_format, crc32_z(0, zlib_bytes(rest), rest.size()));
}

SavedGame unwrap_save(std::string_view bytes) {
    if (!bytes.starts_with(save_signature)) {
        throw SaveError(save_signature.starts_with(bytes) ? "it is damaged: it has been cut short"
                                                          : "it is not a saved game of Lintel's");
    }
    bytes.remove_prefix(save_signature.size());
    const std::string_view rest = bytes.substr(std::min(bytes.find('\n'), bytes.size() - 1) + 1);
    int format = 0;
    std::from_chars(bytes.data(), bytes.data() + bytes.size(), format);
    if (format > save_format) {
        throw SaveError(fmt::format(
            "it has format {}, from a later release of Lintel; this one reads format {}", format,
            save_format));
    }
    if (!bytes.starts_with(first_line_for(rest))) {
        throw SaveError("it is damaged: it has been changed or cut short");
    }
    const Data all = decode_cbor(rest);
    const std::int64_t ticks = all["ticks"].integer;
    const std::int64_t size = all["state_size"].integer;
    require_in_save(ticks >= 0 && ticks <= static_cast<std::int64_t>(saved_counts.high) &&
                        size > 0 && slot(size) <= max_save_bytes,
                    "its header");
    return {all["first_file"].text,
            {all["file"].text, all["wad_map"].text, all["map_hash"].text},
            all["level"].text,
            static_cast<int>(ticks),
            all["picture"].text,
            all["state"].text,
            slot(size)};
}

} // namespace

void SavedGame::set_state(const Data& state) {
    const std::string plain = encode_cbor(state);
    const auto plain_size = static_cast<unsigned>(std::min(plain.size(), max_save_bytes));
    uLongf size = compressBound(plain_size);
    if (size > max_save_bytes) {
        throw SaveError(fmt::format("it is over the limit of {} MiB", max_save_bytes / mebibyte));
    }
    packed_state.resize(size);
    if (compress2(reinterpret_cast<Bytef*>(packed_state.data()), &size, zlib_bytes(plain),
                  plain_size, Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    packed_state.resize(size);
    state_size = plain.size();
}

Data SavedGame::state() const {
    constexpr std::size_t best_deflation = 1032;
    require_in_save(state_size / best_deflation <= packed_state.size(), "its state");
    std::string plain(state_size, '\0');
    uLongf size = static_cast<unsigned>(state_size);
    const int result =
        uncompress(reinterpret_cast<Bytef*>(plain.data()), &size, zlib_bytes(packed_state),
                   static_cast<unsigned>(packed_state.size()));
    require_in_save(result == Z_OK && size == state_size, "its state");
    return decode_cbor(plain);
}

std::string encode_save(const SavedGame& saved) {
    const std::string rest =
        encode_cbor(Data::table({{"first_file", saved.first_file},
                                 {"file", saved.map.file},
                                 {"wad_map", saved.map.wad_map},
                                 {"map_hash", saved.map.hash},
                                 {"level", saved.level},
                                 {"ticks", saved.ticks},
                                 {"picture", saved.picture},
                                 {"state_size", static_cast<std::int64_t>(saved.state_size)},
                                 {"state", saved.packed_state}}));
    return std::string(save_signature) + first_line_for(rest) + rest;
}

std::optional<SavedGame> decode_save(std::string_view bytes, const Report& report) {
    try {
        return unwrap_save(bytes);
    } catch (const SaveError& error) {
        report.error(0, "the saved game cannot be loaded: {}", error.what());
        return std::nullopt;
    }
}

std::optional<SavedGame> read_save(const std::filesystem::path& path, const Report& report) {
    const std::optional<std::string> bytes = read_file(path, max_save_bytes, report);
    return bytes ? decode_save(*bytes, report.about(path)) : std::nullopt;
}

} // namespace lintel
