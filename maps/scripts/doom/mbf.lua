-- The actions that MBF added for DeHackEd patches. Each takes the two numbers of its frame.
local attacks = require("doom.attacks")
local combat = require("doom.combat")
local dehacked = require("doom.dehacked")
local frames = require("doom.data.frames")
local sounds = require("doom.sounds")
local states = require("doom.states")
local things = require("doom.data.things")

local actions = states.actions

function actions.die(self)
  if self.shootable then
    self:damage(self.health)
  end
end

function actions.detonate(self)
  combat.blast(self, self.target, self.harm)
end

function actions.spawn(self, frame)
  local thing = things.numbered[frame.first]
  if thing and thing[1] ~= "player" then
    lintel.spawn(thing[1], combat.over(self, (frame.second or 0) % 4096))
  end
end

function actions.turn(self, frame)
  self.yaw = self.yaw + (frame.first or 0) % 360
end

function actions.face(self, frame)
  self.yaw = (frame.first or 0) % 360
end

function actions.scratch(self, frame)
  attacks.strike(self, math.max(frame.first or 0, 0), dehacked.sound_of(frame.second or 0))
end

function actions.play_sound(self, frame)
  sounds.play(dehacked.sound_of(frame.first or 0), (frame.second or 0) == 0 and self or nil)
end

function actions.random_jump(self, frame)
  if frames[frame.first] and math.random(0, 255) < (frame.second or 0) then
    states.set(self, frame.first)
  end
end
