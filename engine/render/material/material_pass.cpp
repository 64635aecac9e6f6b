// The material pass: gathers pixels into blocks, runs the surface shaders on them, and writes the
// results to the G-buffer. Highway compiles this file once for each instruction set.
#include "render/material/material_pass.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/material/material_pass.cpp"
#include <hwy/foreach_target.h>

#include "raster/paint-inl.hpp"
#include "render/frame/receivers-inl.hpp"
#include "render/material/shaders-inl.hpp"
#include "render/material/textures-inl.hpp"
#include "render/shade/spans-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lintel::HWY_NAMESPACE {
namespace {

class MaterialShader {
public:
    /// `owner` is 0 for a flat surface.
    MaterialShader(const MaterialPass& material_pass, std::uint32_t owner, Band& band,
                   SurfaceBlock& block)
        : pass_(material_pass), scene_(*material_pass.scene), parameters_(material_pass.parameters),
          owner_(owner), band_(band), block_(block),
          is_smooth_(scene_.is_smooth() || (parameters_ != nullptr && parameters_->is_smooth)),
          reflects_(parameters_ != nullptr && parameters_->environment != Environment::none &&
                    scene_.mode == RenderMode::color),
          has_positions_(reflects_ || (parameters_ != nullptr && parameters_->shader != nullptr)),
          bends_(parameters_ != nullptr &&
                 (parameters_->normals || parameters_->shader != nullptr)),
          has_normals_(has_positions_ || bends_ || scene_.mode == RenderMode::normals),
          recolors_(material_pass.recolors), textures_(material_pass) {
        block.count = 0;
        block.seconds = static_cast<float>(scene_.world.seconds());
        if (has_normals_) {
            find_frame();
        }
    }

    /// Chooses the mipmaps of the textures besides the base colour, for what is added next.
    void choose_mipmaps(float x, float y) {
        const ModelTextures::Levels levels = textures_.levels_at(x, y);
        if (levels != levels_) {
            flush();
            levels_ = levels;
        }
    }

    [[nodiscard]] bool needs_own_mipmaps() const { return textures_.need_own_mipmaps(); }

    HWY_INLINE void add(int row, PixelRun run, int level) {
        if (level != level_) {
            flush();
            level_ = level;
        }
        const float y = band_.top + static_cast<float>(row);
        const Ramp w(pass_.w, y);
        const Ramp u(pass_.u, y);
        const Ramp v(pass_.v, y);
        for (int x = run.from; x < run.to; x += lanes) {
            const Entry entry{band_.at(x, row), run.to - x, {x, row}};
            if (owner_ != 0 && hn::AllFalse(floats, mask_of(entry))) {
                continue;
            }
            const std::size_t i = block_.count;
            const Floats across = all(static_cast<float>(x) + band_.left) + lane_numbers();
            const Floats depth = all(1.0F) / ramp_at(w, across);
            hn::Store(within_repeat(ramp_at(u, across) * depth), floats, &block_.u[i]);
            hn::Store(within_repeat(ramp_at(v, across) * depth), floats, &block_.v[i]);
            if (has_normals_) {
                place(i, across, y, depth);
            }
            entries_[i / lanes] = entry;
            block_.count += lanes;
            if (block_.count == block_size) {
                flush();
            }
        }
    }

    HWY_NOINLINE void flush() {
        if (block_.count == 0) {
            return;
        }
        run_shaders();
        for (std::size_t i = 0; i < block_.count; i += lanes) {
            write_gbuffer(i);
        }
        block_.count = 0;
    }

private:
    /// One vector of the block.
    struct Entry {
        std::size_t at;
        int left; ///< Pixels to the end of its run.
        struct {
            int x;
            int row;
        } start;
    };

    /// From the screen's centre, for the vector that starts at this place in the block.
    [[nodiscard]] HWY_INLINE Floats x_of(std::size_t i) const {
        const int x = entries_[i / lanes].start.x;
        return all(static_cast<float>(x) + band_.left) + lane_numbers();
    }

    [[nodiscard]] HWY_INLINE Floats y_of(std::size_t i) const {
        const int row = entries_[i / lanes].start.row;
        return all(static_cast<float>(row) + band_.top);
    }

    [[nodiscard]] HWY_INLINE Mask mask_of(Entry entry) const {
        const Mask in_run = before(0, entry.left);
        return owner_ == 0
                   ? in_run
                   : hn::And(in_run,
                             hn::RebindMask(floats, hn::LoadU(words, &band_.owner[entry.at]) ==
                                                        all(pending_owner)));
    }

