// Opening, saving and recovering maps, with the prompts that keep the user from losing work.
#pragma once

#include "asset/models/apply_edits.hpp"
#include "core/file_watch.hpp"
#include "storage/recovery.hpp"
#include "tools/context.hpp"

namespace lintel::edit {

using Step = std::function<void()>;

struct Answer {
    std::string label;
    Step then; ///< May be empty.
};

/// Enter gives the first answer, and Esc the last.
struct Question {
    std::string title;
    std::string text;
    std::vector<Answer> answers;
};

struct PathRequest {
    std::string title;
    std::string verb;
    std::filesystem::path start; ///< A folder with its trailing slash, or a file to suggest.
    std::vector<std::string> extensions;
    std::function<void(const std::filesystem::path&)> take;
    bool takes_folders = false;
    /// Says which folders a click chooses, rather than opens.
    bool (*is_like_file)(const std::filesystem::path&) = nullptr;
};

struct AddedFile {
    std::string name; ///< The name that the map should use.
    Verdict warning;  ///< Such as that a model's texture is missing.
    Vec3 size;        ///< Of an image or a model, in its own units.
};

class Files {
public:
    /// `state` is the folder for autosaves and the recent files. `load` makes a map the editor
    /// context's document.
    Files(EditorContext& context, std::filesystem::path state, std::function<void(Map)> load);

    [[nodiscard]] const MapFile& file() const { return file_; }
    [[nodiscard]] bool is_modified() const { return saved_ != context_.document.revision(); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] std::span<const std::filesystem::path> recent() const { return recent_; }
    [[nodiscard]] std::span<const LostWork> lost_work() const { return lost_; }
    [[nodiscard]] std::span<const Message> warnings() const { return warnings_; } ///< From opening.
    [[nodiscard]] Autosave& autosave() { return autosave_; }

    /// Opens without prompting, as the command line does. On failure, returns false and `report`
    /// says why.
    bool open_now(const std::filesystem::path& path, const WadChoice& wad, const Report& report);

    /// Offers to restore the autosave that a crash left of the open map or, if none is open, of
    /// any.
    void offer_recovery();

    // Each asks first if work would be lost.
    void start_new();
    void revert();
    void choose_and_open();
    void open(const std::filesystem::path& path);
    void ask_about(const LostWork& work);
    void save(const Step& then = {});
    void save_as(const Step& then = {});
    void quit();

    /// Makes the document the owner of a model's mesh edits.
    void adopt_edits(const ModelOrigin& origin);

    /// Reads an image, a model or a sound that the user has chosen. If it cannot be used, says why.
    std::optional<AddedFile> add_file(FileKind kind, const std::filesystem::path& path);

    /// Keeps an image in memory until the map is saved. Returns the name that the map should use.
    std::string hold_image(const std::string& name, const Image& image);

    /// Renames the files of a clip from another folder, so that this map finds them.
    void adopt_files_of(Map& clip, const ImageSource& source);

    /// Tells the user if an image or a model that the map has newly named, but not loaded, is
    /// faulty.
    void try_new_files(const Analysis& analysis);

    /// Loads another program's changes to the map or its mesh edits, as an undoable action, unless
    /// unsaved changes would be lost. True if any file was written.
    bool follow_outside_changes();

    /// Keeps the autosave in step with the document.
    void update();

    /// The folder that a file chooser should start in.
    [[nodiscard]] std::filesystem::path folder() const;

    /// Pending prompts. The UI clears each before acting on the user's answer.
    std::optional<Question> question;
    std::optional<PathRequest> path_request;

private:
    void before_discarding(const Step& then);
    void adopt(OpenedMap opened);
    void open_or_explain(const std::filesystem::path& path, const WadChoice& wad);
    void choose_map_of(const std::filesystem::path& wad);
    void restore(const LostWork& work);
    void write(const std::filesystem::path& path, const Step& then);
    void write_now(const std::filesystem::path& path, const Step& then);
    void watch_own_files();
    void read_map_again();
    void read_edits_again(const std::string& name);
    void take_outside_version(const std::string& name, Map map);

    /// Returns the number of layers that it made.
    static int sort_into_layers(Map& map);
    void remember(const std::filesystem::path& path);

    EditorContext& context_;
    std::filesystem::path state_;
    std::function<void(Map)> load_;
    MapFile file_;
    std::optional<Revision> saved_ = Revision{};
    std::optional<Revision> autosaved_; ///< Nothing while the autosave is empty.
    std::vector<std::filesystem::path> recent_;
    std::vector<LostWork> lost_;
    std::vector<Message> warnings_;
    std::set<std::string> tried_; ///< The names of images and models that have been read.
    FileWatch own_files_;
    Autosave autosave_;
    bool has_quit_ = false;
};

} // namespace lintel::edit
