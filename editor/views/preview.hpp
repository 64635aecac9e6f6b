// The 3D view: the game's renderer, with a camera that flies or walks.
#pragma once

#include "checks/analysis.hpp"
#include "document/edits/surfaces.hpp"
#include "render/debug/buffers.hpp"
#include "sim/player.hpp"
#include "views/sight.hpp"

namespace lintel::edit {

struct Steering {
    Input input;     ///< Its turn and look are not used.
    double rise = 0; ///< From -1 to 1, when flying.

    friend bool operator==(const Steering&, const Steering&) = default;
};

/// The camera's position, in a form that stays valid when the world is rebuilt.
struct Pose {
    SectorId sector{};
    Vec2 at;
    double yaw = 0;
    std::optional<double> eye_z; ///< Of a player on its storey. Nothing on the lowest.
};

class Preview {
public:
    /// Moves to a newer world. The camera stays put if it can, and keeps to the map's start until
    /// it has been moved.
    void show(AnalysisPtr analysis);

    /// Sets the shown world's lightmap. Until there is one, there is no bounce light.
    void set_lightmap(const LightmapPtr& lightmap);
    [[nodiscard]] LightmapPtr lightmap() const { return lightmap_; }

    Buffer buffer = Buffer::color;

    /// Call when another map is opened.
    void reset();

    /// Nothing while the map has no valid sector.
    [[nodiscard]] std::optional<Pose> pose() const;

    /// Moves the camera to `pose`. False if that is in no valid sector.
    bool stand_at(const Pose& pose);

    [[nodiscard]] bool is_walking() const { return is_walking_; }
    void set_walking(bool is_walking);

    /// Degrees to the left, and up.
    void turn(double yaw, double pitch);

    /// Flies by `motion`, in upright eye space, stopped by walls but not by things. Returns how far
    /// it went.
    Vec3 slide(Vec3 motion);

    /// Turns as turn() does, and orbits a pivot in upright eye space. Returns the pivot's new
    /// position.
    Vec3 orbit(Vec3 pivot, double yaw, double pitch);

    /// Faces a point from as near to `distance` as walls allow. `direction` is in its sector's
    /// coordinates.
    void look_at(SectorId sector, Vec3 point, Vec3 direction, double distance);

    /// Until the next world, shows the object unanimated, with this model. Null ends the override.
    void override_model(ObjectId object, ModelPtr model);

    /// True if the camera is on the move, and will need more frames.
    bool advance(double seconds, const Steering& steering);

    /// Runs the world's clock on. False if nothing in it moves by itself.
    bool animate(double seconds);

    /// Where the pixel's ray ends in the last frame, a little short of any wall. Its eye_z is the
    /// height of the floor there.
    [[nodiscard]] std::optional<Pose> place_at(Vec2 pixel) const;

    /// `pointer` is a pixel of the canvas. The surface there is outlined, and `selected` are
    /// tinted.
    void draw(const Canvas& canvas, const Surfaces& selected, std::optional<Vec2> pointer);

    /// The surface that was under the pointer in the last frame.
    [[nodiscard]] std::optional<SurfaceRef> pointed() const { return pointed_; }

    [[nodiscard]] const Sight& sight() const { return sight_; }

private:
    [[nodiscard]] const World* world() const;
    [[nodiscard]] const World& shown_world() const;
    void light();
    Vec3 fly(const World& world, Vec3 motion, const Hull& hull);
    void pass_slab(const World& world, FlatSide toward);
    void find_footing(const World& world, SectorId sector, double floor_before,
                      std::optional<double> storey_z);

    AnalysisPtr analysis_;
    LightmapPtr lightmap_;
    std::optional<Lighting> lighting_; ///< Made when it is first drawn.
    std::optional<Materials>
        captured_; ///< Made with `lighting_`: a copy with its cube maps rendered, if any.
    Player player_;
    std::optional<Tick> tick_; ///< The last one, while walking.
    double ticks_owed_ = 0;
    double clock_ = 0;
    bool has_moved_ = false;
    bool is_walking_ = false;
    FrameRenderer renderer_;
    BufferViewer viewer_;
    SurfaceFinder finder_;
    Sight sight_;
    std::optional<World> override_world_; ///< A copy of the world, for override_model().
    std::optional<SurfaceRef> pointed_;
};

} // namespace lintel::edit
