// The seam check: compares the sectors at the two ends of each portal. Every quick fix changes end
// b to match end a, or a to match b.
#include "checks/finding.hpp"

#include "document/edits/connect.hpp"
#include "document/edits/doors.hpp"
#include "map/validate.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

/// Heights that differ by less than this look the same.
constexpr double same_height = 1.0 / 16;

class Seam {
public:
    Seam(const Plan& plan, const MapPortal& portal, std::vector<Finding>& findings)
        : plan_(plan), portal_(portal), findings_(findings), a_(plan.topology().find(portal.a)),
          b_(plan.topology().find(portal.b)) {}

    void check() const {
        if (a_ == SideIndex::none || b_ == SideIndex::none || width(a_) == 0 || width(b_) == 0) {
            return;
        }
        // A portal of limited height is a doorway, and the rooms on its two sides need not match.
        if (portal_.is_limited()) {
            return;
        }
        compare("floor", [](auto& sector) -> auto& { return sector.floor.material; });
        compare("ceiling", [](auto& sector) -> auto& { return sector.ceiling.material; });
        compare("wall material", [](auto& sector) -> auto& { return sector.material; });
        compare("light", [](auto& sector) -> auto& { return sector.light; });
        compare_clearances();
    }

private:
    [[nodiscard]] const MapSector& sector(SideIndex side) const {
        return plan_.sector(plan_.side(side).sector);
    }
    [[nodiscard]] double width(SideIndex side) const { return length(plan_.side(side).segment); }

    [[nodiscard]] double clearance(SideIndex side) const {
        const Vec2 middle = lerp(plan_.side(side).segment.a, plan_.side(side).segment.b, 0.5);
        const MapSector& room = sector(side);
        return height_at(plan_.map(), room, room.ceiling, middle) -
               height_at(plan_.map(), room, room.floor, middle);
    }

    /// Nobody expects two rooms to match across a door, where one is outdoors and the other is not,
    /// or where no material is the same.
    [[nodiscard]] bool is_meant() const {
        const MapSector& a = sector(a_);
        const MapSector& b = sector(b_);
        return !doors_in(plan_, {plan_.ref(a_), plan_.ref(b_)}).empty() ||
               (a.ceiling.material == sky_material) != (b.ceiling.material == sky_material) ||
               (a.floor.material != b.floor.material && a.ceiling.material != b.ceiling.material &&
                a.material != b.material);
    }

    void warn(const std::string& difference, std::vector<Fix> fixes) const {
        findings_.push_back(
            {is_meant() ? Severity::note : Severity::warning,
             fmt::format("seam from sector {} to {}: {}", number_of(portal_.a.sector),
                         number_of(portal_.b.sector), difference),
             {.sides = {plan_.ref(a_), plan_.ref(b_)}},
             std::move(fixes),
             true});
    }

    template <class Reach>
    void compare(std::string_view what, Reach reach) const {
        const auto copy = [reach](const MapSector& from, SectorId to) {
            return Fix{fmt::format("Use {} in both", reach(from)),
                       [=, value = reach(from)](Map& map) { reach(sector_in(map, to)) = value; }};
        };
        if (reach(sector(a_)) != reach(sector(b_))) {
            warn(
                fmt::format("the {} is {} and then {}", what, reach(sector(a_)), reach(sector(b_))),
                {copy(sector(a_), portal_.b.sector), copy(sector(b_), portal_.a.sector)});
        }
    }

    void compare_clearances() const {
        // Heights are compared at end a's scale.
        const double scale = width(b_) / width(a_);
        const double gap = clearance(b_) / scale - clearance(a_);
        if (std::abs(gap) < same_height || (sector(a_).ceiling.material == sky_material &&
                                            sector(b_).ceiling.material == sky_material)) {
            return;
        }
        const auto lift = [](SectorId id, double rise) {
            return Fix{fmt::format("{} {}'s ceiling by {:.6g}", rise > 0 ? "Raise" : "Lower",
                                   number_of(id), std::abs(rise)),
                       [=](Map& map) {
                           double& z = sector_in(map, id).ceiling.z;
                           z = std::clamp(tidy(z + rise), -max_coordinate, max_coordinate);
                       }};
        };
        std::vector<Fix> fixes;
        const bool resizes = std::abs(width(a_) - width(b_)) > portal_width_tolerance;
        if (resizes) {
            fixes.push_back({"Cut a matching opening",
                             [portal = portal_](Map& map) { cut_to_match(map, portal); }});
        }
        if (portal_.a.sector != portal_.b.sector) {
            fixes.push_back(lift(portal_.b.sector, -gap * scale));
            fixes.push_back(lift(portal_.a.sector, gap));
        }
        warn(fmt::format("the clearance is {:.6g} and then {:.6g}{}", clearance(a_),
                         clearance(b_) / scale,
                         resizes ? fmt::format(", as the portal resizes by {:.4g}", scale) : ""),
             std::move(fixes));
    }

    const Plan& plan_;
    const MapPortal& portal_;
    std::vector<Finding>& findings_;
    SideIndex a_;
    SideIndex b_;
};

} // namespace

std::vector<Finding> check_seams(const CheckInput& input) {
    std::vector<Finding> findings;
    for (const MapPortal& portal : input.plan.map().portals) {
        Seam(input.plan, portal, findings).check();
    }
    return findings;
}

} // namespace lintel::edit
