// Small pictures of things, and their footprints, for the plan and the browser. They are drawn by
// the game's renderer, on a thread of their own, when they are first wanted.
#pragma once

#include "checks/analysis.hpp"
#include "storage/background.hpp"

namespace lintel::edit {

struct ThingPicture {
    std::vector<Image> mipmaps; ///< Square, with alpha, the largest first. Empty if it has no look.
    std::vector<Vec2> footprint; ///< At a scale of 1, facing east.
};

class ThingPictures {
public:
    /// `wake` is called on another thread when there are new pictures.
    explicit ThingPictures(std::function<void()> wake) : wake_(std::move(wake)) {}

    /// Null until it has been drawn, which the next update() starts.
    std::shared_ptr<const ThingPicture> find(const MapThing& thing);

    /// `generation` changes when files must be read again.
    void update(const AnalysisPtr& analysis, const ImagesPtr& images, int generation);

    void wait() { background_.wait(); }

private:
    using Pictures = std::map<std::string, std::shared_ptr<const ThingPicture>>;

    std::function<void()> wake_;
    Pictures pictures_;
    std::set<std::string> current_; ///< Those that are drawn, or being drawn, as things look now.
    std::map<std::string, MapThing> wanted_;

    // What the looks of things depend on.
    std::shared_ptr<const Materials> materials_;
    Map settings_;
    int generation_ = 0;

    std::mutex mutex_;
    Pictures finished_;
    bool is_working_ = false;
    Background background_; ///< Last, so that it stops first.
};

} // namespace lintel::edit
