// Adding textures, WADs, models and sounds; the browsers' lists; find and replace.
#include "support/editor_fixture.hpp"

#include "app/find.hpp"
#include "app/name_lists.hpp"
#include "app/resources.hpp"
#include "support/wad_writer.hpp"

namespace lintel::test {
namespace {

struct Workshop : EditorFixture {
    Workshop() : EditorFixture(edit::empty_map()) { rectangle({0, 0}, {256, 256}); }

    void put_image(const std::string& name, int side) const {
        std::filesystem::create_directories((folder / name).parent_path());
        put_file(folder / name, encode_png(Image(side, side, opaque | 0x406080)));
    }

    void drop(std::initializer_list<std::filesystem::path> paths) {
        drop_files(editor, paths);
        editor.update();
    }
};

std::vector<std::string> names_found(const edit::Catalog& catalog, std::string_view search) {
    std::vector<std::string> names;
    for (const edit::CatalogEntry* const entry : search_catalog(catalog, search)) {
        names.push_back(entry->name);
    }
    return names;
}

TEST_CASE("a folder of textures is one action, by category, and what is left out is named") {
    Workshop shop;
    for (const std::string name :
         {"art/walls/Moss.PNG", "art/walls/brick.png", "art/floors/mud.png", "art/.git/junk.png"}) {
        shop.put_image(name, 64);
    }
    shop.put_image("art/floors/photo.png", 1024);
    put_file(shop.folder / "art/torn.png", "not an image");
    put_file(shop.folder / "art/old.tga", "");
    shop.keys({"Ctrl+T"});
    shop.give_path(shop.folder / "art");
    CHECK(shop.context.document.position() == 2);
    CHECK(names_found(shop.editor.library.materials(), "walls") ==
          std::vector<std::string>{"brick_2", "moss"});
    CHECK(shop.map().materials.size() == 4);
    CHECK(shop.map().materials.at("photo").scale == 0.125);
    const std::string said = need(shop.editor.files.question).text;
    CHECK((said.find("torn.png") != std::string::npos && said.find("1 .tga") != std::string::npos));

    shop.drop({shop.folder / "art/walls", shop.folder / "art/floors/mud.png"});
    CHECK(shop.map().materials.size() == 4);
    shop.drop({shop.folder / "art/old.tga"});
    CHECK(shop.context.notice.text.starts_with("old.tga is not"));
}

TEST_CASE("a WAD's textures are offered, join the map when used, and are offered again next time") {
    Workshop shop;
    put_file(shop.folder / "art.wad", wad_bytes(base_graphics()));
    shop.drop({shop.folder / "art.wad"});
    CHECK(names_found(shop.editor.library.materials(), "art ") ==
          std::vector<std::string>{"floor", "wall"});
    CHECK(need(shop.editor.library.picture("wall")).width == 8);
    CHECK(shop.map().materials.empty());

    shop.editor.library.provide("wall");
    CHECK(shop.set("material", "wall"));
    CHECK(shop.findings().empty());
    shop.keys({"Ctrl+S"});
    const Log log;
    CHECK(load_level({shop.folder / "map.sectors"}, log.report));

    shop.editor.keep_preferences();
    edit::Editor later(shop.folder / "state");
    REQUIRE(later.files.open_now(shop.folder / "map.sectors", {}, log.report));
    CHECK(later.library.picture("floor"));
}

TEST_CASE("a map is opened over a PK3's art, which is all offered and is saved with it") {
    EditorFixture fixture;
    const std::string picture = encode_png(Image(8, 8, opaque));
    put_file(fixture.folder / "art.pk3", zip_bytes({{"textures/wall.png", picture},
                                                    {"flats/floor.png", picture},
                                                    {"textures/spare.png", picture}}));
    UdmfWriter room;
    room.sector();
    room.loop({{0, 0}, {0, 128}, {128, 128}, {128, 0}}, 0);
    put_file(fixture.folder / "map.wad", wad_bytes(room.lumps()));
    const Log log;
    REQUIRE(fixture.editor.files.open_now(fixture.folder / "map.wad",
                                          {.files = {fixture.folder / "art.pk3"}}, log.report));
    CHECK(need(fixture.editor.library.picture("spare")).width == 8);
    fixture.keys({"Ctrl+S"});
    fixture.give_path(fixture.folder / "copy.sectors");
    std::filesystem::remove(fixture.folder / "art.pk3");
    CHECK(load_level({fixture.folder / "copy.sectors"}, log.report));
    CHECK_FALSE(log.has("missing"));
}

TEST_CASE("a Doom map offers all of its IWAD's pictures, with their animations and switches") {
    EditorFixture fixture;
    REQUIRE(
        fixture.editor.files.open_now("/usr/share/games/doom/freedm.wad", {"MAP01"}, Log().report));
    const std::size_t own = fixture.map().materials.size();
    CHECK(fixture.editor.library.materials().size() > own + 1000);
    for (const std::string name : {"sw1garg", "dbrain2"}) {
        REQUIRE(!fixture.map().materials.contains(name));
        fixture.editor.library.provide(name);
    }
    CHECK(fixture.map().materials.at("sw1garg").pressed == "sw2garg");
    CHECK(fixture.map().materials.at("dbrain2").frames.size() == 3);
}

TEST_CASE("a model arrives at a size that a player can meet, whatever its units") {
    for (const auto& [size, height] :
         {std::pair(1.8, 57.6), {56.0, 56.0}, {1800.0, 57.6}, {0.002, 2.048}, {64000.0, 64.0}}) {
        Workshop shop;
        put_file(shop.folder / "post.obj",
                 fmt::format("v 0 0 0\nv {0} 0 0\nv 0 {1} {0}\nf 1 2 3\n", size / 4, size));
        shop.drop({shop.folder / "post.obj"});
        CHECK(shop.map().models.at("post").scale * size == doctest::Approx(height));
        shop.click({64, 64});
        CHECK(shop.map().things.at(0).mesh == "post");
    }
}

TEST_CASE("keys, tags, sounds and maps are listed") {
    Workshop shop;
    std::filesystem::copy(source_dir() / "tests/format-1/beep.wav", shop.folder / "Beep.wav");
    shop.drop({shop.folder / "Beep.wav"});
    put_file(shop.folder / "cellar.sectors", "");
    put_file(shop.folder / "well.prefab.sectors", "");
    shop.set("tag", "pit");
    shop.choose("red key");
    shop.click({64, 64});
    shop.set("thing.key", "skull");
    const auto has = [&](edit::NameList list, const std::string& name) {
        return std::ranges::count(names_for(list, shop.editor), name) == 1;
    };
    CHECK((has(edit::NameList::sounds, "beep") && has(edit::NameList::sounds, "clunk")));
    CHECK((has(edit::NameList::keys, "skull") && has(edit::NameList::keys, "blue")));
    CHECK((has(edit::NameList::sectors, "pit") && !has(edit::NameList::devices, "pit")));
    CHECK(names_for(edit::NameList::maps, shop.editor) ==
          std::vector<std::string>{"cellar", "map"});
    CHECK(shop.context.preferences.recent_things.front() == "red key");
}

TEST_CASE("materials, things and tags are found and replaced, everywhere or in the selection") {
    Workshop shop;
    shop.rectangle({256, 0}, {512, 256});
    shop.set("tag", "pit");
    shop.set("trigger", "lift");
    shop.set("trigger.1.target", "pit");
    replace_all(shop.editor, edit::NameKind::material, "brick", "Stone", true);
    CHECK((shop.map().sectors[0].material == "brick" && shop.map().sectors[1].material == "stone"));
    replace_all(shop.editor, edit::NameKind::material, "tile", "granit", false);
    CHECK(shop.context.notice.is_refusal);
    replace_all(shop.editor, edit::NameKind::tag, "pit", "well", false);
    CHECK(shop.context.notice.text == "Replaced 2 uses.");
    CHECK(shop.map().triggers[0].target == "well");

    shop.choose("crate");
    shop.click({64, 64});
    shop.click({320, 64});
    replace_all(shop.editor, edit::NameKind::thing, "crate", "blue key", false);
    CHECK((shop.map().things[1].key == "blue" && shop.map().things[1].mesh.empty()));
    select_users(shop.editor, edit::NameKind::key, "blue");
    CHECK(shop.context.selection.things.size() == 2);
}

} // namespace
} // namespace lintel::test
