"""Attacks on a foe and by one: numbers needed, rolls, bonuses and declarations."""

from tests.secrecy.scenes.scene import BRENNAS_HEAD, HEAD, Scene

# fmt: off
SCENES = [
    # An attack on a foe: the number needed, defence and resist rolls.
    Scene("the numbers needed for a part and for the body", "targetac",
          [HEAD, "GM /fight initiative dice:6 1", "Ann /calledshot part:head pull:False dice:12 5",
           "GM /fight next"],
          ["15 for AC 1", "11 for AC 5"]),
    Scene("a part's AC that one player asked for", "targetac",
          [HEAD, "Ann /targetac ask target:Ogre part:head", "GM /fight initiative dice:6 1",
           "Ann /calledshot part:head dice:14 5"],
          ["head: AC 1", "15 for AC 1"], told="Ann"),
    Scene("a corrected part AC", "targetac",
          [HEAD, "Ann /calledshot part:head dice:19 5", "GM /fight initiative dice:6 1",
           "GM /fight fix part_ac:-1"],
          ["AC −1"]),
    Scene("a ruling undone along with the shot that waited for it", "targetac",
          ["Ann /calledshot part:leg dice:19 5", "GM /fight initiative dice:6 1",
           "GM /targetac set target:Ogre part:leg ac:3", "GM /undo"],
          ["Also: Ogre, leg"]),
    Scene("a foe's defence, armour and resist roll", "tristat",
          ["GM /calledshot attacker:Kira part:leg dice:3 11 7 8"],
          ["(DCV)", "armour stops 3", "Resist:"]),
    Scene("a foe's bonus and damage dice", "killshot",
          ["GM /attack attacker:Ogre bonus:3 dice:15 7"],
          ["+ 3 bonus", "12 for AC 3", "(7)"]),
    Scene("a foe's corrected bonus", "killshot",
          ["GM /attack attacker:Ogre bonus:3 dice:15 7", "GM /fight fix bonus:6"],
          ["+6, not +3", "+ 6 bonus"]),
    Scene("a ruling on a blow at a foe", "killshot",
          ["Ann /attack dice:15 7", "GM /fight fix ruling:it counts as magic"],
          ["counts as magic"]),
    Scene("what a foe needs to pull a punch", "targetac",
          [BRENNAS_HEAD,
           "GM /calledshot attacker:Ogre target:Brenna part:head pull:True dice:13 16",
           "GM /fight initiative dice:1 6"],
          ["15 for AC 0"]),
    Scene("a Tri-Stat foe's damage", "tristat", ["GM /attack attacker:Thug dice:3 12 7"],
          ["of 10 + 8 ACV", "(ACV)"]),

    # A foe's declaration: its target and part, until it is rolled.
    Scene("where a foe aims, and why its shot lapses", "targetac",
          [BRENNAS_HEAD, "GM /calledshot attacker:Ogre target:Brenna part:head",
           "GM /hp who:Brenna change:-60"],
          ["Brenna's head", "out of the fight"]),
    Scene("what a foe has asked about", "targetac",
          ["GM /targetac ask attacker:Ogre target:Brenna part:head", BRENNAS_HEAD],
          ["has answered the Ogre", "AC −2"]),
    Scene("the target and weapon that a foe is given", "killshot",
          ["GM /killshot weapon who:Ogre name:spear damage:1-6", "GM /fight screen",
           "GM pick Choose targets", "GM pick Brenna", "GM pick Choose a weapon", "GM pick spear"],
          ["will attack", "will use"]),
]
# fmt: on
