// Reads Sector_SetPortal, stacked-sector things and Portal_Define. Eternity's lines in Doom's
// format are first put as Sector_SetPortal's arguments.
#include "doom/sector_portals.hpp"

#include "doom/cutting.hpp"

#include <algorithm>
#include <set>

namespace lintel {
namespace {

// In Hexen's numbering.
constexpr int sector_set_portal = 57; // Tag, type, plane, misc, alpha.
constexpr int portal_define = 300;    // Id, type, the anchor's line id, z offset, flipped.

// In Doom's numbering.
constexpr int portal_to_lines = 289;
constexpr int portal_to_front = 385;

constexpr int upper_stack_thing = 9077;
constexpr int lower_stack_thing = 9078;

// Portal_Define's types, after plane and horizon.
constexpr int skybox_definition = 2;
constexpr int anchored_definition = 3;
constexpr int linked_definition = 5;

/// Sector_SetPortal's.
enum class PortalType { view, copy, skybox, plane, horizon, copy_to_line, linked, unknown };

constexpr int on_floor = 0;
constexpr int on_ceiling = 1;
constexpr int on_both = 2;

struct PortalForm {
    int special = 0;
    PortalType type{};
    int planes = 0;
    int misc = 0; ///< 1 if the line is in the area that is seen; for a copy, the tag to copy from.
    int tag = 0;
    int alpha = 0;

    [[nodiscard]] bool is_on(FlatSide flat) const {
        return planes >= on_both || planes == (flat == FlatSide::floor ? on_floor : on_ceiling);
    }
    [[nodiscard]] bool is_paired() const {
        return type == PortalType::view || type == PortalType::linked;
    }
    [[nodiscard]] bool is_copy() const {
        return type == PortalType::copy || type == PortalType::copy_to_line;
    }
};

constexpr auto doom_portal_forms = std::to_array<PortalForm>({
    {283, PortalType::plane, on_ceiling},
    {284, PortalType::plane, on_floor},
    {285, PortalType::plane, on_both},
    {286, PortalType::horizon, on_ceiling},
    {287, PortalType::horizon, on_floor},
    {288, PortalType::horizon, on_both},
    {portal_to_lines, PortalType::copy_to_line, on_both},
    {290, PortalType::skybox, on_ceiling},
    {291, PortalType::skybox, on_floor},
    {292, PortalType::skybox, on_both},
    {295, PortalType::view, on_ceiling, 1},
    {296, PortalType::view, on_floor, 1},
    {297, PortalType::view, on_both, 1},
    {298, PortalType::view, on_ceiling},
    {299, PortalType::view, on_floor},
    {344, PortalType::view, on_ceiling, 1},
    {345, PortalType::view, on_floor, 1},
    {346, PortalType::view, on_ceiling},
    {347, PortalType::view, on_floor},
    {358, PortalType::linked, on_ceiling, 1},
    {359, PortalType::linked, on_floor, 1},
    {360, PortalType::linked, on_ceiling},
    {361, PortalType::linked, on_floor},
    {portal_to_front, PortalType::copy, on_both},
});

std::optional<PortalForm> portal_form_of(const DoomMap& map, const Linedef& line) {
    if (map.specials == Specials::hexen) {
        if (line.special != sector_set_portal) {
            return std::nullopt;
        }
        const auto [tag, type, planes, misc, alpha] = line.args;
        const bool is_known = type >= 0 && type <= static_cast<int>(PortalType::linked);
        return PortalForm{line.special,
                          is_known ? static_cast<PortalType>(type) : PortalType::unknown,
                          std::clamp(planes, on_floor, on_both),
                          misc,
                          tag,
                          std::clamp(alpha, 0, 255)};
    }
    const auto row = std::ranges::find(doom_portal_forms, line.special, &PortalForm::special);
    if (row == doom_portal_forms.end()) {
        return std::nullopt;
    }
    PortalForm form = *row;
    (form.is_copy() ? form.misc : form.tag) = line.id;
    return form;
}

std::string_view name_of(PortalType type) {
    switch (type) {

    case PortalType::plane:
        return "a fixed-plane portal";
    case PortalType::horizon:
        return "a horizon portal";
    default:
        return "a portal of an unknown type";
    }
}

Transform shift_by(Vec2 offset) {
    return {.offset = with_z(offset, 0)};
}

class PortalReader {
public:
    PortalReader(const DoomMap& map, const DoomExtensions& extensions, const Report& report)
        : map_(map), extensions_(extensions), report_(report) {}

