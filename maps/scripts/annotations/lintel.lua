---@meta
-- Lintel's game API, for the Lua language server. tools/api_reference.py makes docs/api.md from this file.

--# Definitions
-- These are called at the top of a script, before the level starts.

---The game API.
---@class lintel
---@field player Player
---@field state table Set its fields; it cannot be replaced. It goes on to the next level, as the player's own fields do.
---@field kinds table<string, Kind> Every definition so far. Change one to change the rules.
lintel = {}

---Defines a kind of actor, or replaces one. It gives the definition back.
---@param name string What a thing's `kind` and `lintel.spawn` call it.
---@param definition Kind
---@return Kind
function lintel.actor(name, definition) end

---What all actors of a kind start with. It may also have any of `Traits`, and keys of your own, which
---each actor reads as its own fields until it sets them. So they all share a table that is here; make their own in `start`.
---@class Kind: Traits
---@field base? string A kind to take every other key from.
---@field mesh? string|table A built-in mesh, one of `lintel.assets`, or a model's file. A table picks one by a field: `{ by = "color", red = "key_red", default = "gem" }`.
---@field box? number[] A plain box in place of a mesh: its size, or two corners.
---@field sprite? string
---@field states? table<string, string> A sprite for each name that `play` may be given. It starts in `idle`.
---@field shape? "cylinder"|"mesh" What others run into. It is a cylinder if it is dynamic or has a radius.
---@field health? number Without it, the actor cannot die.
---@field fields? table<string, Field|number|string|boolean> What a map may set for each thing, and the editor offers.
---@field help? string Says what it is.
---@field placeable? boolean Whether the editor offers it. The default is true.
---@field category? string Its group in the editor's browser.
---@field key? string The key that it gives, for the checks that look for dead ends.
---@field hangs? boolean A map's thing of this kind hangs from the ceiling.
---@field doom? DoomRole What it stands for in a Doom map.
---@field prompt? string|false What the use prompt says. The default is "Use".
---@field start? fun(self: Actor) The level has started, or the actor has been spawned. Loading a saved game does not call it.
---@field tick? fun(self: Actor) Sixty times a second, unless it is asleep or dead.
---@field touch? fun(self: Actor, other: Actor) In every tick that they touch.
---@field use? fun(self: Actor, user: Player) The player has pressed use at it, within 72 units of its edge.
---@field take? fun(self: Actor, player: Player): boolean? Under the standard rules, the player is within reach. True removes it.
---@field hurt? fun(self: Actor, amount: number, source: Actor?, cause: string?): number? Before it takes damage. A number replaces the amount. The engine's causes are "floor", "crush", "telefrag" and "trigger".
---@field die? fun(self: Actor, source: Actor?): boolean? Its health is 0. It is then removed, unless this gives true.
---@field enter? fun(self: Actor, sector: integer)
---@field leave? fun(self: Actor, sector: integer)
---@field hear? fun(self: Actor, at: Pose, source: Actor?, distance: number) See `lintel.noise`.
---@field hit? fun(self: Actor, hit: Hit, speed: number) It has run into something, or landed.
---@field blocked? fun(self: Actor, other: Actor?) It is kinematic, and a wall or a body with nowhere to go has stopped it.
---@field finished? fun(self: Actor, name: string) A clip or a state that does not loop has ended.
---@field crushed? fun(self: Actor) It is dead or static, so it stops no mover, and one has left it too little room.

---@class DoomRole
---@field type? integer The number of a thing.
---@field class? string Its name in UMAPINFO's `bossaction`, in lower case.
---@field specials? table<string, integer[]> A line's special and a tag, by a map's name, or "" for any map. The importer makes it the trigger `last_KIND`.

---A field that the editor offers. A plain value is short for a default alone.
---@class Field
---@field default number|string|boolean It sets the type too.
---@field min? number
---@field max? number
---@field choices? string[]
---@field help? string

---Loads what the map itself may not use. Files are found from the map's folder. A map's own definition of
---a name comes first.
---@param assets Assets
function lintel.assets(assets) end

