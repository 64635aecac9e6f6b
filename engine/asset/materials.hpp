// A level's materials, models, sprites and sounds. Every texture and mipmap is in one array, so
// that one index names any texel.
#pragma once

#include "asset/font.hpp"
#include "asset/image.hpp"
#include "asset/material_parameters.hpp"
#include "asset/models/model.hpp"
#include "asset/sound.hpp"
#include "asset/sound_stream.hpp"

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

namespace lintel {

/// Enough to take the largest image, or a sky with its caps, down to one texel.
constexpr int mip_levels = 15;

/// All of a level's textures together: 1 GiB.
constexpr std::size_t max_texels = std::size_t{1} << 28U;

struct Mipmap {
    std::uint32_t first = 0; ///< Its top left texel; rows follow without gaps.
    std::uint16_t width = 1;
    std::uint16_t height = 1;
};

/// How objects treat a material's alpha. Walls and flats ignore it.
enum class Coverage : std::uint8_t {
    solid,
    cut_out,    ///< Alpha-tested.
    translucent ///< Blended, from back to front.
};

/// What a texture shows outside its first repeat. Walls and flats always repeat.
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// Alphas from this one up count as opaque, and those as near to 0 as clear.
constexpr unsigned least_opaque_alpha = 248;

/// How an object reads a material's texels.
struct Sampler {
    Wrap across = Wrap::repeat;
    Wrap down = Wrap::repeat;
    std::uint8_t cutoff = 128; ///< The least alpha that a cut-out draws.

    [[nodiscard]] bool repeats() const { return across == Wrap::repeat && down == Wrap::repeat; }
};

/// A material's animation frames, and the material that replaces it when it is pressed.
struct MaterialAnimation {
    std::vector<MaterialIndex> frames; ///< The material itself first; empty if not animated.
    double rate = 0;
    std::optional<MaterialIndex> pressed;
};

struct Material {
    std::string name;
    Vec2 size;                              ///< Map units that one repeat covers.
    std::array<Mipmap, mip_levels> mipmaps; ///< The one-texel level repeats to fill the array.
    Coverage coverage = Coverage::solid;
    MaterialAnimation animation;
    std::optional<MaterialParameters> parameters;
    Sampler sampler;
    bool is_unlit = false; ///< Full-bright, but without the material pass. Only for meshes.
    double drop = 0;       ///< How far a sprite of it reaches below its base.
    Vec2 origin;           ///< Of a WAD's picture, from its top left corner.

    /// Whether it is translucent with some opaque texels. Those are drawn first, alpha-tested, so
    /// that they need no sorting and cast shadows.
    [[nodiscard]] bool has_opaque_pass() const { return sampler.cutoff == least_opaque_alpha; }

    [[nodiscard]] bool casts_shadows() const {
        return coverage != Coverage::translucent || has_opaque_pass();
    }

    /// Null unless the material's parameters need the material pass.
    [[nodiscard]] const MaterialParameters* pixel_parameters() const {
        return parameters && parameters->needs_material_pass() ? &*parameters : nullptr;
    }

    /// Null unless the material has a vertex shader.
    [[nodiscard]] const MaterialParameters* displacement() const {
        return parameters && parameters->vertex_shader != nullptr ? &*parameters : nullptr;
    }
};

inline std::size_t frame_at(double seconds, double rate, std::size_t frames) {
    return slot(std::fmod(std::floor(seconds * rate + 1e-6), static_cast<double>(frames)));
}

/// An image with the caps that fade it to one colour above and below.
struct SkyPicture {
    MaterialIndex material{};
    double horizon = 0; ///< How far down it eye level is, from 0 to 1.
};

struct Sprite {
    std::vector<std::vector<MaterialIndex>> frames; ///< As a MapSprite's.
    double rate = 0;
    Vec2 size;       ///< Of its largest picture, from its base up.
    double drop = 0; ///< The most that any picture reaches below its base.
};

/// The internal name of a built-in material or model, which no name in a map can shadow.
inline std::string stock_name(std::string_view name) {
    return std::string("#").append(name);
}

/// The map's own music is loaded under this name.
constexpr std::string_view map_music = "#map";

/// The player's model is loaded under this name.
constexpr std::string_view player_stand_in = "#player";
constexpr std::string_view armed_stand_in = "#armed_player";

struct Definitions;
struct ModelOrigin;

using ModelPtr = std::shared_ptr<const Model>;
using SpritePtr = std::shared_ptr<const Sprite>;

/// A level's materials, with the models and sprites that use them, and the map's own sounds.
class Materials {
public:
    /// Nothing if the texels would pass max_texels.
    std::optional<MaterialIndex> add(const std::string& name, Image image, double texel_size,
                                     double stretch = 1);

