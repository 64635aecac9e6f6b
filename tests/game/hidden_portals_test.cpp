// Looks closely at every shipped wall portal. Wherever one surface runs across it, its texture must
// run on. So must its light, unless the two sectors are given different light.
#include "support/support.hpp"

#include "core/angle.hpp"
#include "map/validate.hpp"

namespace lintel::test {
namespace {

constexpr int picture_side = 96;
constexpr int first_right = picture_side / 2;

double brightness(Pixel color) {
    return (red_of(color) + green_of(color) + blue_of(color)) / 3.0;
}

/// The eye is in the portal's plane and looks along it, so the portal runs down the picture's
/// middle.
class SeamPicture final : public FrameObserver {
public:
    SeamPicture(FrameRenderer& renderer, Scene scene) : texels_(scene.materials.texels()) {
        scene.shows_things = false;
        scene.mode = RenderMode::lighting;
        renderer.draw(scene, {light_.canvas()});
        scene.mode = RenderMode::albedo;
        scene.lighting = nullptr;
        Image unused(picture_side, picture_side);
        renderer.draw(scene, {unused.canvas()}, this);
    }

    /// Whether one flat surface runs across the portal in much of the picture.
    [[nodiscard]] bool is_meant_to_hide() const { return count_of(rows_) >= picture_side / 4; }

    /// How much more the light changes at the portal than anywhere just beside it.
    [[nodiscard]] double step_in_light() const {
        const auto change_at = [&](int x) {
            double sum = 0;
            for (const SeamRow& row : rows_) {
                sum +=
                    std::abs(brightness(light_.at(x, row.y)) - brightness(light_.at(x - 1, row.y)));
            }
            return sum / count_of(rows_);
        };
        double beside = 0;
        for (int apart = 1; apart <= 4; ++apart) {
            beside =
                std::max({beside, change_at(first_right - apart), change_at(first_right + apart)});
        }
        return change_at(first_right) - 1.25 * beside;
    }

    /// How far the lines in the right half's texture are from those that the left half's would have
    /// there. Tiles that differ only in their shades count for little.
    [[nodiscard]] double break_in_texture() const {
        double sum = 0;
        for (const SeamRow& row : rows_) {
            for (int x = first_right; x < picture_side; ++x) {
                const auto line_in = [&](const Surface& surface) {
                    return texel_at(surface, x, row.y) - (texel_at(surface, x - 2, row.y - 2) +
                                                          texel_at(surface, x + 2, row.y + 2)) /
                                                             2;
                };
                sum += std::abs(line_in(row.left) - line_in(row.right));
            }
        }
        return sum / count_of(rows_) / first_right;
    }

    void entered(const Fan& /*fan*/, const Beam& /*beam*/, const Window& /*window*/) override {}
    void found(const Fan& /*fan*/, const Piece& /*piece*/, const Surface& /*surface*/) override {}
    [[nodiscard]] bool watches_rows() const override { return true; }

    void shaded(int y, std::span<const RowSpan> spans) override {
        const auto surface_at = [&](int x) -> const Surface& {
            return *std::prev(std::ranges::upper_bound(spans, x, {}, &RowSpan::x))->surface;
        };
        const Surface& left = surface_at(first_right - 3);
        const Surface& right = surface_at(first_right + 2);
        const auto is_in_one_plane = [&](int x) {
            return std::abs(value_at(left.w, x, y) / value_at(right.w, x, y) - 1) < 0.02;
        };
        if (left.kind == SurfaceKind::plane && right.kind == SurfaceKind::plane &&
            left.mipmaps == right.mipmaps && left.portal_path != right.portal_path &&
            is_in_one_plane(first_right) && is_in_one_plane(picture_side)) {
            rows_.push_back({y, left, right});
        }
    }

private:
    struct SeamRow {
        int y = 0;
        Surface left;
        Surface right;
    };

    static double value_at(const Gradient& gradient, int x, int y) {
        constexpr double centre = (picture_side - 1) / 2.0;
        return gradient.centre + gradient.per_x * (x - centre) + gradient.per_y * (y - centre);
    }

    [[nodiscard]] double texel_at(const Surface& surface, int x, int y) const {
        const Mipmap& map = *surface.mipmaps;
        const auto index = [&](const Gradient& over_depth, int size) {
            const double repeats =
                value_at(over_depth, x, y) / value_at(surface.w, x, y) / texture_repeat;
            return slot(std::min(static_cast<int>(fraction_of(repeats) * size), size - 1));
        };
        return brightness(texels_[map.first + index(surface.v, map.height) * map.width +
                                  index(surface.u, map.width)]);
    }

