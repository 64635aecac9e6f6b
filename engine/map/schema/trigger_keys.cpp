// The keys of [[trigger]], and of the [[camera]] and [[marker]] that triggers target.
#include "map/schema/builder.hpp"
#include "map/schema/read.hpp"

namespace lintel {
namespace {

/// An exit's target is a file, whose letter case counts. Every other is a name.
void read_trigger_target(MapTrigger& trigger, const Value& value) {
    MapKey target = schema_of<MapTrigger>().key("target");
    target.form = trigger.action == TriggerAction::exit ? KeyForm::plain : KeyForm::name;
    read_value(target, value, &trigger);
}

} // namespace

template <>
const Schema& schema_of<MapTrigger>() {
    static const Schema schema = make_schema<MapTrigger>(
        "trigger",
        {
            key<&MapTrigger::name>("name", "Name",
                                   "What `fires` calls it. All triggers of one name fire together.")
                .name()
                .required()
                .names_object(),
            key<&MapTrigger::on>(
                "on", "On",
                "What must be done to a side to fire it. `start` fires it when the level starts.")
                .one_of(activation_names),
            key<&MapTrigger::who>("who", "Who",
                                  "Who can fire it. `drones` is every actor but the player.")
                .one_of(who_names),
            key<&MapTrigger::once>(
                "once", "Once",
                "If true, it fires only once. An attempt that has no effect, such as calling a "
                "lift that is already moving, does not count."),
            key<&MapTrigger::key>("key", "Key", "The key that the player must have.").name(),
            key<&MapTrigger::delay>("delay", "Delay", "The seconds between firing and acting.")
                .within(seconds_range),
            key<&MapTrigger::message>("message", "Message",
                                      "Shown when it acts. A control in braces, as in `Press "
                                      "{use}`, is shown as the player's key for it."),
            key<&MapTrigger::sound>("sound", "Sound", "Played when it acts.").name(),
            key<&MapTrigger::action>("action", "Action", "What it does.")
                .one_of(trigger_action_names),
            key<&MapTrigger::target>("target", "Target",
                                     "What it does that to: a tag, a marker, a camera or a map.")
                .otherwise("By `action`")
                .read_by(read_trigger_target),
            key<&MapTrigger::to>("to", "To",
                                 "The height or light level to reach. A name stands for one that "
                                 "is measured when the trigger fires."),
            key<&MapTrigger::by>("by", "Plus", "Added to `to`.").step(8),
            key<&MapTrigger::speed>("speed", "Speed",
                                    "How fast a floor or ceiling moves, in units a second.")
                .within(mover_speed_range)
                .step(35),
            key<&MapTrigger::wait>("wait", "Wait", "The seconds before it moves back.")
                .within(seconds_range)
                .otherwise("Never returns"),
            key<&MapTrigger::back>("back", "Back to",
                                   "Where it moves back to. It is written as `to` is."),
            key<&MapTrigger::repeat>("repeat", "Repeat", "It moves to and fro for ever."),
            key<&MapTrigger::crush>("crush", "Crush",
                                    "It goes on through a body, slowly, for 80 damage a second. A "
                                    "body that is left no room at all dies."),
            key<&MapTrigger::change>(
                "change", "Change",
                "A floor takes the material and damage of the sector that fired (`from_trigger`), "
                "or of the neighbour that it stops at (`from_goal`).")
                .one_of(change_names),
        });
    return schema;
}

template <>
const Schema& schema_of<MapCamera>() {
    static const Schema schema = make_schema<MapCamera>(
        "camera", {
                      key<&MapCamera::name>(
                          "name", "Path",
                          "Cameras of one name are the points of a path, in the order of the file.")
                          .name()
                          .required(),
                      sector_key<MapCamera>(),
                      position_key<MapCamera>("Half-way up", "Without a z it is half-way up."),
                      yaw_key<MapCamera>("Which way it looks."),
                      key<&MapCamera::pitch>("pitch", "Pitch", "How many degrees upward it looks.")
                          .within(pitch_range)
                          .step(5),
                      key<&MapCamera::fov>("fov", "Field of view",
                                           "The horizontal field of view, in degrees.")
                          .within(fov_range)
                          .otherwise("The player's"),
                      key<&MapCamera::seconds>(
                          "seconds", "Seconds",
                          "The time to the next point; 0 is a cut. The last point is held for this "
                          "long, or with 0 until another trigger ends the shot.")
                          .within(seconds_range)
                          .step(0.5),
                      editor_group_key<MapCamera>(),
                  });
    return schema;
}

template <>
const Schema& schema_of<MapMarker>() {
    static const Schema schema = make_schema<MapMarker>(
        "marker",
        {
            key<&MapMarker::name>("name", "Name", "What triggers and game modules call it.")
                .name()
                .required(),
            sector_key<MapMarker>(),
            position_key<MapMarker>("On the floor", "Without a z it is on the floor."),
            yaw_key<MapMarker>("Which way a body faces after it teleports here."),
            editor_group_key<MapMarker>(),
        });
    return schema;
}

} // namespace lintel
