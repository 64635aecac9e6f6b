// Gives quick fixes to the seams that the engine finds. Most change one end to match the other.
#include "checks/finding.hpp"

#include "document/edits/connect.hpp"
#include "document/edits/portal_height.hpp"
#include "level/seams.hpp"

#include <fmt/format.h>

namespace lintel::edit {
namespace {

template <class Reach>
std::vector<Fix> copy_either_way(const Plan& plan, const MapPortal& portal, Reach reach) {
    const auto copy = [&](SectorId from, SectorId to) {
        const auto& value = reach(plan.sector(plan.topology().find(from)));
        return Fix{fmt::format("Use {} in both", value),
                   [=](Map& map) { reach(sector_in(map, to)) = value; }};
    };
    return {copy(portal.a.sector, portal.b.sector), copy(portal.b.sector, portal.a.sector)};
}

std::vector<Fix> match_clearances(const Plan& plan, const MapPortal& portal, double gap) {
    const auto width = [&](const SideRef& side) {
        return length(plan.side(plan.topology().find(side)).segment);
    };
    const auto lift = [](SectorId id, double rise) {
        return Fix{fmt::format("{} {}'s ceiling by {:.6g}", rise > 0 ? "Raise" : "Lower",
                               number_of(id), std::abs(rise)),
                   [=](Map& map) {
                       double& z = sector_in(map, id).ceiling.z;
                       z = std::clamp(tidy(z + rise), -max_coordinate, max_coordinate);
                   }};
    };
    std::vector<Fix> fixes;
    if (std::abs(width(portal.a) - width(portal.b)) > portal_width_tolerance) {
        fixes.push_back(
            {"Cut a matching opening", [portal](Map& map) { cut_to_match(map, portal); }});
    }
    if (portal.a.sector != portal.b.sector) {
        fixes.push_back(lift(portal.b.sector, -gap * width(portal.b) / width(portal.a)));
        fixes.push_back(lift(portal.a.sector, gap));
    }
    return fixes;
}

std::vector<Fix> limit_height(const Plan& plan, const MapPortal& portal) {
    const MapPortal fitted = with_fitting_height(plan, portal, {});
    if (!fitted.height) {
        return {};
    }
    return {{fmt::format("Set its height to {:.6g}", *fitted.height),
             [portal, fitted](Map& map) { std::ranges::replace(map.portals, portal, fitted); }}};
}

std::vector<Fix> fixes_for_seam(const Plan& plan, const Seam& seam) {
    const MapPortal& portal = *seam.portal;
    switch (seam.kind) {
    case Seam::Kind::floor:
        return copy_either_way(plan, portal,
                               [](auto& sector) -> auto& { return sector.floor.material; });
    case Seam::Kind::ceiling:
        return copy_either_way(plan, portal,
                               [](auto& sector) -> auto& { return sector.ceiling.material; });
    case Seam::Kind::walls:
        return copy_either_way(plan, portal, [](auto& sector) -> auto& { return sector.material; });
    case Seam::Kind::light:
        return copy_either_way(plan, portal, [](auto& sector) -> auto& { return sector.light; });
    case Seam::Kind::clearance:
        return match_clearances(plan, portal, seam.gap);
    case Seam::Kind::skyline:
        break;
    }
    return limit_height(plan, portal);
}

} // namespace

std::vector<Finding> check_seams(const CheckInput& input) {
    const Plan& plan = input.plan;
    const auto side = [&](const SideRef& ref) { return plan.ref(plan.topology().find(ref)); };
    std::vector<Finding> findings;
    for (const Seam& seam : find_seams(plan.map(), plan.topology())) {
        Finding& finding =
            findings.emplace_back(Finding{seam.severity,
                                          seam.text,
                                          {.sides = {side(seam.portal->a), side(seam.portal->b)}},
                                          fixes_for_seam(plan, seam),
                                          seam.kind != Seam::Kind::skyline});
        if (finding.is_seam && finding.severity == Severity::warning) {
            finding.fixes.push_back({"It is meant", [portal = *seam.portal](Map& map) {
                                         std::ranges::find(map.portals, portal)->seam = true;
                                     }});
        }
    }
    return findings;
}

} // namespace lintel::edit