    void find_frame() {
        const Affine& to_own = pass_.to_own;
        const double per_scale = 1 / length(to_own.x);
        const auto in_space = [&](const Gradient& g) {
            return Vec3{g.per_x * pass_.focal.x, g.per_y * pass_.focal.y, g.centre};
        };
        const Vec3 normal = normalized(in_space(pass_.w)) * -1;
        const auto along = [&](const Gradient& coordinate) {
            const Vec3 tangent = in_space(coordinate) - normal * dot(normal, in_space(coordinate));
            return float3_of(to_own.vector(tangent) * (per_scale / (length(tangent) + 1e-6)));
        };
        block_.eye = float3_of(to_own.offset);
        block_.along_u = along(textures_.uv_of(TextureSlot::normal).u);
        block_.along_v = along(textures_.uv_of(TextureSlot::normal).v);
        normal_ = float3_of(to_own.vector(normal) * per_scale);
        rays_ = {float3_of(to_own.x * (1 / pass_.focal.x)),
                 float3_of(to_own.y * (1 / pass_.focal.y)), float3_of(to_own.z)};
        axes_ = {float3_of(to_own.x * per_scale), float3_of(to_own.y * per_scale),
                 float3_of(to_own.z * per_scale)};
    }

    HWY_INLINE void place(std::size_t i, Floats x, float y, Floats depth) {
        if (has_positions_) {
            const Vectors3 ray = all(rays_[0]) * x + (all(rays_[1]) * all(y) + all(rays_[2]));
            store(all(block_.eye) + ray * clamped(depth, all(0.0F), all(1e9F)), block_.position, i);
        }
        Vectors3 normal = all(normal_);
        if (const PrimitiveNormals* const seen = pass_.normals) {
            const auto part = [&](std::size_t axis) HWY_ATTR {
                return all(axes_[axis]) * ramp_at({(*seen)[axis], y}, x);
            };
            normal = unit(part(0) + part(1) + part(2));
        }
        store(normal, block_.normal, i);
        store(normal, unbent_, i);
    }

    void run(SurfaceShader shader, Mipmap mipmap, std::array<float, 4> settings) {
        block_.texture = scene_.materials.texture(mipmap);
        block_.settings = settings;
        shader(block_);
    }

    /// Sets the block's coordinates, unless those that it was filled with serve every texture.
    void aim(const PrimitiveVaryings::Uv& uv, Sampler sampler, Mipmap mipmap) {
        for (std::size_t i = 0; i < block_.count && !textures_.share_coordinates(); i += lanes) {
            const Floats x = x_of(i);
            const Floats y = y_of(i);
            const Floats depth = all(1.0F) / over(pass_.w, x, y);
            hn::Store(within_texture(over(uv.u, x, y) * depth, sampler.across, mipmap.width),
                      floats, &block_.u[i]);
            hn::Store(within_texture(over(uv.v, x, y) * depth, sampler.down, mipmap.height), floats,
                      &block_.v[i]);
        }
    }

    /// Samples a texture into the block's colours, and returns the mipmap that it used.
    Mipmap fetch(TextureSlot which) {
        const Material& texture = *textures_[which];
        const int base_width = pass_.mipmaps[level_].width;
        const Mipmap mipmap = textures_.needs_own_mipmap(which)
                                  ? texture.mipmaps[slot(levels_[slot(which)])]
                                  : *std::ranges::find_if(texture.mipmaps, [&](Mipmap own) {
                                        return own.width <= base_width;
                                    });
        if (mipmap.width == 1 && mipmap.height == 1) {
            block_.color.fill(scene_.materials.texels()[mipmap.first]);
        } else {
            aim(textures_.uv_of(which), texture.sampler, mipmap);
            run(is_smooth_ ? fetch_bilinear<false> : fetch_nearest, mipmap, {});
        }
        return mipmap;
    }

    void apply_vertex_colors(const std::array<Gradient, 4>& color) {
        for (std::size_t i = 0; i < block_.count; i += lanes) {
            hn::Store(times_vertex_color(hn::Load(words, &block_.color[i]), color, pass_.w, x_of(i),
                                         y_of(i)),
                      words, &block_.color[i]);
        }
    }

    /// Scales the emissive colour by alpha, for blended materials.
    void fade_emissive() {
        for (std::size_t i = 0; i < block_.count; i += lanes) {
            hn::Store(scaled(hn::Load(words, &block_.glow[i]),
                             weight_of_alpha(hn::Load(words, &block_.color[i]))),
                      words, &block_.glow[i]);
        }
    }

