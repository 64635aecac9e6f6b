-- What things do when they are hurt, when they die, and when they come back.
local combat = require("doom.combat")
local sounds = require("doom.sounds")
local states = require("doom.states")
local frames = require("doom.data.frames")

local deaths = {
  ---What the level has, and how much of that the player has killed or taken.
  tally = { monsters = 0, kills = 0, items = 0, taken = 0 },
  ---Doom's gravity, as a multiple of the engine's.
  gravity = 1.225,
}

local actions, tally, random = states.actions, deaths.tally, math.random
local gibs_frame = 895
local tics_of_grudge = 100
local seconds_before_respawn, seconds_between_chances = 12, 32 / 35

---A crusher harms a little in every tick, and so has less chance to cause pain each time.
---@param self Actor
---@param amount number
---@param cause string?
---@return boolean
function deaths.feels_pain(self, amount, cause)
  return self.frames.pain ~= nil and random() * 256 < self.pain_chance * (cause == "crush" and amount / 10 or 1)
end

---A monster's or a barrel's `hurt`.
---@param self Actor
---@param amount number
---@param source Actor?
---@param cause string?
function deaths.hurt(self, amount, source, cause)
  local turns_on_it = source and source ~= self and not source.is_never_blamed
    and (self.threshold == 0 or self.is_never_blamed)
  if turns_on_it then
    self.target, self.threshold = source, tics_of_grudge
  end
  local was_charging = self.is_charging
  if was_charging then
    self.is_charging, self.velocity = false, lintel.vec()
  end
  self.reaction = 0
  if amount >= self.health then
    return
  elseif not was_charging and deaths.feels_pain(self, amount, cause) then
    self.was_just_hit, self.is_awake = true, true
    states.set(self, self.frames.pain)
  elseif (was_charging or turns_on_it and not self.is_awake) and self.frames.see then
    self.is_awake = true
    states.set(self, self.frames.see)
  end
end

---@param self Actor
---@param is_gibbed boolean
function deaths.collapse(self, is_gibbed)
  self.shootable = false
  states.set(self, is_gibbed and self.frames.gib or self.frames.death)
  states.hasten(self, 3)
end

---Their `die`.
---@param self Actor
---@return boolean
function deaths.die(self)
  local kind = lintel.kinds[self.kind]
  self.stops_shots, self.fires_triggers, self.height = false, false, math.max(kind.height / 4, 1)
  self.gravity = (self.kind == "lost_soul" or self.hangs) and self.gravity or deaths.gravity
  if self.counts_as_kill then
    tally.kills = tally.kills + 1
    if self.home then
      self:after(seconds_before_respawn, "respawn")
    end
  end
  if self.drops then
    lintel.spawn(self.drops, self, { was_dropped = true, physics = "dynamic" })
  end
  deaths.collapse(self, self.health < -kind.health)
  return true
end

function actions.pain(self)
  sounds.play(self.sounds.pain, self)
end

function actions.scream(self)
  sounds.play(sounds.varied(self.sounds.death), not self.is_loud and self or nil)
end

function actions.xscream(self)
  sounds.play("slop", self)
end

function actions.fall(self)
  self.solid, self.can_rise = false, self.frames.raise ~= nil and not self.alive
end

function actions.explode(self)
  combat.blast(self, self.target, 128)
end

---The `crushed` of a thing that stops no door.
---@param self Actor
function deaths.crush(self)
  if self.was_dropped then
    self:remove()
  elseif not self.alive and self.frame ~= gibs_frame
    and (frames[self.frame].tics < 0 or self.frames.raise and not self.announces_death) then
    self.solid, self.can_rise = false, false
    states.set(self, gibs_frame)
  end
end

---The living things that one of this radius would overlap.
---@param at Actor|Pose
---@param radius number
---@return Actor[]
function deaths.in_the_way(at, radius)
  local found, size = {}, at.size
  for _, near in ipairs(lintel.nearby(at, radius + 192, "shootable")) do
    local other = near.actor
    local scale = other.size / (near.scale * size)
    if combat.across(at, near) < radius + other.radius * scale and math.abs(near.z) / size < 56 + other.height / 2 then
      found[#found + 1] = other
    end
  end
  return found
end

---@param corpse Actor
---@return boolean
function deaths.has_room(corpse)
  return frames[corpse.frame].tics < 0 and #deaths.in_the_way(corpse, corpse.radius) == 0
end

---@param corpse Actor
function deaths.raise(corpse)
  local kind = lintel.kinds[corpse.kind]
  for _, trait in ipairs({ "solid", "height", "gravity", "stops_shots", "fires_triggers", "shootable" }) do
    corpse[trait] = kind[trait]
  end
  corpse.health, corpse.target, corpse.can_rise = math.max(kind.health, 1), nil, false
  corpse:cancel("respawn")
  tally.kills = tally.kills - (corpse.counts_as_kill and 1 or 0)
  states.set(corpse, corpse.frames.raise)
end

---@param at Actor|Pose
function deaths.fog(at)
  sounds.play("telept", lintel.spawn("teleport_fog", at))
end

---On the hardest skill, the dead come back where they started.
---@param self Actor
function deaths.respawn(self)
  local home = self.home
  if random(256) > 5 or #deaths.in_the_way(home:with({ z = home.z + home.size }), self.radius) > 0 then
    return self:after(seconds_between_chances, "respawn")
  end
  deaths.fog(self)
  deaths.fog(home)
  tally.kills, tally.monsters = tally.kills - 1, tally.monsters - 1
  local fresh = lintel.spawn(self.kind, home, { home = home, ambush = self.ambush })
  fresh.reaction = 18
  self:remove()
end

return deaths
