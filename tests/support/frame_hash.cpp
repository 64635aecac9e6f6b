// Holds a scene to its approved hashes, at a small size and at those that people play at.
#include "support/frame_hash.hpp"

#include "core/file.hpp"

namespace lintel::test {

void check_frame(const std::string& name, const Scene& scene) {
    // Rows of this size end in the middle of a vector, and start at every alignment.
    constexpr FrameSize odd_size{427, 241};
    INFO("the frame ", name);
    std::map<std::string, Image> pictures;
    std::string hashes;
    for (const FrameSize size : {odd_size, full_sizes[0], full_sizes[1]}) {
        if (LINTEL_IS_SLOW != 0 && size.width > full_sizes[0].width) {
            continue;
        }
        const std::string label = fmt::format("{}x{}", size.width, size.height);
        pictures[label] = shoot_every_way(scene, size).color;
        hashes += fmt::format("{} {}\n", hash_of(pictures[label]), label);
    }

    const Log log;
    const std::filesystem::path approved = source_dir() / "tests/frames" / (name + ".hash");
    if (read_file(approved, mebibyte, log.report).value_or("").starts_with(hashes)) {
        return;
    }
    const std::filesystem::path actual = build_dir() / "frames" / name;
    REQUIRE(make_folder(actual.parent_path(), log.report));
    for (const auto& [label, picture] : pictures) {
        REQUIRE(write_file(fmt::format("{}-{}.png", actual.string(), label), encode_png(picture),
                           log.report));
    }
    REQUIRE(write_file(actual.string() + ".hash", hashes, log.report));
    FAIL_CHECK(fmt::format(
        "The frame {0} is new or has changed. Look at {1}-*.png. If they are right, run\n"
        "  cp {1}.hash {2}\nand say in the commit why it changed.",
        name, actual.string(), approved.string()));
}

} // namespace lintel::test
