// An animation is the range of lumps from its first name to its last, each of which starts it on
// its own frame; or, in ANIMDEFS, a list of pictures for one texture.
#include "doom/resources/animations.hpp"

#include "doom/bytes.hpp"
#include "doom/resources/lump_words.hpp"

#include <algorithm>
#include <ranges>

namespace lintel {
namespace {

struct StockAnimation {
    std::string_view first;
    std::string_view last;
    TextureUse use = TextureUse::wall;
};

constexpr auto stock_animations =
    std::to_array<StockAnimation>({{"NUKAGE1", "NUKAGE3", TextureUse::flat},
                                   {"FWATER1", "FWATER4", TextureUse::flat},
                                   {"SWATER1", "SWATER4", TextureUse::flat},
                                   {"LAVA1", "LAVA4", TextureUse::flat},
                                   {"BLOOD1", "BLOOD3", TextureUse::flat},
                                   {"RROCK05", "RROCK08", TextureUse::flat},
                                   {"SLIME01", "SLIME04", TextureUse::flat},
                                   {"SLIME05", "SLIME08", TextureUse::flat},
                                   {"SLIME09", "SLIME12", TextureUse::flat},
                                   {"BLODGR1", "BLODGR4"},
                                   {"SLADRIP1", "SLADRIP3"},
                                   {"BLODRIP1", "BLODRIP4"},
                                   {"FIREWALA", "FIREWALL"},
                                   {"GSTFONT1", "GSTFONT3"},
                                   {"FIRELAV3", "FIRELAVA"},
                                   {"FIREMAG1", "FIREMAG3"},
                                   {"FIREBLU1", "FIREBLU2"},
                                   {"ROCKRED1", "ROCKRED3"},
                                   {"BFALL1", "BFALL4"},
                                   {"SFALL1", "SFALL4"},
                                   {"WFALL1", "WFALL4"},
                                   {"DBRAIN1", "DBRAIN4"}});

constexpr std::string_view warping = "warping textures";

/// The binary lumps give a name nine bytes.
std::string long_name(ByteReader& in) {
    std::string name = in.name();
    in.take(1);
    return name;
}

} // namespace

class AnimdefsReader {
public:
    AnimdefsReader(DoomAnimations& animations, std::string_view text)
        : animations_(animations), words_(text, ";", ",") {}

    /// Gives the line of each word that it does not know.
    std::vector<std::pair<int, std::string>> run() && {
        std::vector<std::pair<int, std::string>> faults;
        while (!words_.at_end()) {
            const std::string kind = words_.word();
            if (kind == "texture" || kind == "flat") {
                read_animation(kind == "flat" ? TextureUse::flat : TextureUse::wall);
            } else if (kind == "switch") {
                read_switch();
            } else if (!read_effect(kind)) {
                faults.emplace_back(words_.line(), kind);
                words_.skip_line();
            }
        }
        return faults;
    }

private:
    std::string name() { return ByteReader::clean_name(words_.text()); }

    /// A random duration counts as its mean.
    int duration() {
        const bool is_random = words_.accept("rand");
        words_.accept("tics");
        const double first = words_.number().value_or(8);
        return static_cast<int>(std::clamp(
            is_random ? (first + words_.number().value_or(first)) / 2 : first, 1.0, 65535.0));
    }

    /// A number counts on from the base, which is 1.
    AnimationFrame frame(const std::string& base, TextureUse use) {
        const std::optional<double> number = words_.number();
        std::string texture =
            number ? animations_.graphics_.after(
                         base, static_cast<int>(std::clamp(*number, 0.0, 1e6)) - 1, use)
                   : name();
        return {std::move(texture), duration()};
    }

    void read_animation(TextureUse use) {
        words_.accept("optional");
        const std::string base = name();
        std::vector<AnimationFrame> frames;
        std::optional<AnimationFrame> last;
        bool oscillates = false;
        for (;;) {
            if (words_.accept("pic")) {
                frames.push_back(frame(base, use));
            } else if (words_.accept("range")) {
                last = frame(base, use);
            } else if (words_.accept("oscillate")) {
                oscillates = true;
            } else if (!words_.accept("allowdecals") && !words_.accept("random") &&
                       !words_.accept("notrim")) {
                break;
            }
        }
        if (last) {
            return animations_.add_range(base, last->texture, use, last->tics, oscillates);
        }
        frames.resize(std::min(frames.size(), max_animation_frames));
        if (oscillates && frames.size() > 2) {
            const std::vector way_back(frames.rbegin() + 1, frames.rend() - 1);
            frames.insert(frames.end(), way_back.begin(), way_back.end());
        }
        if (!frames.empty()) {
            animations_.animations_[{base, use}] = {
                std::make_shared<const std::vector<AnimationFrame>>(std::move(frames)), 0};
        }
    }

