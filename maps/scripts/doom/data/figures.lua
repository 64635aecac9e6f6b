-- The player's figures, ammunition and weapons, and the par times.
local figures = {
  initial_health = 100, initial_bullets = 50, max_health = 200, max_armor = 200, green_armor_class = 1,
  blue_armor_class = 2, max_soulsphere = 200, soulsphere_health = 100, megasphere_health = 200,
  species_infight = false,
}

---In DeHackEd's order, as the weapons are. `clip` is what the smallest pickup has.
figures.ammo = {
  { name = "bullets", most = 200, clip = 10 },
  { name = "shells", most = 50, clip = 4 },
  { name = "cells", most = 300, clip = 20 },
  { name = "rockets", most = 50, clip = 1 },
}

---@class DoomWeapon
---@field name string
---@field slot integer The key that selects it.
---@field ammo? string
---@field cost? integer The ammunition for a shot, if that is not 1.
---@field ready integer A frame, as are the rest.
---@field down integer
---@field up integer
---@field attack integer
---@field flash integer
---@field mesh? string In place of the frames' sprites.

local function weapon(name, slot, ammo, ready, attack, flash, cost)
  return { name = name, slot = slot, ammo = ammo, cost = cost, ready = ready, down = attack - 2, up = attack - 1,
    attack = attack, flash = flash }
end

---@type DoomWeapon[]
figures.weapons = {
  weapon("fist", 1, nil, 2, 5, 0),
  weapon("pistol", 2, "bullets", 10, 13, 17),
  weapon("shotgun", 3, "shells", 18, 21, 30),
  weapon("chaingun", 4, "bullets", 49, 52, 55),
  weapon("rocket_launcher", 5, "rockets", 57, 60, 63),
  weapon("plasma_gun", 6, "cells", 74, 77, 79),
  weapon("bfg", 7, "cells", 81, 84, 88, 40),
  weapon("chainsaw", 1, nil, 67, 71, 0),
  weapon("super_shotgun", 3, "shells", 32, 35, 47, 2),
}

---In seconds, by the name of a map.
figures.pars = {}
for pattern, times in pairs({
  ["e1m%d"] = { 30, 75, 120, 90, 165, 180, 180, 30, 165 },
  ["e2m%d"] = { 90, 90, 90, 120, 90, 360, 240, 30, 170 },
  ["e3m%d"] = { 90, 45, 90, 150, 90, 90, 165, 30, 135 },
  ["map%02d"] = { 30, 90, 120, 120, 90, 150, 120, 120, 270, 90, 210, 150, 150, 150, 210, 150, 420, 150, 210, 150, 240,
    150, 180, 150, 150, 300, 330, 420, 300, 180, 120, 30 },
}) do
  for number, seconds in ipairs(times) do
    figures.pars[pattern:format(number)] = seconds
  end
end

return figures
