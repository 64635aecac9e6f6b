-- The part of the game API that is written in Lua. It runs before any other script, and is given the
-- engine's private functions.
local engine = ...

lintel.kinds = {}
engine.state = {}
setmetatable(lintel, {
  __index = { state = engine.state },
  __newindex = function(_, key, value)
    if key ~= "state" then
      rawset(lintel, key, value)
    elseif value ~= engine.state then
      error("lintel.state cannot be replaced; set its fields, as in lintel.state.coins = 0", 0)
    end
  end,
})
print = engine.print -- luacheck: globals print

require("prelude.geometry")(engine)
local call = require("prelude.events")(engine)
require("prelude.timers")(engine, call)
require("prelude.menus")(engine, call)
