// Puts a report's data and pictures into page.html.
#include "render/debug/columns.hpp"

#include "core/text.hpp"
#include "page_html.hpp"

namespace lintel {
namespace {

std::string data_url(std::string_view png) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string url = "data:image/png;base64,";
    for (std::size_t at = 0; at < png.size(); at += 3) {
        const std::string_view group = png.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = bits << 8U | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            url += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return url;
}

/// Without '<', no text in the JSON can close the script element or open a comment in it.
std::string safe_in_script(std::string_view json) {
    std::string safe;
    for (const char c : json) {
        safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
    }
    return safe;
}

/// What the slider needs: each pixel's piece (as its colour), the pieces, and the rows' order.
std::string replay_json(const Recording& recording) {
    Image pieces(recording.picture.width, recording.picture.height);
    pieces.pixels.assign(recording.piece_at.begin(), recording.piece_at.end());
    std::string colors;
    for (const RecordedPiece& piece : recording.pieces) {
        colors += fmt::format("{}{}", colors.empty() ? "" : ",", label_color(piece.surface));
    }
    std::string rows;
    for (const int row : recording.shaded_rows) {
        rows += fmt::format("{}{}", rows.empty() ? "" : ",", row);
    }
    return fmt::format(R"({{"share":{},"pieces":"{}","colors":[{}],"rows":[{}]}})",
                       visibility_fraction, data_url(encode_png(pieces)), colors, rows);
}

} // namespace

std::string columns_page(const ColumnReport& report, std::string_view json,
                         std::span<const Diagram> diagrams, std::span<const std::string> pngs) {
    std::string pictures;
    for (std::size_t i = 0; i < diagrams.size(); ++i) {
        pictures +=
            fmt::format(R"({}{{"title":{},"legend":{},"url":"{}"}})", i == 0 ? "" : ",",
                        quote(diagrams[i].title), quote(diagrams[i].legend), data_url(pngs[i]));
    }
    const std::string data = fmt::format(R"({{"frame":{},"pictures":[{}],"replay":{}}})", json,
                                         pictures, replay_json(report.recording));
    constexpr std::string_view marker = "DATA_GOES_HERE";
    std::string page(page_html);
    return page.replace(page.find(marker), marker.size(), safe_in_script(data));
}

} // namespace lintel
