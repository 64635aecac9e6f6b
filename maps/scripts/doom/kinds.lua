-- Defines a kind of actor for each of Doom's things.
local attacks = require("doom.attacks")
local cast = require("doom.data.cast")
local combat = require("doom.combat")
local deaths = require("doom.deaths")
local frames = require("doom.data.frames")
local items = require("doom.items")
local needs = require("doom.needs")
local states = require("doom.states")
local texts = require("doom.data.texts")
local things = require("doom.data.things")

local game, tally = states.game, deaths.tally
local obstacle_height = 64 -- Doom's are of any height, so none may be stepped or jumped onto.
local pickup_reach = 4 -- Doom's things are squares, and reach further at their corners.

-- A special and a tag: lower the floors, open the doors fast or slowly, raise the floors, and leave.
local lowers, flings_open, opens, raises, exits = { 23, 666 }, { 112, 666 }, { 103, 666 }, { 30, 667 }, { 11, 0 }

-- What no patch can change.
local characters = {
  arch_vile = { farthest_shot = 896, is_never_blamed = true },
  revenant = { nearest_shot = 196, boldness = 0.5 },
  lost_soul = { boldness = 0.5, is_monster = true },
  baron = { specials = { e1m8 = lowers } },
  hell_knight = { species = "baron" },
  mancubus = { specials = { map07 = lowers } },
  arachnotron = { specials = { map07 = raises } },
  cyberdemon = { boldness = 0.5, most_doubt = 160, ignores_blasts = true, is_loud = true,
    specials = { e2m8 = exits, e4m6 = flings_open } },
  spider_mastermind = { boldness = 0.5, ignores_blasts = true, is_loud = true,
    specials = { e3m8 = exits, e4m8 = lowers } },
  imp_fireball = { fast_speed = 20 },
  cacodemon_fireball = { fast_speed = 20 },
  baron_fireball = { fast_speed = 20 },
}

local function start(self)
  if self.placed then
    if self.is_monster and not game.has_monsters then
      return self:remove()
    end
    self.home = game.skill == 5 and self.counts_as_kill and self.pos or nil
    tally.items = tally.items + (self.counts_as_item and 1 or 0)
  end
  tally.monsters = tally.monsters + (self.counts_as_kill and 1 or 0)
  if self.frames.see or self.shootable then
    self.reaction, self.threshold, self.strides, self.veer = game.is_fast and 0 or self.reaction_time, 0, 0, 0
  end
  states.start(self, self.frames.spawn or 0)
  if self.placed then
    states.hasten(self, frames[self.frame].tics)
  end
end

local function vanish(self)
  self:remove()
end

local function pass_unseen(self)
  self.visible = false
end

local function touch(self, other)
  if other == lintel.player then
    lintel.raise("take", self)
  end
end

local function add_body(kind, thing)
  local flags = thing.flags
  local moves = flags.shootable or flags.missile or flags.no_blockmap and not thing.type or thing.frames.see
  kind.physics = moves and not (flags.spawn_ceiling and flags.no_gravity) and "dynamic" or "static"
  kind.gravity = flags.no_gravity and 0 or deaths.gravity
  kind.solid = (flags.solid or flags.shootable) and not flags.no_blockmap or false
  kind.stops_shots, kind.invulnerable = flags.shootable or false, not flags.shootable
  kind.opens_doors, kind.fires_triggers = thing.frames.see ~= nil, kind.physics == "dynamic" and kind.solid
  kind.drop, kind.hangs = flags.drop_off and 4096 or 24, flags.spawn_ceiling or false
  if flags.missile then
    kind.missile, kind.solid, kind.fires_triggers = true, false, false
    kind.hit, kind.passes_player = flags.no_clip and pass_unseen or combat.strike, flags.no_clip or false
  elseif flags.special then
    kind.radius, kind.touches, kind.touch, kind.take = thing.radius + pickup_reach, "player", touch, items.take
    kind.key = items.key_of(frames[thing.frames.spawn or 0].sprite)
    kind.crushed = deaths.crush
  elseif flags.no_blockmap and moves then
    kind.radius, kind.height, kind.step = 1, 1, 0
  elseif kind.solid and not flags.shootable and not kind.hangs then
    kind.height = math.max(thing.height, obstacle_height)
  end
