// Linux's runtime is the running program and its libraries. tools/ports.sh builds the others.
#include "export/runtimes.hpp"

#include "core/ids.hpp"
#include "core/utf8.hpp"
#include "export/notices.hpp"
#include "os/folders.hpp"
#include "os/shared_library.hpp"

#include <algorithm>

namespace lintel {
namespace {

namespace fs = std::filesystem;

/// The libraries that make the picture are always the export's own. The others must suit the
/// machine's drivers, so the export's are used only where it has none.
constexpr std::string_view launcher = R"sh(#!/bin/sh
here=$(dirname "$(readlink -f "$0")")/runtime
system=/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$here/lib:$system:$here/spare"
exec "$here/lintel" "$@"
)sh";

constexpr auto own_libraries = std::to_array<std::string_view>(
    {"libassimp", "libdraco", "libexif", "libfmt", "libhwy", "libjpeg", "liblintel", "liblua",
     "libstb", "libtoml", "libwebp", "libxxhash", "libzip"});
constexpr auto parts_of_glibc = std::to_array<std::string_view>(
    {"ld-linux", "libc.so", "libdl.so", "libm.so", "libpthread.so", "libresolv.so", "librt.so"});

void add_this_program(Parcel& parcel) {
    parcel["play"] = {.bytes = std::string(launcher), .is_program = true};
    parcel["runtime/lintel"] = {.from = os::program_path(), .is_program = true};
    for (const fs::path& library : os::loaded_libraries()) {
        const std::string name = library.filename().string();
        const auto is_it = [&](std::string_view start) { return name.starts_with(start); };
        if (std::ranges::none_of(parts_of_glibc, is_it)) {
            parcel[(std::ranges::any_of(own_libraries, is_it) ? "runtime/lib/" : "runtime/spare/") +
                   name] = {library};
            add_notice_of(library, parcel);
        }
    }
}

} // namespace

std::optional<Parcel> runtime_for(ExportTarget target, const Report& report) {
    Parcel parcel;
    if (target == ExportTarget::source) {
        return parcel;
    }
    const std::string_view name = export_target_names[slot(target)];
    const fs::path folder = os::program_folder().parent_path() / "lib/lintel/runtimes" / name;
    if (target == ExportTarget::gnu_linux && !os::loaded_libraries().empty()) {
        add_this_program(parcel);
    } else if (std::error_code ignored; fs::is_directory(folder, ignored)) {
        add_folder(parcel, folder, "");
    } else if (target == ExportTarget::gnu_linux) {
        report.error(0, "only Lintel on Linux exports for Linux");
        return std::nullopt;
    } else {
        report.error(0,
                     "the runtime for {0} has not been built; in Lintel's source folder, run: "
                     "tools/ports.sh {0}",
                     name);
        return std::nullopt;
    }
    add_own_notices(parcel);
    return parcel;
}

std::string with_title(std::string page, std::string_view title) {
    constexpr std::string_view mark = "@TITLE@";
    std::string text;
    for (const char letter : as_utf8(title)) {
        const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
        text += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    for (std::size_t at = 0; (at = page.find(mark, at)) != std::string::npos; at += text.size()) {
        page.replace(at, mark.size(), text);
    }
    return page;
}

} // namespace lintel
