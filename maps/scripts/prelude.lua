-- The part of the game API that is written in Lua. It runs before any other script, and is given the
-- engine's private functions.
local engine = ...

lintel.kinds = {}
lintel.state = {}
engine.state = lintel.state
print = engine.print -- luacheck: globals print

require("prelude.geometry")(engine)
local call = require("prelude.events")(engine)
require("prelude.timers")(engine, call)
require("prelude.menus")(engine, call)
