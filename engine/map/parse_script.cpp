// Reads a map's triggers, markers and cameras.
#include "map/parse.hpp"

namespace lintel {
namespace {

Goal read_goal(const Value& value) {
    if (!value.is_text()) {
        return {.number = value.number(coordinate_range)};
    }
    const std::optional<GoalReference> reference = value.choice<GoalReference>(goal_reference_names);
    return reference ? Goal{*reference} : Goal{.number = 0}; // So that a slip draws no second complaint.
}

MapTrigger read_trigger(TableReader& table) {
    MapTrigger trigger{.name = read_name(table.required("name")), .line = table.line()};
    table.call_it("trigger " + quote(trigger.name));
    set_if(trigger.on, table.optional("on").choice<Activation>(activation_names));
    set_if(trigger.who, table.optional("who").choice<Who>(who_names));
    set_if(trigger.once, table.optional("once").flag());
    trigger.key = read_name(table.optional("key"));
    set_if(trigger.delay, table.optional("delay").number(seconds_range));
    set_if(trigger.message, table.optional("message").text());
    trigger.sound = read_name(table.optional("sound"));

    set_if(trigger.action, table.optional("action").choice<TriggerAction>(trigger_action_names));
    const Value target = table.optional("target");
    trigger.target = trigger.action == TriggerAction::exit ? target.text().value_or("") : read_name(target);
    trigger.to = read_goal(table.optional("to"));
    set_if(trigger.by, table.optional("by").number(coordinate_range));
    set_if(trigger.speed, table.optional("speed").number(mover_speed_range));
    trigger.wait = table.optional("wait").number(seconds_range);
    trigger.back = read_goal(table.optional("back"));
    set_if(trigger.repeat, table.optional("repeat").flag());
    set_if(trigger.crush, table.optional("crush").flag());
    set_if(trigger.change, table.optional("change").choice<Change>(change_names));
    return trigger;
}

MapMarker read_marker(TableReader& table) {
    MapMarker marker{.name = read_name(table.required("name"))};
    read_point(table, marker);
    return marker;
}

MapCamera read_camera(TableReader& table) {
    MapCamera camera{.name = read_name(table.required("name"))};
    read_point(table, camera);
    set_if(camera.pitch, table.optional("pitch").number(pitch_range));
    camera.fov = table.optional("fov").number(fov_range);
    set_if(camera.seconds, table.optional("seconds").number(seconds_range));
    return camera;
}

} // namespace

void read_script(TableReader& file, Map& map) {
    file.optional("trigger").tables(
        [&](TableReader& table) { map.triggers.push_back(read_trigger(table)); });
    file.optional("marker").tables(
        [&](TableReader& table) { map.markers.push_back(read_marker(table)); });
    file.optional("camera").tables(
        [&](TableReader& table) { map.cameras.push_back(read_camera(table)); });
}

} // namespace lintel
