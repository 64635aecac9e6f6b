-- What the player's weapons do when they fire.
local combat = require("doom.combat")
local frames = require("doom.data.frames")
local lights = require("doom.lights")
local sounds = require("doom.sounds")
local states = require("doom.states")
local status = require("doom.player")
local weapons = require("doom.weapons")

local actions, player, products = weapons.actions, lintel.player, states.products
local across, roll, spread = combat.across, combat.roll, combat.spread
local aim_range, steepest_aim, level_view = 1024, 35, 10
local muzzle_drop = 9

---The nearest of those things that a line at this yaw would pass over or under, if it missed by `slack` degrees.
local function target_along(candidates, yaw, slack)
  local best
  for _, near in ipairs(candidates) do
    local other, distance = near.actor, across(player, near)
    local radius = other.exists and other.radius * other.size / (near.scale * player.size) or 0
    local miss = math.abs(lintel.turn_between(yaw, near.yaw)) - lintel.vec(distance, radius):angle()
    if other.shootable and other ~= player and miss < slack and math.abs(near.pitch) < steepest_aim
      and (not best or near.distance < best.distance - 0.001) then
      best = near
    end
  end
  return best
end

---The pitch of a shot. One that is about level and would hit nothing is helped up or down, as in Doom.
local function aim()
  local pitch = player.pitch
  if math.abs(pitch) > level_view then
    return pitch
  end
  local ahead = lintel.trace(player, { range = aim_range }).actor
  local near = not (ahead and ahead.shootable)
    and target_along(lintel.nearby(player.eye, aim_range, "shootable"), player.yaw, 2)
  return near and near.pitch or pitch
end

local function show_flash(offset)
  if player.frames.missile and frames[player.frames.missile + 1] then
    states.set(player, player.frames.missile + 1)
  end
  weapons.set(weapons.flash, weapons.held().flash + (offset or 0))
  lights.flash(player)
end

local function spend_ammo()
  local weapon = weapons.held()
  if weapon.ammo then
    player.ammo[weapon.ammo] = math.max(player.ammo[weapon.ammo] - (weapon.cost or 1), 0)
  end
end

local function fire_bullets(sound, count, wide, high, flash)
  sounds.play(sound, player)
  spend_ammo()
  show_flash(flash)
  local pitch = aim()
  for _ = 1, count do
    combat.shoot(player, { range = 2048, turn = spread(wide), pitch = pitch + spread(high) }, roll(3, 5))
  end
end

function actions.fire_pistol()
  fire_bullets("pistol", 1, weapons.refires > 0 and 5.6 or 0, 0)
end

function actions.fire_shotgun()
  fire_bullets("shotgn", 7, 5.6, 0)
end

function actions.fire_shotgun2()
  fire_bullets("dshtgn", 20, 11.2, 7.1)
end

function actions.fire_cgun(layer)
  local weapon = weapons.held()
  if not weapon.ammo or player.ammo[weapon.ammo] > 0 then
    fire_bullets("pistol", 1, weapons.refires > 0 and 5.6 or 0, 0, layer.frame == weapon.attack + 1 and 1 or 0)
  end
end

function actions.punch()
  local amount = roll(10, status.powers.berserk and 20 or 2)
  if combat.shoot(player, { range = 64, turn = spread(5.6), pitch = aim() }, amount) then
    sounds.play("punch", player)
  end
end

function actions.saw()
  local victim = combat.shoot(player, { range = 65, turn = spread(5.6), pitch = aim() }, roll(10, 2), true)
  sounds.play(victim and "sawhit" or "sawful", player)
end

local function launch(kind)
  spend_ammo()
  local at = player.eye
  at.z, at.pitch = at.z - muzzle_drop * at.size, aim()
  return combat.launch(player, kind, at)
end

products.fire_missile, products.fire_plasma, products.fire_bfg = { "flying_rocket" }, { "plasma_ball" }, { "bfg_ball" }

function actions.fire_missile()
  launch("flying_rocket")
end

function actions.fire_plasma()
  weapons.set(weapons.flash, weapons.held().flash + math.random(0, 1))
  launch("plasma_ball")
end

function actions.fire_bfg()
  local ball = launch("bfg_ball")
  ball.from, ball.to = player:remember(lintel.vec()), player:remember(lintel.direction(player.yaw) * player.size)
end

-- When the ball bursts, forty rays fan out from where the player is now, the way that it was fired.
products.bfg_spray = { "bfg_flash" }
function states.actions.bfg_spray(self)
  if not self.from then
    return
  end
  local yaw = (player:recall(self.to) - player:recall(self.from)):angle()
  local candidates = lintel.nearby(player.eye, aim_range, "shootable")
  for ray = -20, 19 do
    local near = target_along(candidates, yaw + ray * 90 / 40 + 0.001, 0)
    if near then
      local amount = 0
      for _ = 1, 15 do
        amount = amount + roll(8, 1)
      end
      lintel.spawn("bfg_flash", combat.over(near.actor, near.actor.height / 4))
      combat.harm(near.actor, amount, player, player)
    end
  end
end

function actions.gun_flash()
  show_flash()
end

for level = 0, 2 do
  actions["light" .. level] = function()
    weapons.light = 16 * level
  end
end

for action, sound in pairs({ bfg_sound = "bfg", open_shotgun2 = "dbopn", load_shotgun2 = "dbload" }) do
  actions[action] = function()
    sounds.play(sound, player)
  end
end

function actions.close_shotgun2()
  sounds.play("dbcls", player)
  actions.refire()
end

function actions.play_sound(_, frame)
  states.actions.play_sound(player, frame)
end

function actions.random_jump(layer, frame)
  if frames[frame.first] and math.random(0, 255) < (frame.second or 0) then
    weapons.set(layer, frame.first)
  end
end
