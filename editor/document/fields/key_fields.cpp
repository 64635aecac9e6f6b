// Chooses the widget for each type of member, and connects its cells to the codec.
#include "document/fields/key_fields.hpp"

#include "core/text.hpp"
#include "document/fields/codec.hpp"

#include <algorithm>
#include <fmt/ranges.h>

namespace lintel::edit {
namespace {

constexpr std::array<std::string_view, 3> optional_flag_names{"Automatic", "Yes", "No"};
constexpr std::array<std::optional<bool>, 3> optional_flags{std::nullopt, true, false};

/// Which of a key's values a cell has.
enum class CellPart : std::uint8_t { whole, x, y, z, points };

std::size_t index_among(std::span<const std::string_view> choices, std::string_view text) {
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end()) {
        throw Refusal(fmt::format("{} is not one of the choices.", quote(text)));
    }
    return slot(found - choices.begin());
}

/// Gives the text of a cell.
struct CellReader {
    const MapKey& key;
    CellPart part;

    template <class T>
    std::string operator()(T* member) const {
        return to_text(*member);
    }

    std::string operator()(std::optional<bool>* flag) const {
        const auto index = std::ranges::find(optional_flags, *flag) - optional_flags.begin();
        return std::string(optional_flag_names[slot(index)]);
    }

    std::string operator()(Vec2* pair) const {
        return to_text(part == CellPart::x ? pair->x : pair->y);
    }
    std::string operator()(std::optional<Vec2>* pair) const {
        return *pair ? (*this)(&**pair) : "";
    }

    std::string operator()(ChoiceMember member) const {
        return std::string(key.choices[member.get(member.address)]);
    }

    std::string operator()(PositionMember member) const {
        return part == CellPart::z ? to_text(*member.z) : (*this)(member.at);
    }

    std::string operator()(ShapeMember member) const {
        return part == CellPart::points ? to_text(*member.outline) : *member.name;
    }

    // These have no cell.
    std::string operator()(Wall* /*wall*/) const { return ""; }
    std::string operator()(TableMember /*member*/) const { return ""; }
    std::string operator()(std::monostate /*member*/) const { return ""; }
};

/// Stores what was typed into a cell, or throws a Refusal.
struct CellWriter {
    const MapKey& key;
    CellPart part;
    const Map& map;
    const std::string& text;
    const std::string& initial; ///< The cell's text for a new object.

    template <class T>
    void operator()(T* member) const {
        read_text(text, *member, key.range);
    }

    void operator()(std::vector<double>* numbers) const {
        read_text(text, *numbers, key.range);
        if (numbers->size() > key.most) {
            throw Refusal(fmt::format("It has up to {} numbers.", key.most));
        }
    }

    void operator()(SectorId* id) const { read_text(text, *id, id_range); }
    void operator()(std::optional<SectorId>* id) const { read_text(text, *id, id_range); }
    void operator()(std::optional<GroupId>* id) const { read_text(text, *id, id_range); }

    void operator()(std::optional<bool>* flag) const {
        *flag = optional_flags[index_among(optional_flag_names, text)];
    }

    void operator()(std::string* name) const {
        if (key.material_use) {
            *name = read_material(map, text, *key.material_use);
        } else {
            *name = key.form == KeyForm::plain ? text : typed_name();
        }
    }

    void operator()(Vec2* pair) const {
        read_text(text, part == CellPart::x ? pair->x : pair->y, key.range);
        if (key.form == KeyForm::texture_scale && !is_usable_scale(*pair)) {
            throw Refusal("A scale must not be nearer to 0 than 1/1024.");
        }
    }

    /// Emptying either cell removes the pair.
    void operator()(std::optional<Vec2>* pair) const {
        if (trimmed(text).empty()) {
            pair->reset();
        } else {
            require_number_for(text, pair->has_value());
            (*this)(&pair->emplace(pair->value_or(Vec2{})));
        }
    }

    void operator()(ChoiceMember member) const {
        member.set(member.address, index_among(key.choices, text));
    }

    void operator()(PositionMember member) const {
        part == CellPart::z ? (*this)(member.z) : (*this)(member.at);
    }

    void operator()(ShapeMember member) const {
        if (part == CellPart::points) {
            (*this)(member.outline);
        } else {
            *member.name = key.choices.empty()
                               ? typed_name()
                               : std::string(key.choices[index_among(key.choices, text)]);
        }
    }

    // These have no cell.
    void operator()(Wall* /*wall*/) const {}
    void operator()(TableMember /*member*/) const {}
    void operator()(std::monostate /*member*/) const {}

