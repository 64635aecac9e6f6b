-- Takes things from frame to frame. Time is counted in 420ths of a second, of which both Doom's tics and the engine's
-- ticks are whole numbers, so nothing drifts. A thing costs nothing between its frames.
local frames = require("doom.data.frames")
require("doom.dehacked")

local states = {
  ---@type table<string, fun(self: Actor, frame: Frame)> What frames may call, by name.
  actions = {},
  ---@type table<string, string[]> For each action that makes things, their kinds.
  products = {},
  ---@type table<string, any> The level's skill, and what follows from it.
  game = { skill = 3, is_fast = false },
}

local tic, tick = 12, 7
local longest_chain = 1000
local first_demon_frame, last_demon_frame = 477, 489
local actions, game, player = states.actions, states.game, lintel.player
local due = {} -- Lists of things, by tick.
local now -- While a frame ends, the exact time that it does.

for _, frame in pairs(frames) do
  local look = ("%s_%c"):format(frame.sprite, 65 + frame.letter):lower()
  frame.look = lintel.wad.has("sprite", look) and look or nil
end

---The tics that the level has played.
---@return number
function states.time()
  return (now or lintel.ticks() * tick) / tic
end

local function end_at(self, time)
  local when = (time + tick - 1) // tick
  local list = due[when]
  if list then
    list[#list + 1] = self
  else
    due[when] = { self }
  end
  self.frame_ends = time
end

local function begin(self, number, frame)
  local look, tics = frame.look, frame.tics
  if look ~= self.look then
    self.look, self.sprite = look or false, look and not self.is_unseen and look .. self.style or nil
  end
  if frame.is_bright ~= self.is_bright then
    self.is_bright, self.glows = frame.is_bright, frame.is_bright
  end
  self.frame, self.frame_ends = number, false
  if tics > 0 then
    if game.is_fast and number >= first_demon_frame and number <= last_demon_frame then
      tics = math.max(tics // 2, 1)
    end
    end_at(self, (now or lintel.ticks() * tick) + tics * tic)
  end
end

---Puts a new thing in its first frame, whose action is not called.
---@param self Actor
---@param number integer
function states.start(self, number)
  self.look, self.is_bright, self.changes = false, self.glows, 0
  begin(self, number, frames[number])
  if frames[number].tics == 0 and number > 0 then
    end_at(self, lintel.ticks() * tick + tic)
  end
end

---Goes to a frame, and on through any that take no time. With none, or 0, the thing is removed.
---@param self Actor
---@param number integer?
function states.set(self, number)
  for _ = 1, longest_chain do
    if not number or number == 0 then
      self.frame_ends = false
      return self ~= player and self:remove() or nil
    end
    local frame, changes = frames[number], self.changes + 1
    self.changes = changes
    if self.is_climbing then
      self.is_climbing, self.velocity = false, lintel.vec()
    end
    begin(self, number, frame)
    local action = actions[frame.action]
    if action then
      action(self, frame)
    end
    if frame.tics ~= 0 or self.changes ~= changes or not self.exists then
      return
    end
    number = frame.next
  end
end

---Goes on to the next frame now.
---@param self Actor
function states.skip(self)
  if self.exists then
    states.set(self, frames[self.frame].next)
  end
end

---Ends the frame up to so many tics early, by chance, so that things do not move in step.
---@param self Actor
---@param most integer
function states.hasten(self, most)
  if self.frame_ends then
    local soonest = lintel.ticks() * tick + tic
    end_at(self, math.max(self.frame_ends - math.random(0, most * tic), soonest))
  end
end

lintel.on("tick", "frames", function()
  local ticks = lintel.ticks()
  local list = due[ticks]
  due[ticks] = nil
  for i = 1, list and #list or 0 do
    local self = list[i]
    now = self.frame_ends
    if now and now <= ticks * tick and self.exists then
      states.set(self, frames[self.frame].next)
    end
  end
  now = nil
end)

return states
