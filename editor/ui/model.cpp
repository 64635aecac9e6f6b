// The panel of a model that is being edited, and the dialog of skipped edits.
#include "commands/command.hpp"
#include "core/text.hpp"
#include "document/edits/mesh.hpp"
#include "document/fields/codec.hpp"
#include "ui/panels.hpp"
#include "views/painter.hpp"

namespace lintel::edit {
namespace {

/// A button for the command that has this hotkey.
void command_button(Ui& ui, std::string_view label, Hotkey key, bool starts_line = false) {
    const Command* const command = command_with_id(key.id);
    if (!starts_line) {
        flow(label);
    }
    if (button(label, command != nullptr && command->is_ticked(ui.editor)) && command != nullptr) {
        ui.later([&ui, command] { run(*command, ui.editor); });
    }
    tooltip(ui.editor.context.key(key));
}

/// Model editing may end before a deferred step or typed text takes effect.
Draft::Take with_model(Editor& editor,
                       std::function<void(ModelEditor&, const std::string&)> operation) {
    return [&editor, operation = std::move(operation)](const std::string& typed) {
        if (ModelEditor* const model = editor.scene.model()) {
            operation(*model, typed);
        }
    };
}

void later_with_model(Ui& ui, std::function<void(ModelEditor&, const std::string&)> operation,
                      const std::string& name) {
    ui.later([take = with_model(ui.editor, std::move(operation)), name] { take(name); });
}

void draw_model_materials(Ui& ui, const ModelEditor& model) {
    text("Materials", colors::hovered);
    for (const std::string& name :
         std::vector(model.material_names().begin(), model.material_names().end())) {
        ImGui::PushID(name.c_str());
        if (button("Select")) {
            later_with_model(ui, &ModelEditor::choose_material, name);
        }
        ImGui::SameLine();
        if (button("Assign")) {
            later_with_model(ui, &ModelEditor::assign, name);
        }
        tooltip("To the selected triangles");
        ImGui::SameLine();
        ui.draft.box("##name", name, "", -1,
                     with_model(ui.editor, [name](ModelEditor& own, const std::string& typed) {
                         own.rename_material(name, typed);
                     }));
        tooltip("Type to rename it");
        ImGui::PopID();
    }
    ui.draft.box("##stock", "", "Assign a built-in, or #rrggbb", -1,
                 with_model(ui.editor, &ModelEditor::assign));
}

struct SkipRow {
    Ui& ui;
    const std::string& model;
    const ModelOrigin& origin;
    const Skip& skip;

    void apply_mesh_edits(const std::string& name,
                          std::function<std::optional<MeshAction>(const ModelOrigin&)> make) const {
        ui.later([&editor = ui.editor, of = model, position = skip.action, name,
                  make = std::move(make)] { editor.repair_skip(of, position, name, make); });
    }

    void apply_mesh_edits(const MeshAction& action) const {
        apply_mesh_edits("Retarget an edit", [action](const ModelOrigin&) { return action; });
    }

    void offer_geometry() const {
        const MeshAction& action = *origin.edits[skip.action];
        const ModelEditor* const edited = ui.editor.scene.model();
        const bool has_choice = edited != nullptr && edited->file() == origin.edits_file &&
                                !edited->choice().items.empty();
        ImGui::BeginDisabled(!has_choice);
        flow("Use the selection");
        if (button("Use the selection") && has_choice) {
            apply_mesh_edits("Retarget an edit", [choice = edited->choice(),
                                                  position = skip.action](const ModelOrigin& now) {
                return retargeted(*now.edits[position], mesh_before(now, position), choice);
            });
        }
        ImGui::EndDisabled();
        if ((!skip.found.vertices.empty() || !skip.found.triangles.empty()) &&
            action.operation != MeshOperation::add_triangle) {
            flow("Keep to what is left");
            if (button("Keep to what is left")) {
                MeshAction narrowed = action;
                narrowed.target = {skip.found.vertices, skip.found.triangles, "", "",
                                   action.target.within};
                apply_mesh_edits(narrowed);
            }
        }
    }

