// The material browser, and the panel round it.
#include "ui/panels.hpp"

#include "asset/builtin.hpp"
#include "core/text.hpp"
#include "document/edits/materials.hpp"
#include "document/fields/inspect.hpp"

#include <imgui_stdlib.h>

namespace lintel::edit {
namespace {

/// The materials that match the search, the map's own first.
std::vector<std::string> materials_like(const Map& map, const std::string& search) {
    std::vector<std::string> names;
    names.reserve(map.materials.size());
    for (const auto& entry : map.materials) {
        names.push_back(entry.first);
    }
    for (const std::string_view name : builtin_names()) {
        if (!map.materials.contains(std::string(name))) {
            names.emplace_back(name);
        }
    }
    names.emplace_back(sky_material);
    names.emplace_back(no_material);
    std::erase_if(names,
                  [&](const std::string& name) { return name.find(search) == std::string::npos; });
    if (parse_color(search)) {
        names.push_back(search);
    }
    return names;
}

bool tile(Ui& ui, const std::string& name, bool is_current, float side) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high{low.x + side, low.y + side};
    const bool is_pressed = ImGui::InvisibleButton(("##" + name).c_str(),
                                                   {side, side + ImGui::GetFontSize() + points(2)});
    if (!ImGui::IsItemVisible()) {
        return false;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (SDL_Texture* const picture = ui.thumbnails.of(name)) {
        list.AddImage(picture, low, high);
    } else {
        list.AddRectFilled(low, high, to_imgui(colors::background));
    }
    if (is_current || ImGui::IsItemHovered()) {
        list.AddRect({low.x + 1, low.y + 1}, {high.x - 1, high.y - 1},
                     to_imgui(is_current ? colors::selected : colors::hovered), 0, 0, points(2));
    }
    const ImVec4 clip{low.x, low.y, high.x, ImGui::GetItemRectMax().y};
    list.AddText(nullptr, 0, {low.x, high.y + points(1)},
                 to_imgui(is_current ? colors::selected : faint_color), name.c_str(), nullptr, 0,
                 &clip);
    tooltip(name);
    return is_pressed;
}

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

void choose_image(Editor& editor) {
    const auto take = [&editor](const std::filesystem::path& path) {
        if (const std::optional<AddedFile> file = editor.files.add_file(FileKind::image, path)) {
            add(editor.context, path.stem(), {.image = file->name});
        }
    };
    editor.files.path_request = {
        "Add an image", "Add", editor.files.folder(), {".png", ".jpg", ".jpeg", ".webp"}, take};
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
    if (button("Image...")) {
        ui.later([&ui] { choose_image(ui.editor); });
    }
    tooltip("A material from a PNG or a JPEG");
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

std::optional<std::string> browse_materials(Ui& ui, const std::string& current, float height) {
    ImGui::SetNextItemWidth(-1);
    const bool is_entered = ImGui::InputTextWithHint(
        "##search", "Search, or #rrggbb", &ui.material_search,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const std::vector<std::string> names =
        materials_like(ui.editor.context.plan().map(), lowercase(ui.material_search));
    std::optional<std::string> chosen;
    if (is_entered && !names.empty()) {
        chosen = std::ranges::min(names, {}, &std::string::size);
    }
    ImGui::BeginChild("tiles", {0, height}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const float columns = std::max(std::round(room / (points(thumbnail_points) + gap)), 1.0F);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i % static_cast<std::size_t>(columns) != 0) {
            ImGui::SameLine();
        }
        if (tile(ui, names[i], names[i] == current,
                 std::max(std::floor(room / columns - gap), 1.0F))) {
            chosen = names[i];
        }
    }
    if (names.empty()) {
        text("No material has that in its name.", faint_color);
    }
    ImGui::EndChild();
    return chosen;
}

void draw_materials(Ui& ui) {
    if (std::exchange(ui.editor.layout.wants_search, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    EditorContext& context = ui.editor.context;
    if (const std::optional<std::string> name =
            browse_materials(ui, context.material, -2 * ImGui::GetFrameHeightWithSpacing())) {
        ui.later([&context, name = *name] {
            context.material = name;
            if (!context.surfaces.empty()) {
                context.paint(context.surfaces);
            }
        });
    }
    draw_targets(ui);
    draw_management(ui);
}

} // namespace lintel::edit
