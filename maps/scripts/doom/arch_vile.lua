-- The arch-vile, which raises the dead, and burns what it can see.
local combat = require("doom.combat")
local deaths = require("doom.deaths")
local monsters = require("doom.monsters")
local sounds = require("doom.sounds")
local states = require("doom.states")

local actions = states.actions
local healing_frame = 266
local widest_corpse = 64

function actions.vile_chase(self)
  for _, near in ipairs(lintel.nearby(self, self.radius + self.speed + 1.5 * widest_corpse, "can_rise")) do
    local corpse = near.actor
    if combat.across(self, near) < self.radius + self.speed + 1.2 * corpse.radius and deaths.has_room(corpse) then
      monsters.turn_to(self, near.yaw)
      sounds.play("slop", corpse)
      deaths.raise(corpse)
      return states.set(self, healing_frame)
    end
  end
  actions.chase(self)
end

function actions.vile_start(self)
  sounds.play("vilatk", self)
end

-- The flame stays in front of its victim for as long as its maker can see that.
function actions.fire(self)
  local maker, victim = self.target, self.quarry
  if victim and victim.exists and maker.exists and maker.target == victim and monsters.sees_target(maker) then
    local at = combat.over(victim, 1):ahead(24)
    self.size, self.pos = at.size, at
  end
end

for action, sound in pairs({ start_fire = "flamst", fire_crackle = "flame" }) do
  actions[action] = function(self)
    sounds.play(sound, self)
    actions.fire(self)
  end
end

states.products.vile_target = { "vile_fire" }
function actions.vile_target(self)
  if monsters.face(self) then
    self.flame = lintel.spawn("vile_fire", self.target, { target = self, quarry = self.target })
    actions.fire(self.flame)
  end
end

function actions.vile_attack(self)
  if not (monsters.face(self) and monsters.sees_target(self)) then
    return
  end
  local victim, flame = self.target, self.flame
  sounds.play("barexp", self)
  local at = combat.over(victim, 1):with({ yaw = lintel.toward(victim, self).yaw }):ahead(24)
  victim:push(lintel.vec(0, 0, math.min(1000 / victim.mass, 30) * 35 * victim.size))
  combat.harm(victim, 20, self, self)
  if flame and flame.exists then
    flame.pos = at
    combat.blast(flame, self, 70)
  end
end
