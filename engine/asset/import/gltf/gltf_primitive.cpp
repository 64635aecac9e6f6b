// Gathers a primitive's attributes, plain or from Draco, and turns strips and fans into triangles.
#include "asset/import/gltf/gltf_primitive.hpp"

#include <draco/compression/decode.h>

namespace lintel {
namespace {

constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

/// The fewest components that the attribute may have; 0 for an attribute that is not drawn.
std::size_t least_width_of(std::string_view name) {
    if (name == "POSITION" || name == "NORMAL" || name == "COLOR_0") {
        return 3;
    }
    if (name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) {
        return 4;
    }
    return name.starts_with("TEXCOORD_") ? 2 : 0;
}

bool is_fraction(std::string_view name) {
    return name.starts_with("COLOR_") || name.starts_with("WEIGHTS_");
}

void check_triangle_count(std::size_t count, const Json& primitive) {
    if (count > max_model_triangles) {
        primitive.fail(fmt::format("is past the limit of {} triangles", max_model_triangles));
    }
}

/// Sets the triangles, and those of the attributes that are compressed.
void decode_draco(const Json& from, const Json& draco, GltfFile& file, GltfPrimitive& made) {
    const std::string_view bytes = file.buffer_view(draco["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        draco.fail(fmt::format("cannot be decoded: {}", decoded.status().error_msg_string()));
    }
    draco::Mesh& mesh = *decoded.value();
    check_triangle_count(mesh.num_faces(), from);
    for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
        const draco::Mesh::Face& face = mesh.face(i);
        made.triangles.push_back({face[0].value(), face[1].value(), face[2].value()});
    }
    for (const std::string& name : draco["attributes"].keys()) {
        const Json id = draco["attributes"][name];
        const int number = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.whole()));
        if (least_width_of(name) == 0 || !from["attributes"][name]) {
            continue;
        }
        if (number < 0 || mesh.attribute(number)->num_components() == 0) {
            id.fail("names no attribute of the compressed mesh");
        }
        draco::PointAttribute& attribute = *mesh.attribute(number);
        attribute.set_normalized(false); // The accessor says whether it is.
        const Json accessor = from["attributes"][name].item_of(file.root["accessors"]);
        const float divisor = attribute.data_type() == draco::DT_FLOAT32
                                  ? 0
                                  : divisor_of(accessor, is_fraction(name));
        Accessor values{slot(attribute.num_components())};
        file.spend(values.width * mesh.num_points());
        values.numbers.resize(values.width * mesh.num_points());
        for (draco::PointIndex i(0); i < mesh.num_points(); ++i) {
            attribute.ConvertValue(attribute.mapped_index(i),
                                   &values.numbers[i.value() * values.width]);
        }
        for (float& value : values.numbers) {
            value = normalized(value, divisor);
        }
        made.attributes[name] = std::make_shared<Accessor>(std::move(values));
    }
}

/// Adds the attributes that `attributes` does not have yet.
void read_attributes(const Json& from, GltfFile& file, Attributes& attributes) {
    for (const std::string& name : from.keys()) {
        if (least_width_of(name) > 0 && !attributes.contains(name)) {
            attributes[name] = file.accessor(from[name], is_fraction(name));
        }
    }
}

void drop_misfits(Attributes& attributes, std::size_t vertices, const Json& from,
                  ModelImport& job) {
    std::erase_if(attributes, [&](const auto& entry) {
        const auto& [name, accessor] = entry;
        const bool fits = accessor->size() >= vertices && accessor->width >= least_width_of(name);
        if (!fits) {
            job.report.warn(0, "{} is left out: it has too few numbers", from[name].place());
        }
        return !fits;
    });
}

void read_triangles(const Json& from, std::size_t mode, std::size_t vertices, GltfFile& file,
                    GltfPrimitive& made) {
    const AccessorPtr indices = from["indices"] ? file.accessor(from["indices"]) : nullptr;
    const std::size_t count = indices ? indices->size() : vertices;
    const std::size_t triangles =
        mode == triangle_list ? count / 3 : std::max<std::size_t>(count, 2) - 2;
    check_triangle_count(triangles, from);
    const auto index = [&](std::size_t i) {
        const float own = indices ? indices->at(i) : static_cast<float>(i);
        return own >= 0 && own < static_cast<float>(vertices) ? static_cast<std::uint32_t>(own)
                                                              : ~0U;
    };
    for (std::size_t i = 0; i < triangles; ++i) {
        if (mode == triangle_list) {
            made.triangles.push_back({index(3 * i), index(3 * i + 1), index(3 * i + 2)});
        } else if (mode == triangle_strip) {
            made.triangles.push_back({index(i), index(i + 1 + i % 2), index(i + 2 - i % 2)});
        } else {
            made.triangles.push_back({index(0), index(i + 1), index(i + 2)});
        }
    }
}

} // namespace

const Accessor* find_attribute(const Attributes& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? nullptr : found->second.get();
}

GltfPrimitive read_primitive(const Json& from, GltfFile& file) {
    const std::size_t mode = from["mode"].whole(triangle_list);
    if (mode > triangle_fan) {
        from["mode"].fail("is not one of glTF's modes");
    }
    if (mode < triangle_list) {
        file.job.leave_out("points and lines");
        return {};
    }
    GltfPrimitive made;
    const Json draco = from.extension("KHR_draco_mesh_compression");
    if (draco) {
        decode_draco(from, draco, file, made);
    }
    read_attributes(from["attributes"], file, made.attributes);
    const Accessor* const positions = find_attribute(made.attributes, "POSITION");
    if (positions == nullptr) {
        file.job.leave_out("primitives with no positions");
        return {};
    }
    if (positions->width != 3) {
        from["attributes"]["POSITION"].fail("must be a VEC3");
    }
    const std::size_t vertices = positions->size();
    drop_misfits(made.attributes, vertices, from["attributes"], file.job);
    for (const Json& target : from["targets"].items()) {
        read_attributes(target, file, made.targets.emplace_back());
        drop_misfits(made.targets.back(), vertices, target, file.job);
        if (made.targets.back().contains("COLOR_0")) {
            file.job.leave_out("what morph targets do to colours");
        }
    }
    if (!draco) {
        read_triangles(from, mode, vertices, file, made);
    }
    if (const std::size_t lost = std::erase_if(made.triangles, [&](const auto& triangle) {
            return std::ranges::max(triangle) >= vertices;
        })) {
        file.job.report.warn(0,
                             "{} has indices past its last vertex, so it loses {} of its triangles",
                             from.place(), lost);
    }
    return made;
}

} // namespace lintel
