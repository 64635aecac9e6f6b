// The shortest ways from an ear to what it hears: straight, round corners, and through portals.
#pragma once

#include "asset/materials.hpp"
#include "world/bearings.hpp"

#include <deque>
#include <map>

namespace lintel {

/// In the listener's units. Nothing further is heard.
constexpr double hearing_range = 2400;

struct Heard {
    double distance = 0; ///< In the listener's units.
    Vec3 from;        ///< A unit vector, or zero, with x ahead of the listener and y to its left.
    double doors = 0; ///< On the way. One that is half open counts a half.

    /// A way through a door is taken only if any other is three times as long.
    [[nodiscard]] double cost() const { return distance * (1 + 2 * doors); }
};

/// It searches only as far as its questions need. The world must not change meanwhile.
class SoundPropagation {
public:
    SoundPropagation(const World& world, const Viewpoint& listener);

    std::optional<Heard> hear(const Place& source);

    /// For a sound that fills a sector and its group.
    std::optional<Heard> hear(SectorIndex source);

private:
    /// An end of a side, or a jamb of the doorway in it.
    struct Corner {
        SideIndex side = SideIndex::none;
        bool is_left = false; ///< It is passed on its left.
        bool is_jamb = false;

        friend auto operator<=>(const Corner&, const Corner&) = default;
    };

    /// The listener, or a place just past a corner.
    struct Post {
        Place place;
        Transform frame; ///< From the listener's own.
        Heard route;
        std::optional<Vec2> shadow; ///< What the corner hid lies on the left of this.
        bool is_replaced = false;   ///< By a shorter way to its corner.
        bool is_settled = false;    ///< The next two are then known.
        std::vector<SectorImage> images;
        std::map<SectorIndex, Vec2> brinks; ///< The nearest point of each group, by its leader.
        std::optional<double> to_portal;    ///< The nearest, in a straight line.
    };

    struct Leg {
        Glide line;
        Heard route;
    };

    [[nodiscard]] Leg go_on(const Post& post, Vec3 motion) const;
    void try_corner(const Post& post, Corner corner, Vec2 at);
    void try_corners(const Post& post, const Sighting& seen);
    Flow look(Post& post, const Sighting& seen);
    void settle(Post& post);
    double distance_to_portal(Post& post);
    double fewest_doors_to(SectorIndex sector);

    /// The straight distance from a point to the source, as if there were no walls or portals.
    using Distance = FunctionRef<double(Vec3)>;

    /// Puts any better way from a settled post to the source in the second argument.
    using Improve = FunctionRef<void(const Post&, std::optional<Heard>&)>;

    /// `doors` gives the fewest that any way to the source has.
    std::optional<Heard> search(Distance distance, FunctionRef<double()> doors, Improve improve);

    const World& world_;
    std::deque<Post> posts_;
    std::map<Corner, std::size_t> best_posts_;
    std::optional<std::vector<Segment>> portals_;
    std::vector<double> fewest_doors_; ///< By sector, once it is needed.
};

} // namespace lintel
