// Masked leaves, against rays that are cast at the leaves and clipped to the doorway's outline.
#include "support/support.hpp"

#include "asset/models/cut.hpp"
#include "core/angle.hpp"
#include "core/hash.hpp"

namespace lintel::test {
namespace {

constexpr int shot_width = 72;
constexpr int shot_height = 48;
constexpr double nothing = std::numeric_limits<double>::infinity();

class LeafCaster {
public:
    LeafCaster(const LevelData& level, const Object& door, Outline outline)
        : frame_(door.frame()), outline_(std::move(outline)) {
        std::vector<Affine> pose;
        const Model& model = level.model_of(door);
        model.pose({level.clip_of(door), door.clip_time.value_or(0)}, pose);
        for (const MeshPart& part : model.parts) {
            for (const MeshTriangle& triangle : part.triangles) {
                if (part.role == PartRole::masked) {
                    const std::vector<Corner> corners =
                        corners_of(part, part.vertices, triangle, pose);
                    triangles_.push_back(
                        {corners[0].position, corners[1].position, corners[2].position});
                }
            }
        }
    }

    /// To the first point that is in a leaf and in the doorway, in lengths of the ray.
    [[nodiscard]] double distance(Vec3 eye, Vec3 way) const {
        const Vec3 from = inverse(frame_).point(eye);
        const Vec3 ray = frame_.vector_back(way);
        std::vector<std::pair<double, int>> hits; // With 1 for going in, and -1 for coming out.
        for (const auto& [a, b, c] : triangles_) {
            const Vec3 normal = cross(b - a, c - a);
            const double t = dot(a - from, normal) / dot(ray, normal);
            const Vec3 p = from + ray * t;
            if (t > 0 && dot(cross(b - a, p - a), normal) >= 0 &&
                dot(cross(c - b, p - b), normal) >= 0 && dot(cross(a - c, p - c), normal) >= 0) {
                hits.emplace_back(t, dot(ray, normal) < 0 ? 1 : -1);
            }
        }
        const Vec2 start{from.x, from.z};
        const Vec2 along{ray.x, ray.z};
        double nearest = nothing;
        for (const auto& [t, way_in] : hits) {
            nearest = way_in > 0 && is_inside(start + along * t) ? std::min(nearest, t) : nearest;
        }
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            const Vec2 edge = outline_[(i + 1) % outline_.size()] - outline_[i];
            const double t = cross(outline_[i] - start, edge) / cross(along, edge);
            const double share = cross(outline_[i] - start, along) / cross(along, edge);
            int solids = 0;
            for (const auto& hit : hits) {
                solids -= hit.first > t ? hit.second : 0;
            }
            nearest =
                t > 0 && share >= 0 && share <= 1 && solids > 0 ? std::min(nearest, t) : nearest;
        }
        return nearest;
    }

private:
    [[nodiscard]] bool is_inside(Vec2 p) const {
        int winding = 0;
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            winding += winding_contribution({outline_[i], outline_[(i + 1) % outline_.size()]}, p);
        }
        return winding != 0;
    }

    Transform frame_;
    Outline outline_;
    std::vector<std::array<Vec3, 3>> triangles_;
};

struct Judgement {
    int leaf_pixels = 0;
    int wrong = 0;
};

