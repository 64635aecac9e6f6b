// The files, geometry and animation of glTF 2, against answers from its specification.
#include "asset/showroom.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <numbers>

namespace lintel::test {
namespace {

bool is_the_square(const ModelPtr& model) {
    return spans(bounds_in_file(model), {-1, 0, 0}, {1, 2, 0});
}

/// Its one target lifts the square's top by 1.
Gltf square_with_a_target() {
    Gltf gltf;
    gltf.primitive += fmt::format(R"(, "targets": [{{"POSITION": {}}}])",
                                  gltf.floats("VEC3", {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0}));
    return gltf;
}

/// Each vertex has an equal share of eight bones. The last four are 2 to the right.
Gltf square_on_eight_bones() {
    Gltf gltf;
    gltf.attributes["JOINTS_0"] =
        gltf.add<std::uint8_t>("VEC4", {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3});
    gltf.attributes["JOINTS_1"] =
        gltf.add<std::uint16_t>("VEC4", {4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7});
    gltf.attributes["WEIGHTS_0"] = gltf.add("VEC4", std::vector<std::uint8_t>(16, 32), true);
    gltf.attributes["WEIGHTS_1"] = gltf.add("VEC4", std::vector<std::uint16_t>(16, 32 * 257), true);
    gltf.nodes = R"({"mesh": 0, "skin": 0}, {}, {}, {}, {},
        {"translation": [2, 0, 0], "children": [6, 7, 8]}, {}, {}, {})";
    gltf.more = R"(, "skins": [{"joints": [1, 2, 3, 4, 5, 6, 7, 8]}])";
    return gltf;
}

TEST_CASE("glTF: a data URI, a GLB and side files with encoded names give the same model") {
    Showroom room;
    Gltf gltf;
    gltf.paint(gltf.texture_at("my%20art/W%C3%B6od.png"));
    std::filesystem::create_directory(room.folder / "My Art");
    put_file(room.folder / "My Art/wöod.png", encode_png(quarters()));
    put_file(room.folder / "my model.bin", gltf.buffer);
    put_file(room.folder / "100%25.bin", gltf.buffer);
    for (const auto& [name, bytes] : {std::pair{"a.gltf", gltf.text()},
                                      {"b.glb", gltf.glb()},
                                      {"c.gltf", gltf.json("100%25.bin")},
                                      {"D.GLTF", "\xef\xbb\xbf" + gltf.json("my%20model.bin")}}) {
        CAPTURE(name);
        room.load(name, bytes);
        room.photograph();
        CHECK(room.corners() == upright_quarters);
    }
    CHECK(room.materials.files.contains(room.folder / "my model.bin"));
    CHECK(room.materials.files.contains(room.folder / "My Art/wöod.png"));
}

TEST_CASE("glTF: an image that is not drawn is named, and is still among the model's files") {
    Showroom room;
    Gltf gltf;
    gltf.material = fmt::format(R"("pbrMetallicRoughness": {{"metallicRoughnessTexture": {}}})",
                                gltf.texture_at("rough.png"));
    put_file(room.folder / "rough.png", encode_png(quarters()));
    CHECK(room.load(gltf));
    CHECK(room.log.has("leaves out metallic-roughness textures"));
    CHECK(room.materials.files.contains(room.folder / "rough.png"));
}

TEST_CASE("glTF: positions may be any integers, normalised or not, strided or sparse") {
    Showroom room;
    const auto check = [&](Gltf& gltf, int positions) {
        gltf.attributes["POSITION"] = positions;
        CHECK_MESSAGE(spans(bounds_in_file(room.load(gltf)), {-1, 0, 0}, {1, 1, 0}),
                      gltf.accessors[slot(positions)]);
    };
    Gltf gltf;
    gltf.more = R"(, "extensionsRequired": ["KHR_mesh_quantization"])";
    check(gltf,
          gltf.add<std::int8_t>("VEC3", {-128, 0, 0, 127, 0, 0, 127, 127, 0, -127, 127, 0}, true));
    check(gltf,
          gltf.add<std::int16_t>("VEC3", {-32768, 0, 0, 32767, 0, 0, 0, 32767, 0, 0, 9, 0}, true));
    check(gltf, gltf.add<std::int16_t>("VEC3", {-1, 0, 0, 1, 0, 0, 1, 1, 0, -1, 1, 0}));

    const int padded =
        gltf.view(bytes_of<std::int8_t>({9, -1, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, -1, 1, 0}),
                  R"(, "byteStride": 4)");
    check(
        gltf,
        gltf.accessor(fmt::format(
            R"("bufferView": {}, "byteOffset": 1, "componentType": 5120, "type": "VEC3", "count": 4)",
            padded)));

    const std::string sparse = fmt::format(
        R"("componentType": 5126, "type": "VEC3", "count": 4, "sparse": {{"count": 2,
           "indices": {{"bufferView": {}, "componentType": 5123}}, "values": {{"bufferView": {}}}}})",
        gltf.view(bytes_of<std::uint16_t>({2, 3})),
        gltf.view(bytes_of<float>({1, 1, 0, -1, 1, 0})));
    check(gltf, gltf.accessor(sparse));
    check(gltf, gltf.accessor(R"("bufferView": 0, )" + sparse));
}

