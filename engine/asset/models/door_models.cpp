// Builds the models of doors. Leaves are plain slabs, a little larger than the doorway whatever its
// shape; the model's masks clip them to the doorway.
#include "asset/models/door_models.hpp"

#include "asset/models/builder.hpp"
#include "asset/models/cut.hpp"
#include "core/angle.hpp"
#include "map/map.hpp"

namespace lintel {
namespace {

constexpr double half_thickness = 3;
constexpr double overlap = 2; ///< How far a leaf extends past the doorway, shut or fully open.
constexpr Box anywhere{{-1e9, -1e9}, {1e9, 1e9}};

/// The outline moved outward, with mitred corners. An edge along the floor stays.
Outline grown(const Outline& outline, double distance) {
    const auto shift_of = [&](Vec2 a, Vec2 b) { return a.y <= 0 && b.y <= 0 ? 0 : distance; };
    Outline result;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 last = outline[(i + outline.size() - 1) % outline.size()];
        const Vec2 here = outline[i];
        const Vec2 next = outline[(i + 1) % outline.size()];
        const Vec2 in = normalized(here - last);
        const Vec2 out = normalized(next - here);
        const bool is_straight = std::abs(cross(in, out)) < 1e-6;
        const Vec2 mitre =
            is_straight ? left_of(in) * -shift_of(last, here)
                        : (in * shift_of(here, next) - out * shift_of(last, here)) / cross(in, out);
        result.push_back(
            here + mitre * std::min(1.0, 3 * std::abs(distance) / std::max(length(mitre), 1e-9)));
    }
    return result;
}

/// How many times `pitch` fits in `length`, allowing for rounding error.
int how_many(double length, double pitch, int least, int most) {
    return static_cast<int>(std::clamp<double>(length / pitch + 1e-3, least, most));
}

class DoorMaker {
public:
    DoorMaker(const MapDoor& door, const Outline& outline, const Materials& materials)
        : door_(door), outline_(outline), shape_(outline), box_(shape_.bounds()),
          centre_(centre_of(box_)), size_(box_.high - box_.low), materials_(materials) {}

    DoorModels make() && {
        Model& moving = made_.moving;
        moving.clips = {{"open", 1}};
        moving.has_caps = true;
        made_.is_opaque = !door_.window;
        made_.clear_when_shut = made_.clear_when_open = anywhere;
        shop_.style.role = PartRole::masked;
        constexpr std::array styles{&DoorMaker::split, &DoorMaker::slide, &DoorMaker::portcullis,
                                    &DoorMaker::iris, &DoorMaker::own_mesh};
        (this->*styles[slot(door_.style)])();
        const auto is_solid = [&](const std::string& name) {
            const std::optional<MaterialIndex> material = materials_.find(name);
            return !material || materials_[*material].coverage == Coverage::solid;
        };
        made_.is_opaque = made_.is_opaque && is_solid(door_.material) && is_solid(door_.trim);

        moving.measure();
        const Range depth{std::min(moving.bounds.low.y, 0.0) - 1,
                          std::max(moving.bounds.high.y, 0.0) + 1};
        const std::span<const Outline> pieces = shape_.convex_pieces();
        add_cut(moving, pieces, made_.shut);
        add_masks(pieces, depth);
        for (Model* const model : {&moving, &made_.shut, &made_.open}) {
            add_trim(*model);
            model->bounds = {{box_.low.x - 13, std::min(depth.low, -6.0), box_.low.y - 13},
                             {box_.high.x + 13, std::max(depth.high, 6.0), box_.high.y + 13}};
        }
        return std::move(made_);
    }

private:
    void use(MeshBuilder& builder, std::string_view name) const {
        builder.style.material = materials_.find(name).value_or(MaterialIndex{});
        builder.repeat = materials_[builder.style.material].size;
    }

    /// What is added from now on is one leaf.
    void leaf(Vec2 travel) {
        Model& model = made_.moving;
        const int node = count_of(model.nodes);
        model.nodes.push_back({0});
        shop_.style.joint = count_of(model.joints);
        model.joints.push_back({node});
        model.clips[0].channels.push_back({node, {{0, {}}, {1, {travel.x, 0, travel.y}}}});
        use(shop_, door_.material);
    }

    void block(Range xs, Range zs, double half_depth = half_thickness) {
        shop_.box({std::min(xs.low, xs.high), -half_depth, zs.low},
                  {std::max(xs.low, xs.high), half_depth, zs.high});
    }

    [[nodiscard]] Range full_height() const {
        return {box_.low.y - overlap, box_.high.y + overlap};
    }
    [[nodiscard]] double up(double fraction) const { return box_.low.y + size_.y * fraction; }

    /// From `inner` to `outer`, with a window if the door has them.
    void panel(double inner, double outer) {
        if (!door_.window) {
            return block({inner, outer}, full_height());
        }
        const Range xs{inner + (outer - inner) * 0.2, inner + (outer - inner) * 0.7};
        const Range zs{up(0.3), up(0.72)};
        block({inner, xs.low}, full_height());
        block({xs.high, outer}, full_height());
        block(xs, {full_height().low, zs.low});
        block(xs, {zs.high, full_height().high});
        use(shop_, stock_name(door_glass));
        block(xs, zs, 0.5);
        use(shop_, door_.material);
    }