/// Every door of the level has that outline, no trim, and is part open.
Judgement judge(LoadedLevel& level, const Outline& outline, const Viewpoint& view, double fov) {
    World& world = level.world;
    std::vector<LeafCaster> casters;
    std::vector<double> openings;
    const Scene scene = scene_of(level, view, {fov});
    const Shot drawn = shoot(scene, shot_width, shot_height);
    for (int i = 0; i < count_of(world.doors()); ++i) {
        casters.emplace_back(world.level(),
                             world.object(world.door_definition(DoorIndex{i}).object), outline);
        openings.push_back(world.door(DoorIndex{i}).open);
        world.set_open(DoorIndex{i}, 1);
    }
    const Shot bare = shoot(scene, shot_width, shot_height);
    for (int i = 0; i < count_of(openings); ++i) {
        world.set_open(DoorIndex{i}, openings[slot(i)]);
    }

    const double focal = lens_for(scene, shot_width, shot_height).focal_x;
    const Vec3 eye = eye_to_sector(scene_of(level, view)).offset;
    Judgement result;
    for (int pixel = 0; pixel < shot_width * shot_height; ++pixel) {
        const int y = pixel / shot_width;
        const int x = pixel % shot_width;
        const auto expected = [&](Vec2 nudge) {
            const Vec2 tilted = rotated({1, (shot_height / 2.0 - y - 0.5 + nudge.y) / focal},
                                        direction_of(view.pitch));
            const Vec3 ray =
                with_z(rotated({tilted.x, (shot_width / 2.0 - x - 0.5 + nudge.x) / focal},
                               direction_of(view.yaw)),
                       tilted.y);
            double depth = bare.depth_at(x, y);
            for (const LeafCaster& caster : casters) {
                depth = std::min(depth, caster.distance(eye, ray));
            }
            return depth;
        };
        const auto agrees = [&](Vec2 nudge) {
            return std::abs(drawn.depth[slot(pixel)] / expected(nudge) - 1) < 2e-3;
        };
        result.leaf_pixels += drawn.depth[slot(pixel)] < bare.depth[slot(pixel)] ? 1 : 0;

        // A pixel's centre may be on an edge, to within rounding.
        const std::array<Vec2, 5> nudges{
            {{}, {0.02, 0.01}, {-0.02, -0.01}, {0.01, -0.02}, {-0.01, 0.02}}};
        result.wrong += std::ranges::any_of(nudges, agrees) ? 0 : 1;
    }
    return result;
}

/// Rooms in a row to the north, with a door in each wall between two.
LoadedLevel door_rooms(MapDoor door, int doors) {
    Sketch sketch;
    for (int i = 0; i <= doors; ++i) {
        sketch.room({-400, 400.0 * i - 400}, {400, 400.0 * i}, 0, 400);
    }
    door.trim = no_material;
    for (int i = 0; i < doors; ++i) {
        door.where = sketch.side(i + 1, {400, 400.0 * i}, {-400, 400.0 * i});
        sketch.map.doors.push_back(door);
    }
    return level_of(sketch.map);
}

std::vector<Outline> door_outlines() {
    return {outline_named("rectangle", {96, 104}),
            outline_named("arch", {96, 120}),
            outline_named("round", {112, 112}),
            {{-20, 0},
             {20, 0},
             {20, 50},
             {56, 50},
             {56, 110},
             {0, 80},
             {-56, 110},
             {-56, 50},
             {-20, 50}}};
}

TEST_CASE("no leaf shows outside its doorway, and none inside is lost") {
    Random random(5);
    int leaf_pixels = 0;
    for (const DoorStyle style : {DoorStyle::split, DoorStyle::slide, DoorStyle::portcullis,
                                  DoorStyle::iris, DoorStyle::mesh}) {
        for (const Outline& outline : door_outlines()) {
            LoadedLevel level =
                door_rooms({.style = style, .mesh = "crate", .outline = outline, .handle = 14}, 1);
            for (int trial = 0; trial < effort(8); ++trial) {
                constexpr std::array angles{0.0, 45.0, 80.0, 89.0, -89.0, -70.0};
                const double yaw =
                    90 + angles[slot(random.below(count_of(angles)))] + (trial % 2 == 0 ? 0 : 180);
                const Vec2 at = direction_of(yaw) * -random.between(100, 250);
                const double z = trial % 4 == 3 ? 280 : 41;
                level.world.set_open(DoorIndex{0}, trial == 0 ? 1e-3 : random.between(0, 1));
                CAPTURE(fmt::format("style {}, {} corners, trial {}", number_of(style),
                                    outline.size(), trial));
                const Judgement result = judge(level, outline,
                                               {{SectorIndex{at.y > 0 ? 1 : 0}, with_z(at, z)},
                                                yaw,
                                                angle_of({length(at), 45 - z})},
                                               55);
                CHECK(result.wrong == 0);
                leaf_pixels += result.leaf_pixels;
            }
        }
    }
    CHECK(leaf_pixels > 1000 * effort(8));
}

TEST_CASE("a long handle seen edge-on shows whole in the doorway, and not at all once past it") {
    const Outline outline = door_outlines()[0];
    LoadedLevel level = door_rooms(
        {.style = DoorStyle::slide, .outline = outline, .handle = 40, .display = false}, 1);
    const Viewpoint along_the_wall{{SectorIndex{0}, {200, -30, 41}}, 180};
    level.world.set_open(DoorIndex{0}, 0.7);
    const Judgement inside = judge(level, outline, along_the_wall, 40);
    level.world.set_open(DoorIndex{0}, 0.9);
    const Judgement past = judge(level, outline, along_the_wall, 40);
    CHECK(inside.wrong + past.wrong == 0);
    CHECK(inside.leaf_pixels > past.leaf_pixels + 20);
}

