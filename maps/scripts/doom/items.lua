-- What each item gives. As in Doom, that goes by the sprite that it shows.
local deaths = require("doom.deaths")
local dehacked = require("doom.dehacked")
local figures = require("doom.data.figures")
local frames = require("doom.data.frames")
local sounds = require("doom.sounds")
local states = require("doom.states")
local status = require("doom.player")
local texts = require("doom.data.texts")
local weapons = require("doom.weapons")

local items = {}

local player = lintel.player
local seconds = 35
local ammo_named = {}
for _, ammo in ipairs(figures.ammo) do
  ammo_named[ammo.name] = ammo
end

-- For each kind of ammunition, the weapons to change to when the player had none, and those to change from.
local better_weapons = {
  bullets = { to = { "chaingun", "pistol" }, fist = true },
  shells = { to = { "shotgun" }, fist = true, pistol = true },
  cells = { to = { "plasma_gun" }, fist = true, pistol = true },
  rockets = { to = { "rocket_launcher" }, fist = true },
}

---@param name string
---@return integer
function items.most_ammo(name)
  return ammo_named[name].most * (player.has_backpack and 2 or 1)
end

local function give_ammo(name, clips)
  local had, skill = player.ammo[name], states.game.skill
  local count = math.floor(clips * ammo_named[name].clip) * ((skill == 1 or skill == 5) and 2 or 1)
  player.ammo[name] = math.max(math.min(had + count, items.most_ammo(name)), had)
  for _, weapon in ipairs(had == 0 and better_weapons[name][player.weapon] and better_weapons[name].to or {}) do
    if player.weapons[weapon] then
      weapons.select(weapon)
      break
    end
  end
  return had < items.most_ammo(name)
end

local function heal(amount, most)
  local is_needed = player.health < most
  if is_needed then
    player.health = math.min(player.health + amount, most)
  end
  return is_needed
end

local function give_armor(class)
  local is_needed = player.armor < 100 * class
  if is_needed then
    player.armor, player.armor_class = 100 * class, class
  end
  return is_needed
end

-- Each gives false if the player has no use for it.
local function ammo(name, clips)
  return function(item) return give_ammo(name, item.was_dropped and clips == 1 and 0.5 or clips) end
end

local function weapon(name)
  return function(item)
    local own, is_new = weapons.named[name], not player.weapons[name]
    local has_given_ammo = own.ammo and give_ammo(own.ammo, item.was_dropped and 1 or 2)
    if is_new then
      player.weapons[name], status.has_new_weapon = true, true
      weapons.select(name)
    end
    return is_new or has_given_ammo or false
  end
end

local function power(name, tics)
  return function() status.powers[name] = tics end
end

-- By sprite: the name of its text, what it does, its sound, and its key.
local gifts = {
  arm1 = { "armor", function() return give_armor(figures.green_armor_class) end },
  arm2 = { "mega", function() return give_armor(figures.blue_armor_class) end },
  bon1 = { "hthbonus", function() heal(1, figures.max_health) end },
  bon2 = { "armbonus", function()
    player.armor = math.max(math.min(player.armor + 1, figures.max_armor), player.armor)
    player.armor_class = math.max(player.armor_class, 1)
  end },
  soul = { "super", function() heal(figures.soulsphere_health, figures.max_soulsphere) end, "getpow" },
  mega = { "msphere", function()
    heal(figures.megasphere_health, figures.megasphere_health)
    give_armor(figures.blue_armor_class)
  end, "getpow" },
  stim = { "stim", function() return heal(10, 100) end },
  medi = { "medikit", function() return heal(25, 100) end },
  pinv = { "invul", power("invulnerability", 30 * seconds), "getpow" },
  pins = { "invis", power("invisibility", 60 * seconds), "getpow" },
  suit = { "suit", power("suit", 60 * seconds), "getpow" },
  pvis = { "visor", power("visor", 120 * seconds), "getpow" },
  pmap = { "map", function() end, "getpow" },
  pstr = { "berserk", function()
    heal(100, 100)
    status.powers.berserk, status.powers.rage = math.maxinteger, 20 * seconds
    weapons.select("fist")
  end, "getpow" },
  clip = { "clip", ammo("bullets", 1) },
  ammo = { "clipbox", ammo("bullets", 5) },
  rock = { "rocket", ammo("rockets", 1) },
  brok = { "rockbox", ammo("rockets", 5) },
  cell = { "cell", ammo("cells", 1) },
  celp = { "cellbox", ammo("cells", 5) },
  shel = { "shells", ammo("shells", 1) },
  sbox = { "shellbox", ammo("shells", 5) },
  bpak = { "backpack", function()
    player.has_backpack = true
    for _, own in ipairs(figures.ammo) do
      give_ammo(own.name, 1)
    end
  end },
  bfug = { "bfg9000", weapon("bfg"), "wpnup" },
  mgun = { "chaingun", weapon("chaingun"), "wpnup" },
  csaw = { "chainsaw", weapon("chainsaw"), "wpnup" },
  laun = { "launcher", weapon("rocket_launcher"), "wpnup" },
  plas = { "plasma", weapon("plasma_gun"), "wpnup" },
  shot = { "shotgun", weapon("shotgun"), "wpnup" },
  sgn2 = { "shotgun2", weapon("super_shotgun"), "wpnup" },
}
for sprite, key in pairs({
  bkey = { "bluecard", "blue" }, ykey = { "yelwcard", "yellow" }, rkey = { "redcard", "red" },
  bsku = { "blueskul", "blue skull" }, ysku = { "yelwskul", "yellow skull" }, rsku = { "redskull", "red skull" },
}) do
  gifts[sprite] = { key[1], function(item) lintel.give_key(item.key or key[2]) end, key = key[2] }
end
for old, new in pairs(dehacked.sprites) do
  gifts[new] = gifts[old] or gifts[new]
end

---@param sprite string
---@return string?
function items.key_of(sprite)
  return gifts[sprite] and gifts[sprite].key
end

---An item's `take`.
---@param self Actor
---@return boolean
function items.take(self)
  local gift = gifts[frames[self.frame].sprite]
  local was_weak = player.health < 25
  if not gift or gift[2](self) == false then
    return false
  end
  lintel.say(texts["got" .. (gift[1] == "medikit" and was_weak and "medineed" or gift[1])])
  sounds.play(gift[3] or "itemup")
  status.bonus = math.min(status.bonus + 6, 32)
  deaths.tally.taken = deaths.tally.taken + (self.counts_as_item and self.placed and 1 or 0)
  return true
end

-- A doll raises this too.
lintel.on("take", "items", function(item)
  if player.alive and item.exists and item.take then
    local fires = item.fires
    if item:take(player) then
      item:remove()
      lintel.fire(fires)
    end
  end
end)

return items
