-- The weapon in the player's hands: owning, choosing, raising and lowering. It has frames as a thing has, and so has
-- its flash. The player's fields `weapons`, `weapon` and `ammo` go on to the next level.
local figures = require("doom.data.figures")
local frames = require("doom.data.frames")
local monsters = require("doom.monsters")
local portals = require("standard.portals")
local sounds = require("doom.sounds")
local states = require("doom.states")
local status = require("doom.player")

local weapons = {
  ---@type table<string, fun(layer: Layer, frame: Frame)> What their frames may call.
  actions = {},
  ---@type table<string, DoomWeapon>
  named = {},
  ---@class Layer
  ---@field frame integer
  ---@field tics integer
  gun = { frame = 0, tics = -1 },
  ---@type Layer
  flash = { frame = 0, tics = -1 },
  ---How far the gun is lowered, and how far it has swayed, in Doom's pixels.
  lowered = 96, sway_x = 0, sway_y = 0,
  ---How many shots have followed the first since the trigger was pulled.
  refires = 0,
  light = 0,
}

local actions, named, gun, flash = weapons.actions, weapons.named, weapons.gun, weapons.flash
local input, player = lintel.input, lintel.player
local lowest, swap_speed = 96, 6
local longest_chain = 1000
local preference = { "plasma_gun", "super_shotgun", "chaingun", "shotgun", "pistol", "chainsaw", "rocket_launcher",
  "bfg" }
local cycle = { "fist", "chainsaw", "pistol", "shotgun", "super_shotgun", "chaingun", "rocket_launcher", "plasma_gun",
  "bfg", "portal_gun" }
local pending -- The name of the weapon to change to.
local is_pulled = {} -- For each trigger, whether it has been held since the last tic.
local was_pulled = true
local is_swaying, reach = true, 0
local has_own_portal_gun = false

for _, weapon in ipairs(figures.weapons) do
  named[weapon.name] = weapon
end

-- The portal gun is a mesh, and its frames have numbers that no patch can use.
named.portal_gun = { name = "portal_gun", slot = 8, ready = -1, down = -2, up = -3, attack = -4, flash = 0,
  mesh = "held_portal_gun" }
for number, step in ipairs({ { "portal_ready", 1, -1 }, { "lower", 1, -2 }, { "raise", 1, -3 }, { nil, 9, -1 } }) do
  frames[-number] = { sprite = "tnt1", letter = 0, is_bright = false, action = step[1], tics = step[2], next = step[3] }
end

portals.scales = { 1.25, 1 } -- A demon fits the first.
lintel.assets { models = { named.portal_gun.mesh } }
lintel.option("portal_gun", { label = "Portal gun" })
lintel.action("fire", { label = "Fire" })
lintel.action("alt_fire", { label = "Second portal" })
lintel.action("weapon", { label = "Next weapon" })
lintel.action("weapon_up", { label = "Weapon up", keys = "Wheel Up" })
lintel.action("weapon_down", { label = "Weapon down", keys = "Wheel Down" })
local slot_actions = {}
for slot, label in ipairs({ "Fist, chainsaw", "Pistol", "Shotguns", "Chaingun", "Rocket launcher", "Plasma gun", "BFG",
  "Portal gun" }) do
  slot_actions[slot] = "slot_" .. slot
  lintel.action(slot_actions[slot], { label = label, keys = tostring(slot) })
end

