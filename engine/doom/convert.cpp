// Converts Doom geometry and wall textures. Doom's pegging becomes anchors, and its omitted
// textures become the material "none".
#include "doom/convert.hpp"

#include "asset/builtin.hpp"
#include "doom/line_portals.hpp"
#include "doom/portals.hpp"

#include <algorithm>
#include <set>

namespace lintel {
namespace {

/// From texels for each unit to units for each texel, within what a sector file allows.
Vec2 scale_of(const DoomWallTexture& mapping) {
    const auto inverted = [](double scale) {
        return scale == 0
                   ? 1
                   : std::copysign(std::clamp(1 / std::abs(scale), 1.0 / 1024, 1024.0), scale);
    };
    return {inverted(mapping.scale.x), inverted(mapping.scale.y)};
}

Vec2 clamped(Vec2 v, double limit) {
    return {std::clamp(v.x, -limit, limit), std::clamp(v.y, -limit, limit)};
}

Anchor anchor_of(const Linedef& line, WallPart part) {
    if (part == WallPart::middle) {
        return line.lower_unpegged ? Anchor::floor : Anchor::ceiling;
    }
    const bool unpegged = part == WallPart::upper ? line.upper_unpegged : line.lower_unpegged;
    return unpegged ? Anchor::ceiling : Anchor::opening;
}

/// The line and sidedef that a half-edge takes its textures from.
struct Source {
    int line = 0;
    int sidedef = no_sidedef;
    double distance = 0; ///< From where the sidedef's texture starts to the side's left end.
};

class Converter {
public:
    Converter(const DoomMap& doom, const Layout& layout, TextureImporter& textures, Map& map,
              const Report& report)
        : doom_(doom), layout_(layout), textures_(textures), map_(map), report_(report) {}

    std::vector<LineSides> run() && {
        std::map<int, int> pieces;
        for (const int sector : layout_.sector_by_face) {
            ++pieces[sector];
        }
        for (int face = 0; face < count_of(layout_.sector_by_face); ++face) {
            const int sector = layout_.sector_by_face[slot(face)];
            if (sector != Layout::the_void) {
                add_sector(face, doom_.sectors[slot(sector)]);
                map_.sectors.back().group =
                    pieces[sector] > 1 ? std::optional(GroupId{sector}) : std::nullopt;
            }
        }
        map_.vertices.insert({vertices_.begin(), vertices_.end()});
        return std::move(line_sides_);
    }

private:
    Loop convert_loop(std::span<const HalfEdge> halves) const {
        Loop loop;
        for (const HalfEdge half : halves) {
            loop.push_back(side_ref_of(layout_, half).wall.from);
        }
        return loop;
    }

    void add_sector(int face_index, const DoomSector& from) {
        const Face& face = layout_.faces.faces[slot(face_index)];
        MapSector sector;
        sector.id = side_ref_of(layout_, face.loops[0][0]).sector;
        sector.outline = convert_loop(face.loops[0]);
        for (const std::vector<HalfEdge>& hole : std::span(face.loops).subspan(1)) {
            sector.holes.push_back(convert_loop(hole));
        }
        for (const HalfEdge half : face.loose) {
            sector.walls.push_back(side_ref_of(layout_, half).wall);
        }
        sector.floor = convert_flat(from.floor, textures_);
        sector.ceiling = convert_flat(from.ceiling, textures_);
        sector.light = std::clamp(from.light, 0, max_light);
        sector.tint = from.tint;
        if (from.fade_color != 0) {
            // Such fog takes the place of darkness, so a darker sector's is thicker.
            sector.fog = {from.fade_color,
                          32768.0 / (from.fog_density > 0 ? std::max(from.fog_density, 1.0)
                                                          : max_light + 16 - sector.light)};
        }
        // Walls that an editor adds later look like the first solid one.
        sector.material = sector.floor.material;
        bool has_wall_material = false;
        for (const HalfEdge half : face.half_edges()) {
            for (const LineUse use : edge_of(layout_.plan, half).uses) {
                LineSides& sides = line_sides_[slot(use.line)];
                (shows_front(use, half) ? sides.front : sides.back).push_back(map_.sides.size());
            }
            map_.sides.push_back(convert_side(half));
            const Wall wall = map_.sides.back().where.wall;
            vertices_[wall.from] = {segment_of(layout_.plan, half).a};
            const std::string& middle = map_.sides.back().parts[slot(WallPart::middle)].material;
            if (!has_wall_material && !middle.empty()) {
                sector.material = middle;
                has_wall_material = true;
            }
        }
        map_.sectors.push_back(std::move(sector));
    }