    /// It goes straight to the last picture of each state.
    void read_switch() {
        for (const std::string_view game : {"doom", "heretic", "hexen", "strife", "any"}) {
            words_.accept(game) ? void(words_.number()) : void();
        }
        const std::string base = name();
        std::array<std::string, 2> pictures{"", base};
        std::size_t state = 0;
        std::size_t frames = 0;
        for (;;) {
            if (words_.accept("on") || words_.peek() == "off") {
                state = words_.accept("off") ? 1 : 0;
            } else if (words_.accept("sound")) {
                words_.text();
            } else if (words_.accept("pic")) {
                pictures[state] = frame(base, TextureUse::wall).texture;
                frames += 1 - state;
            } else if (!words_.accept("quest")) {
                break;
            }
        }
        animations_.switches_[base] = pictures[0];
        animations_.switches_.try_emplace(pictures[0], pictures[1]);
        if (frames > 1) {
            animations_.lacks_[base] = "the middle frames of switches";
        }
    }

    bool read_effect(const std::string& kind) {
        if (kind == "warp" || kind == "warp2") {
            words_.text();
            animations_.lacks_[name()] = warping;
        } else if (kind == "cameratexture" || kind == "canvastexture" || kind == "firetexture") {
            animations_.lacks_[name()] = "camera, canvas and fire textures";
        } else if (kind == "animateddoor" || kind == "skyoffset") {
            animations_.lacks_[name()] = kind == "skyoffset" ? "sky offsets" : "animated doors";
        } else if (kind != "pic" && kind != "opensound" && kind != "closesound" &&
                   kind != "allowdecals") {
            return false;
        }
        words_.skip_line();
        return true;
    }

    DoomAnimations& animations_;
    LumpWords words_;
};

DoomAnimations::DoomAnimations(const Resources& resources, const DoomGraphics& graphics,
                               const Report& report)
    : graphics_(graphics) {
    if (const LumpEntry* const animated = resources.find("ANIMATED")) {
        read_animated(resources.data(animated));
    } else {
        for (const StockAnimation& stock : stock_animations) {
            add_range(std::string(stock.first), std::string(stock.last), stock.use,
                      AnimationFrame{}.tics);
        }
    }
    if (const LumpEntry* const switches = resources.find("SWITCHES")) {
        read_switches(resources.data(switches));
    }
    for (const LumpEntry* const lump : resources.all("ANIMDEFS")) {
        for (const auto& [line, word] : AnimdefsReader(*this, resources.data(lump)).run()) {
            report.warn(0, "{}, line {}: {} is not understood; left it out",
                        resources.describe(*lump), line, quote(word));
        }
    }
}

void DoomAnimations::add_range(const std::string& first, const std::string& last, TextureUse use,
                               int tics, bool oscillates) {
    std::span<const std::string> names = graphics_.range(first, last, use);
    const bool is_backward = names.empty();
    names = is_backward ? graphics_.range(last, first, use) : names;
    names = names.first(std::min(names.size(), max_animation_frames));
    frames_listed_ += names.size();
    if (names.size() < 2 || frames_listed_ > max_lumps) {
        return;
    }
    const auto frames = std::make_shared<std::vector<AnimationFrame>>();
    for (std::size_t i = 0; i < (oscillates ? 2 * names.size() - 2 : names.size()); ++i) {
        const std::size_t step = i < names.size() ? i : 2 * names.size() - 2 - i;
        frames->push_back({names[is_backward ? names.size() - 1 - step : step], tics});
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        animations_[{(*frames)[i].texture, use}] = {frames, i};
    }
}

void DoomAnimations::read_animated(std::string_view lump) {
    constexpr int end_of_list = 0xff;
    constexpr int swirls_from = 65536;
    ByteReader in(lump);
    for (int kind = in.u8(); kind != end_of_list && !in.overran(); kind = in.u8()) {
        const std::string last = long_name(in);
        const std::string first = long_name(in);
        const int tics = in.i32();
        if (tics >= swirls_from) {
            lacks_[first] = warping;
        } else if (!in.overran()) {
            add_range(first, last, kind % 2 != 0 ? TextureUse::wall : TextureUse::flat,
                      std::max(tics, 1));
        }
    }
}

void DoomAnimations::read_switches(std::string_view lump) {
    has_own_switches_ = true;
    for (ByteReader in(lump);;) {
        const std::string off = long_name(in);
        const std::string on = long_name(in);
        if (in.u16() == 0) {
            return;
        }
        switches_.try_emplace(off, on);
        switches_.try_emplace(on, off);
    }
}

std::vector<AnimationFrame> DoomAnimations::frames_of(const std::string& texture,
                                                      TextureUse use) const {
    auto found = animations_.find({texture, use});
    if (found == animations_.end() && graphics_.is_shared(texture)) {
        found = animations_.find(
            {texture, use == TextureUse::wall ? TextureUse::flat : TextureUse::wall});
    }
    if (found == animations_.end()) {
        return {};
    }
    std::vector<AnimationFrame> frames = *found->second.first;
    std::ranges::rotate(frames, frames.begin() + static_cast<std::ptrdiff_t>(found->second.second));
    return frames;
}

std::string DoomAnimations::pressed(const std::string& texture) const {
    if (const auto found = switches_.find(texture); found != switches_.end()) {
        return found->second;
    }
    const bool is_stock =
        !has_own_switches_ && (texture.starts_with("SW1") || texture.starts_with("SW2"));
    return is_stock ? (texture[2] == '1' ? "SW2" : "SW1") + texture.substr(3) : "";
}

std::string_view DoomAnimations::lack_of(const std::string& texture) const {
    const auto found = lacks_.find(texture);
    return found == lacks_.end() ? "" : found->second;
}

} // namespace lintel
