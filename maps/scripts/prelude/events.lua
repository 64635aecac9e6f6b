-- Events and their handlers, and the calls that timers and menus make later.

---@param engine table
---@return table call
return function(engine)
  local handlers = {}

  local function position_of(list, name)
    for i, handler in ipairs(list) do
      if handler.name == name then
        return i
      end
    end
  end

  local function check_loading(name)
    if not engine.is_loading() then
      error(name .. ": it must be called at the top of a script, before the level starts", 0)
    end
  end

  function lintel.on(event, name, run)
    check_loading("lintel.on")
    if run == nil then
      name, run = nil, name
    end
    if type(event) ~= "string" or type(run) ~= "function" then
      error('lintel.on: it takes an event and a function, as in lintel.on("tick", function() ... end)', 0)
    end
    engine.note_event(event)
    local list = handlers[event] or {}
    handlers[event] = list
    list[name and position_of(list, name) or #list + 1] = { name = name, run = run }
  end

  function lintel.off(event, name)
    check_loading("lintel.off")
    local position = name and position_of(handlers[event] or {}, name)
    if not position then
      error(('lintel.off: "%s" has no handler named "%s"'):format(event, name), 0)
    end
    table.remove(handlers[event], position)
  end

  function lintel.raise(event, ...)
    local list = handlers[event]
    for i = 1, list and #list or 0 do
      if list[i].run(...) == true then
        return true
      end
    end
    return false
  end
  engine.raise = lintel.raise

  local call = {}

  -- What is to be called later must outlive a save, so it is a name, or a function that loading the
  -- scripts makes again.
  function call.check(caller, owner, what)
    local fault
    if type(what) == "function" then
      fault = not engine.is_named(what)
        and "a function that is made during play cannot be saved; define it at the top of the script, or give a name"
    elseif type(what) ~= "string" then
      fault = "it needs a name or a function to call, not " .. type(what)
    elseif owner then
      fault = type(owner[what]) ~= "function" and ('a %s has no function "%s"'):format(owner.kind, what)
    else
      fault = not handlers[what] and ('there is no handler for "%s"; add one with lintel.on'):format(what)
    end
    if fault then
      error(caller .. ": " .. fault, 0)
    end
  end

  function call.run(owner, what, ...)
    if owner then
      local run = type(what) == "string" and owner[what] or what
      if owner.exists and type(run) == "function" then
        run(owner, ...)
      end
    elseif type(what) == "function" then
      what(...)
    elseif what then
      lintel.raise(what, ...)
    end
  end

  return call
end
