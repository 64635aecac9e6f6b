-- What the gallery and the game's levels share. Saving needs no code.
local weapons = require("standard.weapons")

lintel.game { id = "lintel", title = "Lintel", subtitle = "Worlds that cannot exist" }

-- After a death, play goes on from the last of these.
local milestones = {
  red_key = true, green_key = true, blue_key = true, grotto = true, stairs = true, lamp_key = true,
  bridge_room = true, amber = true,
}

lintel.on("trigger", function(name)
  if milestones[name] then
    lintel.checkpoint()
  end
end)

-- A portal gun from the level before would undo this one's puzzles.
lintel.on("start", function(reason)
  if reason ~= "reload" and not lintel.level().portal_gun then
    weapons.take("portal_gun")
  end
end)
