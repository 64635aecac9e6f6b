// Checks each sector's own shape. Its walls may touch, but never cross or overlap: the renderer's
// ordering of walls depends on that.
#include "map/checks.hpp"

#include "core/segment_bvh.hpp"

#include <algorithm>

namespace lintel {
namespace {

constexpr double shortest_wall = 1.0 / 4096;

class ShapeCheck {
public:
    ShapeCheck(const Inspection& inspection, SectorIndex sector)
        : inspection_(inspection), sector_(sector),
          walls_(one_side_of_each_wall(inspection.topology.sides_of(sector))),
          tree_(segments_of(walls_)), touched_(walls_.size()) {}

    void run() {
        if (check_lengths() && check_crossings()) {
            check_nesting();
        }
    }

private:
    static std::vector<TopologySide> one_side_of_each_wall(std::span<const TopologySide> sides) {
        std::vector<TopologySide> walls;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            walls.push_back(sides[i]);
            i += sides[i].is_free_standing() ? 1U : 0U;
        }
        return walls;
    }

    static std::vector<Segment> segments_of(std::span<const TopologySide> walls) {
        std::vector<Segment> segments;
        for (const TopologySide& wall : walls) {
            segments.push_back(wall.segment);
        }
        return segments;
    }

    void complain(const std::string& text, std::vector<Wall> walls) const {
        inspection_.blame(sector_, FaultKind::tangled, text, std::move(walls));
    }

    [[nodiscard]] bool check_lengths() const {
        bool good = true;
        for (const TopologySide& wall : walls_) {
            if (length(wall.segment) < shortest_wall) {
                complain(fmt::format("wall {} has no length", to_string(wall.wall)), {wall.wall});
                good = false;
            }
        }
        return good;
    }

    /// Reports at most one fault for each wall, and stops early if there are very many crossings.
    bool check_crossings() {
        constexpr std::size_t most_crossings = 256;
        const std::size_t enough = inspection_.faults.size() + most_crossings;
        bool good = true;
        for (std::size_t i = 0; i < walls_.size() && inspection_.faults.size() < enough; ++i) {
            std::size_t culprit = walls_.size();
            tree_.for_each_in(box_around(walls_[i].segment), [&](std::size_t j) {
                const Meeting meeting =
                    j > i ? meeting_of(walls_[i].segment, walls_[j].segment) : Meeting::apart;
                if (meeting == Meeting::touching && j != i + 1) {
                    touched_[i] = true;
                    touched_[j] = true;
                } else if (meeting == Meeting::crossing || meeting == Meeting::overlapping) {
                    culprit = std::min(culprit, j);
                }
            });
            if (culprit < walls_.size()) {
                const bool crosses =
                    meeting_of(walls_[i].segment, walls_[culprit].segment) == Meeting::crossing;
                complain(fmt::format("wall {} {} wall {}", to_string(walls_[i].wall),
                                     crosses ? "crosses" : "overlaps",
                                     to_string(walls_[culprit].wall)),
                         {walls_[i].wall, walls_[culprit].wall});
                good = false;
            }
        }
        return good;
    }

    /// How many times the loops wind round a point just to the left of the wall.
    [[nodiscard]] int winding_left_of(std::size_t index) const {
        constexpr double nowhere_special = 0.381966;
        const Segment segment = walls_[index].segment;
        const Vec2 p = lerp(segment.a, segment.b, nowhere_special);
        int winding = 0;
        tree_.for_each_in(ray_east_of(p), [&](std::size_t other) {
            if (other != index && !walls_[other].is_free_standing()) {
                winding += winding_contribution(walls_[other].segment, p);
            }
        });
        // The ray starts just east of, or above, the wall itself.
        const bool spans_the_ray = (segment.a.y <= p.y) != (segment.b.y <= p.y);
        const bool starts_on_the_right =
            spans_the_ray ? segment.b.y > segment.a.y : segment.b.x < segment.a.x;
        const bool in_a_loop = !walls_[index].is_free_standing();
        return winding + (in_a_loop && starts_on_the_right ? 1 : 0);
    }

    /// Every side must have the sector on its left. Along a loop that can change only where
    /// something touches it, so the other walls need no test.
    void check_nesting() const {
        int faulty_loop = TopologySide::free_standing;
        for (std::size_t i = 0; i < walls_.size(); ++i) {
            const int loop = walls_[i].loop;
            const bool is_free = loop == TopologySide::free_standing;
            const bool starts_loop = i == 0 || walls_[i - 1].loop != loop;
            const bool needs_test =
                is_free || (loop != faulty_loop && (starts_loop || touched_[i]));
            if (!needs_test || winding_left_of(i) == 1) {
                continue;
            }
            faulty_loop = loop;
            const std::string wall = to_string(walls_[i].wall);
            if (is_free) {
                complain(fmt::format("free-standing wall {} lies outside the sector", wall),
                         {walls_[i].wall});
            } else if (loop == 0) {
                complain(fmt::format("the outline crosses itself or a hole, next to wall {}", wall),
                         {walls_[i].wall});
            } else {
                complain(fmt::format("hole {} lies outside the sector at wall {}", loop, wall),
                         {walls_[i].wall});
            }
        }
    }

    const Inspection& inspection_;
    SectorIndex sector_;
    std::vector<TopologySide> walls_;
    SegmentBvh tree_;
    std::vector<bool> touched_;
};

} // namespace

void check_shapes(const Inspection& inspection) {
    for (int i = 0; i < count_of(inspection.map.sectors); ++i) {
        const MapSector& sector = inspection.map.sectors[slot(i)];
        if (!inspection.scope(sector.id)) {
            continue;
        }
        ShapeCheck(inspection, SectorIndex{i}).run();

        const bool level = sector.floor.slope == Vec2{} && sector.ceiling.slope == Vec2{};
        if (level && sector.ceiling.z < sector.floor.z) {
            const std::string text = fmt::format("the ceiling ({}) is under the floor ({})",
                                                 sector.ceiling.z, sector.floor.z);
            inspection.blame(SectorIndex{i}, FaultKind::sunken_ceiling, text).severity =
                Severity::warning;
        }
    }
}

} // namespace lintel
