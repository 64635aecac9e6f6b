// One reader serves UMAPINFO and both syntaxes of MAPINFO: a header, and then keys with values,
// either in braces or a line each.
#include "doom/resources/map_info.hpp"

#include "core/text.hpp"
#include "doom/resources/lump_words.hpp"
#include "doom/resources/stock_maps.hpp"

#include <algorithm>
#include <set>

namespace lintel {
namespace {

using InfoKeys = std::vector<std::pair<std::string, std::vector<std::string>>>;

constexpr std::array<std::string_view, 17> info_headers{
    "map",          "defaultmap", "adddefaultmap",   "gamedefaults", "include",     "clusterdef",
    "cluster",      "episode",    "clearepisodes",   "skill",        "clearskills", "gameinfo",
    "intermission", "automap",    "automap_overlay", "doomednums",   "damagetype"};

class MapInfoReader {
public:
    MapInfoReader(const Resources& resources, const LumpEntry& map,
                  std::span<const DehackedBlock> dehacked, Unsupported& unsupported,
                  const Report& report)
        : resources_(resources), map_(map), unsupported_(unsupported), report_(report),
          info_(stock_map_info(map.name)) {
        read_strings(dehacked);
        info_.title = look_up(stock_title_key(map.name));
    }

    MapInfo run() && {
        std::vector<const LumpEntry*> lumps;
        std::set<int> with_new_lump; // A file that has ZMAPINFO keeps its MAPINFO for other ports.
        for (const std::string_view name : {"EMAPINFO", "ZMAPINFO", "MAPINFO", "UMAPINFO"}) {
            for (const LumpEntry* const lump : resources_.all(name)) {
                if (name == "ZMAPINFO") {
                    with_new_lump.insert(lump->source);
                }
                lumps.insert(lumps.end(),
                             name == "MAPINFO" && with_new_lump.contains(lump->source) ? 0 : 1,
                             lump);
            }
        }
        std::ranges::stable_sort(lumps, {}, &LumpEntry::source);
        for (const LumpEntry* const lump : lumps) {
            defaults_.clear();
            lump->name == "EMAPINFO" ? read_eternity(resources_.data(lump)) : read(*lump, 0);
        }
        return std::move(info_);
    }

private:
    /// An IWAD's strings do not name another file's maps.
    void read_strings(std::span<const DehackedBlock> dehacked) {
        const auto applies = [&](int file) {
            return file == map_.file || !resources_.is_iwad(file);
        };
        for (const DehackedBlock& block : dehacked) {
            for (const auto& [key, text] : block.kind == "[strings]" && applies(block.file)
                                               ? std::span(block.values)
                                               : std::span(block.values).first(0)) {
                strings_[key] = text;
            }
            if (block.kind == "text" && applies(block.file) &&
                is_stock_title(block.values[0].first, map_.name)) {
                strings_[lowercase(stock_title_key(map_.name))] = block.values[0].second;
            }
        }
        for (const LumpEntry* const lump : resources_.all("LANGUAGE")) {
            read_language(resources_.data(lump));
        }
    }

    void read_language(std::string_view text) {
        bool is_english = true;
        for (LumpWords words(text); !words.at_end();) {
            if (words.accept("[")) {
                for (is_english = false; !words.at_end() && !words.accept("]");) {
                    const std::string language = words.word();
                    is_english = is_english || language.starts_with("en") || language == "default";
                }
            } else if (const std::string key = words.word(); words.accept("=")) {
                std::string value;
                while (!words.at_end() && !words.accept(";")) {
                    value += words.text();
                }
                is_english ? void(strings_[key] = value) : void();
            }
        }
    }

    [[nodiscard]] std::string look_up(std::string_view key) const {
        const auto found = strings_.find(lowercase(key));
        return found == strings_.end() ? "" : found->second;
    }

    /// Hexen names a map by its number alone.
    static std::string map_named(const std::string& word) {
        const std::optional<double> number = parse_number(word);
        return number ? fmt::format("MAP{:02}", static_cast<int>(std::clamp(*number, 0.0, 999.0)))
                      : uppercase(word);
    }

