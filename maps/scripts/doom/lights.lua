-- Moving light from missiles and muzzles, for players who switch that on.
local effects = require("standard.effects")

local lights = {}

local most_lights = 6
local fire, electric, acid = { 1, 0.55, 0.2 }, { 0.3, 0.45, 1 }, { 0.3, 1, 0.3 }
local colors = { plasma_ball = electric, bfg_ball = acid, baron_fireball = acid, arachnotron_plasma = acid }
local following = {}

lintel.option("moving_light", { label = "Moving light" })

---@param missile Actor
function lights.follow(missile)
  if #following < most_lights and lintel.input.held("moving_light") then
    following[#following + 1] = { missile = missile,
      light = lintel.add_light(missile, { radius = 200, color = colors[missile.kind] or fire, shadows = false }) }
  end
end

---@param shooter Actor
function lights.flash(shooter)
  if lintel.input.held("moving_light") then
    effects.flash(shooter.eye, 260, { 1, 0.8, 0.45 }, 6)
  end
end

lintel.on("after_tick", "moving_light", function()
  for i = #following, 1, -1 do
    local missile, light = following[i].missile, following[i].light
    if not missile.exists then
      table.remove(following, i).light:remove()
    elseif missile.has_struck then
      light.color = light.color * 0.93
    else
      light.pos, light.radius = missile, math.min(math.max(200 * missile.size, 1), 65536)
    end
  end
end)

return lights
