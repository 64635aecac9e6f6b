-- The frames of Doom's animations, by the numbers that DeHackEd gives them.

-- A run has its first number and its sprite, and then steps such as AB*4:chase. That is two frames, A and B, each
-- bright, each 4 tics long, and each calling the action `chase`. -1 tics is for ever. >12 goes on to frame 12, and
-- frame 0 is the end.
local runs = [[
1 shtg E0:light0 >0
2 pung A1:weapon_ready >2 | 3 pung A1:lower >3 | 4 pung A1:raise >4 | 5 pung B4 C4:punch D5 C4 B5:refire >2
10 pisg A1:weapon_ready >10 | 11 pisg A1:lower >11 | 12 pisg A1:raise >12
13 pisg A4 B6:fire_pistol C4 B5:refire >10
17 pisf A*7:light1 >1
18 shtg A1:weapon_ready >18 | 19 shtg A1:lower >19 | 20 shtg A1:raise >20
21 shtg A3 A7:fire_shotgun BC5 D4 CB5 A3 A7:refire >18
30 shtf A*4:light1 B*3:light2 >1
32 sht2 A1:weapon_ready >32 | 33 sht2 A1:lower >33 | 34 sht2 A1:raise >34
35 sht2 A3 A7:fire_shotgun2 B7 C7:check_reload D7:open_shotgun2 E7 F7:load_shotgun2 G6 H6:close_shotgun2
44 sht2 A5:refire >32 | 45 sht2 B7 A3 >33 | 47 sht2 I*5:light1 J*4:light2 >1
49 chgg A1:weapon_ready >49 | 50 chgg A1:lower >50 | 51 chgg A1:raise >51 | 52 chgg AB4:fire_cgun B0:refire >49
55 chgf A*5:light1 >1 | 56 chgf B*5:light2 >1
57 misg A1:weapon_ready >57 | 58 misg A1:lower >58 | 59 misg A1:raise >59
60 misg B8:gun_flash B12:fire_missile B0:refire >57
63 misf A*3:light1 B*4 CD*4:light2 >1
67 sawg CD4:weapon_ready >67 | 69 sawg C1:lower >69 | 70 sawg C1:raise >70 | 71 sawg AB4:saw B0:refire >67
74 plsg A1:weapon_ready >74 | 75 plsg A1:lower >75 | 76 plsg A1:raise >76 | 77 plsg A3:fire_plasma B20:refire >74
79 plsf A*4:light1 >1 | 80 plsf B*4:light1 >1
81 bfgg A1:weapon_ready >81 | 82 bfgg A1:lower >82 | 83 bfgg A1:raise >83
84 bfgg A20:bfg_sound B10:gun_flash B10:fire_bfg B20:refire >81
88 bfgf A*11:light1 B*6:light2 >1
90 blud CBA8 >0
93 puff A*4 BCD4 >0
97 bal1 AB*4 >97 | 99 bal1 CDE*6 >0
102 bal2 AB*4 >102 | 104 bal2 CDE*6 >0
107 plss AB*6 >107
109 plse ABCDE*4 >0
114 misl A*1 >114
115 bfs1 AB*4 >115
117 bfe1 AB*8 C*8:bfg_spray DEF*8 >0
123 bfe2 ABCD*8 >0
127 misl B*8:explode C*6 D*4 >0
130 tfog ABABCDEFGHIJ*6 >0
142 ifog ABABCDE*6 >0
149 play A-1 >0 | 150 play ABCD4 >150 | 154 play E12 >149 | 155 play F*6 >154 | 156 play G4 G4:pain >149
158 play H10 I10:player_scream J10:fall KLM10 N-1 >0 | 165 play O5 P5:xscream Q5:fall RSTUV5 W-1 >0
174 poss AB10:look >174 | 176 poss AABBCCDD4:chase >176 | 184 poss E10:face_target F8:pos_attack E8 >176
187 poss G3 G3:pain >176 | 189 poss H5 I5:scream J5:fall K5 L-1 >0 | 194 poss M5 N5:xscream O5:fall PQRST5 U-1 >0
203 poss KJIH5 >176
207 spos AB10:look >207 | 209 spos AABBCCDD3:chase >209 | 217 spos E10:face_target F*10:spos_attack E10 >209
220 spos G3 G3:pain >209 | 222 spos H5 I5:scream J5:fall K5 L-1 >0 | 227 spos M5 N5:xscream O5:fall PQRST5 U-1 >0
236 spos LKJIH5 >209
241 vile AB10:look >241 | 243 vile AABBCCDDEEFF2:vile_chase >243
255 vile G*0:vile_start G*10:face_target H*8:vile_target IJKLMN*8:face_target O*8:vile_attack | 265 vile P*20 >243
266 vile [\]*10 >243 | 269 vile Q5 Q5:pain >243 | 271 vile Q7 R7:scream S7:fall TUVW7 XY5 Z-1 >0
281 fire A*2:start_fire BAB*2:fire C*2:fire_crackle BCBCDCDCDEDED*2:fire E*2:fire_crackle
300 fire FEFEFGHGHGH*2:fire >0
311 puff BCBCD4 >0
316 fatb AB*2:tracer >316
318 fbxp A*8 B*6 C*4 >0
321 skel AB10:look >321 | 323 skel AABBCCDDEEFF2:chase >323
335 skel G0:face_target G6:skel_whoosh H6:face_target I6:skel_fist >323
339 skel J*0:face_target J*10:face_target K10:skel_missile K10:face_target >323 | 343 skel L5 L5:pain >323
345 skel LM7 N7:scream O7:fall P7 Q-1 >0 | 351 skel QPONML5 >323
357 manf AB*4 >357
359 misl B*8 C*6 D*4 >0
362 fatt AB15:look >362 | 364 fatt AABBCCDDEEFF4:chase >364
376 fatt G20:fat_raise H*10:fat_attack1 IG5:face_target H*10:fat_attack2 IG5:face_target
383 fatt H*10:fat_attack3 IG5:face_target >364 | 386 fatt J3 J3:pain >364
388 fatt K6 L6:scream M6:fall NOPQRS6 T-1:boss_death >0 | 398 fatt RQPONMLK5 >364
406 cpos AB10:look >406 | 408 cpos AABBCCDD3:chase >408
416 cpos E10:face_target FE*4:cpos_attack F1:cpos_refire >417 | 420 cpos G3 G3:pain >408
422 cpos H5 I5:scream J5:fall KLM5 N-1 >0 | 429 cpos O5 P5:xscream Q5:fall RS5 T-1 >0 | 435 cpos NMLKJIH5 >408
442 troo AB10:look >442 | 444 troo AABBCCDD3:chase >444 | 452 troo EF8:face_target G6:troop_attack >444
455 troo H2 H2:pain >444 | 457 troo I8 J8:scream K6 L6:fall M-1 >0 | 462 troo N5 O5:xscream P5 Q5:fall RST5 U-1 >0
470 troo ML8 KJI6 >444
475 sarg AB10:look >475 | 477 sarg AABBCCDD2:chase >477 | 485 sarg EF8:face_target G8:sarg_attack >477
488 sarg H2 H2:pain >477 | 490 sarg I8 J8:scream K4 L4:fall M4 N-1 >0 | 496 sarg NMLKJI5 >477
502 head A10:look >502 | 503 head A3:chase >503 | 504 head BC5:face_target D*5:head_attack >503
507 head E3 E3:pain F6 >503 | 510 head G8 H8:scream IJ8 K8:fall L-1 >0 | 516 head LKJIHG8 >503
522 bal7 AB*4 >522 | 524 bal7 CDE*6 >0
527 boss AB10:look >527 | 529 boss AABBCCDD3:chase >529 | 537 boss EF8:face_target G8:bruis_attack >529
540 boss H2 H2:pain >529 | 542 boss I8 J8:scream K8 L8:fall MN8 O-1:boss_death >0 | 549 boss ONMLKJI8 >529
556 bos2 AB10:look >556 | 558 bos2 AABBCCDD3:chase >558 | 566 bos2 EF8:face_target G8:bruis_attack >558
569 bos2 H2 H2:pain >558 | 571 bos2 I8 J8:scream K8 L8:fall MN8 O-1 >0 | 578 bos2 ONMLKJI8 >558
585 skul AB*10:look >585 | 587 skul AB*6:chase >587 | 589 skul C*10:face_target D*4:skull_attack CD*4 >591
593 skul E*3 E*3:pain >587 | 595 skul F*6 G*6:scream H*6 I*6:fall JK6 >0
601 spid AB10:look >601 | 603 spid A3:metal ABB3:chase C3:metal CDD3:chase E3:metal EFF3:chase >603
615 spid A*20:face_target GH*4:spos_attack H*1:spid_refire >616 | 619 spid I3 I3:pain >603
621 spid J20:scream K10:fall LMNOPQR10 S30 S-1:boss_death >0
632 bspi AB10:look >632 | 634 bspi A20 A3:baby_metal ABBCC3:chase D3:baby_metal DEEFF3:chase >635
647 bspi A*20:face_target G*4:bspi_attack H*4 H*1:spid_refire >648 | 651 bspi I3 I3:pain >635
653 bspi J20:scream K7:fall LMNO7 P-1:boss_death >0 | 660 bspi PONMLKJ5 >635
667 apls AB*5 >667
669 apbx ABCDE*5 >0
674 cybr AB10:look >674 | 676 cybr A3:hoof ABBCC3:chase D3:metal D3:chase >676
684 cybr E6:face_target F12:cyber_attack E12:face_target F12:cyber_attack E12:face_target
689 cybr F12:cyber_attack >676 | 690 cybr G10:pain >676
691 cybr H10 I10:scream JKL10 M10:fall NO10 P30 P-1:boss_death >0
701 pain A10:look >701 | 702 pain AABBCC3:chase >702
708 pain DE5:face_target F*5:face_target F*0:pain_attack >702 | 712 pain G6 G6:pain >702
714 pain H*8 I*8:scream JK*8 L*8:pain_die M*8 >0 | 720 pain MLKJIH8 >702
726 sswv AB10:look >726 | 728 sswv AABBCCDD3:chase >728
736 sswv EF10:face_target G*4:cpos_attack F6:face_target G*4:cpos_attack F1:cpos_refire >737
742 sswv H3 H3:pain >728 | 744 sswv I5 J5:scream K5:fall L5 M-1 >0 | 749 sswv N5 O5:xscream P5:fall QRSTU5 V-1 >0
758 sswv MLKJI5 >728
763 keen A-1 >763 | 764 keen AB6 C6:scream DEFGHIJ6 K6:keen_die L-1 >0 | 776 keen M4 M8:pain >763
778 bbrn A-1 >0 | 779 bbrn B36:brain_pain >778 | 780 bbrn A100:brain_scream AA10 A-1:brain_die >0
784 sswv A10:look >784 | 785 sswv A181:brain_awake A150:brain_spit >786
787 bosf A*3:spawn_sound BCD*3:spawn_fly >787
791 fire ABCDEFGH*4:fire >0
799 misl BC*10 D*10:brain_explode >0 | 802 arm1 A6 B*7 >802 | 804 arm2 A6 B*6 >804 | 806 bar1 AB6 >806
808 bexp A*5 B*5:scream C*5 D*10:explode E*10 >0 | 813 fcan ABC*4 >813 | 816 bon1 ABCDCB6 >816
822 bon2 ABCDCB6 >822 | 828 bkey A10 B*10 >828 | 830 rkey A10 B*10 >830 | 832 ykey A10 B*10 >832
834 bsku A10 B*10 >834 | 836 rsku A10 B*10 >836 | 838 ysku A10 B*10 >838 | 840 stim A-1 >0 | 841 medi A-1 >0
842 soul ABCDCB*6 >842 | 848 pinv ABCD*6 >848 | 852 pstr A*-1 >0 | 853 pins ABCD*6 >853 | 857 mega ABCD*6 >857
861 suit A*-1 >0 | 862 pmap ABCDCB*6 >862 | 868 pvis A*6 B6 >868 | 870 clip A-1 >0 | 871 ammo A-1 >0
872 rock A-1 >0 | 873 brok A-1 >0 | 874 cell A-1 >0 | 875 celp A-1 >0 | 876 shel A-1 >0 | 877 sbox A-1 >0
878 bpak A-1 >0 | 879 bfug A-1 >0 | 880 mgun A-1 >0 | 881 csaw A-1 >0 | 882 laun A-1 >0 | 883 plas A-1 >0
884 shot A-1 >0 | 885 sgn2 A-1 >0 | 886 colu A*-1 >0 | 887 smt2 A-1 >0 | 888 gor1 A10 B15 C8 B6 >888
892 play N-1 >0 | 893 play S-1 >0 | 894 pol2 A-1 >0 | 895 pol5 A-1 >0 | 896 pol4 A-1 >0 | 897 pol3 AB*6 >897
899 pol1 A-1 >0 | 900 pol6 A6 B8 >900 | 902 gor2 A-1 >0 | 903 gor3 A-1 >0 | 904 gor4 A-1 >0 | 905 gor5 A-1 >0
906 smit A-1 >0 | 907 col1 A-1 >0 | 908 col2 A-1 >0 | 909 col3 A-1 >0 | 910 col4 A-1 >0 | 911 cand A*-1 >0
912 cbra A*-1 >0 | 913 col6 A-1 >0 | 914 tre1 A-1 >0 | 915 tre2 A-1 >0 | 916 elec A-1 >0 | 917 ceye ABCB*6 >917
921 fsku ABC*6 >921 | 924 col5 AB14 >924 | 926 tblu ABCD*4 >926 | 930 tgrn ABCD*4 >930 | 934 tred ABCD*4 >934
938 smbt ABCD*4 >938 | 942 smgt ABCD*4 >942 | 946 smrt ABCD*4 >946 | 950 hdb1 A-1 >0 | 951 hdb2 A-1 >0
952 hdb3 A-1 >0 | 953 hdb4 A-1 >0 | 954 hdb5 A-1 >0 | 955 hdb6 A-1 >0 | 956 pob1 A-1 >0 | 957 pob2 A-1 >0
958 brs1 A-1 >0 | 959 tlmp ABCD*4 >959 | 963 tlp2 ABCD*4 >963
]]

---@class Frame
---@field sprite string
---@field letter integer From 0, for A.
---@field is_bright boolean
---@field tics integer
---@field action? string
---@field next integer
---@field first? integer What MBF's actions take, as is the second.
---@field second? integer
---@field look? string The name of its sprite, if the WAD has that.

---@type table<integer, Frame>
local frames = { [0] = { sprite = "tnt1", letter = 0, is_bright = false, tics = -1, next = 0 } }

for first, sprite, steps in runs:gmatch("(%d+) (%w+) ([^|\n]+)") do
  local number = tonumber(first)
  for letters, star, tics, action in steps:gmatch("([%u%[\\%]]+)(%*?)(%-?%d+):?(%S*)") do
    for i = 1, #letters do
      frames[number] = { sprite = sprite, letter = letters:byte(i) - 65, is_bright = star == "*", tics = tonumber(tics),
        action = action ~= "" and action or nil, next = number + 1 }
      number = number + 1
    end
  end
  frames[number - 1].next = tonumber(steps:match(">(%d+)")) or number
end

return frames