    void draw() const {
        const MeshAction& action = *origin.edits[skip.action];
        wrapped(
            printable(fmt::format("{}. {}: {}", skip.action + 1, describe(action), skip.cause)));
        if (button("Remove")) {
            apply_mesh_edits("Remove an edit", [](const ModelOrigin&) { return std::nullopt; });
        }
        for (const std::string& name : skip.choices) {
            const std::string label = "Use " + printable(name);
            flow(label);
            if (button(label)) {
                apply_mesh_edits(with_name(action, skip, name));
            }
        }
        if (skip.choices.empty() && skip.lack == Skip::Lack::target) {
            offer_geometry();
        } else if (skip.choices.empty() && skip.lack == Skip::Lack::to) {
            ImGui::SameLine();
            ui.draft.box(
                "##name", "", "Another name", points(160),
                [&editor = ui.editor, of = model, action, own = skip](const std::string& typed) {
                    if (!trimmed(typed).empty()) {
                        editor.repair_skip(of, own.action, "Retarget an edit",
                                           [&](const ModelOrigin&) {
                                               return with_name(action, own, trimmed(typed));
                                           });
                    }
                });
        }
    }
};

void draw_skips_of(Ui& ui, const std::string& name, const ModelOrigin& origin) {
    ImGui::PushID(name.c_str());
    ImGui::AlignTextToFramePadding();
    text(printable(name), colors::hovered);
    const std::vector<MapThing>& things = ui.editor.context.plan().map().things;
    if (const std::size_t index =
            slot(std::ranges::find(things, name, &MapThing::mesh) - things.begin());
        index < things.size()) {
        ImGui::SameLine();
        if (button("Edit it")) {
            ui.later([&editor = ui.editor, index] {
                editor.edit_model({&thing_kind(), index});
                editor.scene.frame_selection();
            });
        }
    }
    for (const Skip& skip : origin.skips) {
        ImGui::PushID(static_cast<int>(skip.action));
        ImGui::Separator();
        SkipRow{ui, name, origin, skip}.draw();
        ImGui::PopID();
    }
    ImGui::PopID();
}

} // namespace

void draw_model(Ui& ui, ModelEditor& model) {
    command_button(ui, "Vertices", hotkey::model_vertices, true);
    command_button(ui, "Triangles", hotkey::model_triangles);
    command_button(ui, "Meshes", hotkey::model_meshes);
    command_button(ui, "Done", hotkey::edit_model);
    text(model.choice_in_words() + " selected", faint_color);
    command_button(ui, "Add vertex", hotkey::add_vertex, true);
    command_button(ui, "Add triangle", hotkey::add_triangle);
    command_button(ui, "Flip", hotkey::flip);
    command_button(ui, "Delete", hotkey::remove);
    ImGui::Separator();
    text("Meshes", colors::hovered);
    for (const std::string& name : model.mesh_names()) {
        ImGui::PushID(&name);
        if (row(name, false)) {
            later_with_model(
                ui,
                [adds = ImGui::GetIO().KeyShift](ModelEditor& own, const std::string& mesh) {
                    own.choose_mesh(mesh, adds);
                },
                name);
        }
        ImGui::PopID();
    }
    command_button(ui, "Merge", hotkey::merge, true);
    ImGui::SameLine();
    ui.draft.box("##split", "", "Split off, by this name", -1,
                 with_model(ui.editor, &ModelEditor::split));
    ImGui::Separator();
    draw_model_materials(ui, model);
}

void draw_skips(Ui& ui) {
    ImGui::SetNextWindowPos({points(16), static_cast<float>(ui.bars_height) + points(16)},
                            ImGuiCond_Appearing);
    ImGui::SetNextWindowSizeConstraints({points(400), 0},
                                        {points(400), ImGui::GetIO().DisplaySize.y * 0.6F});
    begin_floating("Skipped edits", ui.editor.layout.shows_skips,
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    const std::shared_ptr<const Materials> materials = ui.editor.context.analysis->materials;
    const bool has_any = std::ranges::any_of(
        materials->origins, [](const auto& entry) { return !entry.second->skips.empty(); });
    wrapped(has_any ? "These are kept, but no longer find what they were made for. Edit the model "
                      "and select a new target, or choose a name."
                    : "Every edit has found its target.",
            faint_color);
    for (const auto& [name, origin] : materials->origins) {
        if (!origin->skips.empty()) {
            draw_skips_of(ui, name, *origin);
        }
    }
    ImGui::End();
}

} // namespace lintel::edit
