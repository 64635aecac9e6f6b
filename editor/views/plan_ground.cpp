// Draws the ground sector by sector, and finds the box in which two maps would draw differently.
#include "views/plan_ground.hpp"

#include "document/edits/connect_flats.hpp"
#include "document/edits/slabs.hpp"
#include "views/storey_marks.hpp"

#include <cstring>

namespace lintel::edit {
namespace {

constexpr double faint_layer = 0.4;

/// Walls shorter than this, in points, get no marks of their own.
constexpr double crowded_wall = 14;

/// How far outside its sector a line or a dot may reach, in points.
constexpr double widest_mark = 6;

enum class WallPen : std::uint8_t { none, solid, mirror, opening };

struct WallMark {
    Segment line;
    WallPen pen{};
    bool fires = false;

    [[nodiscard]] auto key() const {
        return std::tuple(line.a.x, line.a.y, line.b.x, line.b.y, pen, fires);
    }
    friend bool operator==(const WallMark&, const WallMark&) = default;
};

WallPen pen_for(const Plan& plan, SideIndex index, const Layers& layers) {
    if (!plan.is_opening(index)) {
        return plan.style(index).mirror ? WallPen::mirror : WallPen::solid;
    }
    // One of its two sides draws an opening.
    const TopologySide& side = plan.side(index);
    const MapSector& beyond = plan.sector(plan.side(plan.back(index)).sector);
    const bool draws = side.wall.from < side.wall.to ||
                       beyond.layer != plan.sector(side.sector).layer || !layers.shows(beyond);
    return draws && plan.is_opening(plan.back(index)) ? WallPen::opening : WallPen::none;
}

WallMark mark_of(const ShownPlan& shown, const Plan& plan, const TopologySide& side,
                 const Layers& layers) {
    const SideIndex index = plan.index_of(side);
    WallMark mark{side.segment, pen_for(plan, index, layers), !plan.style(index).fires.empty()};

    // At the edge of a sketch, a wall looks solid only because its neighbour was left out.
    if (shown.sketch && &plan != shown.whole.get() && plan.back(index) == SideIndex::none) {
        const Plan& whole = *shown.whole;
        const SideIndex same = whole.topology().find(side.wall);
        if (same != SideIndex::none && whole.back(same) != SideIndex::none &&
            !shown.sketch->excerpt->has(whole.ref(whole.back(same)).sector)) {
            mark.pen = pen_for(whole, same, layers);
        }
    }
    return mark;
}

std::vector<WallMark> marks_of(const ShownPlan& shown, ShownSector sector, const Layers& layers) {
    std::vector<WallMark> marks;
    for (const TopologySide& side : sector.plan->topology().sides_of(sector.index)) {
        marks.push_back(mark_of(shown, *sector.plan, side, layers));
    }
    return marks;
}

bool is_filled_alike(ShownSector a, ShownSector b) {
    const auto look = [](const MapSector& s) {
        return std::tie(s.floor, s.ceiling, s.light, s.origin, s.north, s.texture_scale, s.layer,
                        s.water);
    };
    const auto is_open = [](ShownSector sector, FlatSide flat) {
        return flat_portal_at(sector.plan->map(), sector.id, flat) != nullptr;
    };
    return look(a.plan->sector(a.index)) == look(b.plan->sector(b.index)) &&
           std::ranges::equal(slabs_of(a.plan->map(), a.id), slabs_of(b.plan->map(), b.id)) &&
           is_open(a, FlatSide::floor) == is_open(b, FlatSide::floor) &&
           is_open(a, FlatSide::ceiling) == is_open(b, FlatSide::ceiling);
}

/// Bounds the walls that only one of the lists has, and so all ground that has changed hands.
Box box_of_difference(std::vector<WallMark> a, std::vector<WallMark> b) {
    Box box = empty_box;
    if (a != b) {
        std::ranges::sort(a, {}, &WallMark::key);
        std::ranges::sort(b, {}, &WallMark::key);
        std::vector<WallMark> different;
        std::ranges::set_symmetric_difference(a, b, std::back_inserter(different), {},
                                              &WallMark::key, &WallMark::key);
        for (const WallMark& mark : different) {
            box = box_around(box, box_around(mark.line));
        }
    }
    return box;
}

Box box_of_change(const ShownPlan& before, const ShownPlan& after, const Layers& layers,
                  const Box& view) {
    const std::vector<ShownSector> old = sectors_shown(before, layers, view);
    const std::vector<ShownSector> now = sectors_shown(after, layers, view);
    Box box = empty_box;
    const auto add_whole = [&](ShownSector sector) {
        box = box_around(box, sector.plan->bounds(sector.index));
    };
    auto a = old.begin();
    auto b = now.begin();
    while (a != old.end() || b != now.end()) {
        if (b == now.end() || (a != old.end() && a->id < b->id)) {
            add_whole(*a++);
        } else if (a == old.end() || b->id < a->id) {
            add_whole(*b++);
        } else {
            if (a->plan != b->plan && !is_filled_alike(*a, *b)) {
                add_whole(*a);
                add_whole(*b);
            } else if (a->plan != b->plan) {
                box = box_around(box, box_of_difference(marks_of(before, *a, layers),
                                                        marks_of(after, *b, layers)));
            }
            ++a;
            ++b;
        }
    }
    return box;
}

void draw_floor(Painter& painter, const MapSector& sector, const MapSlab* slab,
                std::span<const Segment> outline, const Transform& to_sector, double opacity) {
    painter.floor(outline, sector, slab != nullptr ? slab->top : sector.floor, to_sector, opacity);
    const std::optional<WaterSettings>& water =
        slab != nullptr && slab->water ? slab->water : sector.water;
    if (water && (slab == nullptr || water->z > slab->top.z)) {
        painter.tint(outline, blend(water->color, colors::water, 0.3), 0.5 * opacity);
    }
}

void fill_sector(Painter& painter, ShownSector shown, const GroundStyle& style, double opacity) {
    const MapSector& sector = shown.plan->sector(shown.index);
    const MapSlab* const slab = shown_slab(*shown.plan, shown.index, style.layers.level);
    const std::vector<Segment> outline = outline_in_plan(*shown.plan, shown.index);
    if (style.shading == Shading::height) {
        const double z = slab != nullptr ? slab->top.z : sector.floor.z;
        painter.tint(outline,
                     height_color((z - style.heights.first) /
                                  std::max(style.heights.second - style.heights.first, 1.0)),
                     opacity);
    } else if (style.shading == Shading::light) {
        painter.tint(outline, blend(0x0a0a10, 0xb8ae90, 1.0 * sector.light / max_light), opacity);
    } else {
        draw_floor(painter, sector, slab, outline, {}, opacity);
    }
}

void draw_grid(Painter& painter, double grid) {
    constexpr double closest = 10;
    constexpr double lines_in_a_block = 8;
    double spacing = grid;
    while (spacing < painter.camera().units_in(closest)) {
        spacing *= 2;
    }
    painter.rule(spacing, 0x8fa6d0, 0.1);
    painter.rule(spacing * lines_in_a_block, 0x8fa6d0, 0.13);
    painter.rule(4 * max_coordinate, 0x8fa6d0, 0.25); // The axes.
}

void draw_wall(Painter& painter, const WallMark& mark, double opacity) {
    const double points = length(mark.line) / painter.camera().units_in(1);
    if (mark.pen == WallPen::opening) {
        painter.line(mark.line, {colors::opening, points < 2 * crowded_wall ? 1 : 1.5, opacity});
    } else if (mark.pen != WallPen::none) {
        painter.line(mark.line, {mark.pen == WallPen::mirror ? colors::mirror : colors::wall,
                                 points < crowded_wall ? 1 : 1.5, opacity});
    }
    if (mark.fires && points > 0) {
        const Vec2 inward =
            left_of(normalized(mark.line.b - mark.line.a)) * painter.camera().units_in(2.5);
        painter.line({mark.line.a + inward, mark.line.b + inward}, {colors::trigger, 2, opacity});
    }
}

void draw_ground(Painter& painter, const ShownPlan& shown, const GroundStyle& style) {
    const Box view = painter.camera().in_view();
    const Box near = box_around({view.low, view.high}, painter.camera().units_in(widest_mark));
    std::vector<ShownSector> sectors = sectors_shown(shown, style.layers, near);
    const auto is_active = [&](ShownSector sector) {
        return sector.plan->sector(sector.index).layer == style.layers.active;
    };
    const auto opacity_of = [&](ShownSector sector) { return is_active(sector) ? 1 : faint_layer; };
    const auto for_each_side_near = [&](ShownSector sector, const auto& visit) {
        for (const TopologySide& side : sector.plan->topology().sides_of(sector.index)) {
            if (meet(box_around(side.segment), near)) {
                visit(side);
            }
        }
    };
    const auto active = std::ranges::stable_partition(sectors, std::not_fn(is_active));

    painter.fill_view(colors::background);
    for (const ShownSector sector : sectors) {
        fill_sector(painter, sector, style, opacity_of(sector));
    }
    draw_grid(painter, style.grid);
    for (const ShownSector sector : sectors) {
        hatch_storeys(painter, *sector.plan, sector.index, is_active(sector));
    }
    for (const ShownSector sector : sectors) {
        for_each_side_near(sector, [&](const TopologySide& side) {
            draw_wall(painter, mark_of(shown, *sector.plan, side, style.layers),
                      opacity_of(sector));
        });
    }
    const double shortest =
        painter.camera().units_in(style.has_bold_vertices ? crowded_wall / 3 : crowded_wall * 2);
    for (const ShownSector sector : active) {
        for_each_side_near(sector, [&](const TopologySide& side) {
            if (length(side.segment) >= shortest) {
                painter.dot(side.segment.a, style.has_bold_vertices ? 5 : 3, colors::vertex);
                painter.dot(side.segment.b, style.has_bold_vertices ? 5 : 3, colors::vertex);
            }
        });
    }
}

} // namespace

std::vector<ShownSector> sectors_shown(const ShownPlan& shown, const Layers& layers,
                                       const Box& box) {
    std::vector<ShownSector> sectors;
    const auto add = [&](const Plan& plan, const Excerpt* replaced) {
        for (int i = 0; i < count_of(plan.map().sectors); ++i) {
            const SectorIndex index{i};
            if (meet(plan.bounds(index), box) && layers.shows(plan.sector(index)) &&
                (replaced == nullptr || !std::ranges::binary_search(replaced->sectors(), index))) {
                sectors.push_back({&plan, index, plan.sector(index).id});
            }
        }
    };
    add(*shown.whole, shown.sketch ? shown.sketch->excerpt.get() : nullptr);
    if (shown.sketch) {
        const std::ptrdiff_t middle = std::ssize(sectors);
        add(*shown.sketch->plan, nullptr);
        std::ranges::inplace_merge(sectors, sectors.begin() + middle, {}, &ShownSector::id);
    }
    return sectors;
}

const MapSlab* shown_slab(const Plan& plan, SectorIndex sector, ShownLevel level) {
    const bool may_have_one = level && !slabs_of(plan.map(), plan.sector(sector).id).empty();
    return may_have_one
               ? shown_storey(plan, sector, middle_of(plan.topology().sides_of(sector)), level).slab
               : nullptr;
}

Pixel height_color(double fraction) {
    constexpr std::array<Pixel, 5> ramp{0x1c2c6c, 0x1c6c78, 0x4c8434, 0xa08420, 0xa83c28};
    const double along = std::clamp(fraction, 0.0, 1.0) * (ramp.size() - 1);
    const std::size_t low = std::min(slot(along), ramp.size() - 2);
    return blend(ramp[low], ramp[low + 1], along - static_cast<double>(low));
}

void draw_floors(Painter& painter, const Plan& plan, std::span<const SectorIndex> sectors,
                 const Transform& to_sectors, double opacity) {
    for (const SectorIndex sector : sectors) {
        std::vector<Segment> outline = outline_in_plan(plan, sector);
        for (Segment& side : outline) {
            side = {to_sectors.point_back(side.a), to_sectors.point_back(side.b)};
        }
        draw_floor(painter, plan.sector(sector), nullptr, outline, to_sectors, opacity);
    }
}

void PlanGround::draw(Painter& painter, const ShownPlan& shown, const GroundStyle& style) {
    const Camera old = std::exchange(camera_, painter.camera());
    const ShownPlan before = std::exchange(shown_, shown);
    const Rect view = camera_.view;
    const auto plan_of = [](const ShownPlan& plan) {
        return plan.sketch ? plan.sketch->plan : plan.whole;
    };
    const bool is_same_map = before.whole == shown.whole && plan_of(before) == plan_of(shown);
    const bool is_same_look = style_ == style && old.zoom == camera_.zoom &&
                              old.pen == camera_.pen && image_.width == view.width &&
                              image_.height == view.height;
    const auto origin_in = [](const Camera& camera) {
        return camera.to_screen({}) - Vec2{1.0 * camera.view.x, 1.0 * camera.view.y};
    };
    const Vec2 shift = origin_in(camera_) - origin_in(old);
    const Vec2 whole_shift{std::round(shift.x), std::round(shift.y)};

    pixels_drawn_ = 0;
    if (!is_same_look || length(shift - whole_shift) > 1e-6 ||
        (!is_same_map && whole_shift != Vec2{}) || std::abs(shift.x) >= view.width ||
        std::abs(shift.y) >= view.height) {
        style_ = style;
        image_ = image_.width == view.width && image_.height == view.height
                     ? std::move(image_)
                     : Image(view.width, view.height);
        redraw({0, 0, view.width, view.height});
    } else if (is_same_map) {
        scroll(static_cast<int>(whole_shift.x), static_cast<int>(whole_shift.y));
    } else {
        const double margin = camera_.units_in(widest_mark);
        const Box in_view = camera_.in_view();
        const Box changed = box_of_change(before, shown, style.layers,
                                          box_around({in_view.low, in_view.high}, margin));
        const auto pixel_of = [&](Vec2 at, double more) {
            const Vec2 pixel = camera_.to_screen(at) + Vec2{more - view.x, more - view.y};
            return std::pair(static_cast<int>(std::clamp(pixel.x, 0.0, 1.0 * view.width)),
                             static_cast<int>(std::clamp(pixel.y, 0.0, 1.0 * view.height)));
        };
        if (changed.low.x <= changed.high.x) {
            const auto [left, top] = pixel_of({changed.low.x - margin, changed.high.y + margin}, 0);
            const auto [right, bottom] =
                pixel_of({changed.high.x + margin, changed.low.y - margin}, 1);
            redraw({left, top, right - left, bottom - top});
        }
    }
    painter.fill_view(image_);
}

void PlanGround::scroll(int right, int down) {
    if (right == 0 && down == 0) {
        return;
    }
    const int width = image_.width - std::abs(right);
    const int height = image_.height - std::abs(down);
    const Canvas canvas = image_.canvas();
    for (int i = 0; i < height; ++i) {
        const int y = down > 0 ? image_.height - 1 - i : i;
        std::memmove(canvas.row(y) + std::max(right, 0), canvas.row(y - down) + std::max(-right, 0),
                     slot(width) * sizeof(Pixel));
    }
    redraw({right > 0 ? 0 : width, 0, std::abs(right), image_.height});
    redraw({0, down > 0 ? 0 : height, image_.width, std::abs(down)});
}

void PlanGround::redraw(Rect rect) {
    if (rect.width <= 0 || rect.height <= 0) {
        return;
    }
    Camera part = camera_;
    part.view = {camera_.view.x + rect.x, camera_.view.y + rect.y, rect.width, rect.height};
    Painter painter({image_.canvas().row(rect.y) + rect.x, rect.width, rect.height, image_.width},
                    part, *style_.materials);
    draw_ground(painter, shown_, style_);
    pixels_drawn_ += slot(rect.width) * slot(rect.height);
}

} // namespace lintel::edit
