// The fuzz targets are worth running only while their seeds reach the renderer.
#include "fuzz/targets.hpp"

#include <doctest/doctest.h>

#include <ostream>

namespace lintel::test {

TEST_CASE("each fuzz target draws its first seed, and refuses rubbish") {
    for (const fuzz::Target* const target : fuzz::targets) {
        INFO(target->name);
        CHECK(target->run(target->seeds().front()));
        CHECK_FALSE(target->run("rubbish"));
    }
}

} // namespace lintel::test
