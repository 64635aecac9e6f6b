// Collects the edges of visible walls and meshes for the wireframe view.
//
// A wall's edges show within its own column spans, and a mesh's within its cells, so portals need
// nothing more. An opening with no step has no edge.
#include "render/debug/wireframe.hpp"

#include "asset/shaders/displace.hpp"
#include "world/billboards.hpp"
#include "world/locate.hpp"
#include "world/tiers.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr Pixel world_line = 0xa8c8f0;
constexpr Pixel mesh_line = 0xffd890;

/// Whether the pixel is in the window, or next to it.
bool is_by(const Fan& fan, const Window& window, int height, int x, int y) {
    const int row = fan.backward ? height - 1 - y : y;
    if (row < fan.first_row || row >= fan.end_row) {
        return false;
    }
    const int across = fan.backward ? fan.width - 1 - x : x;
    const int first =
        std::max(fan.column_at(std::max(across - 1, 0), row) - window.first_column, 0);
    const int last =
        std::min(fan.column_at(std::min(across + 1, fan.width - 1), row) - window.first_column,
                 window.count - 1);
    for (int column = first; column <= last; ++column) {
        if (window.top[column] < window.bottom[column] && row >= window.top[column] - 1 &&
            row <= window.bottom[column]) {
            return true;
        }
    }
    return false;
}

using AddLine = FunctionRef<void(Vec3, Vec3)>;

void outline_aperture(const Aperture& aperture, AddLine add) {
    const Box& box = aperture.shape.bounds();
    const auto placed = [&](Vec2 p) {
        return with_z(aperture.point_at(p.x), aperture.origin.z + p.y * aperture.scale());
    };
    for (const Outline& piece : aperture.shape.convex_pieces()) {
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Vec2 from = piece[i];
            const Vec2 to = piece[(i + 1) % piece.size()];
            if (from.x != to.x || from.x == box.low.x || from.x == box.high.x) {
                add(placed(from), placed(to));
            }
        }
    }
}

void outline_piece(const World& world, const Piece& piece, AddLine add) {
    const Side& side = world.side(piece.side);
    const Sector& sector = world.sector(side.sector);
    const bool is_open = side.is_open();
    const Sector& beyond = is_open ? world.sector(world.beyond(side)) : sector;
    const Plane far_floor = is_open
                                ? plane_back(world.portal_of(side).transform, beyond.floor.height)
                                : sector.floor.height;
    const Plane far_ceiling =
        is_open ? plane_back(world.portal_of(side).transform, beyond.ceiling.height)
                : sector.ceiling.height;
    const auto on = [](const Plane& plane, Vec2 p) { return with_z(p, plane.at(p)); };

    if (piece.part == Part::floor || piece.part == Part::ceiling) {
        const bool is_floor = piece.part == Part::floor;
        const Plane& near = is_floor ? sector.floor.height : sector.ceiling.height;
        const Plane& far = is_floor ? far_floor : far_ceiling;
        const bool runs_on = std::abs(near.at(side.a) - far.at(side.a)) < 1e-4 * sector.scale &&
                             length(near.slope - far.slope) < 1e-6;
        if (!is_open || !runs_on || (is_floor ? beyond.floor : beyond.ceiling).is_open()) {
            add(on(near, side.a), on(near, side.b));
        }
        return;
    }
    const std::array planes{sector.ceiling.height, far_ceiling, far_floor, sector.floor.height};
    const Plane& top = planes[slot(piece.part) - slot(Part::upper)];
    const Plane& bottom = planes[slot(piece.part) - slot(Part::upper) + 1];
    const auto in_band = [&](const Plane& plane, Vec2 p) {
        const Range band = band_of(world, side, p);
        return with_z(p, std::max(std::min(plane.at(p), band.high), band.low));
    };
    add(in_band(top, side.a), in_band(top, side.b));
    add(in_band(bottom, side.a), in_band(bottom, side.b));
    add(in_band(bottom, side.a), in_band(top, side.a));
    add(in_band(bottom, side.b), in_band(top, side.b));
    const Side* const backing = piece.part == Part::middle ? nullptr : world.backing_of(side);
    world.for_each_aperture(backing != nullptr ? *backing : side,
                            [&](const Aperture& aperture) { outline_aperture(aperture, add); });
}

/// The outline must be convex and counter-clockwise.
bool is_inside(const Outline& outline, Vec2 point) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (cross(outline[(i + 1) % outline.size()] - outline[i], point - outline[i]) < 0) {
            return false;
        }
    }
    return true;
}

bool is_in(const Region& region, Vec2 point) {
    return std::ranges::all_of(
        std::span(region.lines).first(slot(region.count)),
        [&](Segment line) { return cross(line.b - line.a, point - line.a) >= 0; });
}

} // namespace

void Wireframe::start(const Scene& scene, const Target& target, FrameObserver* other) {
    scene_ = &scene;
    target_ = target;
    other_ = other;
    projector_ = Projector(lens_for(scene, target.color.width, target.color.height));
    lines_.start(projector_.lens());
}