    SectorPortals run(const Layout& layout, std::vector<LinePortal>& line_portals) && {
        for (int i = 0; i < count_of(map_.lines); ++i) {
            read_line(i);
        }
        for (const auto& [line, arguments] : extensions_.portal_definitions) {
            define(line, arguments);
        }
        pair_lines();
        pair_things(layout);
        apply_definitions();
        for (const auto& [line, form] : forms_) {
            if (form.is_copy()) {
                copy(line, form);
            }
        }
        apply_keys();
        open_edges();
        join_walls(line_portals);
        return std::move(portals_);
    }

private:
    [[nodiscard]] Segment segment(int line) const {
        return map_.segment_of(map_.lines[slot(line)]);
    }
    [[nodiscard]] Vec2 middle(int line) const {
        return lerp(segment(line).a, segment(line).b, 0.5);
    }

    void refuse(int line, std::string_view what) const {
        report_.warn(0, "{}: line {} is {}, which Lintel lacks; left it out", map_.name, line,
                     what);
    }

    void read_line(int number) {
        const Linedef& line = map_.lines[slot(number)];
        if (line.special == 0) {
            return;
        }
        if (const std::optional<PortalForm> form = portal_form_of(map_, line)) {
            if (form->is_paired() || form->is_copy()) {
                forms_.emplace_back(number, *form);
            } else if (form->type != PortalType::skybox) {
                refuse(number, name_of(form->type));
            }
        } else if (map_.specials == Specials::hexen && line.special == portal_define) {
            define(number, line.args);
        }
    }

    void define(int line, const std::array<int, 5>& arguments) {
        const auto [id, type, anchor_id, z, flipped] = arguments;
        if (type == skybox_definition) {
            skyboxes_.insert(id);
            return;
        }
        if (type < anchored_definition || type > linked_definition) {
            constexpr std::array types{PortalType::plane, PortalType::horizon};
            const bool is_known = type >= 0 && type < skybox_definition;
            return refuse(line, name_of(is_known ? types[slot(type)] : PortalType::unknown));
        }
        const std::span<const int> anchors = extensions_.lines.with(anchor_id);
        if (anchors.empty() || id <= 0) {
            return report_.warn(0, "{}: line {} defines a portal with no {}; left it out",
                                map_.name, line, id <= 0 ? "id" : "anchor line");
        }
        const int anchor = anchors[anchors[0] == line && anchors.size() > 1 ? 1 : 0];
        const bool is_linked = type == linked_definition;
        Transform transform;
        const Segment from = segment(line);
        const Segment to = segment(anchor);
        if (!is_linked && length(from) > weld_distance && length(to) > weld_distance) {
            const Vec2 u = normalized(from.b - from.a);
            const Vec2 v = normalized(to.b - to.a);
            transform.x_axis = Vec2{dot(u, v), cross(u, v)} * (flipped != 0 ? -1.0 : 1.0);
        }
        transform.offset =
            with_z(middle(anchor) - transform.vector(middle(line)), is_linked ? 0 : z);
        defined_.try_emplace(id, SectorPortal{transform, is_linked, is_linked});
        defined_.try_emplace(-id, SectorPortal{inverse(transform), is_linked, is_linked});
    }

    /// The first portal that a flat is given stays.
    void apply_to_tag(int tag, FlatSide flat, const SectorPortal& portal) {
        if (by_tag_.try_emplace({tag, flat}, portal).second) {
            for (const int sector : extensions_.sectors.with(tag)) {
                portals_.try_emplace({sector, flat}, portal);
            }
        }
    }

    void pair_lines() {
        // Eternity has one anchor type for a ceiling and for both flats.
        const auto key_of = [&](const PortalForm& form, bool is_seen) {
            const bool shares = map_.specials == Specials::doom && form.planes == on_both;
            return std::tuple(form.tag, form.type, shares ? on_ceiling : form.planes, is_seen);
        };
        std::map<std::tuple<int, PortalType, int, bool>, std::size_t> ends;
        for (std::size_t i = 0; i < forms_.size(); ++i) {
            ends.emplace(key_of(forms_[i].second, forms_[i].second.misc != 0), i);
        }
        for (const auto& [line, form] : forms_) {
            if (!form.is_paired()) {
                continue;
            }
            const auto other = ends.find(key_of(form, form.misc == 0));
            if (other == ends.end()) {
                report_.warn(0,
                             "{}: line {} is a sector portal that no line pairs with; left it out",
                             map_.name, line);
            } else if (form.misc != 0) {
                apply_pair(forms_[other->second].first, forms_[other->second].second.alpha, line,
                           form);
            }
        }
    }

    void apply_pair(int near, int alpha, int far, const PortalForm& form) {
        const bool is_linked = form.type == PortalType::linked;
        for (const FlatSide flat : both_flats) {
            if (form.is_on(flat)) {
                apply_to_tag(form.tag, flat,
                             {shift_by(middle(far) - middle(near)), is_linked, is_linked, alpha});
            }
        }
    }

