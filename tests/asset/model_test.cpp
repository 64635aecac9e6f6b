// Model files of each kind, written here.
#include "support/editor_fixture.hpp"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>

namespace lintel::test {
namespace {

struct Shelf {
    Folder folder;
    Log log;
    Materials materials;

    ModelPtr load(const std::string& name, const std::string& animation = {}) {
        Map map;
        map.things = {{.mesh = name, .animation = animation, .line = 7}};
        materials = load_materials(map, {folder / ""}, log.report);
        return materials.model(name);
    }
};

Bounds posed(const Model& model, const Clip* clip, double seconds) {
    std::vector<Affine> pose;
    model.pose({clip, seconds}, pose);
    Bounds bounds;
    for (const MeshPart& part : model.parts) {
        for (std::size_t i = 0; i < part.vertices.size(); ++i) {
            bounds.add(matrix_of(part, i, pose).point(vector_of(part.vertices[i].position)));
        }
    }
    return bounds;
}

/// A triangle 8 wide and 20 high. "wave" lifts the bone of its top by 10 in two seconds, and
/// "slide" moves the bones' parent forward by 6.
void write_gltf(const Folder& folder) {
    constexpr std::array<float, 64> numbers{
        -4, 0, 0, 4, 0,  0, 0, 20, 0,          // Positions.
        1,  0, 0, 0, 1,  0, 0, 0,  1, 0, 0, 0, // Weights.
        0,  2,                                 // Times.
        0,  0, 0, 0, 10, 0, 0, 0,  0, 0, 0, 6, // The two motions.
        1,  0, 0, 0, 0,  1, 0, 0,  0, 0, 1, 0, 0, 0, 0, 1};
    std::string bytes(reinterpret_cast<const char*>(numbers.data()), 51 * sizeof(float));
    bytes += bytes.substr(35 * sizeof(float)) + std::string("\0\0\0\0\0\0\0\0\1\0\0\0", 12);
    put_file(folder / "flag.bin", bytes);
    put_file(folder / "flag.gltf",
             R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "all", "children": [1, 2, 3]}, {"name": "foot"}, {"name": "top"}, {"name": "cloth", "mesh": 0, "skin": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 6}, "material": 0}]}],
"materials": [{"alphaMode": "BLEND", "doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5]}}],
"skins": [{"joints": [1, 2], "inverseBindMatrices": 5}],
"animations": [
  {"name": "wave", "samplers": [{"input": 2, "output": 3}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
  {"name": "slide", "samplers": [{"input": 2, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
"buffers": [{"uri": "flag.bin", "byteLength": 280}], "bufferViews": [{"buffer": 0, "byteLength": 280}],
"accessors": [
  {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 92, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 116, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 140, "componentType": 5126, "count": 2, "type": "MAT4"},
  {"bufferView": 0, "byteOffset": 268, "componentType": 5121, "count": 3, "type": "VEC4"}]})");
}

TEST_CASE("glTF: materials, and skinned and node animation") {
    Shelf shelf;
    write_gltf(shelf.folder);
    const ModelPtr model = shelf.load("flag.gltf");
    REQUIRE_MESSAGE(model, shelf.log.text());
    CHECK(shelf.materials[model->parts.at(0).material].coverage == Coverage::translucent);
    CHECK(model->parts.at(0).is_two_sided);
    const Bounds waved = posed(*model, model->find_clip("Wave"), 1);
    CHECK((waved.low == Vec3{0, -4, 0} && waved.high == Vec3{0, 4, 25}));
    CHECK(posed(*model, model->find_clip("slide"), 1).low.x == 3);
    CHECK(model->bounds.high.z >= 30);
}

TEST_CASE("OBJ, FBX, GLB and .x give the same upright triangle, facing ahead") {
    Shelf shelf;
    put_file(shelf.folder / "a.obj",
             "\xef\xbb\xbf# Mine\r\nv -4 0 0\r\nv 4 0 0\r\nv 0 20 0\r\nf 1 2 3\r\n");
    put_file(shelf.folder / "B.X",
             "xof 0303txt 0032\nMesh m {\n3;\n-4;0;0;,\n0;20;0;,\n4;0;0;;\n1;\n3;0,1,2;;\n}\n");
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(shelf.folder / "a.obj", 0);
    REQUIRE(scene != nullptr);
    REQUIRE(Assimp::Exporter().Export(scene, "fbxa", shelf.folder / "c.fbx") == AI_SUCCESS);
    REQUIRE(Assimp::Exporter().Export(scene, "glb2", shelf.folder / "d.glb") == AI_SUCCESS);
    for (const std::string name : {"a.obj", "B.X", "c.fbx", "d.glb"}) {
        CAPTURE(name);
        const ModelPtr model = shelf.load(name);
        REQUIRE_MESSAGE(model, shelf.log.text());
        CHECK((model->bounds.low == Vec3{0, -4, 0} && model->bounds.high == Vec3{0, 4, 20}));
        std::vector<Affine> pose;
        model->pose({}, pose);
        const MeshPart& part = model->parts.at(0);
        CHECK(matrix_of(part, 0, pose).vector(vector_of(part.vertices[0].normal)).x ==
              doctest::Approx(1));
    }
}

TEST_CASE("a model's texture is found beside it, and a lost one is a warning") {
    Shelf shelf;
    put_file(shelf.folder / "a.obj",
             "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 4 0 0\nv 0 4 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    put_file(shelf.folder / "a.mtl", "newmtl m\nmap_Kd C:\\art\\skin.png\n");
    CHECK(shelf.load("a.obj"));
    CHECK((shelf.log.has("warning: cannot use the texture") && !shelf.log.report.has_errors()));
    put_file(shelf.folder / "skin.png", encode_png(Image(5, 3, 0x00ff00)));
    const ModelPtr model = shelf.load("a.obj");
    CHECK(shelf.materials[model->parts.at(0).material].mipmaps[0].width == 5);
}

TEST_CASE("a model that is missing, broken, empty or misnamed is an error that names the cause") {
    Shelf shelf;
    put_file(shelf.folder / "broken.gltf", "{ nope");
    put_file(shelf.folder / "dots.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    for (const std::string name : {"gone.obj", "broken.gltf", "dots.obj", "crates", "a.blend"}) {
        CHECK(!shelf.load(name));
    }
    shelf.load("figure", "run");
    for (const std::string_view cause :
         {"test:7: error: thing: cannot use", "broken.gltf: error: cannot read", "has no triangles",
          "did you mean \"crate\"", "a model is a .gltf",
          "no animation \"run\"; it has \"walk\""}) {
        CHECK_MESSAGE(shelf.log.has(cause), cause, "\n", shelf.log.text());
    }
}

} // namespace
} // namespace lintel::test
