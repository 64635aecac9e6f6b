// A transfer's front sector is its model. Boom writes the names of colour tables where textures
// would be, and ZDoom the colours themselves.
#include "doom/specials/transfers.hpp"

#include "core/text.hpp"
#include "doom/resources/lump_words.hpp"

namespace lintel {
namespace {

enum class Transfer : std::uint8_t {
    none,
    floor_light,
    ceiling_light,
    heights,
    translucency,
    mirror,
    color
};

Transfer transfer_of(const DoomMap& map, const Linedef& line) {
    using enum Transfer;
    constexpr int static_init = 190;
    constexpr int color_property = 1;
    struct Row {
        int doom = 0;
        int hexen = 0;
        Transfer transfer{};
    };
    constexpr auto rows = std::to_array<Row>({{213, 210, floor_light},
                                              {261, 211, ceiling_light},
                                              {242, 209, heights},
                                              {260, 208, translucency},
                                              {336, 182, mirror},
                                              {334, static_init, color}});
    const bool is_hexen = map.specials == Specials::hexen;
    const auto row = std::ranges::find(rows, line.special, is_hexen ? &Row::hexen : &Row::doom);
    const bool is_other_property =
        is_hexen && line.special == static_init && line.args[1] != color_property;
    return row == rows.end() || is_other_property || line.front == no_sidedef ? none
                                                                              : row->transfer;
}

int tag_of(const DoomMap& map, const Linedef& line) {
    return map.specials == Specials::hexen ? line.args[0] : line.id;
}

class TransferReader {
public:
    TransferReader(const Resources& resources, const std::array<Pixel, 256>& palette, DoomMap& map,
                   const DoomExtensions& extensions, Unsupported& unsupported)
        : resources_(resources), palette_(palette), map_(map), extensions_(extensions),
          unsupported_(unsupported) {}

    void read(Linedef& line) {
        const Transfer transfer = transfer_of(map_, line);
        const int tag = tag_of(map_, line);
        if (transfer == Transfer::translucency) {
            const int alpha = alpha_of_line(line);
            tag == 0 ? void(line.alpha = alpha) : void(alphas_[tag] = alpha);
        } else if (transfer == Transfer::heights) {
            take_color(line, WallPart::upper);
            if (const std::optional<Pixel> tint = take_color(line, WallPart::middle)) {
                tints_[tag] = *tint;
            }
            DoomSector& model = map_.sectors[slot(map_.sector_of(line.front))];
            model.tint = take_color(line, WallPart::lower).value_or(model.tint);
        } else if (transfer == Transfer::color) {
            tints_[tag] = take_color(line, WallPart::upper).value_or(no_tint);
            fades_[tag] = take_color(line, WallPart::lower).value_or(0);
        }
    }

    void finish() {
        for (const auto& [tag, alpha] : alphas_) {
            std::ranges::for_each(extensions_.lines.with(tag), [&, value = alpha](int line) {
                map_.lines[slot(line)].alpha = value;
            });
        }
        for (const auto& [colors, member] :
             {std::pair(&tints_, &DoomSector::tint), std::pair(&fades_, &DoomSector::fade_color)}) {
            for (const auto& [tag, color] : *colors) {
                for (const int sector : extensions_.sectors.with(tag)) {
                    map_.sectors[slot(sector)].*member = color;
                }
            }
        }
    }

private:
    std::string& texture_of(const Linedef& line, WallPart part) {
        return map_.sides[slot(line.front)].parts[slot(part)].texture;
    }

    int alpha_of_line(const Linedef& line) {
        constexpr int booms_alpha = 168;
        constexpr std::size_t table_bytes = 65536;
        if (map_.specials == Specials::hexen) {
            return std::clamp(line.args[1], 0, 255) / (line.args[2] != 0 ? 2 : 1);
        }
        std::string& texture = texture_of(line, WallPart::middle);
        const LumpEntry* const table = resources_.find(texture);
        if (table != nullptr && table->size == table_bytes && texture != "TRANMAP") {
            unsupported_.add(Lack::feature, "a mod's own tables of translucency");
            std::ignore = resources_.data(table);
        }
        texture = texture == "TRANMAP" || (table != nullptr && table->size == table_bytes)
                      ? no_texture
                      : texture;
        return booms_alpha;
    }

    /// What a colour table does to all the palette's colours together, as a tint.
    [[nodiscard]] Pixel tint_of(std::string_view table) const {
        Vec3 before{1, 1, 1};
        Vec3 after{1, 1, 1};
        const auto channels = [](Pixel color) {
            return Vec3{1.0 * red_of(color), 1.0 * green_of(color), 1.0 * blue_of(color)};
        };
        for (std::size_t i = 0; i < std::min(table.size(), palette_.size()); ++i) {
            before = before + channels(palette_[i]);
            after = after + channels(palette_[static_cast<unsigned char>(table[i])]);
        }
        const Vec3 ratio{after.x / before.x, after.y / before.y, after.z / before.z};
        const double most = std::max({ratio.x, ratio.y, ratio.z, 1.0}) / 255;
        const auto channel = [&](double value) {
            return static_cast<unsigned>(std::lround(value / most));
        };
        return rgb(channel(ratio.x), channel(ratio.y), channel(ratio.z));
    }

