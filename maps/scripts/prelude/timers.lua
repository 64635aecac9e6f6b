-- Timers. They are plain tables, so a saved game has them.

---@param engine table
---@param call table
return function(engine, call)
  local due = {} -- By tick.

  -- The timers of one owner that call one thing share a group. Cancelling forgets the group.
  local groups = {}

  local function schedule(timer)
    local tick = lintel.ticks() + timer.ticks
    local list = due[tick] or {}
    due[tick] = list
    list[#list + 1] = timer
  end

  local function start(caller, owner, repeats, seconds, what, ...)
    if engine.is_loading() then
      error(caller .. ': the level has not started yet; do this in lintel.on("start", function() ... end)', 0)
    elseif type(seconds) ~= "number" or not (0 <= seconds and seconds <= 1e7) then -- luacheck: ignore 581
      error(caller .. ": it takes the seconds first, from 0 to 10000000", 0)
    end
    call.check(caller, owner, what)
    local id = owner and owner.id or "game"
    groups[id] = groups[id] or {}
    local group = groups[id][what] or { count = 0 }
    groups[id][what] = group
    group.count = group.count + 1
    schedule({
      owner = owner, id = id, what = what, group = group, repeats = repeats,
      ticks = math.max(math.floor(seconds * 60 + 0.5), 1), arguments = table.pack(...),
    })
  end

  local function cancel(id, what)
    local own = groups[id]
    if own and what then
      own[what] = nil
      groups[id] = next(own) and own or nil
    end
  end

  local function ring(timer)
    local group = groups[timer.id] and groups[timer.id][timer.what]
    if group ~= timer.group then
      return
    end
    if timer.repeats and (not timer.owner or timer.owner.exists) then
      schedule(timer)
    elseif group.count == 1 then
      cancel(timer.id, timer.what)
    else
      group.count = group.count - 1
    end
    call.run(timer.owner, timer.what, table.unpack(timer.arguments, 1, timer.arguments.n))
  end

  lintel.on("tick", "timers", function()
    local tick = lintel.ticks()
    local list = due[tick]
    due[tick] = nil
    for i = 1, list and #list or 0 do
      ring(list[i])
    end
  end)

  function lintel.after(...)
    start("lintel.after", nil, false, ...)
  end

  function lintel.every(...)
    start("lintel.every", nil, true, ...)
  end

  function lintel.cancel(what)
    cancel("game", what)
  end

  function engine.after(actor, ...)
    start("after", actor, false, ...)
  end

  function engine.every(actor, ...)
    start("every", actor, true, ...)
  end

  function engine.cancel(actor, what)
    cancel(actor.id, what)
  end
end