    static std::vector<std::string> read_values(LumpWords& words, bool has_braces) {
        std::vector<std::string> values;
        if (words.accept("=")) {
            do {
                values.push_back(words.text());
            } while (words.accept(","));
        }
        while (!has_braces && words.is_on_same_line() && words.peek() != "{") {
            values.push_back(words.text());
        }
        if (words.accept("{")) {
            words.skip_block();
        }
        return values;
    }

    static InfoKeys read_keys(LumpWords& words) {
        InfoKeys keys;
        const bool has_braces = words.accept("{");
        const auto is_header = [&] {
            return words.peek() != "cluster" && std::ranges::count(info_headers, words.peek()) > 0;
        };
        while (!words.at_end() && !(has_braces ? words.accept("}") : is_header())) {
            std::string key = words.word();
            keys.emplace_back(std::move(key), read_values(words, has_braces));
        }
        return keys;
    }

    void read(const LumpEntry& lump, int depth) {
        constexpr int deepest = 16;
        if (depth > deepest || !visited_.insert(lump.number).second) {
            return;
        }
        warn_if_unclosed(resources_, lump, ";", report_);
        for (LumpWords words(resources_.data(&lump), ";"); !words.at_end();) {
            const std::string header = words.word();
            if (header == "map") {
                read_map(words, lump.name);
            } else if (header == "include") {
                const std::string name = words.text();
                const LumpEntry* const other = resources_.find_file(name);
                other != nullptr
                    ? read(*other, depth + 1)
                    : report_.warn(0, "{}, line {}: there is no {} to include",
                                   resources_.describe(lump), words.line(), quote(name));
            } else if (header == "defaultmap" || header == "adddefaultmap" ||
                       header == "gamedefaults") {
                defaults_.resize(header == "adddefaultmap" ? defaults_.size() : 0);
                std::ranges::move(read_keys(words), std::back_inserter(defaults_));
            } else {
                unsupported_.add(Lack::key, "MAPINFO block " + header.substr(0, 32));
                words.skip_line();
                words.accept("{") ? words.skip_block() : void(read_keys(words));
            }
        }
    }

    void read_map(LumpWords& words, const std::string& lump) {
        const std::string name = map_named(words.text());
        std::string title;
        if (words.accept("lookup")) {
            title = look_up(words.text());
        } else if (words.is_on_same_line() && words.peek() != "{") {
            title = words.text();
            title = title.starts_with('$') ? look_up(title.substr(1)) : title;
        }
        const InfoKeys keys = read_keys(words);
        for (const auto& [key, values] : keys) {
            if (key == "levelnum" && !values.empty()) {
                info_.numbered[static_cast<int>(
                    std::clamp(parse_number(values[0]).value_or(0), 0.0, 1e6))] = name;
            }
        }
        if (name == map_.name) {
            info_.title = title.empty() ? info_.title : title;
            apply(std::exchange(defaults_, {}), lump);
            apply(keys, lump);
        }
    }

    void read_eternity(std::string_view text) {
        InfoKeys keys;
        bool is_own = false;
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            LumpWords words(line, "#;");
            if (words.accept("[")) {
                is_own = uppercase(words.text()) == map_.name;
            } else if (is_own && !words.at_end()) {
                std::string& value =
                    keys.emplace_back(words.word(), std::vector{std::string()}).second[0];
                for (words.accept("="); !words.at_end();) {
                    value += (value.empty() || words.peek() == "," ? "" : " ") + words.text();
                }
            }
        }
        apply(keys, "EMAPINFO");
    }

    void apply(const InfoKeys& keys, const std::string& lump) {
        bool has_secret_exit = false;
        for (const auto& [key, values] : keys) {
            has_secret_exit = has_secret_exit || key == "secretnext" || key == "nextsecret";
            const std::string value = values.empty() ? "" : values[0];
            if (!apply_order(key, value, has_secret_exit) && !apply_looks(key, value, values)) {
                unsupported_.add(
                    Lack::key,
                    fmt::format("{} key {}",
                                lump == "UMAPINFO" || lump == "EMAPINFO" ? lump : "MAPINFO",
                                key.substr(0, 32)));
            }
        }
    }

