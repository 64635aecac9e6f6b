// A lump of music is kept as a file, under the extension that its signature says.
#include "doom/music.hpp"

#include "asset/sound_stream.hpp"
#include "core/text.hpp"
#include "doom/resources/sound_lumps.hpp"
#include "doom/textures.hpp"

namespace lintel {

void add_music(const Resources& resources, const std::string& name, ImportedMap& result,
               const Report& report) {
    const LumpEntry* const lump = resources.find_file(name, {LumpSpace::music, LumpSpace::global});
    const bool is_dooms_own =
        name.empty() || lowercase(name).starts_with("d_") || name.starts_with('$');
    if (lump == nullptr && !is_dooms_own) {
        report.warn(0, "{}: no file has its music, {}", result.map.name, quote(name));
    }
    if (lump == nullptr || lump->size == 0) {
        return;
    }
    const auto bytes = std::make_shared<const std::string>(usual_music_file(resources.data(lump)));
    const std::string head = bytes->substr(0, 4);
    constexpr auto extensions = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"OggS", ".ogg"}, {"fLaC", ".flac"}, {"RIFF", ".wav"}, {"MThd", ".mid"}});
    const auto known =
        std::ranges::find(extensions, head, &std::pair<std::string_view, std::string_view>::first);
    const std::string file = fmt::format("{}{}", plain_name(lump->name),
                                         known == extensions.end() ? ".mp3" : known->second);
    if (std::string ignored; !SoundStream::open({file, bytes}, ignored)) {
        return result.unsupported.add(Lack::feature, "music in a tracker's or another format");
    }
    result.map.music = file;
    result.files.held_files[file] = bytes;
}

} // namespace lintel
