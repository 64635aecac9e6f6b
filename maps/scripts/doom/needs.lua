-- Works out from its frames what each thing needs loaded, and names the actions that these rules lack.
local dehacked = require("doom.dehacked")
local frames = require("doom.data.frames")
local sounds = require("doom.sounds")
local states = require("doom.states")
local things = require("doom.data.things")
local weapons = require("doom.weapons")

local needs = {}

-- A patch spells an action without its underscores.
local spellings = {}
for _, known in ipairs({ states.actions, weapons.actions }) do
  for name in pairs(known) do
    spellings[name:gsub("_", "")] = name
  end
end
for _, frame in pairs(frames) do
  local action = frame.action and spellings[frame.action:gsub("_", "")]
  if frame.action and not action then
    lintel.unsupported("DeHackEd action " .. frame.action)
  end
  frame.action = action
end

-- The frames that an action goes to, besides the thing's own.
local jumps = { vile_chase = 266, brain_scream = 799, brain_explode = 799 }

---Every frame that these lead to.
---@param starts table<any, integer>
---@return Frame[]
function needs.frames_from(starts)
  local found, seen = {}, { [0] = true }
  local function add(number)
    if frames[number] and not seen[number] then
      found[#found + 1], seen[number] = frames[number], true
    end
  end
  for _, number in pairs(starts) do
    add(number)
  end
  for _, frame in ipairs(found) do -- It grows.
    add(frame.next)
    add(frame.action == "random_jump" and frame.first or jumps[frame.action])
  end
  return found
end

---What follows the names of a thing's sprites.
---@param thing Thing
---@return string
function needs.style_of(thing)
  return thing.flags.shadow and "_fuzz" or thing.flags.translucent and "_glass" or ""
end

local function add_frame(own, frame)
  for _, kind in ipairs(states.products[frame.action] or {}) do
    own.kinds[#own.kinds + 1] = kind
  end
  if frame.action == "spawn" and things.numbered[frame.first] then
    own.kinds[#own.kinds + 1] = things.numbered[frame.first][1]
  elseif frame.action == "play_sound" or frame.action == "scratch" then
    sounds.list(dehacked.sound_of(frame.action == "scratch" and frame.second or frame.first or 0) or "", own.sounds)
  end
end

local function own_needs_of(thing, more_frames)
  local own, style, starts = { sprites = {}, sounds = {}, kinds = { thing.drops } }, needs.style_of(thing), {}
  for name, number in pairs(thing.frames) do
    starts[name] = number
  end
  starts.flash = thing[1] == "player" and thing.frames.missile and thing.frames.missile + 1 or nil
  starts.gibs = thing.flags.shootable and 895 or nil
  starts.burst = thing[1] == "flying_rocket" and jumps.brain_scream or nil
  local seen = {}
  for _, frame in ipairs(needs.frames_from(starts)) do
    if frame.look and not seen[frame.look] then
      own.sprites[#own.sprites + 1], seen[frame.look] = frame.look .. style, true
    end
    add_frame(own, frame)
  end
  for _, frame in ipairs(more_frames or {}) do
    add_frame(own, frame)
  end
  for _, name in pairs(thing.sounds) do
    sounds.list(name, own.sounds)
  end
  return own
end

---Declares each thing's sprites and sounds, and those of all that it makes, for the maps that have it.
function needs.declare()
  local weapon_frames = needs.frames_from(weapons.first_frames())
  local own = {}
  for name, thing in pairs(things.named) do
    own[name] = own_needs_of(thing, name == "player" and weapon_frames or nil)
  end
  table.move({ "puff", "blood", "teleport_fog" }, 1, 3, #own.player.kinds + 1, own.player.kinds)
  for name in pairs(own) do
    local waiting, seen = { name }, { [name] = true }
    for _, kind in ipairs(waiting) do -- It grows.
      lintel.assets { sprites = own[kind].sprites, sounds = own[kind].sounds,
        only_for = name ~= "player" and name or nil }
      for _, other in ipairs(own[kind].kinds) do
        waiting[#waiting + 1], seen[other] = not seen[other] and other or nil, true
      end
    end
  end
end

return needs