    /// A secret exit leads where the other does, unless it is told otherwise.
    bool apply_order(const std::string& key, const std::string& value, bool has_secret_exit) {
        constexpr std::array<std::string_view, 5> endings{"endgame", "endpic", "endbunny",
                                                          "endcast", "endofgame"};
        const bool ends = lowercase(value).starts_with("end") &&
                          resources_.find(value, {LumpSpace::maps}) == nullptr;
        if (key == "next" || key == "nextlevel") {
            const bool was_alike = info_.secret_next == info_.next;
            info_.next = *info_.named_maps.insert(ends ? "" : map_named(value)).first;
            info_.secret_next = has_secret_exit || !was_alike ? info_.secret_next : info_.next;
        } else if (key == "secretnext" || key == "nextsecret") {
            info_.secret_next = *info_.named_maps.insert(ends ? "" : map_named(value)).first;
        } else if (std::ranges::count(endings, key) > 0) {
            info_.next = lowercase(value) == "false" ? info_.next : "";
            info_.secret_next = has_secret_exit ? info_.secret_next : info_.next;
        } else {
            return key == "levelnum";
        }
        return true;
    }

    bool apply_looks(const std::string& key, const std::string& value,
                     std::span<const std::string> values) {
        if (key == "levelname") {
            info_.title = value;
        } else if (key == "sky1" || key == "skytexture" || key == "skyname") {
            info_.sky = uppercase(value);
            info_.sky_speed = std::clamp(
                values.size() > 1 ? parse_number(values[1]).value_or(0) : 0, -256.0, 256.0);
        } else if (key == "sky2") {
            info_.second_sky = uppercase(value);
        } else if (key == "music") {
            info_.music = music_named(value);
        } else if (key == "fade" || key == "outsidefog") {
            const std::optional<Pixel> color = parse_lump_color(lowercase(value));
            (key == "fade" ? info_.fade : info_.outside_fade) = color.value_or(0);
            return color.has_value();
        } else if (key == "bossaction") {
            add_boss_action(values);
        } else if (key == "extradata") {
            info_.extra_data = value;
        } else if (key == "evenlighting") {
            info_.has_contrast = false;
        } else {
            return false;
        }
        return true;
    }

    /// With "clear" alone, there are then none.
    void add_boss_action(std::span<const std::string> values) {
        std::vector<BossAction> actions = info_.boss_actions.value_or(std::vector<BossAction>{});
        const auto number = [&](std::size_t i) {
            return static_cast<int>(std::clamp(parse_number(values[i]).value_or(0), 0.0, 65535.0));
        };
        values.size() < 3 ? actions.clear()
                          : actions.push_back({lowercase(values[0]), number(1), number(2)});
        info_.boss_actions = std::move(actions);
    }

    /// "$MUSIC_RUNNIN" is a string whose value follows "D_".
    [[nodiscard]] std::string music_named(const std::string& value) const {
        if (!value.starts_with('$')) {
            return value;
        }
        const std::string found = look_up(value.substr(1));
        const std::string name = found.empty() ? value.substr(value.find('_') + 1) : found;
        return resources_.find_file(name, {LumpSpace::music}) != nullptr ? name : "D_" + name;
    }

    const Resources& resources_;
    const LumpEntry& map_;
    Unsupported& unsupported_;
    const Report& report_;
    MapInfo info_;
    InfoKeys defaults_;
    std::map<std::string, std::string> strings_; ///< By key, in lower case.
    std::set<std::size_t> visited_;
};

} // namespace

MapInfo read_map_info(const Resources& resources, const LumpEntry& map,
                      std::span<const DehackedBlock> dehacked, Unsupported& unsupported,
                      const Report& report) {
    return MapInfoReader(resources, map, dehacked, unsupported, report).run();
}

} // namespace lintel
