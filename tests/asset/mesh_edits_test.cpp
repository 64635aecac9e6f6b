// Mesh edits, applied to new exports of the model that they were made for.
#include "asset/models/apply_edits.hpp"
#include "core/hash.hpp"
#include "support/editor_fixture.hpp"
#include "support/exports.hpp"

#include <doctest/doctest.h>

namespace lintel::test {
namespace {

constexpr std::string_view hut_edits = R"(format = 1
[[action]]
do = "move"
vertices = [[0, 0, 48]]
by = [0, 0, 16]
[[action]]
do = "scale"
vertices = [[0, 0, 64]]
about = [0, 0, 0]
factor = 1.25
[[action]]
do = "delete"
triangles = [[[-16, -16, 0], [16, -16, 0], [16, -16, 32]]]
[[action]]
do = "rename_material"
material = "thatch"
to = "straw"
[[action]]
do = "split"
material = "straw"
to = "lid"
[[action]]
do = "assign"
mesh = "hut"
to = "#brick"
)";

struct EditedMesh {
    std::set<std::string> triangles;
    std::vector<std::size_t> skipped;
    Log log;
};

std::unique_ptr<EditedMesh> mended(const Export& model, std::string_view edits = hut_edits) {
    const Folder folder;
    model.write(folder / "hut.obj");
    put_file(folder / "hut.obj.edits", edits);
    const std::string source = contents_of(folder / "hut.obj");
    const MapSource yard{yard_with_hut(), {folder / ""}};
    auto result = std::make_unique<EditedMesh>();
    const LoadedLevel level = need(compile_level(yard, result->log.report));
    const ModelOrigin& origin = *level.materials.origins.at("hut");
    Mesh mesh = mesh_of(*origin.imported);
    apply_mesh_edits(mesh, origin.edits);
    result->triangles = triangles_of(mesh);
    std::ranges::transform(origin.skips, std::back_inserter(result->skipped), &Skip::action);
    CHECK(level.materials.model("hut")->heights.high == doctest::Approx(top_of(mesh)));
    CHECK(contents_of(folder / "hut.obj") == source);
    CHECK(contents_of(folder / "hut.obj.edits") == edits);
    return result;
}

std::ptrdiff_t count_with(const EditedMesh& mesh, std::string_view part) {
    return std::ranges::count_if(mesh.triangles, [&](const std::string& text) {
        return text.find(part) != std::string::npos;
    });
}

TEST_CASE("edits apply again to an export with shuffled indices, or with more in it") {
    const auto first = mended(hut());
    CHECK(first->skipped.empty());
    CHECK(first->triangles.size() == 11);
    CHECK(count_with(*first, "lid straw") == 4);
    CHECK(count_with(*first, "(0 0 80)") == 4);
    CHECK(count_with(*first, "hut #brick") == 7);

    Random random(9);
    for (int round = 0; round < effort(8); ++round) {
        const auto again = mended(hut().shuffled(random));
        CHECK(again->triangles == first->triangles);
        CHECK(again->log.text() == "");
    }

    Export more = hut();
    more.points.insert(more.points.end(), {{20, 0, 0}, {30, 0, 0}, {0, 0, 48.5}});
    more.faces.push_back({{9, 10, 11}, "thatch"});
    const auto grown = mended(more.shuffled(random));
    CHECK(grown->skipped.empty());
    CHECK(std::ranges::includes(grown->triangles, first->triangles));
    CHECK(count_with(*grown, "lid straw (0 0 48.5) (20 0 0) (30 0 0)") == 1);
}

TEST_CASE("an edit whose target is gone is skipped and listed, with those that build on it") {
    Export renamed = hut();
    for (Export::Face& face : renamed.faces) {
        face.material = face.material == "thatch" ? "roof" : face.material;
    }
    const auto without_thatch = mended(renamed);
    CHECK(without_thatch->skipped == std::vector<std::size_t>{3, 4});
    CHECK(without_thatch->log.has(
        R"(hut.obj.edits:14: warning: action 4 (rename material "thatch")"));
    CHECK(count_with(*without_thatch, "(0 0 80)") == 4);

    // The peak is now just where the first edit would have put it. The second must not take it for
    // its own.
    Export taller = hut();
    taller.points.back().z = 64;
    const auto without_peak = mended(taller);
    CHECK(without_peak->skipped == std::vector<std::size_t>{0, 1});
    CHECK(without_peak->log.has("the vertex at (0, 0, 48) is gone"));
    CHECK(count_with(*without_peak, "(0 0 64)") == 4);
}

TEST_CASE("an edit of a mesh whose name is not UTF-8 can be read again, and finds it") {
    const Folder folder;
    put_file(folder / "hut.obj", "o caf\xe9\nv 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    const MapSource yard{yard_with_hut(), {folder / ""}};
    const Log log;
    const LoadedLevel level = need(compile_level(yard, log.report));
    const MeshAction flip{MeshOperation::flip,
                          {.mesh = level.materials.origins.at("hut")->imported->mesh_names.at(0)}};
    put_file(folder / "hut.obj.edits", format_mesh_edits({std::make_shared<MeshAction>(flip)}));
    CHECK(compile_level(yard, log.report));
    CHECK(log.text() == "");
}

TEST_CASE("a file of edits with every key is read, applied and written again") {
    const std::string text = contents_of(source_dir() / "tests/format-1/every-key.edits");
    const auto result = mended(hut(), text);
    CHECK(result->log.text() == "");
    CHECK(result->triangles.size() == 14);
    const MeshEdits edits = need(parse_mesh_edits(text, Log().report));
    std::set<MeshOperation> operations;
    std::ranges::for_each(edits, [&](const auto& action) { operations.insert(action->operation); });
    CHECK(operations.size() == mesh_operation_names.size());
    CHECK(mended(hut(), format_mesh_edits(edits))->triangles == result->triangles);

    for (const auto& [bad, cause] :
         {std::pair("format = 2", "newer"),
          {"format = 1\n[[action]]\ndo = \"flip\"", "test:3: error"},
          {"format = 1\n[[action]]\ndo = \"move\"\nmesh = \"a\"", "\"by\" is missing"}}) {
        const Log log;
        CHECK(!parse_mesh_edits(bad, log.report));
        CHECK_MESSAGE(log.has(cause), log.text());
    }
}

} // namespace
} // namespace lintel::test
