-- What the game says, under the names that Boom gives its texts. A DeHackEd patch adds to these, and replaces them.
local texts = {
  bgflate1 = "floor4_8", bgflate2 = "sflr6_1", bgflate3 = "mflr8_4", bgflate4 = "mflr8_3", bgflat06 = "slime16",
  bgflat11 = "rrock14", bgflat20 = "rrock07", bgflat30 = "rrock17", bgflat15 = "rrock13", bgflat31 = "rrock19",
}

for name, what in pairs({
  armor = "Armour", mega = "Heavy armour", hthbonus = "Health bonus", armbonus = "Armour bonus", stim = "Stimpack",
  medikit = "Medikit", medineed = "Medikit, just in time", super = "Soulsphere", msphere = "Megasphere",
  bluecard = "Blue keycard", yelwcard = "Yellow keycard", redcard = "Red keycard", blueskul = "Blue skull key",
  yelwskul = "Yellow skull key", redskull = "Red skull key", invul = "Invulnerability", berserk = "Berserk",
  invis = "Invisibility", suit = "Radiation suit", map = "Computer map", visor = "Light visor", clip = "Clip",
  clipbox = "Box of bullets", rocket = "Rocket", rockbox = "Box of rockets", cell = "Cell", cellbox = "Cell pack",
  shells = "Shells", shellbox = "Box of shells", backpack = "Backpack", bfg9000 = "BFG", chaingun = "Chaingun",
  chainsaw = "Chainsaw", launcher = "Rocket launcher", plasma = "Plasma gun", shotgun = "Shotgun",
  shotgun2 = "Super shotgun",
}) do
  texts["got" .. name] = what
end

return texts
