// The base of tools that build something from one gesture. The map shows the result while the
// gesture lasts. Afterwards, a change to the tool's options builds the same thing again.
#pragma once

#include "document/edits/basics.hpp"
#include "tools/tool.hpp"

namespace lintel::edit {

struct Build {
    std::string name;
    Box reach; ///< It changes no sector that lies outside this.

    /// Returns the sectors to select. Another thread may run it, so it must own all that it uses.
    std::function<std::set<SectorId>(Map&)> run;
};

class BuildTool : public Tool {
public:
    using Tool::Tool;

protected:
    /// What the gesture and the options ask for, in the settled() map. It may throw a Refusal.
    [[nodiscard]] virtual Build build() = 0;

    /// The map without the preview.
    [[nodiscard]] const Plan& settled() const { return *context().document.settled(); }

    void show();
    bool finish();

    /// Whether the last action is this tool's, so that its options still change it.
    [[nodiscard]] bool can_revise() const { return built_ == context().document.revision(); }
    void forget() { built_.reset(); }

    // These options call `change`, and then show or build again.

    Option choice(std::string label, bool is_on, std::function<void()> change);

    /// An empty box gives nothing, and shows `hint`.
    Option number(std::string label, std::optional<double> value, std::string hint, Range range,
                  std::function<void(std::optional<double>)> change);

    void revise();

private:
    std::optional<Revision> built_;
    Selection before_;
};

/// Bounds the points, and a little more.
Box reach_of(std::span<const Vec2> points);

} // namespace lintel::edit
