// Blocks are rectangles of the grid's cells. The grid's other vertices are pushed off their lines.
#include "support/cut_room.hpp"

#include "world/locate.hpp"

namespace lintel::test {
namespace {

constexpr double room_height = 256;

struct Block {
    enum class Kind { pillar, platform, low_ceiling, skylight };

    Kind kind{};
    int left = 0; ///< In the grid's vertices.
    int bottom = 0;
    int right = 0;
    int top = 0;

    [[nodiscard]] bool touches(int x, int y, int margin = 0) const {
        return x >= left - margin && x <= right + margin && y >= bottom - margin &&
               y <= top + margin;
    }

    void shape(MapSector& sector) const {
        sector.floor.z = kind == Kind::platform ? 40 : 0;
        sector.ceiling.z = kind == Kind::low_ceiling ? 170 : room_height;
        sector.ceiling.material = kind == Kind::skylight ? "sky" : sector.ceiling.material;
    }
};

class GridCutter {
public:
    GridCutter(Random& random, const RoomRecipe& recipe)
        : random_(random), across_(static_cast<int>(std::sqrt(recipe.sectors / 1.25))),
          spare_(recipe.sectors - across_ * across_) {
        for (int tries = 0; tries < 10 * recipe.blocks && count_of(blocks_) < recipe.blocks;
             ++tries) {
            try_block();
        }
        for (int i = 0; i < (across_ + 1) * (across_ + 1); ++i) {
            const int x = i % (across_ + 1);
            const int y = i / (across_ + 1);
            const bool is_free =
                x > 0 && y > 0 && x < across_ && y < across_ &&
                std::ranges::none_of(blocks_, [&](const Block& b) { return b.touches(x, y); });
            const Vec2 push{random.between(-0.2, 0.2), random.between(-0.2, 0.2)};
            points_.push_back((Vec2{1.0 * x, 1.0 * y} + (is_free ? push : Vec2{})) *
                              (cut_room_size / across_));
        }
    }

    Sketch whole() {
        Sketch sketch;
        sketch.room(at(0, 0), at(across_, across_), 0, room_height);
        for (const Block& block : blocks_) {
            const Vec2 low = at(block.left, block.bottom);
            const Vec2 high = at(block.right, block.top);
            sketch.map.sectors[0].holes.push_back(
                {sketch.vertex(low), sketch.vertex({high.x, low.y}), sketch.vertex(high),
                 sketch.vertex({low.x, high.y})});
            if (block.kind != Block::Kind::pillar) {
                block.shape(sketch.room(low, high, 0, room_height));
            }
        }
        return sketch;
    }

    Sketch cut() {
        Sketch sketch;
        for (int i = 0; i < across_ * across_; ++i) {
            add_cell(i % across_, i / across_, sketch);
        }
        return sketch;
    }

private:
    [[nodiscard]] Vec2 at(int x, int y) const { return points_[slot(y * (across_ + 1) + x)]; }

    void try_block() {
        const int widest = std::max(across_ / 8, 1);
        Block block{static_cast<Block::Kind>(blocks_.size() % 4), 1 + random_.below(across_ - 2),
                    1 + random_.below(across_ - 2)};
        block.right = std::min(block.left + 1 + random_.below(widest), across_ - 1);
        block.top = std::min(block.bottom + 1 + random_.below(widest), across_ - 1);
        if (std::ranges::none_of(blocks_, [&](const Block& other) {
                return other.left <= block.right && block.left <= other.right &&
                       other.bottom <= block.top && block.bottom <= other.top;
            })) {
            blocks_.push_back(block);
        }
    }

    void add_cell(int x, int y, Sketch& sketch) {
        const auto block = std::ranges::find_if(blocks_, [&](const Block& other) {
            return other.touches(x, y) && other.touches(x + 1, y + 1);
        });
        if (block != blocks_.end() && block->kind == Block::Kind::pillar) {
            return;
        }
        std::vector<std::vector<Vec2>> pieces{
            {at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)}};
        if (spare_ > 0 && random_.chance(0.25)) {
            --spare_;
            std::vector<Vec2> all = pieces[0];
            std::ranges::rotate(all, all.begin() + random_.below(2));
            pieces = {{all[0], all[1], all[2]}, {all[2], all[3], all[0]}};
        }
        for (const std::vector<Vec2>& piece : pieces) {
            MapSector& sector = sketch.polygon(piece, 0, room_height);
            if (block != blocks_.end()) {
                block->shape(sector);
            }
        }
    }

    Random& random_;
    int across_;
    int spare_;
    std::vector<Block> blocks_;
    std::vector<Vec2> points_;
};

/// Makes mirrors of all the sides along the south wall.
void silver_south_wall(Map& map) {
    for (const MapSector& sector : map.sectors) {
        for (std::size_t i = 0; i < sector.outline.size(); ++i) {
            const VertexId from = sector.outline[i];
            const VertexId to = sector.outline[(i + 1) % sector.outline.size()];
            if (map.vertices[from].at.y == 0 && map.vertices[to].at.y == 0) {
                map.sides.emplace_back(MapSide{{sector.id, {from, to}}}).mirror = true;
            }
        }
    }
}

} // namespace

CutRoom random_cut_room(Random& random, const RoomRecipe& recipe) {
    GridCutter cutter(random, recipe);
    CutRoom room{cutter.whole().map, cutter.cut().map};
    for (Map* const map : {&room.whole, &room.cut}) {
        map->start.at = Vec2{3, 7};
        map->sky.material = "#8090c0";
        if (recipe.has_mirror) {
            silver_south_wall(*map);
        }
    }
    return room;
}

Vec3 random_spot(Random& random, const World& whole, Range heights) {
    constexpr double clearance = 24;
    while (true) {
        const Vec2 at{random.between(0, cut_room_size), random.between(0, cut_room_size)};
        if (contains(whole, SectorIndex{0}, at) &&
            std::ranges::all_of(whole.sides_of(SectorIndex{0}), [&](const Side& side) {
                return distance_to(side, at) > clearance;
            })) {
            return with_z(at, random.between(heights.low, heights.high));
        }
    }
}

} // namespace lintel::test
