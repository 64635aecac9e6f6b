// Reads and writes a file of mesh edits.
#include "map/mesh_edits.hpp"

#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "core/toml_writer.hpp"
#include "map/map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel {
namespace {

constexpr Range mesh_range{-1e12, 1e12};
constexpr Range factor_range{1e-6, 1e6};

Vec3 read_vec3(const Value& value) {
    const std::vector<Value> parts = value.is_list() ? value.list() : std::vector<Value>{};
    if (parts.size() != 3) {
        if (value.exists()) {
            value.reject("needs three numbers for a point, as in [0, 1.5, 2]");
        }
        return {};
    }
    const auto part = [&](std::size_t i) { return parts[i].number(mesh_range).value_or(0); };
    return {part(0), part(1), part(2)};
}

std::vector<Vec3> read_points(const Value& value) {
    std::vector<Vec3> points;
    std::ranges::transform(value.list(), std::back_inserter(points), read_vec3);
    return points;
}

MeshTarget read_target(TableReader& table) {
    MeshTarget target{read_points(table.optional("vertices"))};
    for (const Value& triangle : table.optional("triangles").list()) {
        if (const std::vector<Vec3> corners = read_points(triangle); corners.size() == 3) {
            target.triangles.push_back({corners[0], corners[1], corners[2]});
        } else {
            triangle.reject("needs three points for each triangle");
        }
    }
    set_if(target.mesh, table.optional("mesh").text());
    set_if(target.material, table.optional("material").text());
    set_if(target.within, table.optional("within").number({0, mesh_range.high}));
    return target;
}

/// Why the target does not suit the operation; empty if it does.
std::string_view misfit_of(const MeshAction& action) {
    const MeshTarget& target = action.target;
    const auto kinds =
        std::ranges::count(std::array{target.vertices.empty(), target.triangles.empty(),
                                      target.mesh.empty(), target.material.empty()},
                           false);
    const std::size_t count = target.vertices.size();
    if (action.operation == MeshOperation::add_vertex) {
        return kinds == 0 || (kinds == 1 && (count == 2 || count == 3))
                   ? ""
                   : R"(takes no "vertices", or the 2 or 3 of what it divides)";
    }
    if (kinds != 1) {
        return R"(needs one of "vertices", "triangles", "mesh" and "material")";
    }
    if (action.operation == MeshOperation::add_triangle && count != 3) {
        return R"(needs 3 "vertices")";
    }
    if (action.operation == MeshOperation::rename_material && target.material.empty()) {
        return R"(needs a "material")";
    }
    if (action.operation >= MeshOperation::assign && action.to.empty()) {
        return R"(needs a name in "to")";
    }
    return action.operation == MeshOperation::turn && action.adjustment.axis == Vec3{}
               ? R"(needs an "axis" that is not zero)"
               : "";
}

MeshAction read_action(TableReader& table) {
    const Value operation = table.required("do");
    const std::optional<MeshOperation> known =
        operation.choice<MeshOperation>(mesh_operation_names);
    MeshAction action{known.value_or(MeshOperation::remove), read_target(table)};
    action.line = table.line();
    if (action.operation == MeshOperation::move) {
        action.adjustment.axis = read_vec3(table.required("by"));
    } else if (action.adjusts()) {
        const bool turns = action.operation == MeshOperation::turn;
        action.adjustment = {static_cast<Adjustment::Kind>(action.operation),
                             read_vec3(table.required("about")), read_vec3(table.optional("axis")),
                             table.required(turns ? "degrees" : "factor")
                                 .number(turns ? coordinate_range : factor_range)
                                 .value_or(1)};
    } else if (action.operation == MeshOperation::add_vertex) {
        action.at = read_vec3(table.required("at"));
    } else if (action.operation >= MeshOperation::assign) {
        set_if(action.to, table.optional("to").text());
    }
    if (const std::string_view misfit = misfit_of(action); known && !misfit.empty()) {
        operation.reject(fmt::format("is {}, which {}",
                                     quote(mesh_operation_names[slot(action.operation)]), misfit));
    }
    return action;
}

/// Written as it is.
struct Verbatim {
    std::string text;

