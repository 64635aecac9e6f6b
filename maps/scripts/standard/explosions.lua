-- Explosions, and the explosive drum. A blast harms and pushes all that it can see, through any portals.
local effects = require("standard.effects")

local explosions = {}

local radius, damage, push_speed = 176, 90, 620
local fuse_ticks, ticks_before_soot = 4, 26
local blasts = {}

---Sets off a blast at the end of this tick. The pose's size is the blast's.
---@param at Pose
---@param strength? number Multiplies its damage and its push.
function explosions.explode(at, strength)
  blasts[#blasts + 1] = { at = lintel.pose(at), strength = strength or 1, ticks = 0 }
end

---Removes an actor with a blast, after a short fuse, so that a row of drums makes a chain reaction.
---@param actor Actor
---@param size? number Of the blast, for an actor of size 1.
function explosions.blow_up(actor, size)
  local at = actor.middle
  at.size = at.size * (size or 1)
  actor.velocity, actor.physics = lintel.vec(), "static"
  blasts[#blasts + 1] = { at = at, strength = 1, ticks = -fuse_ticks, actor = actor }
end

local function scorch(at)
  local nearest
  for _, angles in ipairs({ { 0, -90 }, { 0, 90 }, { 0, 0 }, { 90, 0 }, { 180, 0 }, { 270, 0 } }) do
    local hit = lintel.trace(at, { turn = angles[1], pitch = angles[2], range = 88, things = false })
    if hit.surface and (not nearest or hit.distance < nearest.distance - 1e-4) then
      nearest = hit
    end
  end
  if nearest then
    lintel.decal("scorch", nearest, 112)
  end
end

local function strike(blast)
  for _, near in ipairs(lintel.nearby(blast.at, radius)) do
    local actor = near.actor
    local strength = (1 - near.distance / radius) * blast.strength
    if actor.physics == "dynamic" then
      local away = near:turned(near.turn):unit()
      actor:push(lintel.vec(away.x, away.y, math.max(away.z, 0) / 2 + 0.35) * (push_speed * strength * actor.size))
      actor.on_ground = false
    end
    actor:damage(math.max(strength * damage, 0))
  end
end

local function detonate(blast)
  local at = blast.at
  lintel.particles("debris", at, 48)
  lintel.particles("sparks", at, 70)
  lintel.particles("fireball", at, 12)
  if blast.actor then
    blast.actor:remove()
  end
  effects.flash(at, 420, { 3, 1.9, 0.8 }, 24)
  scorch(at)
  lintel.play_sound("explosion", at, { volume = 1.6 })
  strike(blast)
end

lintel.on("explode", "explosions", explosions.explode)

lintel.on("after_tick", "explosions", function()
  local current = blasts
  if #current > 0 then
    blasts = {} -- A detonation may add more.
  end
  for _, blast in ipairs(current) do
    if blast.ticks == 0 then
      detonate(blast)
    end
    if blast.ticks < ticks_before_soot then
      blast.ticks = blast.ticks + 1
      blasts[#blasts + 1] = blast
    else
      lintel.particles("soot", blast.at, 7)
    end
  end
end)

lintel.actor("explosive", {
  help = "Blows up when it is destroyed",
  mesh = "drum", physics = "static", health = 20,
  die = function(self)
    explosions.blow_up(self)
    return true
  end,
})

return explosions