TEST_CASE("glTF: lists, strips and fans all face forward, with any indices or none") {
    Showroom room;
    Gltf gltf;
    gltf.paint(gltf.texture(quarters()));
    for (const std::string& primitive :
         {fmt::format(R"("indices": {})", gltf.add<std::uint32_t>("SCALAR", {0, 1, 2, 2, 3, 0})),
          fmt::format(R"("mode": 5, "indices": {})",
                      gltf.add<std::uint16_t>("SCALAR", {0, 1, 3, 2})),
          std::string(R"("mode": 6)")}) {
        CAPTURE(primitive);
        gltf.primitive = primitive;
        room.show(gltf);
        CHECK(room.corners() == upright_quarters);
    }
}

TEST_CASE("glTF: a Draco mesh is decoded, and its accessors say what is normalised") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position =
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    constexpr std::array<float, 9> points{-1, 0, 0, 1, 0, 0, 0, 2, 0};
    constexpr std::array<std::uint8_t, 3> dull_red{55, 0, 0};
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), points.data(), &points[3],
                                      &points[6]);
    builder.SetPerFaceAttributeValueForFace(color, draco::FaceIndex(0), dull_red.data());
    draco::EncoderBuffer packed;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    Gltf gltf;
    gltf.attributes = {
        {"POSITION", gltf.accessor(R"("componentType": 5126, "type": "VEC3", "count": 3)")},
        {"COLOR_0",
         gltf.accessor(
             R"("componentType": 5121, "normalized": true, "type": "VEC3", "count": 3)")}};
    gltf.primitive = fmt::format(R"("extensions": {{"KHR_draco_mesh_compression":
        {{"bufferView": {}, "attributes": {{"POSITION": 0, "COLOR_0": 1}}}}}})",
                                 gltf.view({packed.data(), packed.size()}));
    gltf.more = R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])";
    Showroom room;
    CHECK(is_the_square(room.load(gltf)));
    room.photograph();
    CHECK(room.at(0.5, 0.5) == 0x800000);
}

TEST_CASE("glTF: only the default scene shows, and a node's instances all do") {
    Showroom room;
    Gltf gltf;
    gltf.nodes = R"({"mesh": 0, "translation": [9, 0, 0]}, {"mesh": 0})";
    gltf.scenes = R"({"nodes": [0]}, {"nodes": [1]})";
    gltf.more = R"(, "scene": 1)";
    CHECK(is_the_square(room.load(gltf)));
    gltf.nodes = fmt::format(R"({{}}, {{"mesh": 0, "scale": [2, 1, 1], "extensions":
        {{"EXT_mesh_gpu_instancing": {{"attributes": {{"TRANSLATION": {}}}}}}}}})",
                             gltf.floats("VEC3", {0, 0, 0, 3, 0, 0}));
    CHECK(spans(bounds_in_file(room.load(gltf)), {-2, 0, 0}, {8, 2, 0}));
}

