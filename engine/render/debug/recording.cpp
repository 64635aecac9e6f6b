// Records a frame, with an observer that copies out the renderer's work.
#include "render/debug/recording.hpp"

#include <algorithm>
#include <map>

namespace lintel {
namespace {

class Recorder final : public FrameObserver {
public:
    Recorder(const World& world, Recording& recording) : world_(world), out_(recording) {}

    void entered(const Fan& fan, const Beam& beam, const Window& window) override {
        if (out_.fans.empty() || out_.fans.back().backward != fan.backward) {
            first_column_ = out_.columns();
            out_.fans.push_back(fan);
        }
        const auto [known, is_new] = views_.emplace(beam.portal_path, count_of(out_.views));
        if (is_new) {
            out_.views.push_back({upright_eye(beam, fan), beam.portals});
        }
        out_.visits.push_back(
            {beam.sector, beam.entry, known->second, copy_of(window), beam.entry_flat});
    }

    void found(const Fan& fan, const Piece& piece, const Surface& surface) override {
        const int number = surfaces_.emplace(surface.key, count_of(surfaces_)).first->second;
        out_.surfaces = count_of(surfaces_);
        out_.pieces.push_back({piece.part, piece.side, material_of(world_, piece),
                               count_of(out_.visits) - 1, number, copy_of(piece.window)});
        for (int i = 0; i < piece.window.count; ++i) {
            cover(fan, piece.window.first_column + i,
                  {piece.window.top[i], piece.window.bottom[i]});
        }
    }

    void placed(const ObjectList& objects) override { objects_ = &objects; }

    [[nodiscard]] bool watches_rows() const override { return true; }

    void shaded(int y, std::span<const RowSpan> spans) override {
        out_.shaded_rows.push_back(y);
        const Canvas picture = out_.picture.canvas();
        std::copy_n(picture.row(y), picture.width, out_.spans_alone.canvas().row(y));
        for (std::size_t i = 0; i + 1 < spans.size(); ++i, ++spans_) {
            const int surface = surfaces_.at(spans[i].surface->key);
            for (int x = spans[i].x; x < spans[i + 1].x; ++x) {
                const std::size_t pixel = slot(y * out_.picture.width + x);
                out_.span_at[pixel] = spans_;
                ++out_.times_shaded[pixel];
                const bool agrees = out_.pieces[slot(out_.piece_at[pixel])].surface == surface;
                out_.pixels_shaded_differently += agrees ? 0 : 1;
            }
        }
    }

    void paints(const Overlay& overlay, FunctionRef<void()> paint) override {
        const int number = number_for(overlay);
        if (overlay.kind == Overlay::Kind::masked_out) {
            return note_masked_out(overlay, number);
        }
        const Band& band = *overlay.band;
        before_.clear();
        for_each_pixel(overlay, [&](std::size_t pixel, std::size_t in_band) {
            before_.emplace_back(out_.picture.pixels[pixel], band.inverse_depth[in_band]);
        });
        paint();
        const bool is_opaque = out_.overlays[slot(number)].is_opaque;
        const bool is_in_gbuffer =
            is_opaque && overlay.job->is_deferred && overlay.job->instance->is_in_gbuffer;
        auto before = before_.begin();
        for_each_pixel(overlay, [&](std::size_t pixel, std::size_t in_band) {
            const auto [color, inverse_depth] = *before++;
            if (is_opaque && band.inverse_depth[in_band] != inverse_depth) {
                out_.object_at[pixel] = number;
                out_.unlit_objects.pixels[pixel] =
                    is_in_gbuffer ? band.albedo[in_band] : out_.picture.pixels[pixel];
                ++out_.times_painted[pixel];
            } else if (!is_opaque && out_.picture.pixels[pixel] != color) {
                before_blending_[pixel] = before_blending_[pixel].value_or(color);
                out_.other_overlays.append(pixel, number);
                ++out_.times_painted[pixel];
            }
        });
    }

    void finish() {
        for (std::size_t pixel = 0; pixel < out_.object_at.size(); ++pixel) {
            const bool is_bare = out_.object_at[pixel] < 0;
            Pixel& unlit = out_.unlit_objects.pixels[pixel];
            unlit = is_bare ? out_.spans_alone.pixels[pixel] : unlit;
            out_.before_blending.pixels[pixel] =
                is_bare ? unlit : before_blending_[pixel].value_or(out_.picture.pixels[pixel]);
        }
    }

private:
    int number_for(const Overlay& overlay) {
        const auto [known, is_new] =
            overlays_.try_emplace({overlay.kind, overlay.job}, count_of(out_.overlays));
        if (is_new && overlay.job == nullptr) {
            out_.overlays.push_back({overlay.kind});
        } else if (is_new) {
            const DrawJob& job = *overlay.job;
            out_.overlays.push_back({overlay.kind, job.draw_state.coverage != Coverage::translucent,
                                     job.instance->first().of, job.instance->first().portals,
                                     job.part,
                                     static_cast<int>(objects_->owner_of(*job.instance)) - 1});
        }
        return known->second;
    }

