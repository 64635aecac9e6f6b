// The Materials panel: a small browser, and the map's own materials to change.
#include "ui/panels.hpp"

#include "asset/builtin.hpp"
#include "core/text.hpp"
#include "document/edits/materials.hpp"
#include "document/fields/inspect.hpp"

#include <imgui_stdlib.h>

namespace lintel::edit {
namespace {

/// Buttons that put the current material on what is selected.
void draw_targets(Ui& ui) {
    EditorContext& context = ui.editor.context;
    const auto offer = [&](std::string_view label, Part part) {
        ImGui::SameLine();
        if (button(label)) {
            ui.later([&context, part] {
                context.paint(surfaces_of(context.plan(), context.selection, part));
            });
        }
    };
    ImGui::AlignTextToFramePadding();
    if (!context.surfaces.empty()) {
        text("Click one to paint the selection.", faint_color);
    } else if (!context.selection.sectors.empty()) {
        text("Put it on", faint_color);
        offer("Floor", Part::floor);
        offer("Ceiling", Part::ceiling);
        offer("Walls", Part::middle);
    } else if (!context.selection.sides.empty()) {
        text("Put it on", faint_color);
        offer("Upper", Part::upper);
        offer("Middle", Part::middle);
        offer("Lower", Part::lower);
    } else {
        text("Select something to paint it.", faint_color);
    }
}

void add(EditorContext& context, const std::string& wanted_name, const MapMaterial& material) {
    std::string name;
    if (context.apply("Add a material",
                      [&](Map& map) { name = add_material(map, wanted_name, material); })) {
        context.material = name;
    }
}

void draw_own_material(Ui& ui, const std::string& name) {
    EditorContext& context = ui.editor.context;
    ImGui::AlignTextToFramePadding();
    text("Name", faint_color);
    ImGui::SameLine();
    ui.draft.box("##name", name, "", -1, [&context, name](const std::string& typed) {
        std::string given;
        if (context.apply("Rename a material",
                          [&](Map& map) { given = rename_material(map, name, typed); })) {
            context.material = given;
        }
    });
    draw_fields(ui, inspect_material(context.plan().map(), name));
    if (button("Delete")) {
        ui.apply("Delete a material", [name](Map& map) { remove_material(map, name); });
        ImGui::CloseCurrentPopup();
    }
}

void draw_management(Ui& ui) {
    EditorContext& context = ui.editor.context;
    const auto& own = context.plan().map().materials;
    const auto current = own.find(context.material);
    if (button("Variant")) {
        const MapMaterial like =
            current != own.end() ? current->second
                                 : MapMaterial{.base = context.material,
                                               .parameters = builtin_parameters(context.material)};
        ui.later([&context, like] { add(context, context.material, like); });
        ImGui::OpenPopup("material");
    }
    tooltip("A copy of this material, to tint, letter, scale, or give relief and shine");
    ImGui::SameLine();
    if (button("Add...")) {
        ui.run_later(*command_with_id("add_textures"));
    }
    tooltip("An image, a folder of them, or a WAD");
    ImGui::SameLine();
    if (button("Browse...")) {
        ui.run_later(*command_with_id("browse_materials"));
    }
    tooltip("The large browser, which also has the textures of WADs");
    if (current != own.end()) {
        ImGui::SameLine();
        if (button("Edit")) {
            ImGui::OpenPopup("material");
        }
        const ImVec2 window = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - points(12), points(96)},
                                ImGuiCond_Always, {1, 0});
        ImGui::SetNextWindowSizeConstraints({points(290), 0},
                                            {points(290), std::max(window.y - points(104), 1.0F)});
        if (ImGui::BeginPopup("material")) {
            draw_own_material(ui, current->first);
            ImGui::EndPopup();
        }
    }
}

} // namespace

void draw_materials(Ui& ui) {
    EditorContext& context = ui.editor.context;
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search", &ui.material_search,
                             ImGuiInputTextFlags_AutoSelectAll);
    if (ui.catalog_plan != context.document.settled()) {
        ui.catalog_plan = context.document.settled();
        ui.own_materials = material_catalog(ui.catalog_plan->map());
    }
    ImGui::BeginChild("tiles", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (const CatalogEntry* const entry =
            draw_tiles(ui, search_catalog(ui.own_materials, ui.material_search),
                       Browsing::materials, context.material)) {
        ui.later([&context, name = entry->name] {
            context.choose_material(name);
            if (!context.surfaces.empty()) {
                context.paint(context.surfaces);
            }
        });
    }
    ImGui::EndChild();
    draw_targets(ui);
    draw_management(ui);
}

} // namespace lintel::edit
