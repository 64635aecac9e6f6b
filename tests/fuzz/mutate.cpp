// Numbers are drawn to the limits that the formats allow, since beyond them they are refused.
#include "fuzz/mutate.hpp"

#include "core/text.hpp"
#include "fuzz/stage.hpp"
#include "support/wad_writer.hpp"

#include <cstring>

namespace lintel::fuzz {
namespace {

constexpr auto edge_numbers = std::to_array<double>(
    {0,    1,     2,      3,        4,         8,    32,         56,         60,
     64,   90,    128,    170,      175,       180,  255,        256,        1000,
     1024, 3600,  4096,   32767,    65536,     1e5,  1e6,        999999,     1e12,
     0.5,  0.25,  0.02,   1.0 / 16, 1.0 / 64,  1e-3, 1.0 / 1024, 1.0 / 4096, 1e-6,
     1e-9, 1e-30, 1e-160, 5e-324,   2147483647});

template <class List>
auto& any_of(List& list, Random& random) {
    return list[slot(random.below(count_of(list)))];
}

/// A stretch of a text.
struct Piece {
    std::size_t start = 0;
    std::size_t size = 0;
};

/// From just after one `mark` to just after the next.
Piece any_piece(std::string_view text, std::string_view mark, Random& random) {
    const std::size_t before = text.rfind(mark, slot(random.below(count_of(text))));
    const std::size_t start = before == std::string_view::npos ? 0 : before + mark.size();
    const std::size_t end = text.find(mark, start);
    return {start, (end == std::string_view::npos ? text.size() : end + mark.size()) - start};
}

std::string_view any_mark(Random& random) {
    constexpr std::array<std::string_view, 5> marks{"\n", "\n", "\n\n", ",", ";"};
    return any_of(marks, random);
}

double changed(double value, Random& random) {
    const double edge = any_of(edge_numbers, random) * (random.chance(0.25) ? -1 : 1);
    const std::array choices{edge,      edge,         edge,   value + edge,
                             value * 2, value * edge, -value, value + random.below(9) - 4};
    return any_of(choices, random);
}

void change_a_number(std::string& text, Random& random) {
    std::vector<Piece> numbers;
    for (std::size_t at = 1; (at = text.find_first_of("-0123456789", at)) != std::string::npos;) {
        const std::size_t end = std::min(text.find_first_not_of("-+.e0123456789", at), text.size());
        if (text[at - 1] == ' ' || text[at - 1] == '[') {
            numbers.push_back({at, end - at});
        }
        at = end;
    }
    if (!numbers.empty()) {
        const auto [start, size] = any_of(numbers, random);
        const double value = parse_number(text.substr(start, size)).value_or(0);
        text.replace(start, size, fmt::format("{}", changed(value, random)));
    }
}

/// Gives one key another's value, which is how names and choices get about.
void copy_a_value(std::string& text, Random& random) {
    const auto any_value = [&] {
        const std::size_t start =
            std::min(text.find("= ", slot(random.below(count_of(text)))), text.size());
        return Piece{start, std::min(text.find_first_of(";\n", start), text.size()) - start};
    };
    const Piece from = any_value();
    const Piece to = any_value();
    text.replace(to.start, to.size, text.substr(from.start, from.size));
}

void mutate_text(std::string& text, Random& random, Scramble scramble) {
    const int choice = random.below(16);
    if (choice < 10) {
        change_a_number(text, random);
    } else if (choice < 12) {
        const Piece piece = any_piece(text, any_mark(random), random);
        text.erase(piece.start, piece.size);
    } else if (choice == 12) {
        splice(text, std::string(text), Grain::text, random);
    } else if (choice == 13) {
        copy_a_value(text, random);
    } else {
        scramble(text);
    }
}

template <class Number>
void overwrite(std::string& bytes, Number value, std::size_t step, Random& random) {
    if (bytes.size() >= sizeof value) {
        const std::size_t at = slot(random.below(count_of(bytes) + 1 - int{sizeof value}));
        std::memcpy(&bytes[at / step * step], &value, sizeof value);
    }
}

void mutate_bytes(std::string& bytes, Random& random, Scramble scramble) {
    const int choice = random.below(4);
    if (choice == 0) {
        const double huge = random.chance(0.5) ? 1e300 : std::numeric_limits<double>::quiet_NaN();
        overwrite(bytes, random.chance(0.3) ? huge : changed(1, random), 1, random);
    } else if (choice == 1) {
        overwrite(bytes, static_cast<std::int16_t>(random.below(random.chance(0.5) ? 12 : 400) - 1),
                  2, random);
    } else {
        scramble(bytes);
    }
}

/// The directory is written afresh, so that a lump can grow or shrink.
void mutate_lumps(std::string& bytes, Random& random, Scramble scramble) {
    Resources wad;
    if (!bytes.starts_with("PWAD") || !wad.add_bytes(bytes, Quiet().report) ||
        wad.entries().empty() || random.chance(0.1)) {
        return scramble(bytes);
    }
    test::Lumps lumps;
    for (const LumpEntry& lump : wad.entries()) {
        lumps.emplace_back(lump.name, wad.data(&lump));
    }
    // The map comes first, and has the most to go wrong.
    const int among = random.chance(0.6) ? std::min(count_of(lumps), 8) : count_of(lumps);
    mutate_bytes(lumps[slot(random.below(among))].second, random, scramble);
    bytes = test::wad_bytes(lumps);
}

} // namespace

void mutate(std::string& input, Grain grain, Random& random, Scramble scramble) {
    switch (grain) {
    case Grain::text:
        return mutate_text(input, random, scramble);
    case Grain::lumps:
        return mutate_lumps(input, random, scramble);
    case Grain::bytes:
        return mutate_bytes(input, random, scramble);
    }
}

void splice(std::string& input, std::string_view other, Grain grain, Random& random) {
    if (grain == Grain::text) {
        const std::string_view mark = any_mark(random);
        const Piece piece = any_piece(other, mark, random);
        input.insert(any_piece(input, mark, random).start, other.substr(piece.start, piece.size));
    } else {
        const std::size_t at = slot(random.below(std::min(count_of(input), count_of(other))));
        const std::string_view piece = other.substr(at, slot(random.below(64)));
        input.replace(at, piece.size(), piece);
    }
}

} // namespace lintel::fuzz
