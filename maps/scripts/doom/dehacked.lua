-- Applies the WAD's DeHackEd patches to the tables in doom.data, and names what it cannot apply.
local figures = require("doom.data.figures")
local frames = require("doom.data.frames")
local names = require("doom.data.names")
local name_of_old_text = require("doom.data.old_texts")
local texts = require("doom.data.texts")
local things = require("doom.data.things")

local dehacked = {
  ---@type table<string, string> New names, by the old.
  sprites = {},
  ---@type table<string, string>
  sounds = {},
}

local most_numbers = 65535
local last_doom_frame, last_mbf_frame = 966, 1075
local own_actions = {} -- As the frames had them before any patch.

local function refuse(what, detail)
  lintel.unsupported(("DeHackEd %s%s"):format(what, detail and " " .. detail or ""))
end

local function integer(text, low, high)
  local number = math.floor(tonumber(text:match("^0[xX]%x+") or text:match("^[-+]?%d+") or "0"))
  return math.min(math.max(number, low), high)
end

---Frames and things after Doom's own start blank.
local function frame_at(number)
  number = math.min(math.max(number, 0), most_numbers)
  if not frames[number] then
    frames[number] = { sprite = "tnt1", letter = 0, is_bright = false, tics = -1, next = number }
  end
  return frames[number], number
end

local function frame_number(text)
  return select(2, frame_at(integer(text, 0, most_numbers)))
end

local function thing_at(number)
  return things.numbered[number]
    or things.add(number, { "thing_" .. number, health = 0, mass = 1, flags = "", frames = {} })
end

---@param number integer
---@return string?
function dehacked.sound_of(number)
  return names.sounds[number] or number >= 500 and number < 700 and ("fre%03d"):format(number - 500) or nil
end

local flag_bits = {
  special = 0, solid = 1, shootable = 2, no_sector = 3, no_blockmap = 4, ambush = 5, just_hit = 6, just_attacked = 7,
  spawn_ceiling = 8, no_gravity = 9, drop_off = 10, pickup = 11, no_clip = 12, slide = 13, float = 14, teleport = 15,
  missile = 16, dropped = 17, shadow = 18, no_blood = 19, corpse = 20, in_float = 21, count_kill = 22, count_item = 23,
  skull_fly = 24, not_dmatch = 25, translation1 = 26, translation2 = 27, touchy = 28, bounces = 29, friend = 30,
  translucent = 31,
}
local lacking_flags = { "no_clip", "translation1", "translation2", "touchy", "bounces", "friend" }
local bits_by_word = { translation = 26 }
for flag, bit in pairs(flag_bits) do
  bits_by_word[flag:gsub("_", "")] = bit
end

---Bits are a number, or names with anything between them.
local function set_flags(thing, text)
  local bits = 0
  for word in text:lower():gmatch("[-%w_]+") do
    if word:match("^%-?%d") then
      bits = bits | integer(word, math.mininteger, math.maxinteger)
    elseif bits_by_word[word] then
      bits = bits | 1 << bits_by_word[word]
    else
      refuse("flag", word)
    end
  end
  local old = thing.flags
  thing.flags = {}
  for flag, bit in pairs(flag_bits) do
    thing.flags[flag] = bits >> bit & 1 == 1 or nil
  end
  for _, flag in ipairs(lacking_flags) do
    if thing.flags[flag] and not old[flag] then
      refuse("flag", flag)
    end
  end
end

local thing_frames = {
  ["initial frame"] = "spawn", ["first moving frame"] = "see", ["injury frame"] = "pain", ["death frame"] = "death",
  ["close attack frame"] = "melee", ["far attack frame"] = "missile", ["exploding frame"] = "gib",
  ["respawn frame"] = "raise",
}
local thing_sounds = {
  ["alert sound"] = "see", ["attack sound"] = "attack", ["pain sound"] = "pain", ["death sound"] = "death",
  ["action sound"] = "active",
}
-- Each has its field, its least and greatest values, and its unit.
local thing_numbers = {
  ["id #"] = { "type", 0, most_numbers }, ["hit points"] = { "health", 0, 1000000000 },
  ["reaction time"] = { "reaction_time", 0, 100000 }, ["pain chance"] = { "pain_chance", 0, 256 },
  ["mass"] = { "mass", 1, 1000000000 }, ["missile damage"] = { "harm", 0, 1000000 },
  ["width"] = { "radius", 65536, 1024 << 16, 65536 }, ["height"] = { "height", 65536, 4096 << 16, 65536 },
}

-- Each of these applies one line of a block, and gives false if it does not know the key.
local appliers = {}

function appliers.thing(number, key, value)
  local thing = thing_at(math.min(math.max(number, 1), most_numbers))
  if thing_frames[key] then
    thing.frames[thing_frames[key]] = frame_number(value) > 0 and frame_number(value) or nil
  elseif thing_sounds[key] then
    thing.sounds[thing_sounds[key]] = dehacked.sound_of(integer(value, 0, most_numbers))
  elseif thing_numbers[key] then
    local field, low, high, unit = table.unpack(thing_numbers[key])
    thing[field] = unit and integer(value, low, high) / unit or integer(value, low, high)
  elseif key == "speed" then -- A missile's has 16 bits after the point.
    local speed = integer(value, 0, 256 << 16)
    thing.speed = speed > 256 and speed / 65536 or speed
  elseif key == "bits" then
    set_flags(thing, value)
  elseif key == "dropped item" then
    local drop = integer(value, 0, most_numbers)
    thing.drops = drop > 1 and thing_at(drop)[1] or nil
  else
    return false
  end
