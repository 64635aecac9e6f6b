// The map being edited, and its undo history. Every change goes through here.
#pragma once

#include "core/function_ref.hpp"
#include "document/patch.hpp"
#include "document/plan.hpp"

namespace lintel::edit {

/// Changes a copy of the map. It may throw a Refusal, and then nothing has happened.
using Edit = FunctionRef<void(Map&)>;

/// Why an edit was refused, or nothing if it was made.
using Verdict = std::optional<std::string>;

/// Identifies one state of one document.
enum class Revision : std::uint64_t {};

class Document {
public:
    struct Action {
        std::string name;
        std::vector<Patch> patches;
        Revision revision{}; ///< The revision after this action.
    };

    explicit Document(Map map = {});

    /// The map to show: the trial (an uncommitted edit) if there is one, or else the committed map.
    [[nodiscard]] const Plan& plan() const { return *shared_plan(); }
    [[nodiscard]] const PlanPtr& shared_plan() const { return trial_ ? trial_->plan : settled_; }
    [[nodiscard]] const PlanPtr& settled() const { return settled_; }

    /// Applies the edit as one undoable action. Refuses one that would put an error into a valid
    /// part of the map.
    Verdict apply(const std::string& name, Edit edit);

    /// Previews the edit on the committed map, replacing any earlier trial. After a refusal the
    /// earlier trial remains.
    Verdict attempt(Edit edit);

    /// Commits the trial as an action, if it changed anything.
    void commit(const std::string& name);
    void cancel() { trial_.reset(); }

    /// Takes ownership of a file of mesh edits, as it was read, unless the document owns it
    /// already. Adds nothing to the history.
    void adopt(const std::string& file, const MeshEdits& edits);

    /// Replaces the map, as one action, with a version that another program wrote. It is not
    /// validated.
    void replace(const std::string& name, Map map);

    /// Renames files in the map and in all its history, as when it has moved to another folder.
    /// Adds nothing to the history.
    void rename_files(const FileRenaming& rename);

    /// Whether the action that led to that revision has been made, and not undone.
    [[nodiscard]] bool is_in_effect(std::optional<Revision> revision) const;

    /// Merges the last action into the one before, as for repeated notches of the mouse wheel.
    void fold_last();

    [[nodiscard]] std::span<const Action> history() const { return history_; }

    /// How many actions are in effect. The rest can be redone.
    [[nodiscard]] std::size_t position() const { return position_; }

    /// Undoes or redoes up to there, and drops any trial.
    void go_to(std::size_t position);

    [[nodiscard]] Revision revision() const {
        return position_ == 0 ? Revision{} : history_[position_ - 1].revision;
    }

private:
    struct Trial {
        PlanPtr plan;
        Patch patch;
    };

    PlanPtr settled_;
    std::optional<Trial> trial_;
    std::vector<Action> history_;
    std::size_t position_ = 0;
    std::uint64_t revisions_ = 0;
};

} // namespace lintel::edit
