// Copies the images, models and sounds of one map into the folder that it is being written to.
#pragma once

#include "asset/place_images.hpp"
#include "map/named_files.hpp"

namespace lintel {

/// The file's path relative to `folder`, if it is under `folder` and the path is valid UTF-8.
std::optional<std::string> name_inside(const std::filesystem::path& folder,
                                       const std::filesystem::path& file);

/// Whether writing `bytes` there would destroy nothing.
bool is_free_for(const std::filesystem::path& path, std::string_view bytes);

/// The path itself for 1, and then "2-NAME" and so on.
std::filesystem::path numbered_file(std::filesystem::path path, int number);

class FileCopier {
public:
    /// `output` is the sector file that is to be written.
    FileCopier(const ImageSource& images, const std::filesystem::path& output, PlacedImages& placed,
               const Report& report);

    /// Copies the map's files and updates its references to them, except for exits. False if a copy
    /// could not be written.
    [[nodiscard]] bool copy_files_of(Map& map, const ScriptFileFinder& find_script_files);

    /// Whether `name` still resolves to the same file from the output folder.
    [[nodiscard]] bool stays(const std::string& name) const;

    /// For a file that cannot be copied: warns, and gives a name that leads back to it.
    [[nodiscard]] std::string left_behind(const std::filesystem::path& file,
                                          const std::string& cause) const;

private:
    /// Files that find each other by name, and so are copied into one folder.
    struct Group {
        std::map<std::filesystem::path, std::filesystem::path> sources; ///< By name in the folder.
        std::filesystem::path absent; ///< A name that must not be there, if any.
    };

    std::string place(FileKind kind, const std::string& name);
    void copy_in_place(const std::filesystem::path& file);
    std::string copy_film(const std::vector<std::string>& frames);
    std::string copy_model(const std::string& name);
    std::string copy_edits(const std::filesystem::path& file);
    std::string copy(const std::filesystem::path& file, const std::filesystem::path& folder);
    std::filesystem::path put(const std::filesystem::path& wanted, const std::string& bytes);
    std::filesystem::path put(const std::filesystem::path& wanted, const Group& group);
    std::string read(const std::filesystem::path& file);
    void write(const std::filesystem::path& name, const std::string& bytes);

    const ImageSource& images_;
    PlacedImages& placed_;
    const Report& report_;
    std::filesystem::path home_;
    std::filesystem::path images_folder_; ///< Relative to home_, as is files_folder_.
    std::filesystem::path files_folder_;
    bool is_at_home_ = false;
    bool has_failed_ = false;
};

} // namespace lintel
