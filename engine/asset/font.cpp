// FreeType reads the outlines. They are filled here, by exact area, because FreeType's own
// rasteriser gives other pixels on other processors, and signs are part of a frame's hash.
#include "asset/font.hpp"

#include "core/box.hpp"
#include "core/embedded.hpp"
#include "core/ids.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <map>
#include <mutex>
#include <tuple>
#include <unordered_map>

namespace lintel {

struct Glyph {
    FT_UInt index = 0; ///< 0 is the box that stands for a missing letter.
    double advance = 0;
    std::vector<Segment> edges; ///< With y downward.
};

namespace {

/// Turns an outline's curves into short edges.
class Flattener {
public:
    static std::vector<Segment> edges_of(FT_Outline& outline, double per_unit) {
        const FT_Outline_Funcs steps{
            [](const FT_Vector* to, void* self) {
                static_cast<Flattener*>(self)->pen_ = static_cast<Flattener*>(self)->point_at(to);
                return 0;
            },
            [](const FT_Vector* to, void* self) {
                return static_cast<Flattener*>(self)->add({to});
            },
            [](const FT_Vector* a, const FT_Vector* to, void* self) {
                return static_cast<Flattener*>(self)->add({a, to});
            },
            [](const FT_Vector* a, const FT_Vector* b, const FT_Vector* to, void* self) {
                return static_cast<Flattener*>(self)->add({a, b, to});
            }};
        Flattener flattener;
        flattener.per_unit_ = per_unit;
        FT_Outline_Decompose(&outline, &steps, &flattener);
        return std::move(flattener.edges_);
    }

private:
    [[nodiscard]] Vec2 point_at(const FT_Vector* point) const {
        constexpr double farthest = 3;
        const auto ems = [&](FT_Pos units) {
            return std::clamp(static_cast<double>(units) * per_unit_, -farthest, farthest);
        };
        return {ems(point->x), -ems(point->y)};
    }

    /// A Bezier curve from the pen, by de Casteljau's construction.
    int add(std::initializer_list<const FT_Vector*> controls) {
        const int pieces = controls.size() == 1 ? 1 : 8;
        const Vec2 start = pen_;
        for (int piece = 1; piece <= pieces; ++piece) {
            std::array<Vec2, 4> points{start};
            std::ranges::transform(controls, points.begin() + 1,
                                   [&](const FT_Vector* control) { return point_at(control); });
            for (std::size_t count = controls.size(); count > 0; --count) {
                for (std::size_t i = 0; i < count; ++i) {
                    points[i] = lerp(points[i], points[i + 1], 1.0 * piece / pieces);
                }
            }
            edges_.push_back({pen_, points[0]});
            pen_ = points[0];
        }
        return 0;
    }

    double per_unit_ = 0;
    Vec2 pen_;
    std::vector<Segment> edges_;
};

/// Adds, to each pixel that an edge crosses in one row, the change that it makes to the area
/// covered. A running sum along the row then gives the coverage.
void add_crossing(std::span<double> row, double left, double right, double height) {
    for (auto x = static_cast<int>(left); x == static_cast<int>(left) || x < right; ++x) {
        const double from = std::max<double>(left, x);
        const double to = std::min<double>(right, x + 1);
        const double share = right - left > 1e-9 ? height * (to - from) / (right - left) : height;
        const double middle = (from + to) / 2 - x;
        row[slot(x)] += share * (1 - middle);
        row[slot(x) + 1] += share * middle;
        if (right - left <= 1e-9) {
            break;
        }
    }
}

GlyphMask filled(const Glyph& glyph, double size, double shift) {
    Box box{{shift, 0}, {shift, 0}};
    for (const Segment& edge : glyph.edges) {
        box = box_around(box, edge.b * size + Vec2{shift, 0});
    }
    GlyphMask mask{static_cast<int>(std::floor(box.low.x)) - 1,
                   static_cast<int>(std::floor(box.low.y)) - 1};
    mask.width = static_cast<int>(box.high.x) + 4 - mask.left;
    mask.height = static_cast<int>(box.high.y) + 2 - mask.top;
    std::vector<double> changes(slot(mask.width) * slot(mask.height));
    const Vec2 origin{shift - mask.left, -1.0 * mask.top};
    for (const Segment& edge : glyph.edges) {
        const Vec2 a = edge.a * size + origin;
        const Vec2 b = edge.b * size + origin;
        const auto [top, bottom] = std::minmax(a.y, b.y);
        for (auto y = static_cast<int>(top); y < bottom && top < bottom; ++y) {
            const double from = std::max<double>(top, y);
            const double to = std::min<double>(bottom, y + 1);
            const auto x_at = [&](double row) {
                return a.x + (b.x - a.x) * (row - a.y) / (b.y - a.y);
            };
            const auto [left, right] = std::minmax({x_at(from), x_at(to)});
            add_crossing(std::span(changes).subspan(slot(y) * slot(mask.width), slot(mask.width)),
                         left, right, a.y < b.y ? to - from : from - to);
        }
    }
    mask.coverage.reserve(changes.size());
    double area = 0;
    for (const double change : changes) {
        area += change;
        mask.coverage.push_back(
            static_cast<std::uint8_t>(std::lround(std::min(std::abs(area), 1.0) * 255)));
    }
    return mask;
}

} // namespace

struct Font::State {
    State() { FT_Init_FreeType(&library); }
    ~State() { FT_Done_FreeType(library); }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    bool open(std::string_view data) {
        return FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(data.data()),
                                  static_cast<FT_Long>(data.size()), 0, &face) == 0 &&
               FT_IS_SCALABLE(face) && face->units_per_EM > 0;
    }

