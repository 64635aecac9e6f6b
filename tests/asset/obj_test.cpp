// OBJ, FBX and DirectX files as people and programs really write them.
#include "asset/showroom.hpp"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define LINTEL_CHECKS_LEAKS
#endif
#endif
#if defined(LINTEL_CHECKS_LEAKS) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/lsan_interface.h>
#endif

namespace lintel::test {
namespace {

constexpr std::string_view square_obj =
    "v -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "usemtl a\nf 1/1 2/2 3/3 4/4\n";

/// The square, with quarters.png beside it.
struct ObjShowroom : Showroom {
    ObjShowroom() { put_file(folder / "quarters.png", encode_png(quarters())); }

    void show_mtl(const std::string& statements, RenderMode mode = RenderMode::albedo) {
        put_file(folder / "m.mtl", "newmtl a\n" + statements);
        load("m.obj", fmt::format("mtllib m.mtl\n{}", square_obj));
        photograph(mode);
    }
};

/// The square as an ASCII FBX. Each argument is more of that section.
std::string square_fbx(std::string_view settings, std::string_view geometry,
                       std::string_view objects = "", std::string_view connections = "") {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Properties70: {{
{}
 }}
}}
Objects: {{
 Geometry: 1, "Geometry::square", "Mesh" {{
  Vertices: *12 {{
   a: -1,0,0,1,0,0,1,2,0,-1,2,0
  }}
  PolygonVertexIndex: *4 {{
   a: 0,1,2,-4
  }}
{}
 }}
 Model: 2, "Model::square", "Mesh" {{
  Version: 232
 }}
{}
}}
Connections: {{
 C: "OO",2,0
 C: "OO",1,2
{}
}}
)",
                       settings, geometry, objects, connections);
}

TEST_CASE("OBJ: numbers and lines may be written in any of the usual ways") {
    Showroom room;
    for (const std::string_view text :
         {"v -.5 .0 0\nv .5 0. +0\nv 0 2e0 -.0\nvt .5\nf 1/1 2/1 3/1",
          "  v -0.5 0 0 # 1 left\n\tv\t0.5 0 0\nv 0 \\\n 2 0\n f 1 2 3 # one\n",
          "v -0.5 0 0\rv 0.5 0 0\rv 0 4 0 2\rf -3 -2 -1\r",
          "\xef\xbb\xbf"
          "v -0.5 0 0 1 1 1 1\r\nv 0.5 0 0\r\nv 0 2 0 1 1 1\r\nf 1 2 3\r\n"}) {
        CAPTURE(text);
        CHECK(spans(bounds_in_file(room.load("m.obj", text)), {-0.5, 0, 0}, {0.5, 2, 0}));
    }
    CHECK_FALSE(room.load("m.obj", "v 0 0 0\nv 1 0\n"));
    CHECK(room.log.has("m.obj:2: error: cannot read the model: \"v\" has too few numbers"));
    CHECK(room.load("m.obj", std::string(square_obj) + "l 1 3\n"));
    CHECK(room.log.has("leaves out points and lines"));
}

TEST_CASE("OBJ: a library is found however it is named, and a lost one or a lost material warns") {
    ObjShowroom room;
    std::filesystem::create_directory(room.folder / "Art");
    put_file(room.folder / "Art/wood.png", encode_png(quarters()));
    put_file(room.folder / "Art/near.mtl", "newmtl a\nmap_Kd wood.png\n");
    put_file(room.folder / "My Own.mtl",
             "\xef\xbb\xbfnewmtl a\r\n\tmap_Kd C:\\Me\\art\\Wood.PNG\r\n");
    put_file(room.folder / "other.mtl", "newmtl b\n");
    for (const std::string_view first :
         {"mtllib MY OWN.MTL", "\xef\xbb\xbfmtllib \"My Own.mtl\"", "mtllib D:\\x\\my own.mtl",
          "mtllib other.mtl art\\near.mtl"}) {
        CAPTURE(first);
        room.load("m.obj", fmt::format("{}\n{}", first, square_obj));
        room.photograph();
        CHECK(room.corners() == upright_quarters);
        CHECK(room.log.text().empty());
        CHECK(room.materials.files.contains(room.folder / "Art/wood.png"));
    }
    CHECK(room.materials.files.contains(room.folder / "Art/near.mtl"));
    CHECK(room.load("m.obj", fmt::format("mtllib gone.mtl\n{}", square_obj)));
    CHECK(room.log.has("m.obj:1: warning: cannot use the material library \"gone.mtl\""));
    CHECK(room.load("m.obj", fmt::format("mtllib other.mtl\n{}", square_obj)));
    CHECK(room.log.has("m.obj:10: warning: no library has the material \"a\""));
}

