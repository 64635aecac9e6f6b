// Which textures are animated and which are switches: Doom's own, ANIMATED, SWITCHES and ANIMDEFS.
#pragma once

#include "doom/resources/graphics.hpp"

namespace lintel {

constexpr std::size_t max_animation_frames = 1024;

struct AnimationFrame {
    std::string texture;
    int tics = 8; ///< 35 to a second.
};

class DoomAnimations {
public:
    /// Faults in the lumps are warnings.
    DoomAnimations(const Resources& resources, const DoomGraphics& graphics, const Report& report);

    /// What the texture shows in turn; nothing if it is still.
    [[nodiscard]] std::vector<AnimationFrame> frames_of(const std::string& texture,
                                                        TextureUse use) const;

    /// What a switch turns into; empty for any other texture.
    [[nodiscard]] std::string pressed(const std::string& texture) const;

    /// An effect of the texture's that Lintel lacks, such as "warping textures"; or empty.
    [[nodiscard]] std::string_view lack_of(const std::string& texture) const;

private:
    friend class AnimdefsReader;
    using Frames = std::shared_ptr<const std::vector<AnimationFrame>>;

    void add_range(const std::string& first, const std::string& last, TextureUse use, int tics,
                   bool oscillates = false);
    void read_animated(std::string_view lump);
    void read_switches(std::string_view lump);

    const DoomGraphics& graphics_;
    std::map<std::pair<std::string, TextureUse>, std::pair<Frames, std::size_t>>
        animations_; ///< With the frame that each starts on.
    std::map<std::string, std::string> switches_;
    bool has_own_switches_ = false; ///< In place of all that are called SW1 and SW2.
    std::map<std::string, std::string_view> lacks_;
    std::size_t frames_listed_ = 0;
};

} // namespace lintel
