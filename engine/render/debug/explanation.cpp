// Names a recording's spans and overlays, and finds the reach of lights, shadows and decals.
#include "render/debug/explanation.hpp"

#include "core/text.hpp"
#include "render/debug/names.hpp"

#include <map>
#include <set>

namespace lintel {
namespace {

/// 0 if the colours differ by no more than rounding. Otherwise from 1 to 3, by the share of the
/// brighter one that the difference is.
int strength_of_change(Pixel a, Pixel b) {
    int change = 0;
    int brightest = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const auto from = static_cast<int>(a >> shift & 0xffU);
        const auto to = static_cast<int>(b >> shift & 0xffU);
        change = std::max(change, std::abs(from - to));
        brightest = std::max({brightest, from, to});
    }
    if (change < 2) {
        return 0;
    }
    return 1 + (10 * change >= brightest ? 1 : 0) + (3 * change >= brightest ? 1 : 0);
}

std::string through(int portals) {
    return portals == 0 ? ""
                        : fmt::format(", through {} portal{}", portals, portals == 1 ? "" : "s");
}

class Explainer {
public:
    Explainer(FrameRenderer& renderer, const Scene& scene, const Recording& recording)
        : renderer_(renderer), scene_(scene), recording_(recording),
          out_{{}, PixelLists(recording.picture.pixels.size())}, other_(recording.picture) {}

    Explanation explain() && {
        add_surfaces();
        add_decals();
        add_lights();
        add_blends();
        return std::move(out_);
    }

private:
    int line(const std::string& kind, const std::string& text) {
        const auto [found, is_new] = numbers_.try_emplace({kind, text}, count_of(out_.lines));
        if (is_new) {
            out_.lines.push_back(found->first);
        }
        return found->second;
    }

    [[nodiscard]] std::string describe(const RecordedPiece& piece) const {
        const RecordedVisit& visit = recording_.visits[slot(piece.visit)];
        const bool is_wall = piece.part == Part::upper || piece.part == Part::lower;
        const std::string_view material = material_name(scene_, piece);
        return fmt::format("{}{} of {}{}{}{}", name_of(piece.part), is_wall ? " wall" : "",
                           sector_label(scene_.world, visit.sector), material.empty() ? "" : ", ",
                           printable(material),
                           through(recording_.views[slot(visit.view)].portals));
    }

    [[nodiscard]] std::string describe(const RecordedOverlay& overlay) const {
        if (overlay.kind != Overlay::Kind::object) {
            return overlay.kind == Overlay::Kind::water ? "water" : "particles, or a lamp's halo";
        }
        const std::string material = material_name(scene_, overlay);
        return fmt::format("{}{}{}{}", object_label(scene_, overlay.of.object, overlay.of.grate),
                           material.empty() ? "" : ", ", material, through(overlay.portals));
    }

    /// Nothing if no mask decides where it shows.
    std::optional<int> mask_line(const RecordedOverlay& overlay) {
        if (overlay.part == nullptr || overlay.part->role == PartRole::plain) {
            return std::nullopt;
        }
        const std::string door = object_label(scene_, overlay.of.object, overlay.of.grate);
        if (overlay.kind == Overlay::Kind::masked_out) {
            return line(
                "mask",
                fmt::format("the leaf of {} is in front, but outside its mask, so it is not drawn",
                            door));
        }
        return line(
            "mask",
            overlay.part->role == PartRole::masked
                ? fmt::format("the leaf of {} is inside its mask here, so it is drawn", door)
                : fmt::format("the mask of {} cuts its leaf here, and caps the cut", door));
    }

    void add_surfaces() {
        std::vector<std::array<int, 2>> spans;
        spans.reserve(recording_.pieces.size());
        for (const RecordedPiece& piece : recording_.pieces) {
            spans.push_back({line("span", describe(piece)), line("behind", describe(piece))});
        }
        std::vector<int> objects;
        std::vector<std::optional<int>> masks;
        for (const RecordedOverlay& overlay : recording_.overlays) {
            objects.push_back(line("object", describe(overlay)));
            masks.push_back(mask_line(overlay));
        }
        const int open_mask = line("mask", "a door's mask lies here, but its leaf does not");
        for (std::size_t pixel = 0; pixel < other_.pixels.size(); ++pixel) {
            const int object = recording_.object_at[pixel];
            std::optional<int> mask;
            for (const int overlay : recording_.other_overlays.of(pixel)) {
                mask = masks[slot(overlay)] ? masks[slot(overlay)] : mask;
            }
            if (object >= 0) {
                out_.lines_at.append(pixel, objects[slot(object)]);
                mask = masks[slot(object)] ? masks[slot(object)] : mask;
            }
            out_.lines_at.append(pixel,
                                 spans[slot(recording_.piece_at[pixel])][object < 0 ? 0 : 1]);
            if (mask || (recording_.stencil[pixel] & mask_bit) != 0) {
                out_.lines_at.append(pixel, mask.value_or(open_mask));
            }
        }
    }

