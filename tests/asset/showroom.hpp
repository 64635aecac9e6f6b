// Writes small glTF files, and loads and photographs any model.
#pragma once

#include "support/editor_fixture.hpp"

#include <fmt/ranges.h>

namespace lintel::test {

inline std::string base64_of(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t i) {
            return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U;
        };
        text += digits[(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Of squares, each so many pixels across, and with these colours by rows.
inline Image patchwork(int across, const std::vector<Pixel>& colors, int side = 8) {
    Image image(across * side, count_of(colors) / across * side);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            image.at(x, y) = colors[slot(y / side * across + x / side)];
        }
    }
    return image;
}

constexpr Pixel pure_red = 0xff0000;
constexpr Pixel pure_green = 0x00ff00;
constexpr Pixel pure_blue = 0x0000ff;
constexpr Pixel pure_white = 0xffffff;

/// Red and green, over blue and white.
inline Image quarters() {
    return patchwork(2, {opaque | pure_red, opaque | pure_green, opaque | pure_blue, ~Pixel{0}});
}

inline bool is_near(Pixel a, Pixel b, unsigned tolerance = 2) {
    return difference(Image(1, 1, a), Image(1, 1, b), tolerance) == 0;
}

/// To begin with, one square that is 2 across, stands on the origin and faces +z. Each member is
/// JSON, without its brackets.
struct Gltf {
    Gltf() {
        attributes["POSITION"] = floats("VEC3", {-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0});
        attributes["NORMAL"] = floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        attributes["TEXCOORD_0"] = floats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
        primitive =
            fmt::format(R"("indices": {})", add<std::uint8_t>("SCALAR", {0, 1, 2, 0, 2, 3}));
    }

    std::map<std::string, int> attributes;
    std::string primitive; ///< Besides its attributes and its material.
    std::string material;
    std::string mesh; ///< Besides its primitives, with a comma first.
    std::string nodes = R"({"mesh": 0})";
    std::string scenes = R"({"nodes": [0]})";
    std::string more; ///< At the top, with a comma first.

    std::string buffer;
    std::vector<std::string> views;
    std::vector<std::string> accessors;
    std::vector<std::string> images;
    std::vector<std::string> samplers;
    std::vector<std::string> textures;

    int view(std::string_view bytes, std::string_view also = "") {
        views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})",
                                    buffer.size(), bytes.size(), also));
        buffer += bytes;
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return count_of(views) - 1;
    }

    int accessor(std::string_view members) {
        accessors.push_back(fmt::format("{{{}}}", members));
        return count_of(accessors) - 1;
    }

    template <class Number>
    int add(const std::string& type, const std::vector<Number>& numbers, bool normalized = false) {
        const std::map<std::string, std::size_t> widths{
            {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const int integer =
            5118 + std::min<int>(2 * sizeof(Number), 6) + std::is_unsigned_v<Number>;
        return accessor(fmt::format(
            R"("bufferView": {}, "componentType": {}, "normalized": {}, "type": "{}", "count": {})",
            view(bytes_of(numbers)), std::is_integral_v<Number> ? integer : 5126, normalized, type,
            numbers.size() / widths.at(type)));
    }

    int floats(const std::string& type, const std::vector<float>& numbers) {
        return add(type, numbers);
    }

    /// Gives what a material names it with.
    std::string texture_at(std::string_view uri, std::string_view sampler = "",
                           std::string_view info = "") {
        images.push_back(fmt::format(R"({{"uri": "{}"}})", uri));
        samplers.push_back(fmt::format("{{{}}}", sampler));
        textures.push_back(fmt::format(R"({{"source": {0}, "sampler": {0}}})", textures.size()));
        return fmt::format(R"({{"index": {}{}}})", textures.size() - 1, info);
    }

    std::string texture(const Image& image, std::string_view sampler = "",
                        std::string_view info = "") {
        return texture_at("data:image/png;base64," + base64_of(encode_png(image, Alpha::keep)),
                          sampler, info);
    }

    void paint(const std::string& base, std::string_view also = "") {
        material =
            fmt::format(R"("pbrMetallicRoughness": {{"baseColorTexture": {}}}{})", base, also);
    }

    void animate(int node, std::string_view path, std::string_view interpolation,
                 const std::vector<float>& times, int values) {
        more += fmt::format(R"(, "animations": [{{
"samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}],
"channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}]}}])",
                            floats("SCALAR", times), values, interpolation, node, path);
    }

    /// An empty `uri` is for a GLB.
    [[nodiscard]] std::string json(const std::string& uri) const {
        std::vector<std::string> named;
        named.reserve(attributes.size());
        for (const auto& [name, index] : attributes) {
            named.push_back(fmt::format(R"("{}": {})", name, index));
        }
        return fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "scenes": [{}], "nodes": [{}], "materials": [{{{}}}],
"meshes": [{{"primitives": [{{"attributes": {{{}}}, "material": 0, {}}}]{}}}],
"buffers": [{{"byteLength": {}{}}}], "bufferViews": [{}], "accessors": [{}],
"images": [{}], "samplers": [{}], "textures": [{}]{}}})",
            scenes, nodes, material, fmt::join(named, ", "), primitive, mesh, buffer.size(),
            uri.empty() ? "" : fmt::format(R"(, "uri": "{}")", uri), fmt::join(views, ", "),
            fmt::join(accessors, ", "), fmt::join(images, ", "), fmt::join(samplers, ", "),
            fmt::join(textures, ", "), more);
    }

    [[nodiscard]] std::string text() const {
        return json("data:application/octet-stream;base64," + base64_of(buffer));
    }

    [[nodiscard]] std::string glb() const {
        std::string own = json("");
        own.resize((own.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + own.size() + buffer.size()) + word(own.size()) +
               "JSON" + own + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }
};

