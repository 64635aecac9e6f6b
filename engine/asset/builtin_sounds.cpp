// Synthesises the built-in sounds. Each is a sum of frequency sweeps and band-passed noise.
#include "asset/builtin_sounds.hpp"

#include "core/angle.hpp"
#include "core/hash.hpp"
#include "core/ids.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace lintel {
namespace {

enum class Timbre { sine, buzz, hiss, crackle };

struct Tone {
    Timbre timbre = Timbre::sine;
    double level = 0;
    Vec2 hertz; ///< Start and end frequency of the sweep. For noise, the band's centre.
    double seconds = 0;
    double attack = 0; ///< The fraction of `seconds` over which the volume rises.
    int decay = 0;     ///< The exponent of the fade-out; 0 sustains the tone, for a loop.
    double start = 0;
};

struct Score {
    std::string_view name;
    std::array<Tone, 4> tones;
};

using enum Timbre;

constexpr std::array scores{
    Score{"shot",
          {{{hiss, 0.9, {3600, 1400}, 0.09, 0.005, 4},
            {hiss, 0.8, {900, 260}, 0.42, 0.004, 6},
            {sine, 0.55, {190, 45}, 0.16, 0.01, 3},
            {crackle, 0.12, {4200, 4200}, 0.05, 0.1, 2, 0.08}}}},
    Score{"impact",
          {{{hiss, 0.6, {2600, 900}, 0.1, 0.01, 5}, {sine, 0.3, {320, 140}, 0.07, 0.02, 3}}}},
    Score{"clang",
          {{{hiss, 0.4, {4000, 3000}, 0.04, 0.02, 3},
            {sine, 0.2, {1180, 1170}, 0.35, 0.005, 5},
            {sine, 0.14, {1873, 1860}, 0.25, 0.005, 5}}}},
    Score{"explosion",
          {{{hiss, 0.75, {420, 70}, 1.7, 0.003, 5},
            {hiss, 0.45, {2400, 500}, 0.5, 0.005, 5},
            {sine, 0.45, {85, 28}, 0.8, 0.01, 3},
            {crackle, 0.25, {1800, 900}, 1.3, 0.15, 2}}}},
    Score{"door",
          {{{hiss, 0.26, {700, 1900}, 0.9, 0.25, 2},
            {buzz, 0.1, {70, 105}, 0.9, 0.15, 1},
            {sine, 0.3, {150, 80}, 0.09, 0.05, 3}}}},
    Score{"motor",
          {{{buzz, 0.1, {55, 55}, 1}, {buzz, 0.04, {83, 83}, 1}, {hiss, 0.07, {330, 330}, 1}}}},
    Score{"clunk",
          {{{sine, 0.55, {110, 48}, 0.22, 0.02, 3}, {hiss, 0.35, {700, 250}, 0.16, 0.02, 4}}}},
    Score{"switch",
          {{{hiss, 0.45, {2800, 2400}, 0.02, 0.05, 2},
            {hiss, 0.55, {1500, 1100}, 0.05, 0.03, 3, 0.06},
            {sine, 0.25, {260, 170}, 0.06, 0.03, 3, 0.06}}}},
    Score{"pickup",
          {{{sine, 0.25, {659, 659}, 0.2, 0.02, 3},
            {sine, 0.25, {880, 880}, 0.25, 0.02, 3, 0.07},
            {sine, 0.25, {1319, 1319}, 0.4, 0.01, 4, 0.14}}}},
    Score{"refusal",
          {{{buzz, 0.2, {165, 160}, 0.11, 0.05, 1}, {buzz, 0.2, {124, 118}, 0.2, 0.04, 1, 0.12}}}},
    Score{"hurt",
          {{{buzz, 0.35, {190, 85}, 0.22, 0.05, 2}, {hiss, 0.35, {600, 300}, 0.15, 0.03, 3}}}},
    Score{"step",
          {{{hiss, 0.11, {520, 260}, 0.09, 0.08, 4}, {sine, 0.09, {95, 60}, 0.07, 0.08, 3}}}},
    Score{"teleport",
          {{{sine, 0.22, {180, 1500}, 0.6, 0.3, 2},
            {sine, 0.16, {272, 2260}, 0.6, 0.3, 2},
            {hiss, 0.22, {500, 5000}, 0.7, 0.35, 2}}}},
    Score{"portal",
          {{{sine, 0.35, {720, 130}, 0.35, 0.02, 2},
            {sine, 0.2, {90, 360}, 0.5, 0.4, 2},
            {hiss, 0.25, {3000, 400}, 0.45, 0.05, 3}}}},
    Score{"bolt",
          {{{buzz, 0.3, {1500, 210}, 0.22, 0.01, 2}, {hiss, 0.2, {3500, 1500}, 0.1, 0.02, 3}}}},
    Score{
        "alert",
        {{{buzz, 0.16, {740, 760}, 0.09, 0.1, 1}, {buzz, 0.16, {990, 1180}, 0.18, 0.05, 1, 0.11}}}},
    Score{
        "hum",
        {{{sine, 0.06, {100, 100}, 1}, {sine, 0.04, {203, 203}, 1}, {buzz, 0.02, {301, 301}, 1}}}},
    Score{"fire", {{{hiss, 0.07, {160, 160}, 3}, {crackle, 0.3, {2200, 2200}, 3}}}},
    Score{"splash",
          {{{hiss, 0.4, {2600, 900}, 0.45, 0.06, 3},
            {sine, 0.2, {260, 720}, 0.09, 0.1, 2, 0.02},
            {crackle, 0.25, {1500, 2600}, 0.6, 0.2, 2, 0.08}}}},
    Score{"squeak",
          {{{sine, 0.22, {2900, 4300}, 0.07, 0.2, 1},
            {sine, 0.2, {4200, 2500}, 0.12, 0.1, 2, 0.08}}}},
    Score{"wind", {{{hiss, 0.09, {210, 210}, 4}, {hiss, 0.04, {520, 520}, 4}}}},
};

double envelope_at(const Tone& tone, double progress) {
    double level = progress < tone.attack ? progress / tone.attack : 1;
    for (int i = 0; i < tone.decay; ++i) {
        level *= 1 - progress;
    }
    return level;
}

void add_tone(const Tone& tone, Random& random, std::vector<float>& samples) {
    const std::size_t first = slot(tone.start * sample_rate);
    const std::size_t count = slot(tone.seconds * sample_rate);
    samples.resize(std::max(samples.size(), first + count));
    double phase = 0;
    double low = 0; // A state-variable filter.
    double band = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double progress = static_cast<double>(i) / static_cast<double>(count);
        const double turns =
            (tone.hertz.y + (tone.hertz.x - tone.hertz.y) * (1 - progress) * (1 - progress)) /
            sample_rate;
        double value = 0;
        if (tone.timbre == sine || tone.timbre == buzz) {
            phase += turns;
            const double wave = direction_of(360 * phase).y;
            value = tone.timbre == sine ? wave : std::clamp(2.5 * wave, -0.8, 0.8);
        } else {
            const double white = random.between(-1, 1);
            const double pop = random.chance(0.0008) ? 9 * white : 0;
            const double pull = 2 * std::numbers::pi * turns;
            low += pull * band;
            band += pull * ((tone.timbre == hiss ? white : pop) - low - band);
            value = band / std::sqrt(pull); // So that low bands are as loud as high ones.
        }
        samples[first + i] += static_cast<float>(value * tone.level * envelope_at(tone, progress));
    }
}

} // namespace

std::vector<std::string_view> builtin_sound_names() {
    std::vector<std::string_view> names(scores.size());
    std::ranges::transform(scores, names.begin(), &Score::name);
    return names;
}

std::optional<Sound> builtin_sound(std::string_view name) {
    const auto score = std::ranges::find(scores, name, &Score::name);
    if (score == scores.end()) {
        return std::nullopt;
    }
    Random random(name.size());
    std::vector<float> samples;
    for (const Tone& tone : score->tones) {
        add_tone(tone, random, samples);
    }
    return Sound(std::move(samples), sample_rate);
}

std::optional<double> seconds_of_builtin_sound(std::string_view name) {
    std::optional<double> seconds;
    for (const Score& score : scores) {
        for (const Tone& tone :
             score.name == name ? std::span<const Tone>(score.tones) : std::span<const Tone>{}) {
            seconds = std::max(seconds.value_or(0), tone.start + tone.seconds);
        }
    }
    return seconds;
}

} // namespace lintel
