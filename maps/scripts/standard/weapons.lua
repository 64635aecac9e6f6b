-- Weapons: owning, switching, firing and showing them. The player's fields `weapons`, `weapon` and
-- `ammo` have the state, so it goes on to the next level.
local input, player = lintel.input, lintel.player

---@class Weapon
---@field mesh? string What the player is seen to hold. Its clip "fire" plays once for each shot.
---@field interval? number The seconds from one shot to the next. The default is 0.25.
---@field ammo? string The count in `player.ammo` that each shot takes one from.
---@field fire? fun(player: Player)
---@field alt_fire? fun(player: Player)
---@field crosshair? fun() Draws its own, in place of the usual one.

local weapons = {
  ---@type table<string, Weapon>
  defined = {},
  ---@type string[] Those that a new game starts with.
  initial = {},
}

local ticks_to_draw, long_ago = 14, 1000000
local since_shot, since_drawn = long_ago, long_ago
local is_blocked = false -- Until the trigger is let go.

lintel.action("fire", { label = "Fire" })
lintel.action("weapon", { label = "Next weapon" })

---@param name string
---@param weapon Weapon
function weapons.define(name, weapon)
  lintel.assets { models = { weapon.mesh } }
  if weapon.alt_fire then
    lintel.action("alt_fire", { label = "Second fire" })
  end
  weapons.defined[name] = weapon
end

---Its place among the player's weapons, or nil.
---@param name string?
---@return integer?
function weapons.has(name)
  for i, owned in ipairs(player.weapons) do
    if owned == name then
      return i
    end
  end
end

---Takes a weapon out. With nil, it puts the weapon away.
---@param name string?
function weapons.select(name)
  if name and not weapons.has(name) then
    error(('weapons.select: the player does not have "%s"'):format(name), 0)
  end
  player.weapon, since_drawn = name, 0
end

---@param name string
---@param takes_out? boolean The default is true.
function weapons.give(name, takes_out)
  if not weapons.defined[name] then
    error(('weapons.give: there is no weapon "%s"'):format(name), 0)
  end
  player.weapons[weapons.has(name) or #player.weapons + 1] = name
  if takes_out ~= false then
    weapons.select(name)
  end
end

---@param name string
function weapons.take(name)
  if weapons.has(name) then
    table.remove(player.weapons, weapons.has(name))
  end
  if player.weapon == name then
    weapons.select(player.weapons[1])
  end
end

---@param ammo string
---@param count integer
function weapons.add_ammo(ammo, count)
  player.ammo[ammo] = math.max((player.ammo[ammo] or 0) + count, 0)
end

---The weapon in the player's hands. There is none while they carry something.
---@return Weapon?
function weapons.held()
  return player.alive and not player.carrying and weapons.defined[player.weapon] or nil
end

local function ticks_between_shots(weapon)
  return math.max(math.floor((weapon.interval or 0.25) * 60 + 0.5), 1)
end

lintel.on("start", "weapons", function()
  if not player.weapons then
    player.weapons, player.ammo = {}, player.ammo or {}
    for _, name in ipairs(weapons.initial) do
      weapons.give(name, false)
    end
    player.weapon = player.weapons[1]
  end
end)

local function pull_trigger(weapon, action)
  if weapon.ammo and (player.ammo[weapon.ammo] or 0) < 1 then
    is_blocked = true
    lintel.play_sound("switch", nil, { volume = 0.6, pitch = 0.7 })
    return
  end
  since_shot = 0
  if weapon.ammo then
    weapons.add_ammo(weapon.ammo, -1)
  end
  weapon[action](player)
end

lintel.on("before_tick", "weapons", function()
  is_blocked = player.carrying ~= nil or (is_blocked and (input.held("fire") or input.held("alt_fire")))
end)

lintel.on("tick", "weapons", function()
  since_shot = math.min(since_shot + 1, long_ago)
  since_drawn = player.carrying and 0 or math.min(since_drawn + 1, long_ago)
  if player.alive and input.pressed("weapon") then
    local following = player.weapons[(weapons.has(player.weapon) or 0) + 1] or player.weapons[1]
    if following ~= player.weapon then
      weapons.select(following)
      lintel.play_sound("switch", nil, { volume = 0.4 })
    end
  end
  local weapon = weapons.held()
  if weapon and not is_blocked and since_drawn >= ticks_to_draw and since_shot >= ticks_between_shots(weapon) then
    if weapon.fire and input.held("fire") then
      pull_trigger(weapon, "fire")
    elseif weapon.alt_fire and input.held("alt_fire") then
      pull_trigger(weapon, "alt_fire")
    end
  end
end)

local function smoothstep(from, to, value)
  local t = math.min(math.max((value - from) / (to - from), 0), 1)
  return t * t * (3 - 2 * t)
end

lintel.on("draw", "weapons", function()
  local weapon = weapons.held()
  if not (weapon and weapon.mesh) then
    return lintel.view_model(nil)
  end
  local shot = math.min((since_shot + 1) / ticks_between_shots(weapon), 1)
  local kick = smoothstep(0, 0.12, shot) * (1 - smoothstep(0.12, 1, shot))
  local lowered = 1 - smoothstep(0, ticks_to_draw, since_drawn + 1)
  local stride = player.on_ground and math.min(player.walked / 60, 1) or 0
  local sway = lintel.direction(360 * player.walked / 224) * stride
  lintel.view_model(weapon.mesh, {
    clip = "fire", time = shot, yaw = 5, pitch = 2 + 13 * kick - 30 * lowered,
    offset = { 13 - 1.6 * kick, -5 + 0.4 * sway.y, -6.4 - 0.3 * sway.x * sway.x - 7 * lowered },
  })
end)

return weapons
