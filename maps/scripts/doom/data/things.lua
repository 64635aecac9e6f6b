-- Doom's things, in the order that DeHackEd numbers them. Lengths are in units, and times in tics. A monster's speed is
-- the length of its stride, and a missile's how far it goes in a tic. The flags have DeHackEd's names.

---@class Thing
---@field [1] string The name of its kind.
---@field type? integer Its number in a map.
---@field class? string Its name in UMAPINFO.
---@field health integer
---@field speed number
---@field radius number
---@field height number
---@field mass number
---@field pain_chance integer Out of 256.
---@field harm integer A missile does from 1 to 8 times this.
---@field reaction_time integer
---@field flags string|table<string, boolean>
---@field frames table<string, integer>
---@field sounds table<string, string>
---@field drops? string

local function item(name, type, frame, flags)
  return { name, type = type, flags = "special " .. (flags or ""), frames = { spawn = frame } }
end

local function scenery(name, type, frame, flags, radius)
  return { name, type = type, radius = radius or 16, flags = flags or "", frames = { spawn = frame } }
end

local function hanging(name, type, frame, height, flags)
  local thing = scenery(name, type, frame, "spawn_ceiling no_gravity " .. (flags or ""))
  thing.height = height
  return thing
end

---@type Thing[]
local all = {
  { "player", health = 100, radius = 16, height = 56, pain_chance = 255, reaction_time = 0,
    flags = "solid shootable drop_off",
    frames = { spawn = 149, see = 150, pain = 156, missile = 154, death = 158, gib = 165 },
    sounds = { pain = "plpain", death = "pldeth" } },
  { "zombieman", type = 3004, class = "ZombieMan", health = 20, speed = 8, height = 56, pain_chance = 200,
    flags = "solid shootable count_kill",
    frames = { spawn = 174, see = 176, pain = 187, missile = 184, death = 189, gib = 194, raise = 203 },
    sounds = { see = "posit1", attack = "pistol", pain = "popain", death = "podth1", active = "posact" } },
  { "shotgun_guy", type = 9, class = "ShotgunGuy", health = 30, speed = 8, height = 56, pain_chance = 170,
    flags = "solid shootable count_kill",
    frames = { spawn = 207, see = 209, pain = 220, missile = 217, death = 222, gib = 227, raise = 236 },
    sounds = { see = "posit2", pain = "popain", death = "podth2", active = "posact" } },
  { "arch_vile", type = 64, class = "Archvile", health = 700, speed = 15, height = 56, mass = 500, pain_chance = 10,
    flags = "solid shootable count_kill",
    frames = { spawn = 241, see = 243, pain = 269, missile = 255, death = 271 },
    sounds = { see = "vilsit", pain = "vipain", death = "vildth", active = "vilact" } },
  { "vile_fire",
    flags = "no_blockmap no_gravity translucent", frames = { spawn = 281 } },
  { "revenant", type = 66, class = "Revenant", health = 300, speed = 10, height = 56, mass = 500, pain_chance = 100,
    flags = "solid shootable count_kill",
    frames = { spawn = 321, see = 323, pain = 343, melee = 335, missile = 339, death = 345, raise = 351 },
    sounds = { see = "skesit", pain = "popain", death = "skedth", active = "skeact" } },
  { "revenant_missile", speed = 10, radius = 11, height = 8, harm = 10,
    flags = "no_blockmap no_gravity drop_off missile", frames = { spawn = 316, death = 318 },
    sounds = { see = "skeatk", death = "barexp" } },
  { "smoke",
    flags = "no_blockmap no_gravity translucent", frames = { spawn = 311 } },
  { "mancubus", type = 67, class = "Fatso", health = 600, speed = 8, radius = 48, height = 64, mass = 1000,
    pain_chance = 80,
    flags = "solid shootable count_kill",
    frames = { spawn = 362, see = 364, pain = 386, missile = 376, death = 388, raise = 398 },
    sounds = { see = "mansit", pain = "mnpain", death = "mandth", active = "posact" } },
  { "mancubus_fireball", speed = 20, radius = 6, height = 8, harm = 8,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 357, death = 359 },
    sounds = { see = "firsht", death = "firxpl" } },
  { "chaingunner", type = 65, class = "ChaingunGuy", health = 70, speed = 8, height = 56, pain_chance = 170,
    flags = "solid shootable count_kill",
    frames = { spawn = 406, see = 408, pain = 420, missile = 416, death = 422, gib = 429, raise = 435 },
    sounds = { see = "posit2", pain = "popain", death = "podth2", active = "posact" } },
  { "imp", type = 3001, class = "DoomImp", health = 60, speed = 8, height = 56, pain_chance = 200,
    flags = "solid shootable count_kill",
    frames = { spawn = 442, see = 444, pain = 455, melee = 452, missile = 452, death = 457, gib = 462, raise = 470 },
    sounds = { see = "bgsit1", pain = "popain", death = "bgdth1", active = "bgact" } },
  { "demon", type = 3002, class = "Demon", health = 150, speed = 10, radius = 30, height = 56, mass = 400,
    pain_chance = 180,
    flags = "solid shootable count_kill",
    frames = { spawn = 475, see = 477, pain = 488, melee = 485, death = 490, raise = 496 },
    sounds = { see = "sgtsit", attack = "sgtatk", pain = "dmpain", death = "sgtdth", active = "dmact" } },
  { "spectre", type = 58, class = "Spectre", health = 150, speed = 10, radius = 30, height = 56, mass = 400,
    pain_chance = 180,
    flags = "solid shootable shadow count_kill",
    frames = { spawn = 475, see = 477, pain = 488, melee = 485, death = 490, raise = 496 },
    sounds = { see = "sgtsit", attack = "sgtatk", pain = "dmpain", death = "sgtdth", active = "dmact" } },
  { "cacodemon", type = 3005, class = "Cacodemon", health = 400, speed = 8, radius = 31, height = 56, mass = 400,
    pain_chance = 128,
    flags = "solid shootable no_gravity float count_kill",
    frames = { spawn = 502, see = 503, pain = 507, missile = 504, death = 510, raise = 516 },
    sounds = { see = "cacsit", pain = "dmpain", death = "cacdth", active = "dmact" } },
  { "baron", type = 3003, class = "BaronOfHell", speed = 8, radius = 24, height = 64, mass = 1000, pain_chance = 50,
    flags = "solid shootable count_kill",
    frames = { spawn = 527, see = 529, pain = 540, melee = 537, missile = 537, death = 542, raise = 549 },
    sounds = { see = "brssit", pain = "dmpain", death = "brsdth", active = "dmact" } },
  { "baron_fireball", speed = 15, radius = 6, height = 8, harm = 8,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 522, death = 524 },
    sounds = { see = "firsht", death = "firxpl" } },
  { "hell_knight", type = 69, class = "HellKnight", health = 500, speed = 8, radius = 24, height = 64, mass = 1000,
    pain_chance = 50,
    flags = "solid shootable count_kill",
    frames = { spawn = 556, see = 558, pain = 569, melee = 566, missile = 566, death = 571, raise = 578 },
    sounds = { see = "kntsit", pain = "dmpain", death = "kntdth", active = "dmact" } },
  { "lost_soul", type = 3006, class = "LostSoul", health = 100, speed = 8, radius = 16, height = 56, mass = 50,
    pain_chance = 256, harm = 3,
    flags = "solid shootable no_gravity float",
    frames = { spawn = 585, see = 587, pain = 593, missile = 589, death = 595 },
    sounds = { attack = "sklatk", pain = "dmpain", death = "firxpl", active = "dmact" } },
  { "spider_mastermind", type = 7, class = "SpiderMastermind", health = 3000, speed = 12, radius = 128, height = 100,
    mass = 1000, pain_chance = 40,
    flags = "solid shootable count_kill",
    frames = { spawn = 601, see = 603, pain = 619, missile = 615, death = 621 },
    sounds = { see = "spisit", attack = "shotgn", pain = "dmpain", death = "spidth", active = "dmact" } },
  { "arachnotron", type = 68, class = "Arachnotron", health = 500, speed = 12, radius = 64, height = 64, mass = 600,
    pain_chance = 128,
    flags = "solid shootable count_kill",
    frames = { spawn = 632, see = 634, pain = 651, missile = 647, death = 653, raise = 660 },
    sounds = { see = "bspsit", pain = "dmpain", death = "bspdth", active = "bspact" } },
  { "cyberdemon", type = 16, class = "Cyberdemon", health = 4000, speed = 16, radius = 40, height = 110, mass = 1000,
    pain_chance = 20,
    flags = "solid shootable count_kill",
    frames = { spawn = 674, see = 676, pain = 690, missile = 684, death = 691 },
    sounds = { see = "cybsit", pain = "dmpain", death = "cybdth", active = "dmact" } },
  { "pain_elemental", type = 71, class = "PainElemental", health = 400, speed = 8, radius = 31, height = 56,
    mass = 400, pain_chance = 128,
    flags = "solid shootable no_gravity float count_kill",
    frames = { spawn = 701, see = 702, pain = 712, missile = 708, death = 714, raise = 720 },
    sounds = { see = "pesit", pain = "pepain", death = "pedth", active = "dmact" } },
  { "trooper", type = 84, class = "WolfensteinSS", health = 50, speed = 8, height = 56, pain_chance = 170,
    flags = "solid shootable count_kill",
    frames = { spawn = 726, see = 728, pain = 742, missile = 736, death = 744, gib = 749, raise = 758 },
    sounds = { see = "sssit", pain = "popain", death = "ssdth", active = "posact" } },
  { "keen", type = 72, class = "CommanderKeen", health = 100, radius = 16, height = 72, mass = 10000000,
    pain_chance = 256,
    flags = "solid shootable spawn_ceiling no_gravity count_kill",
    frames = { spawn = 763, pain = 776, death = 764 }, sounds = { pain = "keenpn", death = "keendt" } },
  { "boss_brain", type = 88, class = "BossBrain", health = 250, radius = 16, mass = 10000000, pain_chance = 255,
    flags = "solid shootable", frames = { spawn = 778, pain = 779, death = 780 },
    sounds = { pain = "bospn", death = "bosdth" } },
  { "monster_spawner", type = 89, height = 32,
    flags = "no_sector no_blockmap", frames = { spawn = 784, see = 785 } },
  { "spawn_spot", type = 87, height = 32,
    flags = "no_sector no_blockmap", frames = {} },
  { "spawn_cube", speed = 10, radius = 6, height = 32, harm = 3,
    flags = "no_blockmap no_gravity drop_off no_clip missile", frames = { spawn = 787 },
    sounds = { see = "bospit", death = "firxpl" } },
  { "spawn_fire",
    flags = "no_blockmap no_gravity translucent", frames = { spawn = 791 } },
  { "barrel", type = 2035, class = "ExplosiveBarrel", health = 20, radius = 10, height = 42,
    flags = "solid shootable no_blood", frames = { spawn = 806, death = 808 }, sounds = { death = "barexp" } },
  { "imp_fireball", speed = 10, radius = 6, height = 8, harm = 3,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 97, death = 99 },
    sounds = { see = "firsht", death = "firxpl" } },
  { "cacodemon_fireball", speed = 10, radius = 6, height = 8, harm = 5,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 102, death = 104 },
    sounds = { see = "firsht", death = "firxpl" } },
  { "flying_rocket", speed = 20, radius = 11, height = 8, harm = 20,
    flags = "no_blockmap no_gravity drop_off missile", frames = { spawn = 114, death = 127 },
    sounds = { see = "rlaunc", death = "barexp" } },
  { "plasma_ball", speed = 25, radius = 13, height = 8, harm = 5,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 107, death = 109 },
    sounds = { see = "plasma", death = "firxpl" } },
  { "bfg_ball", speed = 25, radius = 13, height = 8, harm = 100,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 115, death = 117 },
    sounds = { death = "rxplod" } },
  { "arachnotron_plasma", speed = 25, radius = 13, height = 8, harm = 5,
    flags = "no_blockmap no_gravity drop_off missile translucent", frames = { spawn = 667, death = 669 },
    sounds = { see = "plasma", death = "firxpl" } },
  { "puff",
    flags = "no_blockmap no_gravity translucent", frames = { spawn = 93 } },
  { "blood",
    flags = "no_blockmap", frames = { spawn = 90 } },
  { "teleport_fog",
    flags = "no_blockmap no_gravity translucent", frames = { spawn = 130 } },
  { "item_fog",
    flags = "no_blockmap no_gravity translucent", frames = { spawn = 142 } },
  { "teleport_spot",
    flags = "no_sector no_blockmap", frames = {} },
  { "bfg_flash",
    flags = "no_blockmap no_gravity", frames = { spawn = 123 } },
  item("green_armor", 2018, 802),
  item("blue_armor", 2019, 804),
  item("health_bonus", 2014, 816, "count_item"),
  item("armor_bonus", 2015, 822, "count_item"),
  item("blue_keycard", 5, 828),
  item("red_keycard", 13, 830),
  item("yellow_keycard", 6, 832),
  item("yellow_skull_key", 39, 838),
  item("red_skull_key", 38, 836),
  item("blue_skull_key", 40, 834),
  item("stimpack", 2011, 840),
  item("medikit", 2012, 841),
  item("soulsphere", 2013, 842, "count_item translucent"),
  item("invulnerability", 2022, 848, "count_item translucent"),
  item("berserk", 2023, 852, "count_item"),
  item("invisibility", 2024, 853, "count_item translucent"),
  item("radiation_suit", 2025, 861),
  item("computer_map", 2026, 862, "count_item"),
  item("light_visor", 2045, 868, "count_item"),
  item("megasphere", 83, 857, "count_item translucent"),
  item("clip", 2007, 870),
  item("box_of_bullets", 2048, 871),
  item("rocket", 2010, 872),
  item("box_of_rockets", 2046, 873),
  item("cell", 2047, 874),
  item("cell_pack", 17, 875),
  item("shells", 2008, 876),
  item("box_of_shells", 2049, 877),
  item("backpack", 8, 878),
  item("bfg", 2006, 879),
  item("chaingun", 2002, 880),
  item("chainsaw", 2005, 881),
  item("rocket_launcher", 2003, 882),
  item("plasma_gun", 2004, 883),
  item("shotgun", 2001, 884),
  item("super_shotgun", 82, 885),
  scenery("tall_lamp", 85, 959, "solid"),
  scenery("short_lamp", 86, 963, "solid"),
  scenery("floor_lamp", 2028, 886, "solid"),
  scenery("tall_green_pillar", 30, 907, "solid"),
  scenery("short_green_pillar", 31, 908, "solid"),
  scenery("tall_red_pillar", 32, 909, "solid"),
  scenery("short_red_pillar", 33, 910, "solid"),
  scenery("skull_pillar", 37, 913, "solid"),
  scenery("heart_pillar", 36, 924, "solid"),
  scenery("evil_eye", 41, 917, "solid"),
  scenery("floating_skulls", 42, 921, "solid"),
  scenery("burnt_tree", 43, 914, "solid"),
  scenery("tall_blue_torch", 44, 926, "solid"),
  scenery("tall_green_torch", 45, 930, "solid"),
  scenery("tall_red_torch", 46, 934, "solid"),
  scenery("short_blue_torch", 55, 938, "solid"),
  scenery("short_green_torch", 56, 942, "solid"),
  scenery("short_red_torch", 57, 946, "solid"),
  scenery("stalagmite", 47, 906, "solid"),
  scenery("tech_column", 48, 916, "solid"),
  scenery("candle", 34, 911),
  scenery("candelabra", 35, 912, "solid"),
  hanging("hanging_twitcher", 49, 888, 68, "solid"),
  hanging("hanging_arms_out", 50, 902, 84, "solid"),
  hanging("hanging_one_leg", 51, 903, 84, "solid"),
  hanging("hanging_legs", 52, 904, 68, "solid"),
  hanging("hanging_leg", 53, 905, 52, "solid"),
  hanging("loose_arms_out", 59, 902, 84),
  hanging("loose_legs", 60, 904, 68),
  hanging("loose_one_leg", 61, 903, 52),
  hanging("loose_leg", 62, 905, 52),
  hanging("loose_twitcher", 63, 888, 68),
  scenery("dead_cacodemon", 22, 515),
  scenery("dead_player", 15, 164),
  scenery("dead_zombieman", 18, 193),
  scenery("dead_demon", 21, 495),
  scenery("dead_lost_soul", 23, 600),
  scenery("dead_imp", 20, 461),
  scenery("dead_shotgun_guy", 19, 226),
  scenery("bloody_mess", 10, 173),
  scenery("bloody_mess_2", 12, 173),
  scenery("skewered_skulls", 28, 894, "solid"),
  scenery("gibs", 24, 895),
  scenery("skull_on_pole", 27, 896, "solid"),
  scenery("skulls_and_candles", 29, 897, "solid"),
  scenery("impaled_body", 25, 899, "solid"),
  scenery("impaled_twitcher", 26, 900, "solid"),
  scenery("large_tree", 54, 915, "solid", 32),
  scenery("burning_barrel", 70, 813, "solid"),
  hanging("hanging_gutted", 73, 950, 88, "solid"),
  hanging("hanging_brainless", 74, 951, 88, "solid"),
  hanging("torso_looking_down", 75, 952, 64, "solid"),
  hanging("torso_open_skull", 76, 953, 64, "solid"),
  hanging("torso_looking_up", 77, 954, 64, "solid"),
  hanging("torso_brainless", 78, 955, 64, "solid"),
  scenery("blood_and_guts", 79, 956, "no_blockmap"),
  scenery("pool_of_blood", 80, 957, "no_blockmap"),
  scenery("pool_of_brains", 81, 958, "no_blockmap"),
}

local defaults = { health = 1000, speed = 0, radius = 20, height = 16, mass = 100, pain_chance = 0, harm = 0,
  reaction_time = 8 }

local things = { numbered = {}, named = {} }

---Gives a thing what it lacks, and lists it.
---@param number integer
---@param thing Thing
---@return Thing
function things.add(number, thing)
  local flags = {}
  for flag in thing.flags:gmatch("%S+") do
    flags[flag] = true
  end
  thing.flags, thing.sounds = flags, thing.sounds or {}
  things.numbered[number], things.named[thing[1]] = setmetatable(thing, { __index = defaults }), thing
  return thing
end

for number, thing in ipairs(all) do
  things.add(number, thing)
end

for name, drop in pairs({ zombieman = "clip", trooper = "clip", shotgun_guy = "shotgun", chaingunner = "chaingun" }) do
  things.named[name].drops = drop
end

return things
