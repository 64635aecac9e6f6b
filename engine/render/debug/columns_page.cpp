// Puts a report's data and pictures into the page.
#include "render/debug/columns.hpp"

#include "core/text.hpp"
#include "page_html.hpp"

#include <fmt/ranges.h>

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

/// The numbers as the colours of a picture of that size.
std::string numbers_url(std::span<const int> numbers, const Image& sized) {
    Image image(sized.width, sized.height);
    image.pixels.assign(numbers.begin(), numbers.end());
    return data_url(encode_png(image));
}

std::string replay_json(const SlowMotion& replay) {
    std::vector<std::string> stages;
    for (const SlowMotion::Stage& stage : replay.stages()) {
        stages.push_back(fmt::format(R"({{"caption":{},"picture":"{}","stepAt":"{}"}})",
                                     quote(stage.caption), data_url(encode_png(stage.picture)),
                                     numbers_url(stage.step_at, stage.picture)));
    }
    return fmt::format(R"({{"steps":{},"undrawn":{},"stages":[{}]}})", SlowMotion::steps,
                       SlowMotion::undrawn, fmt::join(stages, ","));
}

std::string explanation_json(const Explanation& explanation, const Recording& recording) {
    const Image& sized = recording.picture;
    std::vector<int> column_at;
    for (int y = 0; y < sized.height; ++y) {
        for (int x = 0; x < sized.width; ++x) {
            column_at.push_back(recording.column_at(x, y));
        }
    }
    std::vector<std::string> lines;
    lines.reserve(explanation.lines.size());
    for (const Explanation::Line& line : explanation.lines) {
        lines.push_back(fmt::format("[{},{}]", quote(line.kind), quote(line.text)));
    }
    std::vector<std::string> nodes;
    for (const PixelLists::Node& node : explanation.lines_at.nodes()) {
        nodes.push_back(fmt::format("[{},{}]", node.parent, node.value));
    }
    return fmt::format(R"({{"lines":[{}],"nodes":[{}],"nodeAt":"{}","columnAt":"{}"}})",
                       fmt::join(lines, ","), fmt::join(nodes, ","),
                       numbers_url(explanation.lines_at.node_at(), sized),
                       numbers_url(column_at, sized));
}

} // namespace

std::string columns_page(const Recording& recording, std::string_view json,
                         const Explanation& explanation, const SlowMotion& replay,
                         std::span<const Diagram> diagrams, std::span<const std::string> pngs) {
    std::vector<std::string> pictures;
    pictures.reserve(diagrams.size());
    for (std::size_t i = 0; i < diagrams.size(); ++i) {
        pictures.push_back(fmt::format(R"({{"title":{},"legend":{},"url":"{}"}})",
                                       quote(diagrams[i].title), quote(diagrams[i].legend),
                                       data_url(pngs[i])));
    }
    const std::string data = fmt::format(
        R"({{"frame":{},"pictures":[{}],"replay":{},"explanation":{}}})", json,
        fmt::join(pictures, ","), replay_json(replay), explanation_json(explanation, recording));
    constexpr std::string_view marker = "DATA_GOES_HERE";
    std::string page(page_html);
    return page.replace(page.find(marker), marker.size(), safe_in_script(data));
}

} // namespace lintel