    void pair_things(const Layout& layout) {
        std::map<std::pair<int, int>, Vec2> places; // By type and id.
        std::vector<int> stacked;
        for (int i = 0; i < count_of(map_.things); ++i) {
            const DoomThing& thing = map_.things[slot(i)];
            if (thing.type == upper_stack_thing || thing.type == lower_stack_thing) {
                places.try_emplace({thing.type, thing.id}, thing.at);
                stacked.push_back(i);
            }
        }
        if (stacked.empty()) {
            return;
        }
        const FaceFinder finder(layout);
        for (const int i : stacked) {
            const DoomThing& thing = map_.things[slot(i)];
            const bool is_upper = thing.type == upper_stack_thing;
            const auto mate =
                places.find({is_upper ? lower_stack_thing : upper_stack_thing, thing.id});
            const int face = finder.face_at(thing.at);
            if (mate == places.end() || face == Faces::outside) {
                report_.warn(0, "{}: stacked-sector thing {} has no mate or no sector; left it out",
                             map_.name, i);
                continue;
            }
            portals_.try_emplace(
                {layout.sector_by_face[slot(face)], is_upper ? FlatSide::floor : FlatSide::ceiling},
                SectorPortal{.transform = shift_by(mate->second - thing.at),
                             .alpha = std::clamp(thing.args[0], 0, 255)});
        }
    }

    const SectorPortal* definition(int id, std::string_view user, int number) const {
        const auto found = defined_.find(id);
        if (found == defined_.end() && !skyboxes_.contains(id)) {
            report_.warn(0, "{}: {} {} shows portal {}, which was not made; left it closed",
                         map_.name, user, number, id);
        }
        return found == defined_.end() ? nullptr : &found->second;
    }

    void apply_definitions() {
        for (const auto& [flat, keys] : extensions_.flat_portals) {
            if (const SectorPortal* const portal =
                    keys.id == 0 ? nullptr : definition(keys.id, "sector", flat.first)) {
                portals_.try_emplace(flat, *portal);
            }
        }
        for (const auto& [line, id] : extensions_.wall_portals) {
            if (const SectorPortal* const portal = definition(id, "line", line)) {
                walls_.try_emplace({line, WallPart::middle}, *portal);
            }
        }
    }

    [[nodiscard]] std::optional<SectorPortal> portal_of_tag(int tag, FlatSide flat) const {
        if (const auto found = by_tag_.find({tag, flat}); found != by_tag_.end()) {
            return found->second;
        }
        const std::span<const int> sectors = extensions_.sectors.with(tag);
        const auto found = sectors.empty() ? portals_.end() : portals_.find({sectors[0], flat});
        return found == portals_.end() ? std::nullopt : std::optional(found->second);
    }

    void copy_to(int line, const PortalForm& form, FlatSide flat, const SectorPortal& portal) {
        const int front = map_.sector_of(map_.lines[slot(line)].front);
        if (form.type == PortalType::copy && form.tag != 0) {
            apply_to_tag(form.tag, flat, portal);
        } else if (form.type == PortalType::copy && front != Layout::the_void) {
            portals_.try_emplace({front, flat}, portal);
        } else if (form.tag == 0) {
            walls_.try_emplace({line, WallPart::middle}, portal);
        } else if (copied_to_lines_.insert(form.tag).second) {
            for (const int other : extensions_.lines.with(form.tag)) {
                walls_.try_emplace({other, WallPart::middle}, portal);
            }
        }
    }

    void copy(int line, const PortalForm& form) {
        bool is_found = false;
        for (const FlatSide flat : both_flats) {
            const std::optional<SectorPortal> portal = portal_of_tag(form.misc, flat);
            if (portal && form.is_on(flat)) {
                copy_to(line, form, flat, *portal);
                is_found = true;
            }
        }
        if (!is_found) {
            report_.warn(0, "{}: line {} copies the portal of tag {}, which was not made",
                         map_.name, line, form.misc);
        }
    }

    void apply_keys() {
        for (const auto& [flat, keys] : extensions_.flat_portals) {
            const auto found = portals_.find(flat);
            if (found != portals_.end() && keys.is_disabled) {
                portals_.erase(found);
            } else if (found != portals_.end() && keys.blocks) {
                found->second.is_passable = false;
            }
        }
    }