    const Glyph& glyph(char32_t letter) {
        const FT_UInt index = FT_Get_Char_Index(face, letter);
        const auto [entry, is_new] = glyphs.try_emplace(index, Glyph{index});
        if (is_new && FT_Load_Glyph(face, index, FT_LOAD_NO_SCALE) == 0 &&
            face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
            entry->second = {index,
                             static_cast<double>(face->glyph->advance.x) / face->units_per_EM,
                             Flattener::edges_of(face->glyph->outline, 1.0 / face->units_per_EM)};
        }
        return entry->second;
    }

    std::string bytes;
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    std::mutex mutex;
    std::unordered_map<FT_UInt, Glyph> glyphs;
    std::map<std::tuple<FT_UInt, double, double>, std::shared_ptr<const GlyphMask>> masks;
    std::size_t mask_bytes = 0;
};

namespace {

std::unique_ptr<Font::State> embedded_face(std::size_t number) {
    auto state = std::make_unique<Font::State>();
    state->open(embedded_fonts()[number].bytes);
    return state;
}

} // namespace

Font::Font(std::unique_ptr<State> state) : state_(std::move(state)) {}
Font::~Font() = default;

FontPtr Font::from_bytes(std::string bytes, std::string& cause) {
    auto state = std::make_unique<State>();
    state->bytes = std::move(bytes);
    if (!state->open(state->bytes)) {
        cause = "it is not a TrueType or OpenType font with outlines";
        return nullptr;
    }
    return std::make_shared<const Font>(std::move(state));
}

const Font& Font::regular() {
    static const Font font(embedded_face(0));
    return font;
}

const Font& Font::bold() {
    static const Font font(embedded_face(1));
    return font;
}

bool Font::has(char32_t letter) const {
    const std::scoped_lock lock(state_->mutex);
    return state_->glyph(letter).index != 0;
}

double Font::advance(char32_t letter, char32_t next) const {
    const std::scoped_lock lock(state_->mutex);
    const Glyph& glyph = state_->glyph(letter);
    FT_Vector kerning{};
    FT_Get_Kerning(state_->face, glyph.index, state_->glyph(next).index, FT_KERNING_UNSCALED,
                   &kerning);
    return glyph.advance + static_cast<double>(kerning.x) / state_->face->units_per_EM;
}

std::shared_ptr<const GlyphMask> Font::mask(char32_t letter, double size, double shift) const {
    constexpr std::size_t most_bytes = 16U << 20U;
    const std::scoped_lock lock(state_->mutex);
    if (state_->mask_bytes > most_bytes) {
        state_->masks.clear();
        state_->mask_bytes = 0;
    }
    const Glyph& glyph = state_->glyph(letter);
    const double quarter = std::floor(shift * 4) / 4;
    std::shared_ptr<const GlyphMask>& kept = state_->masks[{glyph.index, size, quarter}];
    if (!kept) {
        kept = std::make_shared<GlyphMask>(filled(glyph, size, quarter));
        state_->mask_bytes += kept->coverage.size() + sizeof(GlyphMask);
    }
    return kept;
}

} // namespace lintel
