// A test fails if one of these does.
#include "support/files.hpp"

#include "support/support.hpp"

#include "map/sector_file.hpp"

#include <random>

namespace lintel::test {

Folder::Folder()
    : path_(std::filesystem::temp_directory_path() /
            fmt::format("lintel-test-{:08x}", std::random_device()())) {
    REQUIRE(std::filesystem::create_directory(path_));
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string contents_of(const std::filesystem::path& path) {
    return need(read_file(path, max_sector_file_bytes, Log().report));
}

void put_file(const std::filesystem::path& path, std::string_view bytes) {
    REQUIRE(write_file(path, bytes, Log().report));
}

} // namespace lintel::test
