-- The status bar, and the face in it.
local items = require("doom.items")
local pictures = require("doom.pictures")
local status = require("doom.player")
local weapons = require("doom.weapons")

local player = lintel.player
local top = 168

local big, yellow = pictures.load_series("sttnum%d", 0, 9), pictures.load_series("stysnum%d", 0, 9)
local grey, keys = pictures.load_series("stgnum%d", 2, 7), pictures.load_series("stkeys%d", 0, 5)
local border = lintel.wad.has("picture", "grnrock") and "grnrock" or "floor7_2"
pictures.load({ "stbar", "starms", "sttprcnt", "stfgod0", "stfdead0", border })

local faces = {}
for mood, pattern in pairs({ left = "stfst%d2", ahead = "stfst%d1", right = "stfst%d0", hit_left = "stftl%d0",
  hit_right = "stftr%d0", ouch = "stfouch%d", grin = "stfevl%d", grim = "stfkill%d" }) do
  faces[mood] = pictures.load_series(pattern, 0, 4)
end

local glances = { "ahead", "left", "ahead", "right", "right", "ahead", "left" }
local mood, ticks_of_mood, last_health, ticks_firing = nil, 0, nil, 0

lintel.on("after_tick", "face", function()
  local lost = (last_health or player.health) - player.health
  last_health = player.health
  ticks_firing = lintel.input.held("fire") and ticks_firing + 1 or 0
  ticks_of_mood = math.max(ticks_of_mood - 1, 0)
  if status.has_new_weapon then
    mood, ticks_of_mood, status.has_new_weapon = "grin", 120, false
  elseif lost > 20 then
    mood, ticks_of_mood = "ouch", 60
  elseif lost > 0 then
    local turn = status.blow or 0
    mood, ticks_of_mood = math.abs(turn) < 45 and "grim" or turn > 0 and "hit_left" or "hit_right", 60
  elseif ticks_of_mood == 0 then
    mood = ticks_firing > 120 and "grim" or glances[lintel.ticks() // 29 % #glances + 1]
  end
end)

local function face()
  if not player.alive then
    return "stfdead0"
  end
  local wear = math.floor((100 - math.min(player.health, 100)) * 5 / 101)
  return status.powers.invulnerability and "stfgod0" or faces[mood or "ahead"][wear]
end

local function percentage(value, x)
  pictures.number(value, big, x, top + 3, "bottom")
  pictures.put("sttprcnt", x, top + 3, "bottom")
end

local slots = { "pistol", "shotgun", "chaingun", "rocket_launcher", "plasma_gun", "bfg" }
local colors = { "blue", "yellow", "red" }
local counted = { "bullets", "shells", "rockets", "cells" }

lintel.on("draw", "status_bar", function()
  local ammo = player.ammo[weapons.held().ammo]
  if not pictures.has("stbar") then
    return lintel.draw.text(("Health %d   Armour %d   Ammo %s"):format(math.ceil(player.health),
      math.ceil(player.armor), ammo or "-"), { anchor = "bottom", y = -20, size = 22, panel = true })
  end
  for x = 64, 320, 64 do
    pictures.put(border, -x, top, "bottom", { color = "#808080" })
    pictures.put(border, 256 + x, top, "bottom", { color = "#808080" })
  end
  pictures.centre("stbar", top, "bottom")
  pictures.put("starms", 104, top, "bottom")
  if ammo then
    pictures.number(ammo, big, 44, top + 3, "bottom")
  end
  percentage(player.health, 90)
  percentage(player.armor, 221)
  for i, name in ipairs(slots) do
    local is_owned = player.weapons[name] or name == "shotgun" and player.weapons.super_shotgun
    pictures.put((is_owned and yellow or grey)[i + 1], 111 + (i - 1) % 3 * 12, top + 4 + (i - 1) // 3 * 10, "bottom")
  end
  pictures.put(face(), 143, top, "bottom")
  for i, color in ipairs(colors) do
    local number = lintel.has_key(color .. " skull") and i + 2 or lintel.has_key(color) and i - 1
    pictures.put(keys[number], 239, top - 7 + 10 * i, "bottom")
  end
  for i, name in ipairs(counted) do
    pictures.number(player.ammo[name], yellow, 288, top - 1 + 6 * i, "bottom")
    pictures.number(items.most_ammo(name), yellow, 314, top - 1 + 6 * i, "bottom")
  end
end)
