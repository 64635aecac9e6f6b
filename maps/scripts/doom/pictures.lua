-- Draws the WAD's pictures and its font on Doom's screen of 320 by 200 tall pixels. What it lacks is left out.
local draw = lintel.draw

local pictures = {}

local wide, tall = 3, 3.6 -- The points in a pixel.
local rows = { top_left = 0, center = 100, bottom = 200 }
local loaded = {}

---Call it at the top of a script.
---@param names string[]
---@param only_for? string As for lintel.assets.
function pictures.load(names, only_for)
  local present = {}
  for _, name in ipairs(names) do
    loaded[name] = lintel.wad.has("picture", name) or nil
    present[#present + 1] = loaded[name] and name
  end
  lintel.assets { materials = present, only_for = only_for }
end

---The names that a pattern gives for a range of numbers.
---@param pattern string
---@param first integer
---@param last integer
---@return table<integer, string>
function pictures.load_series(pattern, first, last)
  local series, list = {}, {}
  for number = first, last do
    series[number] = pattern:format(number)
    list[#list + 1] = series[number]
  end
  pictures.load(list)
  return series
end

---@param name string?
---@return boolean
function pictures.has(name)
  return loaded[name] or false
end

---@param name string?
---@return number
function pictures.width(name)
  return loaded[name] and draw.size(name) or 0
end

---With its origin at a pixel.
---@param name string?
---@param x number
---@param y number
---@param anchor "top_left"|"center"|"bottom" The point of the window that Doom's screen keeps to.
---@param options? table More, for lintel.draw.image.
function pictures.put(name, x, y, anchor, options)
  if loaded[name] then
    local width, height, left, top = draw.size(name)
    options = options or {}
    options.x, options.y = (x - left - (anchor == "top_left" and 0 or 160)) * wide, (y - top - rows[anchor]) * tall
    options.width, options.height, options.anchor, options.align = width * wide, height * tall, anchor, "top_left"
    options.smooth = false
    draw.image(name, options)
  end
end

---In the middle across, whatever its width and its origin.
---@param name string?
---@param y number
---@param anchor string
function pictures.centre(name, y, anchor)
  if loaded[name] then
    local width, _, left, top = draw.size(name)
    pictures.put(name, 160 - width / 2 + left, y + top, anchor)
  end
end

---A whole number that ends at x. It gives where it starts.
---@param value number
---@param digits table<integer, string>
---@param x number
---@param y number
---@param anchor string
---@return number
function pictures.number(value, digits, x, y, anchor)
  local width = pictures.width(digits[0])
  value = math.min(math.max(math.ceil(value), 0), 999999)
  repeat
    x = x - width
    pictures.put(digits[value % 10], x, y, anchor)
    value = value // 10
  until value == 0
  return x
end

local font = pictures.load_series("stcfn%03d", 33, 95)
local space = 4

---Nil if the WAD's font lacks any of its letters.
---@param line string
---@return number?
function pictures.measure(line)
  local width = 0
  for _, code in ipairs({ line:upper():byte(1, 200) }) do
    if code ~= 32 and not loaded[font[code]] then
      return nil
    end
    width = width + (code == 32 and space or pictures.width(font[code]))
  end
  return width
end

---One line, in the WAD's font if that has all its letters.
---@param line string
---@param x number
---@param y number
---@param anchor string
function pictures.write(line, x, y, anchor)
  if not pictures.measure(line) then
    return draw.text(line, { x = (x - (anchor == "top_left" and 0 or 160)) * wide, y = (y - rows[anchor]) * tall,
      anchor = anchor, align = "top_left", size = 22, width = 900 })
  end
  for _, code in ipairs({ line:upper():byte(1, 200) }) do
    pictures.put(font[code], x, y, anchor)
    x = x + (code == 32 and space or pictures.width(font[code]))
  end
end

return pictures
