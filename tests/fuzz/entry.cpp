// What libFuzzer calls. `lintel_fuzz --TARGET FOLDER` writes the target's seeds to the folder, and
// fuzzes from there; with files in place of the folder, it runs those.
#include "fuzz/mutate.hpp"
#include "fuzz/stage.hpp"

#include <algorithm>

namespace lintel::fuzz {
namespace {

/// The first call gives the option.
const Target& chosen_target(std::string_view option = {}) {
    static const Target* const chosen = [&] {
        for (const Target* const target : targets) {
            if (option == fmt::format("--{}", target->name)) {
                return target;
            }
        }
        throw std::invalid_argument(
            "begin with --wad, --udmf, --map, --replay, --edits, --bake, --save or --script");
    }();
    return *chosen;
}

void sow(const Target& target, const std::filesystem::path& folder) {
    const Quiet log;
    int count = 0;
    for (const std::string& seed : target.seeds()) {
        log.require(write_file(folder / fmt::format("seed-{}", ++count), seed, log.report),
                    "a seed can be written");
    }
}

std::string_view view_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

std::size_t copy_out(std::string_view input, std::uint8_t* data, std::size_t capacity) {
    return input.copy(reinterpret_cast<char*>(data), capacity);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::vector<std::string_view> words(*arguments, *arguments + *count);
    const Target& target = chosen_target(words.size() > 1 ? words[1] : "");
    if (words.size() > 2 && std::filesystem::is_directory(words[2])) {
        sow(target, words[2]);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen_target().run(view_of(data, size));
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                    unsigned seed) {
    std::string input(view_of(data, size));
    Random random(seed);
    mutate(input, chosen_target().grain, random, [](std::string& bytes) {
        constexpr std::size_t most_growth = 64;
        const std::size_t used = bytes.size();
        bytes.resize(used + most_growth);
        bytes.resize(
            LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), used, bytes.size()));
    });
    return copy_out(input, data, capacity);
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                      const std::uint8_t* second, std::size_t second_size,
                                      std::uint8_t* data, std::size_t capacity, unsigned seed) {
    std::string input(view_of(first, first_size));
    Random random(seed);
    splice(input, view_of(second, second_size), chosen_target().grain, random);
    return copy_out(input, data, capacity);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)

} // namespace lintel::fuzz
