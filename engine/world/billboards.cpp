// Builds billboards for sprites and grates. A grate fills the opening between its two sectors, and
// follows them if they move.
#include "world/billboards.hpp"

#include "asset/noise.hpp"
#include "common/limits.hpp"
#include "core/angle.hpp"
#include "world/locate.hpp"

namespace lintel {

namespace {

/// In a mirrored floor, the top of the picture is at the bottom.
Billboard upended_if(bool is_upended, Billboard billboard) {
    if (is_upended) {
        std::swap(billboard.heights.low, billboard.heights.high);
        std::swap(billboard.texture.low.y, billboard.texture.high.y);
    }
    return billboard;
}

/// It hangs as it would without slabs, which do not move the picture.
double top_of_grate(const World& world, const Side& side, const Grate& grate) {
    Range whole{max_coordinate, -max_coordinate};
    const Transform& through = world.portal_of(side).transform;
    for (const Vec2 end : {side.a, side.b}) {
        const auto outer = [&](SectorIndex sector, FlatSide which, const Transform& transform) {
            return plane_back(transform, world.outer_flat(sector, which).height).at(end);
        };
        whole = {
            std::min(whole.low, std::max(outer(side.sector, FlatSide::floor, {}),
                                         outer(world.beyond(side), FlatSide::floor, through))),
            std::max(whole.high, std::min(outer(side.sector, FlatSide::ceiling, {}),
                                          outer(world.beyond(side), FlatSide::ceiling, through)))};
    }
    const double height = 1 / std::abs(grate.repeats_per_unit.y);
    return (grate.anchor == Anchor::floor ? whole.low + height : whole.high) + grate.offset.y;
}

} // namespace

MaterialIndex picture_of(const Sprite& sprite, const Transform& to_eye, double seconds) {
    const std::vector<MaterialIndex>& views =
        sprite.frames[frame_at(seconds, sprite.rate, sprite.frames.size())];
    const double turns = views.size() > 1 ? wrap_degrees(angle_of(to_eye.point_back({}))) / 360 : 0;
    return views[slot(std::lround(turns * count_of(views) + 1e-6)) % views.size()];
}

Billboard billboard_of_sprite(Vec2 size, double drop, const Transform& to_eye) {
    constexpr double inset = 1.0 / 4096; // So that rounding cannot wrap round to the far edge.
    const Vec2 seen = size * to_eye.scale;
    const Vec2 to_left{0, to_eye.flips_y ? -seen.x / 2 : seen.x / 2};
    return upended_if(to_eye.flips_z, {{to_eye.offset.xy() + to_left, to_eye.offset.xy() - to_left},
                                       {to_eye.height(-drop), to_eye.height(size.y - drop)},
                                       {{inset, inset}, {1 - inset, 1 - inset}}});
}

std::optional<Billboard> part_under_floor(const Billboard& sprite, double floor) {
    constexpr double clearance = 0.998;
    constexpr double nearest = 0.5;
    if (floor >= 0 || sprite.heights.low >= floor || sprite.heights.high <= floor) {
        return std::nullopt;
    }
    const double scale = std::max(floor / sprite.heights.low * clearance, nearest);
    const double top = std::min(floor + sprite.heights.size() / 128, sprite.heights.high);
    Billboard part{{sprite.base.a * scale, sprite.base.b * scale},
                   {sprite.heights.low * scale, top * scale},
                   sprite.texture};
    part.texture.low.y += (sprite.texture.high.y - sprite.texture.low.y) *
                          (sprite.heights.high - top) / sprite.heights.size();
    return part;
}

Range heights_of_grate(const World& world, SideIndex index) {
    const Side& side = world.side(index);
    const SideIndex owner = side.has_grate ? index : side.leads_to;
    const Grate& grate = world.detail(owner).grate;
    if (!world.side(owner).has_grate || grate.repeats) {
        return all_heights;
    }
    const double top = top_of_grate(world, world.side(owner), grate);
    const Transform back = owner == index ? Transform{} : inverse(world.portal_of(side).transform);
    return {back.height(top - 1 / std::abs(grate.repeats_per_unit.y)), back.height(top)};
}

Billboard billboard_of_grate(const World& world, SideIndex index, const Transform& to_eye,
                             double spare) {
    const Side& side = world.side(index);
    const Grate& grate = world.detail(index).grate;

    // Slopes may hide some of it. Level steps could not, as they lie in its plane.
    Range opening{max_coordinate, -max_coordinate};
    const Transform& through = world.portal_of(side).transform;
    for (const Vec2 end : {side.a, side.b}) {
        const auto as_drawn = [&](Clearance room, SectorIndex sector, const Transform& transform) {
            for (const FlatSide which : both_flats) {
                if (const SectorIndex model = world.sector(sector).drawn_at(which);
                    model != SectorIndex::none) {
                    (which == FlatSide::floor ? room.floor : room.ceiling) =
                        plane_back(transform, world.outer_flat(model, which).height).at(end);
                }
            }
            return room;
        };
        const Clearance here = as_drawn(clearance_at(world, side.sector, end), side.sector, {});
        const Clearance there =
            as_drawn(clearance_beyond(world, side, end), world.beyond(side), through);
        opening = {std::min(opening.low, std::max(here.floor, there.floor)),
                   std::max(opening.high, std::min(here.ceiling, there.ceiling))};
    }
    const Vec2 rate = grate.repeats_per_unit;
    const double height = 1 / std::abs(rate.y);
    const double top = top_of_grate(world, side, grate);
    const double inset = height / 4096;
    const Range shown = grate.repeats ? opening
                                      : Range{std::max(opening.low, top - height + inset),
                                              std::min(opening.high, top - inset)};
    const Vec2 scrolled =
        world.detail(index).scroll * world.clock(world.detail(index).clock).seconds;
    const Vec2 corner{fraction_of((grate.offset.x + scrolled.x) * rate.x),
                      fraction_of((top + scrolled.y - shown.high) * rate.y)};
    const double width = length(side) * rate.x;
    return upended_if(
        to_eye.flips_z,
        {{to_eye.point(lerp(side.b, side.a, -spare)),
          to_eye.point(lerp(side.b, side.a, 1 + spare))},
         {to_eye.point(Vec3{0, 0, shown.low}).z, to_eye.point(Vec3{0, 0, shown.high}).z},
         {corner - Vec2{width * spare, 0},
          corner + Vec2{width * (1 + spare), shown.size() * rate.y}}});
}

} // namespace lintel
