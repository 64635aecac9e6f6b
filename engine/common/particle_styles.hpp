// How particles move and look, and the built-in effects.
#pragma once

#include "core/color.hpp"
#include "core/vec.hpp"

#include <array>
#include <string_view>

namespace lintel {

/// The shape that particles spawn in. A disc is perpendicular to the emitter's direction.
enum class Scatter : std::uint8_t { disc, ball, box };
constexpr std::array<std::string_view, 3> scatter_names{"disc", "ball", "box"};

/// What a particle is drawn as. All but the disc are built-in pictures of the same name.
enum class ParticleLook : std::uint8_t { disc, puff, tongue, blast, chip };
constexpr std::array<std::string_view, 5> particle_look_names{"disc", "puff", "tongue", "blast",
                                                              "chip"};

struct ParticleStyle {
    double rate = 0; ///< Particles a second.
    Scatter shape = Scatter::disc;
    double radius = 0;
    double spread = 0; ///< The most degrees off the aim.
    Vec2 speed;        ///< The least and the most, as for `life`.
    Vec2 life{1, 1};
    Vec2 size{1, 1}; ///< Across, at birth and at death.
    Pixel color = 0xffffff;
    Pixel end_color = 0xffffff;
    double opacity = 1;
    double gravity = 0;
    double drag = 0;   ///< The fraction of its speed lost per second, at the initial rate.
    double bounce = 0; ///< Restitution: the fraction of its speed into a surface that it keeps.
    ParticleLook look = ParticleLook::disc;
    double streak = 0;  ///< It is stretched over the way that it goes in this many seconds.
    double spin = 0;    ///< The most degrees a second.
    bool glows = false; ///< Emissive: blended additively, and unlit.

    friend bool operator==(const ParticleStyle&, const ParticleStyle&) = default;
};

enum class Effect : std::uint8_t {
    none,
    smoke,
    sparks,
    fire,
    dust,
    debris,
    glitter,
    tracer,
    splash,
    fireball,
    soot
};
constexpr std::array<std::string_view, 11> effect_names{"none",   "smoke",    "sparks",  "fire",
                                                        "dust",   "debris",   "glitter", "tracer",
                                                        "splash", "fireball", "soot"};

/// By Effect.
constexpr std::array<ParticleStyle, effect_names.size()> effect_styles{{
    {},
    {.rate = 16,
     .radius = 5,
     .spread = 14,
     .speed = {22, 36},
     .life = {2, 3.2},
     .size = {14, 54},
     .color = 0x77777c,
     .end_color = 0xb4b4ba,
     .opacity = 0.45,
     .gravity = -14,
     .drag = 0.5,
     .look = ParticleLook::puff,
     .spin = 30},
    {.rate = 120,
     .spread = 38,
     .speed = {120, 290},
     .life = {0.35, 1},
     .size = {1.5, 0.8},
     .color = 0xfff0b8,
     .end_color = 0xff5a10,
     .gravity = 620,
     .drag = 0.6,
     .bounce = 0.45,
     .streak = 0.04,
     .glows = true},
    {.rate = 60,
     .radius = 7,
     .spread = 10,
     .speed = {16, 44},
     .life = {0.4, 0.85},
     .size = {24, 13},
     .color = 0xffd868,
     .end_color = 0xe02804,
     .opacity = 0.8,
     .gravity = -90,
     .drag = 1,
     .look = ParticleLook::tongue,
     .glows = true},
    {.rate = 12,
     .spread = 45,
     .speed = {8, 50},
     .life = {0.4, 0.9},
     .size = {5, 20},
     .color = 0xbab4a8,
     .end_color = 0xbab4a8,
     .opacity = 0.4,
     .gravity = 6,
     .drag = 3,
     .look = ParticleLook::puff,
     .spin = 60},
    {.rate = 20,
     .shape = Scatter::ball,
     .radius = 8,
     .spread = 110,
     .speed = {110, 380},
     .life = {1.2, 2.4},
     .size = {4.5, 4},
     .color = 0x3a3028,
     .end_color = 0x262420,
     .gravity = 900,
     .drag = 0.8,
     .bounce = 0.35,
     .look = ParticleLook::chip,
     .spin = 400},
    {.rate = 40,
     .shape = Scatter::ball,
     .radius = 10,
     .spread = 180,
     .speed = {6, 46},
     .life = {0.4, 1},
     .size = {3.5, 0.6},
     .color = 0xd8f0ff,
     .end_color = 0x3070ff,
     .gravity = -30,
     .drag = 2,
     .glows = true},
    {.rate = 60,
     .life = {0.12, 0.12},
     .size = {9, 2},
     .color = 0xff9070,
     .end_color = 0xff1808,
     .opacity = 0.8,
     .glows = true},
    {.rate = 160,
     .radius = 2,
     .spread = 16,
     .speed = {70, 190},
     .life = {0.25, 0.42},
     .size = {1.6, 2.6},
     .color = 0xf0faff,
     .end_color = 0xb8dcec,
     .opacity = 0.75,
     .gravity = 800,
     .streak = 0.035},
    {.rate = 20,
     .shape = Scatter::ball,
     .radius = 14,
     .spread = 180,
     .speed = {60, 230},
     .life = {0.4, 0.75},
     .size = {52, 104},
     .end_color = 0xffb090,
     .gravity = -160,
     .drag = 5,
     .look = ParticleLook::blast,
     .spin = 70,
     .glows = true},
    {.rate = 6,
     .shape = Scatter::ball,
     .radius = 30,
     .spread = 100,
     .speed = {15, 60},
     .life = {1.4, 2.6},
     .size = {56, 110},
     .color = 0x54342a,
     .end_color = 0x706c6a,
     .opacity = 0.7,
     .gravity = -30,
     .drag = 1.5,
     .look = ParticleLook::puff,
     .spin = 25},
}};

} // namespace lintel
