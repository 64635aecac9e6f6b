-- The two ends of the portal that a portal gun makes, and their rims.
local player = lintel.player

local portals = {
  ---Each end takes the first of these that fits, as a multiple of 64 by 96. The portal is as large as its smaller end.
  scales = { 1 },
}

local ends = { { name = "blue", color = "#48b0ff" }, { name = "orange", color = "#ff9a28" } }
local half_height = 48
local portal

lintel.assets { models = { "rim_blue", "rim_orange", "pane_blue", "pane_orange" } }

lintel.actor("portal_rim", {
  placeable = false, physics = "kinematic", solid = false, shadow = false, altitude = 0, asleep = true,
})

local function close()
  if portal then
    portal:close()
  end
  portal = nil
end

local function dimensions(scale, avoid)
  return { width = 64 * scale, height = 96 * scale, avoid = avoid }
end

local function shared_scale()
  return math.min(ends[1].scale, ends[2].scale)
end

local function show_rims()
  for _, own in ipairs(ends) do
    if own.rim then
      own.rim:remove()
    end
    own.rim = own.mount and lintel.spawn("portal_rim", own.mount:ahead(0.25), {
      mesh = (portal and "rim_" or "pane_") .. own.name, scale = portal and shared_scale() or own.scale,
    })
  end
end

---Puts one end on the wall that the player looks at.
---@param which 1|2 Blue or orange.
function portals.shoot(which)
  local own, other = ends[which], ends[3 - which]
  local hit = lintel.trace(player)
  -- Closing a portal that the player stands in would leave them in a wall.
  if not hit.surface or (portal and portal:holds(player)) then
    lintel.play_sound("refusal", nil, { volume = 0.5 })
    return
  end
  lintel.particles("glitter", hit, 30)
  close()
  local mount
  for _, scale in ipairs(portals.scales) do
    mount = lintel.fit_portal(hit, dimensions(scale, other.mount))
    if mount then
      own.mount, own.scale = mount, scale
      lintel.report_hit(hit)
      break
    end
  end
  lintel.play_sound(mount and "portal" or "refusal", nil, { volume = mount and 1 or 0.5 })
  if own.mount and other.mount then
    portal = lintel.open_portal(ends[1].mount, ends[2].mount, dimensions(shared_scale()))
  end
  show_rims()
end

function portals.draw_crosshair()
  for i, own in ipairs(ends) do
    local points = {}
    for angle = -75, 75, 25 do
      local way = lintel.direction(angle)
      points[#points + 1] = way.x * (i == 1 and -12 or 12)
      points[#points + 1] = way.y * 16
    end
    local thickness = own.mount and 4.5 or 2
    lintel.draw.line(points, { anchor = "aim", color = "#0c0e12", thickness = thickness + 2.5, opacity = 0.85 })
    lintel.draw.line(points, { anchor = "aim", color = own.color, thickness = thickness })
  end
  lintel.draw.circle { anchor = "aim", radius = 3.5, color = "#0c0e12" }
  lintel.draw.circle { anchor = "aim", radius = 2 }
end

-- An end on a step or a slab's edge closes when that moves away.
lintel.on("after_tick", "portal_gun", function()
  for _, own in ipairs(ends) do
    if own.mount and not lintel.is_on_wall(own.mount, half_height) then
      own.mount = nil
      close()
      show_rims()
    end
  end
end)

return portals
