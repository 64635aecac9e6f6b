-- How monsters wake, walk, and choose to attack. They need nothing for portals: every direction comes from a bearing.
local combat = require("doom.combat")
local sounds = require("doom.sounds")
local states = require("doom.states")

local monsters = {}

local actions, game, player, random = states.actions, states.game, lintel.player, math.random
local across = combat.across
local sight = { range = 8192, past_things = true, any_part = true, rise = 14 }
local sight_ahead = { range = 8192, past_things = true, any_part = true, rise = 14, fov = 180.01 }
local tics_of_memory = 70
local climb_speed = 140

---How far over its middle a monster's eyes are.
monsters.eye_rise = sight.rise

---The bearing of its target, if it can see that.
---@param self Actor
---@return Bearing?
function monsters.sees_target(self)
  local target = self.target
  return target and target.exists and self:sees(target, sight) or nil
end

---Its heading is kept as an angle from its yaw, since portals turn that.
---@param self Actor
---@param yaw number
function monsters.turn_to(self, yaw)
  self.veer, self.yaw = (self.veer + self.yaw - yaw) % 360, yaw
end

---Turns to its target, less well if that is a shadow, and gives the bearing from its eyes.
---@param self Actor
---@return Bearing?
function monsters.face(self)
  local target = self.target
  if not (target and target.exists) then
    return nil
  end
  local bearing = self:sees(target, sight)
  if not bearing then
    bearing = lintel.toward(self, target)
    bearing.z = bearing.z - sight.rise * self.size
  end
  self.ambush = false
  monsters.turn_to(self, bearing.yaw + (target.is_shadow and combat.spread(45) or 0))
  return bearing
end

---@param self Actor
---@return boolean
function monsters.can_reach(self)
  local target = self.target
  if not (target and target.exists) then
    return false
  end
  local toward = lintel.toward(self, target)
  local scale = target.size / (toward.scale * self.size)
  return across(self, toward) < math.max(44, self.radius + 4) + target.radius * scale
    and math.abs(toward.z) / self.size < (self.height + target.height * scale) / 2 + 24
    and self:sees(target, sight) ~= nil
end

local function finds_player(self, all_round)
  if not player.alive then
    return false
  end
  local found = self:sees(player, all_round and sight or sight_ahead)
    or not all_round and across(self, lintel.toward(self, player)) < 64 and self:sees(player, sight)
  if found then
    self.target = player
  end
  return found
end

function actions.look(self)
  self.threshold, self.is_awake = 0, false
  if self.has_heard and player.alive and not self.ambush then
    self.target = player
  elseif not finds_player(self, self.has_heard) then
    return
  end
  sounds.play(sounds.varied(self.sounds.see), not self.is_loud and self or nil)
  monsters.wake(self)
end

---@param self Actor
function monsters.wake(self)
  self.is_awake = true
  states.set(self, self.frames.see)
end

local function stride(self, veer)
  local has_moved, waits = self:stride(self.speed, self.yaw + veer)
  return has_moved or waits
end

---Where its target is, or for a little while where it was last seen.
local function bearing_of_goal(self)
  local seen = self:sees(self.target, sight)
  if seen then
    self.last_seen, self.seen_at = self:remember(seen), states.time()
    local shortest = lintel.toward(self, self.target) -- A portal may be a short cut.
    return (2 * shortest.distance < seen.distance and shortest or seen).yaw
  elseif self.seen_at and states.time() - self.seen_at < tics_of_memory then
    local offset = self:recall(self.last_seen)
    if across(self, offset) > self.radius then
      return offset:angle()
    end
  end
  return lintel.toward(self, self.target).yaw
end

local near_turns, far_turns = { 0, 1, -1, 2 }, { -2, 3, -3, 4 }

---It has eight headings. It takes one of the two nearest to its goal, and failing those the next, and turns right
---round only as a last resort.
local function choose_heading(self)
  local old = self.veer
  local eighths = (bearing_of_goal(self) - self.yaw - old) / 45 + 0.0001
  local first = math.floor(eighths + random())
  local side = first > eighths and -1 or 1
  self.strides = random(0, 15)
  local function tries(turn)
    self.veer = (old + 45 * turn) % 360
    return not self.exists or stride(self, self.veer)
  end
  local tried = 1 << 4
  for _, turns in ipairs({ near_turns, { -first * side }, far_turns }) do
    for _, turn in ipairs(turns) do
      turn = (first + turn * side) % 8
      if tried & 1 << turn == 0 and tries(turn) then
        return
      end
      tried = tried | 1 << turn
    end
    side = turns == near_turns and side or random(0, 1) * 2 - 1
  end
  if not tries(4) then
    self.veer, self.strides = old, 0
  end
end

local function wants_to_fire(self)
  local seen = self:sees(self.target, sight)
  if not seen then
    return false
  elseif self.was_just_hit then
    self.was_just_hit = false
    return true
  elseif self.reaction > 0 then
    return false
  end
  local distance = across(self, seen) - (self.frames.melee and 64 or 192)
  if distance > (self.farthest_shot or distance) or distance < (self.nearest_shot or distance) then
    return false
  end
  return random(0, 255) >= math.min(distance * (self.boldness or 1), self.most_doubt or 200)
end

---One that floats comes to its target's height when that is near.
local function climb(self)
  local toward = lintel.toward(self, self.target)
  local rise = (toward.z + self.height * self.size / 2) / self.size
  if math.abs(rise) > 12.001 and across(self, toward) < 3 * math.abs(rise) then
    self.is_climbing = true
    self.velocity = lintel.vec(0, 0, (rise > 0 and climb_speed or -climb_speed) * self.size)
  end
end

local function attacks(self)
  local frames = self.frames
  if frames.melee and monsters.can_reach(self) then
    sounds.play(self.sounds.attack, self)
    states.set(self, frames.melee)
    return true
  elseif frames.missile and (self.strides == 0 or game.is_fast) and wants_to_fire(self) then
    self.has_just_fired = true
    states.set(self, frames.missile)
    return true
  end
end

function actions.chase(self)
  local target = self.target
  if self == player or self.physics ~= "dynamic" then
    return
  end
  self.reaction = math.max(self.reaction - 1, 0)
  self.threshold = target and target.shootable and math.max(self.threshold - 1, 0) or 0
  if self.veer ~= 0 then
    local turn = lintel.turn_between(0.01, self.veer) + 0.01
    self.yaw = self.yaw + math.min(math.max(turn, -45), 45)
    self.veer = math.abs(turn) > 45.001 and turn - (turn > 0 and 45 or -45) or 0
  end
  if not (target and target.shootable and target.exists) then
    return finds_player(self, true) or states.set(self, self.frames.spawn)
  elseif self.has_just_fired then
    self.has_just_fired = false
    return game.is_fast or choose_heading(self)
  elseif attacks(self) then
    return
  end
  self.strides = self.strides - 1
  if self.strides < 0 or not stride(self, self.veer) then
    choose_heading(self)
  end
  if self.floats and self.exists and self.shootable and target.exists then
    climb(self)
  end
  if self.sounds.active and random(256) <= 3 and self.exists then
    sounds.play(self.sounds.active, self)
  end
end

for action, sound in pairs({ hoof = "hoof", metal = "metal", baby_metal = "bspwlk" }) do
  actions[action] = function(self)
    sounds.play(sound, self)
    actions.chase(self)
  end
end

actions.face_target = monsters.face

---Wakes the monsters that the player's noise reaches.
function monsters.alert()
  for _, monster in ipairs(lintel.earshot(player, "listens")) do
    monster.has_heard, monster.listens = true, false
  end
end

return monsters
