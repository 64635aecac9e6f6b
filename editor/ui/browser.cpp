// Draws the browser, and the grid of thumbnails that the Materials panel also has.
#include "ui/browser.hpp"

#include "app/resources.hpp"
#include "core/text.hpp"
#include "document/edits/basics.hpp"
#include "document/edits/replace.hpp"
#include "document/edits/wall_parts.hpp"

#include <imgui_stdlib.h>

namespace lintel::edit {
namespace {

// These cannot be the names of folders.
constexpr std::string_view recent_category = "/recent";
constexpr std::string_view used_category = "/used";

bool tile(Ui& ui, const CatalogEntry& entry, Browsing what, bool is_current, float side) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high{low.x + side, low.y + side};
    ImGui::PushID(&entry);
    const bool is_pressed =
        ImGui::InvisibleButton("tile", {side, side + ImGui::GetFontSize() + points(4)});
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high,
                       to_imgui(what == Browsing::things ? 0x39404dU : colors::background));
    const float inset = entry.thing ? points(6) : 0;
    if (SDL_Texture* const picture = what == Browsing::things
                                         ? ui.thumbnails.of_thing(entry)
                                         : ui.thumbnails.of_material(entry.name)) {
        list.AddImage(texture_id(picture), {low.x + inset, low.y + inset},
                      {high.x - inset, high.y - inset});
    } else if (what == Browsing::things) {
        ui.icon(entry.thing ? "thing" : "prefab",
                {low.x + side / 2 - points(16), low.y + side / 2 - points(16)}, points(32),
                faint_color);
    }
    if (is_current || ImGui::IsItemHovered()) {
        list.AddRect({low.x + 1, low.y + 1}, {high.x - 1, high.y - 1},
                     to_imgui(is_current ? colors::selected : colors::hovered), 0, 0, points(2));
    }
    list.AddText({low.x, high.y + points(1)}, to_imgui(is_current ? colors::selected : text_color),
                 shortened(entry.name, side).c_str());
    tooltip(entry.help.empty() ? entry.name : entry.name + '\n' + entry.help);
    return is_pressed;
}

} // namespace

const CatalogEntry* draw_tiles(Ui& ui, std::span<const CatalogEntry* const> entries, Browsing what,
                               const std::string& current) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns =
        std::max(static_cast<int>(room / (points(thumbnail_points) + gap) + 0.2F), 1);
    const float side = std::max(std::floor(room / static_cast<float>(columns) - gap), 1.0F);
    const CatalogEntry* chosen = nullptr;
    ImGuiListClipper clipper;
    clipper.Begin((count_of(entries) + columns - 1) / columns,
                  side + ImGui::GetFontSize() + points(4) + ImGui::GetStyle().ItemSpacing.y);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart * columns;
             i < std::min(clipper.DisplayEnd * columns, count_of(entries)); ++i) {
            if (i % columns != 0) {
                ImGui::SameLine();
            }
            chosen = tile(ui, *entries[slot(i)], what, entries[slot(i)]->name == current, side)
                         ? entries[slot(i)]
                         : chosen;
        }
    }
    return chosen;
}

void Browser::open(Ui& ui, BrowseRequest request) {
    category_ = request.what == request_.what ? category_ : "";
    if (std::string& wanted = ui.editor.layout.wanted_category; !wanted.empty()) {
        category_ = std::exchange(wanted, "");
    }
    request_ = std::move(request);
    const bool is_of_things = request_.what == Browsing::things;
    catalog_ = is_of_things ? ui.editor.library.things() : ui.editor.library.materials();
    if (request_.take) {
        std::erase_if(catalog_,
                      [&](const CatalogEntry& entry) { return is_of_things && !entry.thing; });
    }
    used_.clear();
    for (const auto& entry : names_in_use(ui.editor.context.plan().map(),
                                          is_of_things ? NameKind::thing : NameKind::material)) {
        used_.insert(entry.first);
    }
    category_ = category_.starts_with('/') ||
                        std::ranges::count(catalog_, category_, &CatalogEntry::category) > 0
                    ? category_
                    : "";
    search_.clear();
    ImGui::OpenPopup("browser");
}

const std::vector<std::string>& Browser::recent(const Ui& ui) const {
    const Preferences& preferences = ui.editor.context.preferences;
    return request_.what == Browsing::things ? preferences.recent_things
                                             : preferences.recent_materials;
}

/// A search looks in every category.
std::vector<const CatalogEntry*> Browser::shown(const Ui& ui) {
    std::vector<const CatalogEntry*> entries = search_catalog(catalog_, search_);
    if (request_.what == Browsing::materials && parse_color(search_)) {
        color_ = {lowercase(search_)};
        entries.push_back(&color_);
    }
    if (!search_.empty() || category_.empty()) {
        return entries;
    }
    const std::vector<std::string>& recents = recent(ui);
    std::erase_if(entries, [&](const CatalogEntry* entry) {
        if (category_ == recent_category) {
            return std::ranges::count(recents, entry->name) == 0;
        }
        return category_ == used_category
                   ? !used_.contains(entry->thing ? name_of(*entry->thing) : entry->name)
                   : entry->category != category_;
    });
    if (category_ == recent_category) {
        std::ranges::sort(entries, {}, [&](const CatalogEntry* entry) {
            return std::ranges::find(recents, entry->name);
        });
    }
    return entries;
}

