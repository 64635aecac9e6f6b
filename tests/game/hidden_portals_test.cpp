// Looks closely at every shipped portal. Wherever one material runs across it, neither the texture
// nor the light may change more at the portal than they do beside it.
#include "support/support.hpp"

#include "core/angle.hpp"
#include "map/validate.hpp"
#include "render/debug/names.hpp"
#include "world/locate.hpp"

namespace lintel::test {
namespace {

constexpr int picture_side = 96;
constexpr int first_right = picture_side / 2;

/// How much a picture changes between two of its columns, on average over some rows.
double change_between(const Image& picture, int left, int right, std::span<const int> rows) {
    double sum = 0;
    for (const int y : rows) {
        for (const auto channel : {red_of, green_of, blue_of}) {
            sum += std::abs(1.0 * channel(picture.at(left, y)) - channel(picture.at(right, y)));
        }
    }
    return sum / 3 / count_of(rows);
}

/// The eye is in the portal's plane and looks along it, so the portal runs down the picture's
/// middle.
class SeamView {
public:
    SeamView(FrameRenderer& renderer, const LoadedLevel& level, const Viewpoint& view)
        : renderer_(renderer), scene_(scene_of(level, view, {70})) {
        scene_.shows_things = false;
        const Recording recording = record_frame(renderer, scene_, picture_side, picture_side);
        const std::vector<float> depths = shoot(renderer, scene_, picture_side, picture_side).depth;
        for (int y = 0; y < picture_side; ++y) {
            const std::size_t right = slot(y * picture_side + first_right);
            const auto surface_at = [&](std::size_t pixel) {
                const RecordedPiece& piece = recording.pieces[slot(recording.piece_at[pixel])];
                return std::pair(material_name(scene_, piece), recording.object_at[pixel]);
            };
            const auto is_in_line = [&](std::size_t pixel) {
                const float bend =
                    1 / depths[pixel - 1] + 1 / depths[pixel + 1] - 2 / depths[pixel];
                return std::abs(bend) * depths[pixel] < 1e-3F &&
                       surface_at(pixel - 1) == surface_at(pixel + 1);
            };
            if (surface_at(right).second < 0 && is_in_line(right - 1) && is_in_line(right)) {
                rows_.push_back(y);
            }
        }
    }

    /// Whether one flat surface runs across the portal in much of the picture.
    [[nodiscard]] bool is_meant_to_hide() const { return count_of(rows_) >= picture_side / 4; }

    /// The change at the portal, less a quarter more than the greatest beside it. So the mortar of
    /// a brick that ends there does not count, but bricks that end nowhere else do.
    [[nodiscard]] double excess(RenderMode mode, int reach) const {
        Scene scene = scene_;
        scene.mode = mode;
        scene.lighting = scene.is_unlit() ? nullptr : scene.lighting;
        const Image picture = shoot(renderer_, scene, picture_side, picture_side).color;
        double beside = 0;
        for (int apart = 1; apart <= reach; ++apart) {
            for (const int x : {first_right - apart, first_right + apart}) {
                beside = std::max(beside, change_between(picture, x - 1, x, rows_));
            }
        }
        return change_between(picture, first_right - 1, first_right, rows_) - 1.25 * beside;
    }

private:
    FrameRenderer& renderer_;
    Scene scene_;
    std::vector<int> rows_;
};

/// What gives the level's portals away, and how many surfaces were looked at.
std::pair<std::string, int> look_for_seams(const LoadedLevel& level) {
    const World& world = level.world;
    FrameRenderer renderer(1);
    std::string seams;
    int surfaces = 0;
    for (int number = 0; number < count_of(world.sides()); ++number) {
        const Side& side = world.side(SideIndex{number});
        if (side.portal == PortalIndex::none || side.aperture != ApertureIndex::none) {
            continue;
        }
        const Vec2 along = normalized(side.b - side.a);
        const Vec2 middle = lerp(side.a, side.b, 0.5) + left_of(along) / 256;
        const Clearance here = clearance_at(world, side.sector, middle);
        const Clearance there = clearance_beyond(world, side, middle);
        const double z =
            (std::max(here.floor, there.floor) + std::min(here.ceiling, there.ceiling)) / 2;
        for (const auto& [name, turn] : {std::pair{"floor", Vec2{0, -90}},
                                         {"ceiling", {0, 90}},
                                         {"left wall", {0, 0}},
                                         {"right wall", {180, 0}}}) {
            const SeamView view(
                renderer, level,
                {{side.sector, with_z(middle, z)}, angle_of(along) + turn.x, turn.y});
            if (!view.is_meant_to_hide()) {
                continue;
            }
            ++surfaces;
            for (const auto& [what, excess] :
                 {std::pair{"texture", view.excess(RenderMode::albedo, first_right - 1)},
                  {"light", view.excess(RenderMode::lighting, 4)}}) {
                if (excess > 3) {
                    seams += fmt::format("sector {}, wall {}: the {} of the {}, by {:.1f}\n",
                                         number_of(world.sector(side.sector).id),
                                         to_string(world.detail(SideIndex{number}).wall), what,
                                         name, excess);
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
    sketch.map.sectors[1].light -= 16;
    CHECK(look_for_seams(level_of(sketch.map)).first.find("the light of the left wall") !=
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
