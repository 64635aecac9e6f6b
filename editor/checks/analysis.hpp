// Everything derived from a map that is too slow to compute in a frame: check results, textures and
// the world for the 3D view.
#pragma once

#include "campaign/module.hpp"
#include "checks/finding.hpp"
#include "level/map_logic.hpp"
#include "light/bake/cache.hpp"

namespace lintel::edit {

/// A short stretch of a camera's path.
struct Track {
    SectorId sector{};
    Segment line;
};

struct Analysis {
    PlanPtr plan;
    std::vector<Finding> findings;              ///< Errors first.
    std::shared_ptr<const Materials> materials; ///< All that the map uses, if they could be loaded.
    std::optional<World> world;                 ///< Built from the map's valid parts, if any.
    std::uint64_t bake_key = 0;                 ///< 0 if the world has nothing to bake.
    std::vector<Track> camera_tracks;

    /// The 3D view's own copy of the world, whose clock it runs and from which hidden things are
    /// gone. Null if it would be the same as `world`.
    std::shared_ptr<World> shown_world;
    bool is_animated = false;

    std::optional<MapLogic> logic; ///< Set whenever `world` is.
    std::vector<ObjectId> things;  ///< The world's object for each of the plan's things, or none.
    std::vector<int> slab_numbers; ///< For each of the world's slabs, its SurfaceRef::slab.

    [[nodiscard]] std::size_t count(Severity severity) const;

    /// There must be a world.
    [[nodiscard]] const LevelData& level() const {
        return world->level(); // NOLINT(bugprone-unchecked-optional-access)
    }

    /// Null for a thing that is not shown, and for anything else.
    [[nodiscard]] const Object* object_of(ObjectRef ref) const;

    /// Null unless it is a thing whose model is a file.
    [[nodiscard]] std::shared_ptr<const ModelOrigin> origin_of(ObjectRef ref) const;
};

using AnalysisPtr = std::shared_ptr<const Analysis>;
using ImagesPtr = std::shared_ptr<const ImageSource>;

/// Analyses maps, and caches the textures from one analysis to the next.
class Analyser {
public:
    /// Files are read again whenever `generation` changes.
    AnalysisPtr analyse(const PlanPtr& plan, const ImagesPtr& images, int generation,
                        bool is_in_wad);

    Module module; ///< For its shaders. Load it before the first analysis that needs them.
    bool has_module = false;

private:
    void update_materials(const Map& map, const ImagesPtr& images);

    std::shared_ptr<const Materials> materials_;
    std::vector<Message> errors_; ///< Includes warnings.
    bool has_warnings_ = false;

    // The inputs that the materials were loaded for.
    ImagesPtr images_;
    MapSettings settings_;
    std::map<std::string, MeshEdits> mesh_edits_;
    int generation_ = 0;
    std::set<std::string> names_; ///< Of materials, and of what objects need.
};

} // namespace lintel::edit
