// Finds the sectors that an object reaches into, by a flood from its middle.
#include "world/sector_links.hpp"

#include "world/flood.hpp"
#include "world/locate.hpp"

#include <utility>

namespace lintel {
namespace {

/// Clipped parts overlap by this much of the object's radius, so that rounding opens no crack.
constexpr double overlap = 1e-5;

/// More than this many, among tiny portals, and the rest of the object is left out.
constexpr std::size_t max_clipped_parts = 32;

/// Whether the sector comes round behind the side, near the centre.
bool is_seen_from_behind(const World& world, const Side& side, Vec2 centre, double radius) {
    bool is_seen = false;
    const Box reach = box_around({centre, centre}, radius);
    const Vec2 inward = left_of(normalized(side.b - side.a));
    world.for_each_side(
        side.sector, [&](const Box& box) { return meet(box, reach); },
        [&](const Side& other) {
            const Vec2 nearest = nearest_point(other, centre);
            is_seen = is_seen || (dot(left_of(normalized(other.b - other.a)), inward) < -0.01 &&
                                  length(nearest - centre) < radius &&
                                  dot(nearest - side.a, inward) < overlap * radius);
        });
    return is_seen;
}

/// What lies behind `window` as seen from `centre`, grown by `margin`.
Region shadow_of(Segment window, Vec2 centre, double margin) {
    Region region{{Segment{window.b, window.a}, {centre, window.a}, {window.b, centre}}, 3};
    for (Segment& line : region.lines) {
        const Vec2 shift =
            line.a == line.b ? Vec2{} : left_of(normalized(line.b - line.a)) * -margin;
        line = {line.a + shift, line.b + shift};
    }
    return region;
}

class SectorLinker {
public:
    using Found = std::pair<SectorIndex, SectorLink>;

    SectorLinker(const World& world, const SectorLink& blank, const Object& object, double reach,
                 std::vector<ClippedPart>& clipped_parts, std::vector<Found>& found)
        : world_(world), blank_(blank), object_(object), frame_(object_.frame()),
          clipped_parts_(clipped_parts), radius_(reach * object.scale), found_(found) {
        Range heights = all_heights;
        std::swap(heights.low, heights.high);
        if (object.has_look()) {
            const Bounds bounds = world.level().bounds_of(object);
            heights = {bounds.low.z, bounds.high.z};
        }
        if (const std::optional<Cylinder>& cylinder = object.cylinder) {
            heights = {std::min(heights.low, cylinder->bottom),
                       std::max(heights.high, cylinder->top)};
        }
        heights_ = frame_.heights(heights.size() >= 0 ? heights : Range{});
    }

    void run() {
        if (object_.role == ObjectRole::slab) {
            return add(object_.place.sector, 0, frame_);
        }
        const double z = object_.place.position.z;
        flood(
            world_, object_.place,
            {radius_, {std::min(heights_.low - z, 0.0), std::max(heights_.high - z, nudge_length)}},
            [this](const Sighting& seen) { return visit(seen); },
            [this](SectorIndex sector, const Transform& transform, std::uint64_t portal_path) {
                add(sector, part_of(portal_path), then(frame_, transform));
            });
    }

private:
    [[nodiscard]] Vec2 centre() const { return object_.place.position.xy(); }

    [[nodiscard]] int part_of(std::uint64_t portal_path) const {
        return static_cast<int>(std::ranges::find(portal_paths_, portal_path) -
                                portal_paths_.begin());
    }

    /// An object also reaches the storeys that it pokes into through slabs.
    void add(SectorIndex sector, int clipped_part, const Transform& frame) {
        add_link(sector, clipped_part, frame);
        const Transform there = then(inverse(frame_), frame);
        const Range heights = there.heights(heights_);
        const Vec2 at = frame.offset.xy();
        for (const FlatSide which : both_flats) {
            for (const Sector* storey = &world_.sector(sector);;) {
                const SectorIndex next = which == FlatSide::floor ? storey->below : storey->above;
                if (next == SectorIndex::none) {
                    break;
                }
                storey = &world_.sector(next);
                const Plane& face = storey->flat(opposite(which)).height;
                const double spread = length(face.slope) * radius_ * there.scale;
                const double reach = which == FlatSide::floor ? face.at(at) - heights.low
                                                              : heights.high - face.at(at);
                // A slab's mesh lies in the planes of its storeys, and shows from all of them.
                if (reach + spread + (object_.role == ObjectRole::slab ? there.scale : 0) <= 0) {
                    break;
                }
                add_link(next, clipped_part, frame);
            }
        }
    }