end

local function add_life(kind, thing)
  local flags = thing.flags
  kind.shootable, kind.health = true, math.max(thing.health, 1)
  kind.hurt, kind.die, kind.crushed, kind.respawn = deaths.hurt, deaths.die, deaths.crush, deaths.respawn
  kind.pain_chance, kind.no_blood, kind.drops = thing.pain_chance, flags.no_blood, thing.drops
  for _, frame in ipairs(needs.frames_from(thing.frames)) do
    local action = frame.action
    if action == "skull_attack" then
      kind.hit, kind.friction = attacks.end_charge, 0
    elseif action == "brain_die" or action == "keen_die" then
      kind.doom.specials[""] = action == "brain_die" and exits or opens
    end
    kind.announces_death = kind.announces_death or action == "boss_death" or kind.doom.specials[""] ~= nil
  end
end

local function category_of(kind, thing)
  if kind.is_monster or thing[1]:match("^boss") or thing[1]:match("spawn") then
    return "Monsters"
  end
  return thing.flags.special and "Items" or kind.solid and "Obstacles" or "Decorations"
end

local function define(thing)
  local name, flags, first = thing[1], thing.flags, frames[thing.frames.spawn or 0]
  local kind = characters[name] or {}
  local is_placeable = (thing.type or 0) > 0 and (first.look ~= nil or first.sprite == "tnt1" or flags.no_sector)
  kind.doom = { type = is_placeable and thing.type or nil, class = thing.class, specials = kind.specials or {} }
  kind.placeable, kind.specials = is_placeable or false, nil
  kind.frames, kind.sounds = thing.frames, thing.sounds
  kind.style, kind.is_unseen = needs.style_of(thing), flags.no_sector
  kind.sprite = is_placeable and not flags.no_sector and first.look and first.look .. kind.style or nil
  kind.glows, kind.shadow, kind.altitude = first.is_bright, not (flags.no_blockmap or flags.shadow), 0
  kind.radius, kind.height, kind.mass, kind.speed, kind.harm =
    thing.radius, thing.height, thing.mass, thing.speed, thing.harm
  kind.reaction_time, kind.floats, kind.is_shadow = thing.reaction_time, flags.float, flags.shadow
  kind.counts_as_kill, kind.counts_as_item = flags.count_kill, flags.count_item
  kind.is_monster, kind.species = kind.is_monster or flags.count_kill, kind.species or name
  kind.reaction, kind.threshold, kind.strides, kind.veer = 0, 0, 0, 0
  kind.start, kind.vanish = start, vanish
  add_body(kind, thing)
  if flags.shootable then
    add_life(kind, thing)
  end
  if thing.frames.see then
    kind.listens = true
    kind.fields = { ambush = { default = flags.ambush or false, help = "Noise alone does not wake it" } }
  end
  kind.category = category_of(kind, thing)
  kind.help = is_placeable and ("Doom's thing %d"):format(thing.type) or nil
  lintel.actor(name, kind)
end

for number, thing in pairs(things.numbered) do
  if number > 1 then
    define(thing)
  end
end
for _, member in ipairs(cast) do
  local kind = lintel.kinds[member[1]]
  kind.help = kind.help and texts[member[2]] and ("%s: %s"):format(kind.help, texts[member[2]]) or kind.help
end

local doll, body = lintel.kinds.doll, frames[things.named.player.frames.spawn or 0].look
doll.shootable, doll.mass, doll.mesh, doll.sprite = true, 100, not body and doll.mesh or nil, body

needs.declare()
