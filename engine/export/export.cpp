// An export is made in a draft folder and tried there. Then its files replace those of the earlier
// one, and whatever else the user keeps in that folder stays.
#include "export/export.hpp"

#include "asset/file_copier.hpp"
#include "core/file.hpp"
#include "core/text.hpp"
#include "os/process.hpp"

#include <ranges>

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// A folder beside the output, which goes with its contents.
class Draft {
public:
    explicit Draft(const fs::path& beside)
        : path(with_suffix(beside, fmt::format(".{}.tmp", os::process_id()))) {}
    ~Draft() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    const fs::path path;
};

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

std::string hash_of_file(const ParcelFile& file, const Report& report) {
    return hash_of_bytes(bytes_of(file, report).value_or(""));
}

void add_manifest(ExportManifest manifest, Parcel& files, const Report& report) {
    for (const auto& [name, file] : files) {
        manifest.contents[name] = hash_of_file(file, report);
    }
    files[std::string(manifest_name)].bytes = format_manifest(manifest);
}

/// A page fetches the whole game as one file.
bool add_page(const GameParcel& game, Parcel& runtime, const fs::path& draft,
              const Report& report) {
    Parcel inner = game.files;
    inner[std::string(manifest_name)].bytes = format_manifest(game.manifest);
    runtime["game.zip"] = {draft / "game.zip"};
    ParcelFile& page = runtime["index.html"];
    page = {.bytes = with_title(bytes_of(page, report).value_or(""), game.title)};
    return write_zip(inner, draft / "game.zip", report);
}

void remove_with_empty_folders(const fs::path& folder, fs::path name) {
    for (std::error_code not_empty; !name.empty() && !not_empty; name = name.parent_path()) {
        fs::remove(folder / name, not_empty);
    }
}

bool replace_folder(const fs::path& folder, const Parcel& files, const fs::path& draft,
                    const Report& report) {
    const ExportManifest earlier = is_export(folder)
                                       ? read_manifest(folder, report).value_or(ExportManifest{})
                                       : ExportManifest{};
    for (const auto& [name, file] : files) {
        if (name != manifest_name && !earlier.contents.contains(name) && is_there(folder / name)) {
            report.about(folder / name)
                .error(0, "no export made this file, so it is not replaced; move it away");
        } else if (!file.from.empty() && name_inside(folder, file.from)) {
            report.about(file.from).error(
                0, "it is in the folder that would be replaced; write somewhere else");
        }
    }
    if (report.has_errors() || !write_parcel(files, draft, report)) {
        return false;
    }
    for (const std::string& name : std::views::keys(earlier.contents)) {
        remove_with_empty_folders(folder, name);
    }
    fs::create_directories(folder);
    fs::rename(draft / manifest_name,
               folder / manifest_name); // So that a folder left half made is still an export.
    for (const std::string& name : std::views::keys(files)) {
        if (name != manifest_name) {
            fs::create_directories((folder / name).parent_path());
            fs::rename(draft / name, folder / name);
        }
    }
    return true;
}

} // namespace

bool may_export_to(const ExportRequest& request, const Report& report) {
    const fs::path& folder = request.folder;
    if (is_export(folder)) {
        for (const auto& [name, hash] :
             read_manifest(folder, report).value_or(ExportManifest{}).contents) {
            if (is_there(folder / name) && hash_of_file({folder / name}, report) != hash) {
                report.about(folder / name)
                    .error(0, "it has changed since it was exported, so it is not replaced; "
                              "move it away, or write somewhere else");
            }
        }
    } else if (is_there(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
        report.about(folder).error(
            0, "this is not an earlier export; choose a folder that is new or empty");
    }
    if (is_there(request.archive) &&
        !read_zip(request.archive).value_or(Parcel{}).contains(std::string(manifest_name))) {
        report.about(request.archive)
            .error(0, "this is not an earlier export, so it is not replaced; write somewhere else");
    }
    return !report.has_errors();
}

std::optional<std::uintmax_t> write_export(const ExportRequest& request, GameParcel game,
                                           Parcel runtime, const Report& report) {
    game.manifest.id = request.id;
    const Draft draft(link_target(request.folder.empty() ? request.archive : request.folder));
    const fs::path trial = draft.path / "trial";
    if (!write_parcel(game.files, trial, report) ||
        !is_self_contained(trial, game.manifest, report) ||
        (request.target == ExportTarget::web && !add_page(game, runtime, draft.path, report))) {
        return std::nullopt;
    }
    for (const auto& [name, file] : game.files) {
        if (request.target != ExportTarget::web || name.starts_with("licences/")) {
            runtime[name] = file;
        }
    }
    add_manifest(game.manifest, runtime, report);
    std::uintmax_t bytes = 0;
    for (const ParcelFile& file : std::views::values(runtime)) {
        bytes +=
            file.from.empty() || report.has_errors() ? file.bytes.size() : fs::file_size(file.from);
    }
    const fs::path archive = draft.path / "export.zip";
    if (report.has_errors() || (!request.archive.empty() && !write_zip(runtime, archive, report)) ||
        (!request.folder.empty() &&
         !replace_folder(request.folder, runtime, draft.path / "export", report))) {
        return std::nullopt;
    }
    if (!request.archive.empty()) {
        fs::rename(archive, link_target(request.archive));
    }
    return bytes;
}

} // namespace lintel
