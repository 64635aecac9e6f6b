// Comments stay with what they were written for.
#include "support/editor_fixture.hpp"

#include "core/utf8.hpp"
#include "map/comments.hpp"
#include "map/sector_file.hpp"

namespace lintel::test {
namespace {

const std::string commented_map = R"(# A yard.

# By me.
format = 1
name = "Not # a comment" # The title.
start = { at = [8, 8] } # By the gate.

[materials]
# For signs.
sign = { base = "#102030", text = '''it's # "here"''' }

[vertices] # Clockwise? No.
1 = [0, 0]
2 = [64, 0]   # South-east.
3 = [64, 64]
4 = [0, 64]

# The first crate.
[[thing]]
at = [16, 16]
mesh = "crate"

# The second crate.
[[thing]]
at = [32, 32] # In the middle.
mesh = "crate"

[[sector]]
id = 7
outline = [
    1, 2, # South.
    3, 4, # North.
]
material = "sign"
floor = { z = 0, material = "tile" }
# Low, on purpose.
ceiling = { z = 64, material = "tile" }
# The end.
)";

TEST_CASE("each comment is written again beside its object or key") {
    Map map = map_of(commented_map);
    map.things[1].at = {40, 40};
    const std::string text = with_map_comments(format_map(map), commented_map);
    CHECK(text.starts_with("# A yard.\n\n# By me.\nformat = 1\n"));
    for (const char* const part :
         {"comment\" # The title.\n", "[start] # By the gate.\n",
          "# For signs.\nsign = ", "[vertices] # Clockwise? No.\n", "2 = [64, 0] # South-east.\n",
          "# The first crate.\n[[thing]]\nat = [16, 16]\n",
          "# The second crate.\n[[thing]]\nat = [40, 40] # In the middle.\n",
          "# North.\noutline = [1, 2, 3, 4] # South.\n", "# Low, on purpose.\nceiling = "}) {
        CHECK_MESSAGE(text.find(part) != std::string::npos, part, text);
    }
    CHECK(text.ends_with("\n# The end.\n"));
    CHECK(format_map(map_of(text)) == format_map(map));
    CHECK(with_map_comments(format_map(map), text) == text);
}

TEST_CASE("the comments of a deleted object go with it, and no other's") {
    Map map = map_of(commented_map);
    map.things.erase(map.things.begin());
    const std::string text = with_map_comments(format_map(map), commented_map);
    CHECK(text.find("first crate") == std::string::npos);
    CHECK(text.find("# The second crate.\n[[thing]]\nat = [32, 32] #") != std::string::npos);
}

TEST_CASE("a comment finds an object that was moved, while others came and went") {
    Map map = map_of(commented_map);
    map.things[1].at = {48, 8};
    map.things.insert(map.things.begin(), {.at = {8, 48}, .mesh = "barrel"});
    map.sectors[0].id = SectorId{9};
    const std::string text = with_map_comments(format_map(map), commented_map);
    CHECK(text.find("# The second crate.\n[[thing]]\nat = [48, 8] #") != std::string::npos);
    CHECK(text.find("# The first crate.\n[[thing]]\nat = [16, 16]") != std::string::npos);
    CHECK(text.find("# Low, on purpose.\nceiling = ") != std::string::npos);
}

TEST_CASE("every comment of the shipped maps survives a save") {
    std::size_t comments = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / "maps")) {
        if (entry.path().extension() != ".sectors") {
            continue;
        }
        const std::string old = "\n" + contents_of(entry.path());
        const std::string text = with_map_comments(format_map(map_of(old)), old);
        for (std::size_t at = old.find("\n#"); at != std::string::npos;
             at = old.find("\n#", at + 1)) {
            const std::string line = old.substr(at + 1, old.find('\n', at + 1) - at);
            CHECK_MESSAGE(text.find(line) != std::string::npos, entry.path().string(), line);
            ++comments;
        }
    }
    CHECK(comments > 10);
}

TEST_CASE("bytes that are not UTF-8 are found, and come back from their escapes") {
    CHECK(is_utf8("caf\xc3\xa9 \xe2\x82\xac \xf0\x9f\x99\x82"));
    for (const std::string bytes : {"caf\xe9", "\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80",
                                    "\xf4\x90\x80\x80", "\xe2\x82", "\xff\xc3\xa9"}) {
        CHECK(!is_utf8(bytes));
        CHECK(is_utf8(escape_bytes(bytes)));
        CHECK(unescape_bytes(escape_bytes(bytes)) == bytes);
    }
}

} // namespace
} // namespace lintel::test
