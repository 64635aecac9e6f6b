// Loads a map's sound files and checks its sound names. Built-in sounds are only checked by name
// here; they are synthesised when first played.
#include "asset/load_sounds.hpp"

#include "asset/builtin_sounds.hpp"
#include "core/text.hpp"

namespace lintel {

namespace {

void load_map_music(const Map& map, const ImageSource& source, const Report& report,
                    Materials& materials) {
    materials.music.erase(std::string(map_music));
    if (map.music.empty()) {
        return;
    }
    const auto held = source.held_files.find(map.music);
    const MusicFile file{source.path_of(map.music),
                         held == source.held_files.end() ? nullptr : held->second};
    if (!file.bytes) {
        materials.files.insert(file.path);
    }
    if (std::string cause; SoundStream::open(file, cause)) {
        materials.music.emplace(map_music, file);
    } else {
        report.error(0, "music: cannot use {}: {}", quote(file.path.generic_string()), cause);
    }
}

} // namespace

void load_sounds(const Map& map, const ImageSource& source, const Report& report,
                 Materials& materials) {
    load_map_music(map, source, report, materials);
    std::vector<std::string_view> known = builtin_sound_names();
    std::size_t samples = 0;
    for (const auto& [name, sound] : materials.sounds) {
        known.emplace_back(name);
        samples += sound->samples.size();
    }
    for (const auto& [name, own] : map.sounds) {
        known.emplace_back(name);
        if (materials.sounds.contains(name) || samples > max_map_samples) {
            continue;
        }
        const std::filesystem::path path = source.path_of(own.file);
        materials.files.insert(path);
        std::string cause;
        std::optional<Sound> sound = read_sound(path, cause);
        samples += sound ? sound->samples.size() : 0;
        if (samples > max_map_samples) {
            report.error(own.line, "sound {} takes the map past its limit of {} samples",
                         quote(name), max_map_samples);
        } else if (sound) {
            materials.sounds[name] = std::make_shared<Sound>(std::move(*sound));
        } else {
            report.error(own.line, "sound {}: cannot use {}: {}", quote(name),
                         quote(path.generic_string()), cause);
        }
    }
    const auto check = [&](const auto& users, std::string_view what) {
        for (const auto& user : users) {
            if (!user.sound.empty() && std::ranges::count(known, user.sound) == 0) {
                report.error(user.line, "{}: unknown sound {}{}", what, quote(user.sound),
                             user.sound.ends_with(".wav") ? "; give the file a name under [sounds]"
                                                          : suggestion(user.sound, known));
            }
        }
    };
    check(map.emitters, "emitter");
    check(map.triggers, "trigger");
}

} // namespace lintel