    friend std::string toml(const Verbatim& value) { return value.text; }
};

std::string text_of(Vec3 v) {
    return fmt::format("[{}, {}, {}]", lintel::toml(v.x), lintel::toml(v.y), lintel::toml(v.z));
}

std::string text_of(const TriangleAt& corners) {
    return fmt::format("[{}, {}, {}]", text_of(corners[0]), text_of(corners[1]),
                       text_of(corners[2]));
}

/// One to a line, so that a diff of two versions is small.
template <class Item>
void set_list(Table& table, std::string_view key, const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) {
        text += items.size() == 1 ? text_of(item) : fmt::format("\n  {},", text_of(item));
    }
    if (!items.empty()) {
        table.set(key, Verbatim{fmt::format("[{}{}]", text, items.size() == 1 ? "" : "\n")});
    }
}

std::string section_of(const MeshAction& action) {
    const Adjustment& change = action.adjustment;
    Table table;
    table.choose("do", action.operation, mesh_operation_names, std::nullopt);
    if (action.operation == MeshOperation::move) {
        table.set("by", Verbatim{text_of(change.axis)});
    } else if (action.adjusts()) {
        table.set(action.operation == MeshOperation::turn ? "degrees" : "factor", change.amount);
        table.set("axis", change.axis == Vec3{} ? std::nullopt
                                                : std::optional(Verbatim{text_of(change.axis)}));
        table.set("about", Verbatim{text_of(change.about)});
    } else if (action.operation == MeshOperation::add_vertex) {
        table.set("at", Verbatim{text_of(action.at)});
    }
    table.set_unless("mesh", action.target.mesh, {});
    table.set_unless("material", action.target.material, {});
    table.set_unless("to", action.to, {});
    table.set_unless("within", action.target.within, 0);
    set_list(table, "vertices", action.target.vertices);
    set_list(table, "triangles", action.target.triangles);
    return table.under("[[action]]");
}

} // namespace

std::string describe(const MeshAction& action) {
    constexpr std::array<std::string_view, mesh_operation_names.size()> verbs{
        "move", "turn",  "scale",  "add a vertex", "add a triangle", "delete",
        "flip", "paint", "rename", "split off",    "merge"};
    const MeshTarget& target = action.target;
    std::string text(verbs[slot(action.operation)]);
    if (!target.mesh.empty() || !target.material.empty()) {
        text += target.mesh.empty() ? " material " + quote(target.material)
                                    : " mesh " + quote(target.mesh);
    } else if (action.operation != MeshOperation::add_vertex &&
               action.operation != MeshOperation::add_triangle) {
        text +=
            " " + (target.triangles.empty() ? counted(target.vertices.size(), "vertex", "vertices")
                                            : counted(target.triangles.size(), "triangle"));
    }
    constexpr std::array<std::string_view, 4> links{"with", "to", "as", "into"};
    return action.operation < MeshOperation::assign
               ? text
               : fmt::format("{} {} {}", text,
                             links[slot(action.operation) - slot(MeshOperation::assign)],
                             quote(action.to));
}

std::optional<MeshEdits> parse_mesh_edits(std::string_view text, const Report& report) {
    std::vector<Message> messages;
    const Report own(messages, "");
    MeshEdits edits;
    TableReader::read_document(text, mesh_edits_format, own, [&](TableReader& file) {
        const Value actions = file.optional("action");
        actions.tables([&](TableReader& table) {
            edits.push_back(std::make_shared<MeshAction>(read_action(table)));
        });
        if (edits.size() > max_mesh_actions) {
            actions.reject(fmt::format("has more than the limit of {} actions", max_mesh_actions));
        }
    });
    for (Message& message : messages) {
        report.add(message.severity, message.line, std::move(message.text));
    }
    return own.has_errors() ? std::nullopt : std::optional(std::move(edits));
}

std::string format_mesh_edits(const MeshEdits& edits) {
    std::string text = fmt::format("format = {}\n", mesh_edits_format);
    for (const auto& action : edits) {
        text += section_of(*action);
    }
    return text;
}

std::optional<MeshEdits> read_mesh_edits(const std::filesystem::path& path, const Report& report) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return MeshEdits{};
    }
    if (is_special_file(path)) {
        report.about(path).error(0, "it is not an ordinary file");
        return std::nullopt;
    }
    const std::optional<std::string> text = read_file(path, max_mesh_edits_bytes, report);
    return text ? parse_mesh_edits(*text, report.about(path)) : std::nullopt;
}

} // namespace lintel