    void run_shaders() {
        const Materials& materials = scene_.materials;
        const Mipmap mipmap = pass_.mipmaps[level_];
        if (textures_[TextureSlot::normal] != nullptr) {
            run(apply_normal_map, fetch(TextureSlot::normal), {parameters_->relief});
            specular_map_ = block_.color;
        }
        if (textures_[TextureSlot::occlusion] != nullptr) {
            fetch(TextureSlot::occlusion);
            occlusion_ = block_.color;
        }
        if (!recolors_) {
            return;
        }
        const bool emits = textures_[TextureSlot::emissive] != nullptr;
        if (emits) {
            fetch(TextureSlot::emissive);
            block_.glow = block_.color;
        } else {
            block_.glow.fill(0);
        }
        aim({pass_.u, pass_.v}, pass_.sampler, mipmap);
        const SurfaceShader smoothly =
            pass_.coverage == Coverage::cut_out ? fetch_bilinear<true> : fetch_bilinear<false>;
        run(is_smooth_ ? smoothly : fetch_nearest, mipmap, {});
        if (pass_.varyings != nullptr && pass_.varyings->color) {
            apply_vertex_colors(*pass_.varyings->color);
        }
        if (emits && pass_.coverage == Coverage::translucent) {
            fade_emissive();
        }
        if (parameters_ != nullptr && parameters_->shader != nullptr) {
            run(parameters_->shader, mipmap, parameters_->settings);
        }
        if (reflects_) {
            run(parameters_->environment == Environment::cube
                    ? reflect_surroundings<Environment::cube>
                    : reflect_surroundings<Environment::sphere>,
                materials[parameters_->surroundings].mipmaps[0], {parameters_->reflect});
        }
    }

    /// Rotates a normal into camera space, scaled by normal_unit.
    [[nodiscard]] HWY_INLINE Vectors3 in_camera(const Vectors3& own) const {
        return Vectors3{dot(own, all(axes_[0])), dot(own, all(axes_[1])), dot(own, all(axes_[2]))} *
               all(normal_unit);
    }

    [[nodiscard]] HWY_INLINE Words color_of_normal(std::size_t i) const {
        const Vectors3 normal = in_camera(load(block_.normal, i));
        const auto byte = [](Floats part, float sign) HWY_ATTR {
            return hn::BitCast(
                words, clamped(truncated(part * all(sign * 127 / normal_unit) + all(128.5F)),
                               all(0), all(255)));
        };
        return hn::ShiftLeft<16>(byte(normal.x, 1)) | hn::ShiftLeft<8>(byte(normal.y, -1)) |
               byte(normal.z, -1);
    }

    [[nodiscard]] HWY_INLINE Words specular_of(std::size_t i) const {
        if (parameters_ == nullptr || pass_.glows) {
            return all(8U << 16U);
        }
        const Words shine = all(static_cast<std::uint32_t>(parameters_->shine * 255));
        const Words own =
            parameters_->normals
                ? hn::ShiftRight<8>(shine * weight_of_alpha(hn::Load(words, &specular_map_[i])))
                : shine;
        return own | all(static_cast<std::uint32_t>(2 * parameters_->gloss) << 16U);
    }

    struct Colors {
        Words albedo;
        Words emissive;
    };

    [[nodiscard]] HWY_INLINE Colors colors_of(std::size_t i) const {
        const Words color = hn::Load(words, &block_.color[i]);
        const Words emissive = hn::Load(words, &block_.glow[i]);
        if (scene_.mode == RenderMode::normals) {
            return {all(opaque), color_of_normal(i)};
        }
        if (!pass_.glows) {
            return {color, emissive};
        }
        const bool is_translucent = pass_.coverage == Coverage::translucent;
        return {
            color & all(opaque),
            brightened(emissive, is_translucent ? scaled(color, weight_of_alpha(color)) : color)};
    }

    /// Applies the occlusion texture. The band has only the ambient light so far.
    void occlude(std::size_t i, Mask mask) {
        const auto [x, row] = entries_[i / lanes].start;
        const Words fraction =
            doubled(hn::ShiftLeft<7>(weight_of_alpha(hn::Load(words, &occlusion_[i]))));
        for (std::uint32_t* const at : {band_.red_blue(row) + x, band_.green(row) + x}) {
            const Words light = hn::LoadU(words, at);
            const Words left = high_products<std::uint16_t>(wrapped_sums(light, light), fraction);
            hn::StoreU(chosen(mask, left, light), words, at);
        }
    }

