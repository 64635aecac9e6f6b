-- Parts for a map's own machinery: dolls that set off triggers, unseen solids, and pushers.
local player = lintel.player

lintel.actor("doll", {
  help = "Stands in for the player: it fires the player's triggers, takes pickups, and passes its wounds on",
  mesh = "figure", radius = 16, height = 56, acts_as_player = true, friction = 1000000, opens_doors = false,
  hurt = function(_, amount, source, cause)
    player:damage(amount, source, cause)
    return 0
  end,
  touch = function(_, other)
    lintel.raise("take", other)
  end,
})

lintel.actor("barrier", {
  help = "A solid that cannot be seen, in the shape of its mesh or its prism",
  mesh = "crate", shape = "mesh", physics = "static", gravity = 0, visible = false, invulnerable = true,
})

lintel.actor("pusher", {
  help = "Pushes the player away, or with a negative strength pulls. That falls off with the square of the distance.",
  physics = "static", gravity = 0, solid = false, invulnerable = true, visible = false, radius = 8, height = 56,
  fields = {
    strength = { default = 600, min = -200000, max = 200000, help = "The speed it adds each second, 64 units away" },
    range = { default = 256, min = 1, max = 65536, help = "How far it reaches" },
  },
  tick = function(self)
    local toward = lintel.bearing(player, self, self.range * self.size / player.size)
    local size = toward and self.size / toward.scale or 0
    local distance = toward and toward:flat():length() or 0
    if distance > 0 and distance < self.range * size then
      local push = self.strength * size * (64 / math.max(distance / size, 32)) ^ 2 / 60
      player:sweep(toward:flat() * (-push / distance))
    end
  end,
})