end

function appliers.frame(number, key, value)
  local frame = frame_at(number)
  if key == "sprite number" then
    frame.sprite = integer(value, 0, most_numbers) -- It is named once all the patches have been read.
  elseif key == "sprite subnumber" then
    local letter = integer(value, 0, 65535)
    frame.letter, frame.is_bright = math.min(letter % 32768, 28), letter >= 32768
  elseif key == "duration" then
    frame.tics = integer(value, -1, 1000000)
  elseif key == "next frame" then
    frame.next = frame_number(value)
  elseif key == "unknown 1" or key == "unknown 2" then
    frame[key == "unknown 1" and "first" or "second"] = integer(value, -1 << 31, 1 << 31)
  else
    return false
  end
end

function appliers.pointer(number, key, value)
  frame_at(number).action = own_actions[integer(value, 0, most_numbers)]
  return key == "codep frame"
end

appliers["[codeptr]"] = function(_, key, value)
  local number, action = key:match("^frame%s+(%d+)"), value:lower():match("^[%w_]*"):gsub("^a_", "")
  if number then
    frame_at(integer(number, 0, most_numbers)).action = action ~= "null" and action or nil
  end
  return number ~= nil
end

local weapon_frames = { -- DeHackEd has the first two the wrong way round.
  ["deselect frame"] = "up", ["select frame"] = "down", ["bobbing frame"] = "ready", ["shooting frame"] = "attack",
  ["firing frame"] = "flash",
}

function appliers.weapon(number, key, value)
  local weapon = figures.weapons[number + 1]
  if weapon and weapon_frames[key] then
    weapon[weapon_frames[key]] = frame_number(value)
  elseif weapon and key == "ammo type" then
    weapon.ammo = (figures.ammo[integer(value, 0, 5) + 1] or {}).name
  elseif weapon and key == "ammo per shot" then
    weapon.cost = integer(value, 0, 100000)
  else
    return false
  end
end

function appliers.ammo(number, key, value)
  local ammo, field = figures.ammo[number + 1], ({ ["max ammo"] = "most", ["per ammo"] = "clip" })[key]
  if not (ammo and field) then
    return false
  end
  ammo[field] = integer(value, 0, 100000)
end

function appliers.misc(_, key, value)
  local field = key:gsub(" ", "_")
  if key == "bfg cells/shot" then
    return appliers.weapon(6, "ammo per shot", value)
  elseif key == "monsters infight" then
    figures.species_infight = integer(value, 0, 255) == 221
  elseif type(figures[field]) == "number" then
    figures[field] = integer(value, field == "initial_health" and 1 or 0, 100000)
  else
    return false
  end
end

appliers["[strings]"] = function(_, key, value)
  texts[key] = value:gsub("\\[nN]", "\n"):gsub('\\(["\\])', "%1")
end

appliers["[pars]"] = function(_, _, value)
  local first, second, third = value:match("^(%d%d?)%s+(%d+)%s*(%d*)")
  if first then
    local map = third ~= "" and ("e%sm%s"):format(first, second) or ("map%02d"):format(tonumber(first))
    figures.pars[map] = integer(third ~= "" and third or second, 0, 1000000)
  end
  return first ~= nil
end

for _, list in ipairs({ "sprites", "sounds" }) do
  appliers[("[%s]"):format(list)] = function(_, key, value)
    if key:match("^%d+$") then
      names[list][integer(key, 0, most_numbers)] = value:lower()
    else
      dehacked[list][key] = value:lower()
    end
  end
end

local function is_among(list, name)
  for _, other in pairs(list) do
    if other == name then
      return true
    end
  end
end

function appliers.text(_, old, new)
  local name, lower = name_of_old_text(old), old:lower()
  if name then
    texts[name] = new
  elseif is_among(names.sprites, lower) and #new == 4 then
    dehacked.sprites[lower] = new:lower()
  elseif is_among(names.sounds, lower) then
    dehacked.sounds[lower] = new:lower()
  else
    for key, text in pairs(texts) do
      if key:match("^bgflat") and text == lower then
        texts[key] = new
        return
      end
    end
    return old:match("^level %d+:") ~= nil or old:match("^E%dM%d:") ~= nil -- The importer takes those.
  end
end

local patches = lintel.wad.patches()
for number = 0, #patches > 0 and last_doom_frame or 0 do
  own_actions[number] = frames[number].action
end
local patched_frames = {}
for _, block in ipairs(patches) do
  local apply = appliers[block.kind]
  if block.kind == "frame" then
    patched_frames[block.number] = true
  elseif not apply and not (block.kind == "cheat" and block.is_in_iwad) then
    refuse("block", block.kind)
  end
  for _, line in ipairs(apply and block.values or {}) do
    if apply(block.number, line[1], line[2]) == false then
      refuse(block.kind, block.kind == "text" and "that the game does not show" or line[1])
    end
  end
end

for number, frame in pairs(frames) do
  local sprite = frame.sprite
  if type(sprite) == "number" then
    sprite = names.sprites[sprite] or sprite < 245 and ("sp%02d"):format(sprite - 145) or "tnt1"
  end
  frame.sprite = dehacked.sprites[sprite] or sprite
  if number > last_doom_frame + 1 and number <= last_mbf_frame and not patched_frames[number] then
    refuse("use of MBF's own frames")
  end
end

return dehacked
