-- Find the gems. Save this file while the game runs, and it takes effect at once.
lintel.game { id = "starter", title = "Starter" }

-- Variables, and the fields of actors, are saved with the game.
local score = 0

lintel.actor("gem", {
  base = "pickup",
  mesh = "gem",
  fields = { worth = { default = 1, min = 0, help = "The points that it gives" } },

  take = function(self)
    score = score + self.worth
    lintel.particles("glitter", self.middle, 30)
    if #lintel.find("gem") == 1 then
      lintel.after(0.5, "won")
    end
    return true
  end,
})

lintel.on("start", function()
  lintel.say("Find the three gems")
end)

lintel.on("won", function()
  lintel.dialogue { speaker = "You have won", ("You scored %d points."):format(score) }
end)

lintel.on("draw", function()
  lintel.draw.text("Score: " .. score, { x = 20, y = 20, size = 22, panel = true })
end)