/// A black room with one model in it, which is seen from the front. The square from (-1, 0) to
/// (1, 2) in its file fills the middle half of the picture.
struct Showroom {
    static constexpr int side = 128;

    Showroom() {
        Sketch sketch;
        MapSector& room = sketch.room({-256, -256}, {256, 256}, -64, 256);
        room.material = room.floor.material = room.ceiling.material = "#000000";
        room.light = max_light;
        map = sketch.map;
        map.falloff = Falloff::none;
        map.start = {SectorId{1}, Vec2{-200, 0}};
        map.things = {{.sector = SectorId{1}, .z = 0, .mesh = "m", .yaw = 180}};
    }

    Folder folder;
    Log log;
    Map map;
    Materials materials;
    Image picture;

    /// Null after an error.
    ModelPtr load(const std::string& name, std::string_view bytes) {
        put_file(folder / name, bytes);
        log.messages.clear();
        map.models["m"] = {.file = name, .scale = 32};
        materials = load_materials(map, {folder / ""}, log.report);
        return materials.model("m");
    }

    ModelPtr load(const Gltf& gltf) { return load("m.gltf", gltf.text()); }

    /// Of the model that was loaded last. It is the same on each instruction set.
    void photograph(RenderMode mode = RenderMode::albedo, double seconds = 0,
                    Filter filter = Filter::nearest) {
        REQUIRE_MESSAGE(materials.model("m"), log.text());
        LoadedLevel level = level_of({map, {folder / ""}});
        level.world.seconds() = seconds;
        if (!map.lights.empty()) {
            light_level(level, {});
        }
        Scene scene = scene_of(level, {{SectorIndex{0}, {-64, 0, 32}}});
        scene.mode = mode;
        scene.filter = filter;
        picture = shoot(scene, side, side).color;
        for (const InstructionSet set : instruction_sets()) {
            FrameRenderer renderer(1, set);
            CHECK_MESSAGE(shoot(renderer, scene, side, side).color == picture, name_of(set));
        }
    }

    void show(const Gltf& gltf, RenderMode mode = RenderMode::albedo, double seconds = 0) {
        load(gltf);
        photograph(mode, seconds);
    }

    /// Across the square and down it, from 0 to 1.
    [[nodiscard]] Pixel at(double across, double down) const {
        return picture.at(static_cast<int>(side * (0.25 + across / 2)),
                          static_cast<int>(side * (0.25 + down / 2)));
    }

    /// At the middles of its quarters, by rows.
    [[nodiscard]] std::array<Pixel, 4> corners() const {
        return {at(0.25, 0.25), at(0.75, 0.25), at(0.25, 0.75), at(0.75, 0.75)};
    }
};

constexpr std::array<Pixel, 4> upright_quarters{pure_red, pure_green, pure_blue, pure_white};

/// Where the model's vertices are at that time of its first clip, in a Showroom's file's own axes.
inline Bounds bounds_in_file(const ModelPtr& model, double seconds = 0) {
    REQUIRE(model);
    const Clip* const clip = model->clips.empty() ? nullptr : model->clips.data();
    std::vector<Affine> pose;
    model->pose({clip, seconds}, pose);
    Bounds bounds;
    for (const MeshPart& part : model->parts) {
        const MorphedVertices vertices(*model, part, {clip, seconds});
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            const Vec3 at = matrix_of(part, i, pose).point(vector_of(vertices.all()[i].position));
            bounds.add(Vec3{at.y, at.z, at.x} * (1.0 / 32));
        }
    }
    return bounds;
}

inline bool spans(const Bounds& bounds, Vec3 low, Vec3 high) {
    return length(bounds.low - low) + length(bounds.high - high) < 1e-3;
}

} // namespace lintel::test
