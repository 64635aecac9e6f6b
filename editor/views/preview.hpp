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

/// Where the camera is, in terms that outlive a world.
struct Pose {
    SectorId sector{};
    Vec2 at;
    double yaw = 0;
};

class Preview {
public:
    /// Moves to a newer world. The camera stays put if it can, and keeps to the map's start until
    /// it has been moved.
    void show(AnalysisPtr analysis);

    /// That of the world that is shown. Until there is one, lights have no bounce.
    void set_lightmap(const LightmapPtr& lightmap);
    [[nodiscard]] LightmapPtr lightmap() const { return lightmap_; }

    Buffer buffer = Buffer::color;

    /// For another map.
    void reset();

    /// Nothing while the map has no sound sector.
    [[nodiscard]] std::optional<Pose> pose() const;

    /// Stands there. False if it is in no sound sector.
    bool stand_at(const Pose& pose);

    [[nodiscard]] bool is_walking() const { return is_walking_; }
    void set_walking(bool is_walking);

    /// Degrees to the left, and up.
    void turn(double yaw, double pitch);

    /// Flies by so much of the upright eye's frame, stopped by walls but not by things. Gives how
    /// far it went.
    Vec3 slide(Vec3 motion);

    /// Turns as turn() does, and flies round a point of that frame. Gives where the point then is.
    Vec3 orbit(Vec3 pivot, double yaw, double pitch);

    /// Faces a point from as near to `distance` as walls allow. `way` is in its sector's
    /// coordinates.
    void look_at(SectorId sector, Vec3 point, Vec3 way, double distance);

    /// Until the next world, shows an object at rest with this model. Null ends that.
    void understudy(ObjectId object, ModelPtr model);

    /// True if the camera is on the move, and will need more frames.
    bool advance(double seconds, const Steering& steering);

    /// `pointer` is a pixel of the canvas. The surface there is outlined, and `selected` are
    /// tinted.
    void draw(const Canvas& canvas, const Surfaces& selected, std::optional<Vec2> pointer);

    /// What the last frame had under its pointer.
    [[nodiscard]] std::optional<SurfaceRef> pointed() const { return pointed_; }

    [[nodiscard]] const Sight& sight() const { return sight_; }

private:
    [[nodiscard]] const World* world() const;
    void light();
    Vec3 fly(const World& world, Vec3 motion, const Hull& hull);
    void find_footing(const World& world, SectorId sector, double floor_before);

    AnalysisPtr analysis_;
    LightmapPtr lightmap_;
    std::optional<Lighting> lighting_; ///< Made when it is first drawn.
    std::optional<Materials>
        captured_; ///< With that: a copy with its cube maps drawn, if it has any.
    Player player_;
    std::optional<Tick> tick_; ///< The last one, while walking.
    double ticks_owed_ = 0;
    bool has_moved_ = false;
    bool is_walking_ = false;
    FrameRenderer renderer_;
    BufferViewer viewer_;
    SurfaceFinder finder_;
    Sight sight_;
    std::optional<World> rehearsal_; ///< A copy of the world, with the understudy.
    std::optional<SurfaceRef> pointed_;
};

} // namespace lintel::edit
