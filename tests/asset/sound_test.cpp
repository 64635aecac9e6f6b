// Sounds of any rate, against the tones that they were made from.
#include "audio/mixer.hpp"
#include "support/support.hpp"

#include <numbers>

namespace lintel::test {
namespace {

double tone_at(double hertz, double seconds) {
    return 0.5 * std::sin(2 * std::numbers::pi * hertz * seconds + 1);
}

/// The greatest gap between the mix of a tone that lasts 1/25 s, and the tone times `gain`. A loop
/// is heard for two laps, and a single play without its ends unless it should be silent.
double worst_error(int rate, double hertz, double gain, bool loops) {
    std::vector<float> samples(slot(rate / 25));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = static_cast<float>(tone_at(hertz, static_cast<double>(i) / rate));
    }
    const Sound sound(std::move(samples), rate);
    constexpr std::size_t lap = sample_rate / 25;
    std::vector<std::int16_t> block(4 * lap);
    mix_voices(std::array{Voice{&sound, 0, loops, {1, 0}, {1, 0}}}, 1, block);
    const std::size_t margin = loops || gain == 0 ? 0 : lap / 4;
    double worst = 0;
    for (std::size_t i = margin; i < (loops ? 2 * lap : lap - margin); ++i) {
        const double wanted = gain * tone_at(hertz, static_cast<double>(i) / sample_rate);
        worst = std::max(worst, std::abs(block[2 * i] / 32767.0 - wanted));
    }
    return worst;
}

TEST_CASE("a tone of any rate is heard as itself, with no other, also across a loop's seam") {
    for (const int rate : {8000, 11025, 22050, 44100, 48000, 50000, 88200, 96000, 192000}) {
        for (const double share : {0.05, 0.36}) {
            const double hertz = 25 * std::round(std::min(rate, sample_rate) * share / 25);
            INFO(hertz, " Hz at ", rate);
            CHECK(worst_error(rate, hertz, 1, false) < 0.0005);
            CHECK(worst_error(rate, hertz, 1, true) < 0.0005);
        }
    }
}

TEST_CASE("a tone that is too high for the mix is silent") {
    for (const auto& [rate, hertz] : {std::pair{96000, 40000}, {88200, 36000}, {192000, 90000}}) {
        INFO(hertz, " Hz at ", rate);
        CHECK(worst_error(rate, hertz, 0, true) < 0.0001);
        CHECK(worst_error(rate, hertz, 0, false) < 0.003);
    }
    CHECK(worst_error(96000, 24500, 0, true) < 0.0002);
}

TEST_CASE("a sound of one sample, at the least rate or the greatest, can be mixed") {
    for (const int rate : {1, std::numeric_limits<int>::max()}) {
        const Sound sound({0.5F}, rate);
        std::array<std::int16_t, 8> block{};
        mix_voices(std::array{Voice{&sound, 0, true, {1, 0}, {1, 0}}}, 1, block);
        CHECK(std::abs(block[6] - 16384) < 8);
    }
}

} // namespace
} // namespace lintel::test
