// Draws the inspector's fields as rows of widgets, and turns each change into an undoable action.
#include "ui/panels.hpp"

#include "core/text.hpp"

namespace lintel::edit {
namespace {

class CellView {
public:
    CellView(Ui& ui, const Field& field, const Cell& cell) : ui_(ui), field_(field), cell_(cell) {}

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

    /// The returned callback may outlive the field.
    [[nodiscard]] Draft::Take setter() const {
        return [&ui = ui_, name = "Set " + field_.key, set = cell_.set](const std::string& value) {
            ui.apply(fmt::format("{} to {}", name, value.empty() ? "nothing" : value),
                     [=](Map& map) { set(map, value); });
        };
    }

    void box(float width) const {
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
            ui_.later([&context = ui_.editor.context, name = "Set " + field_.key, set = cell_.set,
                       value = fmt::format("{:.2f}", fraction)] {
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
            ui_.material_search.clear();
            ImGui::OpenPopup("browser");
        }
        ImGui::PopStyleVar();
        if (SDL_Texture* const picture =
                ImGui::IsItemVisible() ? ui_.thumbnails.of(shown()) : nullptr) {
            ImGui::GetWindowDrawList()->AddImage(picture, ImGui::GetItemRectMin(),
                                                 ImGui::GetItemRectMax());
        }
        tooltip("Browse materials");
        ImGui::SetNextWindowSize({points(5 * thumbnail_points + 50), 0});
        if (ImGui::BeginPopup("browser")) {
            if (ImGui::IsWindowAppearing()) {
                ImGui::SetKeyboardFocusHere();
            }
            if (const std::optional<std::string> name =
                    browse_materials(ui_, shown(), points(400))) {
                setter()(*name);
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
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
};

void draw_field(Ui& ui, const Field& field) {
    ImGui::PushID(field.key.c_str());
    ImGui::AlignTextToFramePadding();
    text(field.label, faint_color);
    tooltip(field.help.empty() ? field.key : fmt::format("{}\n{}", field.key, field.help));
    ImGui::SameLine(points(96));
    const float gap = points(2);
    const float width =
        (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(field.cells.size()) - gap;
    for (int i = 0; i < count_of(field.cells); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(i);
        CellView(ui, field, field.cells[slot(i)]).draw(width);
        ImGui::PopID();
    }
    ImGui::PopID();
}

} // namespace

void draw_fields(Ui& ui, std::span<const FieldGroup> groups) {
    for (const FieldGroup& group : groups) {
        // Named by its first key, so that it stays open or shut from one selection to the next.
        const std::string id = group.fields.empty() ? "" : group.fields.front().key;
        const std::string label = fmt::format("{}###{}", group.title, id);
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
