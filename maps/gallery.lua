-- The gallery opens on the game's title screen.
require("game.game")

lintel.assets { music = { title = "game/music/garden.ogg" } }
lintel.game { camera = "title", music = "title" }