TEST_CASE("glTF: a mirrored node keeps its front, and only a double-sided back shows") {
    Showroom room;
    Gltf gltf;
    const std::string texture = gltf.texture(quarters());
    constexpr std::array<Pixel, 4> mirrored{pure_green, pure_red, pure_white, pure_blue};
    gltf.paint(texture);
    gltf.nodes = R"({"mesh": 0, "scale": [-1, 1, 1]})";
    room.show(gltf);
    CHECK(room.corners() == mirrored);
    gltf.nodes = R"({"mesh": 0, "rotation": [0, 1, 0, 0]})";
    room.show(gltf);
    CHECK(room.corners() == std::array<Pixel, 4>{});
    gltf.paint(texture, R"(, "doubleSided": true)");
    room.show(gltf);
    CHECK(room.corners() == mirrored);

    room.photograph(RenderMode::color);
    const Pixel back = room.at(0.25, 0.75);
    room.show(Gltf(), RenderMode::color);
    CHECK(is_near(back, room.at(0.25, 0.75), 1));
}

TEST_CASE("glTF: missing normals are flat, and a stretched node's stay square to its faces") {
    Showroom room;
    Gltf bent;
    bent.attributes.erase("NORMAL");
    bent.attributes["POSITION"] = bent.floats("VEC3", {-1, 0, 0, 1, 0, -0.5F, 1, 2, 0, -1, 2, 0});
    room.show(bent, RenderMode::normals);
    CHECK(is_near(room.at(0.3, 0.6), 0x8080ff));
    CHECK_FALSE(is_near(room.at(0.6, 0.6), 0x8080ff, 16));

    // It leans at 45 degrees until it is squashed to a tenth of its depth.
    Gltf squashed;
    squashed.attributes.erase("NORMAL");
    squashed.attributes["POSITION"] =
        squashed.floats("VEC3", {-1, 0, 1, 1, 0, -1, 1, 2, -1, -1, 2, 1});
    squashed.nodes = R"({"mesh": 0, "scale": [1, 1, 0.1]})";
    room.show(squashed, RenderMode::normals);
    CHECK(is_near(room.at(0.5, 0.5), rgb(128 + 13, 128, 254)));
}

TEST_CASE(
    "glTF: bones go by number, whatever their names, and a skinned node's own place is ignored") {
    Showroom room;
    Gltf gltf;
    gltf.attributes["JOINTS_0"] = gltf.add("VEC4", std::vector<std::uint8_t>(16));
    gltf.attributes["WEIGHTS_0"] =
        gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.scenes = R"({"nodes": [0, 1]})";
    gltf.more = fmt::format(R"(, "skins": [{{"joints": [2], "inverseBindMatrices": {}}}])",
                            gltf.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
    for (const std::string name : {"Head", ""}) {
        gltf.nodes =
            fmt::format(R"({{"name": "Head", "mesh": 0, "skin": 0, "translation": [7, 0, 0]}},
            {{"children": [2]}}, {{"name": "{}", "translation": [0, 3, 0]}})",
                        name);
        CHECK(spans(bounds_in_file(room.load(gltf)), {-1, 2, 0}, {1, 4, 0}));
    }
}

TEST_CASE("glTF: eight weights count, as bytes or shorts, and edits go by the first four") {
    Showroom room;
    CHECK(spans(bounds_in_file(room.load(square_on_eight_bones())), {0, 0, 0}, {2, 2, 0}));
    put_file(room.folder / "m.gltf.edits",
             "format = 1\n[[action]]\ndo = 'move'\nvertices = [[1, 2, 0]]\nby = [0, 1, 0]\n");
    CHECK(spans(bounds_in_file(room.load(square_on_eight_bones())), {0, 0, 0}, {2, 3, 0}));
}

