-- Vectors and poses. A pose knows its sector, so arithmetic on poses goes through portals.

---@param engine table
return function(engine)
  local Vec, Pose = {}, {}
  Vec.__index, Pose.__index = Vec, Pose
  engine.Vec, engine.Pose = Vec, Pose

  local function vec(x, y, z)
    return setmetatable({ x = x or 0, y = y or 0, z = z or 0 }, Vec)
  end
  lintel.vec = vec

  function Vec.__add(a, b)
    if b.sector then
      return b + a
    end
    return vec(a.x + b.x, a.y + b.y, a.z + (b.z or 0))
  end

  function Vec.__sub(a, b)
    return vec(a.x - b.x, a.y - b.y, a.z - (b.z or 0))
  end

  function Vec.__unm(v)
    return vec(-v.x, -v.y, -v.z)
  end

  function Vec.__mul(a, b)
    if type(a) == "number" then
      a, b = b, a
    end
    return vec(a.x * b, a.y * b, a.z * b)
  end

  function Vec.__div(v, divisor)
    return vec(v.x / divisor, v.y / divisor, v.z / divisor)
  end

  function Vec.__eq(a, b)
    return a.x == b.x and a.y == b.y and a.z == b.z and a.sector == b.sector
  end

  function Vec.__tostring(v)
    return ("(%g, %g, %g)"):format(v.x, v.y, v.z)
  end

  function Vec:dot(other)
    return self.x * other.x + self.y * other.y + self.z * other.z
  end

  function Vec:length()
    return math.sqrt(self:dot(self))
  end

  function Vec:unit()
    local length = self:length()
    return length > 0 and self * (1 / length) or vec()
  end

  function Vec:flat()
    return vec(self.x, self.y)
  end

  function Vec:angle()
    return engine.angle(self.x, self.y)
  end

  function Vec:turned(degrees)
    local turn = lintel.direction(degrees)
    return vec(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x, self.z)
  end

  function Pose.__add(pose, by)
    if type(by) ~= "table" or by.sector then
      error("only a vector can be added to a pose, such as lintel.vec(0, 0, 32)", 0)
    end
    return lintel.pose(lintel.trace(pose, { by = by, things = false }))
  end

  function Pose.__sub(pose, other)
    if other.sector then
      return lintel.bearing(other, pose)
    end
    return pose + vec(-other.x, -other.y, -(other.z or 0))
  end

  Pose.__eq = Vec.__eq

  function Pose.__tostring(pose)
    return ("(%g, %g, %g) in sector %d"):format(pose.x, pose.y, pose.z, pose.sector)
  end

  function Pose:ahead(distance)
    return self + lintel.direction(self.yaw, self.pitch) * (distance * self.size)
  end

  function Pose:with(changes)
    local changed = lintel.pose(self)
    for key, value in pairs(changes) do
      changed[key] = value
    end
    return lintel.pose(changed)
  end
end
