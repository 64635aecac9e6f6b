// What a mod changes in Doom's rules: DeHackEd, boss actions, sounds and music.
#include "support/doom_arena.hpp"

#include "asset/midi.hpp"
#include "asset/sound_stream.hpp"
#include "core/angle.hpp"
#include "doom/resources/sound_lumps.hpp"
#include "game/actors.hpp"
#include "support/doom_sketch.hpp"

namespace lintel::test {
namespace {

/// Two rooms, of which the second is 64 higher and has tag 7. The thing is ahead of the player.
MapSource patched(const std::string& lump, const std::string& text, int thing_type) {
    DoomSketch sketch;
    sketch.room({0, 0}, {512, 256});
    sketch.room({512, 0}, {640, 256}, {.floor = 64, .tag = 7});
    sketch.things = {{{64, 128}}, {{400, 128}, thing_type, 180}};
    Lumps lumps = sketch.lumps();
    lumps.emplace_back(lump, text);
    return import_over_freedoom(lumps);
}

MapSource dehacked(const std::string& blocks, int thing_type = 3001) {
    return patched("DEHACKED",
                   "Patch File for DeHackEd v3.0\r\nDoom version = 21\r\nPatch format = 6\r\n\r\n" +
                       blocks,
                   thing_type);
}

std::int64_t ammo_of(Playing& game, std::string_view name) {
    return game.field(game.play.player_actor(), "ammo")[name].integer;
}

} // namespace

TEST_CASE("DeHackEd changes things, their missiles and their frames") {
    Playing game(level_of(
        dehacked("Thing 12 (Imp)\nID # = 4000\nHit points = 333\nWidth = 1966080\nSpeed = 0\n"
                 "Bits = SOLID+SHOOTABLE+SHADOW\n\n"
                 "Thing 32\nSpeed = 1310720\nMissile damage = 7\n\n"
                 "Frame 442\nSprite number = 39\nSprite subnumber = 2\n\n"
                 "[CODEPTR]\nFRAME 442 = NULL\n",
                 4000)));
    const Actor& imp = game.actor("imp");
    CHECK(imp.health == 333);
    CHECK(imp.traits.radius == 30);
    CHECK(game.field(imp, "sprite").text == "sarg_c_fuzz");
    REQUIRE(ticks_until(game, [&] { return !game.actors("imp_fireball").empty(); }, 1200) > 0);
    CHECK(length(game.actor("imp_fireball").body.velocity) == doctest::Approx(20 * 35));
    game.run(40);
    CHECK(game.player.health < 100);
    CHECK(std::fmod(100 - game.player.health, 7) == 0);
}

TEST_CASE("DeHackEd changes weapons, ammunition and what the player starts with") {
    // The pistol fires the plasma gun's shots, every ten tics, and takes shells.
    Playing game(level_of(dehacked(
        "Weapon 1\nAmmo type = 1\nFiring frame = 79\n\nAmmo 1\nMax ammo = 30\nPer ammo = 9\n\n"
        "Pointer 4 (Frame 14)\nCodep Frame = 77\n\nFrame 13\nDuration = 0\n\n"
        "Misc 0\nInitial Health = 70\nInitial Bullets = 3\n",
        2049)));
    CHECK(game.player.health == 70);
    CHECK(ammo_of(game, "bullets") == 3);
    game.run(90, {.forward = 1});
    CHECK(ammo_of(game, "shells") == 30);
    game.run(60);
    game.run(160, {.turn = 1.2, .fire = true});
    CHECK(ammo_of(game, "shells") == 20);
    CHECK_FALSE(game.actors("plasma_ball").empty());
}

TEST_CASE("DeHackEd changes texts, by name or by their old words") {
    for (const char* const block : {"[STRINGS]\nGOTCLIP = Five \\\n   more.\n",
                                    "Text 17 10\nPicked up a clip.Five more.\n"}) {
        Playing game(level_of(dehacked(block, 2007)));
        game.run(120, {.forward = 1});
        CHECK(ammo_of(game, "bullets") == 60);
        CHECK(game.play.hud_message.text == "Five more.");
    }
}

TEST_CASE("what DeHackEd asks for and does not get is named, and Freedoom asks for none of that") {
    CHECK(dehacked("").summary.unsupported.list().empty());
    const MapSource source =
        dehacked("Thing 12\nBits = FRIEND\nInfighting group = 1\n\nCheat 0\nGod mode = x\n\n"
                 "[CODEPTR]\nFrame 442 = MonsterProjectile\n");
    std::string names;
    for (const auto& entry : source.summary.unsupported.list()) {
        names += entry.name + "; ";
    }
    for (const char* const word : {"friend", "infighting group", "cheat", "monsterprojectile"}) {
        CHECK_MESSAGE(names.find(word) != std::string::npos, names);
    }
}

TEST_CASE("UMAPINFO's bossaction works for any monster") {
    Playing game(level_of(patched("UMAPINFO", "map MAP01 { bossaction = DoomImp, 23, 7 }", 3001)));
    game.run(90);
    CHECK(game.sector(2).floor.z == 64);
    damage(game.play, game.actor("imp"), 60);
    game.run(180);
    CHECK(game.sector(2).floor.z == doctest::Approx(0));
}

TEST_CASE("a shot works the line that it passes, and nothing kills the player in an ending") {
    DoomSketch sketch;
    sketch.room({0, 0}, {256, 256}, {.special = 11});
    sketch.room({256, 0}, {512, 256});
    sketch.room({512, 0}, {640, 256}, {.ceiling = 0, .tag = 7});
    sketch.line({256, 256}, {256, 0}).special = 46;
    sketch.line({256, 256}, {256, 0}).tag = 7;
    sketch.things = {{{64, 128}}};
    Playing game(level_of(import_over_freedoom(sketch.lumps())));
    game.run(45, {.fire = true});
    CHECK(game.sector(3).ceiling.z > 0);
    damage(game.play, game.play.player_actor(), 500);
    CHECK(game.player.health == 1);
    CHECK(ticks_until(game, [&] { return game.play.events.exit.has_value(); }, 60) >= 0);
}

TEST_CASE("a DMX sound keeps its rate and its samples, without its padding") {
    const std::string padding(16, '\x80');
    std::string cause;
    const Sound sound = need(decode_sound(
        usual_sound_file(shorts({3, 11025, 35, 0}) + padding + "\xc0\x80\x40" + padding), cause));
    CHECK(sound.rate == 11025);
    CHECK(sound.samples == std::vector{0.5F, 0.0F, -0.5F});
}

TEST_CASE("a MUS score sounds its note at its time and its pitch") {
    REQUIRE_MESSAGE(obstacle_to_midi().empty(), "tools/test.sh installs FluidSynth");
    // A flute, half a second's rest, the A above middle C for a second, and the end.
    const std::string score("\xc0\x00\x49\x46\x90\xc5\x7f\x81\x0c\x00\x45\x60", 12);
    const std::string lump = "MUS\x1a" + shorts({count_of(score), 16, 1, 0, 0, 0}) + score;
    std::string cause;
    SoundStream stream = need(SoundStream::open(
        {"d_runnin", std::make_shared<const std::string>(usual_music_file(lump))}, cause));
    std::vector<float> frames(slot(2 * sample_rate));
    const auto strength = [&](double from, double hertz) {
        Vec2 sum;
        for (int i = 0; i < sample_rate / 10; ++i) {
            sum = sum + direction_of(360 * hertz * i / sample_rate) *
                            frames[slot(2 * (i + static_cast<int>(from * sample_rate)))];
        }
        return length(sum);
    };
    stream.read(frames);
    CHECK(strength(0.55, 440) > 100 * strength(0.38, 440));
    CHECK(strength(0.8, 440) > 5 * strength(0.8, 415.3));
    CHECK(strength(0.8, 440) > 5 * strength(0.8, 466.2));
}

} // namespace lintel::test
