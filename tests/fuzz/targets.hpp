// The fuzz targets. Each loads one kind of file, and plays and draws whatever loads.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::fuzz {

/// How an input is best mutated.
enum class Grain { text, lumps, bytes };

struct Target {
    std::string_view name;
    Grain grain = Grain::text;

    /// Whether it got as far as a picture. Throws if what it loaded would not survive a save.
    bool (*run)(std::string_view input) = nullptr;

    /// Good inputs to start from.
    std::vector<std::string> (*seeds)() = nullptr;
};

extern const Target wad_target;
extern const Target udmf_target;
extern const Target pk3_target;
extern const Target definitions_target;
extern const Target map_target;
extern const Target replay_target;
extern const Target edits_target;
extern const Target bake_target;
extern const Target save_target;
extern const Target script_target;

inline constexpr std::array targets{
    &wad_target,    &udmf_target,  &pk3_target,  &definitions_target, &map_target,
    &replay_target, &edits_target, &bake_target, &save_target,        &script_target};

} // namespace lintel::fuzz
