// Previews, commits and revises what a tool builds.
#include "tools/build_tool.hpp"

#include "document/fields/codec.hpp"

namespace lintel::edit {

void BuildTool::show() {
    Document& document = context().document;
    Verdict verdict;
    try {
        Build wanted = build();
        verdict = document.preview(
            wanted.reach, context().selection,
            [run = std::move(wanted.run)](Map& map, const Selection&) { run(map); });
    } catch (const Refusal& refusal) {
        verdict = refusal.what();
    }
    if (!context().accept(verdict)) {
        document.cancel();
    }
}

bool BuildTool::finish() {
    Document& document = context().document;
    document.cancel();
    const Revision unchanged = document.revision();
    const Selection selection = context().selection;
    std::set<SectorId> made;
    try {
        const Build wanted = build();
        if (!context().apply(wanted.name, [&](Map& map) { made = wanted.run(map); })) {
            return false;
        }
    } catch (const Refusal& refusal) {
        return context().accept(refusal.what());
    }
    built_ = document.revision() == unchanged ? std::nullopt : std::optional(document.revision());
    before_ = selection;
    context().notice = {};
    context().select({.sectors = made});
    return true;
}

void BuildTool::revise() {
    Document& document = context().document;
    if (is_busy()) {
        return show();
    }
    if (!can_revise()) {
        return;
    }
    const std::size_t position = document.position();
    const Selection made = context().selection;
    document.go_to(position - 1);
    context().select(before_);
    if (!finish()) {
        document.go_to(position);
        context().select(made);
    }
}

Option BuildTool::choice(std::string label, bool is_on, std::function<void()> change) {
    const auto act = [this, change = std::move(change)] {
        change();
        revise();
    };
    return {std::move(label), act, is_on};
}

Option BuildTool::number(std::string label, std::optional<double> value, std::string hint,
                         Range range, std::function<void(std::optional<double>)> change) {
    const auto take = [this, value, range, change = std::move(change)](const std::string& text) {
        std::optional<double> typed = value;
        try {
            read_text(text, typed, range);
        } catch (const Refusal& refusal) {
            context().accept(refusal.what());
            return;
        }
        change(typed);
        revise();
    };
    return {.label = std::move(hint),
            .take = take,
            .width = 58,
            .caption = std::move(label),
            .value = value ? format_length(*value) : ""};
}

Box reach_of(std::span<const Vec2> points) {
    Box reach = empty_box;
    for (const Vec2 point : points) {
        reach = box_around(reach, box_around({point, point}, 1));
    }
    return reach;
}

} // namespace lintel::edit
