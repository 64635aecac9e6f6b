// Fuzzes cached bakes. An input is a file without its checksum, which is added here.
#include "fuzz/stage.hpp"
#include "fuzz/targets.hpp"

#include <xxhash.h>

#include <bit>

namespace lintel::fuzz {
namespace {

constexpr std::uint64_t any_key = 1;

/// Its lights shine through a door and a portal, and one flickers.
const LoadedLevel& baked_level() {
    static const LoadedLevel level = [] {
        LoadedLevel lit = trusted_level(fixture("every-key.sectors") + R"(
[[light]]
at = [320, 128, 64]
radius = 400
flicker = "faulty"
[[light]]
kind = "sun"
pitch = -50
)");
        bake_coarsely(lit);
        return lit;
    }();
    return level;
}

bool run_bake(std::string_view input) {
    const auto checksum = std::bit_cast<std::array<char, sizeof any_key>>(
        XXH3_64bits_withSeed(input.data(), input.size(), any_key));
    const std::string file = std::string(input).append(checksum.data(), checksum.size());
    const LightmapPtr lightmap = decode_bake(file, baked_level().world, any_key);
    if (!lightmap) {
        return false;
    }
    LoadedLevel level = baked_level();
    level.lighting = Lighting(level.world, lightmap);
    return show(std::move(level), {{}, {{1, {.turn = 140}}}}, slot(checksum[0] & 0x7f));
}

std::vector<std::string> bake_seeds() {
    const std::string file = encode_bake(*baked_level().lighting.lightmap(), any_key);
    return {file.substr(0, file.size() - sizeof any_key)};
}

} // namespace

const Target bake_target{"bake", Grain::bytes, run_bake, bake_seeds};

} // namespace lintel::fuzz
