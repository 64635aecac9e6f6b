// Checks that output files are safe to overwrite. Files are compared by device and inode, so links
// and other spellings make no difference. A file's kind is told by what it holds.
#include "outputs.hpp"

#include "campaign/replay.hpp"
#include "core/text.hpp"
#include "level/level_files.hpp"
#include "map/sector_file.hpp"
#include "save/save_file.hpp"

#include <fstream>

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// By OutputKind.
constexpr std::array<std::string_view, 8> kind_descriptions{"a PNG",
                                                            "a PFM",
                                                            "a WAV",
                                                            "a sector file",
                                                            "a replay",
                                                            "the JSON of `lintel columns`",
                                                            "the page of `lintel columns`",
                                                            "a saved game"};

std::string head_of(const fs::path& path) {
    std::string head(4096, '\0');
    std::ifstream file(path, std::ios::binary);
    head.resize(static_cast<std::size_t>(file.read(head.data(), std::ssize(head)).gcount()));
    return head;
}

/// Lintel's TOML files have no signature, and one may be broken, so there its name decides.
std::optional<OutputKind> kind_of_text(const fs::path& path) {
    std::vector<Message> messages;
    const Report report(messages, "");
    const std::string text = read_file(path, max_sector_file_bytes, report).value_or("");
    const std::optional<Replay> replay = parse_replay(text, report);
    if (replay && (!replay->steps.empty() || !replay->map.hash.empty())) {
        return OutputKind::replay;
    }
    const std::optional<Map> map = parse_map(text, report);
    const std::string extension = lowercase(link_target(path).extension().string());
    if ((map && !map->sectors.empty()) || extension == ".sectors") {
        return OutputKind::sector_file;
    }
    return extension == ".replay" ? std::optional(OutputKind::replay) : std::nullopt;
}

std::optional<OutputKind> kind_of(const fs::path& path) {
    const std::string head = head_of(path);
    const auto has = [&](std::string_view part) { return head.find(part) != std::string::npos; };
    if (head.starts_with("\x89PNG\r\n\x1a\n")) {
        return OutputKind::png;
    }
    if (head.starts_with(save_signature)) {
        return OutputKind::saved_game;
    }
    if (head.starts_with("Pf\n") || head.starts_with("PF\n")) {
        return OutputKind::pfm;
    }
    if (head.starts_with("RIFF") && head.find("WAVE", 8) == 8) {
        return OutputKind::wav;
    }
    if (head.starts_with(R"({"format":)") && has(R"("eye":{"sector":)")) {
        return OutputKind::columns_json;
    }
    if (head.starts_with("<!doctype html>") && has("<title>Lintel columns</title>")) {
        return OutputKind::columns_page;
    }
    return head.find('\0') == std::string::npos ? kind_of_text(path) : std::nullopt;
}

/// Either file may not exist yet.
bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(link_target(path)), ignored);
    };
    return fs::equivalent(a, b, ignored) || (!resolved(a).empty() && resolved(a) == resolved(b));
}

} // namespace

bool may_write(std::span<const OutputFile> outputs, const Options& options, const Materials& loaded,
               const Report& report) {
    FileSet inputs;
    for (const OutputFile& output : outputs) {
        const auto refuse = [&](std::string_view cause) {
            report.about(output.path).error(0, "{}; write somewhere else", cause);
            return false;
        };
        std::error_code ignored;
        if (output.path.empty() || is_special_file(output.path)) {
            continue;
        }
        if (std::any_of(outputs.data(), &output, [&](const OutputFile& other) {
                return !other.path.empty() && is_same_file(other.path, output.path);
            })) {
            return refuse("another output goes to the same file");
        }

        // A folder in the path may be about to be made, as in new/../old.sectors.
        const fs::path path = fs::exists(output.path, ignored)
                                  ? output.path
                                  : fs::weakly_canonical(fs::absolute(output.path), ignored);
        if (!fs::is_regular_file(path, ignored)) {
            continue;
        }
        if (inputs.empty()) {
            inputs = files_read_by(options.map, loaded);
            inputs.insert({options.wad.iwad, options.replay, options.game});
            inputs.insert(options.wad.files.begin(), options.wad.files.end());
            inputs.insert(loaded.files.begin(), loaded.files.end());
        }
        if (std::ranges::any_of(inputs, [&](const fs::path& input) {
                return fs::equivalent(input, path, ignored);
            })) {
            return refuse("this file is an input");
        }
        if (fs::file_size(path, ignored) > 0 && kind_of(path) != output.kind) {
            return refuse(fmt::format("this file is not {}, so it is not replaced",
                                      kind_descriptions[slot(output.kind)]));
        }
    }
    return true;
}

} // namespace lintel
