-- Props, which the player pushes, carries and throws, and the plates that they press.
local player = lintel.player

local throw_speed = 420

lintel.action("fire", { label = "Fire" })

lintel.actor("prop", {
  help = "Falls, stacks, and can be pushed, carried and thrown",
  mesh = "crate", shape = "mesh", pushable = true, mass = 30, bounce = 0.15, prompt = "Pick up",
  use = function(self, user)
    if not user:carry(self) then
      lintel.play_sound("refusal", nil, { volume = 0.5 })
    end
  end,
  hit = function(self, _, speed)
    if speed > 150 then
      self:play_sound("clunk", { volume = math.min(speed / 800, 0.7) })
    end
  end,
})

lintel.on("use", "props", function()
  if player.carrying then
    player:let_go()
    return true
  end
end)

lintel.on("tick", "props", function()
  if player.carrying and lintel.input.pressed("fire") then
    player:let_go(throw_speed)
  end
end)

local function set_pressed(self, is_pressed)
  self.is_pressed = is_pressed
  self:play_sound("switch", { pitch = is_pressed and 0.8 or 1.2 })
  if self.mesh == "plate" then
    self:play(is_pressed and "down" or "up", { loop = false })
  end
  for _, door in ipairs(lintel.doors(self.opens)) do
    (is_pressed and door.open or door.close)(door)
  end
  if is_pressed then
    lintel.fire(self.fires)
  end
  local callback = is_pressed and self.pressed or not is_pressed and self.released
  if callback then
    callback(self)
  end
end

lintel.actor("plate", {
  help = "Fires its trigger when something rests on it, and holds doors open while it does",
  mesh = "plate", physics = "static", gravity = 0, solid = false, radius = 18, height = 4, touches = "all",
  fields = {
    opens = { default = "", help = "The tag of the doors that are open while it is pressed" },
    least_mass = { default = 0, min = 0, help = "A lighter actor does not press it. A prop is 30 and the player 80" },
    largest = { default = 1024, min = 0, help = "An actor of a greater size does not press it" },
    props_only = { default = false, help = "Only what can be pushed presses it" },
  },
  is_pressed = false,

  start = function(self)
    if self.opens ~= "" and #lintel.doors(self.opens) == 0 then
      error(('a plate opens "%s", and no door has that tag'):format(self.opens), 0)
    end
  end,

  touch = function(self, other)
    local size = other.size
    if other.on_ground and other.physics == "dynamic" and not other.carrier and (other.pushable or not self.props_only)
      and size <= self.largest and other.mass * size * size * size >= self.least_mass then
      self.is_touched = true
    end
  end,

  tick = function(self)
    if (self.is_touched or false) ~= self.is_pressed then
      set_pressed(self, not self.is_pressed)
    end
    self.is_touched = nil
  end,
})