    /// Nothing if the name is a texture's. Of "aarrggbb", the alpha says how strong the colour is.
    std::optional<Pixel> take_color(const Linedef& line, WallPart part) {
        std::string& texture = texture_of(line, part);
        std::optional<Pixel> color;
        if (const LumpEntry* const table = resources_.find(texture, {LumpSpace::colormaps})) {
            color = tint_of(resources_.data(table));
        } else if (texture == "COLORMAP" || texture == "WATERMAP") {
            color = texture == "WATERMAP" ? 0x6080ff : no_tint;
        } else if (texture.size() == 8 && parse_lump_color(lowercase(texture.substr(0, 6)))) {
            const double alpha =
                red_of(parse_lump_color(lowercase(texture.substr(0, 6))).value_or(0)) / 255.0;
            color = blend(no_tint, parse_lump_color(lowercase(texture.substr(2))).value_or(no_tint),
                          alpha) &
                    ~opaque;
        } else if (texture.size() == 6 && texture != "YELLOW") {
            color = parse_lump_color(lowercase(texture));
        }
        texture = color ? no_texture : texture;
        return color;
    }

    const Resources& resources_;
    const std::array<Pixel, 256>& palette_;
    DoomMap& map_;
    const DoomExtensions& extensions_;
    Unsupported& unsupported_;
    std::map<int, int> alphas_; ///< By tag, as are the others.
    std::map<int, Pixel> tints_;
    std::map<int, Pixel> fades_;
};

/// ZDoom's flags: 2 for the floor alone, 4 to keep within the real flats, 8 for water to swim in,
/// and 16 for heights that are not drawn at all.
void transfer_heights(Conversion& conversion, const Linedef& line) {
    const DoomMap& doom = conversion.doom;
    const int flags = doom.specials == Specials::hexen ? line.args[1] : 0;
    const int control = doom.sector_of(line.front);
    const DoomSector& model = doom.sectors[slot(control)];
    conversion.for_each_piece(tag_of(doom, line), [&](MapSector& piece) {
        if (has_bit(flags, 3)) {
            piece.water = WaterSettings{
                .z = model.floor.z,
                .color = model.fade_color != 0
                             ? model.fade_color
                             : conversion.textures
                                   .color_of(doom.sectors[slot(conversion.source_of(piece))]
                                                 .floor.mapping.texture)
                                   .value_or(WaterSettings{}.color)};
        } else if (has_bit(flags, 4) || (has_bit(flags, 2) && model.floor.z < piece.floor.z) ||
                   conversion.source_of(piece) == control) {
            return;
        } else if (conversion.is_stacked(piece)) {
            conversion.unsupported.add(Lack::feature,
                                       "transferred heights among 3D floors or portals");
        } else if (piece.drawn_as.empty()) {
            piece.heights_from = conversion.own_tag(control);
            piece.own_ceiling =
                has_bit(flags, 1) || (has_bit(flags, 2) && model.ceiling.z > piece.ceiling.z);
        }
    });
}

} // namespace

void prepare_transfers(const Resources& resources, const std::array<Pixel, 256>& palette,
                       const MapInfo& info, DoomMap& map, const DoomExtensions& extensions,
                       Unsupported& unsupported) {
    for (DoomSector& sector : map.sectors) {
        const bool is_outside =
            sector.ceiling.mapping.texture == sky_flat && info.outside_fade != 0;
        const Pixel usual = is_outside ? info.outside_fade : info.fade;
        sector.fade_color = sector.fade_color != 0 ? sector.fade_color : usual;
    }
    TransferReader reader(resources, palette, map, extensions, unsupported);
    for (Linedef& line : map.lines) {
        reader.read(line);
    }
    reader.finish();
}

bool apply_transfer(Conversion& conversion, int number) {
    const DoomMap& doom = conversion.doom;
    const Linedef& line = doom.lines[slot(number)];
    const Transfer transfer = transfer_of(doom, line);
    const int control = doom.sector_of(line.front);
    if (transfer == Transfer::floor_light || transfer == Transfer::ceiling_light) {
        conversion.for_each_piece(tag_of(doom, line), [&](MapSector& piece) {
            MapFlat& flat = transfer == Transfer::floor_light ? piece.floor : piece.ceiling;
            if (conversion.pieces_of(control).empty()) {
                flat.light = std::clamp(doom.sectors[slot(control)].light - piece.light, -max_light,
                                        max_light);
            } else {
                flat.light_from = conversion.own_tag(control);
            }
        });
    } else if (transfer == Transfer::heights) {
        if (conversion.pieces_of(control).empty()) {
            return false;
        }
        transfer_heights(conversion, line);
    } else if (transfer == Transfer::mirror) {
        conversion.for_each_side(number, true,
                                 [&](MapSide& side) { side.mirror = line.back == no_sidedef; });
    }
    return transfer != Transfer::none;
}

} // namespace lintel
