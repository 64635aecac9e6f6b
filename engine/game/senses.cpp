// Sight is a flood and a ray; hearing is sound's own search; and touch is tried only round actors
// that have moved, or that touched something in the last tick.
#include "game/senses.hpp"

#include "core/angle.hpp"
#include "game/actors.hpp"
#include "game/neighbours.hpp"
#include "world/open_flats.hpp"
#include "world/sector_links.hpp"

#include <ranges>

namespace lintel {
namespace {

/// Whether every line through the level can also be followed backward, at the same length.
bool is_reversible(const GameState& play) {
    return play.logic.has_plain_portals && play.rejoined.empty() &&
           std::ranges::all_of(play.portals, [](const auto& entry) {
               const OpenPortal& portal = entry.second;
               return !portal.is_one_way && portal.ends[0].scale == portal.ends[1].scale;
           });
}

/// The images of the sector of `to`, as seen from `from`, found by a flood from `to`.
std::vector<SectorImage> images_seen_backward(GameState& play, const Place& from, const Place& to,
                                              double range) {
    constexpr std::size_t most_outlooks = 16;
    std::vector<GameScratch::Outlook>& outlooks = play.scratch.outlooks;
    auto found = std::ranges::find_if(outlooks, [&](const GameScratch::Outlook& other) {
        return other.from == to && other.radius >= range && other.revision == play.world.revision();
    });
    if (found == outlooks.end()) {
        outlooks.resize(std::min(outlooks.size(), most_outlooks));
        found = outlooks.insert(outlooks.end(), {to, range, play.world.revision(),
                                                 sectors_near(play.world, to, 1.001 * range)});
    }
    const GameScratch::Outlook& outlook = *found;
    const Settled viewer = settle(play.world, from);
    const Settled target = settle(play.world, to);
    std::vector<SectorImage> images;
    for (const SectorImage& image : outlook.images) {
        if (image.sector == viewer.place.sector) {
            images.push_back(
                {target.place.sector,
                 then(then(viewer.transform, inverse(image.transform)), target.transform)});
        }
    }
    return images;
}

PortalGroups& portal_groups_of(GameState& play) {
    GameScratch& scratch = play.scratch;
    if (const auto handles = std::views::keys(play.portals);
        !scratch.portal_groups || !std::ranges::equal(handles, scratch.grouped_portals)) {
        scratch.grouped_portals.assign(handles.begin(), handles.end());
        return scratch.portal_groups.emplace(play.world);
    }
    return *scratch.portal_groups;
}

/// A flood from each viewer would cost as much as the level is large, so the portals alone are
/// searched.
std::vector<SectorImage> images_seen_forward(GameState& play, const Place& from, const Place& to,
                                             double range) {
    const Settled viewer = settle(play.world, from);
    const Place target = settle(play.world, to).place;
    const std::optional<std::vector<Transform>> found =
        portal_groups_of(play).images(viewer.place, target, range * viewer.transform.scale);
    if (!found) {
        return sectors_near(play.world, from, range);
    }
    std::vector<SectorImage> images;
    for (const Transform& transform : *found) {
        const Vec3 offset = inverse(transform).point(target.position) - viewer.place.position;
        if (length(offset) <= range * viewer.transform.scale) {
            const Trace line = trace(play.world, viewer.place, offset, {.meets_objects = false});
            add_image(images, {target.sector,
                               then(viewer.transform, line.hit ? transform : line.transform)});
        }
    }
    return images;
}

bool listens_for(const Actor& actor, const Actor& other) {
    const Touches touches = actor.traits.touches;
    return actor.has(Callback::touch) && !actor.is_dead &&
           (touches == Touches::all || other.is_player() ||
            (touches == Touches::others && other.kind != actor.kind));
}

bool are_touching(const GameState& play, const Actor& actor, const Neighbour& neighbour) {
    const Actor& other = *neighbour.actor;
    const double margin =
        touch_margin / 2 *
        std::min(actor.traits.radius * neighbour.own_frame.scale / actor.traits.scale,
                 other.traits.radius * neighbour.frame.scale / other.traits.scale);
    if (common(neighbour.own.heights, neighbour.solid.heights).size() < -margin ||
        neighbour.gap() > margin) {
        return false;
    }

    // What is not solid can reach through a thin wall.
    const Vec3 apart =
        inverse(neighbour.to_body(play.world)).point(middle_of(play, other).position);
    const Transform home =
        then(inverse(neighbour.own_frame), play.world.object(actor.object).frame());
    const Place from = middle_of(play, actor);
    const auto by_openings = [&](const Side& side, Vec3, const Transform&) {
        const Aperture* const doorway = play.world.doorway_in(side);
        const bool is_barred = doorway != nullptr && play.world.door(doorway->door).open == 0;
        return is_barred || is_shut(play.world, side) ? Flow::stop : Flow::pass;
    };
    return (actor.traits.is_solid && other.traits.is_solid) ||
           glide(play.world, from, (home.point(apart) - from.position) * 0.999, by_openings)
               .is_whole;
}

} // namespace

Viewpoint eye_of(const GameState& play, const Actor& actor) {
    return actor.is_player()
               ? viewpoint_of(play.player)
               : Viewpoint{middle_of(play, actor), actor.body.yaw, 0, actor.body.size};
}

std::optional<Bearing> bearing_between(GameState& play, const Place& from, const Place& to,
                                       double range, const Hull& ray, double slack) {
    const World& world = play.world;
    std::vector<SectorImage> images;
    if (world.has_had_portals()) {
        images = is_reversible(play) ? images_seen_backward(play, from, to, range)
                                     : images_seen_forward(play, from, to, range);
    }
    const std::array rises{0.0, slack, -slack};
    for (const double rise : std::span(rises).first(slack > 0 ? rises.size() : 1)) {
        const Place part{to.sector, to.position + Vec3{0, 0, rise}};
        if (!world.has_had_portals()) {
            images = {{settle(world, part).place.sector}};
        }
        if (std::optional<Bearing> bearing = bearing_of(world, from, images, part, range, ray)) {
            return bearing;
        }
    }
    return std::nullopt;
}

Bearing bearing_past_walls(GameState& play, const Place& from, const Place& to) {
    if (!play.world.has_had_portals()) {
        return {to.position - from.position, {}};
    }
    return portal_groups_of(play).bearing(from, to);
}

std::vector<NearActor> actors_near(const GameState& play, const Place& place, double radius,
                                   FunctionRef<bool(const Actor&)> is_wanted) {
    const std::vector<SectorImage> images = sectors_near(play.world, place, radius);
    std::vector<NearActor> near;
    for (Actor* const actor : actors_among(play, images, place, radius)) {
        if (const std::optional<Bearing> bearing =
                !actor->is_removed && is_wanted(*actor) && !actor->is_removed
                    ? bearing_of(play.world, place, images, middle_of(play, *actor), radius)
                    : std::nullopt) {
            near.push_back({actor, *bearing});
        }
    }
    return near;
}

Impact cast(const World& world, const Viewpoint& from, Vec3 motion, const Hull& hull) {
    const Trace line = trace(world, from.eye, motion, hull);
    return {{line.end, line.portals > 0 ? line.transform.yaw(from.yaw) : from.yaw, from.pitch,
             from.size * line.transform.scale},
            line.hit,
            length(motion) * line.fraction / from.size,
            line.portals};
}

void make_noise(GameState& play, const Viewpoint& at, double range, ActorId source) {
    // The search is in the units of its listener, and has a fixed range in those.
    const double scale = std::max(range / hearing_range, 1.0);
    std::optional<SoundPropagation> propagation;
    std::vector<std::pair<Actor*, double>> hearers;
    play.actors.for_each([&](Actor& actor) {
        if (!actor.has(Callback::hear) || actor.is_dead || actor.id == source) {
            return;
        }
        if (!propagation) {
            propagation.emplace(play.world, Viewpoint{at.eye, at.yaw, 0, at.size * scale});
        }
        if (const std::optional<Heard> heard = propagation->hear(middle_of(play, actor));
            heard && heard->cost() * scale <= range) {
            hearers.emplace_back(&actor, heard->distance * scale);
        }
    });
    for (const auto& [actor, distance] : hearers) {
        play.script->call(*actor, Callback::hear, {at, source, distance});
    }
}

void find_touches(GameState& play) {
    std::vector<std::pair<ActorId, ActorId>> pairs;
    std::vector<ActorId> searchers = play.scratch.moved;
    searchers.insert(searchers.end(), play.touching.begin(), play.touching.end());
    for (const ActorId id : searchers) {
        const Actor* const actor = play.actors.find(id);
        if (actor == nullptr) {
            continue;
        }
        const auto may_matter = [&](const Actor& other) {
            return listens_for(*actor, other) || listens_for(other, *actor);
        };
        for (const Neighbour& neighbour : neighbours_of(play, actor->object, may_matter)) {
            if (are_touching(play, *actor, neighbour)) {
                pairs.emplace_back(std::minmax(id, neighbour.actor->id));
            }
        }
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    play.touching.clear();
    for (const auto& [first, second] : pairs) {
        play.touching.insert(second);
        for (const auto& [own, others] : {std::pair(first, second), {second, first}}) {
            const Actor* const actor = play.actors.find(own);
            const Actor* const other = play.actors.find(others);
            if (actor != nullptr && other != nullptr && listens_for(*actor, *other)) {
                play.script->call(*actor, Callback::touch, {others});
            }
        }
    }
}

} // namespace lintel
