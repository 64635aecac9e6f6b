// The order, skies and music of the two games' maps.
#include "doom/resources/stock_maps.hpp"

#include <charconv>

namespace lintel {
namespace {

constexpr std::array<std::string_view, 32> second_games_music{
    "RUNNIN", "STALKS", "COUNTD", "BETWEE", "DOOM",   "THE_DA", "SHAWN",  "DDTBLU",
    "IN_CIT", "DEAD",   "STLKS2", "THEDA2", "DOOM2",  "DDTBL2", "RUNNI2", "DEAD2",
    "STLKS3", "ROMERO", "SHAWN2", "MESSAG", "COUNT2", "DDTBL3", "AMPIE",  "THEDA3",
    "ADRIAN", "MESSG2", "ROMER2", "TENSE",  "SHAWN3", "OPENIN", "EVIL",   "ULTIMA"};

/// The fourth episode has none of its own.
constexpr std::array<std::string_view, 9> fourth_episodes_music{
    "E3M4", "E3M2", "E3M3", "E1M5", "E2M7", "E2M4", "E2M6", "E2M5", "E1M9"};

/// 0 unless the name is of the form MAP01.
int number_of_map(std::string_view map) {
    int number = 0;
    if (map.starts_with("MAP")) {
        std::from_chars(map.data() + 3, map.data() + map.size(), number);
    }
    return std::clamp(number, 0, 999);
}

MapInfo episode_info(const std::string& map) {
    constexpr std::string_view after_secrets = "4673";
    const int episode = std::clamp(map[1] - '0', 1, 4);
    const int number = std::clamp(map[3] - '0', 1, 9);
    const char next =
        number == 9 ? after_secrets[slot(episode - 1)] : static_cast<char>('1' + number);
    return {.sky = fmt::format("SKY{}", episode),
            .music =
                fmt::format("D_{}", map[1] == '4' ? fourth_episodes_music[slot(number - 1)] : map),
            .next = number == 8 ? "" : map.substr(0, 3) + next,
            .secret_next = map.substr(0, 3) + '9'};
}

} // namespace

bool is_episodic(std::string_view map) {
    return map.size() == 4 && map[0] == 'E' && map[2] == 'M';
}

MapInfo stock_map_info(const std::string& map) {
    if (is_episodic(map)) {
        return episode_info(map);
    }
    const int number = number_of_map(map);
    MapInfo info{.sky = fmt::format("SKY{}", 1 + (number >= 12 ? 1 : 0) + (number >= 21 ? 1 : 0))};
    if (number > 0) {
        info.music =
            fmt::format("D_{}", second_games_music[slot(number - 1) % second_games_music.size()]);
        info.next = number == 30
                        ? ""
                        : fmt::format("MAP{:02}", number == 31 || number == 32 ? 16 : number + 1);
        info.secret_next =
            number == 15 || number == 31 ? fmt::format("MAP{}", number == 15 ? 31 : 32) : info.next;
    }
    return info;
}

std::string stock_title_key(const std::string& map) {
    return is_episodic(map) ? "HUSTR_" + map : fmt::format("HUSTR_{}", number_of_map(map));
}

bool is_stock_title(std::string_view text, const std::string& map) {
    return text.starts_with(is_episodic(map) ? map + ':'
                                             : fmt::format("level {}:", number_of_map(map)));
}

} // namespace lintel
