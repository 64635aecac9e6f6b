-- Menus and dialogue. The engine shows one page at a time, and the rest wait here.

---@param engine table
---@param call table
return function(engine, call)
  local pages = {}

  local function show_next()
    if pages[1] and not lintel.in_menu() then
      engine.menu(pages[1])
    end
  end

  local function check(caller, options, keys)
    if type(options) ~= "table" then
      error(("%s: it takes a table, as in %s{ ... }"):format(caller, caller), 0)
    end
    for key in pairs(options) do
      if type(key) == "string" and not (" " .. keys .. " "):find(" " .. key .. " ", 1, true) then
        error(('%s: there is no option "%s"; there are: %s'):format(caller, key, keys:gsub(" ", ", ")), 0)
      end
    end
    if options.done ~= nil then
      call.check(caller, options.owner, options.done)
    end
  end

  local function add_last_page(caller, page, items, options)
    if type(items) ~= "table" or #items == 0 then
      error(caller .. ": it needs a list with at least one thing to choose", 0)
    end
    for _, item in ipairs(items) do
      if type(item) ~= "string" and type(item) ~= "number" then
        error(("%s: each thing to choose must be text, not a %s"):format(caller, type(item)), 0)
      end
    end
    page.items, page.done, page.owner = { table.unpack(items) }, options.done, options.owner
    pages[#pages + 1] = page
    show_next()
  end

  function lintel.menu(options)
    check("lintel.menu", options, "title text items done owner")
    add_last_page("lintel.menu", { title = options.title, text = options.text }, options.items, options)
  end

  function lintel.dialogue(options)
    check("lintel.dialogue", options, "speaker choices done owner")
    local function page_at(i)
      return { dialogue = true, title = options.speaker, text = options[i], items = { "Continue" } }
    end
    for i = 1, #options - 1 do
      pages[#pages + 1] = page_at(i)
    end
    add_last_page("lintel.dialogue", page_at(#options), options.choices or { "Continue" }, options)
  end

  lintel.on("chosen", "menus", function(number)
    local page = table.remove(pages, 1)
    if page and page.done then
      call.run(page.owner, page.done, page.items[number], number)
    end
    show_next()
  end)
end