TEST_CASE("glTF: keys are joined by steps, lines or cubic splines") {
    Showroom room;
    const auto x_at = [&](std::string_view interpolation, const std::vector<float>& values,
                          double seconds) {
        Gltf gltf;
        gltf.animate(0, "translation", interpolation, {1, 5}, gltf.floats("VEC3", values));
        return bounds_in_file(room.load(gltf), seconds).low.x + 1;
    };
    const std::vector<float> two{-2, 0, 0, 2, 0, 0};
    CHECK(x_at("LINEAR", two, 2) == -1);
    CHECK(x_at("STEP", two, 4.99) == -2);
    CHECK(x_at("STEP", two, 5) == 2);
    const std::vector<float> eased{9, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 9, 0, 0};
    CHECK(x_at("CUBICSPLINE", eased, 0) == -2);
    CHECK(x_at("CUBICSPLINE", eased, 2) == -1.375);
    CHECK(x_at("CUBICSPLINE", eased, 6) == 2);

    // With the line's own slope at both ends, the spline is the line.
    CHECK(x_at("CUBICSPLINE", {0, 0, 0, -2, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0}, 2) == -1);
}

TEST_CASE("glTF: a turn in normalised shorts goes at an even speed, and keeps the node's scale") {
    Showroom room;
    Gltf gltf;
    gltf.nodes = R"({"mesh": 0, "scale": [2, 2, 2]})";
    gltf.animate(0, "rotation", "LINEAR", {0, 4},
                 gltf.add<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 28377, 0, 16384}, true));
    constexpr double root_3 = std::numbers::sqrt3; // After a quarter of 120 degrees.
    CHECK(spans(bounds_in_file(room.load(gltf), 1), {-root_3, 0, -1}, {root_3, 4, 1}));
}

TEST_CASE("glTF: a model's bounds take in a brief leap") {
    Showroom room;
    Gltf gltf;
    gltf.animate(0, "translation", "STEP", {0, 1.1F, 1.2F, 24},
                 gltf.floats("VEC3", {0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0}));
    const ModelPtr model = room.load(gltf);
    REQUIRE(model);
    CHECK(model->bounds.high.z >= 7 * 32);
}

TEST_CASE("glTF: morph weights come from a clip, or else the node, or else the mesh") {
    Showroom room;
    Gltf gltf = square_with_a_target();
    CHECK(is_the_square(room.load(gltf)));
    gltf.mesh = R"(, "weights": [0.5])";
    CHECK(bounds_in_file(room.load(gltf)).high.y == 2.5);
    CHECK(room.materials.model("m")->heights.high == 2.5 * 32);
    gltf.nodes = R"({"mesh": 0, "weights": [-1]})";
    CHECK(bounds_in_file(room.load(gltf)).high.y == 1);
    gltf.animate(0, "weights", "LINEAR", {0, 2}, gltf.add<std::uint8_t>("SCALAR", {0, 255}, true));
    room.show(gltf, RenderMode::albedo, 1);
    CHECK(room.at(0.5, -0.2) == pure_white);
    CHECK(room.at(0.5, -0.3) == 0);
}

TEST_CASE("glTF: a morph target opens a triangle that has no area, and turns its flat normal") {
    Showroom room;
    Gltf gltf;
    gltf.attributes.erase("NORMAL");
    gltf.primitive +=
        fmt::format(R"(, "targets": [{{"POSITION": {}}}])", gltf.attributes["POSITION"]);
    gltf.attributes["POSITION"] = gltf.floats("VEC3", std::vector<float>(12));
    gltf.mesh = R"(, "weights": [1])";
    room.show(gltf, RenderMode::normals);
    CHECK(is_near(room.at(0.3, 0.5), 0x8080ff));
}