TEST_CASE("one door seen through another keeps its own mask") {
    const Outline outline = door_outlines()[1];
    LoadedLevel level = door_rooms({.outline = outline, .open = 0.6}, 2);
    level.world.set_open(DoorIndex{1}, 0.3);
    const Viewpoint view{{SectorIndex{0}, {6, -200, 50}}, 91};
    CHECK(judge(level, outline, view, 30).wrong == 0);
    CHECK(shoot(scene_of(level, view), 320, 200).statistics.objects.masks == 2);
}

TEST_CASE("a shut door of glass hides nothing") {
    const auto visits = [](const std::string& material) {
        const LoadedLevel level = door_rooms({.material = material}, 1);
        return shoot(scene_of(level, {{SectorIndex{0}, {0, -150, 41}}, 90}), 64, 40)
            .statistics.sweep.visits;
    };
    CHECK(visits("glass") > visits("wood"));
}

TEST_CASE(
    "a gate under the sky has a wall of finite height, and each face has its own side's light") {
    Sketch sketch;
    sketch.room({-400, -400}, {400, 0}).ceiling.material = sky_material;
    sketch.room({-400, 0}, {400, 400}, 0, 300).ceiling.material = sky_material;
    sketch.map.sectors[0].light = 32;
    sketch.map.doors = {
        {.where = sketch.side(1, {400, 0}, {-400, 0}), .style = DoorStyle::slide, .width = 96}};
    const LoadedLevel level = level_of(sketch.map);
    const Shot dark = shoot(scene_of(level, {{SectorIndex{0}, {0, -200, 41}}, 90}), 100, 100);
    const Shot bright = shoot(scene_of(level, {{SectorIndex{1}, {0, 200, 41}}, 270}), 100, 100);
    for (const Shot* const shot : {&dark, &bright}) {
        CHECK(shot->depth_at(10, 30) == doctest::Approx(200));
        CHECK(std::isinf(shot->depth_at(10, 26)));
    }
    CHECK(green_of(bright.color.at(50, 55)) > 2 * green_of(dark.color.at(50, 55)));
}

TEST_CASE("300 doors in view") {
    constexpr int doors = 300;
    const Outline outline = outline_named("rectangle", {12, 400});
    Sketch sketch;
    std::vector<Vec2> hall{{3000, -3000}};
    for (int i = doors; i >= 0; --i) {
        hall.push_back({20.0 * i - 3000, 0});
    }
    hall.push_back({-3000, -3000});
    sketch.polygon(hall, 0, 500);
    for (int i = 0; i < doors; ++i) {
        sketch.room({20.0 * i - 3000, 0}, {20.0 * i - 2980, 64}, 0, 500);
        sketch.map.doors.push_back(
            {.where = sketch.side(1, {20.0 * i - 2980, 0}, {20.0 * i - 3000, 0}),
             .style = DoorStyle::slide,
             .outline = outline,
             .trim = "none",
             .handle = 0,
             .display = false,
             .open = 0.1 + 0.002 * i});
    }
    LoadedLevel level = level_of(sketch.map);
    const Viewpoint view{{SectorIndex{0}, {3, -2900, 200}}, 90};
    CHECK(shoot(scene_of(level, view, {100}), 1920, 200).statistics.objects.masks == doors);
    const Judgement result = judge(level, outline, view, 100);
    CHECK(result.wrong == 0);
    CHECK(result.leaf_pixels > 80);
}

TEST_CASE(
    "a door at rest has no mask, looks as it does when barely ajar, and hides what it should") {
    for (const Outline& outline : door_outlines()) {
        LoadedLevel level = door_rooms({.outline = outline}, 1);
        const Scene scene = scene_of(level, {{SectorIndex{0}, {0, -150, 41}}, 90});
        const Shot shut = shoot(scene, 320, 200);
        level.world.set_open(DoorIndex{0}, 1e-6);
        const Shot ajar = shoot(scene, 320, 200);
        level.world.set_open(DoorIndex{0}, 1);
        CHECK(shut.statistics.objects.masks + shoot(scene, 320, 200).statistics.objects.masks == 0);
        CHECK(ajar.statistics.objects.masks > 0);
        CHECK(difference(shut, ajar) < 0.02);
        CHECK(shut.statistics.sweep.visits < ajar.statistics.sweep.visits);
    }
}

} // namespace
} // namespace lintel::test
