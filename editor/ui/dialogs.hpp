// The modal dialogs: questions, and the file chooser.
#pragma once

#include "ui/panels.hpp"

namespace lintel::edit {

class Dialogs {
public:
    /// `chord` is the key that was just pressed, if any.
    void draw(Ui& ui, std::string_view chord);

private:
    struct Entry {
        bool is_file = false;
        std::string name;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    void draw_chooser(Ui& ui, const PathRequest& request, std::string_view chord);
    void enter(const std::filesystem::path& folder, const PathRequest& request);
    void submit(Ui& ui, const PathRequest& request);

    bool is_choosing_ = false;
    bool wants_focus_ = false;
    std::filesystem::path folder_;
    std::string name_;
    std::vector<Entry> entries_;
    std::string trouble_;
};

} // namespace lintel::edit