    /// An upright bar on two posts, on each face.
    void handle(double x) {
        if (door_.handle <= 0) {
            return;
        }
        use(shop_, stock_name(door_steel));
        const double reach = half_thickness + door_.handle;
        const double middle = std::min(box_.low.y + 38, up(0.45));
        const double half = std::min(11.0, size_.y / 8);
        for (const double z : {middle - half * 0.7, middle + half * 0.7}) {
            block({x - 0.6, x + 0.6}, {z - 0.6, z + 0.6}, reach - 0.5);
        }
        for (const double y : {-reach, reach - 1.6}) {
            shop_.box({x - 0.9, y, middle - half}, {x + 0.9, y + 1.6, middle + half});
        }
    }

    void display(double x, double width) {
        if (!door_.display) {
            return;
        }
        const Vec2 at{x, door_.window ? up(0.2) : std::min(box_.low.y + 52, up(0.5))};
        const Range xs{at.x - width / 2, at.x + width / 2};
        const Range zs{at.y - width / 4, at.y + width / 4};
        use(shop_, stock_name(door_core));
        block({xs.low - 1, xs.high + 1}, {zs.low - 1, zs.high + 1}, half_thickness + 0.6);
        use(shop_, stock_name(door_display));
        shop_.repeat = {width, width / 2};
        shop_.style.glows = true;
        shop_.style.scroll = {0.25, 0};
        shop_.placement.offset = {0, 0, zs.low};
        block(xs, {0, zs.size()}, half_thickness + 0.9);
        shop_.placement = {};
        shop_.style.glows = false;
        shop_.style.scroll = {};
    }

    void split() {
        const double tooth = std::min(door_.teeth ? 4.0 : 0.25, size_.x / 12);
        const double travel = size_.x / 2 + tooth + overlap;
        const int teeth = door_.teeth ? how_many(size_.y, 16, 2, 24) : 1;
        for (const int way : {-1, 1}) {
            leaf({way * travel, 0});
            const double inner = centre_.x + way * tooth;
            const double outer = centre_.x + way * (size_.x / 2 + overlap);
            panel(inner, outer);
            use(shop_, door_.trim == no_material ? stock_name(door_steel) : door_.trim);
            for (int i = way < 0 ? 0 : 1; i < teeth; i += 2) {
                const double pitch = full_height().size() / teeth;
                const double z = full_height().low + i * pitch;
                block({inner, centre_.x - way * tooth}, {z, z + pitch},
                      half_thickness + (way < 0 ? 0.3 : 0.7));
            }
            handle(inner + way * std::min(door_.teeth ? 4.0 : 7.0, size_.x / 20));
            if (way > 0) {
                display((inner + outer) / 2 + 1, std::min(20.0, size_.x / 5));
            }
        }
        made_.clear_when_shut.low.x = centre_.x + tooth;
        made_.clear_when_shut.high.x = centre_.x - tooth;
        made_.clear_when_open.low.x = centre_.x + tooth - travel;
        made_.clear_when_open.high.x = centre_.x - tooth + travel;
    }

    void slide() {
        const double travel = size_.x + 2 * overlap;
        leaf({travel, 0});
        panel(box_.low.x - overlap, box_.high.x + overlap);
        use(shop_, stock_name(door_core));
        block({box_.low.x - overlap - 0.1, box_.low.x + std::min(4.0, size_.x / 16)}, full_height(),
              half_thickness + 0.4);
        handle(box_.low.x + size_.x * 0.14);
        display(centre_.x, std::min(28.0, size_.x / 3));
        made_.clear_when_shut.high.x = box_.low.x - overlap;
        made_.clear_when_open.high.x = box_.high.x + overlap;
    }

    void portcullis() {
        constexpr double spike = 7;
        leaf({0, size_.y + overlap});
        const int bars = how_many(size_.x, 12, 2, 64);
        for (int i = 0; i < bars; ++i) {
            const double x = box_.low.x + size_.x * (i + 0.5) / bars;
            const double top = full_height().high;
            const double tip = box_.low.y;
            shop_.prism(std::array<Vec2, 5>{{{x, tip},
                                             {x + 1.5, tip + spike},
                                             {x + 1.5, top + spike},
                                             {x - 1.5, top + spike},
                                             {x - 1.5, tip + spike}}},
                        {-1.5, 1.5});
        }
        const int rails = how_many(size_.y, 20, 1, 64);
        for (int i = 0; i < rails; ++i) {
            const double z = up((i + 0.75) / rails);
            block({box_.low.x - overlap, box_.high.x + overlap}, {z - 1.5, z + 1.5}, 2.4);
        }
        made_.is_opaque = false;
        made_.clear_when_shut.high.y = box_.low.y;
        made_.clear_when_open.high.y = box_.high.y + overlap;
    }

