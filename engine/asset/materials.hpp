// Every texture of a level, with its mipmaps, in one array, so that one index names any texel.
#pragma once

#include "asset/image.hpp"
#include "asset/material_parameters.hpp"
#include "asset/models/model.hpp"
#include "asset/sound.hpp"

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

/// What an object does with a material's opacity. Walls and flats ignore it.
enum class Coverage : std::uint8_t {
    solid,
    cut_out,    ///< A texel is there or not.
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

/// What else a material may show.
struct MaterialAnimation {
    std::vector<MaterialIndex> frames; ///< Itself first; empty if it keeps still.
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
    bool is_unlit = false; ///< As a finish that glows, but on the plain path. Only for meshes.

    /// Whether it is translucent but for some texels. Those are drawn first, as a cut-out, so that
    /// they need no sorting and cast shadows.
    [[nodiscard]] bool has_opaque_pass() const { return sampler.cutoff == least_opaque_alpha; }

    [[nodiscard]] bool casts_shadows() const {
        return coverage != Coverage::translucent || has_opaque_pass();
    }

    /// Null unless it has a finish that changes its pixels.
    [[nodiscard]] const MaterialParameters* pixel_parameters() const {
        return parameters && parameters->needs_material_pass() ? &*parameters : nullptr;
    }

    /// Null unless it has a finish with a vertex shader.
    [[nodiscard]] const MaterialParameters* displacement() const {
        return parameters && parameters->vertex_shader != nullptr ? &*parameters : nullptr;
    }
};

inline std::size_t frame_at(double seconds, double rate, std::size_t frames) {
    return slot(std::fmod(std::floor(seconds * rate + 1e-6), static_cast<double>(frames)));
}

struct Sky {
    MaterialIndex material{};
    int repeat = 1;     ///< Copies of the picture in a full turn.
    double horizon = 0; ///< How far down the picture eye level is, from 0 to 1.
};

struct Sprite {
    std::vector<std::vector<MaterialIndex>> frames; ///< As a MapSprite's.
    double rate = 0;
    Vec2 size; ///< Of its largest picture.
};

/// What a built-in material is called in a model, where no name of a map's can hide it.
inline std::string stock_name(std::string_view name) {
    return std::string("#").append(name);
}

/// The player's model is loaded under this name.
constexpr std::string_view player_stand_in = "#player";

struct ModelOrigin;

using ModelPtr = std::shared_ptr<const Model>;
using SpritePtr = std::shared_ptr<const Sprite>;

/// With the models and sprites that are made of them, and the map's own sounds.
class Materials {
public:
    /// Nothing if the texels would pass max_texels.
    std::optional<MaterialIndex> add(const std::string& name, Image image, double texel_size);

    /// A changed copy of one that is here already. They share their texels.
    MaterialIndex add_variant(Material material);

    /// Whether a picture has been turned away, after which no more are worth loading.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

    /// Adds the material called "sky".
    bool add_sky(const Image& picture, int repeat, double horizon_row);

    [[nodiscard]] std::optional<MaterialIndex> find(std::string_view name) const;
    [[nodiscard]] const Material& operator[](MaterialIndex index) const {
        return materials_[slot(index)];
    }
    void set_animation(MaterialIndex index, MaterialAnimation animation) {
        materials_[slot(index)].animation = std::move(animation);
    }

    /// With the built-in shaders that it names.
    void set_parameters(MaterialIndex index, MaterialParameters parameters);

    /// Gives each finish the shaders that it names, from among these or else the built-in ones.
    /// `owner` keeps them loaded.
    void bind_shaders(std::span<const NamedShader> shaders, std::shared_ptr<void> owner);

    /// The picture must be of the size that it had.
    void repaint(MaterialIndex index, Image image);

    [[nodiscard]] std::span<const Material> all() const { return materials_; }

    [[nodiscard]] Texture texture(Mipmap mipmap) const {
        return {&texels_[mipmap.first], mipmap.width, mipmap.height};
    }

    /// The frame that it shows at this time by the world's clock.
    [[nodiscard]] const Material& shown(MaterialIndex index, double seconds) const {
        const MaterialAnimation& animation = (*this)[index].animation;
        return (
            *this)[animation.frames.empty() ? index
                                            : animation.frames[frame_at(seconds, animation.rate,
                                                                        animation.frames.size())]];
    }
    [[nodiscard]] bool is_sky(MaterialIndex index) const { return sky_ && index == sky_->material; }
    [[nodiscard]] Sky sky() const { return sky_.value_or(Sky{}); }
    [[nodiscard]] std::span<const Pixel> texels() const { return texels_; }

    /// Null if there is none. A model goes by the text that a map names it with.
    [[nodiscard]] ModelPtr model(const std::string& name) const;
    [[nodiscard]] const std::map<std::string, ModelPtr>& models() const { return models_; }
    void add_model(const std::string& name, ModelPtr model) { models_[name] = std::move(model); }

    [[nodiscard]] SpritePtr sprite(const std::string& name) const;
    [[nodiscard]] const std::map<std::string, SpritePtr>& sprites() const { return sprites_; }
    void add_sprite(const std::string& name, Sprite sprite);

    std::map<std::string, SoundPtr, std::less<>> sounds;

    /// Of the models that are files, by the same names.
    std::map<std::string, std::shared_ptr<const ModelOrigin>> origins;

    /// All that were read or looked for, with those that models name.
    std::set<std::filesystem::path> files;

private:
    std::vector<Material> materials_;
    std::map<std::string, MaterialIndex, std::less<>> by_name_;
    std::vector<Pixel> texels_;
    bool has_overflowed_ = false;
    std::optional<Sky> sky_;
    std::shared_ptr<void> shaders_owner_;
    std::map<std::string, ModelPtr> models_;
    std::map<std::string, SpritePtr> sprites_;
};

} // namespace lintel