void Wireframe::entered(const Fan& fan, const Beam& beam, const Window& window) {
    fans_[fan.backward ? 1 : 0] = &fan;
    if (other_ != nullptr) {
        other_->entered(fan, beam, window);
    }
}

void Wireframe::found(const Fan& fan, const Piece& piece, const Surface& surface) {
    if (other_ != nullptr) {
        other_->found(fan, piece, surface);
    }
    if (piece.part >= Part::fog || piece.near_beam != nullptr) {
        return;
    }
    const Transform to_eye = inverse(upright_eye(*piece.beam, fan));
    outline_piece(scene_->world, piece, [&](Vec3 a, Vec3 b) {
        lines_.add(to_eye.point(a), to_eye.point(b), world_line,
                   [&](int x, int y, float /*inverse_depth*/) {
                       return is_by(fan, piece.window, target_.color.height, x, y);
                   });
    });
}

bool Wireframe::is_in_its_cells(const DrawInstance& instance, Vec3 point) const {
    const auto holds = [&](const ObjectCell& cell) {
        const Fan& fan = *fans_[cell.is_backward ? 1 : 0];
        const double slope = -point.y / point.x;
        return cell.is_backward == (point.x < 0) && slope >= fan.borders[slot(cell.first_column)] &&
               slope <= fan.borders[slot(cell.end_column)] &&
               (!cell.entry || cell.entry->room_at(point.xy()) >= 0) &&
               (!cell.exit || cell.exit->room_at(point.xy()) >= 0) &&
               cell.flats[0].at(point) >= 0 && cell.flats[1].at(point) >= 0;
    };
    const Vec2 own = instance.first().to_eye.point_back(point.xy());
    const ClippedPart* const clipped = instance.clipped_part;
    return std::ranges::any_of(instance.cells, holds) &&
           (clipped == nullptr ||
            (is_in(clipped->within, own) &&
             std::ranges::none_of(clipped->without,
                                  [&](const Region& region) { return is_in(region, own); })));
}

void Wireframe::add_instance(const DrawInstance& instance) {
    const World& world = scene_->world;
    const ObjectCell& cell = instance.first();
    const StencilViews::Entry view = objects_->views()->of(cell.of.portal_path);
    const auto shows = [&](int x, int y, float inverse_depth) {
        // A line that lies on a floor has the floor's depth, to within a pixel.
        const std::size_t at = slot(y) * slot(target_.color.width) + slot(x);
        const float depth =
            std::max(target_.depth[at], target_.depth[y > 0 ? at - slot(target_.color.width) : at]);
        return inverse_depth * depth > 0.995F &&
               (target_.stencil[at] & ~mask_bit) - view.first < view.count &&
               (instance.is_whole ||
                is_in_its_cells(instance,
                                projector_.ray_through({x + 0.5, y + 0.5}) * (1 / inverse_depth)));
    };
    const Object* const object =
        cell.of.object == ObjectId::none ? nullptr : &scene_->objects()[cell.of.object];
    if (object == nullptr || object->is_sprite()) {
        const Billboard billboard =
            object == nullptr
                ? billboard_of_grate(world, cell.of.grate, cell.to_eye, 0)
                : billboard_of_sprite(world.level().sprite_of(*object).size, 0, cell.to_eye);
        for (int i = 0; i < 4; ++i) {
            lines_.add(billboard.corner(i), billboard.corner((i + 1) % 4), mesh_line, shows);
        }
        return;
    }
    const Affine to_eye = affine_of(cell.to_eye);
    const Model& model = world.level().model_of(*object);
    for (const MeshPart& part : model.parts) {
        if (part.role == PartRole::mask_side || part.role == PartRole::mask_end) {
            continue;
        }
        pose_part(part, {model, part, world.posture_of(*object)}, objects_->pose_of(instance),
                  scene_->materials[object->material.value_or(part.material)].displacement(),
                  world.seconds(), points_);
        const auto is_unmasked = [&](int x, int y, float inverse_depth) {
            const Vec3 own = cell.to_eye.vector_back(projector_.ray_through({x + 0.5, y + 0.5}) *
                                                         (1 / inverse_depth) -
                                                     cell.to_eye.offset);
            return shows(x, y, inverse_depth) &&
                   std::ranges::any_of(model.masks, [&](const Outline& mask) {
                       return is_inside(mask, {own.x, own.z});
                   });
        };
        for (const MeshTriangle& triangle : part.triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                const auto [from, to] =
                    std::minmax(triangle.corners[i], triangle.corners[(i + 1) % 3]);
                lines_.add(to_eye.point(points_[from]), to_eye.point(points_[to]), mesh_line,
                           part.role == PartRole::masked ? HaloedLines::Test(is_unmasked)
                                                         : HaloedLines::Test(shows));
            }
        }
    }
}

void Wireframe::finish() {
    for (const DrawInstance& instance : objects_->instances()) {
        add_instance(instance);
    }
    lines_.draw(target_.color);
}

} // namespace lintel
