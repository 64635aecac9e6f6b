// Draws the Checks, Layers, Groups and History panels.
#include "ui/panels.hpp"

#include "core/text.hpp"
#include "document/edits/groups.hpp"
#include "document/edits/layers.hpp"

namespace lintel::edit {
namespace {

void draw_finding(Ui& ui, const Finding& finding, bool is_current) {
    const bool is_error = finding.severity == Severity::error;
    const bool is_loud = is_error || (finding.severity == Severity::warning && !finding.is_seam);
    const Pixel loud_color = is_error ? error_color : warning_color;
    const float side = ImGui::GetFontSize();
    const std::string words = printable(finding.text);
    const ImVec2 corner = ImGui::GetCursorPos();
    const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false,
                                            ImGui::GetContentRegionAvail().x - side - points(6));
    ui.icon(is_loud ? std::array{"warning", "error"}.at(is_error ? 1 : 0) : "portal",
            ImGui::GetCursorScreenPos(), side, is_loud ? loud_color : disabled_color);
    ImGui::PushStyleColor(ImGuiCol_Header, to_imgui(colors::error, 48));
    if (ImGui::Selectable("##finding", is_error, 0, {0, size.y})) {
        ui.later([&editor = ui.editor, culprits = finding.culprits] { editor.reveal(culprits); });
    }
    ImGui::PopStyleColor();
    ImGui::SetCursorPos({corner.x + side + points(6), corner.y});
    wrapped(words, is_loud ? loud_color : faint_color);
    for (const Fix& fix : finding.fixes) {
        if (&fix != finding.fixes.data()) {
            flow(fix.label);
        }
        if (button(fix.label) && is_current) {
            ui.apply(fix.label, fix.edit);
        }
    }
    if (finding.is_skipped_edit && button("Review...")) {
        ui.editor.layout.shows_skips = true;
    }
    ImGui::Separator();
}

void rename_layer(EditorContext& context, const std::string& layer, const std::string& typed) {
    const std::string name = typed == main_layer_name ? "" : typed;
    std::set<SectorId> members;
    for (const MapSector& sector : context.plan().map().sectors) {
        if (sector.layer == layer) {
            members.insert(sector.id);
        }
    }
    if (context.apply("Rename a layer", [&](Map& map) { move_to_layer(map, members, name); })) {
        context.layers.active = name;
    }
}

void draw_layer(Ui& ui, const std::string& layer) {
    EditorContext& context = ui.editor.context;
    Layers& layers = context.layers;
    const std::string name = layer.empty() ? std::string(main_layer_name) : layer;
    bool is_shown = layers.shows(layer);
    ImGui::BeginDisabled(layer == layers.active || layers.is_isolated);
    if (ImGui::Checkbox("##shown", &is_shown) && layers.hidden.erase(layer) == 0) {
        layers.hidden.insert(layer);
        ui.later([&context] { context.select({}); });
    }
    ImGui::EndDisabled();
    tooltip("Shown");
    ImGui::SameLine();
    if (layer == layers.active) {
        ImGui::PushStyleColor(ImGuiCol_FrameBg, ImGui::GetColorU32(ImGuiCol_TabActive));
        ui.draft.box("##name", name, "", -1, [&context, layer](const std::string& typed) {
            rename_layer(context, layer, typed);
        });
        ImGui::PopStyleColor();
        tooltip("The active layer, which drawing goes on. Type to rename it.");
    } else if (row(name, false)) {
        ui.later([&layers, layer] { layers.active = layer; });
    }
}

void draw_storeys(Ui& ui) {
    EditorContext& context = ui.editor.context;
    Layers& layers = context.layers;
    const std::vector<ShownLevel> levels = layers.levels(context.plan());
    if (context.plan().map().slabs.empty() && !layers.level) {
        return;
    }
    ImGui::AlignTextToFramePadding();
    text("Storey", faint_color);
    tooltip(fmt::format("Shows one storey, by the height of its floor ({} and {})",
                        ui.editor.context.key(hotkey::storey_up),
                        ui.editor.context.key(hotkey::storey_down)));
    for (const ShownLevel level : levels) {
        flow(level_name(level));
        if (button(level_name(level), level == layers.level)) {
            layers.level = level;
        }
    }
}

} // namespace