TEST_CASE("glTF: edits name vertices before morphing, and keep targets and colours") {
    Showroom room;
    Gltf gltf = square_with_a_target();
    gltf.mesh = R"(, "weights": [1])";
    gltf.attributes["COLOR_0"] = gltf.floats("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
    put_file(room.folder / "m.gltf.edits",
             "format = 1\n[[action]]\ndo = 'move'\nvertices = [[1, 2, 0]]\nby = [1, 0, 0]\n");
    const ModelPtr model = room.load(gltf);
    CHECK(spans(bounds_in_file(model), {-1, 0, 0}, {2, 3, 0}));
    CHECK(bounds_in_file(std::make_shared<Model>(in_shape_for_edits(*model))).high.y == 2);
    room.photograph();
    CHECK(room.at(0.5, 0.5) == pure_green);
}

TEST_CASE("glTF: meshes and materials have the names that stored edits know them by") {
    Showroom room;
    Gltf gltf;
    gltf.nodes = "{\"children\": [1, 2, 3]}, {\"mesh\": 0}, {\"mesh\": 0, \"name\": \"caf\xe9\"},"
                 "{\"mesh\": 0, \"name\": \"é\\u00e9\"}";
    gltf.material = R"("pbrMetallicRoughness": {"baseColorFactor": [0.25, 1, 0, 1]})";
    const ModelPtr model = room.load(gltf);
    REQUIRE_MESSAGE(model, room.log.text());
    CHECK(mesh_of(*model).meshes_in_use() ==
          std::vector<std::string>{"caf\\xe9", "nodes[1]", "éé"});
    CHECK(mesh_of(*model).materials_in_use() == std::vector<std::string>{"unnamed #80ff00"});

    // Another decoder of a JPEG may have given a colour that is a shade off.
    for (const auto& [name, skips] : {std::pair{"#81ff01", 0}, {"#82ff00", 1}}) {
        put_file(
            room.folder / "m.gltf.edits",
            fmt::format("format = 1\n[[action]]\ndo = 'flip'\nmaterial = 'unnamed {}'\n", name));
        room.load(gltf);
        CHECK(count_of(room.materials.origins.at("m")->skips) == skips);
    }
}

TEST_CASE("glTF: what is required and lacking is refused by name, and what is optional is named") {
    Showroom room;
    Gltf gltf;
    gltf.more = R"(, "extensionsUsed": ["KHR_materials_sheen", "KHR_lights_punctual"],
                     "extensionsRequired": ["KHR_lights_punctual"])";
    CHECK(room.load(gltf));
    CHECK(
        room.log.has("warning: Lintel leaves out the extension KHR_lights_punctual; the extension "
                     "KHR_materials_sheen"));
    gltf.more = R"(, "extensionsRequired": ["KHR_texture_transform", "KHR_texture_basisu"])";
    CHECK_FALSE(room.load(gltf));
    CHECK(room.log.has("it requires KHR_texture_basisu, which Lintel does not support"));
    gltf.more = "";
    gltf.primitive = R"("mode": 1)";
    CHECK_FALSE(room.load(gltf));
    CHECK(room.log.has("leaves out points and lines"));
}

TEST_CASE("glTF: a broken file is an error that names the place and the cause") {
    Showroom room;
    const auto check = [&](std::string_view bytes, std::string_view cause) {
        CHECK_FALSE(room.load("m.gltf", bytes));
        CHECK_MESSAGE(room.log.has(cause), cause, "\n", room.log.text());
    };
    const auto changed = [](std::string_view from, std::string_view to, const Gltf& gltf = {}) {
        std::string text = gltf.text();
        return text.replace(text.find(from), from.size(), to);
    };
    check("{\n nope", "not JSON: parse error at line 2");
    check(Gltf().glb().substr(0, 200), "cut short");
    check(Gltf().json("gone.bin"), "gone.bin\", and there is no such file");
    check(changed("\"2.0\"", "\"3.0\""), "it needs glTF 3.0");
    check(changed("\"mesh\": 0", "\"mesh\": 4"), "nodes[0].mesh is 4, but there is no meshes[4]");
    check(changed("\"mesh\": 0", "\"children\": [0]"), "nodes[0] is in a loop");
    check(changed("\"mesh\": 0", "\"scale\": [1, 1]"), "nodes[0].scale must have 3 numbers");
    check(changed("\"count\": 4", "\"count\": 5"), "accessors[0] runs past the end");
    check(changed("\"count\": 4", "\"count\": 4e9"), "accessors[0].count is past the limit");
    check(changed("\"byteLength\": 48", "\"byteLength\": 480"), "bufferViews[0] runs past the end");
    check(changed("6, 7, 8]}]", "6, 7]}]", square_on_eight_bones()), "uses joint 7");
}

} // namespace
} // namespace lintel::test
