-- Flashes of light, splashes, and what a bullet leaves where it lands.
local effects = {}

local most_flashes = 4
local flashes = {}

---A light that fades out. If there are too many, the one that is nearest its end goes.
---@param at Pose
---@param radius number
---@param color number[] Red, green and blue.
---@param ticks integer
function effects.flash(at, radius, color, ticks)
  if #flashes == most_flashes then
    local dimmest = 1
    for i, flash in ipairs(flashes) do
      dimmest = flash.ticks < flashes[dimmest].ticks and i or dimmest
    end
    table.remove(flashes, dimmest).light:remove()
  end
  local light = lintel.add_light(at, { radius = radius, softness = radius / 64, color = color, shadows = false })
  flashes[#flashes + 1] = { light = light, ticks = ticks }
end

lintel.on("before_tick", "flashes", function()
  for i = #flashes, 1, -1 do
    local flash = flashes[i]
    flash.light.color = flash.light.color * (1 - 1 / flash.ticks)
    flash.ticks = flash.ticks - 1
    if flash.ticks == 0 then
      table.remove(flashes, i).light:remove()
    end
  end
end)

---Throws up drops where a line meets the surface of any water.
---@param from Pose
---@param line table As for lintel.waterline.
---@param drops integer
---@param scale? number
function effects.splash(from, line, drops, scale)
  local surface = lintel.waterline(from, line)
  if surface then
    lintel.particles("splash", surface, drops, { scale = scale })
    lintel.play_sound("splash", surface, { volume = math.min(drops / 40, 1) })
  end
end

---The sound, the sparks and the hole of a bullet.
---@param hit Hit
function effects.bullet(hit)
  if hit.surface and hit.surface ~= "sky" then
    local is_on_thing = hit.surface == "thing"
    lintel.play_sound(is_on_thing and "clang" or "impact", hit)
    lintel.particles("sparks", hit, is_on_thing and 14 or 6)
    lintel.particles("dust", hit, is_on_thing and 0 or 4)
    lintel.decal("bullet_hole", hit, 9)
  end
end

return effects
