-- Drones and their bolts. A drone is a walking body with a mesh at its top. It heads for the image of the
-- player that it last saw, so it crosses portals with no special handling.
local effects = require("standard.effects")
local player = lintel.player

local sight = 1280
local ticks_between_looks, ticks_to_first_bolt, ticks_between_bolts = 6, 45, 90
local speed, turn_in_a_tick, distance_kept = 130, 4, 176
local bolt_speed, bolt_damage, bolt_ticks = 620, 8, 240

-- A bolt is no actor, since only its trail is seen.
local bolts = {}

local function strikes_player(at)
  local apart = lintel.bearing(at, player, 112)
  return apart and apart:flat():length() * apart.scale < (player.radius + 2) * player.size
    and math.abs(apart.z) * apart.scale < (player.height_now / 2 + 2) * player.size
end

---@return boolean goes_on
local function fly(bolt)
  local legs = 4
  for _ = 1, legs do
    local hit = lintel.trace(bolt.at, { range = bolt_speed / 60 / legs, ignore = bolt.drone, player = false })
    effects.splash(bolt.at, { range = hit.distance }, 16)
    bolt.at = hit
    if hit.surface then
      lintel.particles("sparks", hit, 10)
      lintel.decal("scorch", hit, 14)
      lintel.play_sound("impact", hit)
      if hit.actor then
        hit.actor:damage(bolt_damage, bolt.drone)
      end
      return false
    end
    lintel.particles("tracer", hit, 1, { direction = lintel.direction(hit.yaw, hit.pitch) })
  end
  if strikes_player(bolt.at) then
    player:damage(bolt_damage, bolt.drone)
    return false
  end
  bolt.ticks = bolt.ticks - 1
  return bolt.ticks > 0
end

lintel.on("after_tick", "bolts", function()
  local flying = 0
  for i = 1, #bolts do
    local bolt = bolts[i]
    bolts[i] = nil
    if fly(bolt) then
      flying = flying + 1
      bolts[flying] = bolt
    end
  end
end)

local function look(self)
  local seen = player.alive and self:sees(player, { range = sight, fov = self.is_alert and 360 or 180 })
  if seen then
    self.memory = self:remember(seen)
    if not self.sees_player then
      self.ticks_to_bolt = math.max(self.ticks_to_bolt, ticks_to_first_bolt)
    end
    if not self.is_alert then
      self.is_alert = true
      lintel.play_sound("alert", self.middle)
    end
  end
  self.sees_player = seen and true or false
end

local function pursue(self)
  local target = self.memory and self:recall(self.memory) or lintel.vec()
  local across = target:flat():length()
  local distance = across / self.size
  local turn = distance > 1 and lintel.turn_between(self.yaw, target:angle()) or 0
  self.yaw = self.yaw + math.min(math.max(turn, -turn_in_a_tick), turn_in_a_tick)
  if self.on_ground then
    local goes_on = distance > (self.sees_player and distance_kept or 8) and math.abs(turn) < 60
    self.velocity = lintel.direction(self.yaw) * (goes_on and speed * self.size or 0)
  end
  self.ticks_to_bolt = math.max(self.ticks_to_bolt - 1, 0)
  if self.sees_player and self.ticks_to_bolt == 0 and math.abs(turn) < turn_in_a_tick and target:length() > 0 then
    self.ticks_to_bolt = ticks_between_bolts
    local eye = self.middle
    eye.yaw, eye.pitch = target:angle(), lintel.vec(across, target.z):angle()
    bolts[#bolts + 1] = { at = eye, drone = self, ticks = bolt_ticks }
    lintel.play_sound("bolt", eye)
  end
end

local explosions = require("standard.explosions")

lintel.actor("drone", {
  help = "Hovers, hunts the player by sight, and shoots",
  mesh = "drone", shape = "mesh", health = 60, radius = 14, height = 56, altitude = 32,
  friction = 0, passes_player = true,
  ticks_to_bolt = 0,

  start = function(self)
    if self.placed and not lintel.level().monsters then
      return self:remove()
    end
    -- One that the map puts in the air stays there.
    if self.placed and not self.on_ground then
      self.physics = "static"
    end
    self.on_ground = false
    self.hum = self:play_sound("hum", { volume = 0.3, loop = true })
  end,

  tick = function(self)
    if (lintel.ticks() + self.id - 1) % ticks_between_looks == 0 then
      look(self)
    end
    if self.is_alert then
      pursue(self)
    end
  end,

  hurt = function(self)
    self.is_alert = true
  end,

  die = function(self)
    self.hum:stop()
    explosions.blow_up(self, 0.6)
    return true
  end,
})
