// Builds MaterialParameters. Normal maps and environment maps are stored as materials too, under
// names that no map can use.
#include "asset/load_parameters.hpp"

#include "asset/builtin.hpp"
#include "asset/cutouts.hpp"
#include "asset/parameter_textures.hpp"
#include "core/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace lintel {
namespace {

class ParametersLoader {
public:
    ParametersLoader(const ParametersJob& job, const MapMaterialParameters& from,
                     Materials& materials)
        : job_(job), from_(from), materials_(materials) {}

    std::optional<MaterialParameters> load(Picture& picture) && {
        parameters_ = {.relief = static_cast<float>(from_.relief.value_or(1)),
                       .shine = static_cast<float>(from_.shine),
                       .gloss = static_cast<float>(from_.gloss),
                       .reflect = static_cast<float>(from_.reflect),
                       .is_smooth = from_.filter == Filter::bilinear,
                       .glows = from_.glows,
                       .shader_name = from_.shader,
                       .vertex_shader_name = from_.vertex_shader,
                       .line = job_.material.line};
        for (std::size_t i = 0; i < std::min(from_.settings.size(), max_shader_settings); ++i) {
            parameters_.settings[i] = static_cast<float>(from_.settings[i]);
        }
        add_normals(picture);
        if (from_.environments() > 1) {
            refuse(R"(it may have only one of "cube", "sphere" and "capture")");
        } else if (!from_.capture.empty()) {
            add_capture();
        } else if (from_.environments() == 1) {
            add_surroundings();
        }
        return has_failed_ ? std::nullopt : std::optional(std::move(parameters_));
    }

private:
    std::optional<Picture> find(const std::string& name) {
        std::optional<Picture> picture = job_.find(name);
        has_failed_ = has_failed_ || !picture;
        return picture;
    }

    void refuse(std::string_view cause) {
        has_failed_ = true;
        job_.report.error(job_.material.line, "material {}: {}", quote(job_.name), cause);
    }

    /// Materials that name the same pictures share them.
    std::optional<MaterialIndex> keep(const std::string& key, Image image) {
        std::optional<MaterialIndex> index = materials_.find(key);
        index = index ? index : materials_.add(key, std::move(image), 1);
        if (!index) {
            refuse(fmt::format("it takes the map past its limit of {} texels", max_texels));
        }
        return index;
    }

    void add_normals(Picture& picture) {
        if (from_.normal.empty()) {
            if (from_.relief.value_or(0) != 0) {
                std::optional<Image> own =
                    builtin_normals(job_.material.text.empty() ? job_.material.base : "");
                parameters_.normals = keep("#relief of " + job_.name,
                                           own ? std::move(*own) : normals_of(picture.image));
            }
        } else if (std::optional<Picture> normals = find(from_.normal)) {
            // A plain colour has no size of its own.
            const bool is_plain = picture.image.pixels.size() == 1;
            if (is_plain) {
                picture = {
                    Image(normals->image.width, normals->image.height, picture.image.pixels[0]),
                    picture.texel_size * normals->texel_size};
            }
            picture.texel_size /= refine(picture.image, normals->image);
            parameters_.normals = keep("#picture of " + from_.normal, std::move(normals->image));
        }
    }

    void surround(Environment kind, const std::string& key, Image image) {
        if (const std::optional<MaterialIndex> index = keep(key, std::move(image))) {
            parameters_.environment = kind;
            parameters_.surroundings = *index;
        }
    }

    void add_capture() {
        if (std::ranges::count(job_.map.markers, from_.capture, &MapMarker::name) == 0) {
            return refuse(
                fmt::format("there is no marker {} to capture from", quote(from_.capture)));
        }
        parameters_.capture = from_.capture;
        surround(Environment::cube, "#capture at " + from_.capture,
                 Image(capture_side, 6 * capture_side, opaque | 0x606060));
    }

    void add_surroundings() {
        std::vector<Image> pictures;
        for (const std::string& name :
             from_.cube.empty() ? std::vector{from_.sphere} : from_.cube) {
            std::optional<Picture> picture = find(name);
            if (!picture) {
                return;
            }
            pictures.push_back(std::move(picture->image));
            if (pictures.size() > cube_faces ||
                (from_.cube.size() > 1 &&
                 pictures.back().pixels.size() > slot(max_cube_side) * max_cube_side)) {
                return refuse(
                    fmt::format("a cube is six squares, of up to {} pixels across", max_cube_side));
            }
        }
        std::string cause;
        if (from_.cube.empty()) {
            surround(Environment::sphere, "#picture of " + from_.sphere,
                     std::move(pictures.front()));
        } else if (std::optional<Image> cube = cube_of(pictures, cause)) {
            surround(Environment::cube, fmt::format("#cube of {}", from_.cube), std::move(*cube));
        } else {
            refuse(cause);
        }
    }

    const ParametersJob& job_;
    const MapMaterialParameters& from_;
    Materials& materials_;
    MaterialParameters parameters_;
    bool has_failed_ = false;
};

} // namespace

MapMaterial stock_definition(std::string_view name) {
    MapMaterial material{.base = std::string(name), .parameters = builtin_parameters(name)};
    for (const std::string_view up : {switch_picture, switch_strip_picture}) {
        if (const std::string thrown = frame_name(up, 1); name == thrown || name == up) {
            material.pressed = name == thrown ? up : thrown;
        }
    }
    if (name == reel_picture) {
        material.rate = reel_rate;
        for (int frame = 1; frame < reel_frames; ++frame) {
            material.frames.push_back(frame_name(name, frame));
        }
    }
    return material;
}

bool load_parameters(const ParametersJob& job, Picture& picture, Materials& materials,
                     std::optional<MaterialParameters>& parameters) {
    const MapMaterialParameters& from = job.material.parameters;
    parameters = from == MapMaterialParameters{}
                     ? std::nullopt
                     : ParametersLoader(job, from, materials).load(picture);
    return parameters || from == MapMaterialParameters{};
}

} // namespace lintel