    [[nodiscard]] std::string typed_name() const {
        return trimmed(text).empty() ? initial : lowercase(trimmed(text));
    }
};

template <class... Members>
bool is_one_of(const KeyMember& member) {
    return (std::holds_alternative<Members>(member) || ...);
}

Cell make_cell(const FieldObjects& objects, const MapKey& key, CellPart part,
               const ImpliedNumber& implied = {}) {
    const auto read = [&](const void* object) {
        return std::visit(CellReader{key, part}, key.member_of(object));
    };
    Cell cell{read(objects.shown.front())};
    if (std::ranges::any_of(objects.shown,
                            [&](const void* object) { return read(object) != cell.text; })) {
        cell.text.reset();
    }
    cell.set = [key, part, implied, each = objects.each,
                initial = read(objects.schema->blank.get())](Map& map, const std::string& text) {
        each(map, [&](void* object) {
            const KeyMember member = key.member(object);
            if (implied && is_relative(text) && std::visit(CellReader{key, part}, member).empty()) {
                std::visit(CellWriter{key, part, map, to_text(tidy(implied(map, object))), initial},
                           member);
            }
            std::visit(CellWriter{key, part, map, text, initial}, member);
        });
    };
    return cell;
}

FieldKind kind_of(const MapKey& key, const KeyMember& member) {
    if (key.material_use) {
        return FieldKind::material;
    }
    if (!key.choices.empty() || is_one_of<std::optional<bool>*>(member)) {
        return FieldKind::choice;
    }
    if (is_one_of<bool*>(member)) {
        return FieldKind::flag;
    }
    if (is_one_of<Pixel*, std::optional<Pixel>*>(member)) {
        return FieldKind::color;
    }
    const bool is_text =
        is_one_of<std::string*, std::vector<std::string>*, std::vector<std::vector<std::string>>*,
                  std::vector<double>*, Outline*, Loop*, std::vector<Loop>*, std::vector<Wall>*,
                  Goal*, ShapeMember>(member);
    return is_text ? FieldKind::text : FieldKind::number;
}

NameList names_for_key(const MapKey& key) {
    constexpr std::array<std::pair<std::string_view, NameList>, 13> lists{
        {{"key", NameList::keys},
         {"tag", NameList::tags},
         {"fires", NameList::triggers},
         {"sound", NameList::sounds},
         {"mesh", NameList::meshes},
         {"sprite", NameList::sprites},
         {"capture", NameList::markers},
         {"view", NameList::markers},
         {"light_from", NameList::sectors},
         {"heights_from", NameList::sectors},
         {"drawn_as", NameList::sectors},
         {"drive", NameList::sectors},
         {"editor_group", NameList::groups}}};
    const auto found =
        std::ranges::find(lists, key.name, &std::pair<std::string_view, NameList>::first);
    return found == lists.end() ? NameList::none : found->second;
}

/// How to type a value whose form is not obvious.
std::string typing_help(const MapKey& key, const KeyMember& member) {
    if (is_one_of<Outline*>(member)) {
        return " Type pairs, as in: -32, 0; 32, 0; 0, 96";
    }
    if (is_one_of<std::vector<Loop>*>(member)) {
        return " Type vertex ids, as in: 5, 6, 7; 8, 9, 10";
    }
    if (is_one_of<std::vector<Wall>*>(member)) {
        return " Type pairs of vertex ids, as in: 5, 6; 7, 8";
    }
    if (is_one_of<std::vector<std::vector<std::string>>*>(member)) {
        return key.name == "frames" ? " Put commas between views, and semicolons between frames."
                                    : " Put semicolons between the keys, and commas between those "
                                      "of which any one will do.";
    }
    if (is_one_of<Goal*>(member)) {
        return fmt::format(" Type a number, or one of: {}.", fmt::join(goal_reference_names, ", "));
    }
    return is_one_of<std::vector<std::string>*, std::vector<double>*>(member)
               ? " Put commas between them."
               : "";
}

} // namespace

std::string plain_text(std::string_view markdown) {
    std::string text(markdown);
    std::erase(text, '`');
    return text;
}

std::vector<std::string> field_names(const Schema& schema, const MapKey& key) {
    const KeyMember member = key.member_of(schema.blank.get());
    const std::string name(key.name);
    if (is_one_of<std::monostate, TableMember, Wall*>(member)) {
        return {};
    }
    if (is_one_of<PositionMember, ShapeMember>(member)) {
        return {name, name + (is_one_of<PositionMember>(member) ? ".z" : ".points")};
    }
    return {name};
}

Field make_field(const FieldObjects& objects, const MapKey& key, std::string_view name) {
    const KeyMember member = key.member_of(objects.shown.front());
    Field field{.label = std::string(key.label),
                .key = objects.prefix + std::string(name),
                .kind = kind_of(key, member),
                .step = key.step,
                .hint = key.if_absent.empty() ? "None" : plain_text(key.if_absent),
                .help = plain_text(key.help) + typing_help(key, member),
                .names = names_for_key(key)};
    const auto found = objects.implied.find(name);
    const ImpliedNumber implied = found != objects.implied.end() ? found->second : nullptr;
    if (name.ends_with(".z")) {
        field.label = key.name == "vector" ? "Up" : "Height";
        field.cells = {make_cell(objects, key, CellPart::z, implied)};
    } else if (name.ends_with(".points")) {
        field.label = "Outline";
        field.kind = FieldKind::text;
        field.help = "Points that replace the named outline, to the right and up from the middle "
                     "of its base, as in: -32, 0; 32, 0; 0, 96";
        field.cells = {make_cell(objects, key, CellPart::points)};
    } else if (is_one_of<Vec2*, std::optional<Vec2>*, PositionMember>(member)) {
        field.cells = {make_cell(objects, key, CellPart::x), make_cell(objects, key, CellPart::y)};
    } else {
        const std::span<const std::string_view> choices =
            is_one_of<std::optional<bool>*>(member) ? optional_flag_names : key.choices;
        field.choices = {choices.begin(), choices.end()};
        field.cells = {make_cell(objects, key, CellPart::whole, implied)};
    }
    return field;
}

} // namespace lintel::edit
