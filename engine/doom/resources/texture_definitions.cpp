// Parses the binary texture lumps, and ZDoom's text one.
#include "doom/resources/texture_definitions.hpp"

#include "doom/bytes.hpp"
#include "doom/resources/lump_words.hpp"

#include <algorithm>
#include <set>

namespace lintel {
namespace {

constexpr std::size_t patch_name_bytes = 8;

class TexturesReader {
public:
    TexturesReader(const Resources& resources, const Report& report)
        : resources_(resources), report_(report) {}

    void read(const LumpEntry& lump, int depth) {
        constexpr int deepest = 16;
        if (depth > deepest || !visited_.insert(lump.number).second) {
            return;
        }
        warn_if_unclosed(resources_, lump, "", report_);
        for (LumpWords words(resources_.data(&lump), "", ",;"); !words.at_end();) {
            const std::string kind = words.word();
            std::string fault;
            if (kind == "#include") {
                const std::string name = words.text();
                const LumpEntry* const other = resources_.find_file(name);
                other != nullptr
                    ? read(*other, depth + 1)
                    : void(fault = fmt::format("there is no {} to include", quote(name)));
            } else {
                fault = read_definition(kind, words);
            }
            if (!fault.empty()) {
                report_.warn(0, "{}, line {}: {}; left it out", resources_.describe(lump),
                             words.line(), fault);
                words.skip_line();
                words.accept("{") ? words.skip_block() : void();
            }
        }
    }

    std::vector<TextureDefinition> definitions;

private:
    static int whole(std::optional<double> number) {
        return static_cast<int>(std::clamp(number.value_or(0), -65536.0, 65536.0));
    }

    /// Returns its fault, if it has one.
    std::string read_definition(const std::string& kind, LumpWords& words) {
        constexpr std::array<std::string_view, 6> kinds{"walltexture", "flat",    "sprite",
                                                        "texture",     "graphic", "define"};
        const std::size_t index = slot(std::ranges::find(kinds, kind) - kinds.begin());
        if (index == kinds.size()) {
            return fmt::format("{} is not a kind of texture", quote(kind));
        }
        words.accept("optional");
        TextureDefinition texture{.name = ByteReader::clean_name(words.text())};
        texture.use = index <= slot(TextureUse::sprite)
                          ? std::optional(static_cast<TextureUse>(index))
                          : std::nullopt;
        words.accept("force32bit");
        texture.width = whole(words.number());
        texture.height = whole(words.number());
        if (texture.width <= 0 || texture.height <= 0) {
            return fmt::format("{} needs a width and a height", quote(texture.name));
        }
        for (const bool is_open = words.accept("{");
             is_open && !words.at_end() && !words.accept("}");) {
            read_property(words, texture);
        }
        if (kind != "define") {
            definitions.push_back(std::move(texture));
        }
        return "";
    }

    static void read_property(LumpWords& words, TextureDefinition& texture) {
        const std::string key = words.word();
        if (key == "xscale" || key == "yscale") {
            const double scale = std::abs(words.number().value_or(1));
            (key == "xscale" ? texture.scale.x : texture.scale.y) =
                std::clamp(scale == 0 ? 1 : scale, 1.0 / 1024, 1024.0);
        } else if (key == "offset") {
            texture.origin.x = whole(words.number());
            texture.origin.y = whole(words.number());
        } else if (key == "patch" || key == "graphic" || key == "sprite") {
            texture.patches.push_back(read_patch(words));
        }
        texture.has_world_panning = texture.has_world_panning || key == "worldpanning";
        texture.is_null = texture.is_null || key == "nulltexture";
    }

    static TexturePatch read_patch(LumpWords& words) {
        TexturePatch patch{ByteReader::clean_name(words.text())};
        patch.x = whole(words.number());
        patch.y = whole(words.number());
        bool is_blended = false;
        for (const bool is_open = words.accept("{");
             is_open && !words.at_end() && !words.accept("}");) {
            const std::string key = words.word();
            if (key == "rotate") {
                patch.quarter_turns = (whole(words.number()) / 90 % 4 + 4) % 4;
            } else if (key == "alpha") {
                patch.alpha = std::clamp(words.number().value_or(1), 0.0, 1.0);
            } else if (key == "style") {
                const std::string style = words.word();
                is_blended = style != "copy" && style != "overlay";
                if (is_blended && style != "translucent" && style != "copynewalpha" &&
                    style != "copyalpha") {
                    patch.unsupported.push_back("style " + style);
                }
            } else if (key == "blend") {
                read_blend(words, patch);
            } else if (key == "flipx" || key == "flipy" || key == "useoffsets") {
                patch.flips_x = patch.flips_x || key == "flipx";
                patch.flips_y = patch.flips_y || key == "flipy";
                patch.uses_offsets = patch.uses_offsets || key == "useoffsets";
            } else {
                patch.unsupported.push_back(key);
                words.skip_line();
            }
        }
        patch.alpha = is_blended ? patch.alpha : 1;
        return patch;
    }

    /// A colour as text or as three numbers multiplies the patch. With an alpha, it covers it in
    /// part.
    static void read_blend(LumpWords& words, TexturePatch& patch) {
        const auto channel = [](std::optional<double> value) {
            return static_cast<unsigned>(std::clamp(value.value_or(0), 0.0, 255.0));
        };
        std::optional<Pixel> color;
        if (const std::optional<double> red = words.number()) {
            const unsigned green = channel(words.number());
            color = rgb(channel(red), green, channel(words.number()));
        } else {
            color = parse_lump_color(words.word());
        }
        const std::optional<double> alpha = words.number();
        if (color) {
            patch.tint = *color | channel(alpha.value_or(0) * 255) << 24U;
        } else {
            patch.unsupported.emplace_back("blend by a colour's name");
        }
    }

    const Resources& resources_;
    const Report& report_;
    std::set<std::size_t> visited_;
};

} // namespace

std::vector<std::pair<std::string, std::string_view>> list_textures(std::string_view lump) {
    ByteReader offsets(lump);
    const std::size_t count = std::min(offsets.u32(), lump.size() / 4);
    std::vector<std::pair<std::string, std::string_view>> textures;
    for (std::size_t i = 0; i < std::min(count, max_lumps) && offsets.left() >= 4; ++i) {
        ByteReader entry(lump, offsets.u32());
        std::string name = entry.name();
        textures.emplace_back(std::move(name), entry.take(entry.left()));
    }
    return textures;
}

TextureDefinition read_texture(std::string_view record, std::string_view patch_names) {
    constexpr int world_panning = 0x8000;
    ByteReader in(record);
    const auto scale = [&] {
        const int eighths = in.u8();
        return eighths == 0 ? 1 : eighths / 8.0;
    };
    TextureDefinition texture{.has_world_panning = in.u16() >= world_panning};
    texture.scale.x = scale();
    texture.scale.y = scale();
    texture.width = in.u16();
    texture.height = in.u16();
    in.take(4);
    const int count = in.u16();
    texture.width = in.overran() ? 0 : texture.width;
    for (int i = 0; i < count && in.left() > 0; ++i) {
        TexturePatch& patch = texture.patches.emplace_back();
        patch.x = in.i16();
        patch.y = in.i16();
        patch.name = ByteReader(patch_names, 4 + patch_name_bytes * slot(in.u16())).name();
        in.take(4);
    }
    return texture;
}

std::vector<TextureDefinition> read_textures_lump(const Resources& resources, const LumpEntry& lump,
                                                  const Report& report) {
    TexturesReader reader(resources, report);
    reader.read(lump, 0);
    return std::move(reader.definitions);
}

} // namespace lintel
