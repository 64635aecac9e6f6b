// Reads what stands in a map's sectors and walls.
#include "map/parse.hpp"

#include "core/text.hpp"

namespace lintel {
namespace {

Outline read_outline(const Value& value) {
    Outline outline;
    for (const Value& point : value.list()) {
        outline.push_back(point.pair({-extent_range.high, extent_range.high}).value_or(Vec2{}));
    }
    if (outline.size() > 1 && outline.front() == outline.back()) {
        outline.pop_back();
    }
    if (outline.size() > max_outline_points) {
        value.reject(fmt::format("has more than the limit of {} points", max_outline_points));
        outline.clear();
    }
    return outline;
}

void read_thing(TableReader& table, Map& map) {
    MapThing thing;
    read_point(table, thing);
    set_if(thing.mesh, table.optional("mesh").text());
    thing.sprite = read_name(table.optional("sprite"));
    set_if(thing.scale, table.optional("scale").number(scale_range));
    set_if(thing.animation, table.optional("animation").text());
    thing.solid = table.optional("solid").flag();
    thing.radius = table.optional("radius").number(extent_range);
    set_if(thing.glows, table.optional("glows").flag());
    set_if(thing.shadow, table.optional("shadow").flag());
    thing.key = read_name(table.optional("key"));

    // A kind that is misspelt still stands for one with a mesh, or it would draw a second
    // complaint.
    const Value kind = table.optional("kind");
    const ThingKind usual = kind.exists() ? ThingKind::health : ThingKind::scenery;
    thing.kind = kind.choice<ThingKind>(thing_kind_names)
                     .value_or(thing.key.empty() ? usual : ThingKind::key);
    thing.health = table.optional("health").number(health_range);
    thing.fires = read_name(table.optional("fires"));
    thing.material = read_name(table.optional("material"));
    set_if(thing.pitch, table.optional("pitch").number(pitch_range));
    set_if(thing.roll, table.optional("roll").number(coordinate_range));
    map.things.push_back(std::move(thing));
}

void read_door(TableReader& table, Map& map) {
    MapDoor door{.line = table.line()};
    const std::optional<SideRef> where = read_side_ref(table);
    set_if(door.mesh, table.optional("mesh").text());
    door.style = table.optional("style")
                     .choice<DoorStyle>(door_style_names)
                     .value_or(door.mesh.empty() ? DoorStyle::split : DoorStyle::mesh);
    door.travel = table.optional("travel").pair(coordinate_range);
    if (const Value frame = table.optional("frame"); frame.is_list()) {
        door.outline = read_outline(frame);
    } else if (const std::optional<std::size_t> name = frame.choice<std::size_t>(outline_names)) {
        door.frame = outline_names[*name];
    }
    door.width = table.optional("width").number(extent_range);
    door.height = table.optional("height").number(extent_range);
    set_if(door.offset, table.optional("offset").number(coordinate_range));
    set_name(door.material, table.optional("material"));
    set_name(door.trim, table.optional("trim"));
    set_if(door.handle, table.optional("handle").number(handle_range));
    set_if(door.window, table.optional("window").flag());
    set_if(door.display, table.optional("display").flag());
    set_if(door.open, table.optional("open").number(fraction_range));
    door.trigger = read_id<SectorId>(table.optional("trigger"));
    door.opens = table.optional("opens")
                     .choice<DoorActivation>(door_activation_names)
                     .value_or(door.trigger ? DoorActivation::trigger : DoorActivation::use);
    set_if(door.locked, table.optional("locked").flag());
    set_if(door.seconds, table.optional("seconds").number(seconds_range));
    set_if(door.wait, table.optional("wait").number(seconds_range));
    door.key = read_name(table.optional("key"));
    door.tag = read_name(table.optional("tag"));
    if (where) {
        door.where = *where;
        map.doors.push_back(std::move(door));
    }
}

std::optional<MapSpot> read_spot(const Value& value) {
    std::optional<MapSpot> spot;
    value.table([&](TableReader& table) {
        const std::optional<SectorId> sector = read_id<SectorId>(table.required("sector"));
        const std::optional<Vec2> at = table.required("at").pair(coordinate_range);
        const double lift = table.optional("lift").number(coordinate_range).value_or(0);
        spot = sector && at ? std::optional(MapSpot{*sector, *at, lift}) : std::nullopt;
    });
    return spot;
}

void read_shaped_portal(TableReader& table, Map& map) {
    MapShapedPortal portal{.line = table.line()};
    const std::optional<MapSpot> a = read_spot(table.required("a"));
    const std::optional<MapSpot> b = read_spot(table.required("b"));
    if (const Value shape = table.optional("shape"); shape.is_list()) {
        portal.outline = read_outline(shape);
    } else {
        set_name(portal.shape, shape);
    }
    set_if(portal.size, table.optional("size").pair(extent_range));
    set_if(portal.resize, table.optional("resize").number(resize_range));
    set_if(portal.one_way, table.optional("one_way").flag());
    if (a && b) {
        portal.a = *a;
        portal.b = *b;
        map.shaped_portals.push_back(std::move(portal));
    }
}

MapModel read_model(const Value& value) {
    MapModel model{.line = value.line()};
    if (value.is_text()) {
        set_if(model.file, value.text());
        return model;
    }
    value.table([&](TableReader& table) {
        set_if(model.file, table.required("file").text());
        set_if(model.scale, table.optional("scale").number(scale_range));
        set_if(model.up, table.optional("up").choice<UpAxis>(up_axis_names));
        set_if(model.edits, table.optional("edits").text());
    });
    return model;
}

MapSprite read_sprite(const Value& value) {
    MapSprite sprite{.line = value.line()};
    value.table([&](TableReader& table) {
        const Value frames = table.required("frames");
        for (const Value& frame : frames.list()) {
            std::vector<std::string>& views = sprite.frames.emplace_back();
            for (const Value& view : frame.is_list() ? frame.list() : std::vector{frame}) {
                views.push_back(read_name(view));
            }
        }
        if (frames.is_list() &&
            (sprite.frames.empty() ||
             std::ranges::any_of(sprite.frames, &std::vector<std::string>::empty))) {
            frames.reject("needs at least one material in each of at least one frame");
        }
        set_if(sprite.rate, table.optional("rate").number(rate_range));
    });
    return sprite;
}

} // namespace

void read_position(const Value& value, Vec2& at, std::optional<double>& z) {
    const std::vector<Value> numbers = value.is_list() ? value.list() : std::vector<Value>{};
    if (numbers.size() == 3) {
        at = {numbers[0].number(coordinate_range).value_or(0),
              numbers[1].number(coordinate_range).value_or(0)};
        z = numbers[2].number(coordinate_range);
    } else {
        set_if(at, value.pair(coordinate_range));
    }
}

void read_objects(TableReader& file, Map& map) {
    read_named(file.optional("models"), map.models, read_model);
    read_named(file.optional("sprites"), map.sprites, read_sprite);
    file.optional("shaped_portal").tables([&](TableReader& table) {
        read_shaped_portal(table, map);
    });
    file.optional("door").tables([&](TableReader& table) { read_door(table, map); });
    file.optional("thing").tables([&](TableReader& table) { read_thing(table, map); });
}

} // namespace lintel
