-- The pages between levels: how the last one went, and which is next.
local pictures = require("doom.pictures")
local sounds = require("doom.sounds")
local texts = require("doom.data.texts")

local music = { "dm2int", "inter" }
local ticks_of_a_row, ticks_of_entering = 60, 180
local rows = { "wiostk", "wiosti", "wiscrt2" }
local plain_rows = { "Kills", "Items", "Secrets" }

local digits = pictures.load_series("winum%d", 0, 9)
pictures.load({ "interpic", "wimap0", "wimap1", "wimap2", "wif", "wienter", "wipcnt", "wicolon", "witime", "wipar",
  table.unpack(rows) })
pictures.load_series("cwilv%02d", 0, 31)
pictures.load_series("wilv%02d", 0, 38)

local function draw_background(map)
  local episode = map:match("^e([1-3])m%d$")
  pictures.centre(episode and "wimap" .. tonumber(episode) - 1 or "interpic", 0, "center")
end

local function draw_name(page, y)
  local episode, number = page.map:match("^e([1-9])m([1-9])$")
  local name = episode and ("wilv%d%d"):format(tonumber(episode) - 1, tonumber(number) - 1)
    or page.map:match("^map%d%d$") and ("cwilv%02d"):format(tonumber(page.map:sub(4)) - 1)
  -- A mod that renames a map may leave the picture of the old name.
  local own_title = texts["hustr_" .. (tonumber(page.map:match("^map(%d+)$") or "") or page.map)]
  if pictures.has(name) and not (own_title and page.title and page.title ~= page.map:upper()
    and not own_title:lower():find(page.title:lower(), 1, true)) then
    pictures.centre(name, y, "center")
  else
    local title = page.title or page.map
    pictures.write(title, 160 - (pictures.measure(title) or 6 * #title) / 2, y + 4, "center")
  end
end

local function draw_time(seconds, x, y)
  x = pictures.number(seconds % 10, digits, x, y, "center")
  x = pictures.number(seconds % 60 // 10, digits, x, y, "center") - pictures.width("wicolon")
  pictures.put("wicolon", x, y, "center")
  pictures.number(seconds // 60, digits, x, y, "center")
end

local ticks_of_counting = ticks_of_a_row * (#rows + 1)

---@type Page
local tally = {
  music = music,

  advance = function(page, is_pressed)
    if is_pressed and page.ticks >= ticks_of_counting then
      sounds.play("sgcock")
      return true
    end
    page.ticks = is_pressed and ticks_of_counting or page.ticks
    if page.ticks <= ticks_of_counting and page.ticks % ticks_of_a_row % 7 == 0 then
      sounds.play(page.ticks % ticks_of_a_row == 0 and "barexp" or "pistol")
    end
  end,

  draw = function(page)
    local progress = (page.ticks or 0) / ticks_of_a_row
    draw_background(page.map)
    draw_name(page, 2)
    pictures.centre("wif", 21, "center")
    for i, share in ipairs(page.shares) do
      local y, counted = 50 + 22 * (i - 1), math.min(progress - i + 1, 1)
      local percent = math.floor((share[2] > 0 and 100 * share[1] / share[2] or 100) * counted)
      pictures.put(rows[i], 50, y, "center")
      if not pictures.has(rows[i]) then
        pictures.write(("%s: %d of %d"):format(plain_rows[i], share[1], share[2]), 50, y, "center")
      elseif counted > 0 then
        pictures.number(percent, digits, 270, y, "center")
        pictures.put("wipcnt", 270, y, "center")
      end
    end
    local counted = math.min(math.max(progress - #rows, 0), 1)
    pictures.put("witime", 16, 168, "center")
    draw_time(math.floor(page.seconds * counted), 144, 168)
    if page.par then
      pictures.put("wipar", 176, 168, "center")
      draw_time(math.floor(page.par * counted), 304, 168)
    end
  end,
}

---@type Page
local entering = {
  music = music,

  advance = function(page, is_pressed)
    return is_pressed or page.ticks >= ticks_of_entering
  end,

  draw = function(page)
    draw_background(page.map)
    pictures.centre("wienter", 2, "center")
    draw_name(page, 21)
  end,
}

return { tally = tally, entering = entering }
