// The size is odd, so that rows end in the middle of a vector and start at every alignment.
#include "support/frame_hash.hpp"

#include "core/file.hpp"

namespace lintel::test {

void check_frame(const std::string& name, const Scene& scene) {
    constexpr int width = 427;
    constexpr int height = 241;
    const Shot shot = shoot(scene, width, height);
    constexpr std::array thread_counts{7, 2, 1};
    const std::vector<InstructionSet> sets = instruction_sets();
    for (std::size_t i = 0; i < std::max(sets.size(), thread_counts.size()); ++i) {
        FrameRenderer renderer(thread_counts[i % thread_counts.size()], sets[i % sets.size()]);
        const Shot other = shoot(renderer, scene, width, height);
        INFO(name, " on ", name_of(sets[i % sets.size()]), " with ", renderer.threads(),
             " threads");
        CHECK(hash_of(other.color) == hash_of(shot.color));
        CHECK(other.depth == shot.depth);
    }

    const Log log;
    const std::filesystem::path approved = source_dir() / "tests/frames" / (name + ".hash");
    const std::string hash = hash_of(shot.color);
    if (read_file(approved, mebibyte, log.report).value_or("").starts_with(hash)) {
        return;
    }
    const std::filesystem::path actual = build_dir() / "frames" / name;
    REQUIRE(make_folder(actual.parent_path(), log.report));
    REQUIRE(write_file(actual.string() + ".png", encode_png(shot.color), log.report));
    REQUIRE(write_file(actual.string() + ".hash", hash + '\n', log.report));
    FAIL_CHECK(
        fmt::format("The frame {0} is new or has changed. Look at {1}.png. If it is right, run\n"
                    "  cp {1}.hash {2}\nand say in the commit why it changed.",
                    name, actual.string(), approved.string()));
}

} // namespace lintel::test
