-- What bosses' deaths do to the level, and the last map's brain and its spawner.
local combat = require("doom.combat")
local deaths = require("doom.deaths")
local sounds = require("doom.sounds")
local states = require("doom.states")

local actions, products, random = states.actions, states.products, math.random
local explosion_frame = 799

-- The importer makes these triggers from each kind's `doom.specials`.
local function fire_trigger_of(self)
  local name = "last_" .. self.kind
  if lintel.has_trigger(name) then
    lintel.fire(name)
  end
end

function actions.boss_death(self)
  for _, other in ipairs(lintel.find(self.kind)) do
    if other.alive and other ~= self then
      return
    end
  end
  if lintel.player.alive then
    fire_trigger_of(self)
  end
end

function actions.keen_die(self)
  self.solid = false
  actions.boss_death(self)
end

actions.brain_die = fire_trigger_of

-- A kind whose frames say nothing of it may have such a trigger too.
lintel.on("death", "bosses", function(actor)
  if actor.frames and not actor.announces_death and lintel.has_trigger("last_" .. actor.kind) then
    actions.boss_death(actor)
  end
end)

function actions.brain_awake() sounds.play("bossit") end
function actions.brain_pain() sounds.play("bospn") end

local function burst(at)
  local rise = lintel.vec(0, 0, random() * 2 * 35 * at.size)
  local blast = lintel.spawn("flying_rocket", at, { has_struck = true, velocity = rise })
  states.set(blast, explosion_frame)
  states.hasten(blast, 7)
end

products.brain_scream = { "flying_rocket" }

-- The explosions are in front of the wall that hides the brain, which is where the player has shot from.
function actions.brain_scream(self)
  local player = lintel.player
  local toward = lintel.toward(player, self)
  for turn = -40, 40, 2 do
    local pitch = toward.pitch + random(-12, 20)
    local hit = lintel.trace(player, { yaw = toward.yaw + turn, pitch = pitch, things = false })
    burst(hit:ahead(-48))
  end
  sounds.play("bosdth")
end

function actions.brain_explode(self)
  self.pos = self.pos + lintel.vec(combat.spread(8), combat.spread(8), 0):turned(self.yaw) * self.size
  states.set(self, explosion_frame)
  states.hasten(self, 7)
end

-- Out of 256.
local spawned = {
  { "imp", 50 }, { "demon", 40 }, { "spectre", 30 }, { "pain_elemental", 10 }, { "cacodemon", 30 }, { "arch_vile", 2 },
  { "revenant", 10 }, { "arachnotron", 20 }, { "mancubus", 30 }, { "hell_knight", 24 }, { "baron", 10 },
}

products.brain_spit, products.spawn_fly = { "spawn_cube" }, { "spawn_fire" }
for i, entry in ipairs(spawned) do
  products.spawn_fly[i + 1] = entry[1]
end
products.spawn_sound = products.spawn_fly

local spits = 0

function actions.brain_spit(self)
  local spots = lintel.find("spawn_spot")
  local pace = states.game.skill <= 2 and 2 or 1
  spits = spits + 1
  if #spots == 0 or (spits - 1) % pace ~= 0 then
    return
  end
  local spot = spots[(spits - 1) // pace % #spots + 1]
  local toward = lintel.toward(self, spot)
  local cube = combat.launch(self, "spawn_cube", combat.over(self, 32):with({ yaw = toward.yaw, pitch = toward.pitch }))
  cube:cancel("vanish")
  cube.spot, cube.arrives = spot, states.time() + math.floor(toward.distance / math.max(cube.speed, 1) + 0.01)
  sounds.play("bospit")
end

function actions.spawn_fly(self)
  local spot = self.spot
  if not spot or states.time() < self.arrives then
    return
  end
  self:remove()
  if not spot.exists then
    return
  end
  local chance, kind = random(256)
  for _, entry in ipairs(spawned) do
    chance = chance - entry[2]
    kind = kind or chance <= 0 and entry[1]
  end
  sounds.play("telept", lintel.spawn("spawn_fire", spot))
  local monster = lintel.spawn(kind, spot, { has_heard = true })
  for _, other in ipairs(deaths.in_the_way(monster, monster.radius)) do
    other:damage(10000, monster, "telefrag")
  end
  if monster.frames.see and lintel.player.alive then
    actions.look(monster)
  end
end

function actions.spawn_sound(self)
  sounds.play("boscub", self)
  actions.spawn_fly(self)
end
