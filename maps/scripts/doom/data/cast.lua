-- The monsters and the player, in the order of the last screen, each with the name of the text that is its own name.
return {
  { "zombieman", "cc_zombie" }, { "shotgun_guy", "cc_shotgun" }, { "chaingunner", "cc_heavy" }, { "imp", "cc_imp" },
  { "demon", "cc_demon" }, { "lost_soul", "cc_lost" }, { "cacodemon", "cc_caco" }, { "hell_knight", "cc_hell" },
  { "baron", "cc_baron" }, { "arachnotron", "cc_arach" }, { "pain_elemental", "cc_pain" }, { "revenant", "cc_reven" },
  { "mancubus", "cc_mancu" }, { "arch_vile", "cc_arch" }, { "spider_mastermind", "cc_spider" },
  { "cyberdemon", "cc_cyber" }, { "player", "cc_hero" },
}
