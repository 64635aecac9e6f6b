-- The WAD's sounds, by their names without "ds". One that the WAD lacks is silent.
local dehacked = require("doom.dehacked")
local names = require("doom.data.names")

local sounds = {}

local farthest = 1400
local variants = { posit = 3, bgsit = 2, podth = 3, bgdth = 2 }
local lumps = {}

---@param name string
---@return string?
local function find(name)
  local lump = "ds" .. (dehacked.sounds[name] or name)
  lumps[name] = lumps[name] or lintel.wad.has("sound", lump) and lump or nil
  return lumps[name]
end

---Adds the lumps of a sound and its variants to a list, for lintel.assets.
---@param name string
---@param list string[]
function sounds.list(name, list)
  local stem = name:match("^%a*")
  for i = 1, variants[stem] or 0 do
    list[#list + 1] = find(stem .. i)
  end
  list[#list + 1] = find(name)
end

---A thing has one voice, so this cuts off its last sound. With no thing, it is heard alike everywhere.
---@param name string?
---@param thing? Actor
function sounds.play(name, thing)
  local lump = lumps[name]
  if not lump then
    return
  elseif not thing then
    lintel.play_sound(lump, nil, { volume = 0.7 })
  elseif thing == lintel.player or lintel.toward(lintel.player, thing).distance < farthest then
    if thing.voice then
      thing.voice:stop()
    end
    thing.voice = thing:play_sound(lump, thing == lintel.player and { volume = 0.7 } or nil)
  end
end

---One of a sound's variants, by chance.
---@param name string?
---@return string?
function sounds.varied(name)
  local stem = name and name:match("^%a*")
  return variants[stem] and stem .. math.random(variants[stem]) or name
end

-- Monsters' voices are loaded with the monsters.
local common = {}
for _, name in ipairs(names.sounds) do
  if not (name:match("sit%d?$") or name:match("dth%d?$") or name:match("act$")) then
    sounds.list(name, common)
  end
end
for own, name in pairs({
  switch = "swtchn", refusal = "oof", pickup = "getpow", door_up = "doropn", door_down = "dorcls",
  fast_door_up = "bdopn", fast_door_down = "bdcls", lift_up = "pstart", lift_down = "pstart", lift_stop = "pstop",
  floor_move = "stnmov", floor_stop = "pstop",
}) do
  common[own] = find(name)
end
lintel.assets { sounds = common }

return sounds
