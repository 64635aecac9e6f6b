-- The portal gun, and the pickup that gives it. Fire puts the blue end of a portal on a wall, and second
-- fire the orange one.
local portals = require("standard.portals")
local weapons = require("standard.weapons")
local player = lintel.player

weapons.define("portal_gun", {
  mesh = "held_portal_gun",
  crosshair = portals.draw_crosshair,
  fire = function() portals.shoot(1) end,
  alt_fire = function() portals.shoot(2) end,
})

lintel.on("start", "portal_gun", function(reason)
  if lintel.level().portal_gun then
    weapons.give("portal_gun", player.weapon == nil)
  end
  if reason ~= "reload" and player.weapon == "portal_gun" then
    player.weapon = player.weapons[1]
  end
end)

require("standard.pickups")

lintel.actor("portal_gun", {
  base = "pickup", mesh = "portal_gun", help = "Gives the player the portal gun",
  take = function()
    weapons.give("portal_gun")
    lintel.say("You have the portal gun")
    return true
  end,
})
