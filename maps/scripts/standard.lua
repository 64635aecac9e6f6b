-- The standard rules. A game with rules = "none" may require any of these parts by itself. Their
-- handlers run in this order.
require("standard.walking")
require("standard.props")
require("standard.handgun")
require("standard.portal_gun")
require("standard.pickups")
require("standard.machines")
require("standard.drones")
require("standard.explosions")
require("standard.hud")