---The frames that weapons start from.
---@return integer[]
function weapons.first_frames()
  local starts = {}
  for _, weapon in ipairs(figures.weapons) do
    table.move({ weapon.ready, weapon.down, weapon.up, weapon.attack, weapon.flash, weapon.flash + 1 }, 1, 6,
      #starts + 1, starts)
  end
  return starts
end

---@param layer Layer
---@param number integer
function weapons.set(layer, number)
  for _ = 1, longest_chain do
    number = frames[number] and number or 0
    local frame = frames[number]
    layer.frame, layer.tics = number, frame.tics
    if number ~= 0 and actions[frame.action] then
      actions[frame.action](layer, frame)
    end
    if layer.tics ~= 0 then
      return
    end
    number = frames[layer.frame].next
  end
end

---@return DoomWeapon
function weapons.held()
  return named[player.weapon]
end

local function has_ammo(weapon)
  return not weapon.ammo or player.ammo[weapon.ammo] >= (weapon.cost or 1)
end

---Changes to a weapon, once the one in hand has finished its shot.
---@param name string
function weapons.select(name)
  pending = name ~= player.weapon and name or nil
end

---If the weapon is empty, it puts it away for the best that is not.
local function check_ammo()
  if has_ammo(weapons.held()) then
    return true
  end
  pending = pending or "fist"
  for i = #preference, 1, -1 do
    pending = player.weapons[preference[i]] and has_ammo(named[preference[i]]) and preference[i] or pending
  end
  weapons.set(gun, weapons.held().down)
  return false
end

local function fire()
  if check_ammo() then
    is_swaying = false
    if player.frames.missile then
      states.set(player, player.frames.missile)
    end
    weapons.set(gun, weapons.held().attack)
    monsters.alert()
  end
end

local function bring_up()
  player.weapon, pending = pending or player.weapon, nil
  weapons.lowered, weapons.sway_x, weapons.sway_y = lowest, 0, 0
  sounds.play(player.weapon == "chainsaw" and "sawup" or nil, player)
  weapons.set(gun, weapons.held().up)
end

local function is_put_away()
  is_swaying = true
  if pending or not player.alive then
    weapons.set(gun, weapons.held().down)
    return true
  end
end

function actions.weapon_ready(layer)
  weapons.lowered = 0
  if player.weapon == "chainsaw" and layer.frame == named.chainsaw.ready then
    sounds.play("sawidl", player)
  end
  if is_put_away() then
    return
  end
  -- Neither of these fires by itself as it comes up.
  local must_be_let_go = was_pulled and (player.weapon == "rocket_launcher" or player.weapon == "bfg")
  was_pulled = is_pulled.fire
  if is_pulled.fire and not must_be_let_go then
    fire()
  end
end

function actions.portal_ready()
  if not is_put_away() and (is_pulled.fire or is_pulled.alt_fire) then
    portals.shoot(is_pulled.fire and 1 or 2)
    weapons.set(gun, named.portal_gun.attack)
  end
end

function actions.refire()
  if is_pulled.fire and not pending and player.alive then
    weapons.refires = weapons.refires + 1
    fire()
  else
    weapons.refires = 0
    check_ammo()
  end
end

actions.check_reload = check_ammo

function actions.lower()
  weapons.lowered = math.min(weapons.lowered + swap_speed, lowest)
  if weapons.lowered == lowest and player.alive then
    bring_up()
  end
end

function actions.raise()
  weapons.lowered = math.max(weapons.lowered - swap_speed, 0)
  if weapons.lowered == 0 then
    weapons.set(gun, weapons.held().ready)
  end
end

lintel.on("start", "weapons", function()
  if not player.weapons then
    player.weapons, player.weapon = { fist = true, pistol = true }, "pistol"
    player.ammo = { bullets = figures.initial_bullets, shells = 0, cells = 0, rockets = 0 }
  end
  has_own_portal_gun = lintel.level().portal_gun
  bring_up()
end)

---The next that the player has, after the one in hand, of those for which `is_wanted` holds.
local function choose(is_wanted, step)
  local from = 1
  for i, name in ipairs(cycle) do
    from = name == (pending or player.weapon) and i or from
  end
  for i = 1, #cycle do
    local weapon = named[cycle[(from + step * i - 1) % #cycle + 1]]
    if player.weapons[weapon.name] and is_wanted(weapon) then
      return weapons.select(weapon.name)
    end
  end
end

local function read_choice()
  for slot, action in ipairs(slot_actions) do
    if input.pressed(action) then
      -- The better of a slot's two comes first.
      local is_in_slot = named[pending or player.weapon].slot == slot
      local better = slot == 1 and "chainsaw" or slot == 3 and "super_shotgun"
      if not is_in_slot and player.weapons[better] then
        return weapons.select(better)
      end
      return choose(function(weapon) return weapon.slot == slot end, 1)
    end
  end
  if input.pressed("weapon") or input.pressed("weapon_up") then
    choose(has_ammo, 1)
  elseif input.pressed("weapon_down") then
    choose(has_ammo, -1)
  end
end

local function run_tic(layer)
  if layer.tics > 0 then
    layer.tics = layer.tics - 1
    if layer.tics == 0 then
      weapons.set(layer, frames[layer.frame].next)
    end
  end
end

local function sway(ticks)
  local speed = is_swaying and player.velocity:flat():length() / (35 * player.size) or 0
  local turn = lintel.direction(ticks * 35 / 60 * 360 / 64)
  reach = reach + math.min(math.max(math.min(speed * speed / 4, 16) - reach, -4), 1)
  weapons.sway_x, weapons.sway_y = reach * turn.x, reach * math.abs(turn.y)
end

lintel.on("tick", "weapons", function()
  local ticks = lintel.ticks()
  player.weapons.portal_gun = has_own_portal_gun or input.held("portal_gun") or nil
  if not player.weapons[player.weapon] and not pending then
    weapons.select("pistol")
  end
  read_choice()
  is_pulled.fire = is_pulled.fire or input.held("fire")
  is_pulled.alt_fire = is_pulled.alt_fire or input.held("alt_fire")
  if (ticks + 1) * 35 // 60 > ticks * 35 // 60 then
    run_tic(gun)
    run_tic(flash)
    is_pulled.fire, is_pulled.alt_fire = false, false
  end
  sway(ticks)
  local sees_all = status.shows("visor") or status.shows("invulnerability")
  lintel.set_extra_light(sees_all and 255 or weapons.light)
end)

return weapons
