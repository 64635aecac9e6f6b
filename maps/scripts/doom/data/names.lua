-- The names of Doom's sprites and sounds, by the numbers that DeHackEd gives them.

local function numbered(first, words)
  local list = {}
  for word in words:gmatch("%S+") do
    list[first], first = word, first + 1
  end
  return list
end

return {
  sprites = numbered(0, [[
    troo shtg pung pisg pisf shtf sht2 chgg chgf misg misf sawg plsg plsf bfgg bfgf blud puff bal1 bal2 plss plse
    misl bfs1 bfe1 bfe2 tfog ifog play poss spos vile fire fatb fbxp skel manf fatt cpos sarg head bal7 boss bos2
    skul spid bspi apls apbx cybr pain sswv keen bbrn bosf arm1 arm2 bar1 bexp fcan bon1 bon2 bkey rkey ykey bsku
    rsku ysku stim medi soul pinv pstr pins mega suit pmap pvis clip ammo rock brok cell celp shel sbox bpak bfug
    mgun csaw laun plas shot sgn2 colu smt2 gor1 pol2 pol5 pol4 pol3 pol1 pol6 gor2 gor3 gor4 gor5 smit col1 col2
    col3 col4 cand cbra col6 tre1 tre2 elec ceye fsku col5 tblu tgrn tred smbt smgt smrt hdb1 hdb2 hdb3 hdb4 hdb5
    hdb6 pob1 pob2 brs1 tlmp tlp2 tnt1 dogs pls1 pls2 bon3 bon4 bld2]]),
  sounds = numbered(1, [[
    pistol shotgn sgcock dshtgn dbopn dbcls dbload plasma bfg sawup sawidl sawful sawhit rlaunc rxplod firsht firxpl
    pstart pstop doropn dorcls stnmov swtchn swtchx plpain dmpain popain vipain mnpain pepain slop itemup wpnup oof
    telept posit1 posit2 posit3 bgsit1 bgsit2 sgtsit cacsit brssit cybsit spisit bspsit kntsit vilsit mansit pesit
    sklatk sgtatk skepch vilatk claw skeswg pldeth pdiehi podth1 podth2 podth3 bgdth1 bgdth2 sgtdth cacdth skldth
    brsdth cybdth spidth bspdth vildth kntdth pedth skedth posact bgact dmact bspact bspwlk vilact noway barexp
    punch hoof metal chgun tink bdopn bdcls itmbk flame flamst getpow bospit boscub bossit bospn bosdth manatk
    mandth sssit ssdth keenpn keendt skeact skesit skeatk radio dgsit dgatk dgact dgdth dgpain]]),
}
