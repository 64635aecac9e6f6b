// Looks up kinds of actor, and checks things against them.
#include "map/definitions.hpp"

#include "core/file.hpp"
#include "core/text.hpp"
#include "map/schema/write.hpp"

#include <fmt/ranges.h>

#include <ranges>

namespace lintel {
namespace {

constexpr std::string_view box_prefix = "#box ";

} // namespace

std::string KindField::complaint_about(const Data& value) const {
    if (initial.is_number()) {
        if (!value.is_number()) {
            return "must be a number";
        }
        return value.number >= range.low && value.number <= range.high
                   ? ""
                   : fmt::format("must be from {} to {}, not {}", range.low, range.high,
                                 value.number);
    }
    if (value.type != initial.type) {
        return initial.type == Data::Type::flag ? "must be true or false"
                                                : "must be text in quotes";
    }
    return choices.empty() || std::ranges::count(choices, value.text) > 0
               ? ""
               : fmt::format("must be one of {}, not {}", fmt::join(choices, ", "),
                             quote(value.text));
}

const KindField* ActorKind::find_field(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &KindField::name);
    return found == fields.end() ? nullptr : &*found;
}

const ActorKind* Definitions::kind_of(const MapThing& thing) const {
    const auto found = kinds.find(thing.kind);
    return found == kinds.end() || thing.kind == player_kind ? nullptr : &found->second;
}

std::string Definitions::complaint_about_kind(std::string_view name) const {
    std::vector<std::string_view> known;
    for (const auto& [other, kind] : kinds) {
        if (kind.is_placeable) {
            known.emplace_back(other);
        }
    }
    const std::string hint = suggestion(name, known);
    return fmt::format("unknown kind {}{}", quote(name),
                       hint.empty() ? fmt::format("; the scripts define {}", fmt::join(known, ", "))
                                    : hint);
}

void Definitions::check(const MapThing& thing, const Report& report) const {
    const ActorKind* const kind = kind_of(thing);
    if (is_incomplete) {
        return;
    }
    if (kind == nullptr) {
        return report.error(thing.line, "thing: {}", complaint_about_kind(thing.kind));
    }
    for (const auto& [name, value] : thing.fields) {
        if (const KindField* const field = kind->find_field(name); field == nullptr) {
            std::vector<std::string_view> known(kind->fields.size());
            std::ranges::copy(std::views::transform(kind->fields, &KindField::name), known.begin());
            report.warn(thing.line, "thing: the kind {} has no field {}{}", quote(kind->name),
                        quote(name), suggestion(name, known));
        } else if (const std::string complaint = field->complaint_about(value);
                   !complaint.empty()) {
            report.error(thing.line, "thing: the field {} {}", quote(name), complaint);
        }
    }
}

std::string mesh_of(const MapThing& thing, const ActorKind* kind) {
    if (!thing.prism.outline.empty()) {
        return "#prism " + hash_of_bytes(write_table(schema_of<MapPrism>(), &thing.prism));
    }
    if (kind == nullptr || !thing.mesh.empty() || !thing.sprite.empty()) {
        return thing.mesh;
    }
    const KindField* const field = kind->find_field(kind->mesh_field);
    const auto given = thing.fields.find(kind->mesh_field);
    std::string value = field != nullptr ? field->initial.text : thing.key;
    value = given != thing.fields.end() ? given->second.text : value;
    const auto found = kind->meshes.find(value);
    return found != kind->meshes.end() ? found->second : kind->mesh;
}

std::string sprite_of(const MapThing& thing, const ActorKind* kind) {
    return kind == nullptr || !thing.mesh.empty() || !thing.sprite.empty() ? thing.sprite
                                                                           : kind->sprite;
}

std::string box_mesh(Vec3 low, Vec3 high) {
    return fmt::format("{}{} {} {} {} {} {} ", box_prefix, low.x, low.y, low.z, high.x, high.y,
                       high.z);
}

std::optional<std::array<Vec3, 2>> corners_of_box_mesh(const std::string& name) {
    if (!name.starts_with(box_prefix)) {
        return std::nullopt;
    }
    std::string_view rest = std::string_view(name).substr(box_prefix.size());
    std::array<double, 6> numbers{};
    for (double& number : numbers) {
        const std::size_t end = rest.find(' ');
        const std::optional<double> parsed = parse_number(rest.substr(0, end));
        if (!parsed || end == std::string_view::npos || std::abs(*parsed) > extent_range.high) {
            return std::nullopt;
        }
        number = *parsed;
        rest.remove_prefix(end + 1);
    }
    return std::array{Vec3{numbers[0], numbers[1], numbers[2]},
                      Vec3{numbers[3], numbers[4], numbers[5]}};
}

} // namespace lintel