    void add_blends() {
        std::vector<std::optional<int>> blends;
        blends.reserve(recording_.overlays.size());
        for (const RecordedOverlay& overlay : recording_.overlays) {
            blends.push_back(overlay.is_opaque ? std::nullopt
                                               : std::optional(line("blend", describe(overlay))));
        }
        for (std::size_t pixel = 0; pixel < other_.pixels.size(); ++pixel) {
            std::set<int> listed;
            for (const int overlay : recording_.other_overlays.of(pixel)) {
                if (const std::optional<int> blend = blends[slot(overlay)];
                    blend && listed.insert(*blend).second) {
                    out_.lines_at.append(pixel, *blend);
                }
            }
        }
    }

    /// Adds a line to each pixel that is different in the other scene.
    void add_cause(const std::string& kind, const std::string& text, const Scene& without) {
        const std::array lines{line(kind, text + ": slight"), line(kind, text + ": moderate"),
                               line(kind, text + ": strong")};
        renderer_.draw(without, {other_.canvas()});
        for (std::size_t pixel = 0; pixel < other_.pixels.size(); ++pixel) {
            const Pixel shown = recording_.picture.pixels[pixel];
            const int strength =
                shown == other_.pixels[pixel] ? 0 : strength_of_change(shown, other_.pixels[pixel]);
            if (strength > 0) {
                out_.lines_at.append(pixel, lines[slot(strength - 1)]);
            }
        }
    }

    void add_decals() {
        std::set<MaterialIndex> materials;
        for (const RecordedPiece& piece : recording_.pieces) {
            const SectorIndex sector = recording_.visits[slot(piece.visit)].sector;
            for (const SurfaceId surface :
                 {flat_id(sector, false), flat_id(sector, true),
                  wall_id(piece.side, WallPart::upper), wall_id(piece.side, WallPart::middle),
                  wall_id(piece.side, WallPart::lower)}) {
                for (const DecalPiece& decal : scene_.world.decals().on(surface)) {
                    materials.insert(decal.material);
                }
            }
        }
        for (const MaterialIndex material : materials) {
            Scene without = scene_;
            without.omitted_decals = material;
            add_cause("decal", material_name(scene_, material), without);
        }
    }

    void add_lights() {
        Scene without = scene_;
        without.extra_light = -2 * max_light;
        add_cause("light", "the sector's own light", without);
        if (scene_.lighting == nullptr) {
            return;
        }
        const std::set<ShadowName> shadows = renderer_.shadows_in_use();
        std::set<LightIndex> lights;
        for (const RecordedVisit& visit : recording_.visits) {
            for (const LightPath& path : scene_.lighting->paths_in(visit.sector)) {
                lights.insert(path.light);
            }
        }
        for (const LightIndex light : lights) {
            add_light(light_label(scene_, light), scene_.lighting->without(light));
        }
        if (scene_.lighting->lightmap()) {
            add_light("bounced light", scene_.lighting->without_bounce());
        }
        for (const ShadowName& shadow : shadows) {
            Scene unshadowed = scene_;
            unshadowed.omitted_shadow = shadow;
            add_cause("shadow",
                      fmt::format("of {}, from light {}",
                                  object_label(scene_, shadow.object, shadow.side),
                                  number_of(shadow.light) + 1),
                      unshadowed);
        }
    }

    void add_light(const std::string& text, const Lighting& rest) {
        Scene without = scene_;
        without.lighting = &rest;
        add_cause("light", text, without);
    }

    FrameRenderer& renderer_;
    const Scene& scene_;
    const Recording& recording_;
    Explanation out_;
    Image other_;
    std::map<Explanation::Line, int> numbers_;
};

} // namespace

Explanation explain_pixels(FrameRenderer& renderer, const Scene& scene,
                           const Recording& recording) {
    return Explainer(renderer, scene, recording).explain();
}

} // namespace lintel
