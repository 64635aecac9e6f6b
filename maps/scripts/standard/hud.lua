-- The standard HUD: the crosshair, health, keys and ammunition.
local weapons = require("standard.weapons")
local draw, player = lintel.draw, lintel.player

local dark = "#0c0e12"
local key_colors = { red = "#f04838", blue = "#4888ff", green = "#48d060" }
local margin, row = 20, 40

local function is_hidden()
  return lintel.in_cutscene() or lintel.in_menu()
end

lintel.on("draw", "crosshair", function()
  local weapon = weapons.held()
  if not player.alive or lintel.in_menu() then
    return
  elseif weapon and weapon.crosshair then
    return weapon.crosshair()
  elseif not weapon then
    draw.circle { anchor = "aim", radius = 3, color = dark, opacity = 0.85 }
    return draw.circle { anchor = "aim", radius = 2 }
  end
  for _, arm in ipairs({ { 7, 0, 15, 0 }, { -7, 0, -15, 0 }, { 0, 7, 0, 15 }, { 0, -7, 0, -15 } }) do
    draw.line(arm, { anchor = "aim", thickness = 5.5, color = dark, opacity = 0.85 })
    draw.line(arm, { anchor = "aim", thickness = 3 })
  end
end)

local function box(x, width, color, opacity)
  draw.rect { anchor = "bottom_left", x = x, y = -margin, width = width, height = row, radius = 6, color = color,
    opacity = opacity }
end

local function bar(width, color, opacity)
  draw.rect { anchor = "bottom_left", align = "left", x = margin + 68, y = -margin - row / 2, width = width,
    height = 12, radius = 3, color = color, opacity = opacity }
end

lintel.on("draw", "health", function()
  if is_hidden() then
    return
  end
  local fraction = math.min(player.health / (lintel.kinds.player.health or 100), 1)
  box(margin, 210, dark, 0.75)
  draw.text(math.ceil(player.health), { anchor = "bottom_left", align = "center", x = margin + 34,
    y = -margin - row / 2, size = 22, bold = true })
  bar(128, "#f0f2f6", 0.18)
  bar(128 * fraction, fraction > 0.3 and "#48d070" or "#f04838", 1)
end)

lintel.on("draw", "keys", function()
  local x = margin + 220
  for _, key in ipairs(is_hidden() and {} or lintel.keys()) do
    if x > 4096 then
      break
    end
    local width = draw.measure(key, { bold = true }) + 24
    box(x, width, key_colors[key:match("%a*")] or "#ffd040", 0.9)
    draw.text(key, { anchor = "bottom_left", align = "left", x = x + 12, y = -margin - row / 2, bold = true,
      color = dark })
    x = x + width + 10
  end
end)

lintel.on("draw", "ammo", function()
  local weapon = weapons.held()
  if weapon and weapon.ammo and not is_hidden() then
    draw.text(("%s %s"):format(player.ammo[weapon.ammo] or 0, weapon.ammo),
      { anchor = "bottom_right", x = -margin, y = -margin, size = 22, bold = true, panel = true })
  end
end)
