// Applies, undoes and redoes edits.
#include "document/document.hpp"

#include "document/edits/basics.hpp"

#include <algorithm>
#include <ranges>

namespace lintel::edit {
namespace {

/// Line numbers would soon be wrong, and would make equal objects differ.
Map without_line_numbers(Map map) {
    map.start.line = 0;
    map.sky.line = 0;
    const auto forget_each = [](auto&... tables) {
        (std::ranges::for_each(tables, [](auto& entry) { entry.second.line = 0; }), ...);
    };
    forget_each(map.materials, map.models, map.sprites, map.sounds, map.vertices);
    const auto forget = [](auto& list) {
        for (auto& object : list) {
            object.line = 0;
        }
    };
    std::apply([&](auto... list) { (forget(map.*list.first), ...); }, map_lists);
    return map;
}

} // namespace

Document::Document(Map map) {
    map = without_line_numbers(std::move(map));
    sort_lists(map);
    settled_ = std::make_shared<Plan>(std::move(map));
}

Verdict Document::apply(const std::string& name, Edit edit) {
    cancel();
    Verdict verdict = attempt(edit);
    commit(name);
    return verdict;
}

Verdict Document::attempt(Edit edit) {
    try {
        trial_ = outcome_of(*settled_, edit);
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
    sketch_.reset();
    return std::nullopt;
}

Verdict Document::preview(const Box& reach, const Selection& selection, LocalEdit edit) {
    if (settled_->topology().sides().size() < least_sides_to_sketch) {
        return attempt([&](Map& map) { edit(map, selection); });
    }
    std::vector<SectorIndex> near =
        sectors_near(*settled_, box_around({reach.low, reach.high}, 1), selection);
    if (!excerpt_ || !std::ranges::equal(near, excerpt_->sectors())) {
        excerpt_ = std::make_shared<Excerpt>(*settled_, std::move(near));
    }
    Selection local = excerpt_->translated(selection);
    try {
        PlanPtr plan = outcome_of(excerpt_->plan(), [&](Map& map) { edit(map, local); }).plan;
        local = pruned(*plan, std::move(local));
        sketch_ = {excerpt_, std::move(plan), std::move(local)};
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
    trial_.reset();
    whole_outcome_ =
        std::async(std::launch::deferred, [before = settled_, edit = std::move(edit), selection] {
            return outcome_of(*before, [&](Map& map) { edit(map, selection); });
        });
    return std::nullopt;
}

std::function<PlanPtr()> Document::whole_plan() const {
    if (!sketch_) {
        return [plan = shared_plan()] { return plan; };
    }
    return [before = settled_, outcome = whole_outcome_] {
        try {
            return outcome.get().plan;
        } catch (const Refusal&) {
            return before;
        }
    };
}

Verdict Document::commit(const std::string& name) {
    Verdict verdict;
    try {
        if (sketch_) {
            trial_ = whole_outcome_.get();
        }
    } catch (const Refusal& refusal) {
        verdict = refusal.what();
    }
    if (trial_ && !trial_->patch.is_empty()) {
        auto& trial = *trial_;
        remember_plan();
        history_.resize(position_++);
        history_.push_back({name, {std::move(trial.patch)}, Revision{++revisions_}});
        settled_ = trial.plan;
    }
    cancel();
    return verdict;
}

void Document::cancel() {
    trial_.reset();
    sketch_.reset();
    excerpt_.reset();
    whole_outcome_ = {};
}

void Document::remember_plan() {
    constexpr std::size_t most_plans = 8;
    constexpr std::size_t most_sides = 400'000;
    std::erase_if(recent_, [&](const auto& entry) { return entry.first == revision(); });
    recent_.emplace_back(revision(), settled_);
    const std::size_t room = std::clamp<std::size_t>(
        most_sides / (settled_->topology().sides().size() + 1), 1, most_plans);
    recent_.erase(recent_.begin(),
                  recent_.end() - static_cast<std::ptrdiff_t>(std::min(room, recent_.size())));
}

void Document::adopt(const std::string& file, const MeshEdits& edits) {
    cancel();
    if (Map map = settled_->map(); map.mesh_edits.try_emplace(file, edits).second) {
        recent_.clear();
        settled_ = std::make_shared<Plan>(std::move(map));
    }
}

void Document::replace(const std::string& name, Map map) {
    map = without_line_numbers(std::move(map));
    sort_lists(map);
    Patch patch(settled_->map(), map);
    cancel();
    trial_ = {std::make_shared<Plan>(std::move(map)), std::move(patch)};
    commit(name);
}

void Document::rename_files(const FileRenaming& rename) {
    cancel();
    Map map = settled_->map();
    for (Action& action : history_) {
        for (Patch& patch : action.patches) {
            patch.rename_files(map, rename);
        }
    }
    lintel::rename_files(map, rename);
    recent_.clear();
    settled_ = std::make_shared<Plan>(std::move(map));
}

bool Document::is_in_effect(std::optional<Revision> revision) const {
    return std::ranges::count(history().first(position_), revision, &Action::revision) > 0;
}

void Document::fold_last() {
    if (position_ < 2 || position_ != history_.size()) {
        return;
    }
    Action& kept = history_[position_ - 2];
    std::ranges::move(history_.back().patches, std::back_inserter(kept.patches));
    kept.revision = history_.back().revision;
    history_.resize(--position_);
}

void Document::go_to(std::size_t position) {
    cancel();
    if (position == position_ || position > history_.size()) {
        return;
    }
    const Revision wanted = position == 0 ? Revision{} : history_[position - 1].revision;
    const auto kept = std::ranges::find(recent_, wanted, &std::pair<Revision, PlanPtr>::first);
    PlanPtr plan = kept != recent_.end() ? kept->second : nullptr;
    remember_plan();
    if (plan) {
        settled_ = std::move(plan);
        position_ = position;
        return;
    }
    Map map = settled_->map();
    while (position_ > position) {
        const std::vector<Patch>& patches = history_[--position_].patches;
        for (const Patch& patch : std::views::reverse(patches)) {
            patch.apply(map, Direction::backward);
        }
    }
    while (position_ < position) {
        for (const Patch& patch : history_[position_++].patches) {
            patch.apply(map, Direction::forward);
        }
    }
    settled_ = std::make_shared<Plan>(std::move(map));
}

} // namespace lintel::edit