    /// Chooses a half-edge's sidedef: preferably one of the face's own sector, and as a last resort
    /// one borrowed from the other side.
    [[nodiscard]] Source source_of(HalfEdge half) const {
        const LineUse use =
            std::ranges::max(edge_of(layout_.plan, half).uses, {}, [&](LineUse other) {
                const int sector = doom_.sector_of(sidedef_of(doom_, other, half));
                return std::tuple(sector == layout_.sector_left_of(half),
                                  sector != Layout::the_void,
                                  sidedef_of(doom_, other, twin_of(half)) != no_sidedef);
            });
        const int own = sidedef_of(doom_, use, half);
        const Segment line = doom_.segment_of(doom_.lines[slot(use.line)]);
        const Vec2 start = shows_front(use, half) ? line.a : line.b;
        return {use.line, own != no_sidedef ? own : sidedef_of(doom_, use, twin_of(half)),
                length(segment_of(layout_.plan, half).b - start)};
    }

    MapWallTexture convert_wall_texture(const Source& source, WallPart part) {
        const DoomWallTexture& from = doom_.sides[slot(source.sidedef)].parts[slot(part)];
        const bool is_whole_wall =
            part == WallPart::middle && doom_.lines[slot(source.line)].back == no_sidedef;
        if (from.texture == no_texture || (!is_whole_wall && textures_.is_null(from.texture))) {
            return {};
        }
        const Vec2 scale = scale_of(from);
        const std::string& material = textures_.material_for(from.texture, TextureUse::wall);
        const Vec2 panning = textures_.panning_of(material);
        const Vec2 offset{source.distance + from.offset.x * panning.x * scale.x,
                          from.offset.y * panning.y * scale.y};
        return {material, clamped(offset, max_coordinate), scale,
                anchor_of(doom_.lines[slot(source.line)], part)};
    }

    void texture_solid_side(const Source& source, const DoomSector& own, MapSide& side) {
        MapWallTexture& middle = side.parts[slot(WallPart::middle)];
        if (is_horizon(doom_, doom_.lines[slot(source.line)])) {
            return;
        }
        middle = convert_wall_texture(source, WallPart::middle);
        for (const WallPart part : {WallPart::lower, WallPart::upper}) {
            middle = middle.material.empty() ? convert_wall_texture(source, part) : middle;
        }
        if (middle.material.empty()) {

            const bool shows = own.ceiling.z > own.floor.z;
            if (shows && lines_without_texture_.insert(source.line).second) {
                report_.note(0,
                             "{}: line {} is solid and has no texture; the flats beside it run on",
                             doom_.name, source.line);
            }
        }
    }

    void texture_open_side(const Source& source, const DoomSector& own, const DoomSector& other,
                           MapSide& side) {
        const bool between_skies = own.ceiling.mapping.texture == sky_flat &&
                                   own.ceiling.mapping.texture == other.ceiling.mapping.texture;
        MapWallTexture& lower = side.parts[slot(WallPart::lower)];
        if (between_skies && lower.anchor == Anchor::ceiling) {
            lower.offset.y += other.ceiling.z - own.ceiling.z; // Doom pegs it to the far sky.
            lower.offset = clamped(lower.offset, max_coordinate);
        }
        const bool lacks_lower = other.floor.z > own.floor.z && lower.material.empty();
        const bool lacks_upper = other.ceiling.z < own.ceiling.z && !between_skies &&
                                 side.parts[slot(WallPart::upper)].material.empty();
        if ((lacks_lower || lacks_upper) && lines_without_texture_.insert(source.line).second) {
            report_.note(0,
                         "{}: line {} has no {} texture; the flat beyond fills the gap, as in Doom",
                         doom_.name, source.line, lacks_lower ? "lower" : "upper");
        }
    }

