// Draws on the 2D view in the map's coordinates. Widths and sizes are in the interface's points.
#pragma once

#include "asset/materials.hpp"
#include "core/transform.hpp"
#include "map/topology.hpp"
#include "views/camera.hpp"

namespace lintel::edit {

namespace colors {
constexpr Pixel background = 0x14161b;
constexpr Pixel wall = 0xf0f2f6;
constexpr Pixel opening = 0x86a8d8;
constexpr Pixel vertex = 0x6cb8ff;
constexpr Pixel portal = 0xff6ec7;
constexpr Pixel door = 0x58d8b0;
constexpr Pixel mirror = 0x7de8f0;
constexpr Pixel slab = 0xe8c890;
constexpr Pixel water = 0x50b0ff;
constexpr Pixel selected = 0xffa238;
constexpr Pixel hovered = 0xffe680;
constexpr Pixel error = 0xff5550;
constexpr Pixel eye = 0xffd84a;
constexpr Pixel trigger = 0xa0e060;
constexpr Pixel slope = 0xffb8a0;
} // namespace colors

struct Pen {
    Pixel color = colors::wall;
    double width = 1;
    double opacity = 1;
};

/// Text is left to the interface, which has the font.
struct Label {
    Vec2 pixel; ///< Its middle, in the window.
    std::string text;
    Pixel color = colors::wall;
};

class ThingPictures;

class Painter {
public:
    /// The canvas covers the camera's view.
    Painter(const Canvas& canvas, const Camera& camera, const Materials& materials);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] std::span<const Label> labels() const { return labels_; }

    ThingPictures* things = nullptr; ///< Without it, things have only an icon.

    /// Copies a picture of the view's size.
    void fill_view(const Image& picture);

    /// Covers the whole view.
    void fill_view(Pixel color, double opacity = 1);

    /// Lines across the whole view, `spacing` units apart.
    void rule(double spacing, Pixel color, double opacity);

    void line(Segment segment, Pen pen);
    void dashes(Segment segment, Pen pen);
    void arrow(Segment segment, Pen pen);
    void box(const Box& box, Pen pen);
    void ring(Vec2 centre, double radius_in_units, Pen pen);
    void dot(Vec2 at, double size, Pixel color);

    // These are centred on a point.
    void disc(Vec2 at, double radius, Pixel color, double opacity);
    void icon(Vec2 at, double size, std::string_view name, Pen pen);
    void picture(Vec2 at, double size, std::span<const Image> mipmaps, double opacity);

    /// A tick from the middle of a side, into its sector.
    void normal(Segment side, double size, Pen pen);

    void tint(std::span<const Segment> outline, Pixel color, double opacity);

    /// Fills with diagonal stripes. Two hatchings of different `slant`, 1 and -1, cross.
    void hatch(std::span<const Segment> outline, Pixel color, double opacity, int slant);

    /// Fills with the sector's floor, or with the top of one of its slabs. `to_sector` takes the
    /// outline to the sector's coordinates.
    void floor(std::span<const Segment> outline, const MapSector& sector, const MapFlat& flat,
               const Transform& to_sector, double opacity);

    /// `shift` is in points, with y downward.
    void label(Vec2 at, std::string text, Pixel color = colors::wall, Vec2 shift = {});

    /// Writes the length beside the segment, on its left, if there is room.
    void measure(Segment segment, Pixel color = colors::wall, const std::string& more = {});

private:
    [[nodiscard]] Vec2 on_canvas(Vec2 p) const { return camera_.to_screen(p) - corner_; }
    [[nodiscard]] Box square_at(Vec2 at, double size) const;
    void fill(std::span<const Segment> outline, FunctionRef<void(int y, int from, int to)> span);

    Canvas canvas_;
    const Camera& camera_;
    const Materials& materials_;
    Vec2 corner_;
    Box in_view_;
    std::vector<Pixel> row_;
    std::vector<Label> labels_;
    std::vector<Segment> edges_;
    PolygonScanner scanner_;
};

/// "128", "90.51"
std::string format_length(double length);

} // namespace lintel::edit
