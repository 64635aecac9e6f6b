// How a band's spans are grouped for lighting.
#include "render/frame/patches.hpp"
#include "support/support.hpp"

namespace lintel::test {

TEST_CASE("spans make the same patches whatever the values of their keys") {
    const Surface surface;
    for (const std::uint64_t other : {2U, 257U, 65'537U}) {
        Patches patches;
        for (int row = 0; row < band_rows; ++row) {
            patches.add(surface, 1, row, {0, 10});
            patches.add(surface, other, row, {10, 20});
            patches.add(surface, 1, row, {20, 30});
        }
        REQUIRE(patches.all().size() == 3);
        CHECK(patches.all()[1].key == other);
        CHECK(patches.all()[2].runs.at(band_rows - 1).from == 20);
    }
}

} // namespace lintel::test
