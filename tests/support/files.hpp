// Temporary folders, and whole files.
#pragma once

#include <filesystem>
#include <string>

namespace lintel::test {

/// An empty folder, which goes with its contents.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

std::string contents_of(const std::filesystem::path& path);
void put_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace lintel::test
