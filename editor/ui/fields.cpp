// Draws the inspector's fields as rows of widgets, and turns each change into an undoable action.
#include "ui/panels.hpp"

#include "app/name_lists.hpp"
#include "app/resources.hpp"
#include "core/text.hpp"
#include "document/fields/codec.hpp"

namespace lintel::edit {
namespace {

class CellView {
public:
    CellView(Ui& ui, const Field& field, std::size_t index)
        : ui_(ui), field_(field), cell_(field.cells[index]), index_(index) {}

    void draw(float width) const {
        const float square = ImGui::GetFrameHeight();
        const float beside = square + points(2);
        if (field_.kind == FieldKind::flag) {
            flag();
        } else if (field_.kind == FieldKind::button) {
            if (button(shown(), false, width)) {
                ui_.apply(shown(), [set = cell_.set](Map& map) { set(map, ""); });
            }
        } else if (field_.kind == FieldKind::fraction) {
            slider(width);
        } else if (field_.kind == FieldKind::choice) {
            choice(width);
        } else if (field_.kind == FieldKind::material) {
            box(width - beside);
            material(square);
        } else if (field_.kind == FieldKind::color) {
            box(width - beside);
            color();
        } else if (field_.names != NameList::none) {
            box(width - (field_.aims ? 2 : 1) * beside);
            names();
        } else if (field_.step > 0 && field_.cells.size() == 1) {
            box(width - 2 * beside);
            step("-", square);
            step("+", square);
        } else {
            box(width);
        }
    }

private:
    [[nodiscard]] std::string shown() const { return cell_.text.value_or(""); }

    [[nodiscard]] Draft::Take setter() const { return setter_for(ui_, field_, index_); }

    void names() const {
        ImGui::SameLine(0, points(2));
        draw_name_list(
            ui_, [&] { return names_for(field_.names, ui_.editor); }, setter(),
            field_.names == NameList::sounds);
        if (const std::optional<std::size_t> trigger = field_.aims) {
            ImGui::SameLine(0, points(2));
            if (ui_.icon_button("target", ui_.editor.is_using(make_target_tool) &&
                                              ui_.editor.context.aimed_trigger == *trigger)) {
                ui_.later(
                    [&editor = ui_.editor, position = *trigger] { editor.pick_target(position); });
            }
            tooltip("Pick it by clicking it on the plan");
        }
    }

    void box(float width) const {
        if (index_ == 0 && ui_.wanted_field == field_.key) {
            focus_next_box();
            ImGui::SetScrollHereY();
        }
        ui_.draft.box("##text", cell_.text, cell_.text ? field_.hint : "Mixed", width, setter());
    }

    void step(std::string_view sign, float width) const {
        ImGui::SameLine(0, points(2));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
        if (button(sign, false, width)) {
            setter()(fmt::format("{0}{0}{1}", sign, ImGui::GetIO().KeyShift ? 1 : field_.step));
        }
        ImGui::PopStyleVar();
    }

    /// The slider applies its value as it is dragged, and the drag is one undo step.
    void slider(float width) const {
        float fraction = std::strtof(shown().c_str(), nullptr);
        ImGui::SetNextItemWidth(width);
        if (ImGui::SliderFloat("##share", &fraction, 0, 1, "%.2f", ImGuiSliderFlags_NoInput)) {
            ui_.later([&context = ui_.editor.context, name = "Set " + field_.title(),
                       set = cell_.set, value = fmt::format("{:.2f}", fraction)] {
                context.apply_again(name, {}, [&](Map& map) { set(map, value); });
            });
        }
    }

    void flag() const {
        // Two bits, of which a mixed cell has one.
        int bits = cell_.text ? 3 * int{shown() == "true"} : 1;
        if (ImGui::CheckboxFlags("##flag", &bits, 3)) {
            setter()(bits != 0 ? "true" : "false");
        }
    }

    void choice(float width) const {
        ImGui::SetNextItemWidth(width);
        if (ImGui::BeginCombo("##choice", cell_.text.value_or("Mixed").c_str())) {
            for (const std::string& name : field_.choices) {
                if (row(name, name == cell_.text)) {
                    setter()(name);
                }
            }
            ImGui::EndCombo();
        }
    }

