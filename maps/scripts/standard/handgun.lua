-- The handgun, which the player starts with.
local effects = require("standard.effects")
local weapons = require("standard.weapons")

weapons.define("handgun", {
  mesh = "held_handgun",
  fire = function(player)
    local eye = player.eye
    lintel.play_sound("shot")
    effects.flash(eye, 260, { 0.9, 0.75, 0.45 }, 4)
    local hit = lintel.hitscan(player, { damage = 20 })
    effects.splash(eye, { range = hit.distance }, 24)
    effects.bullet(hit)
    lintel.noise(player, 1024)
  end,
})

table.insert(weapons.initial, "handgun")
