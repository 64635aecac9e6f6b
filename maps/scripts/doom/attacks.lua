-- The monsters' attacks.
local combat = require("doom.combat")
local lights = require("doom.lights")
local monsters = require("doom.monsters")
local sounds = require("doom.sounds")
local states = require("doom.states")

local attacks = {}

local actions, products, random = states.actions, states.products, math.random
local across, face, roll = combat.across, monsters.face, combat.roll
local charge_speed = 20 * 35
local most_souls = 21

local function pitch_of(self, bearing, rise)
  return lintel.vec(across(self, bearing), bearing.z / self.size + rise):angle()
end

local function fire_bullets(self, sound, count)
  local bearing = face(self)
  if bearing then
    sounds.play(sound, self)
    lights.flash(self)
    local pitch = pitch_of(self, bearing, monsters.eye_rise)
    for _ = 1, count do
      combat.shoot(self, { range = 2048, turn = combat.spread(22.4), pitch = pitch }, roll(5, 3))
    end
  end
end

function actions.pos_attack(self) fire_bullets(self, "pistol", 1) end
function actions.spos_attack(self) fire_bullets(self, "shotgn", 3) end
function actions.cpos_attack(self) fire_bullets(self, "shotgn", 1) end

for action, stubbornness in pairs({ cpos_refire = 40, spid_refire = 10 }) do
  actions[action] = function(self)
    face(self)
    if random(256) > stubbornness and not (monsters.sees_target(self) and self.target.shootable) then
      states.set(self, self.frames.see)
    end
  end
end

---Fires at its target, from a height over its feet.
---@param self Actor
---@param kind string
---@param turn? number
---@param height? number
---@return Actor?
function attacks.launch(self, kind, turn, height)
  local bearing = face(self)
  if bearing then
    local at = combat.over(self, height or 32)
    at.yaw = bearing.yaw + (turn or 0) + (self.target.is_shadow and combat.spread(22.4) or 0)
    at.pitch = pitch_of(self, bearing, self.height / 2 + monsters.eye_rise - (height or 32))
    return combat.launch(self, kind, at)
  end
end

---@param self Actor
---@param amount number
---@param sound? string
---@return boolean has_hit
function attacks.strike(self, amount, sound)
  if not (face(self) and monsters.can_reach(self)) then
    return false
  end
  sounds.play(sound, self)
  combat.harm(self.target, amount, self, self)
  return true
end

-- Each has the sides and the factor of its blow, the blow's sound, and what it throws if it is too far away.
for action, attack in pairs({
  troop_attack = { 8, 3, "claw", "imp_fireball" },
  sarg_attack = { 10, 4 },
  head_attack = { 6, 10, nil, "cacodemon_fireball" },
  bruis_attack = { 8, 10, "claw", "baron_fireball" },
  skel_fist = { 10, 6, "skepch" },
}) do
  products[action] = { attack[4] }
  actions[action] = function(self)
    if not attacks.strike(self, roll(attack[1], attack[2]), attack[3]) and attack[4] then
      attacks.launch(self, attack[4])
    end
  end
end

-- Each has its missile, and the turn of each one that it fires.
for action, volley in pairs({
  bspi_attack = { "arachnotron_plasma", 0 },
  cyber_attack = { "flying_rocket", 0 },
  fat_attack1 = { "mancubus_fireball", 0, 11.25 },
  fat_attack2 = { "mancubus_fireball", 0, -22.5 },
  fat_attack3 = { "mancubus_fireball", -5.625, 5.625 },
}) do
  products[action] = { volley[1] }
  actions[action] = function(self)
    for i = 2, #volley do
      attacks.launch(self, volley[1], volley[i])
    end
  end
end

for action, sound in pairs({ fat_raise = "manatk", skel_whoosh = "skeswg" }) do
  actions[action] = function(self)
    face(self)
    sounds.play(sound, self)
  end
end

products.skel_missile = { "revenant_missile" }
function actions.skel_missile(self)
  local missile = attacks.launch(self, "revenant_missile", 0, 48)
  if missile and random(2) == 1 then -- The other half fly straight.
    missile.quarry = self.target
  end
end

products.tracer = { "smoke" }
function actions.tracer(self)
  local quarry = self.quarry
  self.steers_now = not self.steers_now
  if not (quarry and self.steers_now) then
    return
  end
  states.hasten(lintel.spawn("smoke", self.pos, { velocity = lintel.vec(0, 0, 35 * self.size) }), 3)
  if quarry.exists and quarry.shootable then
    local bearing = self:sees(quarry, { range = 8192, past_things = true }) or lintel.toward(self, quarry)
    local speed, rise = self.speed * 35 * self.size, self.velocity.z
    local wanted = (bearing.z / self.size + 8) / across(self, bearing) * speed
    self.yaw = self.yaw + math.min(math.max(lintel.turn_between(self.yaw, bearing.yaw), -16.875), 16.875)
    self.velocity = lintel.direction(self.yaw) * speed
      + lintel.vec(0, 0, rise + (wanted < rise and -35 or 35) / 8 * self.size)
  end
end

function actions.skull_attack(self)
  local bearing = face(self)
  if bearing then
    sounds.play(self.sounds.attack, self)
    self.is_charging, self.is_climbing = true, false
    self.velocity = lintel.direction(self.yaw, pitch_of(self, bearing, monsters.eye_rise)) * (charge_speed * self.size)
  end
end

---The `hit` of a monster that may charge.
---@param self Actor
---@param hit Hit
function attacks.end_charge(self, hit)
  if self.is_charging and (hit.actor or hit.surface ~= "floor" and hit.surface ~= "ceiling"
        or self.velocity:length() < 100 * self.size) then
    self.is_charging, self.velocity = false, lintel.vec()
    if hit.actor then
      combat.harm(hit.actor, roll(8, self.harm), self, self)
    end
    if self.shootable then
      states.set(self, self.frames.spawn)
    end
  end
end

local function spit_soul(self, turn)
  local kind, count = lintel.kinds.lost_soul, 0
  for _, soul in ipairs(lintel.find("lost_soul")) do
    count = count + (soul.alive and 1 or 0)
  end
  if count >= most_souls then
    return
  end
  local hit = lintel.trace(combat.over(self, 8), { turn = turn, range = 4 + 1.5 * (self.radius + kind.radius),
    radius = kind.radius, height = kind.height, ignore = self })
  local soul = lintel.spawn("lost_soul", hit, { target = self.target, is_awake = true })
  if hit.surface then
    soul:damage(10000, self)
  else
    actions.skull_attack(soul)
  end
end

products.pain_attack, products.pain_die = { "lost_soul" }, { "lost_soul" }

function actions.pain_attack(self)
  if face(self) then
    spit_soul(self, 0)
  end
end

function actions.pain_die(self)
  self.solid = false
  for turn = 90, 270, 90 do
    spit_soul(self, turn)
  end
end

return attacks