    HWY_INLINE void write_gbuffer(std::size_t i) {
        const Entry entry = entries_[i / lanes];
        const Mask mask = mask_of(entry);
        const bool is_whole = hn::AllTrue(floats, mask);
        const auto put = [&](Words value,
                             AlignedVector<std::uint32_t>& plane) LINTEL_INLINE_LAMBDA {
            hn::StoreU(is_whole ? value : chosen(mask, value, hn::LoadU(words, &plane[entry.at])),
                       words, &plane[entry.at]);
        };
        if (recolors_) {
            const auto [color, emissive] = colors_of(i);
            put(color, band_.albedo);
            put(emissive, band_.emissive);
        }
        if (owner_ == 0 && !is_lit_per_pixel(parameters_)) {
            return;
        }
        put(specular_of(i), band_.specular);
        if (textures_[TextureSlot::occlusion] != nullptr) {
            occlude(i, mask);
        }
        if (!recolors_) {
            put(hn::Zero(words), band_.emissive);
        }

        if (bends_) {
            const Vectors3 normal_offset = in_camera(load(block_.normal, i) - load(unbent_, i));
            const Vectors3 normal =
                owner_ == 0 ? normal_offset
                            : Vectors3{hn::Trunc(normal_offset.x), hn::Trunc(normal_offset.y),
                                       hn::Trunc(normal_offset.z)} +
                                  normal_at(band_, entry.at);
            put(packed_normal(normal.x, normal.y, normal.z), band_.normal);
        } else if (owner_ == 0) {
            put(hn::Zero(words), band_.normal);
        }
        if (owner_ != 0) {
            put(all(owner_), band_.owner);
        }
    }

    Block3 unbent_;
    BlockOf<Pixel> specular_map_;
    BlockOf<Pixel> occlusion_;
    std::array<Entry, block_size / lanes> entries_;
    const MaterialPass& pass_;
    const Scene& scene_;
    const MaterialParameters* parameters_;
    std::uint32_t owner_;
    Band& band_;
    SurfaceBlock& block_;
    bool is_smooth_;
    bool reflects_;
    bool has_positions_;
    bool bends_;
    bool has_normals_;
    bool recolors_;
    ModelTextures textures_;
    int level_ = 0;
    ModelTextures::Levels levels_{};

    Float3 normal_;
    std::array<Float3, 3> rays_; ///< For each pixel across, each down, and the screen's centre.
    std::array<Float3, 3> axes_; ///< The camera's.
};

void shade_surface(const MaterialPass& material_pass, const Surface& surface, const Runs& runs,
                   Band& band, SurfaceBlock& block) {
    MaterialShader shader(material_pass, 0, band, block);
    runs.for_each([&](int row, PixelRun run) HWY_ATTR {
        const float y = band.top + static_cast<float>(row);
        for (MipRuns parts(surface, y, band.left, run); !parts.is_done();) {
            const MipRun part = parts.next();
            shader.add(row, part.run, part.level);
        }
    });
    shader.flush();
}

void shade_primitive(const MaterialPass& material_pass, const Primitive& primitive,
                     std::uint32_t owner, const Runs& runs, Band& band, SurfaceBlock& block) {
    MaterialShader shader(material_pass, owner, band, block);
    const bool is_long = shader.needs_own_mipmaps() &&
                         std::max(primitive.across.to - primitive.across.from,
                                  primitive.down.to - primitive.down.from) > mip_stretch;
    if (shader.needs_own_mipmaps() && !is_long) {
        shader.choose_mipmaps((primitive.x[0] + primitive.x[1] + primitive.x[2]) / 3,
                              (primitive.y[0] + primitive.y[1] + primitive.y[2]) / 3);
    }
    const auto add = [&](int row, int level, PixelRun part) HWY_ATTR {
        for (int from = part.from; from < part.to;) {
            const int start = from / mip_stretch * mip_stretch;
            const int to = is_long ? std::min(start + mip_stretch, part.to) : part.to;
            if (is_long) {
                const int middle =
                    std::clamp(start + mip_stretch / 2, primitive.across.from, primitive.across.to);
                shader.choose_mipmaps(band.left + static_cast<float>(middle),
                                      band.top + static_cast<float>(row));
            }
            shader.add(row, {from, to}, level);
            from = to;
        }
    };
    runs.for_each([&](int row, PixelRun run) HWY_ATTR {
        cut_by_mipmap(primitive, band, row, run,
                      [&](int level, PixelRun part) HWY_ATTR { add(row, level, part); });
    });
    shader.flush();
}

} // namespace
} // namespace lintel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lintel {

HWY_EXPORT(shade_surface);
HWY_EXPORT(shade_primitive);

MaterialKernels material_kernels(InstructionSet set) {
    return {HWY_DISPATCH_TABLE(shade_surface)[dispatch_slot(set)],
            HWY_DISPATCH_TABLE(shade_primitive)[dispatch_slot(set)]};
}

Affine own_frame_of(const Sector& sector, const Transform& eye) {
    return affine_of(then(
        eye, inverse(Transform{sector.east, sector.scale, with_z(sector.origin, sector.floor.z)})));
}

} // namespace lintel
#endif
