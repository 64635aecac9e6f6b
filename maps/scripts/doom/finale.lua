-- The pages that end an episode or a game: its story, its last picture, and the cast.
local cast = require("doom.data.cast")
local frames = require("doom.data.frames")
local needs = require("doom.needs")
local pictures = require("doom.pictures")
local sounds = require("doom.sounds")
local texts = require("doom.data.texts")
local things = require("doom.data.things")

local finale = {}

local ticks_of_a_letter = 3

-- For each map: the names of its story and of the flat behind that, its last picture, and the exit that it is for.
local endings = {
  e1m8 = { "e1text", "bgflate1", "credit" }, e2m8 = { "e2text", "bgflate2", "victory2" },
  e3m8 = { "e3text", "bgflate3", "pfub1" }, e4m8 = { "e4text", "bgflate4", "endpic" },
  map06 = { "c1text", "bgflat06" }, map11 = { "c2text", "bgflat11" }, map20 = { "c3text", "bgflat20" },
  map30 = { "c4text", "bgflat30" },
  map15 = { "c5text", "bgflat15", exit = "map31" }, map31 = { "c6text", "bgflat31", exit = "map32" },
}
for _, ending in pairs(endings) do
  pictures.load({ texts[ending[2]]:lower(), ending[3] })
end

local cast_pictures = { "bossback" }
for _, member in ipairs(cast) do
  local own = things.named[member[1]].frames
  for _, frame in ipairs(needs.frames_from({ see = own.see, death = own.death })) do
    cast_pictures[#cast_pictures + 1] = frame.look
  end
  local voice = {}
  sounds.list(things.named[member[1]].sounds.death or "", voice)
  lintel.assets { sounds = voice, only_for = "boss_brain" }
end
pictures.load(cast_pictures, "boss_brain")

local has_brain = false
lintel.on("start", "finale", function()
  has_brain = #lintel.find("boss_brain") > 0
end)

---@param map string
---@param next_map string?
---@param pages table[]
function finale.add_pages(map, next_map, pages)
  local ending = endings[map] or {}
  if (ending.exit or next_map) == next_map and (texts[ending[1]] or not next_map) then
    pages[#pages + 1] = { kind = "story", text = texts[ending[1]] or "The end.",
      flat = ending[2] and texts[ending[2]]:lower() }
  end
  if not next_map and pictures.has(ending[3]) then
    pages[#pages + 1] = { kind = "picture", picture = ending[3] }
  elseif not next_map and map == "map30" and has_brain then
    pages[#pages + 1] = { kind = "cast", member = 0 }
  end
end

---@type Page
finale.story = {
  music = { "read_m", "victor" },

  advance = function(page, is_pressed)
    local whole = #page.text * ticks_of_a_letter
    local is_done = is_pressed and page.ticks >= whole
    page.ticks = is_pressed and whole or page.ticks
    return is_done
  end,

  draw = function(page)
    for x = -320, 576, 64 do
      for y = -64, 256, 64 do
        pictures.put(page.flat, x, y, "center", { color = "#909090" })
      end
    end
    local y = 10
    for line in page.text:sub(1, math.min((page.ticks or 0) // ticks_of_a_letter, 2000)):gmatch("([^\n]*)\n?") do
      pictures.write(line, 10, y, "center")
      y = y + 11
    end
  end,
}

---@type Page
finale.picture = {
  music = { "victor", "read_m" },
  advance = function(_, is_pressed) return is_pressed end,
  draw = function(page) pictures.centre(page.picture, 0, "center") end,
}

local function show_frame(page, number)
  page.frame = frames[number] and number or 0
  page.frame_ends = page.ticks + (frames[page.frame].tics < 0 and 15 or frames[page.frame].tics) * 60 // 35
end

---Each walks until the player fires, and then dies.
---@type Page
finale.cast = {
  music = { "evil" },

  advance = function(page, is_pressed)
    local thing, frame = page.member > 0 and things.named[cast[page.member][1]], frames[page.frame]
    if thing and is_pressed and not page.is_dying then
      page.is_dying = true
      sounds.play(thing.sounds.death)
      show_frame(page, thing.frames.death)
    elseif not thing or is_pressed
      or page.is_dying and page.ticks >= page.frame_ends and (frame.tics < 0 or frame.next == 0) then
      if page.member == #cast then
        return true
      end
      page.member, page.is_dying = page.member + 1, false
      show_frame(page, things.named[cast[page.member][1]].frames.see)
    elseif page.ticks >= page.frame_ends then
      show_frame(page, frame.next)
    end
  end,

  draw = function(page)
    local member = cast[page.member]
    pictures.centre("bossback", 0, "center")
    if member then
      local name = texts[member[2]] or member[1]:gsub("_", " ")
      pictures.put(frames[page.frame].look, 160, 170, "center")
      pictures.write(name, 160 - (pictures.measure(name) or 6 * #name) / 2, 180, "center")
    end
  end,
}

return finale
