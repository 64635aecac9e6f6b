// Offers the fields that a kind of actor declares. A value that is the kind's default is not
// stored.
#include "document/fields/inspect_actors.hpp"

#include "core/data_text.hpp"
#include "document/fields/codec.hpp"
#include "script/lua_script.hpp"

namespace lintel::edit {
namespace {

const Data& value_of_field(const MapThing& thing, const KindField& field) {
    const auto own = thing.fields.find(field.name);
    return own != thing.fields.end() ? own->second : field.initial;
}

std::string text_of_field(const Data& value) {
    if (value.type == Data::Type::flag) {
        return to_text(value.is_true());
    }
    return value.is_number() ? to_text(value.number) : value.text;
}

Data read_declared(const std::string& text, const KindField& field, const Data& old) {
    if (field.initial.type == Data::Type::text) {
        return text;
    }
    if (trimmed(text).empty()) {
        return field.initial;
    }
    if (bool flag = false; field.initial.type == Data::Type::flag) {
        read_text(text, flag, {});
        return flag;
    }
    double number = old.number;
    read_text(text, number, field.range);
    return tidy_number(number);
}

FieldKind widget_for(const KindField& field) {
    if (field.initial.type == Data::Type::text) {
        return field.choices.empty() ? FieldKind::text : FieldKind::choice;
    }
    return field.initial.is_number() ? FieldKind::number : FieldKind::flag;
}

Field declared_field(const Map& map, const std::vector<std::size_t>& indices,
                     const KindField& field) {
    const auto text_at = [&](std::size_t index) {
        return text_of_field(value_of_field(map.things[index], field));
    };
    const std::string first = text_at(indices.front());
    const auto set = [field, indices](Map& edited, const std::string& text) {
        for (const std::size_t index : indices) {
            if (index >= edited.things.size()) {
                continue;
            }
            MapThing& thing = edited.things[index];
            const Data value = read_declared(text, field, value_of_field(thing, field));
            if (const std::string complaint = field.complaint_about(value); !complaint.empty()) {
                throw Refusal(fmt::format("It {}.", complaint));
            }
            thing.fields[field.name] = value;
            if (text_of_field(value) == text_of_field(field.initial)) {
                thing.fields.erase(field.name);
            }
        }
    };
    std::string label = field.name;
    std::ranges::replace(label, '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    const bool is_shared = std::ranges::count(indices, first, text_at) == std::ssize(indices);
    return {.label = label,
            .key = "thing.fields." + field.name,
            .kind = widget_for(field),
            .cells = {{is_shared ? std::optional(first) : std::nullopt, set}},
            .choices = field.choices,
            .help = field.help};
}

} // namespace

const Definitions& standard_definitions() {
    static const std::shared_ptr<const Definitions> standard = [] {
        std::vector<Message> messages;
        FileSet files;
        return read_definitions({}, {}, Report(messages, ""), files);
    }();
    return *standard;
}

std::vector<Field> declared_fields(const Map& map, const std::vector<std::size_t>& indices,
                                   const Definitions& definitions) {
    const auto kind_at = [&](std::size_t index) { return definitions.kind_of(map.things[index]); };
    const ActorKind* const kind = kind_at(indices.front());
    std::vector<Field> fields;
    if (kind != nullptr && std::ranges::count(indices, kind, kind_at) == std::ssize(indices)) {
        for (const KindField& field : kind->fields) {
            fields.push_back(declared_field(map, indices, field));
        }
    }
    return fields;
}

} // namespace lintel::edit
