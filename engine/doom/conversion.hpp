// What the later steps of an import share: the Doom map, the map that its geometry has become, and
// the way from the one's numbers to the other's objects.
#pragma once

#include "core/segment_bvh.hpp"
#include "doom/convert.hpp"
#include "doom/extensions.hpp"
#include "doom/resources/map_info.hpp"
#include "map/storeys.hpp"

namespace lintel {

constexpr int no_sector = -1;

/// The room that a player needs.
constexpr double doom_player_height = 56;

constexpr std::size_t max_imported_triggers = 1'000'000;

/// Each use of a tag costs as many steps as it has sectors, lines or things.
constexpr std::size_t max_tag_steps = 20'000'000;

struct ConversionSources {
    const DoomMap& doom;
    const DoomExtensions& extensions;
    const Layout& layout;
    const MapInfo& info;
    std::span<const LineSides> line_sides;
    TextureImporter& textures;
    Map& map;
    Unsupported& unsupported;
    const Report& report;
};

class Conversion : public ConversionSources {
public:
    /// The map has its sectors, sides and slabs, and gets no more.
    Conversion(const ConversionSources& sources, const Topology& topology);

    /// The sectors that a Doom sector became; none for no_sector.
    [[nodiscard]] std::span<MapSector* const> pieces_of(int sector) const;

    /// Its lines that have two sides, in order.
    [[nodiscard]] std::span<const Linedef* const> lines_of(int sector) const {
        return lines_of_[slot(sector)];
    }

    /// The Doom sector that one of the map's is a piece of.
    [[nodiscard]] int source_of(const MapSector& piece) const {
        return layout.sector_by_face[slot(number_of(piece.id) - 1)];
    }

    /// Whether it has slabs, or a portal in its floor or its ceiling.
    [[nodiscard]] bool is_stacked(const MapSector& piece) const {
        return stacked_.contains(piece.id);
    }

    // Each gives none once max_tag_steps is passed.
    std::span<const int> sectors_with(int tag) { return charged(extensions.sectors.with(tag)); }
    std::span<const int> lines_with(int id) { return charged(extensions.lines.with(id)); }
    std::span<const int> things_with(int id) { return charged(extensions.things.with(id)); }

    /// Visits each piece of each sector that has the tag. With 0, those are the ones that have
    /// none.
    void for_each_piece(int tag, FunctionRef<void(MapSector&)> visit);

    /// Visits the sides that one face of a line became.
    void for_each_side(int line, bool is_front, FunctionRef<void(MapSide&)> visit);

    /// These give sectors a tag, such as "sector_12" or "tag_3", and return it.
    std::string own_tag(int sector);
    std::string shared_tag(int tag);

    /// The sector that holds the point; null outside the map. On a line between two, it is the one
    /// with the higher floor.
    [[nodiscard]] MapSector* home_of(Vec2 at) const;

    /// The height of what a thing falls onto, or is pushed up onto, where it has room for `tall`.
    /// Nothing if the sector has no slabs.
    [[nodiscard]] std::optional<double> footing_of(const DoomThing& thing, const MapSector& home,
                                                   double tall) const;

    /// The height of a thing that does not fall.
    [[nodiscard]] double height_of(const DoomThing& thing, const MapSector& home) const;

    /// Adds it unless the map has one of that name. Returns the name.
    std::string add_marker(MapMarker marker);
    void add_trigger(MapTrigger trigger);

    /// False, with an error, if a limit has been passed.
    [[nodiscard]] bool check_limits() const;

private:
    std::span<const int> charged(std::span<const int> numbers);
    void add_tag(int sector, const std::string& tag) const;

    const Topology& topology_;
    std::optional<Storeys> storeys_;
    SegmentBvh extents_;
    std::vector<std::vector<MapSector*>> pieces_;
    std::vector<std::vector<const Linedef*>> lines_of_;
    std::set<SectorId> stacked_;
    std::set<std::string> tags_; ///< Those that have been given.
    std::vector<int> untagged_;
    std::set<std::string> markers_;
    std::size_t steps_ = 0;
};

} // namespace lintel