    void material(float side) const {
        ImGui::SameLine(0, points(2));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
        if (button("…", false, side)) {
            ui_.browse_request = {Browsing::materials, shown(), setter()};
        }
        ImGui::PopStyleVar();
        if (SDL_Texture* const picture =
                ImGui::IsItemVisible() ? ui_.thumbnails.of_material(shown()) : nullptr) {
            ImGui::GetWindowDrawList()->AddImage(texture_id(picture), ImGui::GetItemRectMin(),
                                                 ImGui::GetItemRectMax());
        }
        tooltip("Browse materials");
    }

    /// The colour takes effect when the mouse lets go, so that a drag is one action.
    void color() const {
        ImGui::SameLine(0, points(2));
        const Pixel now = parse_color(shown()).value_or(0xffffff);
        if (ImGui::ColorButton("##swatch", ImGui::ColorConvertU32ToFloat4(to_imgui(now)),
                               ImGuiColorEditFlags_NoTooltip)) {
            ui_.picked_color = ImGui::ColorConvertU32ToFloat4(to_imgui(now));
            ImGui::OpenPopup("picker");
        }
        if (ImGui::BeginPopup("picker")) {
            ImGui::ColorPicker3("##picker", &ui_.picked_color.x,
                                ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview);
            if (ImGui::IsItemDeactivated()) {
                const ImU32 picked = ImGui::ColorConvertFloat4ToU32(ui_.picked_color);
                setter()(format_color(rgb(blue_of(picked), green_of(picked), red_of(picked))));
            }
            ImGui::EndPopup();
        }
    }

    Ui& ui_;
    const Field& field_;
    const Cell& cell_;
    std::size_t index_;
};

void draw_field(Ui& ui, const Field& field) {
    ImGui::PushID(field.key.c_str());
    ImGui::AlignTextToFramePadding();
    const float column =
        std::round(std::clamp(ImGui::GetWindowWidth() * 0.38F, points(72), points(150)));
    text(shortened(field.label, column - points(4)), faint_color);
    tooltip(fmt::format("{}\nIn the file: {}", field.help.empty() ? field.label : field.help,
                        field.key));
    ImGui::SameLine(column);
    const float gap = points(2);
    const float width =
        (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(field.cells.size()) - gap;
    for (int i = 0; i < count_of(field.cells); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(i);
        CellView(ui, field, slot(i)).draw(width);
        ImGui::PopID();
    }
    ImGui::PopID();
}

} // namespace

Draft::Take setter_for(Ui& ui, const Field& field, std::size_t cell) {
    return [&ui, field, cell](const std::string& value) {
        if (field.kind == FieldKind::material) {
            ui.later([&library = ui.editor.library, name = lowercase(trimmed(value))] {
                library.provide(name);
            });
        }
        ui.apply(field.name_of_change(cell, value),
                 [set = field.cells[cell].set, value](Map& map) { set(map, value); });
    };
}

void draw_name_list(Ui& ui, FunctionRef<std::vector<std::string>()> names, const Draft::Take& take,
                    bool offers_sound_files) {
    if (ui.icon_button("list")) {
        ui.listed_names = names();
        ImGui::OpenPopup("names");
    }
    tooltip("Choose from a list");
    ImGui::SetNextWindowSizeConstraints({points(200), 0}, {points(400), points(320)});
    if (!ImGui::BeginPopup("names")) {
        return;
    }
    for (const std::string& name : ui.listed_names) {
        if (row(name, false)) {
            take(name);
        }
    }
    if (ui.listed_names.empty()) {
        text("There are none yet.", faint_color);
    }
    if (offers_sound_files && row("From a file...", false, colors::vertex)) {
        ui.later([&editor = ui.editor, take] { choose_sound(editor, take); });
    }
    ImGui::EndPopup();
}

void draw_fields(Ui& ui, std::span<const FieldGroup> groups) {
    for (const FieldGroup& group : groups) {
        // Named by its first key, so that it stays open or shut from one selection to the next.
        const std::string id = group.fields.empty() ? "" : group.fields.front().key;
        const std::string label = fmt::format("{}###{}", group.title, id);
        if (!ui.wanted_field.empty() &&
            std::ranges::count(group.fields, ui.wanted_field, &Field::key) > 0) {
            ImGui::SetNextItemOpen(true);
        }
        if (group.title.empty() ||
            ImGui::CollapsingHeader(label.c_str(),
                                    group.is_minor ? 0 : ImGuiTreeNodeFlags_DefaultOpen)) {
            ImGui::PushID(id.c_str());
            for (const Field& field : group.fields) {
                draw_field(ui, field);
            }
            ImGui::PopID();
        }
    }
}

} // namespace lintel::edit
