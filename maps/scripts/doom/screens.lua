-- The title, and the screens that follow a level. The next level loads at once, and stands still behind them, so
-- they are kept in lintel.state.
local deaths = require("doom.deaths")
local figures = require("doom.data.figures")
local finale = require("doom.finale")
local intermission = require("doom.intermission")

local input, state = lintel.input, lintel.state

---@class Page
---@field music string[] The first of these that the WAD has is played.
---@field advance fun(page: table, is_pressed: boolean): boolean? One tick. True ends the page.
---@field draw fun(page: table)

---@type table<string, Page>
local kinds = {
  tally = intermission.tally, entering = intermission.entering,
  story = finale.story, picture = finale.picture, cast = finale.cast,
}

local music = {}
for _, name in ipairs({ "dm2ttl", "dm2int", "read_m", "evil", "intro", "inter", "victor", "bunny" }) do
  music[name] = lintel.wad.has("music", "d_" .. name) and "d_" .. name or nil
end
lintel.assets { music = music }

local function music_among(names)
  for _, name in ipairs(names) do
    if music[name] then
      return name
    end
  end
end

local episodes = {}
for number = 1, 9 do
  local map = ("e%dm1"):format(number)
  episodes[#episodes + 1] = lintel.wad.has("map", map) and { title = "Episode " .. number, map = map } or nil
end

lintel.game {
  image = lintel.wad.has("picture", "titlepic") and "titlepic" or nil,
  music = music_among({ "dm2ttl", "intro" }),
  skills = { "Gentle", "Easy", "Normal", "Hard", "Nightmare" },
  episodes = episodes,
}

local function show_page()
  local page = state.pages and state.pages[1]
  state.pages = page and state.pages
  lintel.pause(page ~= nil)
  lintel.music(page and music_among(kinds[page.kind].music) or not page and lintel.level().music or nil, { fade = 0.1 })
end

lintel.on("exit", "screens", function(target)
  local level, tally = lintel.level(), deaths.tally
  local map, next_map = level.name:lower(), target and target:lower():gsub("%.sectors$", ""):match("[^/\\]*$")
  local pages = { {
    kind = "tally", map = map, title = level.title, seconds = lintel.ticks() // 60, par = figures.pars[map],
    shares = { { tally.kills, tally.monsters }, { tally.taken, tally.items }, { level.secrets_found, level.secrets } },
  } }
  finale.add_pages(map, next_map, pages)
  pages[#pages + 1] = next_map and { kind = "entering", map = next_map }
  state.pages = pages
  show_page()
end)

lintel.on("start", "screens", function(reason)
  state.pages = reason == "exit" and state.pages or nil
  if state.pages then
    state.pages[#state.pages].title = lintel.level().title
    show_page()
  end
end)

lintel.on("paused", "screens", function()
  local page = state.pages and state.pages[1]
  if page then
    page.ticks = (page.ticks or 0) + 1
    if kinds[page.kind].advance(page, page.ticks > 1 and (input.pressed("use") or input.pressed("fire"))) then
      table.remove(state.pages, 1)
      show_page()
    end
  end
end)

lintel.on("draw", "screens", function()
  local page = state.pages and state.pages[1]
  if page then
    lintel.draw.tint { color = "#000000" }
    kinds[page.kind].draw(page)
  end
end)
