// A part of a map, on which an edit can be tried at a cost that does not grow with the rest.
#pragma once

#include "document/selection.hpp"

namespace lintel::edit {

/// The sectors whose bounds meet the box, those of the selection's objects, and those that their
/// doors and portals lead to. In order.
std::vector<SectorIndex> sectors_near(const Plan& plan, const Box& reach,
                                      const Selection& selection);

class Excerpt {
public:
    /// With all that stands in the sectors, and the portals between them.
    Excerpt(const Plan& whole, std::vector<SectorIndex> sectors);

    [[nodiscard]] const Plan& plan() const { return *plan_; }
    [[nodiscard]] std::span<const SectorIndex> sectors() const { return sectors_; }

    // These take the whole map's ids and objects.
    [[nodiscard]] bool has(SectorId id) const {
        return plan_->topology().find(id) != SectorIndex::none;
    }
    [[nodiscard]] bool has(ObjectRef object) const { return objects_.contains(object); }
    [[nodiscard]] Selection translated(Selection selection) const;

private:
    void add_objects(const Plan& whole, const std::set<SectorId>& ids, Map& map);

    std::vector<SectorIndex> sectors_;
    PlanPtr plan_;
    std::map<ObjectRef, ObjectRef> objects_;
};

/// An edit in progress, as it turns out on an excerpt.
struct Sketch {
    std::shared_ptr<const Excerpt> excerpt;
    PlanPtr plan;
    Selection selection; ///< The user's, in that plan.
};

} // namespace lintel::edit