    void add_link(SectorIndex sector, int clipped_part, const Transform& frame) {
        const auto same = std::ranges::find_if(found_, [&](const Found& other) {
            return other.first == sector && is_alike(other.second.frame, frame);
        });
        if (same == found_.end()) {
            found_.push_back({sector, {blank_.object, blank_.serial, clipped_part, frame}});
        } else if (same->second.clipped_part != clipped_part) {
            clipped_parts_[slot(same->second.clipped_part)].within = {}; // It stands for both.
        }
    }

    /// A shaped portal takes only what is level with it.
    [[nodiscard]] bool can_pass(const Sighting& seen) const {
        const Side& side = world_.side(seen.side);
        if (!side.is_open() || world_.portal_of(side).is_mirror) {
            return false;
        }
        if (seen.aperture == nullptr) {
            return true;
        }
        const auto level = [&](double z) {
            return seen.aperture->local(seen.transform.point(with_z(centre(), z))).y;
        };
        const Box& box = seen.aperture->shape.bounds();
        return level(heights_.low) < box.high.y && level(heights_.high) > box.low.y;
    }

    Flow visit(const Sighting& seen) {
        if (!can_pass(seen)) {
            return Flow::stop;
        }
        const Side& side = world_.side(seen.side);
        const Transform frame = then(frame_, seen.transform);
        const int clipped_part = part_of(seen.portal_path);
        if (side.portal == PortalIndex::none) {
            add(world_.beyond(side), clipped_part, frame);
            return Flow::pass;
        }
        const std::uint64_t portal_path = portal_path_past(world_, seen.portal_path, side);
        const int next = part_of(portal_path);
        if (next == count_of(portal_paths_)) {
            if (portal_paths_.size() == max_clipped_parts) {
                return Flow::stop;
            }
            portal_paths_.push_back(portal_path);
            cut(seen, frame, clipped_part);
        }
        add(world_.beyond(side), next, then(frame, world_.portal_of(side).transform));
        return Flow::pass;
    }

    void cut(const Sighting& seen, const Transform& frame, int clipped_part) {
        const Side& side = world_.side(seen.side);
        const Transform& portal = world_.portal_of(side).transform;
        const Segment window{frame.point_back(side.a), frame.point_back(side.b)};
        const Vec2 here = seen.transform.point(centre());
        const double radius = radius_ * seen.transform.scale;
        const double margin = overlap * radius_ / object_.scale;

        // An object that stands in the portal's very plane has all of one half beyond it.
        const auto beyond = [&](double growth) {
            Region region = shadow_of(window, {}, growth);
            region.count = distance_to(window, {}) > 100 * margin ? 3 : 1;
            return region;
        };
        if (is_seen_from_behind(world_, side, here, radius)) {
            clipped_parts_[slot(clipped_part)].without.push_back(beyond(-margin));
        }
        const bool is_exposed = is_seen_from_behind(world_, world_.side(side.leads_to),
                                                    portal.point(here), radius * portal.scale);
        clipped_parts_.push_back(
            {is_exposed || seen.aperture != nullptr ? beyond(margin) : Region{}});
    }

    const World& world_;
    const SectorLink& blank_;
    const Object& object_;
    Transform frame_;
    std::vector<ClippedPart>& clipped_parts_;
    double radius_ = 0;
    Range heights_;
    std::vector<std::uint64_t> portal_paths_{0}; ///< By clipped part.
    std::vector<Found>& found_;
};

} // namespace

double reach_of(const LevelData& level, const Object& object) {
    double reach = object.cylinder ? object.cylinder->radius * (1 + touch_margin) : 0;
    if (object.has_look()) {
        for (const Vec2 corner : level.bounds_of(object).corners()) {
            reach = std::max(reach, object.is_sprite() ? std::abs(corner.y) : length(corner));
        }
    }
    for (const Vec2 corner : object.footprint) {
        reach = std::max(reach, length(corner));
    }
    return reach;
}

void find_sector_links(const World& world, const SectorLink& blank, const Object& object,
                       double reach, std::vector<ClippedPart>& clipped_parts,
                       std::vector<std::pair<SectorIndex, SectorLink>>& found) {
    found.clear();
    clipped_parts.assign(1, {});
    const Sector& sector = world.sector(object.place.sector);
    if (sector.home == sector.top && is_in_the_open(world, object.place, reach * object.scale)) {
        found.push_back({object.place.sector, {blank.object, blank.serial, 0, object.frame()}});
    } else {
        SectorLinker(world, blank, object, reach, clipped_parts, found).run();
    }
}

} // namespace lintel