    void open_edges() {
        for (const auto& [line, flat] : extensions_.edge_portals) {
            const auto found = portals_.find({map_.sector_of(map_.lines[slot(line)].back), flat});
            if (found == portals_.end()) {
                report_.warn(0, "{}: line {} is an edge portal, but the {} behind it has no portal",
                             map_.name, line, flat_names[slot(flat)]);
            } else if (!walls_.contains({line, WallPart::middle})) {
                walls_.try_emplace(
                    {line, flat == FlatSide::floor ? WallPart::lower : WallPart::upper},
                    found->second);
            }
        }
    }

    /// The line whose front lies just where the portal puts this one's back. `ends` has the point
    /// where each line ends.
    [[nodiscard]] std::optional<int> line_facing(int line, const Transform& transform,
                                                 const SegmentBvh& ends) const {
        constexpr double tolerance = 1.0 / 16;
        const auto is_usable = [&](int any) {
            return map_.lines[slot(any)].front != no_sidedef && length(segment(any)) > tolerance;
        };
        const Segment image{transform.point(segment(line).a), transform.point(segment(line).b)};
        std::optional<int> found;
        ends.for_each_in(box_around({image.a, image.a}, tolerance), [&](std::size_t i) {
            const int other = static_cast<int>(i);
            if (other != line && is_usable(other) &&
                length(segment(other).a - image.b) < tolerance) {
                found = other;
            }
        });
        return is_usable(line) && transform.offset.z == 0 ? found : std::nullopt;
    }

    void join_walls(std::vector<LinePortal>& line_portals) {
        for (const LinePortal& portal : line_portals) {
            walls_.erase(walls_.lower_bound({portal.source, WallPart::upper}),
                         walls_.upper_bound({portal.source, WallPart::lower}));
        }
        if (walls_.empty()) {
            return;
        }
        std::vector<Segment> ends;
        ends.reserve(map_.lines.size());
        for (int i = 0; i < count_of(map_.lines); ++i) {
            ends.push_back({segment(i).b, segment(i).b});
        }
        const SegmentBvh tree(ends);
        std::set<std::pair<int, int>> made;
        for (const auto& [wall, portal] : walls_) {
            const auto [line, part] = wall;
            if (const std::optional<int> target = line_facing(line, portal.transform, tree)) {
                line_portals.push_back({line, *target, PortalAnchor::none, portal.is_passable,
                                        made.contains({*target, line}), part});
                made.emplace(line, *target);
            } else {
                report_.warn(0,
                             "{}: line {} shows a portal, but no other line faces it there at the "
                             "same height; left it as it was",
                             map_.name, line);
            }
        }
    }

    const DoomMap& map_;
    const DoomExtensions& extensions_;
    const Report& report_;
    std::vector<std::pair<int, PortalForm>> forms_; ///< With their lines.
    std::map<int, SectorPortal> defined_;           ///< By id.
    std::set<int> skyboxes_; ///< The ids of those, which are skies and not portals.
    SectorPortals by_tag_;
    std::set<int> copied_to_lines_;
    std::map<std::pair<int, WallPart>, SectorPortal> walls_; ///< By line.
    SectorPortals portals_;
};

} // namespace

bool is_sector_portal_line(const DoomMap& map, const Linedef& line) {
    if (map.specials == Specials::hexen && line.special == portal_define) {
        return line.args[1] >= skybox_definition && line.args[1] <= linked_definition;
    }
    const std::optional<PortalForm> form = portal_form_of(map, line);
    return form && (form->is_paired() || form->is_copy() || form->type == PortalType::skybox);
}

std::vector<SkyboxPortal> find_skybox_portals(const DoomMap& map,
                                              const DoomExtensions& extensions) {
    std::vector<SkyboxPortal> found;
    std::map<int, int> defined; // The sector that each id shows.
    for (const Linedef& line : map.lines) {
        const std::optional<PortalForm> form =
            line.special != 0 ? portal_form_of(map, line) : std::nullopt;
        for (const FlatSide flat : both_flats) {
            if (form && form->type == PortalType::skybox && form->is_on(flat)) {
                found.push_back({map.sector_of(line.front), flat, form->tag});
            }
        }
        if (map.specials == Specials::hexen && line.special == portal_define &&
            line.args[1] == skybox_definition) {
            defined.try_emplace(line.args[0], map.sector_of(line.front));
        }
    }
    for (const auto& [flat, keys] : extensions.flat_portals) {
        if (const auto shown = defined.find(keys.id); shown != defined.end()) {
            found.push_back({shown->second, flat.second, 0, flat.first});
        }
    }
    return found;
}

SectorPortals find_sector_portals(const DoomMap& map, const DoomExtensions& extensions,
                                  const Layout& layout, std::vector<LinePortal>& line_portals,
                                  const Report& report) {
    return PortalReader(map, extensions, report).run(layout, line_portals);
}

} // namespace lintel
