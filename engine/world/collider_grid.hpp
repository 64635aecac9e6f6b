// Finds the colliders of one sector that are near a point, without trying all of a crowd.
#pragma once

#include "core/box.hpp"
#include "world/objects.hpp"

namespace lintel {

/// One image of an object that can be bumped into or touched, as a bounding circle.
struct Collider {
    Vec2 centre;
    double radius = 0;
    ObjectId object{};
    std::uint64_t serial = 0; ///< As a SectorLink's.
    int link = 0;             ///< Its position among the object's links.
    ActorId actor = ActorId::none;
    Solidity solidity = Solidity::solid;

    [[nodiscard]] bool comes_before(const Collider& other) const {
        return serial != other.serial ? serial < other.serial : link < other.link;
    }
};

/// A plain list while there are few colliders, and then a uniform grid.
class ColliderGrid {
public:
    [[nodiscard]] std::size_t size() const { return count_; }

    /// Whether it holds so many that it should be given cells.
    [[nodiscard]] bool needs_cells() const { return cells_.empty() && count_ > few; }

    /// Lays cells over the sector's bounds. They suit the colliders that it has now.
    void make_cells(const Box& bounds);

    /// A long ray is best searched in stretches of this length.
    [[nodiscard]] double stretch() const { return cells_.empty() ? all_heights.high : 2 * side_; }

    void add(const Collider& collider);
    void remove(const Collider& collider);

    /// The two must be the same image of one object.
    void move(const Collider& from, const Collider& to);

    /// Visits those whose circles come within `reach` of p. Their order depends on the grid's past.
    template <class Visit>
    void for_each_near(Vec2 p, double reach, const Visit& visit) const {
        const auto search = [&](const std::vector<Collider>& list) {
            for (const Collider& collider : list) {
                const Vec2 apart = collider.centre - p;
                if (const double most = reach + collider.radius; dot(apart, apart) <= most * most) {
                    visit(collider);
                }
            }
        };
        search(loose_);
        if (cells_.empty()) {
            return;
        }
        const double margin = reach + side_ / 2;
        const int last_column = column_at(p.x + margin);
        for (int row = row_at(p.y - margin), last = row_at(p.y + margin); row <= last; ++row) {
            for (int column = column_at(p.x - margin); column <= last_column; ++column) {
                search(cells_[slot(row * columns_ + column)]);
            }
        }
    }

    [[nodiscard]] std::vector<Collider> all() const;

private:
    static constexpr std::size_t few = 48;

    [[nodiscard]] int column_at(double x) const {
        return static_cast<int>(std::clamp((x - corner_.x) * per_side_, 0.0, columns_ - 1.0));
    }
    [[nodiscard]] int row_at(double y) const {
        return static_cast<int>(std::clamp((y - corner_.y) * per_side_, 0.0, rows_ - 1.0));
    }
    std::vector<Collider>& list_for(const Collider& collider);

    std::vector<Collider> loose_; ///< Those that are wider than a cell; or all, without cells.
    std::vector<std::vector<Collider>> cells_; ///< By the cell that has their centre.
    std::size_t count_ = 0;
    Vec2 corner_;
    double side_ = 0;
    double per_side_ = 0;
    int columns_ = 0;
    int rows_ = 0;
};

} // namespace lintel
