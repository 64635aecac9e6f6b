-- The player's flashlight, footsteps and splashes.
local effects = require("standard.effects")
local player = lintel.player

local pace = 96
local paces, was_dry = 0, true

lintel.action("flashlight", { label = "Flashlight" })

lintel.on("before_tick", "flashlight", function()
  if player.alive and lintel.input.pressed("flashlight") then
    player.flashlight = not player.flashlight
    lintel.play_sound("switch", nil, { volume = 0.4 })
  end
end)

lintel.on("before_tick", "footsteps", function()
  paces, was_dry = player.walked // pace, player.immersion <= 0
end)

lintel.on("tick", "footsteps", function()
  local wades = player.immersion > 0
  if player.on_ground and player.walked // pace > paces then
    lintel.play_sound(wades and "splash" or "step", nil, { volume = wades and 0.2 or 0.35 })
  end
  if wades and was_dry and player.velocity.z < -100 * player.size then
    effects.splash(player.pos, { by = { 0, 0, player.height_now * player.size } }, 60, 2)
  end
end)