    /// A middle texture shows only on its own side, and once unless it wraps.
    void hang_grate(const Source& source, MapSide& side) {
        const Linedef& line = doom_.lines[slot(source.line)];
        const Sidedef& other =
            doom_.sides[slot(source.sidedef == line.front ? line.back : line.front)];
        side.grate = convert_wall_texture(source, WallPart::middle);
        side.grate_repeats = side.grate.material.empty() || line.wraps_middle ||
                             doom_.sides[slot(source.sidedef)].wraps_middle;
        if (!side.grate.material.empty()) {
            side.grate.material = textures_.translucent(side.grate.material, line.alpha);
            side.grate_is_solid = line.has_solid_middle;
        }
        if (side.grate.material.empty() &&
            other.parts[slot(WallPart::middle)].texture != no_texture) {
            side.grate.material = no_material;
        }
    }

    MapSide convert_side(HalfEdge half) {
        const Source source = source_of(half);
        const Linedef& line = doom_.lines[slot(source.line)];
        const Sidedef& sidedef = doom_.sides[slot(source.sidedef)];
        const DoomSector& own = doom_.sectors[slot(layout_.sector_left_of(half))];
        const int behind = layout_.sector_left_of(twin_of(half));
        const bool is_solid =
            behind == Layout::the_void || line.front == no_sidedef || line.back == no_sidedef;
        const bool is_free = layout_.faces.left_of(half) == layout_.faces.left_of(twin_of(half));

        MapSide side;
        side.where = side_ref_of(layout_, half);
        side.material = no_material;
        side.light = std::clamp(sidedef.light - (sidedef.light_is_absolute ? own.light : 0),
                                -max_light, max_light);
        if (is_solid != (is_free || behind == Layout::the_void)) {
            side.solid = is_solid;
        }
        if (!is_solid || line.special != 0) { // A special may make a solid line a portal.
            for (const WallPart part : {WallPart::upper, WallPart::lower}) {
                side.parts[slot(part)] = convert_wall_texture(source, part);
            }
        }
        if (is_solid) {
            texture_solid_side(source, own, side);
        } else {
            side.blocks = line.blocks;
            side.blocks_player = line.blocks_players && !side.blocks;
            side.blocks_drones = line.blocks_monsters && !side.blocks;
            side.blocks_shots = line.blocks_shots;
            side.blocks_noise = line.blocks_noise;
            hang_grate(source, side);
            texture_open_side(source, own, doom_.sectors[slot(behind)], side);
        }
        return side;
    }

    const DoomMap& doom_;
    const Layout& layout_;
    TextureImporter& textures_;
    Map& map_;
    std::map<VertexId, MapVertex> vertices_; ///< Collected here because they arrive unsorted.
    const Report& report_;
    std::set<int> lines_without_texture_;
    std::vector<LineSides> line_sides_{doom_.lines.size()};
};

} // namespace

MapFlat convert_flat(const DoomFlat& from, std::string material) {
    MapFlat flat;
    flat.z = from.z;
    flat.material = std::move(material);
    flat.slope = clamped(from.slope, 1024);
    flat.pivot = from.slope == Vec2{} ? std::nullopt : std::optional(from.pivot);
    flat.offset = from.mapping.offset;
    flat.scale = scale_of(from.mapping);
    flat.rotation = -from.rotation;
    flat.light = std::clamp(from.light, -max_light, max_light);
    return flat;
}

MapFlat convert_flat(const DoomFlat& from, TextureImporter& textures) {
    return convert_flat(from, textures.material_for(from.mapping.texture, TextureUse::flat));
}

std::vector<LineSides> convert_geometry(const DoomMap& doom, const Layout& layout,
                                        TextureImporter& textures, Map& map, const Report& report) {
    return Converter(doom, layout, textures, map, report).run();
}

} // namespace lintel
