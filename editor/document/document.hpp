// The map being edited, and its undo history. Every change goes through here.
#pragma once

#include "core/function_ref.hpp"
#include "document/excerpt.hpp"
#include "document/outcome.hpp"
#include "document/patch.hpp"
#include "document/plan.hpp"

#include <future>

namespace lintel::edit {

/// An edit of what is selected, which can run on the whole map or on an excerpt. Another thread may
/// run it, so it must own all that it uses.
using LocalEdit = std::function<void(Map&, const Selection&)>;

/// On a smaller map, preview() is quick enough without an excerpt.
constexpr std::size_t least_sides_to_sketch = 2000;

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

    /// The same for an edit that changes nothing outside `reach`. On a large map it runs on an
    /// excerpt, and gives a sketch in place of a trial, so plan() stays as it was.
    Verdict preview(const Box& reach, const Selection& selection, LocalEdit edit);
    [[nodiscard]] const std::optional<Sketch>& sketch() const { return sketch_; }

    /// Gives plan() with any sketch worked out in full. That is slow, so it is for another thread.
    [[nodiscard]] std::function<PlanPtr()> whole_plan() const;

    /// Commits the trial or the sketch as an action, if it changed anything. A sketch may still be
    /// refused.
    Verdict commit(const std::string& name);
    void cancel();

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
    void remember_plan();

    PlanPtr settled_;
    std::optional<Outcome> trial_;
    std::optional<Sketch> sketch_;
    std::shared_ptr<const Excerpt> excerpt_; ///< Kept from one sketch of a gesture to the next.
    /// The sketched edit on the whole map. Whichever thread asks first works it out.
    std::shared_future<Outcome> whole_outcome_;
    std::vector<std::pair<Revision, PlanPtr>>
        recent_; ///< The last few, which undo need not rebuild.
    std::vector<Action> history_;
    std::size_t position_ = 0;
    std::uint64_t revisions_ = 0;
};

} // namespace lintel::edit
