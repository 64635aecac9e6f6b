// The schema of a sector file's keys, and the manual's tables of them.
#include "support/editor_fixture.hpp"
#include "support/key_table.hpp"

#include "map/schema/builder.hpp"
#include "map/schema/read.hpp"
#include "map/schema/write.hpp"

#include <fstream>

namespace lintel::test {
namespace {

/// Replaces the table under the schema's marker. False if the page has no such marker.
bool put_key_table(std::string& page, const Schema& schema) {
    const std::string marker = fmt::format("<!-- keys: {} -->\n", schema.name);
    const std::size_t found = page.find(marker);
    if (found == std::string::npos) {
        return false;
    }
    const std::size_t start = found + marker.size();
    std::size_t end = start;
    while (end < page.size() && page[end] == '|') {
        end = std::min(page.find('\n', end), page.size() - 1) + 1;
    }
    page.replace(start, end - start, key_table(schema));
    return true;
}

TEST_CASE("the manual has each schema's table once, and it says what the schema does") {
    std::map<std::string_view, int> tables;
    const std::filesystem::path corrected = build_dir() / "docs";
    std::filesystem::remove_all(corrected);
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
        if (entry.path().extension() != ".md") {
            continue;
        }
        const std::string page = contents_of(entry.path());
        std::string expected = page;
        for (const Schema* const schema : all_schemas()) {
            tables[schema->name] += put_key_table(expected, *schema) ? 1 : 0;
        }
        if (page != expected) {
            std::filesystem::create_directories(corrected);
            std::ofstream(corrected / entry.path().filename()) << expected;
            FAIL_CHECK(fmt::format("a table of keys is out of date: cp {} docs/",
                                   (corrected / entry.path().filename()).string()));
        }
    }
    for (const auto& entry : tables) {
        CHECK_MESSAGE(entry.second == 1, fmt::format("<!-- keys: {} -->", entry.first));
    }
}

TEST_CASE("every key has a name of its own and a sentence of help, and every choice has names") {
    for (const Schema* const schema : all_schemas()) {
        for (const MapKey& key : schema->keys) {
            INFO(schema->name, ": ", key.name);
            CHECK(&schema->key(key.name) == &key);
            CHECK(key.help.ends_with('.'));
            const KeyMember member = key.member_of(schema->blank.get());
            CHECK((!std::holds_alternative<ChoiceMember>(member) || !key.choices.empty()));
            CHECK((!std::holds_alternative<std::monostate>(member) || (key.read && key.write)));
        }
    }
}

struct Kettle {
    double litres = 1;
    std::string tag;
};

TEST_CASE("one description gives a key its reader, its errors and its writer") {
    const Schema schema = make_schema<Kettle>(
        "kettle", {key<&Kettle::litres>("litres", "Litres", "What it holds.").within({0, 3}),
                   key<&Kettle::tag>("tag", "Tag", "Its name.").name()});
    const Log log;
    const auto rewritten = [&](const std::string& keys) {
        Kettle kettle;
        TableReader::read_document("format = 1\n" + keys, 1, log.report,
                                   [&](TableReader& table) { read_keys(schema, table, &kettle); });
        return write_keys(schema, &kettle).in_line();
    };
    CHECK(rewritten("tag = 'Tea'\nlitres = 2.5") == R"({ litres = 2.5, tag = "tea" })");
    CHECK(rewritten("tag = 'tea'\nlitres = 1") == R"({ tag = "tea" })");
    CHECK(log.text() == "");
    CHECK(rewritten("litres = 4\ntag = 'tea'\ntags = 1") == R"({ tag = "tea" })");
    CHECK(log.has(R"("litres" must be from 0 to 3, not 4)"));
    CHECK(log.has(R"(unknown key "tags")"));
}

} // namespace
} // namespace lintel::test
