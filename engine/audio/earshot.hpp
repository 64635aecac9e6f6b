// The shortest ways from an ear to what it hears: straight, round corners, and through portals.
#pragma once

#include "render/scene.hpp"
#include "world/bearings.hpp"

#include <map>
#include <set>

namespace lintel {

/// In the listener's units. Nothing further is heard.
constexpr double hearing_range = 2400;

/// A way is sought round this many corners at most, the nearest first.
constexpr int corner_budget = 160;

struct Heard {
    double distance = 0; ///< In the listener's units.
    Vec3 from;        ///< A unit vector, or zero, with x ahead of the listener and y to its left.
    double doors = 0; ///< On the way. One that is half open counts a half.

    /// A way through a door is taken only if any other is three times as long.
    [[nodiscard]] double cost() const { return distance * (1 + 2 * doors); }
};

/// It searches only as far as its questions need. The world must not change meanwhile.
class Earshot {
public:
    Earshot(const World& world, const Viewpoint& listener);

    std::optional<Heard> hear(const Place& source);

    /// For a sound that fills a sector and its group.
    std::optional<Heard> hear(SectorIndex source);

private:
    /// The listener, or a place just past a corner.
    struct Post {
        Place place;
        Transform frame; ///< From the listener's own.
        Heard way;
        std::optional<Vec2> shadow; ///< What the corner hid lies on the left of this.
        std::pair<SideIndex, bool> corner{SideIndex::none, false};
        std::vector<SectorImage> images;
        std::map<SectorIndex, Vec2> brinks; ///< The nearest point of each group, by its leader.
    };

    struct Leg {
        Glide line;
        Heard way;
    };

    [[nodiscard]] Leg go_on(const Post& post, Vec3 motion) const;
    void try_corner(const Post& post, SideIndex side, bool is_left, Vec2 at);
    Flow look(Post& post, const Sighting& seen);

    /// Settles the nearest post that waits, unless its cost is over `limit`.
    bool settle_next(double limit);

    using Ways = FunctionRef<void(const Post&, FunctionRef<void(const Heard&)>)>;
    std::optional<Heard> best_of(Ways ways);

    const World& world_;
    std::vector<Post> posts_;
    std::multimap<double, Post> waiting_; ///< By cost.
    std::set<std::pair<SideIndex, bool>> rounded_;
};

} // namespace lintel
