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
                "What must be done to a side to fire it. `start` fires it when the level starts, "
                "and `stand` in each tick that a body is on a sector's floor.")
                .one_of(activation_names),
            key<&MapTrigger::who>("who", "Who",
                                  "Who can fire it. `drones` is every actor but the player.")
                .one_of(who_names),
            key<&MapTrigger::once>(
                "once", "Once",
                "If true, it fires only once. An attempt that has no effect, such as calling a "
                "lift that is already moving, does not count."),
            key<&MapTrigger::key>("key", "Key", "The key that the player must have.").name(),
            key<&MapTrigger::keys>("keys", "More keys",
                                   "More keys that the player must have. Where an item is itself a "
                                   "list, any one of those will do."),
            key<&MapTrigger::health>("health", "Health at most",
                                     "It fires only for a body with this much health or less.")
                .within(health_range)
                .otherwise("Any"),
            key<&MapTrigger::turns>(
                "turns", "Turns",
                "It takes part only in the odd firings of its name, or only in the even ones.")
                .one_of(turns_names),
            key<&MapTrigger::exclusive>(
                "exclusive", "Exclusive",
                "It does nothing while any trigger of its name is still moving a sector."),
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
            key<&MapTrigger::from>(
                "from", "From",
                "A sector's tag: `to` is measured there, in place of each sector that moves. For a "
                "teleport, a marker: the body keeps its place, bearing and speed relative to that.")
                .name(),
            key<&MapTrigger::to>("to", "To",
                                 "The height or light level to reach. A name stands for one that "
                                 "is measured when the trigger fires."),
            key<&MapTrigger::by>(
                "by", "Plus",
                "Added to `to`. For `turn` it is the degrees, and for `hurt` the health.")
                .step(8),
            key<&MapTrigger::with_own>("with_own", "With own",
                                       "The sector itself counts as one of its neighbours."),
            key<&MapTrigger::stays_if_level>("stays_if_level", "Stays if level",
                                             "`by` is not added if it is at `to` already."),
            key<&MapTrigger::direction>("direction", "Direction",
                                        "The way that it is meant to go. If the goal lies the "
                                        "other way, or where it is, it is there at once.")
                .one_of(mover_direction_names),
            KeyOf<MapTrigger>("vector", "Vector",
                              "For `move`, how far east, north and up. For `launch`, the velocity.",
                              [](void* address) -> KeyMember {
                                  MapTrigger& trigger = *static_cast<MapTrigger*>(address);
                                  return PositionMember{&trigger.vector, &trigger.vector_z};
                              }),
            key<&MapTrigger::speed>("speed", "Speed",
                                    "How fast it moves, in units or degrees a second.")
                .within(mover_speed_range)
                .step(35),
            key<&MapTrigger::wait>("wait", "Wait", "The seconds before it moves back.")
                .within(seconds_range)
                .otherwise("Never returns"),
            key<&MapTrigger::back>("back", "Back to",
                                   "Where it moves back to. It is written as `to` is."),
            key<&MapTrigger::back_speed>("back_speed", "Back speed", "How fast it moves back.")
                .within(mover_speed_range)
                .otherwise("`speed`"),
            key<&MapTrigger::repeat>(
                "repeat", "Repeat",
                "It moves to and fro for ever. A `turn` with no `wait` spins on."),
            key<&MapTrigger::reverses>(
                "reverses", "Reverses",
                "It turns round at a body that it meets on its way out, and not on its way back."),
            key<&MapTrigger::crush>("crush", "Crush",
                                    "It goes on through a body. A body that is left no room at all "
                                    "dies. A teleport kills what the player comes out on, and "
                                    "takes no other body while one is in the way."),
            key<&MapTrigger::crush_damage>(
                "crush_damage", "Crush damage",
                "The health that a body loses each second that it is crushed.")
                .within(crush_damage_range),
            key<&MapTrigger::crush_pace>(
                "crush_pace", "Crush pace",
                "The fraction of its speed that it keeps while it crushes.")
                .within(fraction_range),
            key<&MapTrigger::change>(
                "change", "Change",
                "The floor or ceiling takes the material of the sector that fired, as it sets off "
                "or at the end; or that of the neighbour that it stops at (`from_goal`).")
                .one_of(change_names),
            key<&MapTrigger::change_damage>(
                "change_damage", "Change damage",
                "Whether the sector's damage is then copied too, kept or cleared.")
                .one_of(damage_change_names),
            key<&MapTrigger::sounds>(
                "sounds", "Sounds",
                "In place of a moving floor's or ceiling's own sounds, those of this name with "
                "`_up`, `_down`, `_move` and `_stop` after it. Any may be missing.")
                .name(),
            key<&MapTrigger::seconds>("seconds", "Seconds",
                                      "How long a `light` takes to fade to its level.")
                .within(seconds_range),
            key<&MapTrigger::flicker>(
                "flicker", "Flicker",
                "For `flicker`: the pattern, as a sector's. With none, the light stays as it is."),
            key<&MapTrigger::silent>("silent", "Silent",
                                     "A teleport has no sparkles and no sound."),
            key<&MapTrigger::spread>("spread", "Spread",
                                     "For a teleport with `from`: multiplies how far to one side "
                                     "the body comes out. At 0 it comes out on the marker.")
                .within({-max_resize, max_resize}),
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