    std::span<const Pixel> texels_;
    Image light_{picture_side, picture_side};
    std::vector<SeamRow> rows_;
};

/// Whether some sector is entered again, turned, within three portals of this one. No texture that
/// is not symmetric can run on all the way round such a corner, so there only its pattern must.
bool turns_round_a_corner(const World& world, const Side& first) {
    std::vector<std::pair<SectorIndex, Transform>> reached{
        {world.beyond(first), world.portal_of(first).transform}};
    for (int portals = 1; portals < 3; ++portals) {
        for (const auto& [sector, so_far] : std::vector(reached)) {
            for (const Side& side : world.sides_of(sector)) {
                if (side.portal != PortalIndex::none) {
                    reached.emplace_back(world.beyond(side),
                                         then(so_far, world.portal_of(side).transform));
                }
            }
        }
    }
    return std::ranges::any_of(reached, [&](const auto& each) {
        return each.first == first.sector && each.second.x_axis.x < 0.5;
    });
}

/// What gives the level's portals away, and how many surfaces were looked at.
std::pair<std::string, int> look_for_seams(const LoadedLevel& level) {
    const World& world = level.world;
    FrameRenderer renderer(1);
    std::string seams;
    int surfaces = 0;
    for (const Side& side : world.sides()) {
        if (side.portal == PortalIndex::none || side.aperture != ApertureIndex::none ||
            world.side(side.leads_to).aperture != ApertureIndex::none ||
            world.portal_of(side).transform.flips_y) {
            continue;
        }
        const Vec2 along = normalized(side.b - side.a);
        const Vec2 middle = lerp(side.a, side.b, 0.5) + left_of(along) / 256;
        const Clearance here = clearance_at(world, side.sector, middle);
        const Clearance there = clearance_beyond(world, side, middle);
        const Place eye{side.sector, with_z(middle, (std::max(here.floor, there.floor) +
                                                     std::min(here.ceiling, there.ceiling)) /
                                                        2)};
        const double limit = turns_round_a_corner(world, side) ? 20 : 3;
        const bool has_one_light =
            world.sector(side.sector).light == world.sector(world.beyond(side)).light;
        for (const auto& [name, turn] : {std::pair{"floor", Vec2{0, -90}},
                                         {"ceiling", {0, 90}},
                                         {"left wall", {0, 0}},
                                         {"right wall", {180, 0}}}) {
            const SeamPicture picture(
                renderer, scene_of(level, {eye, angle_of(along) + turn.x, turn.y}, {70}));
            if (!picture.is_meant_to_hide()) {
                continue;
            }
            ++surfaces;
            for (const auto& [what, levels, most] :
                 {std::tuple{"texture", picture.break_in_texture(), limit},
                  {"light", has_one_light ? picture.step_in_light() : 0, 3}}) {
                if (levels > most) {
                    seams += fmt::format("sector {}, wall {}: the {} of the {}, by {:.1f}\n",
                                         number_of(world.sector(side.sector).id),
                                         to_string(world.detail(world.index_of(side)).wall), what,
                                         name, levels);
                }
            }
        }
    }
    return {seams, surfaces};
}

} // namespace

TEST_CASE("a portal is seen by planks that turn, and by a step in the light") {
    Sketch sketch;
    sketch.room({0, 0}, {128, 128}).floor.material = "wood";
    sketch.room({256, 0}, {384, 128}).floor.material = "wood";
    sketch.portal(sketch.side(1, {128, 0}, {128, 128}), sketch.side(2, {256, 128}, {256, 0}));
    CHECK(look_for_seams(level_of(sketch.map)) == std::pair(std::string(), 8));
    sketch.map.sectors[1].north = 90;
    CHECK(look_for_seams(level_of(sketch.map)).first.find("the texture of the floor") !=
          std::string::npos);
    sketch.map.sectors[1].ceiling.light = -16;
    CHECK(look_for_seams(level_of(sketch.map)).first.find("the light of the ceiling") !=
          std::string::npos);
}

TEST_CASE("no shipped portal shows in a surface that runs across it") {
    int surfaces = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / "maps")) {
        if (entry.path().extension() == ".sectors") {
            const std::string name =
                entry.path().lexically_relative(source_dir() / "maps").replace_extension().string();
            const auto [seams, count] = look_for_seams(shipped_level(name));
            CHECK_MESSAGE(seams.empty(), name, ":\n", seams);
            surfaces += count;
        }
    }
    CHECK(surfaces > 150);
}

} // namespace lintel::test