    /// Wedges that meet in the middle. Each slides along its neighbour, which opens a polygon.
    void iris() {
        constexpr int blades = 8;
        const Vec2 half_angle = direction_of(180.0 / blades);
        const double radius =
            length(std::ranges::max(outline_, {}, [&](Vec2 p) { return length(p - centre_); }) -
                   centre_) +
            overlap;
        const double travel = radius / half_angle.x;
        const double reach = (radius + travel) / half_angle.x;
        for (int i = 0; i < blades; ++i) {
            const Vec2 axis = direction_of(360.0 * i / blades + 10);
            const Vec2 left = rotated(half_angle, axis);
            const Vec2 right = rotated({half_angle.x, -half_angle.y}, axis);
            leaf(left_of(axis) * travel);
            const double half = half_thickness - (i % 2) * 0.8;
            shop_.prism(std::array{centre_, centre_ + right * reach, centre_ + left * reach},
                        {-half, half});
            use(shop_, stock_name(door_core));
            shop_.prism(std::array{centre_ + axis * 0.01, centre_ + right * reach,
                                   centre_ + right * reach + left * 2, centre_ + left * 2},
                        {-half_thickness - 0.3 - i * 0.03, half_thickness + 0.3 + i * 0.03});
        }
        const Vec2 corner = Vec2{radius, radius} * 0.74;
        made_.is_opaque = true;
        made_.clear_when_shut = {centre_, centre_};
        made_.clear_when_open = {centre_ - corner, centre_ + corner};
    }

    /// The mesh's front faces the door's own sector.
    void own_mesh() {
        const Model& mesh = *materials_.model(door_.mesh);
        const Vec2 travel =
            door_.travel.value_or(Vec2{box_.high.x - mesh.bounds.low.y + overlap, 0});
        leaf(travel);
        std::vector<Affine> pose;
        mesh.pose({}, pose);
        for (const MeshPart& part : mesh.parts) {
            shop_.style = {part.material, shop_.style.joint, part.is_two_sided,
                           part.glows,    part.scroll,       PartRole::masked};
            const MorphedVertices vertices(mesh, part, {});
            for (const MeshTriangle& triangle : part.triangles) {
                shop_.polygon(
                    corners_of(part, vertices.all(), triangle, pose, {{0, -1, 0}, {1, 0, 0}}));
            }
        }
        made_.moving.has_caps = is_closed(made_.moving.parts);
        made_.is_opaque = false; // It may have holes.

        const bool is_level = std::abs(travel.x) >= std::abs(travel.y);
        double Vec2::* const axis = is_level ? &Vec2::x : &Vec2::y;
        Vec2 Box::* const edge = travel.*axis > 0 ? &Box::high : &Box::low;
        made_.clear_when_shut.*edge.*axis = (travel.*axis > 0 ? box_.low : box_.high).*axis;
        made_.clear_when_open.*edge.*axis = made_.clear_when_shut.*edge.*axis + travel.*axis;
    }

    void add_masks(std::span<const Outline> pieces, Range depth) {
        for (const Outline& piece : pieces) {
            shop_.style = {.role = PartRole::mask_side, .mask = count_of(made_.moving.masks)};
            made_.moving.masks.push_back(piece);
            use(shop_, stock_name(door_core));
            shop_.prism_sides(piece, depth);
            shop_.style.role = PartRole::mask_end;
            shop_.prism_ends(piece, depth);
        }
    }

    /// The trim reaches a little into the doorway, so that it is never coplanar with a wall.
    void add_trim(Model& model) const {
        if (door_.trim == no_material) {
            return;
        }
        constexpr double depth = half_thickness + 2;
        MeshBuilder builder(model);
        use(builder, door_.trim);
        const Outline inner = grown(outline_, -std::min(1.5, std::min(size_.x, size_.y) / 16));
        const Outline outer = grown(outline_, 4);
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            const std::size_t next = (i + 1) % outline_.size();
            if (outline_[i].y > 0 || outline_[next].y > 0) {
                const auto at = [](Vec2 p, double y) { return Vec3{p.x, y, p.y}; };
                builder.prism_ends(std::array{inner[i], outer[i], outer[next], inner[next]},
                                   {-depth, depth});
                builder.face({at(inner[i], depth), at(inner[i], -depth), at(inner[next], -depth),
                              at(inner[next], depth)});
                builder.face({at(outer[i], -depth), at(outer[i], depth), at(outer[next], depth),
                              at(outer[next], -depth)});
            }
        }
    }

    const MapDoor& door_;
    const Outline& outline_;
    Shape shape_;
    Box box_;
    Vec2 centre_;
    Vec2 size_;
    const Materials& materials_;
    DoorModels made_;
    MeshBuilder shop_{made_.moving};
};

} // namespace

DoorModels make_door_models(const MapDoor& door, const Outline& outline,
                            const Materials& materials) {
    return DoorMaker(door, outline, materials).make();
}

} // namespace lintel
