// Tracks which lights reach which sectors, and by which portal paths, as a world changes.
#pragma once

#include "core/worker_pool.hpp"
#include "light/light_flood.hpp"
#include "light/lightmap.hpp"

namespace lintel {

/// How objects cast shadows.
enum class Shadows : std::uint8_t { off, stencil, map };
constexpr std::array<std::string_view, 3> shadows_names{"off", "stencil", "map"};

/// A light as it is now.
struct ActiveLight {
    Light light; ///< As the world or the draw list has it.
    LightEmitter emitter;
    Vec3 color; ///< Dimmed by its switch and its flicker.
    double level = 0;
    LightFlood flood;
    std::uint64_t flood_serial = 0; ///< It gets a new one whenever it is flooded again.
};

/// One image of a light, and all the frusta by which it reaches one sector.
struct LightPath {
    LightIndex light{};
    Transform frame; ///< From the light's frame to the sector's.
    std::vector<int> frusta;
    bool is_baked = false;  ///< The lightmaps hold it already.
    bool is_repeat = false; ///< It is there only because portals form a loop.
    double strength = 0;    ///< About how bright it is in the sector.
    int last_image = 0;     ///< The highest LightFrustum::image among its frusta.
};

/// The shadows that one object, or what stands in one opening, casts from one light.
struct ShadowName {
    LightIndex light = LightIndex::none;
    ObjectId object = ObjectId::none;
    SideIndex side = SideIndex::none;

    friend auto operator<=>(const ShadowName&, const ShadowName&) = default;
};

class Lighting {
public:
    /// Without a lightmap, every light is computed per frame, with no bounce.
    explicit Lighting(const World& world, LightmapPtr lightmap = {});

    /// Call it after the world's lights, clock, doors, portals or heights have changed, and before
    /// the next frame. A light is followed again only if it has moved, or a sector that it reaches
    /// has changed. `extra` are a draw list's lights, which are numbered after the world's.
    void update(const World& world, std::span<const Light> extra = {},
                TaskRunner* runner = nullptr);

    [[nodiscard]] std::size_t light_count() const { return lamps_.size(); }

    [[nodiscard]] const LightmapPtr& lightmap() const { return lightmap_; }
    [[nodiscard]] const ActiveLight& lamp(LightIndex index) const {
        return lamps_[slot(index)].lamp;
    }

    /// Sorted by light, except that repeats come last, the strongest first.
    [[nodiscard]] std::span<const LightPath> paths_in(SectorIndex index) const {
        return paths_.empty() ? std::span<const LightPath>{} : paths_[slot(index)];
    }

    /// Whether the sector may have more than its ambient light.
    [[nodiscard]] bool lights(SectorIndex index) const {
        return !paths_in(index).empty() || (lightmap_ && lightmap_->covers[slot(index)]);
    }

    /// How many of the lights that are on have lost their farthest images.
    [[nodiscard]] int lights_over_budget() const;

    /// For debug views: copies that lack one light's direct light, or all bounced light.
    [[nodiscard]] Lighting without(LightIndex light) const;
    [[nodiscard]] Lighting without_bounce() const;

private:
    struct Entry {
        ActiveLight lamp;
        bool is_followed = false;
        std::vector<SectorIndex> sectors;
    };

    void forget(LightIndex index);
    void add_paths(const World& world, LightIndex index);

    LightmapPtr lightmap_;
    std::vector<Entry> lamps_;
    std::vector<std::vector<LightPath>> paths_; ///< By sector; empty until there is a light.
    std::vector<LightIndex> to_follow_;
    std::vector<SectorIndex> unsorted_;
    std::uint64_t revision_ = 0;
};

/// The paths that light_in_air() takes: all but the weaker repeats.
std::span<const LightPath> paths_in_air(const Lighting& lighting, SectorIndex sector);

/// The light on a particle in mid-air, in the units of Light::color. Objects do not shadow it.
Vec3 light_in_air(const World& world, const Lighting& lighting, const Place& given);

} // namespace lintel