    /// Adds a modified copy of an existing material. The two share their texels.
    MaterialIndex add_variant(Material material);

    /// Whether an image has been refused for exceeding max_texels. No more are worth loading then.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

    /// Adds the picture of a sky, which has the keys `material` and `horizon_row`. The first also
    /// becomes the material called "sky".
    bool add_sky(const std::string& material, std::optional<double> horizon_row,
                 const Image& picture);
    [[nodiscard]] std::optional<SkyPicture> sky_picture(const std::string& material,
                                                        std::optional<double> horizon_row) const;

    void set_drop(MaterialIndex index, double drop) { materials_[slot(index)].drop = drop; }
    void set_origin(MaterialIndex index, Vec2 origin) { materials_[slot(index)].origin = origin; }

    [[nodiscard]] std::optional<MaterialIndex> find(std::string_view name) const;
    [[nodiscard]] const Material& operator[](MaterialIndex index) const {
        return materials_[slot(index)];
    }
    void set_animation(MaterialIndex index, MaterialAnimation animation) {
        materials_[slot(index)].animation = std::move(animation);
    }

    /// Also binds the built-in shaders that the parameters name.
    void set_parameters(MaterialIndex index, MaterialParameters parameters);

    /// Binds each material's shaders by name, from `shaders` or else the built-in ones. `owner`
    /// keeps their code loaded.
    void bind_shaders(std::span<const NamedShader> shaders, std::shared_ptr<void> owner);

    /// Replaces a material's texels and mipmaps. The image must be of the same size.
    void repaint(MaterialIndex index, Image image);

    [[nodiscard]] std::span<const Material> all() const { return materials_; }

    [[nodiscard]] Texture texture(Mipmap mipmap) const {
        return {&texels_[mipmap.first], mipmap.width, mipmap.height};
    }

    /// The material's animation frame at this world time.
    [[nodiscard]] const Material& shown(MaterialIndex index, double seconds) const {
        const MaterialAnimation& animation = (*this)[index].animation;
        return (
            *this)[animation.frames.empty() ? index
                                            : animation.frames[frame_at(seconds, animation.rate,
                                                                        animation.frames.size())]];
    }
    [[nodiscard]] bool is_sky(MaterialIndex index) const { return index == sky_; }
    [[nodiscard]] std::span<const Pixel> texels() const { return texels_; }

    /// Null if there is none. `name` is the text that the map names the model with.
    [[nodiscard]] ModelPtr model(const std::string& name) const;
    [[nodiscard]] const std::map<std::string, ModelPtr>& models() const { return models_; }
    void add_model(const std::string& name, ModelPtr model) { models_[name] = std::move(model); }

    [[nodiscard]] SpritePtr sprite(const std::string& name) const;
    [[nodiscard]] const std::map<std::string, SpritePtr>& sprites() const { return sprites_; }
    void add_sprite(const std::string& name, Sprite sprite);

    std::map<std::string, SoundPtr, std::less<>> sounds;
    std::map<std::string, MusicFile, std::less<>> music;
    std::map<std::string, FontPtr, std::less<>> fonts;

    /// What the map's scripts declare. Null if they have not been run.
    std::shared_ptr<const Definitions> definitions;

    /// The source of each model that was imported from a file, by model name.
    std::map<std::string, std::shared_ptr<const ModelOrigin>> origins;

    /// Every file that was read or looked for, including those that models refer to.
    std::set<std::filesystem::path> files;
    std::set<std::filesystem::path> lost_files; ///< Those of them that a model does without.

private:
    std::vector<Material> materials_;
    std::map<std::string, MaterialIndex, std::less<>> by_name_;
    std::vector<Pixel> texels_;
    bool has_overflowed_ = false;
    std::optional<MaterialIndex> sky_;
    std::map<std::pair<std::string, std::optional<double>>, SkyPicture> sky_pictures_;
    std::shared_ptr<void> shaders_owner_;
    std::map<std::string, ModelPtr> models_;
    std::map<std::string, SpritePtr> sprites_;
};

} // namespace lintel
