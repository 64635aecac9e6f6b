// Finds where objects may show, as the sweep goes by. A cell is the space that a run of columns
// crosses in one sector, so an object is drawn only where it really is, whatever overlaps it.
#pragma once

#include "core/linear.hpp"
#include "render/frame/scene.hpp"
#include "visibility/sweep.hpp"

namespace lintel {

/// Keeps what has dot(normal, p) + offset above zero, in plan and in the upright eye's frame.
struct CellClipPlane {
    Vec2 normal;
    double offset = 0;

    friend bool operator==(const CellClipPlane&, const CellClipPlane&) = default;

    /// Keeps what is left of the line. The reversed line gives exactly the opposite plane.
    static CellClipPlane left_of(Segment line) {
        return {lintel::left_of(line.b - line.a), cross(line.a, line.b)};
    }
    [[nodiscard]] CellClipPlane opposite() const { return {-normal, -offset}; }
    [[nodiscard]] double room_at(Vec2 p) const { return dot(normal, p) + offset; }
};

/// One object or grate, as seen in one view.
struct Appearance {
    ObjectId object = ObjectId::none;
    SideIndex grate = SideIndex::none;
    int clipped_part = 0;
    std::uint64_t portal_path = 0;

    friend auto operator<=>(const Appearance&, const Appearance&) = default;
};

struct ObjectCell {
    Appearance of;
    Transform to_eye; ///< From the object's frame, or the grate's sector's, to the upright eye's.
    int portals = 0;
    bool is_backward = false; ///< Which fan the columns are in.
    bool is_forked = false;
    int first_column = 0;
    int end_column = 0;
    int first_wanted = 0; ///< The columns that the whole object spans.
    int end_wanted = 0;
    std::optional<CellClipPlane> entry; ///< Set only if the plane cuts the object.
    std::optional<CellClipPlane> exit;
    double surface = 0; ///< As Beam::surface: the object shows only above this height.
    /// By FlatSide: the planes of portals and mirrors that cut the object. The others are all zero.
    std::array<Linear, 2> flats;
    bool is_distant = false; ///< It is in a skybox.
};

/// A cell of a sector that has particles.
struct ParticleCell {
    SectorIndex sector{};
    std::uint64_t portal_path = 0;
    Transform to_eye; ///< From the sector's coordinates to the upright eye's.
    int portals = 0;
    bool is_backward = false;
    Wedge slopes;
    CellClipPlane entry{{}, 1};
    CellClipPlane exit;
    double surface = 0;
    bool is_forked = false;
};

/// How much of an object shows to an eye, from 0 to 1. `surface` is Beam::surface.
double opacity_of(const Object& object, const Transform& to_eye, double surface);

/// A view, and the one whose portal it is seen through.
struct ViewLink {
    std::uint64_t last_portal_path = 0;
    std::uint64_t portal_path = 0;

    friend auto operator<=>(const ViewLink&, const ViewLink&) = default;
};

class CellFinder {
public:
    /// Nothing is found behind more portals than the limit. With `shares_images`, views that
    /// put an object in one place give it one Appearance, whose `portal_path` is none of theirs.
    void start(const Scene& scene, const Fan& fan, int portal_limit, bool shares_images);
    void enter(const Beam& beam, const Window& window);
    void reach(const Beam& beam, SideIndex index, int first, int end);

    [[nodiscard]] std::span<const ObjectCell> cells() const { return cells_; }
    [[nodiscard]] std::span<const ParticleCell> air() const { return air_; }
    [[nodiscard]] std::span<const ViewLink> views() const { return views_; }

private:
    struct Candidate {
        ObjectCell cell;
        std::array<Vec2, 4> corners; ///< In the upright eye's frame.
    };

    [[nodiscard]] Vec2 upright(Vec2 p) const { return fan_->backward ? -p : p; }

    /// Keeps the eye's side of a line in the fan's frame.
    [[nodiscard]] CellClipPlane before(Segment seen) const;

    /// Exactly the opposite of the last cell's exit, so that they meet without a crack.
    [[nodiscard]] std::optional<CellClipPlane> entry_of(const Beam& beam) const;
    /// Sets the cell's `flats`. False if the object lies wholly beyond one.
    bool cut_by_flats(const Beam& beam, const Bounds& bounds, ObjectCell& cell) const;

    void consider(const Beam& beam, const Transform& to_eye, const SectorLink& link,
                  const Window& window);

    const Scene* scene_ = nullptr;
    const Fan* fan_ = nullptr;
    int portal_limit_ = 0;
    bool shares_images_ = false;
    std::vector<Candidate> candidates_; ///< In the sector that is being crossed.
    std::vector<ObjectCell> cells_;
    std::vector<ParticleCell> air_;
    std::vector<ViewLink> views_;
};

} // namespace lintel
