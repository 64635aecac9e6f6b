-- Pickups. The player takes any actor that has a function `take`, if that returns true.
local player = lintel.player

local reach = 20 -- Beyond the body.

lintel.actor("pickup", { placeable = false, physics = "static", solid = false, invulnerable = true, altitude = 0 })

lintel.actor("health", {
  base = "pickup", mesh = "medkit", health = 25, help = "Restores as much health as it has",
  take = function(self)
    local wanted = math.min(player.health + self.health, lintel.kinds.player.health or 100)
    if wanted > player.health then
      player.health = wanted
      return true
    end
  end,
})

lintel.actor("key", {
  base = "pickup", help = "Opens the doors and works the triggers that name its key",
  mesh = { by = "key", red = "key_red", blue = "key_blue", green = "key_green", default = "key_yellow" },
  key = "yellow",
  take = function(self)
    lintel.give_key(self.key)
    lintel.say(("You have the %s key"):format(self.key))
    return true
  end,
})

-- Another actor may take one for the player, by raising this.
lintel.on("take", "pickups", function(pickup)
  if player.alive and pickup.exists and pickup.take then
    local fires = pickup.fires
    if pickup:take(player) then
      pickup:remove()
      lintel.play_sound("pickup")
      lintel.fire(fires)
    end
  end
end)

lintel.on("tick", "pickups", function()
  if not player.alive then
    return
  end
  local across, up = player.radius + reach, player.height_now / 2 + reach
  for _, near in ipairs(lintel.nearby(player, across + up, "take")) do
    local size = player.size
    if near:flat():length() < across * size and math.abs(near.z) < up * size then
      lintel.raise("take", near.actor)
    end
  end
end)