TEST_CASE("OBJ: a texture's options shift, scale and clamp it, before its name or after") {
    ObjShowroom room;
    room.show_mtl("map_Kd -blendu off -o .5 -s 0.5 1 1 quarters.png");
    CHECK(room.corners() == std::array{pure_green, pure_green, pure_white, pure_white});
    room.show_mtl("map_Kd quarters.png -s 1 0.5");
    CHECK(room.corners() == std::array{pure_blue, pure_white, pure_blue, pure_white});
    room.show_mtl("map_Kd -clamp on -o 0.5 0.5 quarters.png");
    CHECK(room.corners() == std::array{pure_green, pure_green, pure_green, pure_green});

    put_file(room.folder / "no #2.png", encode_png(quarters()));
    room.show_mtl("map_Kd -mm 0.2 1 no #2.png\nmap_Ks quarters.png");
    CHECK(room.corners() == upright_quarters);
    CHECK((room.log.has("leaves out the texture option -mm") && room.log.has("leaves out map_ks")));
    CHECK(room.materials.files.contains(room.folder / "quarters.png"));
}

TEST_CASE("OBJ: opacity comes from d, Tr or map_d, and Ke glows") {
    ObjShowroom room;
    put_file(room.folder / "grey.png",
             encode_png(patchwork(2, {0, pure_white, 0x808080, pure_white}, 16)));
    put_file(room.folder / "alpha.png",
             encode_png(patchwork(2, {pure_white, opaque}), Alpha::keep));
    room.show_mtl("map_Kd quarters.png\nmap_d grey.png");
    CHECK((room.at(0.25, 0.25) == 0 && room.at(0.75, 0.25) == pure_green));
    CHECK(is_near(room.at(0.25, 0.75), 0x000080));
    room.show_mtl("Kd 1\nmap_d alpha.png");
    CHECK(room.corners() == std::array<Pixel, 4>{0, pure_white, 0, pure_white});
    room.show_mtl("Kd 1 1 1\nmap_d -imfchan g quarters.png");
    CHECK(room.corners() == std::array<Pixel, 4>{0, pure_white, 0, pure_white});
    room.show_mtl("Kd 1 1 1\nTr .75");
    CHECK(is_near(room.at(0.5, 0.5), 0x404040));
    room.show_mtl("Kd 1 1 1\nd 1\nTr 1");
    CHECK(room.at(0.5, 0.5) == pure_white);

    room.map.sectors.front().light = 0;
    room.show_mtl("Ke 0 .5 0", RenderMode::color);
    CHECK(is_near(room.at(0.5, 0.5), 0x008000));
    room.show_mtl("map_Ke quarters.png", RenderMode::color);
    CHECK(room.corners() == upright_quarters);
}

TEST_CASE("OBJ, FBX and .x: vertex colours are sRGB") {
    Showroom room;
    const std::string colors = R"(LayerElementColor: 0 {
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
Colors: *16 {
a: 1,0.5,0,1,1,0.5,0,1,1,0.5,0,1,1,0.5,0,1
}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementColor"
TypedIndex: 0
}
})";
    for (const auto& [name, text] :
         {std::pair<std::string, std::string>{
              "a.obj", "v -1 0 0 1 .5 0\nv 1 0 0 1 .5 0\nv 0 2 0 1 .5 0\nf 1 2 3\n"},
          {"b.obj", "v -1 0 0 255 128 0\nv 1 0 0 255 128 0\nv 0 2 0 255 128 0\nf 1 2 3\n"},
          {"c.fbx", "\xef\xbb\xbf" + square_fbx("", colors)},
          {"d.x",
           "\xef\xbb\xbfxof 0303txt 0032\nMesh m {\n3;\n-1;0;0;,\n0;2;0;,\n1;0;0;;\n1;\n3;0,1,2;;\n"
           "MeshVertexColors {\n3;\n0;1;0.5;0;1;;,\n1;1;0.5;0;1;;,\n2;1;0.5;0;1;;;\n}\n}\n"}}) {
        CAPTURE(name);
        room.load(name, text);
        room.photograph();
        CHECK(is_near(room.at(0.5, 0.5), 0xff8000, 1));
    }
}