---@class Assets
---@field materials? table Names to load, or `name = { ... }` with the keys of a [material](map-format.md#materials).
---@field models? table The same, for [models](objects.md#models): `{ "gem", imp = { file = "imp.glb", scale = 32 } }`.
---@field sprites? table The same, for [sprites](objects.md#sprites).
---@field sounds? table<string, string|table> Names and files.
---@field music? table<string, string> Names and files: Ogg, FLAC, MP3, WAV or [MIDI](doom-rules.md#music).
---@field fonts? table<string, string> Names and files: TrueType or OpenType.
---@field effects? table<string, table> Names for `lintel.particles`, each with the keys of an [emitter](effects.md).
---@field only_for? string A kind. A map with no script of its own loads these only if it has a thing of that kind.

---Declares an input of the game's own, which players can rebind and replays record. For `fire`, `alt_fire`,
---`weapon` or `flashlight`, it puts that action in the list of keys, under your label.
---@param name string
---@param options? { label?: string, keys?: string|string[] } Keys are named as in the settings: "R", "Mouse Right", "Pad Y".
function lintel.action(name, options) end

---Declares a switch in the Options menu, which is off at first. While it is on, `lintel.input.held(name)` is true,
---so replays record it.
---@param name string
---@param options? { label?: string }
function lintel.option(name, options) end

---Adds to what `lintel check` lists as unsupported. Call it at the top of a script.
---@param feature string
function lintel.unsupported(feature) end

---Describes the game. A later call changes only the keys that it gives.
---@param options Game
function lintel.game(options) end

---@class Game
---@field id? string Names its folder of saved games, and its keys in the settings.
---@field title? string With one, `lintel play` opens on a title screen.
---@field subtitle? string
---@field image? string A material to show behind the title. Without one, the level shows.
---@field camera? string One of the map's camera paths, to show the level from.
---@field music? string For the title screen.
---@field font? string For all text and menus.
---@field skills? string[] Up to five names, which New game offers. `lintel.level` gives the choice.
---@field episodes? { title: string, map: string }[] Maps of the WAD that New game offers to start at.

--# WADs
-- In a Doom map, or one that has a [`wad`](doom-rules.md#in-a-sector-file), `lintel.assets` also takes the names of
-- lumps, in lower case: `{ materials = { "titlepic" }, sounds = { "dspistol", bang = "dsbarexp" } }`. A sprite is one
-- frame with all its views, such as `troo_a`. With `_fuzz` on the end it is a shadow, and with `_glass` translucent.

lintel.wad = {}

---@param type "picture"|"sprite"|"sound"|"music"|"map"
---@param name string
---@return boolean
function lintel.wad.has(type, name) end

---The blocks of its DEHACKED lumps, in order. Call it at the top of a script.
---@return Patch[]
function lintel.wad.patches() end

---@class Patch
---@field kind string In lower case, such as "thing" or "[strings]".
---@field number integer
---@field is_in_iwad boolean
---@field values string[][] Each is a key, in lower case, and its value. In a "text" block, the old text and the new.

--# Events and timers
-- | Event | Arguments | When |
-- |---|---|---|
-- | `start` | `reason`: "new", "exit", "restart" or "reload" | The level starts, after every actor's own `start`. |
-- | `before_tick` | | First in each tick. |
-- | `use` | | The player presses use. Giving true keeps it from whatever is ahead. |
-- | `tick` | | After doors, movers and the player have moved, and before the other actors do. |
-- | `after_tick` | | After those, and their touches. |
-- | `exit` | `map` | Last in a tick in which the player has left the level. `lintel.pause` holds the next one back. |
-- | `paused` | | In place of all those, while the level is paused. Input can be read. |
-- | `draw` | | After each tick. Only here may a script draw. |
-- | `trigger` | `name`, `actor` | One of the map's triggers has fired. |
-- | `enter`, `leave` | `actor`, `sector` | Any actor goes from one sector to another. |
-- | `teleport` | `actor`, `from` | A trigger has teleported it. Giving true replaces the usual sound and sparkle. |
-- | `death` | `actor`, `source` | |
-- | `explode` | `pose`, `strength` | A trigger or a module asks for an explosion. The standard rules make one. |

---Adds a handler, at the top of a script. Handlers run in order, until one gives true. A handler with a
---name replaces any other of that name. An event may be one of your own.
---@param event string
---@param name string|function It may be left out.
---@param handler? function
function lintel.on(event, name, handler) end

---Removes a handler, at the top of a script.
---@param event string
---@param name string
function lintel.off(event, name) end

---Calls an event's handlers now. It gives whether one of them gave true.
---@param event string
---@param ... any
---@return boolean
function lintel.raise(event, ...) end

---Raises an event later. `what` may instead be a function that was made at the top of a script.
---@param seconds number
---@param what string|function
---@param ... any
function lintel.after(seconds, what, ...) end

---The same, again and again.
---@param seconds number
---@param what string|function
---@param ... any
function lintel.every(seconds, what, ...) end

---Cancels every timer that `lintel.after` and `lintel.every` have for it.
---@param what string|function
function lintel.cancel(what) end

---Stops the level and its timers, or lets them go on, as for a screen between levels.
---@param is_paused boolean
function lintel.pause(is_paused) end

---How many ticks the level has played. There are 60 in a second, and it is 0 during the first.
---@return integer
function lintel.ticks() end

--# Vectors and poses
-- x is east, y north and z up. Angles are in degrees, and yaw goes counter-clockwise from east. Lengths that
-- you give, such as a range or a speed, are multiplied by the size of the actor or the pose. Vectors are not.

---@param x? number
---@param y? number
---@param z? number
---@return Vec
function lintel.vec(x, y, z) end

---A vector one unit long.
---@param yaw number
---@param pitch? number
---@return Vec
function lintel.direction(yaw, pitch) end

---The shortest turn from one yaw to another, from -180 to 180.
---@param from number
---@param to number
---@return number
function lintel.turn_between(from, to) end

---Vectors add, subtract, and multiply and divide by numbers. The engine also takes `{ 1, 0, 0 }` for one.
---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number): Vec
---@operator div(number): Vec
---@operator unm: Vec
local Vec = {}

---@return number
function Vec:length() end

---@return Vec
function Vec:unit() end

---@param other Vec
---@return number
function Vec:dot(other) end

---Without its z.
---@return Vec
function Vec:flat() end

---Its yaw.
---@return number
function Vec:angle() end

---About the vertical.
---@param degrees number
---@return Vec
function Vec:turned(degrees) end

---A place and a direction. Sectors may overlap, so a place has one. `pose + vec` moves through any portals,
---and stops at a wall. `to - from` is the `Bearing` between two poses, or nil. Wherever a pose is wanted, an
---actor will do, or a table with `x`, `y` and any of the rest.
---@class Pose
---@field sector integer
---@field x number
---@field y number
---@field z number
---@field yaw number
---@field pitch number
---@field size number
---@operator add(Vec): Pose
---@operator sub(Pose): Bearing
local Pose = {}

---Moved along its own direction.
---@param distance number
---@return Pose
function Pose:ahead(distance) end

---A copy with some fields changed, as in `pose:with{ yaw = 90 }`.
---@param changes table
---@return Pose
function Pose:with(changes) end

---Checks a table, and fills in the rest of a pose. Without a z it is on the floor.
---@param at Pose|Actor|table
---@return Pose
function lintel.pose(at) end

---The straight line to something, through any portals, in the coordinates of where it starts.
---@class Bearing: Vec
---@field distance number
---@field yaw number
---@field pitch number
---@field turn number How far the portals on the way turn a direction.
---@field scale number How much they enlarge a length.
---@field actor? Actor From `lintel.nearby`.

--# Actors

---Makes an actor with its feet at a pose, of that pose's size, and calls its `start`.
---@param kind string
---@param at Pose|Actor|table
---@param fields? table Fields and properties to set first.
---@return Actor
function lintel.spawn(kind, at, fields) end

---Makes a copy, as scenery, of the map's first thing with this mesh or sprite.
---@param look string
---@param at Pose|Actor|table
---@param fields? table
---@return Actor
function lintel.spawn_scenery(look, at, fields) end

---Lists the actors of a kind, or with a tag, in the order that they were made. With no filter it lists all
---but the player.
---@param filter? string|{ kind?: string, tag?: string }
---@return Actor[]
function lintel.find(filter) end

---What a kind gives its actors, and each may then change. Lengths are for size 1.
---@class Traits
---@field physics? "dynamic"|"kinematic"|"static" Dynamic, the default, falls and slides. Kinematic goes where its velocity and spin say, and carries and pushes bodies. Static stays on its floor.
---@field radius? number By default it comes from the look, as the height does.
---@field height? number
---@field step? number The highest step that it walks up: 24, or 4 if it is pushable.
---@field drop? number The deepest drop that `chase` takes: 1024.
---@field altitude? number Of its look's origin, over its feet.
---@field scale? number Of its look.
---@field gravity? number 1 is the usual. At 0 it flies.
---@field friction? number The speed that it loses in a second on the ground: 900.
---@field bounce? number From 0, the default, to 1.
---@field mass? number 80. It cannot push what is over four times as heavy.
---@field turn_speed? number For `chase` and `face`: 540 degrees a second.
---@field spin? number Degrees of yaw a second.
---@field solid? boolean Whether it stops bodies and shots. The default is true.
---@field stops_shots? boolean If false, rays and missiles pass it even if it is solid.
---@field missile? boolean It goes where shots go, and stops at the first thing that it meets, without sliding or stepping.
---@field pushable? boolean
---@field invulnerable? boolean
---@field passes_player? boolean It does not stop at the player.
---@field acts_as_player? boolean Triggers and sides that block take it for the player.
---@field opens_doors? boolean
---@field fires_triggers? boolean
---@field touches? "others"|"player"|"all" Whom `touch` is called for. The default is every other kind.
---@field asleep? boolean Its `tick` is not called, so at rest it costs nothing. Damage wakes it.
---@field material? string Replaces its mesh's materials.
---@field visible? boolean
---@field glows? boolean
---@field shadow? boolean

---Any other field is yours, and is saved with the game. Once an actor has been removed, its methods do
---nothing, and its properties but the first four are nil.
---@class Actor: Traits
---@field id integer Read only.
---@field kind string Read only.
---@field exists boolean Read only.
---@field alive boolean Read only.
---@field placed boolean Read only. Whether it is one of the map's things.
---@field tag? string
---@field fires? string The trigger that its death fires.
---@field health? number Setting it to 0 kills, without calling `hurt`.
---@field pos Pose Of its feet. It is a copy, so set it whole. That puts the actor there, whether it fits or not.
---@field middle Pose Read only.
---@field eye Pose Read only. Its middle, but for the player.
---@field sector integer Read only.
---@field yaw number
---@field pitch number Tilts its mesh, but what it collides as stays upright. The player looks up.
---@field roll number
---@field size number Portals change it.
---@field velocity Vec In units a second. It is a copy too.
---@field on_ground boolean
---@field immersion number Read only. The fraction of its height that is under water.
---@field mesh? string
---@field sprite? string
---@field playing? string Read only. The clip or the state, until it has finished.
---@field carrying? Actor Read only.
---@field carrier? Actor Read only.
---@field ignores? Actor It passes through this one, as a missile does its shooter.
---@field [string] any
local Actor = {}

---Walks for this tick along the shortest way, through portals, doors, lifts and storeys. It gives the
---distance that is left, between centres, or nil if there is no way.
---@param target Actor|Pose
---@param speed number In units a second.
---@return number?
function Actor:chase(target, speed) end

---Walks straight for this tick.
---@param speed number
---@param yaw? number The default is its own.
function Actor:walk(speed, yaw) end

---Takes one whole step now, or none. It keeps off ledges, lines up with doorways, and opens doors if it may. The results
---are whether it moved, and whether it should wait: it is falling, is rising or sinking toward a gap, or has worked
---a door.
---@param distance number
---@param yaw? number The default is its own.
---@return boolean
---@return boolean
function Actor:stride(distance, yaw) end

---Turns for this tick toward a yaw, or what is in a straight line from it. It gives the turn that is left.
---@param target Actor|Pose|number
---@return number?
function Actor:face(target) end

---The bearing of a target that it can see, or nil. The range is 2048, and the field of view 360, by default.
---It looks from `rise` over its eye. With `any_part`, a target's head or feet will do.
---@param target Actor|Pose
---@param options? { range?: number, fov?: number, past_things?: boolean, rise?: number, any_part?: boolean }
---@return Bearing?
function Actor:sees(target, options) end

---Turns an offset from its feet into a point that stays right however many portals it passes.
---@param offset Vec
---@return Vec
function Actor:remember(offset) end

---The offset to such a point, from where it is now.
---@param memory Vec
---@return Vec
function Actor:recall(memory) end

---Plays a clip of its mesh, or one of its `states`. One that is playing goes on, unless `restart` is true.
---It loops, and blends in over 0.15 seconds, by default.
---@param name string
---@param options? { loop?: boolean, speed?: number, blend?: number, restart?: boolean }
function Actor:play(name, options) end

---@param amount number
---@param source? Actor
---@param cause? string Any word, for its `hurt`.
function Actor:damage(amount, source, cause) end

---Adds to its velocity.
---@param velocity Vec
function Actor:push(velocity) end

---Adds to the speed that it drifts at, as on a conveyor. That comes on top of its own velocity, and dies away on the ground.
---@param velocity Vec
function Actor:sweep(velocity) end

---Puts it there, at rest and clear of any wall. False if it does not fit.
---@param to Pose|Actor|table
---@return boolean
function Actor:teleport(to) end

---Picks another up, and holds it in front. False if either is carrying or carried already.
---@param load Actor
---@return boolean
function Actor:carry(load) end

---Drops or throws what it carries, and gives that.
---@param speed? number
---@return Actor?
function Actor:let_go(speed) end

---Calls its function of that name later, unless it has been removed by then.
---@param seconds number
---@param name string|function
---@param ... any
function Actor:after(seconds, name, ...) end

---The same, again and again.
---@param seconds number
---@param name string|function
---@param ... any
function Actor:every(seconds, name, ...) end

---@param name string|function
function Actor:cancel(name) end

---A sound that follows it.
---@param name string
---@param options? SoundOptions
---@return Sound
function Actor:play_sound(name, options) end

function Actor:remove() end

---`lintel.kinds.player` may have any of these too, but for the last three.
---@class Player: Actor
---@field walk_speed number 300 units a second.
---@field run_speed number 600.
---@field walk_strafe number A speed sideways, which adds to that ahead. At 0, the default, it walks alike in every direction.
---@field run_strafe number
---@field grip number How much of the way to the speed that it wants it goes in a tick on the ground: 1. With less, it slides.
---@field reach number Of the use key: 96.
---@field jump_speed number 280.
---@field swim_speed number 160.
---@field air_control number The speed that steering adds in a second, in the air: 1200.
---@field acceleration number The same on the ground. 0, the default, is no limit.
---@field crouching number The fraction of its height and speed that is left: 0.5.
---@field eye_height number 41.
---@field steers boolean If false, the keys do not move it, and a script sets its velocity.
---@field flashlight boolean
---@field walked number Read only. The distance since it last stood still.
---@field height_now number Read only. Less while it crouches.

--# Traces and senses

---Casts a ray, or sweeps a cylinder, through any portals. From an actor it starts at the eye, and passes
---through that actor.
---@param from Pose|Actor
---@param options? TraceOptions
---@return Hit
function lintel.trace(from, options) end

---@class TraceOptions
---@field range? number 65536.
---@field yaw? number In place of the pose's own, as is the pitch.
---@field pitch? number
---@field turn? number Added to the yaw, as `look` is to the pitch.
---@field look? number
---@field by? Vec The whole motion, in place of a direction and a range.
---@field radius? number For a cylinder, whose base is at the pose. Not for `lintel.hitscan`.
---@field height? number
---@field things? boolean Whether solid things and actors stop it. The default is true, as for `player`.
---@field player? boolean
---@field ignore? Actor
---@field damage? number For `lintel.hitscan`, as is the source.
---@field source? Actor
---@field fires_crossed? boolean For `lintel.hitscan`. It also works the triggers of the openings that it passes.

---Where a trace ended, facing as it did after any portals.
---@class Hit: Pose
---@field distance number
---@field portals integer
---@field surface? "wall"|"floor"|"ceiling"|"sky"|"thing" Nil if it met nothing.
---@field normal? Vec
---@field actor? Actor

---A trace that damages the actor that it meets, and fires any trigger that is worked by a shot.
---@param from Pose|Actor
---@param options? TraceOptions
---@return Hit
function lintel.hitscan(from, options) end

---Where a ray meets the surface of any water.
---@param from Pose|Actor
---@param options? TraceOptions
---@return Pose?
function lintel.waterline(from, options) end

---The shortest straight line that no wall or shut door is in. An actor stands for its middle.
---@param from Pose|Actor
---@param to Pose|Actor
---@param range? number 4096.
---@return Bearing?
function lintel.bearing(from, to, range) end

---The way to something whether or not walls are between, by the shortest chain of portals. If one of them is a shaped
---portal, it points at that.
---@param from Pose|Actor
---@param to Pose|Actor
---@return Bearing
function lintel.toward(from, to) end

---The bearing of each actor whose middle is within a radius, with no wall between.
---@param at Pose|Actor
---@param radius number
---@param with? string Only those that have this field, and not as false.
---@return Bearing[]
function lintel.nearby(at, radius, with) end

---The actors in the same open space, however far away. What is shut ends it, and so does the second side with
---`blocks_noise`.
---@param at Pose|Actor
---@param with? string As for `lintel.nearby`.
---@return Actor[]
function lintel.earshot(at, with) end

---Calls `hear` for each actor that a sound would reach, round corners and through portals. It plays nothing.
---@param at Pose|Actor
---@param range number
---@param source? Actor
function lintel.noise(at, range, source) end

---What the use key would work now: "actor", "door" or "lamp" and that thing, or "switch", or nil.
---@return string?
---@return Actor|Door|Light|nil
function lintel.usable() end

---The map's first marker of that name. It is an error if there is none.
---@param name string
---@return Pose
function lintel.marker(name) end

---@param name string
---@return Pose[]
function lintel.markers(name) end

--# The level

---Fires the map's [triggers](triggers.md) of that name. False if none did anything.
---@param name string?
---@param by? Actor The player, by default.
---@return boolean
function lintel.fire(name, by) end

---@param name string
---@return boolean
function lintel.has_trigger(name) end

---@param id integer
---@return Sector
function lintel.sector(id) end

---Those with a tag, as for the next three.
---@param tag string
---@return Sector[]
function lintel.sectors(tag) end

---@param tag string
---@return Door[]
function lintel.doors(tag) end

---@param tag string
---@return Light[]
function lintel.lights(tag) end

---@param tag string
---@return Emitter[]
function lintel.emitters(tag) end

---Moves the floors, or the slabs, that have a tag. False if none could start.
---@param target string|Sector
---@param options Mover
---@return boolean
function lintel.move(target, options) end

---@param target string|Sector
---@return boolean
function lintel.stop(target) end

---These are as a [trigger's](triggers.md).
---@class Mover
---@field ceiling? boolean Moves the ceiling instead.
---@field to? number|string
---@field by? number
---@field speed? number
---@field wait? number With it, it goes back after so many seconds.
---@field back? number|string
---@field loop? boolean
---@field crush? boolean

---@class Sector
---@field id integer Read only.
---@field floor number Read only.
---@field ceiling number Read only.
---@field moving boolean Read only.
---@field light number From 0 to 255.
local Sector = {}

---@param options Mover
---@return boolean
function Sector:move(options) end

---@return boolean
function Sector:stop() end

---@return Actor[]
function Sector:actors() end

---@param tag string
---@return boolean
function Sector:has_tag(tag) end

---@class Door
---@field fraction number Read only. How far open it is.
---@field heading integer Read only. Above 0 if it was last told to open.
---@field key? string Read only.
---@field locked boolean
local Door = {}

---It unlocks it too. The door shuts again after its `wait`, unless that is 0.
function Door:open() end

function Door:close() end

function Door:toggle() end

---@class Emitter
---@field on boolean

--# Portals
-- A mount is a pose at the middle of a portal's base, on a wall, and facing out of it. Its size is the portal's.

---The nearest mount to a hit at which a portal fits, or nil. A portal is 64 by 96, by default.
---@param hit Hit
---@param options? { width?: number, height?: number, avoid?: Pose }
---@return Pose?
function lintel.fit_portal(hit, options) end

---Opens a [shaped portal](objects.md#shaped_portal). Nil if there is no room for it.
---@param a Pose
---@param b Pose
---@param options? { width?: number, height?: number, shape?: string, one_way?: boolean }
---@return Portal?
function lintel.open_portal(a, b, options) end

---Whether there is still a wall behind a mount, at a height over it.
---@param mount Pose
---@param rise? number
---@return boolean
function lintel.is_on_wall(mount, rise) end

---@class Portal
local Portal = {}

function Portal:close() end

---Whether the actor stands in it.
---@param actor Actor
---@return boolean
function Portal:holds(actor) end

---Joins two whole walls, each written as `{ sector = 1, wall = { 5, 6 } }`. Any portal that either had goes.
---@param a table
---@param b table
---@param options? { one_way?: boolean }
function lintel.connect(a, b, options) end

---@param side table
function lintel.disconnect(side) end

--# Light, particles and decals

---@param at Pose|Actor
---@param options? LightOptions
---@return Light
function lintel.add_light(at, options) end

---@class LightOptions
---@field radius? number 256.
---@field color? string|number[] "#rrggbb", or red, green and blue, where 1 is full.
---@field brightness? number
---@field softness? number The size of the lamp.
---@field cone? number With it, it is a spot light.
---@field shadows? boolean The default is true.
---@field flicker? string As a [light's](lighting.md).

---A baked light cannot move, or change its radius; make it `dynamic`. Its colour includes its brightness, so to dim
---it, write `light.color = light.color * 0.5`.
---@class Light
---@field on boolean
---@field color Vec
---@field radius number
---@field pos Pose
local Light = {}

function Light:remove() end

---Adds to every sector's light level, from 0 to 255, until the next call.
---@param light integer
function lintel.set_extra_light(light) end

---A burst of `smoke`, `sparks`, `fire`, `dust`, `debris`, `glitter`, `tracer`, `splash`, `fireball`, `soot` or one of
---your own effects. It goes upward, or along a hit's normal.
---@param effect string
---@param at Pose|Actor
---@param count? integer 12.
---@param options? { direction?: Vec, scale?: number }
function lintel.particles(effect, at, count, options) end

---Marks the wall, floor or ceiling that a trace met. `bullet_hole` and `scorch` are always loaded.
---@param material string
---@param hit Hit
---@param width number
---@param roll? number
---@return boolean
function lintel.decal(material, hit, width, roll) end

--# Sound and music

---Plays a [built-in sound](effects.md#sound), or one of `lintel.assets`. With no place it is heard alike everywhere.
---@param name string
---@param at? Pose|Actor
---@param options? SoundOptions
---@return Sound
function lintel.play_sound(name, at, options) end

---@class SoundOptions
---@field volume? number
---@field pitch? number From 1/8 to 8.
---@field loop? boolean

---@class Sound
---@field playing boolean Read only.
---@field volume number
---@field pitch number
---@field pos? Pose
local Sound = {}

function Sound:stop() end

---Streams music, and fades any other out. Nil is silence. It loops, and fades over a second, by default.
---Naming what is playing changes only its options.
---@param name string?
---@param options? { volume?: number, loop?: boolean, loop_start?: number, fade?: number }
function lintel.music(name, options) end

--# Input, cameras and the view

lintel.input = {}

---For `fire`, `alt_fire`, `use`, `jump`, `crouch`, `run`, `weapon`, `flashlight` or an action of your own.
---@param action string
---@return boolean
function lintel.input.held(action) end

---Whether it went down in this tick.
---@param action string
---@return boolean
function lintel.input.pressed(action) end

---Forward and right, each from -1 to 1.
---@return number
---@return number
function lintel.input.axes() end

---Chooses "first", "third", "cutaway", one of the map's [paths](cameras.md), or a fixed pose. Nil gives the
---choice back to the player. To follow something, call it in every tick. The controls still work meanwhile; `steers`
---stops the player.
---@param camera? string|Pose|Actor
---@param fov? number
function lintel.camera(camera, fov) end

---Whether a path or a fixed camera is showing.
---@return boolean
function lintel.in_cutscene() end

---Sets what the player is seen to hold. The offset is ahead, left and up from the eye. The standard
---[weapons](scripting.md#weapons) call it in every `draw`.
---@param mesh string?
---@param options? { clip?: string, time?: number, offset?: Vec, yaw?: number, pitch?: number }
function lintel.view_model(mesh, options) end

--# Drawing
-- Lengths are in points. The screen is at least 960 by 720 of them, and y goes down. In any text, an action's
-- name in braces, such as `{use}`, becomes the player's key for it.

lintel.draw = {}

---@class Placement
---@field anchor? string The point of the screen that x and y start from: `top_left` (the default), `top`, `top_right`, `left`, `center`, `right`, `bottom_left`, `bottom`, `bottom_right`, or `aim`, where a shot would land.
---@field align? string The point of a text, an image or a rectangle that is put there. It is the anchor's, by default.
---@field x? number
---@field y? number
---@field color? string "#rrggbb".
---@field opacity? number

---UTF-8, from left to right. The size is 18 by default. It wraps at `width`. `panel` is true, or a colour.
---@param text any
---@param options? Placement|{ size?: number, font?: string, bold?: boolean, width?: number, panel?: boolean|string }
function lintel.draw.text(text, options) end

---The width and the height that a text would have.
---@param text any
---@param options? table As for `lintel.draw.text`.
---@return number
---@return number
function lintel.draw.measure(text, options) end

---With one of the width and the height, it keeps its shape. With `first_person`, other cameras leave it out.
---@param material string
---@param options? Placement|{ width?: number, height?: number, smooth?: boolean, first_person?: boolean }
function lintel.draw.image(material, options) end

---A material's width and height, and the x and y of its origin, which only a WAD's picture has.
---@param material string
---@return number
---@return number
---@return number
---@return number
function lintel.draw.size(material) end

---@param options Placement|{ width: number, height: number, radius?: number }
function lintel.draw.rect(options) end

---@param options Placement|{ radius: number }
function lintel.draw.circle(options) end

---@param points number[] x, y, x, y and so on.
---@param options? Placement|{ thickness?: number }
function lintel.draw.line(points, options) end

---@param points number[]
---@param options? Placement
function lintel.draw.polygon(points, options) end

---Colours the whole screen or, with `edge`, fades in from its edges. `negative` first turns it to a grey negative.
---@param options { color?: string, opacity?: number, edge?: number, negative?: boolean }
function lintel.draw.tint(options) end

--# Messages, menus and dialogue

---Shows a line for a few seconds.
---@param text any
function lintel.say(text) end

---The line that is showing.
---@return string?
function lintel.message() end

---Shows a line in the corner, until the next call.
---@param text any
function lintel.set_status(text) end

---@return string?
function lintel.status() end

---Shows a menu. The level stands still until an item is chosen.
---@param options Menu
function lintel.menu(options) end

---@class Menu
---@field title? string
---@field text? string
---@field items string[]
---@field done? string|function An event to raise, or a function from the top of a script. It is given the item and its number.
---@field owner? Actor With one, `done` names one of its functions.

---Shows each text in the list in turn, as in `lintel.dialogue{ speaker = "Guard", "Halt.", "Go on." }`.
---@param options Dialogue
function lintel.dialogue(options) end

---@class Dialogue
---@field speaker? string
---@field choices? string[] For the last text.
---@field done? string|function As for a menu, as is the owner.
---@field owner? Actor
---@field [integer] string

---@return boolean
function lintel.in_menu() end

--# Progress

---@param name string
function lintel.give_key(name) end

---@param name string
---@return boolean
function lintel.has_key(name) end

---@param name string
---@return boolean
function lintel.take_key(name) end

---@return string[]
function lintel.keys() end

---Saves the game at the end of this tick. After a death, play goes on from there.
function lintel.checkpoint() end

---Goes back to the last checkpoint, or starts the level again, after this tick.
function lintel.restart() end

---Goes on to a map, named from this one's folder, after this tick. With no map the game ends: on its title screen
---if it has one, and otherwise with the words "The end".
---@param map? string
function lintel.exit(map) end

---@return Level
function lintel.level() end

---@class Level
---@field name string
---@field title string For the player. It is the name, if the map has none.
---@field music? string The map's own, for `lintel.music`.
---@field skill integer From 1 to 5.
---@field monsters boolean False with `--no-monsters`.
---@field portal_gun boolean Whether its `[start]`, or `--portal-gun`, gives that.
---@field secrets integer How many `secret` triggers it has.
---@field secrets_found integer

--# Testing
-- `print` writes to standard error.

---Puts a value in this tick's `log` object, which `lintel replay` prints. An actor is printed as its id.
---@param name string
---@param value? any
function lintel.log(name, value) end

---Makes a place this tick's `hit` in `lintel replay`, as the player's hit-scans do.
---@param at Pose
function lintel.report_hit(at) end
