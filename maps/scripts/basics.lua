-- What every game has, whatever its rules: the player, scenery, messages, the use prompt, and trying
-- again after a death. Each handler has a name, by which a game can replace or remove it.
local draw, player = lintel.draw, lintel.player

lintel.actor("scenery", { physics = "static", help = "A mesh or a sprite that does nothing" })
lintel.actor("player", { health = 100 })

local ticks_to_mourn = 60
local ticks_dead = ticks_to_mourn

lintel.on("death", "retry", function(actor)
  if actor == player then
    ticks_dead = 0
  end
end)

lintel.on("before_tick", "retry", function()
  if not player.alive then
    if ticks_dead >= ticks_to_mourn and (lintel.input.pressed("use") or lintel.input.pressed("fire")) then
      lintel.restart()
    end
    ticks_dead = ticks_dead + 1
  end
end)

local ticks_between_cries, ticks_of_pain = 12, 30
local ticks_since_hurt = ticks_of_pain
local last_health

lintel.on("start", "pain", function()
  last_health = player.health
end)

lintel.on("after_tick", "pain", function()
  local health = player.health
  ticks_since_hurt = math.min(ticks_since_hurt + 1, ticks_of_pain)
  if health < (last_health or health) and (ticks_since_hurt >= ticks_between_cries or health == 0) then
    ticks_since_hurt = 0
    lintel.play_sound("hurt")
  end
  last_health = health
end)

lintel.on("draw", "pain", function()
  local pain = player.alive and 1 - ticks_since_hurt / ticks_of_pain or 1
  if pain > 0 then
    draw.tint { color = "#c81810", opacity = 0.6 * pain, edge = 144 }
  end
end)

---@return string?
local function prompt()
  local what, target = lintel.usable()
  if what == "actor" then
    return target.prompt == nil and "Use" or target.prompt
  elseif what == "door" then
    return target.heading > 0 and "Close" or "Open"
  elseif what == "lamp" then
    return target.on and "Switch off" or "Switch on"
  end
  return what and "Use"
end

lintel.on("draw", "prompt", function()
  if player.alive and not lintel.in_menu() and not lintel.in_cutscene() then
    local text = player.carrying and "Put down" or prompt()
    if text then
      draw.text(("[{use}] %s"):format(text), { anchor = "center", y = 120, panel = true })
    end
  end
end)

lintel.on("draw", "status", function()
  local text = lintel.status()
  if text then
    draw.text(text, { anchor = "top_right", x = -20, y = 20, width = 400, color = "#ffd84a", panel = true })
  end
end)

lintel.on("draw", "message", function()
  local text = lintel.message()
  if text then
    draw.text(text, { anchor = "top", y = 96, width = 860, size = 20, panel = true })
  end
end)

lintel.on("draw", "retry", function()
  if not player.alive then
    draw.text("You have died. Press {fire} to try again.", { anchor = "center", y = -36, size = 22, panel = true })
  end
end)