void Browser::draw_categories(const Ui& ui) {
    const auto offer = [&](std::string_view label, std::string_view category) {
        if (row(shortened(std::string(label), ImGui::GetContentRegionAvail().x),
                search_.empty() && category_ == category, text_color,
                ImGuiSelectableFlags_DontClosePopups)) {
            category_ = category;
            search_.clear();
        }
    };
    offer("All", "");
    if (!recent(ui).empty()) {
        offer("Recent", recent_category);
    }
    offer("In use", used_category);
    ImGui::Separator();
    std::set<std::string_view> listed;
    for (const CatalogEntry& entry : catalog_) {
        if (listed.insert(entry.category).second) {
            ImGui::PushID(&entry);
            offer(entry.category, entry.category);
            ImGui::PopID();
        }
    }
}

void Browser::draw_paint_targets(const Ui& ui) {
    const EditorContext& context = ui.editor.context;
    ImGui::AlignTextToFramePadding();
    if (request_.take || request_.what == Browsing::things) {
        return text("Click one, or search and press Enter.", faint_color);
    }
    if (!context.surfaces.empty() ||
        (context.selection.sectors.empty() && context.selection.sides.empty())) {
        part_.reset();
        return text(context.surfaces.empty()
                        ? "Click one to paste it in 3D. Select something first to paint that."
                        : "Click one to paint the selection.",
                    faint_color);
    }
    using Target = std::pair<const char*, std::optional<Part>>;
    const bool has_sectors = !context.selection.sectors.empty();
    const std::vector<Target> targets = has_sectors
                                            ? std::vector<Target>{{"Floor", Part::floor},
                                                                  {"Ceiling", Part::ceiling},
                                                                  {"Walls", Part::middle},
                                                                  {"Nothing", {}}}
                                            : std::vector<Target>{{"Upper", Part::upper},
                                                                  {"Middle", Part::middle},
                                                                  {"Lower", Part::lower},
                                                                  {"Nothing", {}}};
    if (ImGui::IsWindowAppearing() &&
        (!part_ || std::ranges::count(targets, part_, &Target::second) == 0)) {
        part_ = has_sectors ? Part::floor : Part::middle;
    }
    text("Put it on", faint_color);
    for (const auto& [label, part] : targets) {
        ImGui::SameLine();
        part_ = button(label, part_ == part) ? part : part_;
    }
}

void Browser::choose(Ui& ui, const CatalogEntry& entry) const {
    ui.later([&editor = ui.editor, entry, request = request_, part = part_] {
        EditorContext& context = editor.context;
        if (request.take) {
            note_recent(request.what == Browsing::things ? context.preferences.recent_things
                                                         : context.preferences.recent_materials,
                        entry.name);
            return request.take(entry.name);
        }
        if (request.what == Browsing::things) {
            return choose_to_place(editor, entry);
        }
        editor.library.provide(entry.name);
        context.choose_material(entry.name);
        if (const std::set<SectorId> sectors = context.selection.sectors;
            part == Part::middle && !sectors.empty()) {
            context.apply("Set wall material to " + entry.name, [&](Map& map) {
                for (const SectorId id : sectors) {
                    sector_in(map, id).material = entry.name;
                }
                reveal_sector_material(map, sectors);
            });
            return;
        }
        const Surfaces targets =
            part ? surfaces_of(context.plan(), context.selection, *part) : context.surfaces;
        if (!targets.empty()) {
            context.paint(targets);
        }
    });
    ImGui::CloseCurrentPopup();
}

bool Browser::draw(Ui& ui) {
    if (std::optional<BrowseRequest> request = std::exchange(ui.browse_request, std::nullopt)) {
        open(ui, std::move(*request));
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!begin_centred_popup("browser", {std::min(points(1040), window.x - points(32)),
                                         std::min(points(760), window.y - points(48))})) {
        return false;
    }
    if (ImGui::IsWindowAppearing() || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() &&
                                       !ImGui::IsMouseReleased(ImGuiMouseButton_Left))) {
        focus_next_box();
    }
    ImGui::SetNextItemWidth(-1);
    const bool is_entered = ImGui::InputTextWithHint(
        "##search",
        request_.what == Browsing::things ? "Search actors, models, sprites and prefabs"
                                          : "Search materials, or type #rrggbb",
        &search_, ImGuiInputTextFlags_EnterReturnsTrue);
    const std::vector<const CatalogEntry*> entries = shown(ui);
    const float height = -ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("categories", {points(150), height});
    draw_categories(ui);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild(("tiles" + category_ + search_).c_str(), {0, height}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const bool has_best = !search_.empty() && !entries.empty();
    const CatalogEntry* chosen =
        draw_tiles(ui, entries, request_.what, has_best ? entries.front()->name : request_.current);
    if (entries.empty()) {
        text(search_.empty() ? "There are none yet." : "Nothing has that in its name.",
             faint_color);
    }
    ImGui::EndChild();

    if (button(request_.what == Browsing::things ? "Add a model..." : "Add textures...")) {
        ui.run_later(
            *command_with_id(request_.what == Browsing::things ? "add_a_model" : "add_textures"));
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine(0, points(24));
    draw_paint_targets(ui);
    chosen = is_entered && has_best ? entries.front() : chosen;
    if (chosen != nullptr) {
        choose(ui, *chosen);
    }
    ImGui::EndPopup();
    return true;
}

} // namespace lintel::edit
