-- Wounds, blasts, bullets and missiles.
local figures = require("doom.data.figures")
local lights = require("doom.lights")
local sounds = require("doom.sounds")
local states = require("doom.states")

local combat = {}

local player, random = lintel.player, math.random
local fastest_shove = 30
local seconds_of_flight = 30

---From 1 to `sides`, times a factor.
---@param sides integer
---@param factor integer
---@return integer
function combat.roll(sides, factor)
  return random(sides) * factor
end

---Up to so many degrees either way, and mostly less.
---@param degrees number
---@return number
function combat.spread(degrees)
  return (random() - random()) * degrees
end

---How far a bearing is in plan, in the units of the actor that it is from. It is a hair over, so that rounding cannot
---decide a tie with a whole number.
---@param self Actor
---@param bearing Bearing
---@return number
function combat.across(self, bearing)
  return math.sqrt(bearing.x * bearing.x + bearing.y * bearing.y) / self.size + 0.001
end

---A thing's own pose, but so far over its feet.
---@param self Actor
---@param rise number
---@return Pose
function combat.over(self, rise)
  local at = self.pos
  at.z = at.z + rise * at.size
  return at
end

---Damages a thing, and shoves it away from another.
---@param victim Actor
---@param amount number
---@param source Actor? Who is to blame.
---@param origin Actor? What it is shoved away from.
function combat.harm(victim, amount, source, origin)
  if not victim.shootable then
    return
  end
  if origin and origin.exists and origin ~= victim then
    local speed = math.min(amount * 12.5 / victim.mass, fastest_shove) * 35 * victim.size
    local toward = lintel.toward(victim, origin)
    if speed > victim.size and combat.across(victim, toward) > 0.1 then
      victim:sweep(lintel.direction(toward.yaw) * -speed)
    end
  end
  victim:damage(amount, source)
end

---As in Doom, a blast reaches much further up and down than across.
---@param self Actor
---@param source Actor?
---@param strength number Its damage at the middle, and its radius.
function combat.blast(self, source, strength)
  local tallest = 512
  for _, near in ipairs(lintel.nearby(self, math.min(strength, 2048) + tallest, "shootable")) do
    local victim = near.actor
    if victim.exists and not victim.ignores_blasts then
      local gap = combat.across(self, near) - victim.radius * victim.size / (near.scale * self.size)
      local amount = math.ceil(strength - math.max(gap, 0))
      if amount > 0 then
        combat.harm(victim, amount, source, self)
      end
    end
  end
end

local function splash(kind, hit, rise)
  local at = hit:ahead(kind == "blood" and -10 or -4)
  at.z = at.z + combat.spread(4) * at.size
  local made = lintel.spawn(kind, at, { velocity = lintel.vec(0, 0, rise * 35 * at.size) })
  states.hasten(made, 3)
  return made
end

---A bullet or a blow.
---@param self Actor
---@param options TraceOptions
---@param amount number
---@param is_gentle? boolean It does not shove.
---@return Actor? victim
function combat.shoot(self, options, amount, is_gentle)
  options.fires_crossed = true
  local hit = lintel.hitscan(self, options)
  local victim = hit.actor
  if victim and victim.shootable and not victim.no_blood then
    local blood = splash("blood", hit, 2)
    for _ = 1, amount < 9 and 2 or amount <= 12 and 1 or 0 do
      states.skip(blood)
    end
  elseif hit.surface and hit.surface ~= "sky" then
    local puff = splash("puff", hit, 1)
    for _ = 1, options.range < 100 and 2 or 0 do -- A blow has no spark.
      states.skip(puff)
    end
  end
  if victim and victim.shootable then
    combat.harm(victim, amount, self, not is_gentle and self or nil)
    return victim
  end
end

---@param self Actor
---@param kind string
---@param at Pose It has the missile's direction.
---@return Actor
function combat.launch(self, kind, at)
  local own = lintel.kinds[kind]
  local speed = (states.game.is_fast and own.fast_speed or own.speed) * 35 * at.size
  local missile = lintel.spawn(kind, at, {
    target = self, ignores = self, velocity = lintel.direction(at.yaw, at.pitch) * speed,
  })
  states.hasten(missile, 3)
  sounds.play(own.sounds.see, missile)
  missile:after(seconds_of_flight, "vanish") -- Portals may let it fly for ever.
  lights.follow(missile)
  return missile
end

---A missile's `hit`.
---@param self Actor
---@param hit Hit
function combat.strike(self, hit)
  if self.has_struck then
    return
  elseif hit.surface == "sky" then
    return self:remove()
  end
  local victim, shooter = hit.actor, self.target
  self.has_struck, self.gravity = true, 0
  if victim and self.harm > 0 and (victim == player or figures.species_infight or not shooter
        or shooter.species ~= victim.species) then
    combat.harm(victim, combat.roll(8, self.harm), shooter, self)
  end
  sounds.play(self.sounds.death, self)
  states.set(self, self.frames.death)
  states.hasten(self, 3)
end

return combat
