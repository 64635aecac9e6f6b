-- What is drawn over the view: the weapon, the colours of wounds and powers, and messages.
local frames = require("doom.data.frames")
local needs = require("doom.needs")
local pictures = require("doom.pictures")
local portals = require("standard.portals")
local status = require("doom.player")
local texts = require("doom.data.texts")
local weapons = require("doom.weapons")

local draw, player = lintel.draw, lintel.player
local raised_y = 24 -- Clear of the crosshair.
local longest_line = 316

local looks = {}
for _, frame in ipairs(needs.frames_from(weapons.first_frames())) do
  looks[#looks + 1] = frame.look
end
pictures.load(looks)

for _, name in ipairs({ "pain", "prompt", "message", "retry" }) do -- A prompt would give secret doors away.
  lintel.off("draw", name)
end

local function draw_layer(layer, shade)
  local frame, is_shadow = frames[layer.frame], status.shows("invisibility")
  local level = is_shadow and 0 or frame.is_bright and 255 or shade
  pictures.put(frame.look, 1 + weapons.sway_x, raised_y + weapons.lowered + weapons.sway_y, "bottom",
    { color = ("#%02x%02x%02x"):format(level, level, level), opacity = is_shadow and 0.4 or 1, first_person = true })
end

lintel.on("draw", "weapons", function()
  local mesh = weapons.held().mesh
  if mesh then
    local kick = weapons.gun.frame == weapons.held().attack and weapons.gun.tics / 9 or 0
    local lowered = weapons.lowered / 96
    lintel.view_model(mesh, { clip = "fire", time = 1 - kick, yaw = 5, pitch = 2 + 8 * kick - 30 * lowered,
      offset = { 13 - 1.6 * kick, -5 - weapons.sway_x / 40, -4.6 - weapons.sway_y / 50 - 7 * lowered } })
  else
    lintel.view_model(nil)
    local light = status.shows("visor") and 255 or lintel.sector(player.sector).light + weapons.light
    local shade = math.min(math.max(2 * light - 64, 40), 255)
    draw_layer(weapons.gun, shade)
    draw_layer(weapons.flash, shade)
  end
end)

lintel.on("draw", "crosshair", function()
  if weapons.held().mesh then
    portals.draw_crosshair()
  elseif player.alive then
    draw.circle { anchor = "aim", radius = 2.4, color = "#000000", opacity = 0.6 }
    draw.circle { anchor = "aim", radius = 1.4 }
  end
end)

lintel.on("draw", "pain", function()
  if status.shows("invulnerability") then
    draw.tint { negative = true }
  end
  local red = math.max(status.wound, (status.powers.rage or 0) / 60)
  if red > 0 then
    draw.tint { color = "#ff0000", opacity = math.min(red / 72 + math.min(red, 4) / 36, 0.75) }
  elseif status.bonus > 0 then
    draw.tint { color = "#d7ba45", opacity = math.min(status.bonus / 40, 0.4) }
  elseif status.shows("suit") then
    draw.tint { color = "#00ff00", opacity = 0.125 }
  end
end)

lintel.on("draw", "message", function()
  local text = not player.alive and "Press {use} to try again" or lintel.message()
  local color = text and text:match("^You need the (%a+) [%a ]*key$")
  text = color and texts["pd_" .. color .. "k"] or text
  if text and (pictures.measure(text) or math.huge) <= longest_line then
    pictures.write(text, 2, 2, "top_left")
  elseif text then
    draw.text(text, { anchor = "top", y = 96, width = 860, size = 20, panel = true })
  end
end)
