"""The pips and the faces of the cards, by the rows within a card's edge and by rank. The joker has rank 0."""

PIPS = {
    3: {
        2: "..x.. ..... ..x..",
        3: "..x.. ..x.. ..x..",
        4: ".x.x. ..... .x.x.",
        5: ".x.x. ..x.. .x.x.",
        6: ".x.x. .x.x. .x.x.",
        7: ".x.x. x.x.x .x.x.",
        8: "x.x.x .x.x. x.x.x",
        9: "x.x.x x.x.x x.x.x",
        10: "x.x.x xx.xx x.x.x",
        14: "..x..",
    },
    5: {
        2: "..x.. ..... ..... ..... ..x..",
        3: "..x.. ..... ..x.. ..... ..x..",
        4: "x...x ..... ..... ..... x...x",
        5: "x...x ..... ..x.. ..... x...x",
        6: "x...x ..... x...x ..... x...x",
        7: "x...x ..x.. x...x ..... x...x",
        8: "x...x ..x.. x...x ..x.. x...x",
        9: "x...x x...x ..x.. x...x x...x",
        10: "x...x x.x.x ..... x.x.x x...x",
        14: "..x..",
    },
}

PAINTS = {"g": "gold", "s": "skin", "h": "hair", "w": "grey", "k": "dark", "p": "face-joker"}
"""The colour of each letter of a portrait, which has two pixels to a row. `r` is the colour of the suit."""

PORTRAITS = {
    3: {
        11: "...gg rrrr. sksks sssss .sss. rrgrr",
        12: ".g.g. hgggh hkskh hsssh h.s.h rrrrr",
        13: "g.g.g ggggg sksks sssss wwwww rwwwr",
        0: "g.g.g .ppp. sksks sssss .sss. pgpgp",
    },
    5: {
        11: ".....gg .rrrrg. rrrrrr. .hsssh. .sksks. .sssss. ..sss.. .rgsgr. rrrgrrr rrrgrrr",
        12: ".g.g.g. .ggggg. hsssssh hsksksh hsssssh hsssssh h.sss.h .rrsrr. rrrgrrr rrrrrrr",
        13: "g.g.g.g ggggggg .sssss. .sksks. .sssss. .wwsww. .wwwww. rrwwwrr rrrgrrr rrrgrrr",
        0: "g..g..g pp.p.pp .ppppp. .sssss. .sksks. .sssss. .skkks. ..sss.. p.pgp.p gpppppg",
    },
    7: {
        11: "......gg. .....gg.. ..rrrgr.. .rrrrrrr. .hsssssh. .hsksksh. .hsssssh. ..sssss.. ...sss... "
        ".rggsggr. rrrgggrrr rrrrgrrrr rrrrgrrrr rrrrgrrrr",
        12: "..g.g.g.. ..ggggg.. .hhhhhhh. .hsssssh. .hsksksh. .hsssssh. .hsssssh. hh.sss.hh hh..s..hh "
        "hrrsssrrh .rrgsgrr. rrrrgrrrr rrrrrrrrr rrrrrrrrr",
        13: ".g..g..g. .gg.g.gg. .ggggggg. .wsssssw. .wsksksw. .wsssssw. .wwwswww. ..wwwww.. .rwwwwwr. "
        "rrrwwwrrr rrgrwrgrr rrrgrgrrr rrrrgrrrr rrrrrrrrr",
        0: "....g.... gp..p..pg .pp.p.pp. ..ppppp.. ..sssss.. ..sksks.. ..sssss.. ..skkks.. ...sss... "
        ".ppgpgpp. p.ppppp.p g.pgpgp.g ..ppppp.. ..pgpgp..",
    },
}

HEADS = {
    0: ("o o o", "\\\\|//", "(^.^)"),
    11: (" __/ ", "/___\\", "(o.o)"),
    12: (" . . ", "\\^^^/", "(o.o)"),
    13: ("  +  ", "|WWW|", "(o.o)"),
}
"""These stand in for the portraits on a terminal that cannot show those."""
