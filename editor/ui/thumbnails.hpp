// Textures for the interface: icons, and small pictures of what the browsers offer. Each is made
// when it is first wanted.
#pragma once

#include "app/editor.hpp"
#include "platform/display.hpp"

#include <chrono>

namespace lintel::edit {

constexpr float thumbnail_points = 88;

class Thumbnails {
public:
    Thumbnails(const Display& display, Editor& editor) : display_(display), editor_(editor) {}

    /// Before each frame. Forgets pictures that may have changed.
    void start();

    /// Null for one that has no picture, or for which this frame has no time left.
    SDL_Texture* of_material(const std::string& name);
    SDL_Texture* of_thing(const CatalogEntry& entry);

    /// White, to be tinted.
    SDL_Texture* icon(std::string_view name, int pixels);

    /// Whether another frame would show more.
    [[nodiscard]] bool is_behind() const { return is_behind_; }

private:
    struct Made {
        Owned<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
        std::shared_ptr<const ThingPicture> source;
    };

    [[nodiscard]] bool has_time();
    [[nodiscard]] Owned<SDL_Texture> texture_of(const Image& image) const;

    const Display& display_;
    Editor& editor_;
    PlanPtr plan_;
    Map map_; ///< Its settings only.
    ImagesPtr images_;
    std::map<std::string, Made> materials_;
    std::map<std::string, Made> things_;
    std::map<std::string, Made> prefabs_;
    std::map<std::pair<std::string_view, int>, Made> icons_;
    std::chrono::steady_clock::time_point deadline_;
    bool is_behind_ = false;
};

} // namespace lintel::edit