void draw_checks(Ui& ui) {
    constexpr std::size_t most_listed = 200;
    const EditorContext& context = ui.editor.context;
    const std::vector<Finding>& findings = context.analysis->findings;
    if (context.plan().map().sectors.empty()) {
        return text("Nothing is drawn yet.", faint_color);
    }
    Layout& layout = ui.editor.layout;
    const auto is_meant = [](const Finding& finding) {
        return finding.is_seam && finding.severity == Severity::note;
    };
    const auto meant = std::ranges::count_if(findings, is_meant);
    if (const auto seams = std::ranges::count_if(findings, &Finding::is_seam) - meant; seams > 0) {
        ImGui::Checkbox(fmt::format("Show {}###seams", counted(slot(seams), "seam")).c_str(),
                        &layout.shows_seams);
    }
    std::size_t listed = 0;
    for (const Finding& finding : findings) {
        const bool is_shown =
            !finding.is_seam || (is_meant(finding) ? layout.shows_meant_seams : layout.shows_seams);
        if (is_shown && ++listed <= most_listed) {
            ImGui::PushID(static_cast<int>(listed));
            draw_finding(ui, finding, context.analysis->plan == context.document.settled());
            ImGui::PopID();
        }
    }
    for (const Message& warning : ui.editor.files.warnings()) {
        if (++listed <= most_listed) {
            wrapped(printable(
                        fmt::format("On opening{}: {}",
                                    warning.line > 0 ? fmt::format(", line {}", warning.line) : "",
                                    warning.text)),
                    faint_color);
        }
    }
    if (listed > most_listed) {
        text(fmt::format("And {} more.", listed - most_listed), faint_color);
    } else if (count_of(findings) == meant && listed == 0) {
        text("No faults.", faint_color);
    }
    if (meant > 0) {
        ImGui::Checkbox(fmt::format("Show {} that {} meant###meant", counted(slot(meant), "seam"),
                                    meant == 1 ? "looks" : "look")
                            .c_str(),
                        &layout.shows_meant_seams);
        tooltip("Those behind a door, between indoors and outdoors, or between rooms that share no "
                "material.");
    }
}

void draw_layers(Ui& ui) {
    EditorContext& context = ui.editor.context;
    std::set<std::string> layers = layers_of(context.plan().map());
    layers.insert({"", context.layers.active});
    if (button("New")) {
        context.layers.active = unused_layer_name(layers);
    }
    tooltip("A layer for rooms that overlap those here");
    ImGui::SameLine();
    if (button("Isolate", context.layers.is_isolated)) {
        context.layers.is_isolated = !context.layers.is_isolated;
    }
    tooltip(fmt::format("Show only the active layer ({})", ui.editor.context.key(hotkey::isolate)));
    ImGui::SameLine();
    ImGui::BeginDisabled(context.selection.sectors.empty());
    if (button("Move here")) {
        ui.apply("Move to a layer", [&context](Map& map) {
            move_to_layer(map, with_contents(context.plan(), context.selection.sectors),
                          context.layers.active);
        });
    }
    ImGui::EndDisabled();
    tooltip("Move the selected sectors to the active layer");
    draw_storeys(ui);
    for (const std::string& layer : layers) {
        ImGui::PushID(("layer " + layer).c_str());
        draw_layer(ui, layer);
        ImGui::PopID();
    }
}

void draw_groups(Ui& ui) {
    const Plan& plan = *ui.editor.context.document.settled();
    if (plan.map().editor_groups.empty()) {
        wrapped(fmt::format("Select sectors or things, and press {} to group them.",
                            ui.editor.context.key(hotkey::group)),
                faint_color);
    }
    for (const MapEditorGroup& group : plan.map().editor_groups) {
        const auto toggle = [&](const std::string& verb, bool MapEditorGroup::* flag) {
            ui.apply(fmt::format("{} {}", verb, group.name),
                     [name = group.name, flag, value = !(group.*flag)](Map& map) {
                         group_in(map, name).*flag = value;
                     });
        };
        ImGui::PushID(group.name.c_str());
        if (bool is_shown = !group.hidden; ImGui::Checkbox("##shown", &is_shown)) {
            toggle(is_shown ? "Show" : "Hide", &MapEditorGroup::hidden);
        }
        tooltip("Shown");
        ImGui::SameLine();
        if (ui.icon_button("lock", group.locked)) {
            toggle(group.locked ? "Unlock" : "Lock", &MapEditorGroup::locked);
        }
        tooltip(group.locked ? "Unlock it" : "Lock it");
        ImGui::SameLine();
        const bool is_free = !group.hidden && !group.locked;
        if (row(group.link.empty() ? group.name : group.name + " (linked)", false,
                is_free ? text_color : disabled_color) &&
            is_free) {
            ui.later([&editor = ui.editor, name = group.name] {
                editor.reveal(members_of(editor.context.plan(), name));
            });
        }
        ImGui::PopID();
    }
}

void draw_history(Ui& ui) {
    const Document& document = ui.editor.context.document;
    const auto position = static_cast<int>(document.position());
    ImGuiListClipper clipper;
    clipper.Begin(count_of(document.history()) + 1, ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (row(i == 0 ? "As it was opened" : document.history()[slot(i - 1)].name,
                    i == position, i > position ? disabled_color : text_color)) {
                ui.later([&editor = ui.editor, i] { editor.go_to(slot(i)); });
            }
            ImGui::PopID();
        }
    }
    int& followed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("followed"));
    if (std::exchange(followed, position) != position && !ImGui::IsWindowHovered()) {
        ImGui::SetScrollY(static_cast<float>(position + 2) * ImGui::GetTextLineHeightWithSpacing() -
                          ImGui::GetWindowHeight());
    }
}

} // namespace lintel::edit
