// Draws the sidebar: the selection's panels, and under them the map's lists, which fold away.
#include "ui/sidebar.hpp"

#include "document/fields/inspect.hpp"

namespace lintel::edit {
namespace {

/// True if its label was clicked.
bool tab(const Ui& ui, Panel panel, const std::string& title, FunctionRef<void()> draw,
         bool has_page = true, Pixel color = text_color) {
    const std::string label = fmt::format("{}###{}", title, number_of(panel));
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    const bool is_open =
        ImGui::BeginTabItem(label.c_str(), nullptr,
                            ui.editor.layout.wanted == panel ? ImGuiTabItemFlags_SetSelected : 0);
    ImGui::PopStyleColor();
    const bool is_clicked = ImGui::IsItemClicked();
    if (is_open && has_page) {
        ImGui::BeginChild("page");
        draw();
        ImGui::EndChild();
    }
    if (is_open) {
        ImGui::EndTabItem();
    }
    return is_clicked;
}

void tabs(const char* name, Rect place, FunctionRef<void()> draw) {
    begin_panel(name, place);
    if (ImGui::BeginTabBar("tabs")) {
        draw();
        ImGui::EndTabBar();
    }
    ImGui::End();
}

void draw_lists(Ui& ui, bool& is_open) {
    const Editor& editor = ui.editor;
    const bool has_sectors = !editor.context.plan().map().sectors.empty();
    const std::size_t errors = has_sectors ? editor.context.analysis->count(Severity::error) : 0;
    const auto is_counted = [&](const Finding& finding) {
        return has_sectors && finding.severity != Severity::note &&
               (editor.layout.shows_seams || !finding.is_seam);
    };
    const auto findings = std::ranges::count_if(editor.context.analysis->findings, is_counted) +
                          count_of(editor.files.warnings());

    bool is_clicked = tab(
        ui, Panel::checks, findings > 0 ? fmt::format("Checks ({})", findings) : "Checks",
        [&] { draw_checks(ui); }, is_open, errors > 0 ? error_color : text_color);
    is_clicked = tab(ui, Panel::layers, "Layers", [&] { draw_layers(ui); }, is_open) || is_clicked;
    is_clicked = tab(ui, Panel::groups, "Groups", [&] { draw_groups(ui); }, is_open) || is_clicked;
    is_clicked =
        tab(ui, Panel::history, "History", [&] { draw_history(ui); }, is_open) || is_clicked;
    const bool is_toggled =
        ImGui::TabItemButton(is_open ? "▾###fold" : "▴###fold",
                             ImGuiTabItemFlags_Trailing | ImGuiTabItemFlags_NoTooltip);
    tooltip(is_open ? "Fold these lists away" : "Show these lists");
    is_open = is_toggled ? !is_open : is_open || is_clicked;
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
        wrapped("Select something to see its properties. With several selected, a change goes to "
                "them all.",
                faint_color);
    }
    draw_fields(ui, groups_);
}

void Sidebar::draw(Ui& ui, Rect place) {
    PanelSizes& sizes = ui.editor.context.preferences.panels;
    std::optional<Panel>& wanted = ui.editor.layout.wanted;
    sizes.has_lists = sizes.has_lists || wanted >= Panel::checks;
    const double scale = ui.editor.context.camera.pen;
    const double folded = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
    const int lower = static_cast<int>(
        sizes.has_lists ? std::max(std::min(sizes.lists * scale, place.height * 0.7), folded)
                        : folded);
    const int upper = place.height - lower;
    if (const double moved =
            sizes.has_lists ? splitter("split", {place.x, place.y + upper, place.width, 0}) : 0;
        moved != 0) {
        sizes.lists = std::max((lower - moved) / scale, 80.0);
    }
    tabs("details", {place.x, place.y, place.width, upper}, [&] {
        tab(ui, Panel::inspector, "Inspector", [&] { draw_inspector(ui); });
        tab(ui, Panel::materials, "Materials", [&] { draw_materials(ui); });
        tab(ui, Panel::map, "Map",
            [&] { draw_fields(ui, inspect_map(ui.editor.context.plan().map())); });
    });
    tabs("lists", {place.x, place.y + upper, place.width, lower},
         [&] { draw_lists(ui, sizes.has_lists); });

    // The tab that has the field comes to the front a frame after it is asked for.
    if (!wanted) {
        ui.wanted_field.clear();
    }
    wanted.reset();
}

} // namespace lintel::edit