    /// Visits the pixels that the overlay may cover, by their index in the picture and in the band.
    void for_each_pixel(const Overlay& overlay,
                        FunctionRef<void(std::size_t pixel, std::size_t in_band)> visit) const {
        const Band& band = *overlay.band;
        for (int row = 0; row < band.color.height; ++row) {
            const PixelRun run =
                overlay.runs != nullptr ? overlay.runs->at(row) : PixelRun{0, band.width};
            for (int x = run.from; x < run.to; ++x) {
                visit(slot(band.color.row(row) + x - out_.picture.pixels.data()), band.at(x, row));
            }
        }
    }

    /// The leaf was masked out where it is nearer than all that has been painted.
    void note_masked_out(const Overlay& overlay, int number) {
        constexpr float rounding = 1.001F;
        const Band& band = *overlay.band;
        const RasterState& state = *overlay.state;
        for_each_pixel(overlay, [&](std::size_t pixel, std::size_t in_band) {
            const auto [row, x] =
                std::div(static_cast<int>(in_band), static_cast<int>(band.stride));
            const Ramp w(overlay.primitive->w, band.top + static_cast<float>(row));
            if (w.centre + w.per_x * (band.left + static_cast<float>(x)) >
                    band.inverse_depth[in_band] * rounding &&
                (state.views == 0 || band.view[in_band] - state.first_view < state.views) &&
                (out_.stencil[pixel] & mask_bit) == 0) {
                out_.other_overlays.append(pixel, number);
            }
        });
    }

    [[nodiscard]] RecordedWindow copy_of(const Window& window) const {
        RecordedWindow copy{first_column_ + window.first_column, {}};
        for (int i = 0; i < window.count; ++i) {
            copy.spans.push_back({window.top[i], window.bottom[i]});
        }
        return copy;
    }

    void cover(const Fan& fan, int column, RowRange span) {
        fan.for_each_pixel(column, span.top, span.bottom, out_.picture.height,
                           [&](std::size_t pixel) {
                               out_.piece_at[pixel] = count_of(out_.pieces) - 1;
                               ++out_.times_covered[pixel];
                           });
    }

    const World& world_;
    Recording& out_;
    std::map<std::uint64_t, int> views_;
    std::map<std::uint64_t, int> surfaces_;
    std::map<std::pair<Overlay::Kind, const DrawJob*>, int> overlays_;
    const ObjectList* objects_ = nullptr;
    std::vector<std::pair<Pixel, float>> before_; ///< Colours and inverse depths under one overlay.
    std::vector<std::optional<Pixel>> before_blending_ =
        std::vector<std::optional<Pixel>>(out_.picture.pixels.size());
    int first_column_ = 0;
    int spans_ = 0;
};

} // namespace

int Recording::columns() const {
    int count = 0;
    for (const Fan& fan : fans) {
        count += fan.columns();
    }
    return count;
}

std::pair<const Fan&, int> Recording::locate(int column) const {
    const int in_first = fans[0].columns();
    if (column < in_first) {
        return {fans[0], column};
    }
    return {fans[1], column - in_first};
}

int Recording::column_at(int x, int y) const {
    int first = 0;
    for (const Fan& fan : fans) {
        const int row = fan.backward ? picture.height - 1 - y : y;
        const int across = fan.backward ? picture.width - 1 - x : x;
        if (row >= fan.first_row && row < fan.end_row) {
            return first + fan.column_at(across, row);
        }
        first += fan.columns();
    }
    return 0;
}

RowRange Recording::upright(int column, RowRange span) const {
    const bool is_turned = locate(column).first.backward;
    return is_turned ? RowRange{picture.height - span.bottom, picture.height - span.top} : span;
}

Recording record_frame(FrameRenderer& renderer, const Scene& scene, int width, int height) {
    Recording recording;
    recording.picture = recording.spans_alone = recording.unlit_objects =
        recording.before_blending = Image(width, height);
    for (std::vector<int>* const plane :
         {&recording.piece_at, &recording.span_at, &recording.times_covered,
          &recording.times_shaded, &recording.times_painted}) {
        plane->resize(recording.picture.pixels.size());
    }
    recording.stencil.resize(recording.picture.pixels.size());
    recording.object_at.resize(recording.picture.pixels.size(), -1);
    recording.other_overlays = PixelLists(recording.picture.pixels.size());
    Recorder recorder(scene.world, recording);
    recording.statistics = renderer.draw(
        scene, {recording.picture.canvas(), nullptr, recording.stencil.data()}, &recorder);
    recorder.finish();
    return recording;
}

} // namespace lintel
