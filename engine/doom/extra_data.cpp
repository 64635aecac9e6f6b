// Parses ExtraData into records, and applies them. A record is `kind { key value ... }`, where a
// value may be a list in braces, and `=`, `,` and `;` mean nothing.
#include "doom/extra_data.hpp"

#include "core/text.hpp"
#include "doom/resources/lump_words.hpp"

#include <algorithm>
#include <charconv>

namespace lintel {
namespace {

// The tag of each is the number of a record.
constexpr int line_record_special = 270;
constexpr int sector_record_special = 401; // For the sector in front.

/// Nothing at the end.
std::optional<std::string> next_word(LumpWords& words) {
    return words.at_end() ? std::nullopt : std::optional(words.word());
}

/// 0 if the text is no number.
int whole_number_in(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Only the keys that concern portals.
struct ExtraRecord {
    int number = 0;
    int special = 0;
    bool is_definition = false;
    bool is_other_portal = false;
    bool has_named_special = false;
    std::array<int, 5> arguments{};
    int id = 0;
    int portal = 0;
    std::array<int, 2> flat_portals{}; ///< By FlatSide.
    std::array<bool, 2> edge_portals{};

    void set(std::string_view key, std::size_t place, std::string_view value) {
        const auto mentions = [&](std::string_view word) {
            return value.find(word) != std::string_view::npos;
        };
        if (key == "recordnum") {
            number = whole_number_in(value);
        } else if (key == "special") {
            special = whole_number_in(value);
            is_definition = value == "portal_define";
            has_named_special = special == 0 && value != "0" && !is_definition;
            is_other_portal = !is_definition && mentions("portal");
        } else if (key == "args" && place < arguments.size()) {
            arguments[place] = whole_number_in(value);
        } else if (key == "id" || key == "tag") {
            id = std::max(whole_number_in(value), 0);
        } else if (key == "portalid") {
            portal = whole_number_in(value);
        } else if (key == "portalid.floor" || key == "portalid.ceiling") {
            flat_portals[key == "portalid.floor" ? 0 : 1] = whole_number_in(value);
        } else if (key == "extflags") {
            edge_portals = {mentions("lowerportal"), mentions("upperportal")};
        }
    }
};

using ExtraRecords = std::map<std::pair<std::string, int>, ExtraRecord>; ///< By kind and number.

/// Reads up to the record's closing brace.
ExtraRecord read_extra_record(LumpWords& words) {
    ExtraRecord record;
    for (auto key = next_word(words); key && *key != "}"; key = next_word(words)) {
        std::optional<std::string> value = next_word(words);
        if (value != "{") {
            record.set(*key, 0, value.value_or(""));
            continue;
        }
        std::size_t place = 0;
        for (value = next_word(words); value && *value != "}"; value = next_word(words)) {
            record.set(*key, place++, *value);
        }
    }
    return record;
}

ExtraRecords read_extra_records(std::string_view text) {
    ExtraRecords records;
    LumpWords words(text, "#", "=,;");
    std::string kind;
    while (std::optional<std::string> word = next_word(words)) {
        if (*word != "{") {
            kind = std::move(*word);
        } else if (const ExtraRecord record = read_extra_record(words);
                   (kind == "linedef" || kind == "sector") && records.size() < max_doom_records) {
            records[{kind, record.number}] = record;
        }
    }
    return records;
}

void apply_line_record(const ExtraRecord& record, int number, Linedef& line,
                       DoomExtensions& extensions) {
    line.id = record.id;
    line.special = record.has_named_special ? line.special : record.special;
    if (record.is_definition) {
        extensions.portal_definitions[number] = record.arguments;
    }
    if (record.portal != 0) {
        extensions.wall_portals[number] = record.portal;
    }
    for (const FlatSide flat : both_flats) {
        if (record.edge_portals[slot(flat)]) {
            extensions.edge_portals.emplace_back(number, flat);
        }
    }
}

void apply_sector_record(const ExtraRecord& record, int sector, DoomExtensions& extensions) {
    for (const FlatSide flat : both_flats) {
        if (sector >= 0 && record.flat_portals[slot(flat)] != 0) {
            extensions.flat_portals[{sector, flat}].id = record.flat_portals[slot(flat)];
        }
    }
}

} // namespace

void read_extra_data(std::string_view text, DoomMap& map, DoomExtensions& extensions,
                     const Report& report) {
    const auto names_a_record = [](const Linedef& line) {
        return line.special == line_record_special || line.special == sector_record_special;
    };
    if (map.specials != Specials::doom || std::ranges::none_of(map.lines, names_a_record)) {
        return;
    }
    const ExtraRecords records = read_extra_records(text);
    for (int i = 0; i < count_of(map.lines); ++i) {
        Linedef& line = map.lines[slot(i)];
        const bool is_for_sector = line.special == sector_record_special;
        // Without ExtraData, that number is one of EDGE's 3D floors.
        if (!names_a_record(line) || (is_for_sector && records.empty())) {
            continue;
        }
        const auto found = records.find({is_for_sector ? "sector" : "linedef", line.id});
        line.special = is_for_sector ? 0 : line.special;
        if (found == records.end()) {
            report.warn(0, "{}: line {} names ExtraData record {}, which does not exist", map.name,
                        i, line.id);
        } else if (is_for_sector) {
            apply_sector_record(found->second, map.sector_of(line.front), extensions);
            line.id = 0;
        } else {
            apply_line_record(found->second, i, line, extensions);
            if (found->second.is_other_portal) {
                report.warn(0, "{}: line {}: of ExtraData's portals, only Portal_Define is read",
                            map.name, i);
            }
        }
    }
}

} // namespace lintel
