// Builds triangle vertices from a glTF primitive's attributes: UVs, colours, skin and morph
// targets.
#include "asset/import/gltf/gltf_mesh.hpp"

namespace lintel {
namespace {

Vec3 flat_normal_of(const std::array<Vec3, 3>& points) {
    const Vec3 normal = cross(points[1] - points[0], points[2] - points[0]);
    return length(normal) > 0 ? normalized(normal) : Vec3{};
}

std::array<float, 3> as_floats(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

Vec3 vector_or_zero(const Accessor* accessor, std::size_t vertex) {
    return accessor != nullptr ? accessor->vector(vertex) : Vec3{};
}

Vec2 uv_or_zero(const Accessor* accessor, std::size_t vertex) {
    return accessor != nullptr ? Vec2{accessor->at(vertex, 0), accessor->at(vertex, 1)} : Vec2{};
}

/// The attributes that a morph target may add to. Any may be null.
struct Shape {
    Shape(const Attributes& attributes, std::size_t uv_set)
        : positions(find_attribute(attributes, "POSITION")),
          normals(find_attribute(attributes, "NORMAL")),
          uvs(find_attribute(attributes, fmt::format("TEXCOORD_{}", uv_set))) {}

    const Accessor* positions;
    const Accessor* normals;
    const Accessor* uvs;
};

class CornerMaker {
public:
    CornerMaker(const PrimitiveUse& use, GltfFile& file)
        : use_(use), file_(file), job_(file.job),
          base_(use.primitive.attributes, use.material.main_texture().uv_set),
          colors_(attribute("COLOR_0")) {
        find_uvs(use.material.main_texture());
        for (const ModelTexture& texture : use.material.textures) {
            find_uvs(texture);
        }
        for (std::size_t set = 0; !use.joints.empty(); ++set) {
            const Accessor* const joints = attribute(fmt::format("JOINTS_{}", set));
            const Accessor* const weights = attribute(fmt::format("WEIGHTS_{}", set));
            if (joints == nullptr || weights == nullptr) {
                break;
            }
            influences_.emplace_back(joints, weights);
        }
        for (const Attributes& target : use.primitive.targets) {
            targets_.emplace_back(target, use.material.main_texture().uv_set);
        }
    }

    void add(const std::array<std::uint32_t, 3>& vertices) {
        std::array corners{corner(vertices[0]), corner(vertices[1]), corner(vertices[2])};
        if (base_.normals == nullptr) {
            flatten(vertices, corners);
        }
        job_.builder.triangle(corners[0], corners[1], corners[2]);
    }

private:
    [[nodiscard]] const Accessor* attribute(const std::string& name) const {
        return find_attribute(use_.primitive.attributes, name);
    }

    /// TEXCOORD_0 is the fallback for a missing UV set.
    void find_uvs(const ModelTexture& texture) {
        const std::string name = fmt::format("TEXCOORD_{}", texture.uv_set);
        const Accessor* const own = attribute(name);
        if (own == nullptr && texture.image) {
            job_.report.warn(0, "{} has no {}, which its material needs", use_.from.place(), name);
        }
        uv_sets_[texture.uv_set] = own != nullptr ? own : attribute("TEXCOORD_0");
    }

    Corner corner(std::uint32_t vertex) {
        const Vec3 normal = vector_or_zero(base_.normals, vertex);
        Corner made{base_.positions->vector(vertex)};
        made.normal =
            length(normal) > 0 && std::isfinite(length(normal)) ? normalized(normal) : Vec3{};
        set_uvs(made, use_.material,
                [&](std::size_t set) { return uv_or_zero(uv_sets_.at(set), vertex); });
        for (std::size_t i = 0; colors_ != nullptr && i < (use_.has_vertex_alpha ? 4U : 3U); ++i) {
            const float given = colors_->at(vertex, i);
            const float value = given > 0 ? std::min(given, 1.0F) : 0;
            made.extras.color[i] = i < 3 ? value : vertex_alpha_of(use_.material, value);
        }
        if (!influences_.empty()) {
            made.skin = skin_of(vertex);
        }
        if (use_.morph != nullptr && base_.normals != nullptr) {
            const auto [entry, is_new] = morph_rows_.try_emplace(vertex);
            if (is_new) {
                entry->second = morph_row(vertex, [&](const Shape& target) {
                    return vector_or_zero(target.normals, vertex);
                });
            }
            made.extras.morph_row = entry->second;
        }
        return made;
    }

    Skin skin_of(std::uint32_t vertex) {
        Skin skin;
        for (const auto& [joints, weights] : influences_) {
            for (std::size_t i = 0; i < 4; ++i) {
                const float joint = joints->at(vertex, i);
                if (!(weights->at(vertex, i) > 0)) {
                    continue;
                }
                if (!(joint >= 0 && joint < static_cast<float>(use_.joints.size()))) {
                    use_.from.fail(
                        fmt::format("uses joint {}, which its skin does not have", joint));
                }
                job_.add_influence(skin, use_.joints[slot(joint)], weights->at(vertex, i));
            }
        }
        job_.normalize(skin);
        return skin;
    }

    std::uint32_t morph_row(std::uint32_t vertex, FunctionRef<Vec3(const Shape&)> normal_delta) {
        file_.spend(targets_.size());
        return job_.add_morph_row(*use_.morph, [&](std::size_t i) {
            const Shape& target = targets_[i];
            const std::array<float, 3> uv = as_floats(use_.material.main_texture().transform.vector(
                with_z(uv_or_zero(target.uvs, vertex), 0)));
            return MeshVertex{as_floats(vector_or_zero(target.positions, vertex)),
                              as_floats(normal_delta(target)),
                              {uv[0], uv[1]}};
        });
    }

    /// A triangle without normals is flat-shaded, in each morph target too.
    void flatten(const std::array<std::uint32_t, 3>& vertices, std::array<Corner, 3>& corners) {
        const auto normal_with = [&](const Accessor* deltas) {
            const auto point = [&](std::size_t i) {
                return corners[i].position + vector_or_zero(deltas, vertices[i]);
            };
            return flat_normal_of({point(0), point(1), point(2)});
        };
        const Vec3 normal = normal_with(nullptr);
        for (std::size_t i = 0; i < 3; ++i) {
            corners[i].normal = normal;
            if (use_.morph != nullptr) {
                corners[i].extras.morph_row = morph_row(vertices[i], [&](const Shape& target) {
                    return normal_with(target.positions) - normal;
                });
            }
        }
    }

    const PrimitiveUse& use_;
    GltfFile& file_;
    ModelImport& job_;
    Shape base_;
    const Accessor* colors_;
    std::map<std::size_t, const Accessor*> uv_sets_;
    std::vector<std::pair<const Accessor*, const Accessor*>> influences_; ///< Joints and weights.
    std::vector<Shape> targets_;
    std::map<std::uint32_t, std::uint32_t> morph_rows_; ///< By vertex.
};

} // namespace

bool has_vertex_alpha(const GltfPrimitive& primitive, const ModelMaterial& material) {
    const Accessor* const colors = find_attribute(primitive.attributes, "COLOR_0");
    if (colors == nullptr || colors->width < 4 || vertex_alpha_of(material, 0) > 0) {
        return false;
    }
    return std::ranges::any_of(primitive.triangles, [&](const auto& corners) {
        return std::ranges::any_of(corners, [&](std::uint32_t i) { return colors->at(i, 3) < 1; });
    });
}

void add_triangles(const PrimitiveUse& use, GltfFile& file) {
    CornerMaker maker(use, file);
    for (const std::array<std::uint32_t, 3>& triangle : use.primitive.triangles) {
        maker.add(triangle);
    }
}

} // namespace lintel
