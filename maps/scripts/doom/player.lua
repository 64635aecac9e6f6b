-- The player: movement, health, armour, power-ups, and the figure that others see.
local deaths = require("doom.deaths")
local figures = require("doom.data.figures")
local frames = require("doom.data.frames")
local sounds = require("doom.sounds")
local states = require("doom.states")
local things = require("doom.data.things")

local actions, game, input, player = states.actions, states.game, lintel.input, lintel.player
local own = things.named.player

local status = {
  ---@type table<string, number> The tics that each power has left.
  powers = {},
  wound = 0, -- How red the screen is, as `bonus` is how gold.
  bonus = 0,
  ---@type number? The turn to whoever last hurt the player.
  blow = nil,
}

local powers = status.powers
local tics_in_a_tick = 35 / 60
local ticks_after_teleport = 31
local ticks_frozen = 0
local is_gibbed = false

local function absorbed(amount, cause)
  local share = amount * (player.armor_class == 1 and 1 / 3 or 1 / 2)
  local saved = math.min(cause == "crush" and share or math.floor(share), player.armor)
  player.armor = player.armor - saved
  player.armor_class = player.armor > 0 and player.armor_class or 0
  return saved
end

local function hurt(self, amount, source, cause)
  if game.skill == 1 then
    amount = cause == "crush" and amount / 2 or amount // 2
  end
  -- The worst floors sometimes get through a suit.
  local is_suited = cause == "floor" and powers.suit and not (amount >= 20 and math.random(256) <= 5)
  if is_suited or powers.invulnerability and amount < 1000 then
    return 0
  end
  amount = amount - absorbed(amount, cause)
  if lintel.sector(self.sector):has_tag("last_stand") then -- Its trigger ends the level instead.
    amount = math.min(amount, math.max(self.health - 1, 0))
  end
  status.wound = math.min(status.wound + amount, 100)
  status.blow = source and source ~= self and lintel.turn_between(self.yaw, lintel.toward(self, source).yaw) or 0
  is_gibbed = self.health - amount < -100
  self.attacker = source
  if amount > 0 and amount < self.health and deaths.feels_pain(self, amount, cause) then
    states.set(self, self.frames.pain)
  end
  return amount
end

-- Doom's player gains 25/32 of a unit a tic when walking, and keeps 29/32 of its speed.
local walk_speed = 25 / 3 * 35

lintel.actor("player", {
  health = figures.initial_health, radius = own.radius, height = own.height, mass = own.mass, altitude = 0,
  walk_speed = walk_speed, run_speed = 2 * walk_speed, walk_strafe = walk_speed * 24 / 25,
  run_strafe = walk_speed * 40 / 25, grip = 0.0558, gravity = deaths.gravity, jump_speed = 300, air_control = 150,
  reach = 64,
  shootable = true, species = "player", frames = own.frames, sounds = own.sounds, pain_chance = own.pain_chance,
  style = "", speed = 0, harm = 0, reaction = 0, threshold = 0, strides = 0, veer = 0,
  hurt = hurt,

  -- The player's comes before any other actor's.
  start = function(self)
    local level = lintel.level()
    game.skill, game.is_fast, game.has_monsters = level.skill, level.skill == 5, level.monsters
    self.armor, self.armor_class = self.armor or 0, self.armor_class or 0
    self.shootable, self.is_shadow, self.voice = self.alive, false, nil
    states.start(self, self.frames.spawn or 0)
  end,

  die = function(self)
    self.stops_shots = false
    deaths.collapse(self, is_gibbed)
    return true
  end,

  hit = function(self, hit, speed)
    if hit.surface == "floor" and speed > 8 * 35 and self.alive then
      sounds.play("oof", self)
    end
  end,
})

function actions.player_scream(self)
  sounds.play(self.sounds.death, self)
end

lintel.option("always_run", { label = "Always run" })

lintel.on("before_tick", "always_run", function()
  local runs = input.held("always_run")
  if runs ~= (player.walk_speed > player.run_speed) then
    player.walk_speed, player.run_speed = player.run_speed, player.walk_speed
    player.walk_strafe, player.run_strafe = player.run_strafe, player.walk_strafe
  end
end)

lintel.off("start", "pain")
lintel.off("after_tick", "pain")

lintel.on("use", "grunt", function()
  if not lintel.usable() and lintel.trace(player, { range = 64, pitch = 0, things = false }).surface == "wall" then
    sounds.play("noway", player)
  end
end)

lintel.on("teleport", "fog", function(actor, from)
  deaths.fog(from)
  deaths.fog(actor.pos:with({ z = actor.pos.z + actor.size }):ahead(20))
  if actor == player then
    ticks_frozen, player.steers = ticks_after_teleport, false
  elseif actor.veer then
    actor.veer, actor.seen_at = 0, nil
  end
  return true
end)

local function show_walking()
  local forward, right = input.axes()
  local is_walking, own_frames = forward ~= 0 or right ~= 0, player.frames
  if is_walking and player.frame == own_frames.spawn and own_frames.see then
    states.set(player, own_frames.see)
  elseif not is_walking and player.frame ~= own_frames.spawn and not frames[player.frame].action
    and own_frames.see and player.frame >= own_frames.see and player.frame < own_frames.see + 4 then
    states.set(player, own_frames.spawn)
  end
end

lintel.on("tick", "player", function()
  if ticks_frozen > 0 then
    ticks_frozen = ticks_frozen - 1
    player.steers = ticks_frozen == 0
  end
  if next(powers) then
    for name, tics in pairs(powers) do
      powers[name] = tics > tics_in_a_tick and tics - tics_in_a_tick or nil
    end
    player.is_shadow = powers.invisibility ~= nil
  end
  status.wound, status.bonus = math.max(status.wound - tics_in_a_tick, 0), math.max(status.bonus - tics_in_a_tick, 0)
  if player.alive then
    show_walking()
  elseif player.attacker and player.attacker ~= player and player.attacker.exists and status.wound > 0 then
    local turn = lintel.turn_between(player.yaw, lintel.toward(player, player.attacker).yaw)
    player.yaw = player.yaw + math.min(math.max(turn, -3), 3)
  end
end)

---Whether a power is to be seen now. It blinks in its last four seconds.
---@param name string
---@return boolean
function status.shows(name)
  local tics = powers[name] or 0
  return tics > 128 or tics % 16 >= 8
end

return status
