-- An old DeHackEd patch names a text by quoting all of Doom's own. These are the checksums of those texts.

local names = {}
for name, sum in ([[
  c1text=181e59 c2text=19f11d c3text=c9274d c4text=8a8163 c5text=50375f c6text=282fcb cc_arach=41e4f3
  cc_arch=415283 cc_baron=317ed8 cc_caco=0493c1 cc_cyber=02cd61 cc_demon=dec6cb cc_heavy=5cbe5d cc_hell=7854d0
  cc_hero=c0a06e cc_imp=011bac cc_lost=b3f56f cc_mancu=2157b4 cc_pain=c7d73d cc_reven=dfe5db cc_shotgun=0fe5f1
  cc_spider=38ebc0 cc_zombie=90c554 e1text=04d1d3 e2text=405c06 e3text=1a11ff e4text=4f68c8 gotarmbonus=667efe
  gotarmor=bd7883 gotbackpack=b0be5f gotberserk=ef9a67 gotbfg9000=a2efff gotbluecard=f74ba1 gotblueskul=123f94
  gotcell=2c8c82 gotcellbox=14fd41 gotchaingun=bd0dbe gotchainsaw=2e8cf7 gotclip=476d5a gotclipbox=ad3b6d
  goththbonus=8494af gotinvis=9dce76 gotinvul=6b67aa gotlauncher=a74619 gotmap=794e8e gotmedikit=c0f1b9
  gotmedineed=483085 gotmega=b6bda8 gotmsphere=4b3902 gotplasma=6c2c9b gotredcard=0bfcd2 gotredskull=bf6885
  gotrockbox=f0f0bf gotrocket=678b56 gotshellbox=626761 gotshells=f6a780 gotshotgun=5af8bf gotshotgun2=a628c4
  gotstim=bea58c gotsuit=4a78d3 gotsuper=92c832 gotvisor=ee372f gotyelwcard=6865c7 gotyelwskul=a5683a
  pd_bluek=0669a0 pd_blueo=477ada pd_redk=e53887 pd_redo=134081 pd_yellowk=82ac3a pd_yellowo=89e1f4
]]):gmatch("(%S+)=(%x+)") do
  names[tonumber(sum, 16)] = name
end

---The name that Boom gives the text.
---@param text string
---@return string?
return function(text)
  local sum = 0
  for i = 1, #text do
    sum = (sum * 31 + text:byte(i)) & 0xffffff
  end
  return names[sum]
end
