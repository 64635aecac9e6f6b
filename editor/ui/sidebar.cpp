// Draws the sidebar: the selection's panels above, and the map's lists below.
#include "ui/sidebar.hpp"

#include "document/fields/inspect.hpp"

namespace lintel::edit {
namespace {

void tab(const Ui& ui, Panel panel, const std::string& title, FunctionRef<void()> draw) {
    const std::string label = fmt::format("{}###{}", title, number_of(panel));
    if (ImGui::BeginTabItem(label.c_str(), nullptr,
                            ui.editor.layout.wanted == panel ? ImGuiTabItemFlags_SetSelected : 0)) {
        ImGui::BeginChild("page");
        draw();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
}

void tabs(const char* name, Rect place, FunctionRef<void()> draw) {
    begin_panel(name, place);
    if (ImGui::BeginTabBar("tabs")) {
        draw();
        ImGui::EndTabBar();
    }
    ImGui::End();
}

} // namespace

void Sidebar::draw_inspector(Ui& ui) {
    if (ModelEditor* const model = ui.editor.scene.model()) {
        return draw_model(ui, *model);
    }
    const EditorContext& context = ui.editor.context;
    const std::shared_ptr<const Definitions>& definitions =
        context.analysis->materials->definitions;
    if (plan_ != context.document.settled() || selection_ != context.selection ||
        definitions_ != definitions) {
        if (selection_ != context.selection) {
            ImGui::SetScrollY(0);
        }
        plan_ = context.document.settled();
        selection_ = context.selection;
        definitions_ = definitions;
        groups_ = inspect(*plan_, pruned(*plan_, selection_), *definitions);
    }
    if (groups_.empty()) {
        wrapped(
            "Select something to see its keys. With several selected, a change goes to them all.",
            faint_color);
    }
    draw_fields(ui, groups_);
}

void Sidebar::draw(Ui& ui, Rect place) {
    const EditorContext& context = ui.editor.context;
    const auto upper = static_cast<int>(place.height * upper_fraction_);
    upper_fraction_ =
        std::clamp(upper_fraction_ +
                       splitter("split", {place.x, place.y + upper, place.width, 0}) / place.height,
                   0.1, 0.9);
    tabs("details", {place.x, place.y, place.width, upper}, [&] {
        tab(ui, Panel::inspector, "Inspector", [&] { draw_inspector(ui); });
        tab(ui, Panel::materials, "Materials", [&] { draw_materials(ui); });
        tab(ui, Panel::map, "Map", [&] { draw_fields(ui, inspect_map(context.plan().map())); });
    });
    const auto is_listed = [&](const Finding& finding) {
        return !context.plan().map().sectors.empty() &&
               (ui.editor.layout.shows_seams || !finding.is_seam);
    };
    const auto findings = std::ranges::count_if(context.analysis->findings, is_listed) +
                          count_of(ui.editor.files.warnings());
    tabs("lists", {place.x, place.y + upper, place.width, place.height - upper}, [&] {
        tab(ui, Panel::checks, findings > 0 ? fmt::format("Checks ({})", findings) : "Checks",
            [&] { draw_checks(ui); });
        tab(ui, Panel::layers, "Layers", [&] { draw_layers(ui); });
        tab(ui, Panel::history, "History", [&] { draw_history(ui); });
    });
    ui.editor.layout.wanted.reset();
}

} // namespace lintel::edit
