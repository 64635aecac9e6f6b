// dpkg keeps a list of each package's files, and Debian has each licence in one place.
#include "export/notices.hpp"

#include "core/file.hpp"
#include "os/folders.hpp"

namespace lintel {
namespace {

namespace fs = std::filesystem;

void add_licence_of(const std::string& package, Parcel& parcel) {
    const fs::path licence = fs::path("/usr/share/doc") / package / "copyright";
    if (std::error_code ignored; fs::is_regular_file(licence, ignored)) {
        parcel["licences/" + package + ".txt"] = {licence};
    }
}

/// By the names of libraries and WADs, without their folders, which are often links to each
/// other.
std::map<std::string, std::string> read_owners() {
    std::map<std::string, std::string> owners;
    std::error_code missing;
    std::vector<Message> ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator("/var/lib/dpkg/info", missing)) {
        const std::string package = entry.path().stem().string();
        const std::string list =
            entry.path().extension() == ".list"
                ? read_file(entry.path(), 64 * mebibyte, Report(ignored, "")).value_or("")
                : "";
        for (std::size_t start = 0, end = 0; (end = list.find('\n', start)) != std::string::npos;
             start = end + 1) {
            const std::string_view line = std::string_view(list).substr(start, end - start);
            if (line.ends_with(".wad") || line.find(".so") != std::string_view::npos) {
                owners.emplace(line.substr(line.rfind('/') + 1),
                               package.substr(0, package.find(':')));
            }
        }
    }
    return owners;
}

} // namespace

void add_notice_of(const fs::path& installed, Parcel& parcel) {
    static const std::map<std::string, std::string> owners = read_owners();
    if (const auto owner = owners.find(link_target(installed).filename().string());
        owner != owners.end()) {
        add_licence_of(owner->second, parcel);
    }
}

void add_own_notices(Parcel& parcel) {
    const fs::path folder = os::program_folder().parent_path() / "share/doc/lintel";
    for (const char* const name : {"LICENSE", "NOTICES.md"}) {
        parcel[std::string("licences/") + name] = {folder / name};
    }
    if (fs::is_directory(folder / "notices")) {
        add_folder(parcel, folder / "notices", "licences/");
    }
    if (const fs::path common = "/usr/share/common-licenses"; fs::is_directory(common)) {
        add_folder(parcel, common, "licences/common-licenses/"); // The others refer to these.
    }
}

} // namespace lintel
