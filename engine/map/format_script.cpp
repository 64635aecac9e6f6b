// Writes a map's cameras, markers and triggers.
#include "map/format.hpp"

namespace lintel {

std::string toml(const Goal& goal) {
    return goal.number ? toml(*goal.number) : quote(goal_reference_names[slot(goal.reference)]);
}

std::string section(const MapCamera& camera) {
    Table table;
    table.set("name", camera.name);
    set_place(table, camera);
    table.set_unless("yaw", camera.yaw, 0);
    table.set_unless("pitch", camera.pitch, 0);
    table.set("fov", camera.fov);
    table.set_unless("seconds", camera.seconds, MapCamera{}.seconds);
    return table.under("[[camera]]");
}

std::string section(const MapMarker& marker) {
    Table table;
    table.set("name", marker.name);
    set_place(table, marker);
    table.set_unless("yaw", marker.yaw, 0);
    return table.under("[[marker]]");
}

std::string section(const MapTrigger& trigger) {
    Table table;
    table.set("name", trigger.name);
    table.choose("on", trigger.on, activation_names);
    table.choose("who", trigger.who, who_names);
    table.set_unless("once", trigger.once, false);
    table.set_unless("key", trigger.key, {});
    table.set_unless("delay", trigger.delay, 0);
    table.set_unless("message", trigger.message, {});
    table.set_unless("sound", trigger.sound, {});
    table.choose("action", trigger.action, trigger_action_names);
    table.set_unless("target", trigger.target, {});
    table.set_unless("to", trigger.to, {});
    table.set_unless("by", trigger.by, 0);
    table.set_unless("speed", trigger.speed, MapTrigger{}.speed);
    table.set("wait", trigger.wait);
    table.set_unless("back", trigger.back, {});
    table.set_unless("repeat", trigger.repeat, false);
    table.set_unless("crush", trigger.crush, false);
    table.choose("change", trigger.change, change_names);
    return table.under("[[trigger]]");
}

std::string format_script(const Map& map) {
    return sections(map.cameras) + sections(map.markers) + sections(map.triggers);
}

} // namespace lintel
