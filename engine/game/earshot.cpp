// Two floods: the second starts beyond the sides that stopped the first.
#include "game/earshot.hpp"

#include "world/locate.hpp"

namespace lintel {
namespace {

class NoiseFlood {
public:
    explicit NoiseFlood(const GameState& play)
        : play_(play), world_(play.world), is_reached_(world_.sectors().size()) {}

    std::vector<bool> run(SectorIndex from) && {
        spread({from});
        spread(std::exchange(muffled_, {}));
        return std::move(is_reached_);
    }

private:
    void spread(const std::vector<SectorIndex>& starts) {
        std::ranges::for_each(starts, [&](SectorIndex sector) { reach(sector); });
        while (!waiting_.empty()) {
            const Sector& sector = world_.sector(waiting_.back());
            waiting_.pop_back();
            world_.for_each_tier(world_.index_of(sector), [&](const Side& tier) {
                pass(tier);
                const Side* const backing = world_.backing_of(tier);
                world_.for_each_aperture(
                    backing != nullptr ? *backing : tier,
                    [&](const Aperture& hole) { pass(world_.side(hole.through)); });
            });
            for (const FlatSide which : both_flats) {
                if (sector.flat(which).is_open()) {
                    reach(world_.beyond(sector.flat(which), which));
                }
            }
            if (const SectorIndex next = world_.level().next_in_group[slot(sector.home)];
                sector.home == sector.top && world_.sector(next).top == next) {
                reach(next);
            }
        }
    }

    void pass(const Side& side) {
        if (!side.is_open() || is_reached_[slot(world_.beyond(side))] || is_shut(world_, side)) {
            return;
        }
        const Aperture* const doorway = world_.doorway_in(side);
        if (doorway != nullptr && world_.door(doorway->door).open == 0) {
            return;
        }
        const std::set<SideIndex>& blocking = play_.logic.blocking_noise;
        if (blocking.contains(world_.home_of(world_.index_of(side))) ||
            blocking.contains(world_.home_of(side.leads_to))) {
            return muffled_.push_back(world_.beyond(side));
        }
        reach(world_.beyond(side));
    }

    void reach(SectorIndex sector) {
        if (!is_reached_[slot(sector)]) {
            is_reached_[slot(sector)] = true;
            waiting_.push_back(sector);
        }
    }

    const GameState& play_;
    const World& world_;
    std::vector<bool> is_reached_;
    std::vector<SectorIndex> waiting_;
    std::vector<SectorIndex> muffled_;
};

} // namespace

std::vector<Actor*> actors_in_earshot(const GameState& play, SectorIndex from) {
    const std::vector<bool> is_reached = NoiseFlood(play).run(from);
    std::vector<Actor*> found;
    play.actors.for_each([&](Actor& actor) {
        found.insert(found.end(), is_reached[slot(play.body_of(actor).feet.sector)] ? 1 : 0,
                     &actor);
    });
    return found;
}

} // namespace lintel