TEST_CASE("FBX: the file's own axes and units turn nothing, with any version of Assimp") {
    Showroom room;
    const std::string z_up = square_fbx(R"(P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
P: "UnitScaleFactor", "double", "Number", "",2.54)",
                                        "");
    CHECK(spans(bounds_in_file(room.load("m.fbx", z_up)), {-1, 0, 0}, {1, 2, 0}));
    CHECK(room.log.has("the file says that z is up"));
}

TEST_CASE("FBX: a texture is found in any letter case, and has its transform and its opacity map") {
    ObjShowroom room;
    put_file(room.folder / "mask.png", encode_png(patchwork(1, {0, pure_white})));
    const std::string uvs = R"(LayerElementUV: 0 {
Name: "uv"
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
UV: *8 {
a: 0,0,1,0,1,1,0,1
}
}
LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {
a: 0
}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementUV"
TypedIndex: 0
}
LayerElement: {
Type: "LayerElementMaterial"
TypedIndex: 0
}
})";
    room.load(
        "m.fbx",
        square_fbx(
            "", uvs, R"(Material: 3, "Material::a", "" {
ShadingModel: "phong"
}
Texture: 4, "Texture::color", "" {
RelativeFilename: "..\maps\QUARTERS.PNG"
ModelUVTranslation: 0.5,0
}
Texture: 5, "Texture::mask", "" {
RelativeFilename: "mask.png"
})",
            "C: \"OO\",3,2\nC: \"OP\",4,3, \"DiffuseColor\"\nC: \"OP\",5,3, \"TransparentColor\""));
    room.photograph();
    CHECK(room.corners() == std::array<Pixel, 4>{0, 0, pure_white, pure_blue});
}

TEST_CASE("FBX: a blend shape follows its curve") {
#ifdef SANITIZER_LSAN_INTERFACE_H
    const __lsan::ScopedDisabler leaks; // Assimp 5.2.5 never frees its own copy of such a curve.
#endif
    Showroom room;
    const ModelPtr model =
        room.load("m.fbx", square_fbx("", "", R"(Geometry: 3, "Geometry::tall", "Shape" {
Indexes: *2 {
a: 2,3
}
Vertices: *6 {
a: 0,1,0,0,1,0
}
Normals: *6 {
a: 0,0,0,0,0,0
}
}
Deformer: 4, "Deformer::shapes", "BlendShape" {
}
Deformer: 5, "SubDeformer::tall", "BlendShapeChannel" {
DeformPercent: 0
}
AnimationStack: 6, "AnimStack::grow", "" {
}
AnimationLayer: 7, "AnimLayer::base", "" {
}
AnimationCurveNode: 8, "AnimCurveNode::DeformPercent", "" {
}
AnimationCurve: 9, "AnimCurve::", "" {
KeyTime: *2 {
a: 0,92372316000
}
KeyValueFloat: *2 {
a: 0,100
}
})",
                                      R"(C: "OO",4,1
C: "OO",5,4
C: "OO",3,5
C: "OO",7,6
C: "OO",8,7
C: "OP",8,5, "DeformPercent"
C: "OP",9,8, "d|DeformPercent")"));
    REQUIRE_MESSAGE(model, room.log.text());
    CHECK(spans(bounds_in_file(model, 0), {-1, 0, 0}, {1, 2, 0}));
    CHECK(spans(bounds_in_file(model, 1), {-1, 0, 0}, {1, 2.5, 0}));
    CHECK(model->clips.at(0).seconds == doctest::Approx(2));
}

TEST_CASE("glTF 1 is still read") {
    Showroom room;
    put_file(room.folder / "a.obj", square_obj);
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(room.folder / "a.obj", 0);
    REQUIRE(scene != nullptr);
    REQUIRE(Assimp::Exporter().Export(scene, "gltf", room.folder / "b.gltf") == AI_SUCCESS);
    const ModelPtr model = room.load("b.gltf", contents_of(room.folder / "b.gltf"));
    REQUIRE_MESSAGE(model, room.log.text());
    CHECK(spans(bounds_in_file(model), {-1, 0, 0}, {1, 2, 0}));
    CHECK(room.materials.files.contains(room.folder / "b.bin"));
}

} // namespace
} // namespace lintel::test
