-- It keeps state in every way that a script can.
local player = lintel.player
local spawned, history = 0, {}
local lamp, drone
lintel.state.visits = {}

lintel.game { id = "sample" }
lintel.action("dash", { keys = "G" })

lintel.actor("rat", {
  mesh = "rat", radius = 12, height = 20, health = 30, fields = { speed = 150 },
  tick = function(self)
    self.age = (self.age or 0) + 1
    self:play(self:chase(player, self.speed) and "walk" or "idle")
  end,
  touch = function(self, other)
    other:damage(0.25, self)
  end,
})

lintel.actor("turntable", { box = { 96, 32, 12 }, physics = "kinematic", spin = 40 })

lintel.on("start", function()
  lamp = lintel.add_light(player, { radius = 200 })
  drone = lintel.play_sound("motor", player.pos, { loop = true })
  lintel.every(2, "breed")
  lintel.after(2.2, "ask", "Ready?")
end)

lintel.on("breed", function()
  if #lintel.find("rat") < 4 then
    spawned = spawned + 1
    history[#history + 1] = lintel.spawn("rat", lintel.marker("nest"), { speed = math.random(60, 200) })
  end
end)

lintel.on("ask", function(question)
  lintel.dialogue { question, choices = { "No", "Yes" }, done = "answered" }
end)

lintel.on("answered", function(answer)
  player.answer = answer
  lintel.checkpoint()
end)

lintel.on("enter", function(actor, sector)
  if actor == player then
    lintel.state.visits[sector] = (lintel.state.visits[sector] or 0) + 1
  end
end)

lintel.on("tick", function()
  if lintel.input.pressed("dash") then
    player:push(lintel.vec(0, 0, 300))
  end
  lamp.pos = player.eye
  drone.pitch = 1 + spawned / 10
  lintel.log("state", { spawned = spawned, dice = math.random(1000), last = history[#history], answer = player.answer,
    visits = lintel.state.visits })
end)
